// What is done to a baked frame between the renderer and the file.
#pragma once

#include "app/common/image.hpp"

namespace hibana {

// Averages each square of `factor` pixels. Right for premultiplied and opaque pictures.
Image downsample(const Image& image, uint32_t factor);

bool is_blank(const Image& image);
bool touches_edge(const Image& image);

// The largest difference in any channel, between pictures of one size.
int largest_difference(const Image& a, const Image& b);

// Premultiplied to straight alpha. Light that exceeds its alpha gets the least alpha that can carry it,
// which is exact over black. Clear pixels take the colours near them, so that filtering darkens no edge.
void straighten(Image& image);

// Lays a picture over an opaque one of the same size, as an engine would.
void lay_over(Image& backdrop, const Image& layer, bool premultiplied);

} // namespace hibana
