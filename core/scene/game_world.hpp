// The colliders and forces that a game has added, kept as it gave them and as the simulation needs them.
#pragma once

#include "core/scene/byte_stream.hpp"
#include "core/scene/conventions.hpp"
#include "core/sim/world.hpp"

#include <memory>
#include <optional>

namespace hibana {

inline constexpr size_t most_world_colliders = 4096;
inline constexpr size_t most_world_forces = 1024;

// Transforms are in Hibana's space already; the rest is in the game's.
class GameWorld {
public:
    explicit GameWorld(const Conventions& conventions);

    // Handles must rise. False when there are too many.
    bool add(hibana_handle handle, const hibana_collider& collider, const Transform& transform);
    bool add(hibana_handle handle, const hibana_force& force, const Transform& transform);

    // False when the handle is not one of its own.
    bool move(hibana_handle handle, const Transform& transform);
    bool remove(hibana_handle handle);

    void shift(const glm::vec3& by);
    void set_ray_caster(hibana_ray_caster caster, void* user);

    // Stays at one address, and changes with every call above.
    const World& world() const { return world_; }

    void save(ByteWriter& writer) const;

    // Reads what save() wrote, into a place of its own; false when a height field is missing. commit() then adopts it.
    bool prepare_restore(ByteReader& reader);
    void commit_restore();

private:
    // Saved as bytes, so it has no padding.
    struct Object {
        hibana_handle handle;
        Transform transform;
        uint32_t is_force;
        uint32_t kind;    // a hibana_collider_shape or a hibana_force_kind
        glm::vec3 vector; // a collider's size
        float radius;
        float amount; // a capsule's length, or a force's strength
        uint32_t unused;
    };
    struct Entry {
        Object object;
        std::shared_ptr<const HeightField> heights;
    };

    std::vector<Entry>::iterator find(hibana_handle handle);
    WorldCollider collider_of(const Entry& entry) const;
    void add_force(const Object& object);
    void rebuild_forces();
    void rebuild();

    Conventions conventions_;
    std::vector<Entry> entries_, restored_;
    size_t force_count_ = 0;
    World world_;
};

} // namespace hibana
