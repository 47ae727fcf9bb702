// 3D Perlin noise and its curl at scattered points, which is what games and particles ask for most. One
// loop hashes each point's cube and another blends: short loops let the processor overlap more vectors.
#include "core/noise/basis/perlin.hpp"
#include "core/noise/kernels/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {
namespace {

// For a vector of points. Corners are numbered with a bit for each axis.
struct Cube {
    Uints hashes[8];
    Floats t[3];
};
using Cubes = Cube[block_points / lanes];

HWY_INLINE void hash_corners(const HashTerms& x, const HashTerms& y, const HashTerms& z, Cube& cube) {
    HIBANA_UNROLL(8)
    for (int corner = 0; corner < 8; ++corner)
        cube.hashes[corner] =
            hash_split((corner & 1 ? x.after : x.own) + (corner & 2 ? y.after : y.own), corner & 4 ? z.after : z.own);
}

// locate() along an axis without a period, for offsets that are known afterwards to have been near.
struct OpenAxis {
    const float* offsets;
    Floats scale, t;
    Uints prime, term;

    HWY_INLINE OpenAxis(const Octave& octave, const PointBlock& block, int axis) : offsets(block.offsets[axis]) {
        const LatticeCoord start = to_lattice(octave.axes[axis], block.centre[axis]);
        scale = splat(block.scale[axis] * static_cast<float>(octave.axes[axis].frequency));
        t = splat(start.t);
        prime = splat_u32(lattice::primes[axis]);
        term = splat_u32((start.cell - shifter_bits) * lattice::primes[axis] + (axis == 0 ? octave.key : 0));
    }

    HWY_INLINE HashTerms locate(size_t i, Floats& fraction, Uints& out_of_range) const {
        const Floats at = hn::LoadU(df, offsets + i) * scale + t;
        const Floats whole = hn::Floor(at);
        const Uints shifted = bits_of(whole + splat(shifter));
        const Uints own = shifted * prime + term;
        fraction = at - whole;
        out_of_range = hn::Or(out_of_range, hn::Xor(shifted, splat_u32(shifter_bits)));
        return {own, own, own + prime};
    }
};

// False if the lattice is periodic, or some point is far away or not a number.
HWY_INLINE bool hash_open_lattice(const Octave& octave, const PointBlock& block, Cubes& cubes) {
    if (!block.offsets[2] || (octave.axes[0].period | octave.axes[1].period | octave.axes[2].period) != 0) return false;
    const OpenAxis x(octave, block, 0);
    const OpenAxis y(octave, block, 1);
    const OpenAxis z(octave, block, 2);
    const size_t count = block.count;
    Uints out_of_range = splat_u32(0);
    Cube* cube = cubes;
    for (size_t i = 0; i < count; i += lanes, ++cube)
        hash_corners(x.locate(i, cube->t[0], out_of_range), y.locate(i, cube->t[1], out_of_range),
                     z.locate(i, cube->t[2], out_of_range), *cube);
    return hn::AllTrue(du, hn::ShiftRight<23>(out_of_range) == splat_u32(0));
}

HWY_NOINLINE void hash_any_lattice(const OctaveSum& sum, const Octave& octave, const PointBlock& block, Cubes& cubes) {
    CoordArrays coords[3];
    locate(octave, 0, 3, block, coords);
    const Lattice on = lattice_of(sum, octave, 0, 0);
    Cube* cube = cubes;
    for (size_t i = 0; i < block.count; i += lanes, ++cube) {
        for (int axis = 0; axis < 3; ++axis) cube->t[axis] = hn::Load(df, coords[axis].t.at + i);
        hash_corners(hash_terms(hn::Load(du, coords[0].cell.at + i), 0, on),
                     hash_terms(hn::Load(du, coords[1].cell.at + i), 1, on),
                     hash_terms(hn::Load(du, coords[2].cell.at + i), 2, on), *cube);
    }
}

// The cube's side that starts at `corner`, with z and then x blended away.
HWY_INLINE Edge edge_of(const Cube& cube, int corner, const Weights& wx, const Weights& wz) {
    const Uints* const hashes = cube.hashes + corner;
    return Perlin<3>::edge(Perlin<3>::between(hashes[0], hashes[4], wz), Perlin<3>::between(hashes[1], hashes[5], wz),
                           wx);
}

// Perlin noise's vector potential gives each corner the wavelet (gradient x offset), so one hash and one
// gradient serve all three components. This is what component `a` of the gradients adds to the curl.
template <int a>
HWY_INLINE void add_swirl(const Uints (&hashes)[8], const Weights (&plain)[3], const Weights (&rates)[3],
                          Floats (&curl)[3]) {
    constexpr int b = (a + 1) % 3;
    constexpr int c = (a + 2) % 3;
    Floats mean[2][2];
    Floats rise[2][2];
    HIBANA_UNROLL(4)
    for (int edge = 0; edge < 4; ++edge) {
        const int along_b = edge & 1;
        const int along_c = edge >> 1;
        const int corner = along_b << b | along_c << c;
        const Floats lower = gradient_component(lattice::gradients_3d.by_axis[a], hashes[corner]);
        rise[along_c][along_b] = gradient_component(lattice::gradients_3d.by_axis[a], hashes[corner | 1 << a]) - lower;
        mean[along_c][along_b] = lower + rise[along_c][along_b] * plain[a].level[1];
    }
    const auto& [mean_0, mean_1] = mean;
    const auto& [rise_0, rise_1] = rise;
    const Floats(&wb)[2] = plain[b].level;
    const Floats(&wc)[2] = plain[c].level;
    curl[a] =
        curl[a] + (blend(blend(mean_0[0], mean_0[1], rates[b].slope), blend(mean_1[0], mean_1[1], rates[b].slope), wc) +
                   blend(blend(mean_0[0], mean_0[1], wb), blend(mean_1[0], mean_1[1], wb), rates[c].slope));
    curl[b] = curl[b] - rates[a].level[1] * blend(blend(rise_0[0], rise_0[1], plain[b].slope),
                                                  blend(rise_1[0], rise_1[1], plain[b].slope), wc);
    curl[c] = curl[c] - rates[a].level[1] *
                            blend(blend(rise_0[0], rise_0[1], wb), blend(rise_1[0], rise_1[1], wb), plain[c].slope);
}

} // namespace

void add_perlin_values(const OctaveSum& sum, const PointBlock& block, float* values) {
    const Perlin<3> perlin(sum, {});
    const size_t vectors = block.count / lanes;
    Cubes cubes;
    for (const Octave& octave : sum.octaves) {
        if (!hash_open_lattice(octave, block, cubes)) hash_any_lattice(sum, octave, block, cubes);
        const Floats weight = splat(octave.weight);
        for (size_t v = 0; v < vectors; ++v) {
            const Weights wz = perlin.weights(cubes[v].t[2]), wx = perlin.weights(cubes[v].t[0]);
            const Edge near = edge_of(cubes[v], 0, wx, wz), far = edge_of(cubes[v], 2, wx, wz);
            add_to(values + v * lanes, weight * Perlin<3>::value(near, far, perlin.weights(cubes[v].t[1])));
        }
    }
}

void add_perlin_curl(const NoisePlan& plan, const PointBlock& block, BlockArray<float> sums[3]) {
    constexpr float gain = 1.04f; // measured, to give it the typical length of a curl of three channels
    const Perlin<3> perlin(plan.noise, {});
    const size_t count = block.count;
    Cubes cubes;
    for (const Octave& octave : plan.noise.octaves) {
        if (!hash_open_lattice(octave, block, cubes)) hash_any_lattice(plan.noise, octave, block, cubes);
        // Tiling can stretch the lattice, and the flow must stretch with it.
        const auto along_x = static_cast<float>(octave.axes[0].frequency);
        const float weight = octave.weight * along_x * plan.curl_gain * gain;
        const float weights[3] = {weight, weight * (along_x / static_cast<float>(octave.axes[1].frequency)),
                                  weight * (along_x / static_cast<float>(octave.axes[2].frequency))};
        const Cube* cube = cubes;
        for (size_t i = 0; i < count; i += lanes, ++cube) {
            const Floats(&t)[3] = cube->t;
            const Weights plain[3] = {perlin.weights(t[0]), perlin.weights(t[1]), perlin.weights(t[2])};
            const Weights rates[3] = {perlin.rates(t[0]), perlin.rates(t[1]), perlin.rates(t[2])};
            Floats curl[3] = {splat(0), splat(0), splat(0)};
            add_swirl<0>(cube->hashes, plain, rates, curl);
            add_swirl<1>(cube->hashes, plain, rates, curl);
            add_swirl<2>(cube->hashes, plain, rates, curl);
            for (int axis = 0; axis < 3; ++axis) add_to(sums[axis].at + i, curl[axis] * splat(weights[axis]));
        }
    }
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
