#include "app/import/effekseer/upgrade.hpp"

#include "app/import/effekseer/kinds.hpp"

namespace hibana::effekseer {
namespace {

// Orders versions: "1.60α2" gives 160002, "1.60β1" 160011, and "1.6" or "1.60e" 160030.
int version_number(std::string_view text) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    int number = 0, digits = 0;
    for (; !text.empty() && (is_digit(text[0]) || text[0] == '.'); text.remove_prefix(1))
        if (text[0] != '.' && ++digits <= 4) number = number * 10 + (text[0] - '0');
    for (; digits < 4; ++digits) number *= 10;

    int stage = 0;
    for (const std::string_view mark : {"α", "β", "RC"}) {
        if (text.starts_with(mark) && is_digit(text.back())) return number * 100 + stage + (text.back() - '0');
        stage += 10;
    }
    return number * 100 + stage;
}

// The element at this path, made if need be.
pugi::xml_node make(const Element& from, std::string_view path) {
    pugi::xml_node node = from.xml();
    for (size_t begin = 0, end = 0; end != path.npos; begin = end + 1) {
        end = path.find('/', begin);
        const std::string name(path.substr(begin, end - begin));
        node = node.child(name.c_str()) ? node.child(name.c_str()) : node.append_child(name.c_str());
    }
    return node;
}

template <class Value>
void set(const Element& from, std::string_view path, Value value) {
    if constexpr (std::is_enum_v<Value>) make(from, path).text() = static_cast<int>(value);
    else make(from, path).text() = value;
}

// Replaces what is at `new_path`, if there is anything to move.
void move(const Element& from, const std::string& old_path, const std::string& new_path) {
    pugi::xml_node moved = from[old_path].xml();
    if (!moved) return;
    const pugi::xml_node replaced = make(from, new_path);
    moved.set_name(replaced.name());
    replaced.parent().insert_move_after(moved, replaced);
    replaced.parent().remove_child(replaced);
}

Renderer renderer_of(const Element& node) { return node["DrawingValues/Type"].choice(Renderer::sprite); }

void move_texture_out_of_renderer(const Element& node) {
    const Renderer renderer = renderer_of(node);
    const std::string old = renderer == Renderer::ring     ? "DrawingValues/Ring/"
                            : renderer == Renderer::ribbon ? "DrawingValues/Ribbon/"
                                                           : "DrawingValues/Sprite/";
    for (const std::string key : {"ColorTexture", "AlphaBlend"}) move(node, old + key, "RendererCommonValues/" + key);
}

void make_materials(const Element& node) {
    const Element common = node["RendererCommonValues"];
    if (!common) return;
    if (renderer_of(node) == Renderer::model && node["DrawingValues/Model/Lighting"].flag(true))
        set(common, "Material", Material::lit);
    else if (common["Distortion"].flag()) set(common, "Material", Material::distortion);
}

// A ring had one angle, which opened either side of its top.
void make_crescent(const Element& node) {
    const Element ring = node["DrawingValues/Ring"];
    const int type = ring["ViewingAngle"].integer();
    if (renderer_of(node) != Renderer::ring || (type == 0 && ring["ViewingAngle_Fixed"].number(360) == 360)) return;
    set(ring, "RingShape/Type", 1);
    for (const float side : {-0.5f, 0.5f}) {
        const std::string angle = side < 0 ? "RingShape/Crescent/StartingAngle" : "RingShape/Crescent/EndingAngle";
        set(ring, angle, type);
        set(ring, angle + "_Fixed", 270 + side * ring["ViewingAngle_Fixed"].number(360));
        for (const std::string form : {"_Random", "_Easing/Start", "_Easing/End"}) {
            const Range opening = ring["ViewingAngle" + form].range(360);
            set(ring, angle + form + "/Min", 270 + side * opening.min);
            set(ring, angle + form + "/Max", 270 + side * opening.max);
        }
    }
}

// Effekseer leaves colour curves out of this, so that their frames become percent. That is kept.
void time_curves_in_frames(const Element& node) {
    for (const std::string curve :
         {"LocationValues/LocationFCurve/FCurve", "RotationValues/RotationFCurve/FCurve", "ScalingValues/FCurve/FCurve",
          "RendererCommonValues/UVFCurve/Start", "RendererCommonValues/UVFCurve/Size"}) {
        const Element keys = node[curve + "/Keys"];
        if (!keys) continue;
        set(keys, "Timeline", Timeline::frames);
        for (const char* axis : axis_names)
            if (!keys[axis]["Sampling"]) set(make(keys, axis), "Sampling", 5);
    }
}

void group_flipbook(const Element& node) {
    const Element common = node["RendererCommonValues"];
    if (common["UVAnimation/AnimationParams"]) return;
    move(common, "UVAnimation", "AnimationParams");
    move(common, "AnimationParams", "UVAnimation/AnimationParams");
}

void make_force_fields(const Element& node) {
    const Element forces = node["LocationAbsValues"];
    if (const int type = forces["Type"].integer(); type == 1 || type == 2) {
        set(forces, "LocalForceField4/Type", type == 1 ? Field::gravity : Field::homing);
        move(forces, "AttractiveForce/Force", "LocalForceField4/Power");
        for (const std::string key : {"Gravity", "AttractiveForce"}) move(forces, key, "LocalForceField4/" + key);
    }
    for (const std::string slot : {"1", "2", "3"}) {
        const Element field = forces["LocalForceField" + slot];
        if (const auto type = field["Type"].choice<Field>(); type == Field::turbulence) {
            set(field, "Power", 10 * field["Power"].number(field["Turbulence/Strength"].number(0.1f)));
            set(field, "Turbulence/TurbulenceType", 1);
        } else if (type == Field::vortex) {
            set(field, "Power", field["Power"].number(1) / 5);
            set(field, "Vortex/VortexType", 1);
        }
    }
}

void move_switches_into_groups(const Element& node) {
    const Element advanced = node["AdvancedRendererCommonValuesValues"];
    move(advanced, "EnableAlphaTexture", "AlphaTextureParam/Enabled");
    move(advanced, "EnableFalloff", "FalloffParam/Enabled");
    move(advanced, "SoftParticleDistance", "SoftParticleParams/Distance");
    if (advanced["SoftParticleParams"]) set(advanced, "SoftParticleParams/Enabled", true);
    if (advanced["AlphaCutoffParam"]) set(advanced, "AlphaCutoffParam/Enabled", true);
}

void move_color(const Element& drawing, const std::string& old_name, const std::string& new_name) {
    move(drawing, old_name, new_name + "/Type");
    for (const std::string form : {"Fixed", "Random", "Easing", "FCurve"})
        move(drawing, old_name + '_' + form, new_name + '/' + form);
}

void share_colors(const Element& node) {
    if (renderer_of(node) == Renderer::sprite) move_color(node["DrawingValues"], "Sprite/ColorAll", "ColorAll");
    if (renderer_of(node) == Renderer::model) move_color(node["DrawingValues"], "Model/Color", "ColorAll");
}

void share_track_colors(const Element& node) {
    for (const std::string place : {"Left", "LeftMiddle", "Center", "CenterMiddle", "Right", "RightMiddle"})
        move_color(node["DrawingValues"], "Track/Color" + place, "TrailColor" + place);
}

void group_generation_and_removal(const Element& node) {
    const Element common = node["CommonValues"];
    for (const std::string key : {"WhenLifeIsExtinct", "WhenParentIsRemoved", "WhenAllChildrenAreRemoved"})
        move(common, "Remove" + key, "Removal/" + key);
    for (const std::string key : {"GenerationTime", "GenerationTimeOffset"}) move(common, key, "Generation/" + key);
    for (const std::string key : {"ToStartGeneration", "ToStopGeneration"})
        move(common, "TriggerParam/" + key, "Generation/" + key);
    move(common, "TriggerParam/ToRemove", "Removal/TriggerToRemove");
}

struct Step {
    std::string_view before; // the first version that does not need it
    void (*apply)(const Element& node);
};

constexpr Step upgrade_steps[] = {
    {"1.50β3", make_materials}, {"1.50", make_crescent},        {"1.50", time_curves_in_frames},
    {"1.60α1", group_flipbook}, {"1.60α3", make_force_fields},  {"1.60α6", move_switches_into_groups},
    {"1.70α1", share_colors},   {"1.70α2", share_track_colors}, {"1.80β2", group_generation_and_removal}};

void upgrade_children(const Element& parent, int version, int layout) {
    for (const Element node : parent["Children"].xml().children("Node")) {
        move(node, "DrawingValues/Stripe", "DrawingValues/Ribbon");
        if (layout < 3) move_texture_out_of_renderer(node);
        for (const Step& step : upgrade_steps)
            if (version < version_number(step.before)) step.apply(node);
        upgrade_children(node, version, layout);
    }
}

} // namespace

bool is_newer_than_known(const Element& project) {
    return version_number(project["ToolVersion"].text()) >= version_number("1.81α1");
}

void upgrade(const Element& project) {
    upgrade_children(project["Root"], version_number(project["ToolVersion"].text()), project["Version"].integer());
}

} // namespace hibana::effekseer
