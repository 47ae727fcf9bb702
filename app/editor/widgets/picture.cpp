#include "app/editor/widgets/picture.hpp"

#include "app/preview/gl.hpp"

namespace hibana {

namespace {

uint64_t pixel_changes = 0;
GLint backend_sampler = 0;

// From 1.92.8, ImGui's backend binds a linear sampler, which overrides a texture's own filters.
void unbind_sampler(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {
    glGetIntegerv(GL_SAMPLER_BINDING, &backend_sampler);
    glBindSampler(0, 0);
}

void rebind_sampler(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {
    glBindSampler(0, static_cast<GLuint>(backend_sampler));
}

} // namespace

bool gl_draws_in_software() {
    static const std::string driver = gl_description();
    return driver.find("llvmpipe") != std::string::npos || driver.find("softpipe") != std::string::npos;
}

void note_new_pixels() { ++pixel_changes; }
uint64_t pixel_revision() { return pixel_changes; }

Picture::~Picture() {
    if (name_ != 0) glDeleteTextures(1, &name_);
}

void Picture::upload(const Image& image, Filter filter) {
    if (image.rgba.empty()) return;
    note_new_pixels();
    if (name_ == 0) glGenTextures(1, &name_);
    aspect_ = static_cast<float>(image.width) / static_cast<float>(image.height);
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<int>(image.width), static_cast<int>(image.height), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.rgba.data());
    if (filter == Filter::reduced) glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    filter == Filter::reduced ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter == Filter::blocky ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Picture::draw(const Box& box, float rounding) const {
    if (name_ == 0) return;
    ImDrawList& commands = *ImGui::GetWindowDrawList();
    commands.AddCallback(unbind_sampler, nullptr);
    commands.AddImageRounded(texture_id(name_), box.min, box.max, {0, 0}, {1, 1}, ImGui::GetColorU32(IM_COL32_WHITE),
                             rounding);
    commands.AddCallback(rebind_sampler, nullptr);
    commands.AddRectFilled(box.min, box.min,
                           IM_COL32_BLACK); // ImGui 1.86 cannot dim behind a list that ends in a callback
}

void Picture::draw_fitted(const Box& box) const { draw(fit_into(box, aspect_)); }

Box fit_into(const Box& room, float aspect) {
    const float width = std::min(room.width(), room.height() * aspect);
    const ImVec2 half{width / 2, width / aspect / 2};
    return {room.centre() - half, room.centre() + half};
}

} // namespace hibana
