#include "render/host_state.hpp"

#include <span>
#include <utility>

namespace hibana::render {
namespace {

struct Setting {
    GLenum name;
    GLint wanted;
};

constexpr Setting unpack_settings[] = {
    {GL_UNPACK_ALIGNMENT, 4}, {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_SKIP_ROWS, 0}, {GL_UNPACK_SKIP_PIXELS, 0}};

constexpr GLenum blend_settings[] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

constexpr GLenum legacy_point_sprite = 0x8861;
constexpr GLenum legacy_alpha_test = 0x0BC0;
constexpr size_t es_switch_count = 8;
constexpr size_t legacy_switch_count = 2;

// OpenGL ES has only the first few, and a core profile lacks the last.
constexpr Setting all_switches[] = {
    {GL_DEPTH_TEST, 0},
    {GL_POLYGON_OFFSET_FILL, 0},
    {GL_CULL_FACE, 0},
    {GL_STENCIL_TEST, 0},
    {GL_DITHER, 0},
    {GL_RASTERIZER_DISCARD, 0},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, 0},
    {GL_SAMPLE_COVERAGE, 0},
    {GL_PROGRAM_POINT_SIZE, 1},
    {GL_DEPTH_CLAMP, 0},
    {GL_FRAMEBUFFER_SRGB, 0},
    {GL_COLOR_LOGIC_OP, 0},
    {GL_PRIMITIVE_RESTART, 0},
    {GL_POLYGON_SMOOTH, 0},
    {GL_SAMPLE_ALPHA_TO_ONE, 0},
    {GL_SAMPLE_MASK, 0},
    {GL_CLIP_DISTANCE0, 0},
    {GL_CLIP_DISTANCE1, 0},
    {GL_CLIP_DISTANCE2, 0},
    {GL_CLIP_DISTANCE3, 0},
    {GL_CLIP_DISTANCE4, 0},
    {GL_CLIP_DISTANCE5, 0},
    {GL_CLIP_DISTANCE6, 0},
    {GL_CLIP_DISTANCE7, 0},
    {legacy_point_sprite, 1},
    {legacy_alpha_test, 0},
};
static_assert(std::size(all_switches) <= 32);

std::span<const Setting> switches(const Gl& gl) {
    if (gl.es) return {all_switches, es_switch_count};
    return {all_switches, std::size(all_switches) - (gl.compatibility_profile ? 0 : legacy_switch_count)};
}

} // namespace

TextureState::TextureState(const Gl& gl)
    : gl_(gl), hosts_unit_(gl.integer(GL_ACTIVE_TEXTURE)), unpack_buffer_(gl.integer(GL_PIXEL_UNPACK_BUFFER_BINDING)) {
    for (size_t i = 0; i < unpacking_.size(); ++i) {
        unpacking_[i] = gl.integer(unpack_settings[i].name);
        gl.PixelStorei(unpack_settings[i].name, unpack_settings[i].wanted);
    }
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

TextureState::~TextureState() {
    for (GLuint unit = 0; unit < unit_count; ++unit)
        if (const std::optional<TextureBinding> hosts = units_[unit].hosts) bind(TextureUnit{unit}, *hosts);
    gl_.ActiveTexture(GLenum(hosts_unit_));
    for (size_t i = 0; i < unpacking_.size(); ++i) gl_.PixelStorei(unpack_settings[i].name, unpacking_[i]);
    gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, GLuint(unpack_buffer_));
}

void TextureState::activate(TextureUnit unit) {
    if (std::exchange(active_, unit) != unit) gl_.ActiveTexture(GL_TEXTURE0 + unit);
    if (units_[unit].hosts) return;
    units_[unit].bound =
        units_[unit].hosts = {GLuint(gl_.integer(GL_TEXTURE_BINDING_2D)), GLuint(gl_.integer(GL_SAMPLER_BINDING))};
}

void TextureState::lend(TextureUnit unit) {
    activate(unit);
    units_[unit].bound.reset();
}

bool TextureState::bind(TextureUnit unit, const TextureBinding& binding) {
    std::optional<TextureBinding>& bound = units_[unit].bound;
    if (bound == binding) return false;
    activate(unit);
    const bool changes = !bound || bound->texture != binding.texture;
    if (changes) gl_.BindTexture(GL_TEXTURE_2D, binding.texture);
    if (!bound || bound->sampler != binding.sampler) gl_.BindSampler(unit, binding.sampler);
    bound = binding;
    return changes;
}

void TextureState::copy_framebuffer(TextureUnit unit, const GLint (&rectangle)[4]) {
    activate(unit);
    const GLint read_framebuffer = gl_.integer(GL_READ_FRAMEBUFFER_BINDING);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, GLuint(gl_.integer(GL_DRAW_FRAMEBUFFER_BINDING)));
    const auto [x, y, width, height] = rectangle;
    gl_.CopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, x, y, width, height);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, GLuint(read_framebuffer));
}

DrawState::DrawState(const Gl& gl) : gl_(gl), textures_(gl) {
    save();
    overrule();
}

void DrawState::save() {
    program_ = gl_.integer(GL_CURRENT_PROGRAM);
    vertex_array_ = gl_.integer(GL_VERTEX_ARRAY_BINDING);
    array_buffer_ = gl_.integer(GL_ARRAY_BUFFER_BINDING);
    for (size_t i = 0; i < switches(gl_).size(); ++i)
        if (gl_.IsEnabled(all_switches[i].name)) switches_ |= 1u << i;
    // A browser answers the rest only after a round trip to its GPU process, so there they end up as in a new context.
    if (gl_.webgl) return;
    for (size_t i = 0; i < blending_.size(); ++i) blending_[i] = gl_.integer(blend_settings[i]);
    depth_mask_ = gl_.integer(GL_DEPTH_WRITEMASK);
    depth_function_ = gl_.integer(GL_DEPTH_FUNC);
    cull_mode_ = gl_.integer(GL_CULL_FACE_MODE);
    front_face_ = gl_.integer(GL_FRONT_FACE);
    gl_.GetFloatv(GL_POLYGON_OFFSET_FACTOR, &polygon_offset_[0]);
    gl_.GetFloatv(GL_POLYGON_OFFSET_UNITS, &polygon_offset_[1]);
    if (gl_.es) {
        blend_ = gl_.IsEnabled(GL_BLEND);
        gl_.GetBooleanv(GL_COLOR_WRITEMASK, color_mask_.data());
        return;
    }
    blend_ = gl_.IsEnabledi(GL_BLEND, 0);
    gl_.GetBooleani_v(GL_COLOR_WRITEMASK, 0, color_mask_.data());
    point_origin_ = gl_.integer(GL_POINT_SPRITE_COORD_ORIGIN);
    gl_.GetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
}

void DrawState::overrule() {
    for (const Setting& setting : switches(gl_)) set_enabled(gl_, setting.name, setting.wanted != 0);
    set_output(true, {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE});
    if (gl_.es) return;
    gl_.PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
    gl_.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void DrawState::set_output(bool blend, const std::array<GLboolean, 4>& mask) const {
    if (gl_.es) {
        set_enabled(gl_, GL_BLEND, blend);
        gl_.ColorMask(mask[0], mask[1], mask[2], mask[3]);
    } else {
        (blend ? gl_.Enablei : gl_.Disablei)(GL_BLEND, 0);
        gl_.ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    }
}

DrawState::~DrawState() {
    // A program that the host deleted while using it went for good when we used ours.
    gl_.UseProgram(gl_.IsProgram(GLuint(program_)) ? GLuint(program_) : 0);
    gl_.BindVertexArray(GLuint(vertex_array_));
    gl_.BindBuffer(GL_ARRAY_BUFFER, GLuint(array_buffer_));
    for (size_t i = 0; i < switches(gl_).size(); ++i) set_enabled(gl_, all_switches[i].name, (switches_ >> i & 1) != 0);
    set_output(blend_, color_mask_);
    gl_.set_blend_factors(GLenum(blending_[0]), GLenum(blending_[1]), GLenum(blending_[2]), GLenum(blending_[3]));
    gl_.set_blend_equations(GLenum(blending_[4]), GLenum(blending_[5]));
    gl_.DepthMask(depth_mask_ != 0);
    gl_.DepthFunc(GLenum(depth_function_));
    gl_.CullFace(GLenum(cull_mode_));
    gl_.FrontFace(GLenum(front_face_));
    gl_.PolygonOffset(polygon_offset_[0], polygon_offset_[1]);
    if (gl_.es) return;
    gl_.PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, point_origin_);
    gl_.PolygonMode(GL_FRONT_AND_BACK, GLenum(polygon_mode_[0]));
    if (gl_.compatibility_profile) gl_.PolygonMode(GL_BACK, GLenum(polygon_mode_[1]));
}

} // namespace hibana::render
