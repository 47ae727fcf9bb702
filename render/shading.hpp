// How a batch is shaded, apart from its geometry: shader features, textures, uniforms and fixed-function state.
#pragma once

#include "render/host_state.hpp"
#include "render/shaders.hpp"
#include "render/texture_cache.hpp"
#include "render/uniforms.hpp"

namespace hibana::render {

// One sampler object for each filter and wrap.
class Samplers {
public:
    explicit Samplers(const Gl& gl);
    ~Samplers() { gl_.DeleteSamplers(GLsizei(names_.size()), names_.data()); }
    Samplers(const Samplers&) = delete;
    Samplers& operator=(const Samplers&) = delete;

    enum Filter : uint8_t { mipmaps, linear, nearest };
    GLuint get(Filter filter, uint32_t wrap) const { return names_[size_t{3} * filter + wrap]; }

private:
    const Gl& gl_;
    std::array<GLuint, 9> names_{};
};

// Batches whose factors and equation agree share one of these.
enum class Blending : uint8_t { over, multiply, subtract, haze };

struct FixedState {
    Blending blending = Blending::over;
    bool depth_test = false;
    bool depth_write = false;
    bool wins_depth_ties = false; // for what may lie exactly on the ground
    uint32_t cull = HIBANA_CULL_NONE;
    bool clockwise = false; // the front's winding

    bool operator==(const FixedState&) const = default;
};

// `from` is null when the state is the host's.
void change_state(const Gl& gl, const FixedState* from, const FixedState& to, bool reversed_depth);

struct Shading {
    ShaderVariant variant;                           // but for its source
    std::array<TextureBinding, unit_count> textures; // a texture of 0 where the unit is not read
    BatchUniforms uniforms;
    FixedState state;
    bool commutes = false; // with every other batch that does
};

// Each that the batch may be shaded with, under any options and hue shift. Some may be equal.
std::array<ShaderVariant, 5> variants_of(const hibana_batch& batch);

// May bind a texture to the active unit. Throws Failure.
Shading shading_of(const hibana_batch& batch, const hibana_gl_options& options, const Gl& gl, TextureCache& textures,
                   const Samplers& samplers);

} // namespace hibana::render
