#include "app/cli/command.hpp"
#include "app/cli/export_runner.hpp"
#include "app/export/bake/bake_export.hpp"

namespace hibana {
namespace {

class BakeCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare_file(options).required();
        runner_.declare(options, "A .png sheet, which gets a JSON atlas beside it, or an animated .webp");
        declare_timing(options);
        declare_picture(options);
        declare_files(options);
        preset_.declare_overrides(options);
        preset_.declare_speed(options);
        options.footer = "Examples:\n"
                         "  hibana bake explosion.json --frames 36 -o explosion_sheet.png\n"
                         "  hibana bake campfire.json --loop --size 128x256 -o campfire_sheet.png\n"
                         "  hibana bake campfire.json --loop --size 512 -o campfire.webp";
    }

    int run() override {
        settings_.width = size_.width;
        settings_.height = size_.height;
        settings_.bloom = !no_bloom_;
        if (extension_of(runner_.output) == ".webp") settings_.format = BakeFormat::webp;
        if (sequence_) settings_.format = BakeFormat::sequence;
        if (settings_.format != BakeFormat::sheet &&
            (settings_.columns > 0 || settings_.power_of_two || !settings_.atlas.empty()))
            throw UsageError("--columns, --power-of-two and --atlas are for sheets only");

        const Preset preset = preset_.read();
        preset_.build(preset); // for messages with line numbers
        runner_.run(preset_, true,
                    [&](const ExportJob& job) { return export_bake(preset.desc, settings_, runner_.output, job); });
        return exit_success;
    }

private:
    void declare_timing(Options& options) {
        options.flag("--loop", settings_.loop, "Repeat births and noise, so that the frames loop exactly");
        options.number("--duration", settings_.duration, 0.001, max_bake_seconds,
                       "Seconds; by default until the effect ends, or a period that suits it");
        options.integer("--frames", settings_.frames, 1, max_sheet_frames, "How many frames span the duration");
        options.number("--fps", settings_.fps, 0.1, max_bake_fps, "Frames a second; 30 unless --frames is given");
        options.number("--start", settings_.start, 0, max_bake_seconds, "Seconds to play before the first frame");
    }

    void declare_picture(Options& options) {
        options.size("--size", size_, max_frame_side, "Of each frame");
        options.choice("--framing", settings_.framing, {{"auto", Framing::automatic}, {"camera", Framing::camera}},
                       "Fit the whole effect, or keep the preview camera's view");
        options.number("--zoom", settings_.zoom, min_bake_zoom, max_bake_zoom,
                       "Magnify after framing; above 1 may clip");
        options.integer("--supersample", settings_.supersample, 1, max_supersample, "Samples across each pixel");
        options.choice<std::optional<BakeAlpha>>(
            "--alpha", settings_.alpha,
            {{"premultiplied", BakeAlpha::premultiplied},
             {"straight", BakeAlpha::straight},
             {"opaque", BakeAlpha::opaque}},
            "By default premultiplied, and for WebP opaque, on the preview's background");
        options.flag("--no-bloom", no_bloom_, "Leave out the preview's bloom, for a game that adds its own");
    }

    void declare_files(Options& options) {
        options.integer("--columns", settings_.columns, 0, max_sheet_frames, "Of the sheet; 0 makes it nearly square");
        options.integer("--padding", settings_.padding, 0, max_padding, "Pixels round each frame of the sheet");
        options.flag("--power-of-two", settings_.power_of_two, "Round the sheet's sides up to powers of two");
        options.path("--atlas", settings_.atlas, "Where the atlas goes; by default beside the sheet");
        options.flag("--sequence", sequence_, "Numbered files in place of a sheet: NAME_0000.png and so on");
        options.integer("--quality", settings_.quality, 0, 100, "Of WebP; 100 is lossless");
    }

    PresetArguments preset_;
    ExportRunner runner_;
    BakeSettings settings_;
    PixelSize size_{settings_.width, settings_.height};
    bool sequence_ = false;
    bool no_bloom_ = false;
};

const CommandEntry bake_entry("bake", "Export an effect as a sprite sheet, numbered frames or an animated WebP",
                              make_command<BakeCommand>);

} // namespace
} // namespace hibana
