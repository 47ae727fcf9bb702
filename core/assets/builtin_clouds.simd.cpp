// The built-in textures that are made from noise. They are the large ones, so they are painted with vectors.
#include "core/assets/paint_vectors.hpp"
#include "core/base/hash.hpp"

#include <vector>

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::painting {
namespace {

struct Pair {
    Real x, y;
};

// Two numbers from 0 to 1 for a point of a lattice that repeats every `cells`, a power of two.
HWY_INLINE Pair lattice(Uints i, int j, int cells) {
    Uints hash = (i & splat_u32(uint32_t(cells - 1))) + splat_u32(uint32_t((j & (cells - 1)) * 257 + cells * 66049));
    hash = (hash ^ hn::ShiftRight<16>(hash)) * splat_u32(mix_multipliers[0]);
    hash = (hash ^ hn::ShiftRight<15>(hash)) * splat_u32(mix_multipliers[1]);
    hash = hash ^ hn::ShiftRight<16>(hash);
    return {Real(signed_to_float(hash & splat_u32(0xffff))) / 65535,
            Real(signed_to_float(hn::ShiftRight<16>(hash))) / 65535};
}

// An octave is set up for some columns and one row of the lattice, and then gives any line of texels in that row.
struct GradientOctave {
    Real dx, u;
    Pair slopes[2][2];

    HWY_INLINE void set_up(Real x, int j, int cells) {
        const Uints i = truncated(x.v);
        dx = x - Real(signed_to_float(i));
        u = smoothstep(0, 1, dx);
        for (int up = 0; up < 2; ++up)
            for (uint32_t right = 0; right < 2; ++right)
                slopes[up][right] = lattice(i + splat_u32(right), j + up, cells);
    }

    HWY_INLINE Real corner(int right, int up, float dy) const {
        const Pair& slope = slopes[up][right];
        return (slope.x - 0.5f) * (dx - float(right)) + (slope.y - 0.5f) * (dy - float(up));
    }

    HWY_INLINE Real at(float y) const {
        const float dy = y - float(int(y));
        const Real below = mix(corner(0, 0, dy), corner(1, 0, dy), u),
                   above = mix(corner(0, 1, dy), corner(1, 1, dy), u);
        return 0.5f + 2.6f * mix(below, above, paint::smoothstep(0, 1, dy));
    }
};

struct LumpOctave {
    Real across_squared[9], centre_y[9];

    HWY_INLINE void set_up(Real x, int j, int cells) {
        for (int k = 0; k < 9; ++k) {
            const Uints i = truncated(x.v) + splat_u32(uint32_t(k % 3 - 1));
            const int row = j + k / 3 - 1;
            const Pair centre = lattice(i, row, cells);
            across_squared[k] = square(Real(signed_to_float(i)) + centre.x - x);
            centre_y[k] = float(row) + centre.y;
        }
    }

    HWY_INLINE Real at(float y) const {
        Real nearest = 1;
        for (int k = 0; k < 9; ++k) nearest = lesser(nearest, across_squared[k] + square(centre_y[k] - y));
        return 0.85f - 1.5f * nearest;
    }
};

// A tile of noise, roughly 0 to 1, that repeats every unit: far cheaper to look up than to compute.
struct NoiseTile {
    static constexpr int side = 128;
    std::vector<float> values;

    HWY_INLINE Real at(Real x, Real y) const {
        // The bias keeps coordinates positive, so that truncating rounds down.
        const Real u = (x + 8) * side, v = (y + 8) * side;
        const Uints i = truncated(u.v), j = truncated(v.v), one = splat_u32(1);
        const Real right = u - Real(signed_to_float(i));
        return mix(mix(value(i, j), value(i + one, j), right), mix(value(i, j + one), value(i + one, j + one), right),
                   v - Real(signed_to_float(j)));
    }

    HWY_INLINE Real value(Uints i, Uints j) const {
        const Uints wrap = splat_u32(side - 1);
        return hn::GatherIndex(df, values.data(), hn::BitCast(di, (j & wrap) * splat_u32(side) + (i & wrap)));
    }
};

template <class Octave>
NoiseTile make_tile(int octaves, float gain) {
    constexpr int side = NoiseTile::side;
    std::vector<float> values(size_t{side} * side);
    float weight = 1, total = 0;
    for (int cells = 4; cells < 4 << octaves; cells *= 2) {
        const float scale = float(cells) / side;
        const int cell_side = side / cells;
        for (uint32_t column = 0; column < side; column += lanes)
            for (int j = 0; j < cells; ++j) {
                Octave octave;
                octave.set_up(Real(signed_to_float(iota(column))) * scale, j, cells);
                for (int row = j * cell_side; row < (j + 1) * cell_side; ++row) {
                    float* sum = &values[size_t(row) * side + column];
                    hn::StoreU((Real(hn::LoadU(df, sum)) + weight * octave.at(float(row) * scale)).v, df, sum);
                }
            }
        total += weight;
        weight *= gain;
    }
    for (size_t i = 0; i < values.size(); i += lanes)
        hn::StoreU((Real(hn::LoadU(df, &values[i])) / total).v, df, &values[i]);
    return {std::move(values)};
}

NoiseTile cloud_tile() { return make_tile<GradientOctave>(4, 0.45f); } // soft and wispy
NoiseTile billow_tile() { return make_tile<LumpOctave>(3, 0.42f); }    // round lumps upon lumps

// Noise that depends on the direction from the centre alone.
HWY_INLINE Real rays(const NoiseTile& noise, const Texel& texel, Real density) {
    return noise.at(texel.x / texel.radius * density, texel.y / texel.radius * density);
}

// A lumpy ball lit from above, whose lumps roll outwards as `life` goes on.
struct Puff {
    Real depth; // 0 at the outline, about 1 in the middle
    Real lumps;
    Real light;
};

HWY_INLINE Puff puff(const NoiseTile& billows, const Texel& texel, Real reach) {
    const Real zoom = 0.4f / (1 + 0.55f * texel.life);
    const Real bulge = zoom * (1 + 0.3f * square(texel.radius));
    const Real u = texel.x * bulge + 0.31f, v = texel.y * bulge + 0.17f - 0.08f * texel.life;
    const Real lumps = billows.at(u, v);
    const Real slope = lumps - billows.at(u - 0.012f, v + 0.028f);
    return {1 - texel.radius / reach + 0.5f * (lumps - 0.6f), lumps,
            saturate(0.62f + 0.75f * slope + 0.3f * lumps + 0.14f * texel.y)};
}

// The heat, 0 to about 1, of a tongue of flame that stretches and tears apart as `life` goes on.
HWY_INLINE Real tongue(const NoiseTile& clouds, const Texel& texel) {
    const Real up = (texel.y + 1) / 2;
    const Real drift = texel.y * 0.2f - texel.life * 0.42f;
    const Real x = texel.x + (clouds.at(texel.x * 0.2f + 0.4f, drift) - 0.5f) * (0.2f + 0.9f * up);
    const Real body = 1 - length(x / (0.78f - 0.42f * up), (texel.y + 0.35f) / choose(texel.y < -0.35f, 0.62f, 1.35f));
    const Real licks = clouds.at(x * 0.6f + 0.13f, drift * 0.9f + 0.6f);
    const Real heat = body * (0.55f + 0.8f * licks) +
                      (licks - 0.6f) * (0.25f + 1.1f * up) * smoothstep(-0.35f, 0.2f, body) -
                      0.45f * square(texel.life);
    return saturate(heat) * smoothstep(1, 0.85f, greater(absolute(texel.x), absolute(texel.y)));
}

GradientRamp fire_colors() {
    return GradientRamp({{{0, {0.55f, 0.05f, 0.01f, 1}},
                          {0.25f, {0.95f, 0.25f, 0.03f, 1}},
                          {0.5f, {1, 0.53f, 0.09f, 1}},
                          {0.75f, {1, 0.8f, 0.3f, 1}},
                          {1, {1, 0.97f, 0.78f, 1}}}});
}

void blue_fire(const paint::Canvas& canvas) {
    const NoiseTile clouds = cloud_tile();
    fill_wide(canvas, [&](const Texel& texel) {
        const Real licks = clouds.at(texel.x * 0.45f, texel.y * 0.3f) + 0.5f * rays(clouds, texel, 0.3f) * texel.radius;
        const Real heat = saturate(bell(texel.radius, 1) * (0.45f + 0.75f * licks));
        return Rgba{0.75f * heat * square(heat) + 0.12f * heat, 0.62f * square(heat) + 0.25f * heat,
                    1.9f * heat - 0.9f * square(heat), 1};
    });
}

void flame(const paint::Canvas& canvas) {
    const NoiseTile clouds = cloud_tile();
    fill_wide(canvas, [&](const Texel& texel) { return white(smoothstep(0, 0.8f, tongue(clouds, texel))); });
}

void smoke(const paint::Canvas& canvas) {
    const NoiseTile billows = billow_tile();
    fill_wide(canvas, [&](const Texel& texel) {
        const Puff ball = puff(billows, texel, 0.92f);
        return grey(ball.light, smoothstep(0, 0.6f, ball.depth) * smoothstep(1, 0.85f, texel.radius));
    });
}

void mist(const paint::Canvas& canvas) {
    const NoiseTile clouds = cloud_tile();
    fill_wide(canvas, [&](const Texel& texel) {
        const Real swirl = 0.16f * clouds.at(texel.y * 0.25f + 0.5f, texel.x * 0.25f);
        const Real wisps = clouds.at(texel.x * 0.33f + swirl, texel.y * 0.33f - swirl);
        return white(smoothstep(1, 0.1f, texel.radius) * smoothstep(0, 0.95f, wisps + 0.2f - 0.3f * texel.radius));
    });
}

void shockwave(const paint::Canvas& canvas) {
    const NoiseTile clouds = cloud_tile();
    fill_wide(canvas, [&](const Texel& texel) {
        const Real wake = square(smoothstep(0.25f + 0.55f * saturate(rays(clouds, texel, 0.9f)), 0.98f, texel.radius));
        return white(0.6f * wake * smoothstep(0.97f, 0.91f, texel.radius) + 0.5f * bell(texel.radius - 0.92f, 0.05f));
    });
}

void flare(const paint::Canvas& canvas) {
    const NoiseTile clouds = cloud_tile();
    fill_wide(canvas, [&](const Texel& texel) {
        const Real ray = smoothstep(0.3f, 0.9f, rays(clouds, texel, 0.8f));
        const Real shafts = square(saturate(1 - texel.radius / (0.45f + 0.55f * ray)));
        return white(0.6f * shafts + 0.7f * bell(texel.radius, 0.24f) + 0.16f * bell(texel.radius, 1));
    });
}

void rock(const paint::Canvas& canvas) {
    const NoiseTile clouds = cloud_tile();
    fill_wide(canvas, [&](const Texel& texel) {
        const Real out = length(texel.x, texel.y * 1.3f) / (0.76f + 0.2f * saturate(rays(clouds, texel, 0.13f)));
        const Real u = texel.x * 0.3f, v = texel.y * 0.4f;
        const Real relief = clouds.at(u, v) - clouds.at(u, v + 0.025f);
        const Real dome = root(saturate(1 - square(out)));
        return grey(0.36f + 0.3f * dome + 0.52f * texel.y + 0.45f * relief, smoothstep(1, 0.95f, out));
    });
}

void firewood(const paint::Canvas& canvas) {
    const NoiseTile clouds = cloud_tile(), billows = billow_tile();
    const GradientRamp colors = fire_colors();
    fill_wide(canvas, [&](const Texel& texel) {
        const Real down = -texel.y;
        const Real across = texel.x / (0.165f + 0.015f * down + 0.03f * clouds.at(down * 0.3f, 0.3f));
        const Real round = root(saturate(1 - square(across)));
        const Real bark = (0.3f + 0.7f * round) * (0.35f + 0.9f * clouds.at(down * 0.3f, texel.x * 3.5f));
        const Real wood = bark * mix(0.3f, 1, smoothstep(-0.4f, 0.8f, down));
        const Real cracks = smoothstep(0.55f, 0.15f, billows.at(down * 0.8f, texel.x * 1.6f));
        const Real heat = cracks * smoothstep(0.8f, -0.3f, down);
        const Rgba ember = color_on(colors, 0.7f * heat);
        const Rgba log{
            mix(0.5f * wood, ember.r, heat), mix(0.29f * wood, ember.g, heat), mix(0.16f * wood, ember.b, heat),
            smoothstep(1, 0.88f, absolute(across)) * smoothstep(0.92f, 0.9f, absolute(down) - 0.06f * round)};
        return choose(0.25f < absolute(texel.x), grey(0.1f, 0), log);
    });
}

void smoke_sheet(const paint::Canvas& canvas) {
    const NoiseTile billows = billow_tile(), clouds = cloud_tile();
    fill_wide(canvas, [&](const Texel& texel) {
        const Puff ball = puff(billows, texel, 0.8f + 0.22f * texel.life);
        const Real holes = clouds.at(texel.x * 0.3f, texel.y * 0.3f - 0.2f * texel.life) + 0.4f * ball.lumps;
        const Real left = smoothstep(-0.6f, 0.3f, holes - 1.35f * square(texel.life));
        const Real alpha =
            smoothstep(0, 0.4f + 0.5f * texel.life, ball.depth) * left * smoothstep(1, 0.85f, texel.radius);
        return choose(texel.radius < 1, grey(mix(ball.light, 0.8f, 0.5f * texel.life), alpha), grey(0.7f, 0));
    });
}

void fire_sheet(const paint::Canvas& canvas) {
    const NoiseTile clouds = cloud_tile();
    const GradientRamp colors = fire_colors();
    fill_wide(canvas, [&](const Texel& texel) {
        const Real heat = tongue(clouds, texel);
        Rgba color = color_on(colors, heat);
        color.a = smoothstep(0, 0.3f, heat);
        return color;
    });
}

void fireball_sheet(const paint::Canvas& canvas) {
    const NoiseTile billows = billow_tile();
    const GradientRamp colors = fire_colors();
    fill_wide(canvas, [&](const Texel& texel) {
        const Puff ball = puff(billows, texel, 0.82f + 0.12f * texel.life);
        // Soot forms on the lumps first, and the fire lingers in the creases between them.
        const Real heat = 0.6f + 0.75f * ball.depth - (0.7f + 1.2f * texel.life) * (ball.lumps - 0.5f) +
                          0.9f * (0.8f - ball.light) - 1.55f * texel.life;
        const Rgba fire = color_on(colors, heat);
        const Real soot = 0.05f + 0.27f * square(ball.light), burning = smoothstep(-0.2f, 0.2f, heat);
        return choose(texel.radius < 1,
                      Rgba{mix(soot, fire.r, burning), mix(0.95f * soot, fire.g, burning),
                           mix(0.92f * soot, fire.b, burning),
                           smoothstep(0, 0.25f + 0.4f * texel.life, ball.depth) * smoothstep(1, 0.88f, texel.radius)},
                      grey(0.2f, 0));
    });
}

} // namespace
} // namespace hibana::HIBANA_TARGET::painting

namespace hibana::HIBANA_TARGET {

const CloudPainters cloud_painters{painting::blue_fire,  painting::flame,         painting::smoke,
                                   painting::mist,       painting::shockwave,     painting::flare,
                                   painting::rock,       painting::firewood,      painting::smoke_sheet,
                                   painting::fire_sheet, painting::fireball_sheet};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
