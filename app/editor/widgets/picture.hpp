// Pixels for ImGui to show.
#pragma once

#include "app/common/image.hpp"
#include "app/editor/widgets/box.hpp"
#include "app/preview/plane_image.hpp"

namespace hibana {

// An OpenGL texture. It must not outlive the window.
class Picture {
public:
    enum class Filter : uint8_t { smooth, blocky, reduced }; // `reduced` for showing far below full size

    Picture() = default;
    ~Picture();
    Picture(const Picture&) = delete;
    Picture& operator=(const Picture&) = delete;

    void upload(const Image& image, Filter filter = Filter::smooth);
    void draw(const Box& box, float rounding = 0) const;
    void draw_fitted(const Box& box) const; // keeping its proportions
    explicit operator bool() const { return name_ != 0; }

private:
    uint32_t name_ = 0;
    float aspect_ = 1;
};

// Whoever changes a texture says so, for the window shows only frames that differ from the last.
void note_new_pixels();
uint64_t pixel_revision();

// True for a driver that draws on the processor, where a picture can take long.
bool gl_draws_in_software();

// The largest box of this width / height, in the middle of `room`.
Box fit_into(const Box& room, float aspect);

} // namespace hibana
