// An instance's batches, for drawing.gd.
#pragma once

#include "integrations/godot/native/instance.hpp"
#include "integrations/godot/native/look.hpp"

#include <optional>

namespace hibana::godot {

class NativeDrawList {
public:
    static constexpr const char* class_name = "HibanaNativeDrawList";

    // A dictionary for each batch, in drawing order. Its "slot" is the same from frame to frame, and its "look" is
    // null unless that has changed. One that is too large has a "count" of -1.
    Variant build(const NativeInstance& instance, const glm::mat4& view, const glm::mat4& projection,
                  double viewport_height, bool canvas);

private:
    struct Slot {
        std::optional<Look> look;
        size_t texels = 0;
    };

    Variant describe(const hibana_batch& batch, uint32_t number, const Camera& camera);

    DrawList list_;
    EntryWriter writer_;
    std::map<uint32_t, Slot> slots_;
};

} // namespace hibana::godot
