#include "integrations/godot/native/effect.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <vector>

namespace hibana::godot {
namespace {

constexpr int64_t longest_field_side = 8192;

struct FileReader {
    Variant read;
    Variant last; // keeps the bytes alive

    static int supply(void* user, const char* path, const void** bytes, size_t* size) {
        FileReader& self = *static_cast<FileReader*>(user);
        self.last = self.read.call("call", path);
        if (self.last.type() != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY) return 0;
        // An empty file is a damaged one, but a size of 0 would mean that Godot draws with an image of its own.
        static constexpr std::byte damaged[1] = {};
        Bytes file = self.last.bytes();
        if (file.empty()) file = damaged;
        *bytes = file.data();
        *size = file.size();
        return 1;
    }
};

template <class T>
Bytes bytes_of(const T* items, size_t count) {
    return std::as_bytes(std::span(items, count));
}

} // namespace

std::string NativeEffect::load(const Variant& json, const Variant& read) {
    FileReader reader{read};
    hibana_load_options options = default_load_options();
    options.user = &reader;
    options.read_texture = FileReader::supply;
    Variant held = json;
    const Bytes text = held.bytes();
    effect_.load_memory({reinterpret_cast<const char*>(text.data()), text.size()}, &options);
    return effect_.error();
}

Variant NativeEffect::names(int64_t part) {
    Variant list = Variant::array();
    for (uint32_t i = 0; const char* name = hibana_effect_part_name(effect_.get(), hibana_part(part & 3), i); ++i)
        list.append(name);
    return list;
}

Variant NativeEffect::parameters() {
    Variant values = Variant::dictionary();
    hibana_parameter_info info;
    for (uint32_t i = 0; hibana_effect_parameter(effect_.get(), i, &info, sizeof info) == HIBANA_OK; ++i) {
        if (info.type == HIBANA_PARAMETER_COLOR) values.set(info.name, Color{glm::make_vec4(info.value)});
        else if (info.type == HIBANA_PARAMETER_POINT) values.set(info.name, glm::make_vec3(info.value));
        else values.set(info.name, info.value[0]);
    }
    return values;
}

Variant NativeEffect::preview(double aspect) {
    const Preview shown = effect_.preview(float(aspect));
    return Variant::dictionary(
        {{"view", shown.view}, {"projection", shown.projection}, {"background", Color{shown.background}}});
}

Variant NativeEffect::textures() {
    Variant list = Variant::array();
    for (uint32_t i = 0; const hibana_texture* texture = hibana_effect_texture(effect_.get(), i); ++i) {
        hibana_texture_info info;
        hibana_texture_describe(texture, &info, sizeof info);
        Variant pixels;
        const std::span rgba = pixels.allocate<uint8_t>(size_t{4} * info.width * info.height);
        char reason[128] = "";
        std::string error;
        if (hibana_texture_decode(texture, rgba.data(), rgba.size(), reason, sizeof reason))
            error = std::string("the image \"") + info.name + "\" is damaged (" + reason +
                    "); save it again as PNG or JPEG";
        list.append(Variant::dictionary({{"key", key_of(texture)},
                                         {"width", info.width},
                                         {"height", info.height},
                                         {"premultiplied", info.premultiplied != 0},
                                         {"pixels", pixels},
                                         {"error", error}}));
    }
    return list;
}

Variant NativeEffect::meshes() {
    Variant list = Variant::array();
    for (uint32_t i = 0; const hibana_mesh* mesh = hibana_effect_mesh(effect_.get(), i); ++i) {
        hibana_mesh_info info;
        hibana_mesh_describe(mesh, &info, sizeof info);
        const size_t count = info.vertex_count;
        std::vector<float> colors(4 * count);
        for (size_t k = 0; k < colors.size(); ++k) colors[k] = float(info.colors[k]) / 255;
        list.append(Variant::dictionary({{"key", key_of(mesh)},
                                         {"positions", bytes_of(info.positions, 3 * count)},
                                         {"normals", bytes_of(info.normals, 3 * count)},
                                         {"uvs", bytes_of(info.uvs, 2 * count)},
                                         {"colors", bytes_of(colors.data(), colors.size())},
                                         {"indices", bytes_of(info.indices, info.index_count)}}));
    }
    return list;
}

Variant NativeEffect::sample_field(const std::string& name, const glm::vec3& at, double time) {
    float value = 0;
    return hibana_field_sample(field(name).get(), at.x, at.y, at.z, time, &value) ? Variant() : Variant(value);
}

Variant NativeEffect::sample_wave(const std::string& name, double time) {
    const Wave& wave = waves_.try_emplace(name, effect_, name.c_str()).first->second;
    float value = 0;
    return hibana_wave_sample(wave.get(), time, &value) ? Variant() : Variant(value);
}

Variant NativeEffect::field_pixels(const std::string& name, int64_t width, int64_t height, double time, bool colored) {
    if (std::min(width, height) < 1 || std::max(width, height) > longest_field_side) return {};
    const Field& chosen = field(name);
    hibana_grid grid = chosen.grid(uint32_t(width), uint32_t(height));
    grid.time = time;
    Variant samples, colors;
    const std::span values = samples.allocate<float>(size_t(width * height));
    if (chosen.sample(grid, values.data(), values.size())) return {};
    if (!colored) return samples;
    uint8_t* rgba = colors.allocate<uint8_t>(4 * values.size()).data();
    return hibana_field_colors(chosen.get(), values.data(), values.size(), rgba) ? Variant() : colors;
}

int64_t key_of(const hibana_texture* texture) {
    hibana_texture_info info{};
    hibana_texture_describe(texture, &info, sizeof info);
    return int64_t(info.premultiplied ? ~info.key : info.key); // the same file may be read both ways
}

int64_t key_of(const hibana_mesh* mesh) {
    hibana_mesh_info info{};
    hibana_mesh_describe(mesh, &info, sizeof info);
    return int64_t(info.key);
}

} // namespace hibana::godot
