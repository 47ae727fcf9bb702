// The lists that Effekseer's settings choose from, with the numbers that its files give them.
#pragma once

namespace hibana::effekseer {

inline constexpr float frames_per_second = 60;

enum class Binding { never, birth, always, root, never_steered, birth_steered };
enum class Cue { none, game, parent_removed, parent_collided }; // the second byte numbers the game's triggers
enum class Timeline { frames, percent };

enum class Location { fixed, pva, easing, curve, nurbs, view_offset };
enum class Rotation { fixed, pva, easing, axis_pva, axis_easing, curve, to_viewpoint, to_velocity };
enum class Scaling { fixed, pva, easing, single_pva, single_easing, curve, single_curve };
enum class Spawn { point, sphere, model, circle, line };
enum class Field { none, turbulence, force, wind, vortex, drag = 7, gravity, homing };

enum class Renderer { none, sprite = 2, ribbon, ring, model, track };
enum class Billboard { camera, y_axis, fixed, rotated, directional };
enum class Material { unlit, distortion = 6, lit, graph = 128 };
enum class Coloring { fixed, random, easing, curve, gradient }; // a ring's numbers use the first three
enum class FadeOut { none, within_life, after_removal };
enum class Uv { whole, fixed, flipbook, scroll, curve };

} // namespace hibana::effekseer
