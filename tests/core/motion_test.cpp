// Forces, collisions and sub-emitters against known physics.
#include "tests/support/playing.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <cmath>

namespace hibana::testing {
namespace {

// Born part of the way through a tick, which is the harder case.
constexpr double born = 0.005;

std::string single(const std::string& members, const std::string& others = "") {
    return emitter_text(R"("bursts": [{"time": 0.005, "count": 1}], )" + members, others);
}

hibana_particle at_age(const std::string& members, double age, const std::string& others = "") {
    return played(single(R"("lifetime": 100, )" + members, others), born + age).particles().at(0);
}

float miss(const hibana_particle& particle, const glm::vec3& expected) {
    return glm::distance(vec(particle.position), expected);
}

TEST(Motion, FollowsABallisticArcBetweenTicksToo) {
    for (const double t : {0.004, 0.3, 1.2345})
        EXPECT_LT(miss(at_age(R"("velocity": [3, 8, 0], "gravity": [0, -9.8, 1])", t),
                       {3 * t, 8 * t - 4.9 * t * t, t * t / 2}),
                  1e-4)
            << t;
}

TEST(Motion, DragDecaysExponentiallyTowardsTerminalVelocity) {
    for (const double k : {0.5, 100.0})
        // The second form differs for each particle, and so takes the other path.
        for (const std::string& drag :
             {std::to_string(k), '[' + std::to_string(k - 1e-4) + ',' + std::to_string(k) + ']'}) {
            const double t = 1 - born;
            const double reach = (1 - std::exp(-k * t)) / k;
            EXPECT_LT(miss(at_age(R"("velocity": [10, 0, 0], "gravity": [0, -10, 0], "drag": )" + drag, t),
                           {10 * reach, -10 * (t - reach) / k, 0}),
                      1e-3)
                << drag;
        }
}

TEST(Motion, WindCarriesParticles) { EXPECT_LT(miss(at_age(R"("wind": [2, 0, 0], "drag": 3)", 1.5), {3, 0, 0}), 1e-4); }

TEST(Motion, SpeedOverLifeScalesTheLaunchAlone) {
    const hibana_particle particle =
        played(
            single(
                R"("lifetime": 2, "velocity": [4, 0, 0], "gravity": [0, -2, 0], "speed_over_life": [[0, 1], [1, 0]])"),
            born + 1)
            .particles()
            .at(0);
    EXPECT_LT(miss(particle, {3, -1, 0}), 1e-3);
}

TEST(Motion, KeepingReachPutsEveryLifetimeOnOnePath) {
    const auto particles =
        played(
            emitter_text(
                R"("rate": 200, "lifetime": [0.5, 2], "velocity": [3, 0, 0], "gravity": [0, -2, 0], "spin": 45, "keep_reach": true)"),
            2)
            .particles();
    ASSERT_GT(particles.size(), 200u);
    for (const hibana_particle& particle : particles) {
        const double t = 2 * particle.age / particle.lifetime;
        EXPECT_LT(miss(particle, {3 * t, -t * t, 0}), 1e-3);
        EXPECT_NEAR(particle.rotation, t * M_PI / 4, 1e-4);
    }
}

TEST(Motion, RadialAndTangentialAccelerationHaveSteadySize) {
    EXPECT_LT(miss(at_age(R"("position": [5, 0, 0], "velocity": [1, 0, 0], "radial_acceleration": 2)", 1), {7, 0, 0}),
              1e-3);
    const std::string on_ring = R"("shape": {"type": "ring", "radius": 1000, "arc": 0}, "tangential_acceleration": 2)";
    EXPECT_LT(miss(at_age(on_ring, 1), {1000, 0, -1}), 5e-3);
    EXPECT_LT(miss(at_age(on_ring, 1, R"("mode": "2d",)"), {1000, 1, 0}), 5e-3);
}

TEST(Motion, AnAttractorHoldsACircularOrbit) {
    // v^2 / r = a
    const std::string orbiting =
        R"("position": [2, 0, 0], "velocity": [0, 4, 0], "forces": [{"type": "attractor", "strength": 8}])";
    EXPECT_LT(miss(at_age(orbiting, M_PI / 2), {-2, 0, 0}), 5e-3);
    EXPECT_NEAR(glm::length(vec(at_age(orbiting, 60).position)), 2, 5e-3);
}

TEST(Motion, ForcesFadeWithReachAndKill) {
    EXPECT_EQ(miss(at_age(R"("position": [3, 0, 0], "forces": [{"type": "attractor", "radius": 2}])", 1), {3, 0, 0}),
              0);
    EXPECT_NEAR(
        at_age(R"("position": [50, 0, 0], "forces": [{"type": "attractor", "radius": 100}])", 1 - born).velocity[0],
        -0.5, 5e-3);
    const std::string falling = single(
        R"("lifetime": 9, "position": [3, 0, 0], "forces": [{"type": "attractor", "strength": 4, "kill_radius": 1}])");
    EXPECT_EQ(played(falling, 0.95).stats().alive, 1u);
    EXPECT_EQ(played(falling, 1.05).stats().alive, 0u);
}

TEST(Motion, AVortexWhirlsAnticlockwiseAndPullsToItsAxis) {
    const hibana_particle particle =
        at_age(R"("position": [1000, 7, 0], "forces": [{"type": "vortex", "strength": 2, "pull": 4}])", 1);
    EXPECT_LT(miss(particle, {998, 7, -1}), 5e-3);
}

TEST(Motion, AnOrbitFollowsItsSpiral) {
    const std::string json = single(
        R"("lifetime": 4, "orbit": {"radius": 2, "radius_end": 0, "angle": 90, "speed": 90})", R"("mode": "2d",)");
    for (const double t : {0.0, 0.5, 1.0, 3.21}) {
        const double angle = (1 + t) * M_PI / 2;
        EXPECT_LT(miss(played(json, born + t).particles().at(0),
                       glm::dvec3(std::cos(angle), std::sin(angle), 0) * (2 - t / 2)),
                  1e-3)
            << t;
    }
}

TEST(Motion, TurbulenceStirsWithoutGatheringParticles) {
    for (const std::string mode : {"3d", "2d"}) {
        const std::string json = emitter_text(
            R"("capacity": 60000, "bursts": [{"count": 60000}], "lifetime": 9, "shape": {"type": "box", "size": [8, 8, 8]}, "turbulence": {"field": "f", "scroll": [0.3, 0, 0]})",
            R"("fields": [{"name": "f", "dimensions": 3}], "mode": ")" + mode + "\",");
        const auto before = played(json, 0).particles();
        const auto after = played(json, 0.5).particles();
        double travel = 0;
        int cells[4][4] = {};
        for (size_t i = 0; i < after.size(); ++i) {
            const glm::vec3 p = vec(after[i].position);
            travel += miss(before[i], p);
            if (std::abs(p.x) < 2 && std::abs(p.y) < 2 && std::abs(p.z) < 2)
                ++cells[static_cast<int>(p.x + 2)][static_cast<int>(p.y + 2)];
        }
        EXPECT_NEAR(travel / 60000, 0.45, 0.2);
        const double expected = mode == "3d" ? 60000.0 / 128 : 60000.0 / 64;
        for (const auto& row : cells)
            for (const int count : row) EXPECT_NEAR(count, expected, 4 * std::sqrt(expected)) << mode;
    }
}

TEST(Motion, TurbulenceFollowsItsCurveOverLife) {
    const std::string json = single(
        R"("lifetime": 2, "position": [0.3, 0.2, 0.1], "turbulence": {"field": "f", "over_life": [[0.5, 0], [0.6, 1]]})",
        R"("fields": [{"name": "f"}],)");
    EXPECT_EQ(miss(played(json, 0.9).particles().at(0), {0.3f, 0.2f, 0.1f}), 0);
    EXPECT_GT(miss(played(json, 1.9).particles().at(0), {0.3f, 0.2f, 0.1f}), 0.05);
}

TEST(Collision, BouncesKeepTheSquareOfBounceInHeight) {
    // Falls for 1 s, and rises for `bounce` s.
    const auto dropped = [](const std::string& collider) {
        return R"("position": [0, 5, 0], "velocity": [2, 0, 0], "gravity": [0, -10, 0], "colliders": [{"type": "plane", )" +
               collider + "}]";
    };
    EXPECT_LT(miss(at_age(dropped(R"("bounce": 0.5, "friction": 0.25)"), 1.5), {2.75, 1.25, 0}), 2e-3);
    EXPECT_NEAR(at_age(dropped(R"("bounce": 1)"), 20).position[1], 5, 0.01);
    EXPECT_NEAR(at_age(dropped(R"("bounce": 0.5)"), 10).position[1], 0, 1e-4);
}

TEST(Collision, ASphereReflectsAndNothingIsEverSeenInside) {
    const std::string ball =
        R"("colliders": [{"type": "sphere", "radius": 1, "bounce": 1}], "position": [-3, 0.70711, 0], "velocity": [2, 0, 0])";
    EXPECT_LT(glm::distance(vec(at_age(ball, 2).velocity), glm::vec3(0, 2, 0)), 0.1);

    Instance rain(load(emitter_text(
        R"("rate": 500, "position": [0, 3, 0], "speed": 20, "direction": [0, -1, 0], "spread": 40, "colliders": [{"type": "sphere"}, {"type": "plane", "position": [0, -1, 0]}])")));
    for (int frame = 0; frame < 50; ++frame) {
        rain.update(1.0 / 97);
        for (const hibana_particle& drop : rain.particles())
            ASSERT_TRUE(miss(drop, {}) > 0.9999 && drop.position[1] > -1.0001);
    }
}

TEST(Collision, CollidersMoveWithTheEffectUnlessAnchoredToTheWorld) {
    for (const auto& [anchor, floor] : {std::pair{"effect", 3.0}, {"world", 0.0}}) {
        Instance instance(load(single(
            R"("lifetime": 9, "position": [0, 1, 0], "gravity": [0, -10, 0], "colliders": [{"type": "plane", "bounce": 0, "anchor": ")" +
            std::string(anchor) + "\"}]")));
        instance.set_position({0, 3, 0});
        play(instance, 2);
        EXPECT_NEAR(instance.particles().at(0).position[1], floor, 1e-4);
    }
}

std::string family(const std::string& parent, const std::string& sub, const std::string& child = R"("lifetime": 50)") {
    // The child is listed first, to show that the order does not matter.
    return preset_text(R"("emitters": [{"name": "child", "capacity": 5000, )" + child + R"(}, {"name": "parent", )" +
                       parent + R"(, "sub_emitters": [{"emitter": "child", )" + sub + "}]}]");
}

const std::string rocket =
    R"("bursts": [{"time": 0.005, "count": 1}], "velocity": [0, 10, 0], "lifetime": 0.5, "color": "#ff8000")";

TEST(SubEmitters, ChildrenStartWhereAndWhenTheParentDied) {
    const auto children =
        played(family(rocket, R"("on": "death", "count": 3, "inherit_velocity": 0.2, "inherit_color": true)"), born + 1)
            .particles();
    ASSERT_EQ(children.size(), 3u);
    EXPECT_NEAR(children[0].age, 0.5, 1e-5);
    EXPECT_LT(miss(children[0], {0, 6, 0}), 1e-3);
    EXPECT_NEAR(children[0].color[1], 128 / 255.0, 1e-6);
    EXPECT_EQ(children[0].color[2], 0);
}

TEST(SubEmitters, ChildrenInFlightAreEvenlySpaced) {
    const auto children = played(family(rocket, R"("on": "flight", "count": 200)"), 1).particles();
    ASSERT_EQ(children.size(), 100u);
    for (size_t i = 0; i < 100; ++i) EXPECT_NEAR(children[i].position[1], (i + 0.5) / 20, 1e-3);
}

TEST(SubEmitters, CollisionsSplashOnTheSurfaceButRestingDoesNot) {
    const std::string drop =
        R"("bursts": [{"count": 1}], "lifetime": 9, "position": [0, 5.1, 0], "velocity": [1, 0, 0], "gravity": [0, -10, 0], "colliders": [{"type": "plane", )";
    for (const char* collider : {R"("die": true}])", R"("bounce": 0}])"}) {
        const Instance instance = played(family(drop + collider, R"("on": "collision", "count": 4)"), 3);
        EXPECT_EQ(instance.stats("child").alive, 4u);
        EXPECT_LT(miss(instance.particles().at(0), {std::sqrt(1.02), 0, 0}), 2e-3);
    }
}

TEST(SubEmitters, EachBirthCountsOnceAndChanceThinsThem) {
    EXPECT_EQ(
        played(family(R"("rate": 600, "lifetime": 0.001)", R"("on": "birth", "count": 2)"), 1).stats("child").born,
        1200u);
    EXPECT_EQ(played(family(R"("rate": 600, "duration": 5, "lifetime": [0.001, 1])", R"("on": "death", "count": 1)"), 7)
                  .stats("child")
                  .born,
              3000u);
    EXPECT_NEAR(played(family(R"("rate": 4000, "lifetime": 0.1)", R"("on": "birth", "count": 1, "chance": 0.25)"), 1)
                    .stats("child")
                    .born,
                1000, 90);
}

} // namespace
} // namespace hibana::testing
