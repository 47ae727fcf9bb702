// Dear ImGui, and all that differs between 1.86 (Debian 12) and the newest (conda-forge).
#pragma once

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <cstdint>
#include <span>

namespace hibana {

// ---- Input: members of ImGuiIO until 1.86, and events since.

#if IMGUI_VERSION_NUM >= 18900
inline constexpr ImGuiKey keypad_enter_key = ImGuiKey_KeypadEnter;

inline void prepare_input() { ImGui::GetIO().ConfigInputTrickleEventQueue = false; } // InputQueue does that
inline void feed_pointer(ImVec2 at) { ImGui::GetIO().AddMousePosEvent(at.x, at.y); }
inline void feed_button(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
inline void feed_wheel(ImVec2 turn) { ImGui::GetIO().AddMouseWheelEvent(turn.x, turn.y); }
inline void feed_key(ImGuiKey key, bool down) { ImGui::GetIO().AddKeyEvent(key, down); }
inline void feed_modifiers(bool ctrl, bool shift, bool alt) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, ctrl);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Alt, alt);
}
#else
inline constexpr ImGuiKey keypad_enter_key = ImGuiKey_KeyPadEnter;

inline void prepare_input() {
    for (int key = 0; key < ImGuiKey_COUNT; ++key) ImGui::GetIO().KeyMap[key] = key;
}
inline void feed_pointer(ImVec2 at) { ImGui::GetIO().MousePos = at; }
inline void feed_button(int button, bool down) { ImGui::GetIO().MouseDown[button] = down; }
inline void feed_wheel(ImVec2 turn) {
    ImGui::GetIO().MouseWheelH += turn.x;
    ImGui::GetIO().MouseWheel += turn.y;
}
inline void feed_key(ImGuiKey key, bool down) { ImGui::GetIO().KeysDown[key] = down; }
inline void feed_modifiers(bool ctrl, bool shift, bool alt) {
    ImGui::GetIO().KeyCtrl = ctrl;
    ImGui::GetIO().KeyShift = shift;
    ImGui::GetIO().KeyAlt = alt;
}
#endif

template <const char* (*get)(), void (*set)(const char*)>
void use_clipboard() {
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return get(); };
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { set(text); };
#else
    ImGui::GetIO().GetClipboardTextFn = [](void*) { return get(); };
    ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { set(text); };
#endif
}

// `moved` gets the top of the text caret, whenever that has moved.
template <void (*moved)(ImVec2)>
void report_caret_to() {
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_SetImeDataFn = [](ImGuiContext*, ImGuiViewport*, ImGuiPlatformImeData* caret) {
        moved(caret->InputPos);
    };
#elif IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().SetPlatformImeDataFn = [](ImGuiViewport*, ImGuiPlatformImeData* caret) { moved(caret->InputPos); };
#else
    ImGui::GetIO().ImeSetInputScreenPosFn = [](int x, int y) { moved({float(x), float(y)}); };
#endif
}

// ---- Fonts: one atlas of chosen glyphs at one density until 1.91, and drawn on demand since.

#if IMGUI_VERSION_NUM >= 19200
inline constexpr bool fonts_grow_on_demand = true;

inline void upload_fonts(float) {}
inline void push_font(ImFont* font) { ImGui::PushFont(font, font->LegacySize); }
#else
inline constexpr bool fonts_grow_on_demand = false;

inline void upload_fonts(float density) {
    ImGui::GetIO().FontGlobalScale = 1 / density;
    ImGui_ImplOpenGL3_NewFrame(); // the first time, this makes the backend's own objects
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}
inline void push_font(ImFont* font) { ImGui::PushFont(font); }
#endif

// ---- Drawing.

inline void draw_polyline(std::span<const ImVec2> points, ImU32 color, float thickness) {
    const int count = static_cast<int>(points.size());
#if IMGUI_VERSION_NUM >= 19280
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), count, color, thickness);
#else
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), count, color, ImDrawFlags_None, thickness);
#endif
}

// A pointer in older versions, and an integer in newer ones.
inline ImTextureID texture_id(uint32_t gl_name) { return (ImTextureID)(uintptr_t)gl_name; }

} // namespace hibana
