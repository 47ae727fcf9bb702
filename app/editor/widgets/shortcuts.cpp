#include "app/editor/widgets/shortcuts.hpp"

#include "app/platform/keyboard.hpp"
#include "app/platform/main_loop.hpp"

#include <GLFW/glfw3.h>

#include <vector>

namespace hibana {
namespace {

constexpr int ctrl = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;

struct Binding {
    std::string_view command;
    std::vector<KeyPress> keys; // the first is the one that is shown
};

const Binding bindings[] = {
    {"new", {{'N', ctrl}}},
    {"gallery", {{'G', ctrl}}},
    {"open", {{'O', ctrl}}},
    {"save", {{'S', ctrl}}},
    {"save_as", {{'S', ctrl | shift}}},
    {"export", {{'E', ctrl}}},
    {"quit", {{'Q', ctrl}}},
    {"undo", {{'Z', ctrl}}},
    {"redo", {{'Z', ctrl | shift}, {'Y', ctrl}}},
    {"copy", {{'C', ctrl}}},
    {"paste", {{'V', ctrl}}},
    {"duplicate", {{'D', ctrl}}},
    {"group", {{'G', ctrl | shift}}},
    {"select_all", {{'A', ctrl}}},
    {"move", {{'W'}}},
    {"turn", {{'E'}}},
    {"scale", {{'R'}}},
    {"curves", {{'C'}}},
    {"rename", {{GLFW_KEY_F2}}},
    {"move_up", {{GLFW_KEY_UP, ctrl}}},
    {"move_down", {{GLFW_KEY_DOWN, ctrl}}},
    {"delete", {{GLFW_KEY_DELETE}}},
    {"find_a_parameter", {{'F', ctrl}}},
    {"variations", {{'R', ctrl}}},
    {"frame_all", {{'F'}}},
    {"restart", {{GLFW_KEY_HOME}}},
    {"one_frame_back", {{GLFW_KEY_LEFT}}},
    {"one_frame_on", {{GLFW_KEY_RIGHT}}},
    {"shortcuts", {{GLFW_KEY_F1}}},
    {"select_above", {{GLFW_KEY_UP}}},
    {"select_below", {{GLFW_KEY_DOWN}}},
    {"noise_plane", {{'1', ctrl}}},
    {"waves", {{'2', ctrl}}},
    {"scene", {{'3', ctrl}}},
    {"timeline", {{'4', ctrl}}},
    {"handles", {{'G'}}},
    {"compare_with_saved", {{'B'}}},
    {"play", {{GLFW_KEY_SPACE}}},
    {"loop", {{'L'}}},
};

constexpr std::pair<int, const char*> key_names[] = {
    {GLFW_KEY_SPACE, "Space"}, {GLFW_KEY_DELETE, "Delete"}, {GLFW_KEY_HOME, "Home"},
    {GLFW_KEY_LEFT, "Left"},   {GLFW_KEY_RIGHT, "Right"},   {GLFW_KEY_UP, "Up"},
    {GLFW_KEY_DOWN, "Down"},   {GLFW_KEY_F1, "F1"},         {GLFW_KEY_F2, "F2"}};

} // namespace

std::span<const KeyPress> shortcuts_of(std::string_view command) {
    if (runs_in_browser && (command == "new" || command == "quit")) return {}; // it keeps those keys for itself
    for (const Binding& binding : bindings)
        if (binding.command == command) return binding.keys;
    return {};
}

std::string shortcut_text(std::string_view command) {
    const auto keys = shortcuts_of(command);
    if (keys.empty()) return {};
    const KeyPress press = keys.front();
    std::string name(1, static_cast<char>(press.key));
    for (const auto& key : key_names)
        if (key.first == press.key) name = key.second;
    const char* shortcut_key = shortcuts_use_command_key() ? "Cmd+" : "Ctrl+";
    return std::string(press.modifiers & ctrl ? shortcut_key : "") + (press.modifiers & shift ? "Shift+" : "") + name;
}

std::string with_shortcut(std::string_view help, std::string_view command) {
    return std::string(help) + " (" + shortcut_text(command) + ")";
}

} // namespace hibana
