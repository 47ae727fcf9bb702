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
    const float u = ease(0, 1, dx);
    return 0.5f + 2.6f * mix(mix(corner(0, 0), corner(1, 0), u), mix(corner(0, 1), corner(1, 1), u), ease(0, 1, dy));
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
float rays(const NoiseTile& noise, const Spot& spot, float density) {
    return noise.at(spot.x / spot.radius * density, spot.y / spot.radius * density);
}

// A lumpy ball lit from above, whose lumps roll outwards as `life` goes on.
struct Puff {
    float depth; // 0 at the outline, about 1 in the middle
    float lumps;
    float light;
};

Puff puff(const NoiseTile& billows, const Spot& spot, float reach) {
    const float zoom = 0.4f / (1 + 0.55f * spot.life);
    const float bulge = zoom * (1 + 0.3f * square(spot.radius));
    const float u = spot.x * bulge + 0.31f, v = spot.y * bulge + 0.17f - 0.08f * spot.life;
    const float lumps = billows.at(u, v);
    const float slope = lumps - billows.at(u - 0.012f, v + 0.028f);
    return {1 - spot.radius / reach + 0.5f * (lumps - 0.6f), lumps,
            saturate(0.62f + 0.75f * slope + 0.3f * lumps + 0.14f * spot.y)};
}

// The heat, 0 to about 1, of a tongue of flame that stretches and tears apart as `life` goes on.
float tongue(const NoiseTile& clouds, const Spot& spot) {
    const float up = (spot.y + 1) / 2;
    const float drift = spot.y * 0.2f - spot.life * 0.42f;
    const float x = spot.x + (clouds.at(spot.x * 0.2f + 0.4f, drift) - 0.5f) * (0.2f + 0.9f * up);
    const float body = 1 - length(x / (0.78f - 0.42f * up), (spot.y + 0.35f) / (spot.y < -0.35f ? 0.62f : 1.35f));
    const float licks = clouds.at(x * 0.6f + 0.13f, drift * 0.9f + 0.6f);
    const float heat = body * (0.55f + 0.8f * licks) + (licks - 0.6f) * (0.25f + 1.1f * up) * ease(-0.35f, 0.2f, body) -
                       0.45f * square(spot.life);
    return saturate(heat) * ease(1, 0.85f, std::max(std::abs(spot.x), std::abs(spot.y)));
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
    fill(canvas, [&](const Spot& spot) {
        const float licks = clouds.at(spot.x * 0.45f, spot.y * 0.3f) + 0.5f * rays(clouds, spot, 0.3f) * spot.radius;
        const float heat = saturate(bell(spot.radius, 1) * (0.45f + 0.75f * licks));
        return Color{0.75f * heat * square(heat) + 0.12f * heat, 0.62f * square(heat) + 0.25f * heat,
                     1.9f * heat - 0.9f * square(heat), 1};
    });
}

void flame(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Spot& spot) { return white(ease(0, 0.8f, tongue(clouds, spot))); });
}

void smoke(const Canvas& canvas) {
    const NoiseTile billows = NoiseTile::billows();
    fill(canvas, [&](const Spot& spot) {
        const Puff ball = puff(billows, spot, 0.92f);
        return grey(ball.light, ease(0, 0.6f, ball.depth) * ease(1, 0.85f, spot.radius));
    });
}

void mist(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Spot& spot) {
        const float swirl = 0.16f * clouds.at(spot.y * 0.25f + 0.5f, spot.x * 0.25f);
        const float wisps = clouds.at(spot.x * 0.33f + swirl, spot.y * 0.33f - swirl);
        return white(ease(1, 0.1f, spot.radius) * ease(0, 0.95f, wisps + 0.2f - 0.3f * spot.radius));
    });
}

void shockwave(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Spot& spot) {
        const float wake = square(ease(0.25f + 0.55f * saturate(rays(clouds, spot, 0.9f)), 0.98f, spot.radius));
        return white(0.6f * wake * ease(0.97f, 0.91f, spot.radius) + 0.5f * bell(spot.radius - 0.92f, 0.05f));
    });
}

void flare(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Spot& spot) {
        const float ray = ease(0.3f, 0.9f, rays(clouds, spot, 0.8f));
        const float shafts = square(saturate(1 - spot.radius / (0.45f + 0.55f * ray)));
        return white(0.6f * shafts + 0.7f * bell(spot.radius, 0.24f) + 0.16f * bell(spot.radius, 1));
    });
}

void rock(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    fill(canvas, [&](const Spot& spot) {
        const float out = length(spot.x, spot.y * 1.3f) / (0.76f + 0.2f * saturate(rays(clouds, spot, 0.13f)));
        const float u = spot.x * 0.3f, v = spot.y * 0.4f;
        const float relief = clouds.at(u, v) - clouds.at(u, v + 0.025f);
        const float dome = std::sqrt(saturate(1 - square(out)));
        return grey(0.36f + 0.3f * dome + 0.52f * spot.y + 0.45f * relief, ease(1, 0.95f, out));
    });
}

void firewood(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds(), billows = NoiseTile::billows();
    const GradientRamp colors = fire_colors();
    fill(canvas, [&](const Spot& spot) {
        if (std::abs(spot.x) > 0.25f) return grey(0.1f, 0);
        const float down = -spot.y;
        const float across = spot.x / (0.165f + 0.015f * down + 0.03f * clouds.at(down * 0.3f, 0.3f));
        const float round = std::sqrt(saturate(1 - square(across)));
        const float bark = (0.3f + 0.7f * round) * (0.35f + 0.9f * clouds.at(down * 0.3f, spot.x * 3.5f));
        const float wood = bark * mix(0.3f, 1, ease(-0.4f, 0.8f, down));
        const float cracks = ease(0.55f, 0.15f, billows.at(down * 0.8f, spot.x * 1.6f));
        const float heat = cracks * ease(0.8f, -0.3f, down);
        const Color ember = colors.at(0.7f * heat);
        return Color{mix(0.5f * wood, ember.r, heat), mix(0.29f * wood, ember.g, heat),
                     mix(0.16f * wood, ember.b, heat),
                     ease(1, 0.88f, std::abs(across)) * ease(0.92f, 0.9f, std::abs(down) - 0.06f * round)};
    });
}

void smoke_sheet(const Canvas& canvas) {
    const NoiseTile billows = NoiseTile::billows(), clouds = NoiseTile::clouds();
    fill(canvas, [&](const Spot& spot) {
        if (spot.radius >= 1) return grey(0.7f, 0);
        const Puff ball = puff(billows, spot, 0.8f + 0.22f * spot.life);
        const float holes = clouds.at(spot.x * 0.3f, spot.y * 0.3f - 0.2f * spot.life) + 0.4f * ball.lumps;
        const float left = ease(-0.6f, 0.3f, holes - 1.35f * square(spot.life));
        const float alpha = ease(0, 0.4f + 0.5f * spot.life, ball.depth) * left * ease(1, 0.85f, spot.radius);
        return grey(mix(ball.light, 0.8f, 0.5f * spot.life), alpha);
    });
}

void fire_sheet(const Canvas& canvas) {
    const NoiseTile clouds = NoiseTile::clouds();
    const GradientRamp colors = fire_colors();
    fill(canvas, [&](const Spot& spot) {
        const float heat = tongue(clouds, spot);
        Color color = colors.at(heat);
        color.a = ease(0, 0.3f, heat);
        return color;
    });
}

void fireball_sheet(const Canvas& canvas) {
    const NoiseTile billows = NoiseTile::billows();
    const GradientRamp colors = fire_colors();
    fill(canvas, [&](const Spot& spot) {
        if (spot.radius >= 1) return grey(0.2f, 0);
        const Puff ball = puff(billows, spot, 0.82f + 0.12f * spot.life);
        // Soot forms on the lumps first, and the fire lingers in the creases between them.
        const float heat = 0.6f + 0.75f * ball.depth - (0.7f + 1.2f * spot.life) * (ball.lumps - 0.5f) +
                           0.9f * (0.8f - ball.light) - 1.55f * spot.life;
        const Color fire = colors.at(heat);
        const float soot = 0.05f + 0.27f * square(ball.light), burning = ease(-0.2f, 0.2f, heat);
        return Color{mix(soot, fire.r, burning), mix(0.95f * soot, fire.g, burning), mix(0.92f * soot, fire.b, burning),
                     ease(0, 0.25f + 0.4f * spot.life, ball.depth) * ease(1, 0.88f, spot.radius)};
    });
}

} // namespace hibana::paint
