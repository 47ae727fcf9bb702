#include "core/scene/game_world.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cfloat>

namespace hibana {
namespace {

glm::vec3 extent_of(const glm::mat3& half_axes) {
    return glm::abs(half_axes[0]) + glm::abs(half_axes[1]) + glm::abs(half_axes[2]);
}

// In doubles, and kept finite, since a game may squash a collider flat.
glm::mat3 inverse_of(const glm::mat3& axes) {
    const glm::dmat3 exact(axes);
    if (std::abs(glm::determinant(exact)) < 1e-30) return glm::mat3(axis_limit);
    return Transform{glm::mat3(glm::inverse(exact))}.limited().axes;
}

} // namespace

GameWorld::GameWorld(const Conventions& conventions) : conventions_(conventions) {
    world_.to_game = conventions.turn * conventions.units;
    world_.from_game = conventions.turn_back;
}

bool GameWorld::add(hibana_handle handle, const hibana_collider& collider, const Transform& transform) {
    if (world_.colliders.size() == most_world_colliders) return false;
    Entry entry{{handle,
                 transform,
                 0,
                 collider.shape,
                 {collider.size[0], collider.size[1], collider.size[2]},
                 collider.radius,
                 collider.length}};
    if (collider.shape == HIBANA_COLLIDER_HEIGHT_FIELD) {
        const std::span heights(collider.heights, size_t{collider.columns} * collider.rows);
        const auto [lowest, highest] = std::minmax_element(heights.begin(), heights.end());
        entry.heights = std::make_shared<HeightField>(
            HeightField{collider.columns, collider.rows, {heights.begin(), heights.end()}, *lowest, *highest});
    }
    world_.colliders.push_back(collider_of(entry));
    entries_.push_back(std::move(entry));
    return true;
}

bool GameWorld::add(hibana_handle handle, const hibana_force& force, const Transform& transform) {
    if (force_count_ == most_world_forces) return false;
    entries_.push_back({{handle,
                         transform,
                         1,
                         force.kind,
                         {force.vector[0], force.vector[1], force.vector[2]},
                         force.radius,
                         force.strength}});
    add_force(entries_.back().object);
    return true;
}

std::vector<GameWorld::Entry>::iterator GameWorld::find(hibana_handle handle) {
    const auto found = std::partition_point(entries_.begin(), entries_.end(),
                                            [&](const Entry& entry) { return entry.object.handle < handle; });
    return found != entries_.end() && found->object.handle == handle ? found : entries_.end();
}

bool GameWorld::move(hibana_handle handle, const Transform& transform) {
    const auto entry = find(handle);
    if (entry == entries_.end()) return false;
    entry->object.transform = transform;
    if (entry->object.is_force) {
        rebuild_forces();
    } else {
        const auto index =
            std::count_if(entries_.begin(), entry, [](const Entry& other) { return !other.object.is_force; });
        world_.colliders[static_cast<size_t>(index)] = collider_of(*entry);
    }
    return true;
}

bool GameWorld::remove(hibana_handle handle) {
    const auto entry = find(handle);
    if (entry == entries_.end()) return false;
    entries_.erase(entry);
    rebuild();
    return true;
}

void GameWorld::shift(const glm::vec3& by) {
    for (Entry& entry : entries_) entry.object.transform.origin += by;
    rebuild();
}

void GameWorld::set_ray_caster(hibana_ray_caster caster, void* user) {
    world_.cast_rays = caster;
    world_.user = user;
}

WorldCollider GameWorld::collider_of(const Entry& entry) const {
    const Object& object = entry.object;
    const glm::mat3& axes = object.transform.axes;
    WorldCollider made{.shape = static_cast<ColliderShape>(object.kind), .position = object.transform.origin};
    glm::vec3 centre = made.position, extent(FLT_MAX);
    // The sides along Hibana's x, y and z; the last two are negative where the game's run the other way.
    glm::vec3 sides = conventions_.vector(object.vector);
    switch (made.shape) {
    case ColliderShape::plane: {
        const glm::vec3 across = glm::cross(axes[2], axes[0]);
        made.direction = unit_vector(glm::dot(across, axes[1]) < 0 ? -across : across, unit_vector(axes[1]));
        break;
    }
    case ColliderShape::capsule: made.direction = axes[1] * (object.amount / conventions_.units / 2); [[fallthrough]];
    case ColliderShape::sphere:
        made.radius = object.radius / conventions_.units * object.transform.scale(false);
        extent = glm::abs(made.direction) + made.radius;
        break;
    case ColliderShape::box: {
        const glm::mat3 edges(axes[0] * sides.x, axes[1] * sides.y, axes[2] * sides.z);
        made.to_local = inverse_of(edges);
        extent = extent_of(edges * 0.5f);
        break;
    }
    default: {
        const HeightField& field = *(made.heights = entry.heights.get());
        const glm::mat3 edges(axes[0] * sides.x, axes[1] * std::abs(sides.y), axes[2] * sides.z);
        made.to_local = inverse_of({edges[0] / static_cast<float>(field.columns - 1), edges[1],
                                    edges[2] / static_cast<float>(field.rows - 1)});
        centre += edges * glm::vec3(0.5f, (field.lowest + field.highest) / 2, 0.5f);
        extent = extent_of({edges[0] * 0.5f, edges[1] * ((field.highest - field.lowest) / 2), edges[2] * 0.5f});
    }
    }
    made.min = centre - extent;
    made.max = centre + extent;
    return made;
}

void GameWorld::add_force(const Object& object) {
    ++force_count_;
    const float scale = object.transform.scale(false);
    const glm::vec3 vector = glm::clamp(object.transform.axes * conventions_.vector(object.vector), -1e9f, 1e9f);
    const float strength = std::clamp(object.amount / conventions_.units * scale, -1e9f, 1e9f);
    const float radius = object.radius / conventions_.units * scale;
    Force force{.position = object.transform.origin,
                .inverse_reach = object.radius > 0 ? 1 / std::max(radius, 1e-9f) : 0,
                .is_volume = true};
    if (object.kind == HIBANA_FORCE_WIND) force.wind = vector;
    if (object.kind == HIBANA_FORCE_PUSH) force.push = vector;
    if (object.kind == HIBANA_FORCE_ATTRACTOR) force.pull = strength;
    if (object.kind == HIBANA_FORCE_VORTEX) {
        force.axis = unit_vector(vector);
        force.swirl = strength;
    }
    if (object.radius > 0 || force.pull != 0 || force.swirl != 0) return world_.forces.push_back(force);
    world_.wind += force.wind;
    world_.push += force.push;
}

void GameWorld::rebuild_forces() {
    world_.forces.clear();
    world_.wind = world_.push = glm::vec3(0);
    force_count_ = 0;
    for (const Entry& entry : entries_)
        if (entry.object.is_force) add_force(entry.object);
}

void GameWorld::rebuild() {
    rebuild_forces();
    world_.colliders.clear();
    for (const Entry& entry : entries_)
        if (!entry.object.is_force) world_.colliders.push_back(collider_of(entry));
}

void GameWorld::save(ByteWriter& writer) const {
    writer.put<uint64_t>(entries_.size());
    for (const Entry& entry : entries_) writer.put(entry.object);
}

bool GameWorld::prepare_restore(ByteReader& reader) {
    restored_.clear();
    for (auto left = reader.get<uint64_t>(); left > 0 && !reader.failed; --left) {
        Entry& entry = restored_.emplace_back(Entry{reader.get<Object>()});
        if (entry.object.is_force || entry.object.kind != HIBANA_COLLIDER_HEIGHT_FIELD) continue;
        const auto present = find(entry.object.handle);
        if (present == entries_.end() || !present->heights) return false;
        entry.heights = present->heights;
    }
    world_.colliders.reserve(restored_.size());
    world_.forces.reserve(restored_.size());
    return !reader.failed;
}

void GameWorld::commit_restore() {
    entries_.swap(restored_);
    restored_.clear();
    rebuild();
}

} // namespace hibana
