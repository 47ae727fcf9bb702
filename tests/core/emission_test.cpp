// When particles are born, and where.
#include "tests/support/playing.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>

namespace hibana::testing {
namespace {

uint64_t births(const std::string& members, double seconds) {
    return played(emitter_text(members), seconds).stats().born;
}

TEST(Emission, CountsDoNotDependOnTheFrameRate) {
    for (const double rate : {0.5, 7.0, 1000.0})
        for (const double fps : {10.0, 24.0, 59.94, 60.0, 165.0, 240.0}) {
            const Instance instance =
                played(emitter_text(R"("capacity": 20000, "lifetime": 100, "rate": )" + std::to_string(rate)), 10, fps);
            EXPECT_EQ(instance.stats().alive, rate * 10) << rate << " at " << fps;
        }
}

TEST(Emission, BirthsAreEvenlySpacedInsideATick) {
    const auto particles = played(emitter_text(R"("rate": 1000)"), 0.1053, 15).particles();
    ASSERT_EQ(particles.size(), 105u);
    for (size_t i = 0; i < particles.size(); ++i) EXPECT_NEAR(particles[i].age, 0.1053 - (i + 0.5) / 1000, 1e-6);
}

TEST(Emission, FollowsDelayDurationAndLoop) {
    const std::string timed = R"("rate": 100, "delay": 1, "duration": 0.5)";
    EXPECT_EQ(births(timed, 0.99), 0u);
    EXPECT_EQ(births(timed, 1.2), 20u);
    EXPECT_EQ(births(timed, 9), 50u);
    EXPECT_EQ(births(timed + R"(, "loop": true, "pause": 1.5)", 2.9), 50u);
    EXPECT_EQ(births(timed + R"(, "loop": true, "pause": 1.5)", 5.1), 110u);
}

TEST(Emission, BurstsRepeatAndLoop) {
    EXPECT_EQ(births(R"("bursts": [{"time": 0, "count": 20}])", 0), 20u);
    EXPECT_EQ(births(R"("bursts": [{"time": 0.1, "count": 5, "cycles": 3, "interval": 0.25}])", 0.35), 10u);
    EXPECT_EQ(births(R"("bursts": [{"time": 0.1, "count": 5, "cycles": 3, "interval": 0.25}])", 9), 15u);
    EXPECT_EQ(births(R"("bursts": [{"count": 2, "cycles": 0, "interval": 0.01}])", 1), 202u);
    EXPECT_EQ(births(R"("bursts": [{"time": 0.5, "count": 7}], "duration": 1, "loop": true)", 3), 21u);
}

TEST(Emission, OverflowIsDroppedAndCounted) {
    const Instance instance = played(emitter_text(R"("capacity": 30, "rate": 100, "lifetime": 5)"), 1);
    EXPECT_EQ(instance.stats().alive, 30u);
    EXPECT_EQ(instance.stats().dropped, 70u);
    EXPECT_EQ(instance.particles().back().id, 29u);
}

TEST(Emission, LifetimesAreUniformAndThoseBelowZeroAreNeverBorn) {
    const std::string json = emitter_text(R"("capacity": 20000, "bursts": [{"count": 20000}], "lifetime": [-1, 1])");
    EXPECT_NEAR(played(json, 0).stats().born, 10000, 250);
    EXPECT_NEAR(played(json, 0.755).stats().alive, 2450, 150);
}

TEST(Emission, AFastEmitterLeavesAnEvenTrail) {
    for (const char* emission : {R"("rate": 300)", R"("rate_per_distance": 10)"}) {
        Instance instance = played(emitter_text(std::string(R"("lifetime": 9, )") + emission), 0);
        for (int frame = 1; frame <= 15; ++frame) {
            instance.set_position({2.0f * frame, 0, 0});
            instance.update(1.0 / 15);
        }
        const auto particles = instance.particles();
        ASSERT_EQ(particles.size(), 300u);
        for (size_t i = 0; i < particles.size(); ++i) EXPECT_NEAR(particles[i].position[0], (i + 0.5) / 10, 1e-3);
    }
}

TEST(Emission, ATeleportLeavesNoStreak) {
    Instance instance =
        played(emitter_text(R"("rate": 200, "rate_per_distance": 5, "inherit_velocity": 1, "lifetime": 9)"), 0.5);
    instance.teleport(translation({100, 0, 0}));
    play(instance, 0.5, 15);
    ASSERT_EQ(instance.stats().alive, 200u);
    for (const hibana_particle& particle : instance.particles())
        EXPECT_EQ(particle.position[0], particle.id < 100 ? 0 : 100);
}

TEST(Emission, ParticlesInheritVelocityAndLocalOnesComeAlong) {
    Instance world = played(emitter_text(R"("rate": 50, "inherit_velocity": 0.5)"), 0);
    Instance local = played(emitter_text(R"("rate": 50, "space": "local", "position": [1, 0, 0], "size": 1)"), 0.2);
    world.set_position({0, 0, 2});
    world.update(0.25);
    EXPECT_FLOAT_EQ(world.particles().at(3).velocity[2], 4);

    local.set_transform({{0, 2, 0, 0}, {-2, 0, 0, 0}, {0, 0, 2, 0}, {5, 0, 0, 1}});
    local.update(0.1);
    EXPECT_EQ(vec(local.particles().at(0).position), glm::vec3(5, 2, 0));
    EXPECT_EQ(local.particles().at(0).size, 2);
}

using Region = std::function<bool(const glm::vec3&)>;

std::vector<hibana_particle> scattered(const std::string& members, const std::string& others = "") {
    return played(emitter_text(R"("capacity": 20000, "bursts": [{"count": 20000}], )" + members, others), 0)
        .particles();
}

double share(const std::vector<hibana_particle>& particles, const Region& region,
             float (hibana_particle::*vector)[3] = &hibana_particle::position) {
    return static_cast<double>(std::count_if(particles.begin(), particles.end(),
                                             [&](const auto& p) { return region(vec(p.*vector)); })) /
           static_cast<double>(particles.size());
}

float across(const glm::vec3& p) { return std::hypot(p.x, p.z); }
bool near(float a, float b) { return std::abs(a - b) < 1e-4f; }

// Every particle lies in the shape, and a part of it holds its share of the length, area or volume.
TEST(Shapes, HaveUniformDensity) {
    const struct {
        const char* shape;
        Region whole, part;
        double expected;
        const char* mode = "3d";
    } cases[] = {
        {R"("sphere", "radius": 2)", [](auto p) { return glm::length(p) < 2.001; },
         [](auto p) { return glm::length(p) < 1; }, 0.125},
        {R"("sphere", "fill": "surface")", [](auto p) { return near(glm::length(p), 1); },
         [](auto p) { return p.z > 0.5; }, 0.25},
        {R"("hemisphere")", [](auto p) { return p.y >= 0 && glm::length(p) < 1.001; }, [](auto p) { return p.y > 0.5; },
         0.3125},
        {R"("box", "size": [2, 4, 6])", [](auto p) { return std::abs(p.x) <= 1 && std::abs(p.z) <= 3; },
         [](auto p) { return p.x > 0 && p.y > 1; }, 0.125},
        {R"("box", "size": [2, 4, 6], "fill": "surface")",
         [](auto p) { return std::abs(p.x) == 1 || std::abs(p.y) == 2 || std::abs(p.z) == 3; },
         [](auto p) { return p.x == 1; }, 24.0 / 88},
        {R"("ring")", [](auto p) { return p.y == 0 && near(across(p), 1); }, [](auto p) { return p.x > 0.5; }, 1.0 / 3},
        {R"("ring", "radius": 2, "thickness": 2, "arc": 90)",
         [](auto p) { return p.x >= 0 && p.z <= 0 && across(p) > 0.999; }, [](auto p) { return across(p) < 2; }, 0.375},
        {R"("disc")", [](auto p) { return p.y == 0 && across(p) < 1.001; }, [](auto p) { return across(p) < 0.5; },
         0.25},
        {R"("cone", "length": 2)", [](auto p) { return across(p) <= p.y / 2 + 1e-4; }, [](auto p) { return p.y < 1; },
         0.125},
        {R"("cone", "length": 2, "fill": "surface")", [](auto p) { return near(across(p), p.y / 2); },
         [](auto p) { return p.y < 1; }, 0.25},
        {R"("line", "length": 2, "scale": [2, 1, 1], "rotation": [0, 0, 90])",
         [](auto p) { return p.x == 0 && std::abs(p.y) <= 2; }, [](auto p) { return p.y > 1; }, 0.25},
        {R"("sphere")", [](auto p) { return p.z == 0 && glm::length(p) < 1.001; },
         [](auto p) { return glm::length(p) < 0.5; }, 0.25, "2d"},
        {R"("hemisphere", "fill": "surface")", [](auto p) { return p.y >= 0 && near(std::hypot(p.x, p.y), 1); },
         [](auto p) { return p.x > 0.5; }, 1.0 / 3, "2d"},
        {R"("cone")", [](auto p) { return p.z == 0 && std::abs(p.x) <= p.y; }, [](auto p) { return p.y < 0.5; }, 0.25,
         "2d"},
    };
    for (const auto& c : cases)
        for (const std::string spacing : {"random", "even"}) {
            SCOPED_TRACE(c.shape + (' ' + spacing) + ' ' + c.mode);
            const auto particles = scattered(R"("shape": {"spacing": ")" + spacing + R"(", "type": )" + c.shape + "}",
                                             R"("mode": ")" + std::string(c.mode) + "\",");
            EXPECT_EQ(share(particles, c.whole), 1);
            EXPECT_NEAR(share(particles, c.part), c.expected, 0.012);
        }
}

TEST(Shapes, AnEvenBurstGoesRoundARingAndFromEndToEndOfALine) {
    const auto ring =
        played(emitter_text(R"("bursts": [{"count": 20}], "shape": {"type": "ring", "spacing": "even"})"), 0)
            .particles();
    for (int i = 0; i < 20; ++i)
        EXPECT_LT(
            glm::distance(vec(ring.at(i).position), glm::vec3(std::cos(i * M_PI / 10), 0, -std::sin(i * M_PI / 10))),
            1e-6);
    const auto line =
        played(emitter_text(R"("bursts": [{"count": 5}], "shape": {"type": "line", "length": 4, "spacing": "even"})"),
               0)
            .particles();
    for (int i = 0; i < 5; ++i) EXPECT_EQ(line.at(i).position[0], i - 2);
}

TEST(Launch, SpreadIsUniformOverTheCone) {
    constexpr auto velocity = &hibana_particle::velocity;
    const auto cone = scattered(R"("speed": 2, "direction": [0, 0, -3], "spread": 60)");
    EXPECT_EQ(share(
                  cone, [](auto v) { return near(glm::length(v), 2) && v.z < -0.9999; }, velocity),
              1);
    EXPECT_NEAR(share(
                    cone, [](auto v) { return v.z < -1.5; }, velocity),
                0.5, 0.012);
    EXPECT_NEAR(share(
                    cone, [](auto v) { return v.x > 0 && v.y > 0; }, velocity),
                0.25, 0.012);

    const auto fan = scattered(R"("speed": 1, "spread": 90)", R"("mode": "2d",)");
    EXPECT_EQ(share(
                  fan, [](auto v) { return v.z == 0 && v.y > -1e-6; }, velocity),
              1);
    EXPECT_NEAR(share(
                    fan, [](auto v) { return v.x > 0.5; }, velocity),
                1.0 / 3, 0.012);
}

TEST(Launch, OutwardAimAndExtraVelocityAdd) {
    const auto particles = scattered(
        R"("shape": {"type": "ring", "radius": 0}, "aim": "outward", "speed": 3, "velocity": [0, 5, 0], "velocity_spread": [0, 1, 0])");
    EXPECT_EQ(
        share(
            particles, [](auto v) { return near(across(v), 3) && std::abs(v.y - 5) <= 1; }, &hibana_particle::velocity),
        1);
    EXPECT_NEAR(share(
                    particles, [](auto v) { return v.y > 5.5 && v.x > 0; }, &hibana_particle::velocity),
                0.125, 0.012);
}

TEST(Mask, BirthsLieWhereTheFieldIsHigh) {
    const std::string fields = R"("fields": [{"name": "f"}],)";
    const auto particles = scattered(
        R"("shape": {"type": "box", "size": [8, 0, 8]}, "mask": {"field": "f", "frequency": 2, "threshold": 0.1})",
        fields);
    const Field field(load(emitter_text(R"("rate": 0)", fields)), "f");
    EXPECT_GT(particles.size(), 4000u);
    EXPECT_LT(particles.size(), 10000u);
    EXPECT_EQ(share(particles, [&](auto p) { return field.sample({p.x * 2, p.z * 2, 0}) > 0.099; }), 1);
}

} // namespace
} // namespace hibana::testing
