// Imported effects, played by the runtime, against the old tools' formulas.
#include "tests/app/import/sources.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace hibana::testing {
namespace {

using glm::dvec2;

dvec2 heading(double degrees) { return {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))}; }

void expect_within_2_percent(double actual, double expected) {
    EXPECT_NEAR(actual, expected, 0.02 * std::abs(expected) + 1e-4);
}

// Particles of many ages are alive at this moment. `path` gives the position at an age.
void expect_designer_motion(const EffectDesc& desc, const std::function<dvec2(double)>& path, double scale = 1) {
    const std::vector<hibana_particle> particles = played(desc, 1.9).particles();
    ASSERT_NEAR(particles.size(), 95, 1);
    const bool starling = !desc.emitters.at(0).color_over_life.keys.empty(); // which applies alpha twice
    for (const hibana_particle& p : particles) {
        SCOPED_TRACE(p.age);
        const dvec2 expected = path(p.age) * scale;
        ASSERT_LE(glm::distance(dvec2(p.position[0], p.position[1]), expected), 0.02 * glm::length(expected) + 1e-3);
        EXPECT_EQ(p.position[2], 0);
        const double n = p.age / 2;
        expect_within_2_percent(p.size, std::lerp(40, 10, n) * scale);
        const double start[] = {1, 0.5, 0.2, 0.9}, end[] = {0.3, 0.6, 1, 0.4};
        for (int i = 0; i < 4; ++i)
            expect_within_2_percent(p.color[i], std::pow(std::lerp(start[i], end[i], n), i == 3 && starling ? 2 : 1));
    }
}

const Values forces = {
    {"gravityx", "15"}, {"gravityy", "-40"}, {"radialAcceleration", "30"}, {"tangentialAcceleration", "50"}};

// The reference update, in steps small enough to leave the frame rate out of it.
dvec2 gravity_mode(double age) {
    constexpr int steps = 500;
    dvec2 position(0), velocity = 120.0 * heading(60);
    for (int i = 0; i < steps; ++i) {
        const dvec2 out = i == 0 ? dvec2(0) : glm::normalize(position);
        velocity += (dvec2(15, -40) + 30.0 * out + 50.0 * dvec2(-out.y, out.x)) * (age / steps);
        position += velocity * (age / steps);
    }
    return position;
}

const Values orbit = {{"emitterType", "1"}, {"maxRadius", "100"}, {"minRadius", "30"}, {"rotatePerSecond", "200"}};

dvec2 radius_mode(double age) { return -std::lerp(100, 30, age / 2) * heading(60 + 200 * age); }

dvec2 mirrored_gravity_mode(double age) { return gravity_mode(age) * dvec2(1, -1); }
dvec2 mirrored_radius_mode(double age) { return radius_mode(age) * dvec2(1, -1); }

TEST(Designer, GravityModeFollowsTheFormulas) {
    expect_designer_motion(imported(pex(forces)).desc, gravity_mode);
    expect_designer_motion(imported(plist(forces)).desc, gravity_mode);
    expect_designer_motion(imported(pex(forces), {.scale = 0.01f}).desc, gravity_mode, 0.01);
}

TEST(Designer, RadiusModeFollowsTheFormulas) {
    expect_designer_motion(imported(pex(orbit)).desc, radius_mode);
    expect_designer_motion(imported(plist(changed(orbit, forces))).desc, radius_mode);
    expect_designer_motion(imported(plist(orbit), {.scale = 3}).desc, radius_mode, 3);
    EXPECT_EQ(emitter_of(pex(orbit)).space, Space::local);
    EXPECT_EQ(emitter_of(plist(orbit)).space, Space::world);
}

TEST(Designer, APexWithoutTheFlagIsYDownUnlessTold) {
    const Values no_flag = {{"yCoordFlipped", "absent"}};
    expect_designer_motion(imported(pex(changed(forces, no_flag))).desc, mirrored_gravity_mode);
    expect_designer_motion(imported(pex(changed(orbit, no_flag))).desc, mirrored_radius_mode);
    expect_designer_motion(imported(pex(changed(forces, no_flag)), {.y_axis = YAxis::up}).desc, gravity_mode);
    expect_designer_motion(imported(pex(forces), {.y_axis = YAxis::down}).desc, mirrored_gravity_mode);
    expect_designer_motion(imported(plist(changed(forces, no_flag))).desc, gravity_mode);
}

TEST(Designer, CocosFlipsBothAxesInGravityModeAndOneInRadiusMode) {
    const Values flipped = {{"yCoordFlipped", "-1"}, {"gravityx", "15"}, {"gravityy", "-40"}};
    expect_designer_motion(imported(plist(flipped)).desc,
                           [](double t) { return -(120.0 * heading(60) * t + dvec2(15, -40) * (t * t / 2)); });
    expect_designer_motion(imported(plist(changed(orbit, flipped))).desc, mirrored_radius_mode);
}

TEST(Designer, RotationTurnsAsEachRuntimeDid) {
    const Values turning = {{"rotationStart", "10"}, {"rotationEnd", "90"}};
    const auto expect_rotation = [](const std::string& text, double start, double end) {
        const hibana_particle p = played(imported(text).desc, 1).particles().at(0);
        expect_within_2_percent(glm::degrees(p.rotation), std::lerp(start, end, p.age / 2));
    };
    expect_rotation(pex(turning), 10, 90);
    expect_rotation(pex(changed(turning, {{"yCoordFlipped", "absent"}})), -10, -90);
    expect_rotation(plist(turning), -10, -90);
    expect_rotation(plist(changed(turning, {{"rotationIsDir", "true"}})), 60, -20);
}

TEST(Designer, EveryVarianceBecomesARange) {
    const Values varied = {
        {"particleLifespanVariance", "0.5"}, {"speedVariance", "-20"},           {"angleVariance", "15"},
        {"sourcePositionVariancex", "7"},    {"sourcePositionVariancey", "3"},   {"radialAccelVariance", "4"},
        {"tangentialAccelVariance", "6"},    {"startParticleSizeVariance", "8"}, {"finishParticleSizeVariance", "2"},
        {"rotationStartVariance", "11"},     {"rotationEndVariance", "12"},      {"startColorVarianceGreen", "0.25"},
        {"finishColorVarianceAlpha", "0.1"}, {"maxRadiusVariance", "9"},         {"minRadiusVariance", "1"},
        {"rotatePerSecondVariance", "50"}};
    for (const auto write : {pex, plist}) {
        const EmitterDesc e = emitter_of(write(varied));
        EXPECT_EQ(e.lifetime, Range(1.5f, 2.5f));
        EXPECT_EQ(e.speed, Range(100, 140));
        EXPECT_EQ(e.spread, 15);
        EXPECT_EQ(e.shape, (ShapeDesc{.type = ShapeType::box, .size = {14, 6, 0}}));
        EXPECT_EQ(e.radial_acceleration, Range(-4, 4));
        EXPECT_EQ(e.tangential_acceleration, Range(-6, 6));
        EXPECT_EQ(e.size, Range(32, 48));
        EXPECT_EQ(e.size_end, Range(8, 12));
        EXPECT_EQ(e.rotation, Range(-11, 11));
        EXPECT_EQ(e.rotation_end, Range(-12, 12));
        EXPECT_EQ(e.color, (ColorRange{{1, 0.25f, 0.2f, 0.9f}, {1, 0.75f, 0.2f, 0.9f}}));
        EXPECT_EQ(e.color_end, (ColorRange{{0.3f, 0.6f, 1, 0.3f}, {0.3f, 0.6f, 1, 0.5f}}));
        EXPECT_TRUE(e.color_per_channel);
        EXPECT_EQ(emitter_of(write(changed(varied, orbit))).orbit,
                  (OrbitDesc{{91, 109}, Range(29, 31), {225, 255}, {150, 250}}));
    }
}

TEST(Designer, OnlyCocosClampsColoursAndKnowsSameAsStart) {
    const Values odd = {{"startColorRed", "4"}, {"finishColorRed", "0"}, {"finishParticleSize", "-1"}};
    const hibana_particle cocos = played(imported(plist(odd)).desc, 1).particles().at(0);
    expect_within_2_percent(cocos.color[0], 1 - cocos.age / 2);
    expect_within_2_percent(cocos.size, 40);
    for (const hibana_particle& p :
         played(imported(plist(changed(odd, {{"startColorVarianceRed", "2"}}))).desc, 1).particles())
        expect_within_2_percent(p.color[0], 1 - p.age / 2);
    const hibana_particle designer = played(imported(pex(odd)).desc, 1).particles().at(0);
    EXPECT_EQ(designer.color[0], 1);
    expect_within_2_percent(designer.size, 40 * (1 - designer.age / 2));
}

TEST(Designer, DurationEndsEmissionAndLetsParticlesFinish) {
    const EffectDesc desc = imported(pex({{"duration", "0.5"}})).desc;
    EXPECT_NEAR(played(desc, 1.5).stats().alive, 25, 1);
    EXPECT_TRUE(played(desc, 2.6).finished());
}

TEST(Designer, EmissionLastsWholeFrames) {
    for (const auto& [duration, frames] : {std::pair("0.001", 1), {"0.01", 1}, {"0.02", 2}, {"0.05", 3}, {"0.11", 7}}) {
        const Values values = {{"maxParticles", "6000"}, {"particleLifespan", "1"}, {"duration", duration}};
        EXPECT_NEAR(played(imported(plist(values)).desc, 0.5).stats().born, 100 * frames, 1) << duration;
        EXPECT_NEAR(played(imported(pex(values)).desc, 0.5).stats().born, 100 * frames, 1) << duration;
    }
}

TEST(Designer, APlistsOwnEmissionRateWins) {
    const Imported stated = imported(plist({{"emissionRate", "70"}, {"particleLifespan", "1.2"}}));
    EXPECT_EQ(stated.desc.emitters.at(0).rate, 70);
    EXPECT_THAT(stated, ::testing::Not(warns_of("emissionRate")));
    EXPECT_EQ(emitter_of(plist({{"emissionRate", "0"}})).rate, 50);
    const Values zero_life = {{"emissionRate", "70"}, {"particleLifespan", "0"}, {"particleLifespanVariance", "1"}};
    EXPECT_NEAR(played(imported(plist(zero_life)).desc, 10).stats().alive, 70 / 4.0, 10);
}

TEST(Designer, AZeroLifespanIsABurstOrKeepsThePoolFull) {
    const Values zero = {{"maxParticles", "400"}, {"particleLifespan", "0"}, {"particleLifespanVariance", "1"}};
    const EffectDesc burst = imported(plist(changed(zero, {{"duration", "0.01"}}))).desc;
    EXPECT_NEAR(played(burst, 0.02).stats().alive, 196, 10);
    EXPECT_NEAR(played(burst, 0.5).stats().alive, 100, 25);
    EXPECT_TRUE(played(burst, 1.1).finished());
    const EffectDesc endless = imported(plist(zero)).desc;
    for (const double time : {0.1, 1.0, 5.0}) EXPECT_GT(played(endless, time).stats().alive, 350) << time;
    EXPECT_THAT(imported(pex({{"particleLifespan", "0"}})), warns_of("nothing is seen"));
}

const Values smoke = {{"MinHorizontalVelocity", "12"}, {"MaxHorizontalVelocity", "12"}, {"MinVerticalVelocity", "20"},
                      {"MaxVerticalVelocity", "20"},   {"EndVelocity", "0.25"},         {"Gravity", "0 -4 0"},
                      {"MinRotateSpeed", "0.5"},       {"MaxRotateSpeed", "0.5"}};

void expect_xna_particle(const hibana_particle& p, double n, double scale) {
    SCOPED_TRACE(n);
    const double travel = 3 * (n + (0.25 - 1) * n * n / 2);
    const dvec2 expected = dvec2(12 * travel, 20 * travel - 4 * 3 * n * n) * scale;
    const dvec2 actual(std::hypot(p.position[0], p.position[2]), p.position[1]);
    EXPECT_LE(glm::distance(actual, expected), 0.02 * glm::length(expected) + 1e-3);
    expect_within_2_percent(p.size, std::lerp(5, 35, n) * scale);
    expect_within_2_percent(p.rotation, 0.5 * 3 * n);
    expect_within_2_percent(p.color[0], 0x40 / 255.0);
    expect_within_2_percent(p.color[1], 0x80 / 255.0);
    expect_within_2_percent(p.color[2], 1);
    const double alpha = 0.8 * 6.7 * n * (1 - n) * (1 - n);
    EXPECT_NEAR(p.color[3], alpha, std::max(0.02 * alpha, 1 / 255.0));
}

TEST(Xna, FollowsTheShadersFormulas) {
    for (const float scale : {1.0f, 0.1f}) {
        const std::vector<hibana_particle> particles = played(imported(xna(smoke), {scale}).desc, 2.9).particles();
        ASSERT_NEAR(particles.size(), 290, 1);
        int quadrants[4] = {};
        for (const hibana_particle& p : particles) {
            expect_xna_particle(p, p.age / 3, scale);
            ++quadrants[(p.position[0] < 0) + 2 * (p.position[2] < 0)];
        }
        EXPECT_GT(std::ranges::min(quadrants), 50);
    }
}

TEST(Xna, ShorterLivesRunTheSamePathFaster) {
    const EffectDesc desc = imported(xna(changed(smoke, {{"DurationRandomness", "1.5"}}))).desc;
    const std::vector<hibana_particle> particles = played(desc, 2.5).particles();
    ASSERT_GT(particles.size(), 150);
    for (const hibana_particle& p : particles) expect_xna_particle(p, p.age / p.lifetime, 1);
}

TEST(Xna, EmissionHasADefaultAndOptions) {
    EXPECT_THAT(imported(xna()), warns_of("100 a second"));
    EXPECT_NEAR(played(imported(xna(), {.rate = 500}).desc, 2).stats().alive, 1000, 1);
    const Imported burst = imported(xna(), {.burst = 30});
    EXPECT_THAT(burst, ::testing::Not(warns_of("a second")));
    EXPECT_EQ(played(burst.desc, 2).stats().born, 30);
}

TEST(Xna, ReadsDurationsAndBlendStates) {
    EXPECT_EQ(emitter_of(xna({{"Duration", "PT1M2.5S"}})).lifetime, Range(62.5f));
    EXPECT_EQ(emitter_of(xna({{"DurationRandomness", "0.5"}})).lifetime, Range(2, 3));
    EXPECT_EQ(emitter_of(xna()).blend, Blend::additive);
    EXPECT_EQ(emitter_of(xna({{"BlendState", "NonPremultiplied"}})).blend, Blend::alpha);
    EXPECT_EQ(emitter_of(xna({{"BlendState", "AlphaBlend"}})).blend, Blend::premultiplied);
    EXPECT_THAT(imported(xna({{"BlendState", "Screen"}})), warns_of("\"Screen\""));
}

TEST(Framing, TheCameraShowsTheEffectAndLittleElse) {
    const Values wide = changed(forces, {{"angleVariance", "40"}, {"maxParticles", "5000"}});
    for (const std::string& text : {pex(wide), plist(orbit), xna(smoke)})
        for (const float scale : {0.001f, 100.0f}) {
            const EffectDesc desc = imported(text, {scale}).desc;
            const Preview preview = build_effect(desc).effect.preview(1);
            std::vector<float> reach; // 1 is the edge of the picture
            for (const hibana_particle& p : played(desc, desc.preview.poster_time).particles()) {
                const glm::vec4 clip =
                    preview.projection * preview.view * glm::vec4(p.position[0], p.position[1], p.position[2], 1);
                reach.push_back(std::max(std::abs(clip.x / clip.w), std::abs(clip.y / clip.w)));
                ASSERT_LT(std::abs(clip.z), clip.w);
            }
            std::ranges::sort(reach);
            EXPECT_GT(reach.back(), 0.5) << text;
            EXPECT_LT(reach[reach.size() * 97 / 100], 1) << "only a few faint strays may leave\n" << text;
        }
}

} // namespace
} // namespace hibana::testing
