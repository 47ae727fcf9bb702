#include "app/import/effekseer/element.hpp"

#include "app/import/common/numbers.hpp"
#include "app/import/common/settings.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hibana::effekseer {
namespace {

// Far past every limit of a preset, and small enough that products of a few stay finite.
constexpr double largest_number = 2e9;

[[noreturn]] void throw_wrong_text(const Element& element, std::string_view expected) {
    const std::string path = element.xml().path();
    throw InputError(fmt::format("{} is {}, and should be {}", in_quotes(path.substr(path.rfind("/Node/") + 1)),
                                 in_quotes(element.text()), expected));
}

} // namespace

bool Element::flag(bool missing) const {
    const std::string word = trimmed(text());
    if (word.empty()) return missing;
    if (equal_ignoring_case(word, "true")) return true;
    if (!equal_ignoring_case(word, "false")) throw_wrong_text(*this, "True or False");
    return false;
}

float Element::number(float missing) const {
    const std::string word = trimmed(text());
    if (word.empty()) return missing;
    const std::optional<double> value = to_number(word);
    if (!value) throw_wrong_text(*this, "a number");
    return static_cast<float>(std::clamp(*value, -largest_number, largest_number));
}

int Element::integer(int missing) const { return static_cast<int>(number(static_cast<float>(missing))); }

Range Element::range(float missing) const {
    const float both = number(missing);
    const float low = (*this)["Min"].number(both), high = (*this)["Max"].number(both);
    return {std::min(low, high), std::max(low, high)};
}

glm::vec3 Element::vector(const glm::vec3& missing) const {
    return {(*this)["X"].number(missing.x), (*this)["Y"].number(missing.y), (*this)["Z"].number(missing.z)};
}

} // namespace hibana::effekseer
