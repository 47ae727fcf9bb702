// The built-in textures that are made from noise.
#include "core/assets/builtin_paint.hpp"
#include "core/base/hash.hpp"
#include "core/base/ramp.hpp"

namespace hibana::paint {
namespace {

struct Pair {
    float x, y;
};

// Two numbers from 0 to 1 for a point of a lattice that repeats every `cells`, a power of two.
Pair lattice(int i, int j, int cells) {
    const uint32_t hash = mix32(uint32_t((i & (cells - 1)) + (j & (cells - 1)) * 257 + cells * 66049));
    return {float(hash & 0xffff) / 65535, float(hash >> 16) / 65535};
}

float gradient_octave(float x, float y, int cells) {
    const int i = int(x), j = int(y);
    const float dx = x - float(i), dy = y - float(j);
    const auto corner = [&](int right, int up) {
        const Pair slope = lattice(i + right, j + up, cells);
        return (slope.x - 0.5f) * (dx - float(right)) + (slope.y - 0.5f) * (dy - float(up));
    };
    const float u = smoothstep(0, 1, dx);
    return 0.5f +
           2.6f * mix(mix(corner(0, 0), corner(1, 0), u), mix(corner(0, 1), corner(1, 1), u), smoothstep(0, 1, dy));
}

float lump_octave(float x, float y, int cells) {
    float nearest = 1;
    for (int j = int(y) - 1; j <= int(y) + 1; ++j)
        for (int i = int(x) - 1; i <= int(x) + 1; ++i) {
            const Pair centre = lattice(i, j, cells);
            nearest = std::min(nearest, square(float(i) + centre.x - x) + square(float(j) + centre.y - y));
        }
    return 0.85f - 1.5f * nearest;
}

// Noise that depends on the direction from the centre alone.
float rays(const NoiseTile& noise, const Texel& texel, float density) {
    return noise.at(texel.x / texel.radius * density, texel.y / texel.radius * density);
}

// A lumpy ball lit from above, whose lumps roll outwards as `life` goes on.
struct Puff {
    float depth; // 0 at the outline, about 1 in the middle
    float lumps;
    float light;
};

Puff puff(const NoiseTile& billows, const Texel& texel, float reach) {
    const float zoom = 0.4f / (1 + 0.55f * texel.life);
    const float bulge = zoom * (1 + 0.3f * square(texel.radius));
    const float u = texel.x * bulge + 0.31f, v = texel.y * bulge + 0.17f - 0.08f * texel.life;
    const float lumps = billows.at(u, v);
    const float slope = lumps - billows.at(u - 0.012f, v + 0.028f);
    return {1 - texel.radius / reach + 0.5f * (lumps - 0.6f), lumps,
            saturate(0.62f + 0.75f * slope + 0.3f * lumps + 0.14f * texel.y)};
}

// The heat, 0 to about 1, of a tongue of flame that stretches and tears apart as `life` goes on.
float tongue(const NoiseTile& clouds, const Texel& texel) {
    const float up = (texel.y + 1) / 2;
    const float drift = texel.y * 0.2f - texel.life * 0.42f;
    const float x = texel.x + (clouds.at(texel.x * 0.2f + 0.4f, drift) - 0.5f) * (0.2f + 0.9f * up);
    const float body = 1 - length(x / (0.78f - 0.42f * up), (texel.y + 0.35f) / (texel.y < -0.35f ? 0.62f : 1.35f));
    const float licks = clouds.at(x * 0.6f + 0.13f, drift * 0.9f + 0.6f);
    const float heat = body * (0.55f + 0.8f * licks) +
                       (licks - 0.6f) * (0.25f + 1.1f * up) * smoothstep(-0.35f, 0.2f, body) -
                       0.45f * square(texel.life);
    return saturate(heat) * smoothstep(1, 0.85f, std::max(std::abs(texel.x), std::abs(texel.y)));
}

GradientRamp fire_colors() {
    return GradientRamp({{{0, {0.55f, 0.05f, 0.01f, 1}},
                          {0.25f, {0.95f, 0.25f, 0.03f, 1}},
                          {0.5f, {1, 0.53f, 0.09f, 1}},
                          {0.75f, {1, 0.8f, 0.3f, 1}},
                          {1, {1, 0.97f, 0.78f, 1}}}});
}

} // namespace

NoiseTile::NoiseTile(float (*octave)(float, float, int), int octaves, float gain) : values_(size_t{side} * side) {
    float weight = 1, total = 0;
    for (int cells = 4; cells < 4 << octaves; cells *= 2) {
        const float scale = float(cells) / side;
        float* value = values_.data();
        for (int j = 0; j < side; ++j)
            for (int i = 0; i < side; ++i) *value++ += weight * octave(float(i) * scale, float(j) * scale, cells);
        total += weight;
        weight *= gain;
    }
    for (float& value : values_) value /= total;
}

NoiseTile NoiseTile::clouds() { return {gradient_octave, 4, 0.45f}; }
NoiseTile NoiseTile::billows() { return {lump_octave, 3, 0.42f}; }

void blue_fire(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Texel& texel) {
        const float licks =
            clouds.at(texel.x * 0.45f, texel.y * 0.3f) + 0.5f * rays(clouds, texel, 0.3f) * texel.radius;
        const float heat = saturate(bell(texel.radius, 1) * (0.45f + 0.75f * licks));
        return Color{0.75f * heat * square(heat) + 0.12f * heat, 0.62f * square(heat) + 0.25f * heat,
                     1.9f * heat - 0.9f * square(heat), 1};
    });
}

void flame(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Texel& texel) { return white(smoothstep(0, 0.8f, tongue(clouds, texel))); });
}

void smoke(const Canvas& canvas) {
    const NoiseTile billows = NoiseTile::billows();
    fill(canvas, [&](const Texel& texel) {
        const Puff ball = puff(billows, texel, 0.92f);
        return grey(ball.light, smoothstep(0, 0.6f, ball.depth) * smoothstep(1, 0.85f, texel.radius));
    });
}

void mist(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Texel& texel) {
        const float swirl = 0.16f * clouds.at(texel.y * 0.25f + 0.5f, texel.x * 0.25f);
        const float wisps = clouds.at(texel.x * 0.33f + swirl, texel.y * 0.33f - swirl);
        return white(smoothstep(1, 0.1f, texel.radius) * smoothstep(0, 0.95f, wisps + 0.2f - 0.3f * texel.radius));
    });
}

void shockwave(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Texel& texel) {
        const float wake = square(smoothstep(0.25f + 0.55f * saturate(rays(clouds, texel, 0.9f)), 0.98f, texel.radius));
        return white(0.6f * wake * smoothstep(0.97f, 0.91f, texel.radius) + 0.5f * bell(texel.radius - 0.92f, 0.05f));
    });
}

void flare(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Texel& texel) {
        const float ray = smoothstep(0.3f, 0.9f, rays(clouds, texel, 0.8f));
        const float shafts = square(saturate(1 - texel.radius / (0.45f + 0.55f * ray)));
        return white(0.6f * shafts + 0.7f * bell(texel.radius, 0.24f) + 0.16f * bell(texel.radius, 1));
    });
}

void rock(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Texel& texel) {
        const float out = length(texel.x, texel.y * 1.3f) / (0.76f + 0.2f * saturate(rays(clouds, texel, 0.13f)));
        const float u = texel.x * 0.3f, v = texel.y * 0.4f;
        const float relief = clouds.at(u, v) - clouds.at(u, v + 0.025f);
        const float dome = std::sqrt(saturate(1 - square(out)));
        return grey(0.36f + 0.3f * dome + 0.52f * texel.y + 0.45f * relief, smoothstep(1, 0.95f, out));
    });
}

void firewood(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds(), billows = NoiseTile::billows();
    const GradientRamp colors = fire_colors();
    fill(canvas, [&](const Texel& texel) {
        if (std::abs(texel.x) > 0.25f) return grey(0.1f, 0);
        const float down = -texel.y;
        const float across = texel.x / (0.165f + 0.015f * down + 0.03f * clouds.at(down * 0.3f, 0.3f));
        const float round = std::sqrt(saturate(1 - square(across)));
        const float bark = (0.3f + 0.7f * round) * (0.35f + 0.9f * clouds.at(down * 0.3f, texel.x * 3.5f));
        const float wood = bark * mix(0.3f, 1, smoothstep(-0.4f, 0.8f, down));
        const float cracks = smoothstep(0.55f, 0.15f, billows.at(down * 0.8f, texel.x * 1.6f));
        const float heat = cracks * smoothstep(0.8f, -0.3f, down);
        const Color ember = colors.at(0.7f * heat);
        return Color{mix(0.5f * wood, ember.r, heat), mix(0.29f * wood, ember.g, heat),
                     mix(0.16f * wood, ember.b, heat),
                     smoothstep(1, 0.88f, std::abs(across)) * smoothstep(0.92f, 0.9f, std::abs(down) - 0.06f * round)};
    });
}

void smoke_sheet(const Canvas& canvas) {
    const NoiseTile billows = NoiseTile::billows(), clouds = NoiseTile::clouds();
    fill(canvas, [&](const Texel& texel) {
        if (texel.radius >= 1) return grey(0.7f, 0);
        const Puff ball = puff(billows, texel, 0.8f + 0.22f * texel.life);
        const float holes = clouds.at(texel.x * 0.3f, texel.y * 0.3f - 0.2f * texel.life) + 0.4f * ball.lumps;
        const float left = smoothstep(-0.6f, 0.3f, holes - 1.35f * square(texel.life));
        const float alpha =
            smoothstep(0, 0.4f + 0.5f * texel.life, ball.depth) * left * smoothstep(1, 0.85f, texel.radius);
        return grey(mix(ball.light, 0.8f, 0.5f * texel.life), alpha);
    });
}

void fire_sheet(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    const GradientRamp colors = fire_colors();
    fill(canvas, [&](const Texel& texel) {
        const float heat = tongue(clouds, texel);
        Color color = colors.at(heat);
        color.a = smoothstep(0, 0.3f, heat);
        return color;
    });
}

void fireball_sheet(const Canvas& canvas) {
    const NoiseTile billows = NoiseTile::billows();
    const GradientRamp colors = fire_colors();
    fill(canvas, [&](const Texel& texel) {
        if (texel.radius >= 1) return grey(0.2f, 0);
        const Puff ball = puff(billows, texel, 0.82f + 0.12f * texel.life);
        // Soot forms on the lumps first, and the fire lingers in the creases between them.
        const float heat = 0.6f + 0.75f * ball.depth - (0.7f + 1.2f * texel.life) * (ball.lumps - 0.5f) +
                           0.9f * (0.8f - ball.light) - 1.55f * texel.life;
        const Color fire = colors.at(heat);
        const float soot = 0.05f + 0.27f * square(ball.light), burning = smoothstep(-0.2f, 0.2f, heat);
        return Color{mix(soot, fire.r, burning), mix(0.95f * soot, fire.g, burning), mix(0.92f * soot, fire.b, burning),
                     smoothstep(0, 0.25f + 0.4f * texel.life, ball.depth) * smoothstep(1, 0.88f, texel.radius)};
    });
}

} // namespace hibana::paint
