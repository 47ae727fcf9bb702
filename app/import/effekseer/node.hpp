// One of an effect's nodes on its way to being an emitter, and the steps that convert it.
#pragma once

#include "app/import/effekseer/element.hpp"
#include "app/import/effekseer/kinds.hpp"
#include "app/import/effekseer/resources.hpp"
#include "core/desc/effect_desc.hpp"

namespace hibana::effekseer {

// When a node gives birth and how long its particles last, in frames. Endless numbers are infinite.
struct Timing {
    Range offset, interval, life; // `life` is what easings span
    double count = 1;             // for each parent particle
    double span = 0;              // the longest that a particle lasts, after every rule that removes it
};

struct Node {
    Element settings;
    Node* parent = nullptr;
    std::vector<Node*> children;
    bool shown = false;   // it is drawn itself
    bool matters = false; // it or a descendant is drawn. Effekseer plays no other
    Timing timing;
    EmitterDesc emitter;
    std::vector<std::string> losses; // what is not carried over exactly

    Element operator[](const std::string& path) const { return settings[path]; }
    Renderer renderer() const { return settings["DrawingValues/Type"].choice(Renderer::sprite); }
    void lose(std::string what) { losses.push_back(std::move(what)); }
};

// read_timing is done for all nodes first. The others follow in this order, for each node after its parent.
void read_timing(Node& node);
void convert_placement(Node& node);
void convert_spawn_shape(Node& node, Resources& resources);
void convert_forces(Node& node, const Element& project, EffectDesc& effect);
void convert_geometry(Node& node, Resources& resources);
void convert_material(Node& node, Resources& resources);
void convert_timing(Node& node);

// In frames, from the effect's start, or infinity.
double time_of_last_death(const Node& node);
// The same if every endless node gave birth only until its first particle died.
double time_to_fill_out(const Node& node);

} // namespace hibana::effekseer
