// Holds, eased colours and fades, irregular bursts and polar shapes.
#include "tests/support/playing.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace hibana::testing {
namespace {

hibana_particle lone_particle(const std::string& members, double seconds) {
    return played(emitter_text(R"("bursts": [{"count": 1}], )" + members), seconds).particles().at(0);
}

TEST(Hold, KeepsTheEndOfLifeAndThenFades) {
    const std::string members = R"("lifetime": 1, "hold": 2, "size": 1, "size_end": 3, "speed": 1, "fade_out": 1)";
    EXPECT_NEAR(lone_particle(members, 0.5).size, 2, 1e-4);
    EXPECT_EQ(lone_particle(members, 1.9).color[3], 1);
    const hibana_particle late = lone_particle(members, 2.75);
    EXPECT_NEAR(late.size, 3, 1e-4);
    EXPECT_NEAR(late.position[1], 2.75, 1e-3);
    EXPECT_NEAR(late.color[3], 0.25, 1e-3);
    EXPECT_THROW(lone_particle(members, 3.05), std::out_of_range);
    EXPECT_THROW(lone_particle(R"("lifetime": -1, "hold": 5)", 0.1), std::out_of_range);
}

TEST(Eases, ShapeColoursAndFades) {
    EXPECT_NEAR(lone_particle(R"("color": "#000000", "color_end": "#ffffff", "color_ease": "in_quad")", 0.5).color[0],
                0.25, 2e-3);
    const std::string fades =
        R"("lifetime": 4, "fade_in": 1, "fade_in_ease": "in_quad", "fade_out": 1, "fade_out_ease": "in_quad")";
    EXPECT_NEAR(lone_particle(fades, 0.5).color[3], 0.25, 2e-3);
    EXPECT_NEAR(lone_particle(fades, 2).color[3], 1, 2e-3);
    EXPECT_NEAR(lone_particle(fades, 3.5).color[3], 0.75, 2e-3);
}

TEST(IrregularBursts, StayInTheirWindowsAtAnyFrameRate) {
    const std::string json = emitter_text(
        R"("lifetime": 99, "bursts": [{"count": 1, "cycles": 20, "interval": 0.1, "interval_spread": 5}])");
    const auto particles = played(json, 3).particles();
    ASSERT_EQ(particles.size(), 20u);
    double strayed = 0;
    for (size_t i = 0; i < particles.size(); ++i) {
        const double stray = std::abs(3 - particles[i].age - 0.1 * static_cast<double>(i));
        EXPECT_LT(stray, i == 0 ? 1e-4 : 0.0501);
        strayed += stray;
    }
    EXPECT_GT(strayed, 0.25);
    EXPECT_NEAR(played(json, 3, 7).particles().at(11).age, particles[11].age, 1e-5);
}

TEST(IrregularBursts, EachParentWaitsItsOwnTime) {
    const auto particles = played(preset_text(R"("emitters": [
        {"name": "parent", "lifetime": 9, "bursts": [{"count": 50}]},
        {"name": "child", "parent": "parent", "lifetime": 9, "bursts": [{"time": 1, "count": 1, "time_spread": 0.5}]}])"),
                                  2)
                               .particles();
    ASSERT_EQ(particles.size(), 100u);
    std::set<float> ages;
    for (size_t i = 50; i < 100; ++i) ages.insert(particles[i].age);
    EXPECT_GT(ages.size(), 45u);
    EXPECT_NEAR(*ages.begin(), 0.53, 0.03);
    EXPECT_NEAR(*ages.rbegin(), 0.97, 0.03);
}

TEST(PolarShape, KeepsToItsRangesAndSteps) {
    std::set<int> turns;
    for (const hibana_particle& particle :
         played(emitter_text(R"("bursts": [{"count": 200}], "shape": {"type": "polar", "steps": 4,
        "polar": {"distance": [2, 3], "tilt": [30, 60], "turn": [0, 120]}})"),
                0.1)
             .particles()) {
        const glm::vec3 at = vec(particle.position);
        EXPECT_NEAR(glm::length(at), 2.5, 0.501);
        EXPECT_NEAR(glm::degrees(std::acos(at.y / glm::length(at))), 45, 15.01);
        turns.insert(static_cast<int>(std::lround(glm::degrees(std::atan2(at.x, at.z)))));
    }
    EXPECT_EQ(turns, std::set({0, 30, 60, 90}));
}

} // namespace
} // namespace hibana::testing
