#include "core/preset/json_tree.hpp"

#include "core/platform/compiler.hpp"
#include "core/platform/locale.hpp"

#include <fast_float/fast_float.h>
#include <nlohmann/json.hpp>

namespace hibana {
namespace {

// Hears nlohmann-json's events, and pairs each with the next place that the scan found.
class TreeBuilder {
public:
    TreeBuilder(const JsonScan& scan, JsonNode& root, JsonSyntaxError& error)
        : scan_(scan), root_(root), error_(error) {}

    bool null() { return add_number(JsonNode::Type::null, 0); }
    bool boolean(bool value) { return add_number(JsonNode::Type::boolean, value ? 1 : 0); }
    bool number_integer(int64_t value) { return add_number(JsonNode::Type::number, static_cast<double>(value)); }
    bool number_unsigned(uint64_t value) { return add_number(JsonNode::Type::number, static_cast<double>(value)); }

    // The parser's own value went through the host's locale, so the digits are read again.
    bool number_float(double value, const std::string& /*digits*/) {
        if constexpr (!host_may_set_locale) return add_number(JsonNode::Type::number, value);
        JsonNode& node = add(JsonNode::Type::number);
        const std::string& text = scan_.strict;
        fast_float::from_chars(text.data() + node.offset, text.data() + text.size(), node.number);
        return true;
    }

    bool string(std::string& value) {
        add(JsonNode::Type::string).text = value;
        return true;
    }

    bool key(std::string& name) {
        key_ = name;
        key_offset_ = next_offset();
        return true;
    }

    bool start_object(size_t /*size*/) { return open(JsonNode::Type::object); }
    bool start_array(size_t /*size*/) { return open(JsonNode::Type::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }

    bool parse_error(size_t position, const std::string& /*token*/, const nlohmann::json::exception& cause) {
        // An unexpected token is blamed at its start, which is where a person looks.
        const bool in_next_token = next_token_ < scan_.tokens.size() && scan_.tokens[next_token_] < position;
        error_.offset = in_next_token ? scan_.tokens[next_token_] : std::max<size_t>(position, 1) - 1;
        error_.complaint = cause.what();
        return false;
    }

private:
    uint32_t next_offset() { return scan_.tokens[std::min(next_token_++, scan_.tokens.size() - 1)]; }

    HIBANA_NOINLINE JsonNode& add(JsonNode::Type type) {
        JsonNode& node = open_.empty() ? root_ : open_.back()->items.emplace_back();
        node.type = type;
        node.offset = next_offset();
        if (!open_.empty() && open_.back()->type == JsonNode::Type::object) {
            node.key = std::move(key_);
            node.key_offset = key_offset_;
        }
        return node;
    }

    bool add_number(JsonNode::Type type, double value) {
        add(type).number = value;
        return true;
    }

    bool open(JsonNode::Type type) {
        open_.push_back(&add(type));
        open_.back()->items.reserve(type == JsonNode::Type::array ? 3 : 6);
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    const JsonScan& scan_;
    JsonNode& root_;
    JsonSyntaxError& error_;
    size_t next_token_ = 0;
    std::vector<JsonNode*> open_;
    std::string key_;
    uint32_t key_offset_ = 0;
};

} // namespace

bool build_json_tree(const JsonScan& scan, JsonNode& root, JsonSyntaxError& error) {
    TreeBuilder builder(scan, root, error);
    return nlohmann::json::sax_parse(scan.strict.data(), scan.strict.data() + scan.strict.size(), &builder);
}

} // namespace hibana
