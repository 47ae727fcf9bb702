#include "core/assets/builtin.hpp"

#include "core/assets/builtin_paint.hpp"
#include "core/base/math.hpp"

namespace hibana {
namespace {

using namespace paint;

constexpr float half_root_three = 0.8660254f;

// From a point to the line segment a-b.
float distance_to(const Texel& texel, float ax, float ay, float bx, float by) {
    const float dx = bx - ax, dy = by - ay;
    const float t = saturate(((texel.x - ax) * dx + (texel.y - ay) * dy) / (dx * dx + dy * dy));
    return length(texel.x - ax - t * dx, texel.y - ay - t * dy);
}

// Mirrors a texel into the 30 degrees to the right of +y, which gives any figure six-fold symmetry.
Texel fold_six(Texel texel) {
    texel.x = std::abs(texel.x);
    texel.y = std::abs(texel.y);
    const auto mirror = [&](float nx, float ny) {
        const float beyond = std::max(texel.x * nx + texel.y * ny, 0.0f);
        texel.x -= 2 * beyond * nx;
        texel.y -= 2 * beyond * ny;
    };
    mirror(0.5f, -half_root_three);
    mirror(half_root_three, -0.5f);
    return texel;
}

Color flat(const Texel&) { return white(1); }
Color disc(const Texel& texel) { return white(smoothstep(0.98f, 0.92f, texel.radius)); }

Color glow(const Texel& texel) { return white(0.55f * bell(texel.radius, 1) + 0.45f * bell(texel.radius, 0.6f)); }

Color ring(const Texel& texel) {
    const float off = texel.radius - 0.8f;
    return white(0.75f * bell(off, 0.07f) + 0.25f * bell(off, 0.19f));
}

Color spark(const Texel& texel) {
    return white(bell(texel.radius, 0.28f) + 0.3f * bell(texel.radius, 0.55f) + 0.12f * bell(texel.radius, 1));
}

Color star(const Texel& texel) {
    const auto spikes = [](float x, float y, float reach) {
        const float left = saturate(1 - std::max(std::abs(x), std::abs(y)) / reach);
        return left * bell(std::min(std::abs(x), std::abs(y)), 0.035f + 0.13f * left * square(left));
    };
    const float slanted = spikes(texel.x + texel.y, texel.x - texel.y, 0.65f);
    return white(spikes(texel.x, texel.y, 1) + 0.35f * slanted + 0.5f * bell(texel.radius, 0.3f) +
                 0.14f * bell(texel.radius, 0.75f));
}

Color streak(const Texel& texel) {
    const float tail = saturate((texel.y + 1) / 1.6f);
    const float past_head = std::max(texel.y - 0.45f, 0.0f) / 0.55f;
    return white(1.25f * tail * bell(length(texel.x / (0.45f + 0.55f * tail), past_head), 1));
}

Color beam(const Texel& texel) { return white(0.45f * bell(texel.y, 1) + 0.6f * bell(texel.y, 0.4f)); }

Color snowflake(const Texel& whole) {
    const Texel texel = fold_six(whole);
    float distance = std::min(distance_to(texel, 0, 0, 0, 0.9f), distance_to(texel, 0, 0.2f, 0.2f, 0.146f));
    distance = std::min(distance, distance_to(texel, 0, 0.4f, 0.22f, 0.56f));
    distance = std::min(distance, distance_to(texel, 0, 0.65f, 0.14f, 0.76f));
    return white(smoothstep(0.055f, 0.025f, distance) + 0.18f * bell(texel.radius, 1));
}

Color droplet(const Texel& texel) {
    const float below = texel.y + 0.35f, taper = saturate(below / 1.3f);
    const float half_width = 0.58f * (1 - smoothstep(0, 1.45f, 1.3f * taper));
    const float outside = below < 0 ? length(texel.x, below) - 0.58f : std::abs(texel.x) - half_width;
    const float shine = bell(length(texel.x + 0.22f, (below - 0.08f) * 0.6f), 0.2f);
    const float rim = smoothstep(-0.28f, 0, outside);
    return grey(0.72f + 0.2f * rim + shine, smoothstep(0.02f, -0.03f, outside) * smoothstep(0.97f, 0.85f, texel.y) *
                                                saturate(0.55f + 0.4f * rim + shine));
}

Color bubble(const Texel& texel) {
    const float rim = square(square(saturate(texel.radius / 0.94f)));
    const float shine = smoothstep(0.2f, 0.08f, length(texel.x + 0.38f, texel.y - 0.46f));
    const float crescent = bell(texel.radius - 0.74f, 0.11f) * smoothstep(0.6f, 1.05f, texel.x - texel.y);
    return white((0.05f + 0.7f * rim * rim + 0.15f * rim + 0.9f * shine + 0.5f * crescent) *
                 smoothstep(0.98f, 0.93f, texel.radius));
}

Color leaf(const Texel& texel) {
    const float x = texel.x - 0.12f * square(texel.y), along = saturate((texel.y + 0.68f) / 1.62f);
    const float half_width = 2.1f * along * (1 - along) * (1.25f - 0.6f * along);
    const float blade = smoothstep(0, 0.04f, half_width - std::abs(x));
    const float stalk =
        smoothstep(0.045f, 0.015f, std::abs(x)) * smoothstep(-0.97f, -0.92f, texel.y) * smoothstep(0.8f, 0.2f, texel.y);
    const float rib = (texel.y - 0.9f * std::abs(x)) * 3.2f;
    const float veins = std::max(stalk, 0.6f * bell(rib - std::floor(rib) - 0.5f, 0.14f));
    return grey((x < 0 ? 1 : 0.84f) - 0.3f * veins, std::max(blade, stalk));
}

Color shard(const Texel& texel) {
    const float faces[] = {0.9f * texel.x + 0.45f * texel.y + 0.1f, -0.75f * texel.x + 0.66f * texel.y + 0.08f,
                           -0.92f * texel.x - 0.4f * texel.y, 0.35f * texel.x - 0.94f * texel.y - 0.08f};
    const float shades[] = {0.75f, 1, 0.6f, 0.42f};
    const float* nearest = std::max_element(std::begin(faces), std::end(faces));
    return grey(shades[nearest - faces], smoothstep(0.58f, 0.53f, *nearest));
}

Color sigil(const Texel& whole) {
    const Texel texel = fold_six(whole);
    float distance = distance_to(texel, 0, 0.74f, 0.2f, 0.346f); // two stars, one inside the other
    distance = std::min(distance, distance_to(texel, 0, 0.27f, 0.28f, 0.485f));
    for (const float radius : {0.94f, 0.9f, 0.74f, 0.27f})
        distance = std::min(distance, std::abs(texel.radius - radius));
    distance = std::min(distance, std::abs(length(texel.x, texel.y - 0.82f) - 0.05f));
    distance = std::min(distance, std::abs(length(texel.x - 0.325f, texel.y - 0.563f) - 0.09f));
    distance =
        std::min({distance, distance_to(texel, 0.13f, 0.77f, 0.19f, 0.84f),
                  distance_to(texel, 0.19f, 0.84f, 0.24f, 0.745f), distance_to(texel, 0.32f, 0.755f, 0.41f, 0.71f)});
    return white(smoothstep(0.014f, 0.004f, distance) + 0.22f * bell(distance, 0.055f));
}

// A slip of paper making half a turn, after which it looks as it did at first.
void paper_sheet(const Canvas& canvas) {
    float life = -1, facing = 0, tilt = 0;
    fill(canvas, [&](const Texel& texel) {
        if (texel.life != life) {
            life = texel.life;
            const SinCos turn = sin_cos_turns(life * 15.0 / 32);
            facing = float(turn.cos);
            tilt = float(turn.sin);
        }
        const float across = std::abs(texel.x - 0.3f * facing * tilt * texel.y) - 0.5f;
        const float along = std::abs(texel.y) - 0.07f - 0.75f * std::abs(facing);
        return grey(0.6f + 0.4f * std::abs(facing), smoothstep(0.04f, -0.04f, std::max(across, along)));
    });
}

template <Color (*shade)(const Texel&)>
void shaded(const Canvas& canvas) {
    fill(canvas, shade);
}

template <CloudPainters::Painter CloudPainters::*painter>
void cloudy(const Canvas& canvas) {
    (cloud_painters_for(canvas.target).*painter)(canvas);
}

template <void (*painter)(const Canvas&), uint32_t cell = 128, uint32_t grid = 1>
constexpr BuiltinTexture texture(std::string_view name, std::string_view help, bool colored = false) {
    return {name, help, cell * grid, cell * grid,
            grid, grid, colored,     [](uint8_t* rgba, SimdTarget target) { painter({rgba, cell, grid, target}); }};
}

constexpr BuiltinTexture textures[] = {
    texture<shaded<flat>, 4>("square", "Flat white."),
    texture<shaded<glow>>("glow", "A soft round light."),
    texture<shaded<disc>>("disc", "A filled circle."),
    texture<shaded<ring>>("ring", "A thin, glowing circle: ripples and pulses."),
    texture<cloudy<&CloudPainters::shockwave>, 256>("shockwave", "A sharp front with a ragged wake inside it."),
    texture<shaded<spark>, 64>("spark", "A hot point in a faint halo."),
    texture<shaded<star>>("star", "A four-pointed twinkle."),
    texture<cloudy<&CloudPainters::flare>, 256>("flare", "A burst of rays: flashes and glare."),
    texture<shaded<streak>, 64>("streak", "A bright head at the top and a fading tail, for stretched sprites."),
    texture<shaded<beam>, 64>("beam", "A bright line with soft sides, for ribbons and trails."),
    texture<cloudy<&CloudPainters::blue_fire>>("blue_fire", "A ball of blue fire on opaque black.", true),
    texture<cloudy<&CloudPainters::flame>>("flame", "A white tongue of flame, for tinting."),
    texture<cloudy<&CloudPainters::smoke>>("smoke", "A billowing puff, lit from above."),
    texture<cloudy<&CloudPainters::mist>>("mist", "Soft wisps: fog, steam and dust."),
    texture<shaded<snowflake>>("snowflake", "A six-armed crystal."),
    texture<shaded<droplet>, 64>("droplet", "A drop of water, its point at the top."),
    texture<shaded<bubble>>("bubble", "A clear bubble with a highlight."),
    texture<shaded<leaf>>("leaf", "A veined leaf, for tinting."),
    texture<shaded<shard>, 64>("shard", "A faceted chip: rubble, glass and ice."),
    texture<cloudy<&CloudPainters::rock>>("rock", "A rounded stone, lit from above."),
    texture<cloudy<&CloudPainters::firewood>, 256>("log", "An upright log, burning at its top.", true),
    texture<shaded<sigil>, 256>("sigil", "A magic circle."),
    texture<cloudy<&CloudPainters::smoke_sheet>, 128, 4>("smoke_sheet",
                                                         "A 4 by 4 flipbook: a puff that swells and thins away."),
    texture<cloudy<&CloudPainters::fire_sheet>, 128, 4>(
        "fire_sheet", "A 4 by 4 flipbook: an orange flame that licks upwards and tears apart.", true),
    texture<cloudy<&CloudPainters::fireball_sheet>, 128, 4>(
        "fireball_sheet", "A 4 by 4 flipbook: a ball of fire that cools to soot.", true),
    texture<paper_sheet, 32, 4>("paper_sheet", "A 4 by 4 flipbook that loops: a tumbling slip of paper."),
};

} // namespace

std::span<const BuiltinTexture> builtin_textures() { return textures; }

const BuiltinTexture* find_builtin_texture(std::string_view name) {
    for (const BuiltinTexture& candidate : textures)
        if (candidate.name == name) return &candidate;
    return nullptr;
}

} // namespace hibana
