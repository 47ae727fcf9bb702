#include "core/preset/json_scan.hpp"

#include "core/preset/limits.hpp"
#include "core/preset/wording.hpp"

#include <utf8.h>

#include <algorithm>
#include <utility>

namespace hibana {
namespace {

std::optional<std::string> from_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units;
    for (size_t at = 0; at + 1 < bytes.size(); at += 2)
        units += static_cast<char16_t>(static_cast<uint8_t>(bytes[at + !big_endian]) << 8 |
                                       static_cast<uint8_t>(bytes[at + big_endian]));
    if (bytes.size() % 2 != 0 || units.find(u'\0') != units.npos) return std::nullopt;
    try {
        std::string text;
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
        return text;
    } catch (const utf8::exception&) {
        return std::nullopt;
    }
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool ends_word(char c) {
    return static_cast<uint8_t>(c) <= ' ' || c == ',' || c == ':' || c == ']' || c == '}' || c == '[' || c == '{' ||
           c == '"' || c == '/';
}

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {
        scan_.strict = text;
        scan_.tokens.reserve(std::min(text.size() / 4, max_json_values));
    }

    JsonScan run() {
        while (at_ < text_.size() && scan_.parsable) next();
        return std::move(scan_);
    }

private:
    static constexpr size_t none = std::string_view::npos;

    void next() {
        const char c = text_[at_];
        if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
            ++at_;
            return;
        }
        if (c == '/' && skip_comment()) return;
        if (c == '<' && text_.substr(at_).starts_with("<<<<<<<")) return merge_conflict();
        if (c == '\0') return stop(ProblemCode::encoding, "there is a zero byte here; save the file as UTF-8 text");
        if (is_invisible_here()) return blank_invisible();

        const size_t comma = std::exchange(trailing_comma_, none);
        const bool follows_value = std::exchange(after_value_, false);
        if (c == ',' || c == ':') {
            if (c == ',' && follows_value) trailing_comma_ = at_;
            ++at_;
        } else if (c == '}' || c == ']') {
            if (comma != none) scan_.strict[comma] = ' ';
            if (!open_.empty()) open_.pop_back();
            after_value_ = true;
            ++at_;
        } else {
            value(c);
        }
    }

    bool is_invisible_here() const {
        const char c = text_[at_];
        return (c < ' ' || c > '~') && !first_character(text_.substr(at_)).invisible_name().empty();
    }

    // Reports a run of them once, and goes on as if they were spaces.
    void blank_invisible() {
        const Character character = first_character(text_.substr(at_));
        if (at_ != invisible_end_)
            report(ProblemCode::syntax, at_,
                   "there is an invisible character here, " + character.notation() + " (" +
                       std::string(character.invisible_name()) + "); delete it, or type a plain space");
        scan_.strict.replace(at_, character.bytes, character.bytes, ' ');
        invisible_end_ = at_ += character.bytes;
    }

    void value(char first) {
        if (scan_.tokens.size() == max_json_values)
            return stop(ProblemCode::limit,
                        "the file has more than " + std::to_string(max_json_values) + " values; split the preset");
        scan_.tokens.push_back(static_cast<uint32_t>(at_));
        if (first == '{' || first == '[') {
            if (open_.size() == max_json_depth)
                return stop(ProblemCode::limit, "brackets are nested more than " + std::to_string(max_json_depth) +
                                                    " deep, which no preset needs; remove the extra ones");
            open_ += first;
            ++at_;
            return;
        }
        after_value_ = true;
        if (first == '"') skip_string();
        else skip_word();
    }

    void skip_string() {
        for (++at_; at_ < text_.size() && text_[at_] != '"'; ++at_)
            if (text_[at_] == '\\') ++at_;
        ++at_;
    }

    void skip_word() {
        const size_t start = at_++;
        while (at_ < text_.size() && !ends_word(text_[at_]) && !is_invisible_here()) ++at_;
        // Inside an object only a key can follow a comma, so a digit there is a number's fraction.
        const bool decimal_comma = open_.ends_with('{') && is_digit(text_[at_ - 1]) && at_ + 1 < text_.size() &&
                                   text_[at_] == ',' && is_digit(text_[at_ + 1]);
        if (!decimal_comma) return;
        scan_.strict[at_++] = '.';
        while (at_ < text_.size() && !ends_word(text_[at_])) ++at_;
        const size_t length = std::min<size_t>(at_ - start, 24);
        report(ProblemCode::decimal_comma, start,
               std::string(text_.substr(start, length)) + " has a comma in it; write a decimal point, as in " +
                   scan_.strict.substr(start, length) + ", and no thousands separator");
    }

    bool skip_comment() {
        const std::string_view rest = text_.substr(at_);
        size_t length = 0;
        if (rest.starts_with("//")) {
            length = std::min(rest.find_first_of("\r\n"), rest.size());
        } else if (rest.starts_with("/*")) {
            length = rest.find("*/", 2);
            if (length == none) {
                stop(ProblemCode::syntax, "this comment never ends; close it with */");
                return true;
            }
            length += 2;
        } else {
            return false;
        }
        scan_.strict.replace(at_, length, length, ' ');
        scan_.had_comments = true;
        at_ += length;
        return true;
    }

    void merge_conflict() {
        for (size_t at = at_; at != none && scan_.findings.size() < max_problems; at = text_.find("\n<<<<<<<", at)) {
            if (text_[at] == '\n') ++at;
            report(ProblemCode::merge_conflict, at,
                   "a merge conflict starts here; keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines");
        }
        scan_.parsable = false;
    }

    void stop(ProblemCode code, std::string message) {
        scan_.findings.push_back({code, static_cast<uint32_t>(at_), std::move(message)});
        scan_.parsable = false;
    }

    void report(ProblemCode code, size_t offset, std::string message) {
        if (scan_.findings.size() < max_problems)
            scan_.findings.push_back({code, static_cast<uint32_t>(offset), std::move(message)});
    }

    std::string_view text_;
    JsonScan scan_;
    size_t at_ = 0;
    std::string open_; // the brackets not yet closed
    size_t trailing_comma_ = none;
    size_t invisible_end_ = none;
    bool after_value_ = false;
};

} // namespace

std::optional<std::string> to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xef\xbb\xbf")) return std::string(bytes.substr(3));
    if (bytes.starts_with("\xff\xfe")) return from_utf16(bytes.substr(2), false);
    if (bytes.starts_with("\xfe\xff")) return from_utf16(bytes.substr(2), true);
    // JSON starts with an ASCII character, so UTF-16 without a mark shows by its zero byte.
    if (bytes.size() >= 2 && (bytes[0] == 0 || bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0);
    return std::string(bytes);
}

JsonScan scan_json(std::string_view text) { return Scanner(text).run(); }

} // namespace hibana
