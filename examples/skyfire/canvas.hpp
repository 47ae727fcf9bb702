#pragma once

#include "opengl.hpp"

// The picture is drawn here and then copied to the window, as in any game that goes on to add post-effects.
class Canvas {
public:
    Canvas();

    void begin(int width, int height); // binds and clears
    void show() const;

    // What is drawn between these goes to a transparent layer, which shares the picture's depth and is then
    // laid over it.
    void begin_layer() const;
    void end_layer() const;

    float aspect() const { return float(width_) / float(height_); }

private:
    Shape overlay_;
    GLuint framebuffer_ = 0;
    GLuint color_ = 0;
    GLuint depth_ = 0;
    GLuint layer_ = 0;
    int width_ = 0;
    int height_ = 0;
};
