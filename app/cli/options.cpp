#include "app/cli/options.hpp"

#include "core/platform/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace hibana {
namespace {

template <class T>
T parse(std::string_view text, T min, T max, std::string_view kind) {
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    T value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc() && end == digits.data() + digits.size() && value >= min && value <= max) return value;
    throw UsageError(fmt::format("expected {} from {} to {}, not \"{}\"", kind, min, max, text));
}

} // namespace

double parse_number(std::string_view text, double min, double max) { return parse(text, min, max, "a number"); }

int64_t parse_integer(std::string_view text, int64_t min, int64_t max) {
    return parse(text, min, max, "a whole number");
}

std::vector<int64_t> parse_integers(std::string_view text, char separator, size_t count, int64_t min, int64_t max) {
    if (static_cast<size_t>(std::ranges::count(text, separator)) + 1 != count)
        throw UsageError(fmt::format("expected {} numbers separated by '{}', not \"{}\"", count, separator, text));
    std::vector<int64_t> values;
    for (size_t start = 0; values.size() < count;) {
        const size_t end = text.find(separator, start);
        values.push_back(parse_integer(text.substr(start, end - start), min, max));
        start = end + 1;
    }
    return values;
}

PixelSize parse_size(std::string_view text, uint32_t max_side) {
    const size_t cross = text.find_first_of("xX");
    const auto side = [&](std::string_view part) { return static_cast<uint32_t>(parse_integer(part, 1, max_side)); };
    try {
        return {side(text.substr(0, cross)), side(cross == text.npos ? text : text.substr(cross + 1))};
    } catch (const UsageError&) {
        throw UsageError(
            fmt::format("expected a size such as 640x360, each side from 1 to {}, not \"{}\"", max_side, text));
    }
}

Option& Options::custom(std::string names, std::string value_name, std::string help,
                        std::function<void(const std::string&)> take) {
    return options_.emplace_back(Option{std::move(names), std::move(value_name), std::move(help), std::move(take)});
}

Option& Options::flag(std::string names, bool& value, std::string help) {
    Option& option = custom(std::move(names), "", std::move(help), [&value](const std::string&) { value = true; });
    option.is_flag = true;
    return option;
}

Option& Options::text(std::string names, std::string& value, std::string help) {
    const auto take = [&value](const std::string& given) { value = given; };
    return custom(std::move(names), "NAME", std::move(help), take).shown_default(value);
}

Option& Options::texts(std::string names, std::vector<std::string>& values, std::string help) {
    const auto take = [&values](const std::string& given) { values.push_back(given); };
    return custom(std::move(names), "TEXT", std::move(help), take).repeatable();
}

Option& Options::path(std::string names, std::filesystem::path& value, std::string help) {
    return custom(std::move(names), "FILE", std::move(help), [&value](const std::string& given) {
        if (given.empty()) throw UsageError("the file name is empty");
        value = path_from_utf8(given);
    });
}

Option& Options::paths(std::string names, std::vector<std::filesystem::path>& values, std::string help) {
    const auto take = [&values](const std::string& given) { values.push_back(path_from_utf8(given)); };
    return custom(std::move(names), "FILE", std::move(help), take).repeatable();
}

Option& Options::size(std::string names, PixelSize& value, uint32_t max_side, std::string help) {
    const auto take = [&value, max_side](const std::string& given) { value = parse_size(given, max_side); };
    return custom(std::move(names), "WxH", std::move(help), take)
        .shown_default(value.width ? fmt::format("{}x{}", value.width, value.height) : "");
}

Option& Options::one_of(std::string names, const std::vector<std::string>& words, std::string help,
                        const std::function<void(size_t)>& take) {
    const auto find = [words, take](const std::string& given) {
        const auto found = std::ranges::find(words, given);
        if (found == words.end())
            throw UsageError(fmt::format("expected one of {}, not \"{}\"", fmt::join(words, ", "), given));
        take(static_cast<size_t>(found - words.begin()));
    };
    return custom(std::move(names), fmt::format("{}", fmt::join(words, "|")), std::move(help), find);
}

std::string Options::number_text(std::optional<double> value) { return value ? fmt::format("{:.7g}", *value) : ""; }

} // namespace hibana
