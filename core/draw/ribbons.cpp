#include "core/draw/ribbons.hpp"

#include <algorithm>

namespace hibana {
namespace {

struct Point {
    glm::vec3 position;
    float size;
    uint32_t color;
    float brightness;
    float along;
};

void put(const SpriteArrays& out, uint32_t index, const Point& point) {
    out.basic.x[index] = point.position.x;
    out.basic.y[index] = point.position.y;
    out.basic.z[index] = point.position.z;
    out.basic.size[index] = point.size;
    out.basic.color[index] = point.color;
    out.along[index] = point.along;
    if (out.extra.brightness) out.extra.brightness[index] = point.brightness;
}

uint32_t tinted(const LookBlock& block, uint32_t i, const Color& tint) {
    const auto level = [&](uint32_t channel, float factor) {
        return static_cast<uint32_t>(std::clamp(block.exact_color[channel][i] * factor, 0.0f, 1.0f) * 255 + 0.5f)
               << (8 * channel);
    };
    return level(0, tint.r) | level(1, tint.g) | level(2, tint.b) | level(3, tint.a);
}

} // namespace

uint32_t append_ribbons(const Looks& looks, const SpriteArrays& out, uint32_t at) {
    uint32_t start = at;
    uint32_t end = at;
    uint32_t strand = 0;
    const auto close_strand = [&] {
        if (end - start < 2) end = start;
        for (uint32_t i = start; i < end; ++i)
            out.along[i] = static_cast<float>(i - start) / static_cast<float>(end - start - 1);
        start = end;
    };
    for_each_look(looks, [&](const LookBlock& block, uint32_t i) {
        const uint32_t its_strand = looks.pool().bits(looks.program().layout.strand, block.slot[i]);
        if (its_strand != strand) close_strand();
        strand = its_strand;
        put(out, end++, {block.position(i), block.size[i], block.color[i], block.brightness[i], 0});
    });
    close_strand();
    return end - at;
}

uint32_t append_trails(const Looks& looks, const SpriteArrays& out, uint32_t at) {
    constexpr float instant = 1e-2f; // ticks
    const EmitterProgram& program = looks.program();
    const TrailDesc& trail = program.desc->trail;
    uint32_t end = at;
    for_each_look(looks, [&](const LookBlock& block, uint32_t i) {
        const float age = looks.age_in_ticks(block.slot[i]);
        const float length = std::min(age, trail.duration * ticks_per_second);
        if (length < instant) return;
        const auto add = [&](const glm::vec3& position, float along) {
            put(out, end++,
                {position, block.size[i] * trail.width * std::max(program.trail_width.at(along), 0.0f),
                 tinted(block, i, program.trail_color.at(along)), block.brightness[i], along});
        };

        glm::vec3 newer = block.position(i);
        float newer_ago = 0;
        add(newer, 0);
        for (uint32_t n = 0; newer_ago < length && n < program.layout.trail_slots; ++n) {
            // Moments before the particle's birth remember its birthplace.
            const float ago = std::min(looks.ticks_since_remembered(n), age);
            if (ago < instant) continue;
            glm::vec3 position = looks.remembered(block.slot[i], n);
            // The tail slides between two moments, so that it does not jump from one to the next.
            if (ago > length) position = newer + (position - newer) * ((length - newer_ago) / (ago - newer_ago));
            add(position, std::min(ago / length, 1.0f));
            newer = position;
            newer_ago = ago;
        }
    });
    return end - at;
}

} // namespace hibana
