#include "app/cli/command.hpp"
#include "app/cli/preset_arguments.hpp"
#include "app/common/error.hpp"
#include "app/preview/headless_context.hpp"
#include "app/preview/motion.hpp"
#include "app/preview/scene_renderer.hpp"
#include "core/load/scenery.hpp"
#include "core/platform/files.hpp"

namespace hibana {
namespace {

class RenderCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare(options);
        options.number("--time", time_, 0, 3600, "The moment to show, in seconds. Default: the preset's poster time");
        options.size("--size", size_, 16384, "The picture's size in pixels");
        options.flag("--transparent", scene_.transparent,
                     "Leave out background and scenery, and write premultiplied RGBA");
        options.flag("--overdraw", scene_.overdraw, "Show how many sprites cover each pixel, as a heat map");
        options.flag("--quads", scene_.force_quads, "Draw every sprite as a quad, and none as a point");
        options.number("--pixel-scale", scene_.pixel_scale, 0.01, 100, "Multiplies sizes that are in pixels");
        options.path("-o,--output", output_, "The PNG file to write").required();
        options.footer = "Example:\n  hibana render presets/effects/campfire.json --time 2 --size 640x360 -o fire.png";
    }

    int run() override {
        check_output_name();
        Preset preset = preset_.read();
        if (!scene_.transparent) preset.desc = with_scenery(std::move(preset.desc));
        const Effect effect = preset_.build(preset);
        Instance instance;
        hibana_status status = instance.create(effect);
        if (!status) status = play_to(instance, preset.desc, time_.value_or(preset.desc.preview.poster_time));
        if (status) throw InputError(utf8_of(preset_.file) + ": " + hibana_status_message(status));

        const HeadlessContext context;
        SceneRenderer renderer(HeadlessContext::loader());
        scene_.width = static_cast<int>(size_.width);
        scene_.height = static_cast<int>(size_.height);
        const std::string error = renderer.draw(instance, preset.desc.preview, scene_);
        if (!error.empty()) throw InputError(utf8_of(preset_.file) + ": " + error);
        write_png(output_, renderer.read());
        return exit_success;
    }

private:
    // A name without an extension may be a pipe or a device.
    void check_output_name() const {
        const std::filesystem::path extension = output_.extension();
        if (!extension.empty() && extension != ".png" && extension != ".PNG")
            throw UsageError("render writes PNG; end the output's name in .png");
    }

    PresetArguments preset_;
    std::optional<double> time_;
    PixelSize size_{800, 600};
    SceneOptions scene_;
    std::filesystem::path output_;
};

const CommandEntry render_entry("render", "Draw one frame of an effect as a PNG", make_command<RenderCommand>);

} // namespace
} // namespace hibana
