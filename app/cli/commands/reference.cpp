// Prints docs/presets.md from the parameter tables.
#include "app/cli/command.hpp"
#include "core/assets/builtin.hpp"
#include "core/preset/preset.hpp"
#include "core/preset/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace hibana {
namespace {

constexpr std::string_view introduction = R"(# Preset reference

<!-- Printed by `hibana reference`; `./dev generate` rewrites this file. -->

A preset is a JSON object with `"format": "hibana"` and `"version": 1`. Every other key is optional. Units are seconds,
degrees and world units; y is up and the axes are right-handed. [Particles](particles.md) and [noise](noise.md) give the
formulas, and [limits](limits.md) the bounds on a preset as a whole. For completion in a text editor, point `$schema` at
`presets/preset.schema.json`.

| type | written as |
|---|---|
| range | a number, or `[min, max]` to draw one for each particle |
| colour | `"#rrggbb"`, `"#rrggbbaa"`, their three- and four-digit forms, or `[r, g, b, a]` with 1 as full. sRGB, blended as stored |
| colour range | a colour, or `[colour, colour]` to draw a blend for each particle |
| curve | `[[position, value], ...]` in rising order, or `{ "keys": [...], "smooth": true }` for a cubic that never overshoots |
| gradient | `[[position, colour], ...]` in rising order, from 0 to 1 |
| ease | `"linear"`, `"step"`, `"smooth"`; `in_`, `out_` or `in_out_` before `sine`, `quad`, `cubic`, `quart`, `quint`, `expo`, `circ`, `back`, `elastic` or `bounce`; or Bézier handles, `[x1, y1, x2, y2]` |
| keyframes | `[[time, value], [time, value, ease], ...]` in rising order; an ease shapes the way to the next key |

"Keys reach" marks the settings that [keyframes, waves and parameters](animation.md) can drive, and says whether a change
reaches living particles or only new ones.

A path such as `emitters.sparks.bursts.0.count` names a value in messages and in `--set`. List items go by their name or
their index. An item without a name is called `emitter1`, `field1` and so on.
)";

// In the order of Value's alternatives.
constexpr auto type_names = std::to_array<std::string_view>({"true or false",
                                                             "integer",
                                                             "integer",
                                                             "number",
                                                             "number",
                                                             "range",
                                                             "range or null",
                                                             "[x, y]",
                                                             "[x, y]",
                                                             "[x, y, z]",
                                                             "colour",
                                                             "colour range",
                                                             "colour range or null",
                                                             "text",
                                                             "curve",
                                                             "gradient",
                                                             "list of numbers",
                                                             "ease",
                                                             "keyframes",
                                                             "",
                                                             "",
                                                             ""});
static_assert(type_names.size() == std::variant_size_v<Value>);

std::string link_to(const Table& table) { return fmt::format("[{0}](#{0})", table.name); }

std::string type_of(const Param& param, const Value& value) {
    if (const auto* group = std::get_if<Group>(&value)) return link_to(*group->table);
    if (const auto* list = std::get_if<List>(&value))
        return fmt::format("list of {}, up to {}", link_to(*list->table), param.limits.max);
    if (!param.choices.empty()) return fmt::format("`{}`", fmt::join(param.choices, "`, `"));
    std::string type(type_names[value.index()]);
    if (param.limits.max > param.limits.min && !type.starts_with("colour") && type != "gradient")
        type += fmt::format(", {} to {}", number_text(param.limits.min), number_text(param.limits.max));
    return type;
}

std::string section(const Table& table) {
    const bool keyable = std::any_of(table.params.begin(), table.params.end(),
                                     [](const Param& param) { return param.reach != Reach::none; });
    std::string text = fmt::format("\n## {}\n\n", table.name);
    if (table.has_short_form) text += fmt::format("A bare value stands for `{}`.\n\n", table.params.front().key);
    text += fmt::format("| key | type | unit | default | meaning |{}\n|---|---|---|---|---|{}\n",
                        keyable ? " keys reach |" : "", keyable ? "---|" : "");
    for (const Param& param : table.params) {
        const Value value = param.in(table.defaults);
        const bool nested = std::holds_alternative<Group>(value) || std::holds_alternative<List>(value);
        text += fmt::format("| `{}` | {} | {} | {} | {} |", param.key, type_of(param, value), param.unit,
                            nested ? "" : '`' + write_value(param, value) + '`', param.help);
        if (keyable) text += param.reach == Reach::none ? " |" : param.reach == Reach::living ? " living |" : " new |";
        text += '\n';
    }
    return text;
}

class ReferenceCommand : public Command {
public:
    void declare(Options& /*options*/) override {}

    int run() override {
        std::string text(introduction);
        for (const Table* table : all_tables()) text += section(*table);
        text += "\n## Built-in textures\n\n| texture | flipbook | look |\n|---|---|---|\n";
        for (const BuiltinTexture& texture : builtin_textures())
            text += fmt::format(
                "| `builtin:{}` | {} | {} |\n", texture.name,
                texture.columns * texture.rows > 1 ? fmt::format("{} × {}", texture.columns, texture.rows) : "",
                texture.help);
        print_output(text);
        return exit_success;
    }
};

const CommandEntry reference_entry("reference", "Print every preset key, as Markdown", make_command<ReferenceCommand>);

} // namespace
} // namespace hibana
