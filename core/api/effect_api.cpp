// What a loaded effect offers: names, its preview, textures, fields and waves.
#include "core/api/handles.hpp"
#include "core/api/noise_handles.hpp"
#include "core/base/abi.hpp"
#include "core/draw/camera.hpp"

using namespace hibana;

namespace {

template <class Desc>
const char* name_at(const std::vector<Desc>& parts, uint32_t index) {
    return index < parts.size() ? parts[index].name.c_str() : nullptr;
}

// Sets *handle to make(program, index) for the part of that name.
template <class Desc, class Part, class Make>
hibana_status create_named(const hibana_effect* effect, std::vector<Desc> EffectDesc::*parts, const char* name,
                           Part** handle, const Make& make) {
    if (handle) *handle = nullptr;
    if (!effect || !name || !handle) return HIBANA_ERROR_ARGUMENT;
    const Program& program = effect->asset().program;
    const int index = index_of(program.desc.*parts, name);
    if (index < 0) return HIBANA_ERROR_NOT_FOUND;
    return guarded([&] {
        *handle = make(program, static_cast<size_t>(index));
        return HIBANA_OK;
    });
}

} // namespace

void hibana_effect_destroy(hibana_effect* effect) { delete effect; }

const char* hibana_effect_part_name(const hibana_effect* effect, hibana_part part, uint32_t index) {
    if (!effect) return nullptr;
    const EffectDesc& desc = effect->asset().program.desc;
    switch (part) {
    case HIBANA_PART_EMITTER: return name_at(desc.emitters, index);
    case HIBANA_PART_FIELD: return name_at(desc.fields, index);
    case HIBANA_PART_WAVE: return name_at(desc.waves, index);
    case HIBANA_PART_PARAMETER: return name_at(desc.parameters, index);
    }
    return nullptr;
}

hibana_status hibana_effect_parameter(const hibana_effect* effect, uint32_t index, hibana_parameter_info* info,
                                      size_t struct_size) {
    if (!effect || !info) return HIBANA_ERROR_ARGUMENT;
    const std::vector<ParameterDesc>& parameters = effect->asset().program.desc.parameters;
    if (index >= parameters.size()) return HIBANA_ERROR_NOT_FOUND;
    const ParameterDesc& desc = parameters[index];
    hibana_parameter_info told{desc.name.c_str(), HIBANA_PARAMETER_NUMBER, {desc.value}};
    if (desc.type == ParameterType::color)
        told = {told.name, HIBANA_PARAMETER_COLOR, {desc.color.r, desc.color.g, desc.color.b, desc.color.a}};
    if (desc.type == ParameterType::point)
        told = {told.name, HIBANA_PARAMETER_POINT, {desc.position.x, desc.position.y, desc.position.z}};
    copy_out(info, struct_size, told);
    return HIBANA_OK;
}

hibana_status hibana_effect_preview(const hibana_effect* effect, float aspect, float view[16], float projection[16],
                                    float background[4]) {
    return guarded([&] {
        if (!effect || !(aspect > 1e-6f && aspect < 1e6f)) return HIBANA_ERROR_ARGUMENT;
        const PreviewDesc& preview = effect->asset().program.desc.preview;
        if (view) copy_out(view, sizeof(glm::mat4), view_matrix(preview.camera));
        if (projection) copy_out(projection, sizeof(glm::mat4), projection_matrix(preview.camera, aspect));
        if (background) copy_out(background, sizeof(Color), preview.background);
        return HIBANA_OK;
    });
}

const hibana_texture* hibana_effect_texture(const hibana_effect* effect, uint32_t index) {
    return effect && index < effect->asset().textures.size() ? &effect->asset().textures[index] : nullptr;
}

hibana_status hibana_texture_describe(const hibana_texture* texture, hibana_texture_info* info, size_t struct_size) {
    if (!texture || !info) return HIBANA_ERROR_ARGUMENT;
    const std::string& encoded = texture->encoded;
    copy_out(info, struct_size,
             hibana_texture_info{texture->key, texture->name.c_str(), encoded.empty() ? nullptr : encoded.data(),
                                 encoded.size(), texture->kind, texture->width, texture->height,
                                 texture->premultiplied});
    return HIBANA_OK;
}

hibana_status hibana_texture_pixels(const hibana_texture* texture, uint8_t* rgba, size_t size) {
    if (!texture || !rgba || texture->kind != HIBANA_TEXTURE_PIXELS) return HIBANA_ERROR_ARGUMENT;
    if (size < size_t{texture->width} * texture->height * 4) return HIBANA_ERROR_BUFFER;
    return guarded([&] {
        paint_texture(*texture, rgba);
        return HIBANA_OK;
    });
}

hibana_status hibana_field_create(const hibana_effect* effect, const char* name, hibana_field** field) {
    return create_named(effect, &EffectDesc::fields, name, field, [](const Program& program, size_t index) {
        return new hibana_field{program.fields[index], program.host};
    });
}

void hibana_field_destroy(hibana_field* field) { delete field; }

hibana_status hibana_wave_create(const hibana_effect* effect, const char* name, hibana_wave** wave) {
    return create_named(effect, &EffectDesc::waves, name, wave,
                        [](const Program& program, size_t index) { return new hibana_wave{program.waves[index]}; });
}

void hibana_wave_destroy(hibana_wave* wave) { delete wave; }
