// How a command declares its options. CLI11 is slow to compile, so only parser.cpp sees it.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hibana {

// The command line itself is wrong; the program exits with status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct PixelSize {
    uint32_t width = 0;
    uint32_t height = 0;
};

// These take the whole text, in any locale, and throw UsageError for anything outside min to max.
double parse_number(std::string_view text, double min, double max);
int64_t parse_integer(std::string_view text, int64_t min, int64_t max);
std::vector<int64_t> parse_integers(std::string_view text, char separator, size_t count, int64_t min, int64_t max);
PixelSize parse_size(std::string_view text, uint32_t max_side); // "640x360", or "512" for a square

struct Option {
    std::string names; // "-o,--output", or "PRESET" for a positional argument
    std::string value_name;
    std::string help;
    std::function<void(const std::string&)> take;
    std::string default_text;
    bool is_flag = false;
    bool is_required = false;
    bool is_repeatable = false;

    Option& required() { return is_required = true, *this; }
    Option& repeatable() { return is_repeatable = true, *this; }
    Option& shown_as(std::string name) { return value_name = std::move(name), *this; }
    Option& shown_default(std::string text) { return default_text = std::move(text), *this; }
};

// What a variable holds when it is declared is its default, and --help shows it.
class Options {
public:
    // `take` is called for each value given, and may throw UsageError.
    Option& custom(std::string names, std::string value_name, std::string help,
                   std::function<void(const std::string&)> take);

    Option& flag(std::string names, bool& value, std::string help);
    Option& text(std::string names, std::string& value, std::string help);
    Option& texts(std::string names, std::vector<std::string>& values, std::string help);
    Option& path(std::string names, std::filesystem::path& value, std::string help);
    Option& paths(std::string names, std::vector<std::filesystem::path>& values, std::string help);
    Option& size(std::string names, PixelSize& value, uint32_t max_side, std::string help);

    // For a double, a float, or a std::optional of either.
    template <class T>
    Option& number(std::string names, T& value, double min, double max, std::string help) {
        const auto take = [&value, min, max](const std::string& text) { value = parse_number(text, min, max); };
        return custom(std::move(names), "NUMBER", std::move(help), take).shown_default(number_text(value));
    }

    // For any integer, or a std::optional of one.
    template <class T>
    Option& integer(std::string names, T& value, int64_t min, int64_t max, std::string help) {
        const auto take = [&value, min, max](const std::string& text) { value = parse_integer(text, min, max); };
        return custom(std::move(names), "N", std::move(help), take).shown_default(number_text(value));
    }

    // options.choice("--levels", levels, {{"fixed", Levels::fixed}, {"peak", Levels::peak}}, "...")
    template <class T>
    Option& choice(std::string names, T& value, const std::vector<std::pair<std::string, T>>& choices,
                   std::string help) {
        std::vector<std::string> words;
        std::string current;
        for (const auto& [word, meaning] : choices) {
            words.push_back(word);
            if (meaning == value) current = word;
        }
        const auto take = [&value, choices](size_t index) { value = choices[index].second; };
        return one_of(std::move(names), words, std::move(help), take).shown_default(current);
    }

    // Shown under the options in --help: examples, mostly.
    std::string footer;

    const std::deque<Option>& all() const { return options_; }

private:
    Option& one_of(std::string names, const std::vector<std::string>& words, std::string help,
                   const std::function<void(size_t)>& take);
    static std::string number_text(std::optional<double> value);

    std::deque<Option> options_;
};

} // namespace hibana
