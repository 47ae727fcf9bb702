// Characters that an artist cannot see, or takes for others, are named.
#include "core/preset/preset.hpp"

#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

std::string complaints_about(const std::string& members) {
    const Preset preset = read_preset("{\"format\": \"hibana\", \"version\": 1,\n" + members + "}");
    EXPECT_FALSE(preset.ok());
    return describe(preset.problems, "f");
}

TEST(InvisibleCharacters, AreNamedWhereverTheyStand) {
    const std::pair<std::string, std::string> cases[] = {
        {"\u3000\u3000\"name\": \"a\"", "f:2:1: there is an invisible character here, U+3000 (an ideographic space)"},
        {"\"name\":\u00a0\"a\"", "f:2:8: there is an invisible character here, U+00A0"},
        {"\"repeat\": 2\u200b", "f:2:12: there is an invisible character here, U+200B"},
        {"\"repeat\"\ufeff: 2", "U+FEFF"},
        {"\f\"repeat\": 2", "U+000C"},
        {"\"repeat\u200b\": 2", "\"repeat<U+200B>\""},
        {"\"mode\": \"2d\u3000\"", "\"2d<U+3000>\""},
        {"\"repeat\"：2", "U+FF1A"},
        {"\"repeat\": −2", "U+2212"}};
    for (const auto& [members, message] : cases) {
        const std::string complaints = complaints_about(members);
        EXPECT_THAT(complaints, ::testing::HasSubstr(message));
        EXPECT_LE(std::ranges::count(complaints, '\n'), 1) << complaints;
    }
}

TEST(InvisibleCharacters, AreKeptInTextAndIgnoredInComments) {
    const Preset preset = read_preset("{\"format\": \"hibana\", \"version\": 1, /*\u3000*/ \"name\": \"火\u3000花\"}");
    EXPECT_TRUE(preset.ok());
    EXPECT_EQ(preset.desc.name, "火\u3000花");
}

} // namespace
} // namespace hibana::testing
