#include "core/base/math.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {

SinCos sin_cos_turns(double turns) {
    const double within = turns - std::floor(turns);
    const double quarter = std::floor(within * 4 + 0.5);
    const double x = (within - quarter / 4) * (2 * pi);
    double sin = 1;
    double cos = 1;
    for (int n = 16; n > 0; n -= 2) {
        sin = 1 - sin * x * x / (n * (n + 1));
        cos = 1 - cos * x * x / (n * (n - 1));
    }
    sin *= x;
    if (quarter == 1) return {cos, -sin};
    if (quarter == 2) return {-sin, -cos};
    if (quarter == 3) return {-cos, sin};
    return {sin, cos};
}

double exponential(double x) {
    constexpr double ln2 = 0.69314718055994530942;
    x = std::clamp(x, -700.0, 700.0);
    const double doublings = std::floor(x / ln2 + 0.5);
    const double rest = x - doublings * ln2;
    double sum = 1;
    for (int n = 12; n > 0; --n) sum = 1 + sum * rest / n;
    return std::ldexp(sum, static_cast<int>(doublings));
}

double nearest_count(double x) { return std::max(std::floor(x + 0.5), 1.0); }

} // namespace hibana
