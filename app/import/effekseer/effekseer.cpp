#include "app/import/effekseer/effekseer.hpp"

#include "app/import/common/numbers.hpp"
#include "app/import/effekseer/node.hpp"
#include "app/import/effekseer/project.hpp"
#include "app/import/effekseer/upgrade.hpp"
#include "core/desc/hierarchy.hpp"
#include "core/preset/json_scan.hpp"
#include "core/preset/limits.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

namespace hibana::effekseer {
namespace {

constexpr size_t most_nodes_named = 5; // in one warning

// Parents come before their children, which is also the order that Effekseer draws in.
class NodeTree {
public:
    explicit NodeTree(const Element& root) { add_children(root, nullptr, 1); }

    std::deque<Node> nodes;

private:
    void add_children(const Element& settings, Node* parent, int depth) {
        for (const Element child : settings["Children"].xml().children("Node")) {
            if (depth > max_hierarchy_depth)
                throw InputError(fmt::format("its nodes are nested more than {} deep", max_hierarchy_depth));
            if (nodes.size() == most_emitters)
                throw InputError(fmt::format("it has more than {} nodes", most_emitters));
            Node& node = nodes.emplace_back(Node{.settings = child, .parent = parent});
            node.emitter.name = unique_name(child["Name"].text());
            node.matters = node.shown = child["IsRendered"].flag(true) && node.renderer() != Renderer::none;
            add_children(child, &node, depth + 1);
            if (!parent) continue;
            node.emitter.parent = parent->emitter.name;
            parent->children.push_back(&node);
            parent->matters |= node.matters;
        }
    }

    // Effekseer's names may repeat, and an emitter's may not.
    std::string unique_name(std::string name) {
        std::erase_if(name, [](char c) { return static_cast<uint8_t>(c) < ' '; });
        name.resize(std::min(name.size(), max_name_bytes - 8));
        while (!is_utf8(name)) name.pop_back();
        if (name.empty()) name = "Node";
        std::string unique = name;
        while (!repeats_.try_emplace(unique, 1).second) unique = fmt::format("{} {}", name, ++repeats_[name]);
        return unique;
    }

    std::map<std::string, int> repeats_; // of each name that is taken
};

void note_what_has_no_counterpart(Node& node) {
    if (node["SoundValues/Type"].integer() != 0) node.lose("sounds are left out; a game can play them on birth events");
    if (node["GpuParticles/Enabled"].flag())
        node.lose("GPU particles are left out; a child emitter can take their place");
    if (node["KillRulesValues/Type"].integer() != 0)
        node.lose("kill rules are left out; a collider can take their place");
    if (node["CommonValues/LodParameter/MatchingLODs"].integer(15) != 15) node.lose("every level of detail is shown");
    const auto is_equation = [](const pugi::xml_node& setting) {
        return std::string_view(setting.name()).starts_with("DynamicEquation");
    };
    for (const pugi::xml_node& group : node.settings.xml().children())
        if (std::string_view(group.name()) != "Children" && group.find_node(is_equation))
            node.lose("dynamic parameters keep their written values; `bindings` can take their place");
}

// Each kind of loss is one warning, which names its nodes.
void warn_of_losses(const std::deque<Node>& nodes, SourceFile& source) {
    std::map<std::string, std::vector<std::string>> names;
    for (const Node& node : nodes)
        for (const std::string& loss : std::set(node.losses.begin(), node.losses.end()))
            names[loss].push_back(in_quotes(node.emitter.name));
    for (const auto& [loss, all] : names) {
        std::string listed = all.size() > 1 ? "nodes " : "node ";
        for (size_t i = 0; i < std::min(all.size(), most_nodes_named); ++i) listed += (i ? ", " : "") + all[i];
        if (all.size() > most_nodes_named) listed += fmt::format(" and {} more", all.size() - most_nodes_named);
        source.warn(listed + ": " + loss);
    }
}

FramingHints framing_of(const std::deque<Node>& nodes) {
    double end = 1, filled = 1;
    for (const Node& node : nodes) {
        if (!node.shown) continue;
        end = std::max(end, time_of_last_death(node));
        filled = std::max(filled, time_to_fill_out(node));
    }
    return {.seconds = (std::isinf(end) ? filled : end) / frames_per_second,
            .endless = std::isinf(end),
            .has_geometry = true};
}

Conversion convert_project(SourceFile& source, const ImportOptions& options) {
    pugi::xml_document document;
    read_project(source, document);
    const Element project = document.child("EffekseerProject");
    if (is_newer_than_known(project))
        source.warn(
            "the file is from a version after Effekseer 1.80, and settings that are new since then are left out");
    upgrade(project);

    NodeTree tree(project["Root"]);
    EffectDesc effect{.scale = options.scale};
    Resources resources(source);
    for (Node& node : tree.nodes) read_timing(node);
    for (Node& node : tree.nodes) {
        node.emitter.enabled = node.matters;
        convert_placement(node);
        convert_spawn_shape(node, resources);
        convert_forces(node, project, effect);
        convert_geometry(node, resources);
        convert_material(node, resources);
        convert_timing(node);
        note_what_has_no_counterpart(node);
    }
    warn_of_losses(tree.nodes, source);

    std::multimap<int, const Node*> by_priority;
    for (const Node& node : tree.nodes) by_priority.emplace(node["DepthValues/DrawingPriority"].integer(), &node);
    for (const auto& [priority, node] : by_priority) effect.emitters.push_back(node->emitter);
    return {std::move(effect), framing_of(tree.nodes)};
}

} // namespace
} // namespace hibana::effekseer

namespace hibana {

Conversion convert_effekseer(SourceFile& source, const ImportOptions& options) {
    if (source.bytes().starts_with("SKFE"))
        source.refuse("this is an .efk file, which Effekseer exports for games without the editable data; import the "
                      ".efkefc or .efkproj that it was made from");
    if (options.rate || options.burst) source.warn("--rate and --burst do not apply to an effect with its own timing");
    try {
        return effekseer::convert_project(source, options);
    } catch (const InputError& error) {
        source.fail(error.what());
    }
}

} // namespace hibana
