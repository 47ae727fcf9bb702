// A setting, or a group of them, in a project. Effekseer leaves out what is at its default, so a missing element is
// no error: each reading names its default.
#pragma once

#include "core/base/values.hpp"

#include <glm/vec3.hpp>
#include <pugixml.hpp>

#include <string>

namespace hibana::effekseer {

inline constexpr const char* axis_names[] = {"X", "Y", "Z"};

// The readings throw InputError for text of the wrong kind.
class Element {
public:
    Element(pugi::xml_node node = {}) : xml_(node) {}

    // Takes a path such as "Fixed/Location".
    Element operator[](const std::string& path) const { return xml_.first_element_by_path(path.c_str()); }

    explicit operator bool() const { return !xml_.empty(); }
    pugi::xml_node xml() const { return xml_; }

    std::string text() const { return xml_.child_value(); }
    bool flag(bool missing = false) const;
    float number(float missing = 0) const;
    int integer(int missing = 0) const;
    Range range(float missing = 0) const; // Min and Max, or in old files one number
    glm::vec3 vector(const glm::vec3& missing = glm::vec3(0)) const;

    // The number of the entry that is chosen in a list.
    template <class Enum>
    Enum choice(Enum missing = {}) const {
        return static_cast<Enum>(integer(static_cast<int>(missing)));
    }

private:
    pugi::xml_node xml_;
};

inline float middle_of(const Range& range) { return (range.min + range.max) / 2; }
inline float reach_of(const Range& range) { return (range.max - range.min) / 2; }

} // namespace hibana::effekseer
