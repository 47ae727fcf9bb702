#include "tests/core/noise/fields.hpp"

#include <algorithm>
#include <array>

namespace hibana::testing {
namespace {

using Velocities = std::array<Values, 3>;

struct Cloud {
    Values x, y, z;

    Cloud(Dice& dice, size_t count, float reach)
        : x(dice.values(count, reach)), y(dice.values(count, reach)), z(dice.values(count, reach)) {}

    Points points(int axes, const glm::dvec3& shift = {0, 0, 0}) const {
        return {x.data(), y.data(), axes == 3 ? z.data() : nullptr, x.size(), 1, shift};
    }
};

// Each array has one element more than the points, and starts full of 123.
Velocities curl_at(const NoiseField& field, const Points& points) {
    Velocities v;
    v.fill(Values(points.count + 1, 123));
    field.curl(points, 0.8, v[0].data(), v[1].data(), v[2].data());
    return v;
}

// Ridges and cell borders are creases, where differences mean nothing; a quantile looks past them.
float quantile(Values values, double share) {
    for (float& value : values) value = std::abs(value);
    std::sort(values.begin(), values.end());
    return values[static_cast<size_t>(share * static_cast<double>(values.size()))];
}

glm::dvec3 step_along(int axis, double length) {
    glm::dvec3 step(0);
    step[axis] = length;
    return step;
}

TEST(Curl, HasNoDivergence) {
    Dice dice;
    const Cloud cloud(dice, 300, 2);
    for (const FieldDesc& basic : basic_fields()) {
        for (int form = 0; form < 20; ++form) {
            const FieldDesc desc = form < 2 ? basic : dice.varied(basic);
            const NoiseField field(desc);
            const int axes = 2 + form % 2;
            Values divergence(300);
            Values stretch(300);
            for (int axis = 0; axis < axes; ++axis) {
                const Values ahead = curl_at(field, cloud.points(axes, step_along(axis, 0x1p-11)))[axis];
                const Values behind = curl_at(field, cloud.points(axes, step_along(axis, -0x1p-11)))[axis];
                for (size_t i = 0; i < 300; ++i) {
                    divergence[i] += ahead[i] - behind[i];
                    stretch[i] += std::abs(ahead[i] - behind[i]);
                }
            }
            ASSERT_LT(quantile(divergence, 0.75), 0.01 * quantile(stretch, 0.5)) << axes << text_of(desc);
        }
    }
}

TEST(Curl, InThePlaneFollowsTheFieldsContours) {
    Dice dice;
    const Cloud cloud(dice, 300, 2);
    for (const FieldDesc& basic : basic_fields()) {
        for (int form = 0; form < 10; ++form) {
            FieldDesc desc = dice.varied(basic);
            desc.remap = {};
            const NoiseField field(desc);
            const Velocities v = curl_at(field, cloud.points(2));
            const double gain = make_plan(desc).curl_gain;
            Values errors;
            for (size_t i = 0; i < 300; ++i) {
                const auto slope = [&](int axis) {
                    const glm::dvec3 at(cloud.x[i], cloud.y[i], 0);
                    return (field.sample(at + step_along(axis, 5e-4), 0.8) -
                            field.sample(at - step_along(axis, 5e-4), 0.8)) /
                           1e-3;
                };
                errors.push_back(static_cast<float>(std::hypot(v[0][i] - slope(1) * gain, v[1][i] + slope(0) * gain)));
            }
            ASSERT_LT(quantile(errors, 0.75), 0.005) << text_of(desc);
        }
    }
}

TEST(Curl, HasATypicalLengthOfOneSharedAmongItsAxes) {
    Dice dice;
    const Cloud cloud(dice, 4000, 100);
    for (FieldDesc desc : basic_fields()) {
        for (int form = 0; form < 4; ++form) {
            const int axes = 2 + form % 2;
            desc.octaves = form < 2 ? 1 : 4;
            desc.warp.strength = form < 2 ? 0 : 0.5f;
            const Velocities v = curl_at(NoiseField(desc), cloud.points(axes));
            for (int axis = 0; axis < axes; ++axis) {
                double squares = 0;
                for (size_t i = 0; i < 4000; ++i) squares += v[axis][i] * v[axis][i];
                EXPECT_NEAR(std::sqrt(squares / 4000 * axes), 1, 0.2) << axis << " of " << axes << text_of(desc);
            }
        }
    }
}

TEST(Curl, IsTheSameOnEveryTargetAndInAnyBatch) {
    Dice dice;
    const Cloud cloud(dice, 157, 30);
    for (const FieldDesc& basic : basic_fields()) {
        for (int form = 0; form < 12; ++form) {
            const FieldDesc desc = form < 2 ? basic : dice.varied(basic);
            SCOPED_TRACE(text_of(desc));
            const int axes = 2 + form % 2;
            const Velocities expected = curl_at(NoiseField(desc, SimdTarget::scalar), cloud.points(axes));
            EXPECT_EQ(expected[2][0] == 123, axes == 2);
            for (const SimdTarget target : usable_simd_targets()) {
                Points points = cloud.points(axes);
                for (const size_t count : {157, 3}) {
                    points.count = count;
                    const Velocities v = curl_at(NoiseField(desc, target), points);
                    for (int axis = 0; axis < 3; ++axis) {
                        Values wanted(expected[axis].data(), expected[axis].data() + count);
                        wanted.push_back(123);
                        ASSERT_TRUE(same_bits(v[axis], wanted)) << simd_name(target);
                    }
                }
            }
        }
    }
}

} // namespace
} // namespace hibana::testing
