// Loading and reloading effects.
#include "core/api/handles.hpp"
#include "core/base/abi.hpp"
#include "core/platform/files.hpp"
#include "core/preset/wording.hpp"

using namespace hibana;

namespace {

hibana_load_options default_options() {
    const Limits limits;
    return {.max_preset_bytes = limits.preset_bytes,
            .max_texture_bytes = limits.texture_bytes,
            .max_instance_bytes = limits.instance_bytes,
            .max_prewarm_steps = limits.prewarm_steps,
            .max_particles = limits.particles,
            .max_texture_side = limits.texture_side,
            .max_mesh_bytes = limits.mesh_bytes};
}

Limits lowered_limits(const hibana_load_options& options) {
    const Limits own;
    return {.preset_bytes = std::min(own.preset_bytes, options.max_preset_bytes),
            .texture_bytes = std::min(own.texture_bytes, options.max_texture_bytes),
            .instance_bytes = std::min(own.instance_bytes, options.max_instance_bytes),
            .prewarm_steps = std::min(own.prewarm_steps, options.max_prewarm_steps),
            .particles = std::min(own.particles, options.max_particles),
            .texture_side = std::min(own.texture_side, options.max_texture_side),
            .mesh_bytes = std::min(own.mesh_bytes, options.max_mesh_bytes)};
}

struct ErrorText {
    char* text;
    size_t size;

    // Cut at the end of a line where there is one, and never inside a character.
    void set(std::string_view message) const {
        if (!text || size == 0) return;
        size_t length = message.size();
        if (length >= size) {
            length = std::min(message.rfind('\n', size - 1), size - 1);
            while (length > 0 && (static_cast<uint8_t>(message[length]) & 0xc0) == 0x80) --length;
        }
        if (length > 0 && message[length - 1] == '\n') --length;
        text[message.copy(text, length)] = '\0';
    }

    hibana_status refuse(std::string_view why) const {
        set(why);
        return HIBANA_ERROR_ARGUMENT;
    }
};

// A file, or else bytes.
struct Source {
    const char* path;
    const void* json;
    size_t size;
};

hibana_status load_asset(const Source& source, const hibana_load_options* given, const ErrorText& error,
                         std::shared_ptr<const Asset>& asset) {
    if (!source.path && !source.json) return error.refuse("the preset's path or bytes are null");
    if (!initialised(given)) return error.refuse("call hibana_load_options_init before setting options");
    const hibana_load_options options = copy_in(given, default_options());

    BuildOptions build{.limits = lowered_limits(options)};
    if (!read_host(options.host, build.host))
        return error.refuse("call hibana_host_init first, and set both allocate and release or neither");
    if (options.simd) {
        const std::optional<SimdTarget> target = find_simd_target(options.simd);
        if (!target) return error.refuse(in_quotes(options.simd) + " is not usable here; see hibana_simd_name");
        build.simd = *target;
    }
    if (options.folder) build.folder = path_from_utf8(options.folder);
    else if (source.path) build.folder = path_from_utf8(source.path).parent_path();
    if (options.asset_root) build.asset_root = path_from_utf8(options.asset_root);
    if (options.read_texture)
        build.read_texture = [&](const std::string& path) -> std::optional<std::string> {
            const void* bytes = nullptr;
            size_t size = 0;
            if (!options.read_texture(options.user, path.c_str(), &bytes, &size)) return std::nullopt;
            return bytes ? std::string(static_cast<const char*>(bytes), size) : std::string();
        };

    ReadOptions read{.limits = build.limits};
    for (uint32_t i = 0; i < options.override_count; ++i) {
        if (!options.overrides || !options.overrides[i]) return error.refuse("an override is null");
        read.overrides.emplace_back(options.overrides[i]);
    }
    Preset preset = source.path ? read_preset_file(path_from_utf8(source.path), read)
                                : read_preset({static_cast<const char*>(source.json), source.size}, read);
    if (preset.ok()) asset = build_asset(std::move(preset.desc), build, preset.problems);
    preset.locate(preset.problems);

    for (const Problem& problem : preset.problems) {
        const hibana_problem told{problem.code_name(), problem.path.c_str(), problem.message.c_str(),
                                  problem.line,        problem.column,       problem.is_warning()};
        if (options.on_problem) options.on_problem(options.user, &told);
    }
    if (!asset) error.set(describe(preset.problems, source.path ? source.path : "preset"));
    return status_of(preset.problems);
}

// Hands the loaded asset to keep(asset).
template <class Keep>
hibana_status load(const Source& source, const hibana_load_options* options, const ErrorText& error, const Keep& keep) {
    error.set("");
    const hibana_status status = guarded([&] {
        std::shared_ptr<const Asset> asset;
        const hibana_status loaded = load_asset(source, options, error, asset);
        if (asset) keep(std::move(asset));
        return loaded;
    });
    if (status == HIBANA_ERROR_MEMORY || status == HIBANA_ERROR_INTERNAL) error.set(hibana_status_message(status));
    return status;
}

hibana_status load_new(const Source& source, const hibana_load_options* options, hibana_effect** effect,
                       const ErrorText& error) {
    if (!effect) return error.refuse("there is nowhere to put the effect");
    *effect = nullptr;
    return load(source, options, error, [&](std::shared_ptr<const Asset> asset) {
        *effect = new hibana_effect{std::make_shared<LatestAsset>(LatestAsset{std::move(asset)})};
    });
}

hibana_status reload(const Source& source, const hibana_load_options* options, hibana_effect* effect,
                     const ErrorText& error) {
    if (!effect) return error.refuse("the effect is null");
    return load(source, options, error,
                [&](std::shared_ptr<const Asset> asset) { effect->latest->asset = std::move(asset); });
}

// An empty buffer often has no address, and should be reported as empty.
Source in_memory(const void* json, size_t size) { return {nullptr, size == 0 ? "" : json, size}; }

} // namespace

void hibana_load_options_init(hibana_load_options* options, size_t struct_size) {
    initialise(options, struct_size, default_options());
}

hibana_status hibana_effect_load_file(const char* path, const hibana_load_options* options, hibana_effect** effect,
                                      char* error, size_t error_size) {
    return load_new({path}, options, effect, {error, error_size});
}

hibana_status hibana_effect_load_memory(const void* json, size_t size, const hibana_load_options* options,
                                        hibana_effect** effect, char* error, size_t error_size) {
    return load_new(in_memory(json, size), options, effect, {error, error_size});
}

hibana_status hibana_effect_reload_file(hibana_effect* effect, const char* path, const hibana_load_options* options,
                                        char* error, size_t error_size) {
    return reload({path}, options, effect, {error, error_size});
}

hibana_status hibana_effect_reload_memory(hibana_effect* effect, const void* json, size_t size,
                                          const hibana_load_options* options, char* error, size_t error_size) {
    return reload(in_memory(json, size), options, effect, {error, error_size});
}
