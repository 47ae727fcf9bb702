// A loaded preset, for preset.gd.
#pragma once

#include "integrations/godot/native/variant.hpp"

#include <hibana/hibana.hpp>

#include <map>

namespace hibana::godot {

class NativeEffect {
public:
    static constexpr const char* class_name = "HibanaNativeEffect";

    // Returns what is wrong, or nothing. `read` gives the bytes of a file that the preset names, or null.
    std::string load(const Variant& json, const Variant& read);

    Variant names(int64_t part);
    Variant parameters(); // the preset's value for each name
    Variant preview(double aspect);

    // Arrays of dictionaries, with the key by which batches name each.
    Variant textures();
    Variant meshes();

    // Null when there is no such field or wave, or a number is not finite.
    Variant sample_field(const std::string& name, const glm::vec3& at, double time);
    Variant sample_wave(const std::string& name, double time);
    Variant field_pixels(const std::string& name, int64_t width, int64_t height, double time, bool colored);

    const Effect& get() const { return effect_; }

private:
    const Field& field(const std::string& name) {
        return fields_.try_emplace(name, effect_, name.c_str()).first->second;
    }

    Effect effect_;
    std::map<std::string, Field> fields_;
    std::map<std::string, Wave> waves_;
};

// 0 for none.
int64_t key_of(const hibana_texture* texture);
int64_t key_of(const hibana_mesh* mesh);

} // namespace hibana::godot
