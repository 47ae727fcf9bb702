/* Where Hibana 1.0 put each member on 64-bit systems, and what each constant was. Games that were
 * compiled then rely on these, so lines are only ever added here. */
#include <hibana/hibana_gl.h>

#define AT(member, offset) (sizeof(void*) != 8 || offsetof(STRUCT, member) == (offset))

// clang-format off
#define STRUCT hibana_host
_Static_assert(AT(struct_size, 0) && AT(user, 8) && AT(allocate, 16) && AT(release, 24) && AT(parallel_for, 32),
    "changed");
#undef STRUCT

#define STRUCT hibana_problem
_Static_assert(AT(code, 0) && AT(path, 8) && AT(message, 16) && AT(line, 24) && AT(column, 28) && AT(is_warning, 32),
    "changed");
#undef STRUCT

#define STRUCT hibana_load_options
_Static_assert(AT(struct_size, 0) && AT(host, 8) && AT(user, 16) && AT(read_texture, 24) && AT(on_problem, 32) &&
    AT(folder, 40) && AT(asset_root, 48) && AT(overrides, 56) && AT(override_count, 64) && AT(simd, 72) &&
    AT(max_preset_bytes, 80) && AT(max_texture_bytes, 88) && AT(max_instance_bytes, 96) &&
    AT(max_prewarm_steps, 104) && AT(max_particles, 112) && AT(max_texture_side, 116), "changed");
#undef STRUCT

#define STRUCT hibana_instance_options
_Static_assert(AT(struct_size, 0) && AT(seed, 4) && AT(event_kinds, 8) && AT(event_capacity, 12), "changed");
#undef STRUCT

#define STRUCT hibana_stats
_Static_assert(AT(time, 0) && AT(clock, 8) && AT(born, 16) && AT(dropped, 24) && AT(bytes, 32) && AT(alive, 40) &&
    AT(capacity, 44) && AT(events_dropped, 48) && AT(finished, 52), "changed");
#undef STRUCT

#define STRUCT hibana_event
_Static_assert(AT(time, 0) && AT(kind, 8) && AT(emitter, 12) && AT(id, 16) && AT(position, 20) && AT(velocity, 32),
    "changed");
#undef STRUCT

#define STRUCT hibana_particle
_Static_assert(AT(emitter, 0) && AT(id, 4) && AT(age, 8) && AT(lifetime, 12) && AT(position, 16) &&
    AT(velocity, 28) && AT(size, 40) && AT(rotation, 44) && AT(color, 48) && AT(brightness, 64), "changed");
#undef STRUCT

#define STRUCT hibana_texture_info
_Static_assert(AT(key, 0) && AT(name, 8) && AT(encoded, 16) && AT(encoded_size, 24) && AT(kind, 32) &&
    AT(width, 36) && AT(height, 40) && AT(premultiplied, 44), "changed");
#undef STRUCT

#define STRUCT hibana_batch
_Static_assert(AT(count, 0) && AT(geometry, 4) && AT(x, 8) && AT(y, 16) && AT(z, 24) && AT(size, 32) &&
    AT(color, 40) && AT(rotation, 48) && AT(brightness, 56) && AT(frame, 64) && AT(erosion, 72) &&
    AT(stretch_x, 80) && AT(stretch_y, 88) && AT(stretch_z, 96) && AT(along, 104) && AT(texture, 112) &&
    AT(erosion_texture, 120) && AT(erosion_softness, 128) && AT(soft_distance, 132) && AT(blend, 136) &&
    AT(size_in_pixels, 140) && AT(depth_test, 144) && AT(depth_write, 148) && AT(columns, 152) && AT(rows, 156) &&
    AT(frames, 160) && AT(emitter, 164), "changed");
#undef STRUCT

#define STRUCT hibana_vertex
_Static_assert(AT(position, 0) && AT(uv, 12) && AT(color, 20) && AT(brightness, 24) && AT(next_uv, 28) &&
    AT(frame_mix, 36) && AT(erosion_uv, 40) && AT(erosion, 48), "changed");
#undef STRUCT

#define STRUCT hibana_grid
_Static_assert(AT(struct_size, 0) && AT(size, 4) && AT(origin, 16) && AT(extent, 40) && AT(first, 64) &&
    AT(count, 76) && AT(time, 88), "changed");
#undef STRUCT

#define STRUCT hibana_gl_options
_Static_assert(AT(struct_size, 0) && AT(scene_depth, 4) && AT(pixel_scale, 8) && AT(reversed_depth, 12) &&
    AT(force_quads, 16) && AT(overdraw, 20) && AT(external_texture, 24) && AT(user, 32), "changed");
#undef STRUCT

#define STRUCT hibana_gl_stats
_Static_assert(AT(points, 0) && AT(quads, 8) && AT(vertex_bytes, 16) && AT(draw_calls, 24) && AT(textures, 28) &&
    AT(texture_bytes, 32), "changed");
#undef STRUCT

_Static_assert(HIBANA_OK == 0 && HIBANA_ERROR_ARGUMENT == 1 && HIBANA_ERROR_MEMORY == 2 && HIBANA_ERROR_FILE == 3 &&
    HIBANA_ERROR_PRESET == 4 && HIBANA_ERROR_NOT_A_PRESET == 5 && HIBANA_ERROR_TOO_NEW == 6 &&
    HIBANA_ERROR_TEXTURE == 7 && HIBANA_ERROR_LIMIT == 8 && HIBANA_ERROR_NOT_FOUND == 9 &&
    HIBANA_ERROR_BUFFER == 10 && HIBANA_ERROR_STATE == 11 && HIBANA_ERROR_GRAPHICS == 12 &&
    HIBANA_ERROR_INTERNAL == 13, "changed");
_Static_assert(HIBANA_PART_EMITTER == 0 && HIBANA_PART_FIELD == 1 && HIBANA_PART_WAVE == 2 &&
    HIBANA_PART_PARAMETER == 3, "changed");
_Static_assert(HIBANA_EVENT_BIRTH == 1 && HIBANA_EVENT_DEATH == 2 && HIBANA_EVENT_COLLISION == 4, "changed");
_Static_assert(HIBANA_TEXTURE_PIXELS == 0 && HIBANA_TEXTURE_ENCODED == 1 && HIBANA_TEXTURE_EXTERNAL == 2,
    "changed");
_Static_assert(HIBANA_BLEND_OPAQUE == 0 && HIBANA_BLEND_ALPHA == 1 && HIBANA_BLEND_ADDITIVE == 2 &&
    HIBANA_BLEND_PREMULTIPLIED == 3 && HIBANA_BLEND_MULTIPLY == 4, "changed");
_Static_assert(HIBANA_GEOMETRY_SPRITES == 0 && HIBANA_GEOMETRY_STRETCHED == 1 && HIBANA_GEOMETRY_GROUND == 2 &&
    HIBANA_GEOMETRY_RIBBONS == 3, "changed");
// clang-format on
