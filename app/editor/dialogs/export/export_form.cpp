#include "app/editor/dialogs/export/export_form.hpp"

#include "app/editor/widgets/widgets.hpp"

namespace hibana {
namespace {

constexpr float label_width = 104;

template <class T>
using Choices = std::vector<std::pair<std::string, T>>;

std::string probe_name(std::string_view key) { return "export." + std::string(key); }

// Returns the room that is left for the control.
float label(std::string_view key, std::string_view help) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    text(caption(key), palette::muted);
    tooltip(help);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + label_width);
    return ImGui::GetContentRegionAvail().x;
}

void heading(std::string_view title) {
    ImGui::Spacing();
    bold_text(title);
}

template <class T>
bool choice_row(std::string_view key, T& value, const Choices<T>& choices, std::string_view help) {
    const auto current = std::find_if(choices.begin(), choices.end(), [&](const auto& c) { return c.second == value; });
    const float width = label(key, help);
    if (!begin_combo(probe_name(key), current == choices.end() ? "" : current->first, width)) return false;
    bool picked = false;
    for (const auto& choice : choices) {
        if (!menu_item(probe_name(key) + "." + choice.first, choice.first, {}, choice.second == value)) continue;
        value = choice.second;
        picked = true;
    }
    ImGui::EndPopup();
    return picked;
}

template <class Number>
bool number_row(std::string_view key, Number& value, const NumberStyle& style, std::string_view help) {
    return number_field(probe_name(key), value, style, label(key, help));
}

bool switch_row(std::string_view key, bool& on, std::string_view help) {
    label(key, help);
    const IdScope id(key);
    const bool changed = ImGui::Checkbox("##on", &on);
    probe_item(probe_name(key));
    tooltip(help);
    return changed;
}

void pair_row(std::string_view key, uint32_t& across, uint32_t& down, const NumberStyle& style, std::string_view help) {
    constexpr float gap = 4;
    const float width = (label(key, help) - gap) / 2;
    number_field(probe_name(key) + ".x", across, style, width);
    ImGui::SameLine(0, gap);
    number_field(probe_name(key) + ".y", down, style, width);
}

// Until it is set, the value is left for the export to choose.
template <class Number>
void optional_row(std::string_view key, std::optional<Number>& value, Number usual, const NumberStyle& style,
                  std::string_view help) {
    const float width = label(key, help);
    if (!value) {
        if (button(probe_name(key) + ".set", "Automatic", width)) value = usual;
        return tooltip(help, "Click to set it yourself.");
    }
    number_field(probe_name(key), *value, style, width - ImGui::GetFrameHeight());
    ImGui::SameLine(0, 0);
    if (icon_button(probe_name(key) + ".unset", icon::close, "Back to automatic")) value.reset();
}

template <class Desc>
Choices<std::string> names_of(const std::vector<Desc>& parts) {
    Choices<std::string> names;
    for (const Desc& part : parts) names.emplace_back(part.name, part.name);
    return names;
}

NumberStyle pixels_up_to(double limit, double usual) {
    return {.limits = {1, limit}, .slider = {16, usual}, .unit = "px", .logarithmic = true};
}

void columns_row(uint32_t& columns) {
    std::optional<uint32_t> chosen = columns > 0 ? std::optional(columns) : std::nullopt;
    optional_row("columns", chosen, 8u, {{1, max_sheet_frames}, {1, 32}}, "Frames across the sheet.");
    columns = chosen.value_or(0);
}

void timing_rows(BakeSettings& bake) {
    heading("Time");
    switch_row("loop", bake.loop, "Repeat births and noise with the duration, so that the frames loop exactly.");
    number_row("start", bake.start, {{0, max_bake_seconds}, {0, 5}, "s"}, "How long to play before the first frame.");
    optional_row("duration", bake.duration, 2.0, {{0.02, max_bake_seconds}, {0.1, 10}, "s"},
                 "Automatic: until the effect ends, or a period that suits it.");
    optional_row("frames", bake.frames, 64u, {{1, max_sheet_frames}, {1, 128}},
                 "How many frames span the duration. Automatic: as many as the frame rate makes.");
    if (bake.frames) return bake.fps.reset();
    double fps = bake.fps.value_or(30);
    if (number_row("frame_rate", fps, {{1, max_bake_fps}, {1, 60}, "fps", true}, "Frames a second.")) bake.fps = fps;
}

void picture_rows(BakeSettings& bake, bool has_bloom) {
    heading("Picture");
    pair_row("frame_size", bake.width, bake.height, pixels_up_to(max_frame_side, 1024), "Width and height of a frame.");
    choice_row("framing", bake.framing, {{"Fit the effect", Framing::automatic}, {"The whole view", Framing::camera}},
               "Both look from the same direction. Fitting never clips.");
    number_row("zoom", bake.zoom, {{min_bake_zoom, max_bake_zoom}, {0.5, 3}, "×"},
               "Above 1, gives up stray sparks for a larger picture of the rest.");
    number_row("supersample", bake.supersample, {{1, max_supersample}, {1, 4}, "×"}, "Samples across each pixel.");
    Choices<BakeAlpha> alphas{{"Straight", BakeAlpha::straight}, {"On the background", BakeAlpha::opaque}};
    if (bake.format != BakeFormat::webp) alphas.insert(alphas.begin(), {"Premultiplied", BakeAlpha::premultiplied});
    BakeAlpha alpha = bake.chosen_alpha();
    if (choice_row("alpha", alpha, alphas,
                   "Premultiplied keeps glow and smoke right over any background, but the engine must blend it as "
                   "such. Straight works everywhere, and dims bright backgrounds where the effect glows."))
        bake.alpha = alpha;
    if (has_bloom)
        switch_row("bloom", bake.bloom, "Include the preview's bloom. Leave it out if the game has its own.");
}

void view_rows(ExportRequest& request, const ExportScreen& screen, bool& leave_out_hidden) {
    Choices<std::optional<CameraDesc>> views{{"The preset's camera", {}}};
    if (screen.camera) views.emplace_back("As on screen", screen.camera);
    if (request.camera && request.camera != screen.camera) views.emplace_back("As chosen before", request.camera);
    if (views.size() > 1) choice_row("view", request.camera, views, "Where the effect is seen from.");
    if (screen.hides_emitters())
        choice_row("hidden", leave_out_hidden, {{"Left out", true}, {"Included", false}},
                   "The emitters that the outline hides. This is not saved.");
}

void effect_form(ExportRequest& request, const ExportScreen& screen, bool& leave_out_hidden) {
    BakeSettings& bake = request.bake;
    if (choice_row("format", bake.format,
                   {{"Sprite sheet", BakeFormat::sheet},
                    {"Numbered frames", BakeFormat::sequence},
                    {"Animated WebP", BakeFormat::webp}},
                   "A sheet comes with a JSON atlas that PixiJS and Phaser read. WebP is for sharing."))
        bake.alpha.reset();
    if (bake.format == BakeFormat::webp) number_row("quality", bake.quality, {{0, 100}, {0, 100}}, "100 is lossless.");
    view_rows(request, screen, leave_out_hidden);
    timing_rows(bake);
    picture_rows(bake, request.desc.preview.bloom.strength > 0);
    if (bake.format != BakeFormat::sheet) return;
    heading("Sheet");
    columns_row(bake.columns);
    number_row("padding", bake.padding, {{0, max_padding}, {0, 16}, "px"}, "Round each frame, against bleeding.");
    switch_row("power_of_two", bake.power_of_two, "Round the sheet's width and height up to powers of two.");
}

void field_row(ExportRequest& request) {
    choice_row("field", request.noise.field, names_of(request.desc.fields), "The noise field to export.");
}

void map_rows(ExportRequest& request) {
    NoiseSettings& noise = request.noise;
    if (choice_row("content", noise.map,
                   {{"Height", NoiseMap::height},
                    {"Gradient colours", NoiseMap::color},
                    {"Normal map", NoiseMap::normal},
                    {"Fields in channels", NoiseMap::packed},
                    {"Texture set", NoiseMap::set}},
                   "What the pixels hold. A set is colour, height, normal and packed channels, as files that match.") &&
        noise.channels == NoiseSettings().channels)
        for (size_t i = 0; i < std::min<size_t>(3, request.desc.fields.size()); ++i)
            noise.channels[i] = request.desc.fields[i].name;

    if (noise.map != NoiseMap::packed) field_row(request);
    if (noise.map == NoiseMap::packed || noise.map == NoiseMap::set) {
        Choices<std::string> fields = names_of(request.desc.fields);
        fields.insert(fields.begin(), {"(none)", ""});
        const char* keys[] = {"red", "green", "blue", "alpha"};
        for (size_t i = 0; i < 4; ++i) choice_row(keys[i], noise.channels[i], fields, "The field in this channel.");
    }
    if (noise.map != NoiseMap::normal && noise.map != NoiseMap::set) return;
    choice_row("convention", noise.convention,
               {{"OpenGL (green up)", NormalConvention::opengl}, {"DirectX (green down)", NormalConvention::directx}},
               "OpenGL for Unity, Godot and three.js; DirectX for Unreal.");
    number_row("strength", noise.strength, {{-100, 100}, {0, 2}}, "How many cells high a value of 1 stands.");
}

void noise_format_rows(ExportRequest& request) {
    using Format = std::pair<std::string, uint32_t>;
    Format format{request.noise_extension, request.noise.depth};
    choice_row("format", format,
               {{request.noise.map == NoiseMap::set ? "PNG, 16-bit height" : "PNG, 8 bits", {".png", 0}},
                {"PNG, 16 bits", {".png", 16}},
                {"EXR, float", {".exr", 0}},
                {"Raw, 16 bits", {".r16", 0}},
                {"Raw, float", {".f32", 0}},
                {"CSV", {".csv", 0}}},
               "Float formats and CSV hold the field's own values. Terrain tools read 16-bit raw files.");
    std::tie(request.noise_extension, request.noise.depth) = format;
    if (request.noise.map == NoiseMap::normal || (format.first != ".png" && format.first != ".r16"))
        request.noise.levels = Levels::fixed;
    else
        choice_row("levels", request.noise.levels, {{"Fixed", Levels::fixed}, {"Peak", Levels::peak}},
                   "Fixed maps -1 to 1 to the full range. Peak scales to the plane's largest value.");
}

void area_rows(NoiseSettings& noise) {
    heading("Area");
    pair_row("size", noise.width, noise.height, pixels_up_to(max_noise_side, 8192), "Across all the field's cells.");
    bool cropped = noise.crop.has_value();
    if (switch_row("crop", cropped, "Export only a part. Crops of one size join exactly."))
        noise.crop =
            cropped ? std::optional(PixelRect{0, 0, (noise.width + 1) / 2, (noise.height + 1) / 2}) : std::nullopt;
    if (auto& crop = noise.crop) {
        pair_row("crop_from", crop->x, crop->y, {{0, max_noise_side}, {0, double(noise.width)}, "px"}, "Left and top.");
        pair_row("crop_size", crop->width, crop->height, pixels_up_to(max_noise_side, 8192), "Width and height.");
    }
    switch_row("shared_edge", noise.shared_edge,
               "Add the next tile's first row and column: 1024 gives terrain's 1025.");
}

void sheet_rows(NoiseSettings& noise) {
    heading("Time and depth");
    number_row("time", noise.time, {{0, 1e6}, {0, 10}, "s"}, "The moment of an animated field.");
    choice_row(
        "sheet", noise.sheet,
        {{"One picture", NoiseSheet::none}, {"Animation", NoiseSheet::animation}, {"3D volume", NoiseSheet::volume}},
        "Frames of the field's animation, or slices through a 3D field, on one sheet.");
    if (noise.sheet == NoiseSheet::none) return;
    number_row(noise.sheet == NoiseSheet::volume ? "slices" : "frames", noise.frames, {{1, max_sheet_frames}, {1, 128}},
               "How many the sheet holds.");
    columns_row(noise.columns);
    if (noise.sheet == NoiseSheet::volume) return;
    std::optional<double> duration = noise.duration > 0 ? std::optional(noise.duration) : std::nullopt;
    optional_row("duration", duration, 4.0, {{0.05, 3600}, {0.1, 10}, "s"}, "Automatic: the field's period.");
    noise.duration = duration.value_or(0);
    switch_row("loop", noise.loop, "Make the animation loop, even if the field does not.");
}

} // namespace

void draw_export_kinds(ExportKind& kind) {
    const std::tuple<const char*, const char*, ExportKind> tabs[] = {{"effect", "Effect frames", ExportKind::effect},
                                                                     {"noise", "Noise texture", ExportKind::noise},
                                                                     {"wave", "Wave", ExportKind::wave},
                                                                     {"shader", "Shader", ExportKind::shader},
                                                                     {"pack", "Packed preset", ExportKind::pack}};
    for (const auto& [key, title, meaning] : tabs) {
        ImGui::SameLine(0, meaning == ExportKind::effect ? 16 : 2);
        const Area hit = area(probe_name("kind.") + key, {text_width(title) + 20, ImGui::GetFrameHeight()});
        if (kind == meaning || hit.hovered)
            fill_box(hit.box, kind == meaning ? palette::selected : palette::control, 4);
        draw_text_in(hit.box, title, kind == meaning ? palette::text : palette::muted, 0.5f);
        if (hit.clicked) kind = meaning;
    }
}

void draw_export_form(ExportRequest& request, const ExportScreen& screen, bool& leave_out_hidden) {
    switch (request.kind) {
    case ExportKind::effect: return effect_form(request, screen, leave_out_hidden);
    case ExportKind::noise:
        map_rows(request);
        noise_format_rows(request);
        area_rows(request.noise);
        return sheet_rows(request.noise);
    case ExportKind::wave:
        choice_row("wave", request.wave, names_of(request.desc.waves), "Its samples setting says how many points.");
        choice_row("format", request.wave_extension, {{"SVG", ".svg"}, {"CSV", ".csv"}}, "A drawing, or a table.");
        return;
    case ExportKind::shader:
        field_row(request);
        choice_row("language", request.dialect,
                   {{"GLSL 330", ShaderDialect::glsl330}, {"GLSL ES 300", ShaderDialect::es300}},
                   "ES 300 is for WebGL 2 and phones.");
        return;
    case ExportKind::pack:
        return wrapped_text("Writes a copy of the preset with its image files embedded. The editor and games load it "
                            "from any folder, with nothing beside it.",
                            palette::muted);
    }
}

void keep_names_valid(ExportRequest& request) {
    const auto keep = [](std::string& name, const auto& parts) {
        if (index_of(parts, name) < 0) name = parts.empty() ? "" : parts.front().name;
    };
    keep(request.noise.field, request.desc.fields);
    keep(request.wave, request.desc.waves);
    for (std::string& channel : request.noise.channels)
        if (index_of(request.desc.fields, channel) < 0) channel.clear();
}

} // namespace hibana
