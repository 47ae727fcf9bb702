// Transcendentals from + - * / alone. The C library's differ between platforms in the last bit.
#pragma once

namespace hibana {

inline constexpr double pi = 3.14159265358979323846;

struct SinCos {
    double sin;
    double cos;
};

// One turn is 360 degrees. Exact at every quarter turn.
SinCos sin_cos_turns(double turns);

// The nearest whole number that is at least 1.
double nearest_count(double x);

// Saturates outside -700 to 700.
double exponential(double x);

} // namespace hibana
