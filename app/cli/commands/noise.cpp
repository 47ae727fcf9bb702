#include "app/cli/command.hpp"
#include "app/cli/export_runner.hpp"
#include "app/export/noise/noise_export.hpp"

namespace hibana {
namespace {

class NoiseCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare_file(options).required();
        runner_.declare(options, "A .png, .exr, .f32, .r16, .raw or .csv file");
        declare_plane(options);
        declare_maps(options);
        declare_sheets(options);
        preset_.declare_overrides(options);
        preset_.declare_speed(options);
        options.footer = "Examples:\n"
                         "  hibana noise clouds.json --size 1024x1024 -o clouds.png\n"
                         "  hibana noise hills.json --size 1024 --shared-edge -o hills.r16\n"
                         "  hibana noise rock.json --size 512 --normal opengl -o rock_normal.png\n"
                         "  hibana noise lava-crust.json --texture-set --red cracks --green rock -o lava.png\n"
                         "  hibana noise water.json --size 128 --frames 64 --loop -o water_sheet.png";
    }

    int run() override {
        settings_.width = size_.width;
        settings_.height = size_.height;
        choose_map();
        choose_sheet();
        const Preset preset = preset_.read();
        runner_.run(preset_, settings_.sheet != NoiseSheet::none || texture_set_,
                    [&](const ExportJob& job) { return export_noise(preset.desc, settings_, runner_.output, job); });
        return exit_success;
    }

private:
    void declare_plane(Options& options) {
        options.text("--field", settings_.field, "The field to export; the first by default").shown_as("NAME");
        options.size("--size", size_, max_noise_side, "Pixels across all the field's cells");
        options.custom("--crop", "X,Y,W,H", "Only this part; crops of one size join exactly", [this](const auto& text) {
            const std::vector<int64_t> n = parse_integers(text, ',', 4, 0, max_noise_side);
            settings_.crop = PixelRect{uint32_t(n[0]), uint32_t(n[1]), uint32_t(n[2]), uint32_t(n[3])};
        });
        options.flag("--shared-edge", settings_.shared_edge, "Add the next tile's first row and column, for terrain");
        options.choice<uint32_t>("--depth", settings_.depth, {{"8", 8}, {"16", 16}},
                                 "Bits for each channel; by default 8 in PNG, 16 in raw files");
        options.choice("--levels", settings_.levels, {{"fixed", Levels::fixed}, {"peak", Levels::peak}},
                       "Grey from -1..1, or scaled to the whole plane's largest value");
        options.number("--time", settings_.time, 0, 1e6, "The moment of an animated field, in seconds");
    }

    void declare_maps(Options& options) {
        options.flag("--texture-set", texture_set_,
                     "Write NAME_color, NAME_height and NAME_normal, and NAME_packed for --red and the rest");
        options.flag("--color", color_, "Colour by the field's gradient");
        options.choice<std::optional<NormalConvention>>(
            "--normal", normal_, {{"opengl", NormalConvention::opengl}, {"directx", NormalConvention::directx}},
            "A normal map, with green up (OpenGL) or down (DirectX)");
        options.number("--strength", strength_, -100, 100, "Of normals: how many cells high a value of 1 stands")
            .shown_default(number_text(settings_.strength));
        const char* names[] = {"red", "green", "blue", "alpha"};
        for (size_t i = 0; i < 4; ++i)
            options.text(std::string("--") + names[i], settings_.channels[i], "Pack this field into that channel")
                .shown_as("NAME");
    }

    void declare_sheets(Options& options) {
        options.integer("--frames", frames_, 1, max_sheet_frames, "A sheet of the field's animation");
        options.number("--duration", duration_, 0.05, 3600,
                       "Seconds that the frames span; the field's period by default");
        options.flag("--loop", settings_.loop, "Make the animation loop, even if the field does not");
        options.integer("--slices", slices_, 1, max_sheet_frames, "A sheet of slices through a 3D field");
        options.integer("--columns", columns_, 1, max_sheet_frames, "Of the sheet; nearly square by default");
    }

    void choose_map() {
        const bool packed = settings_.channels != NoiseSettings().channels;
        settings_.convention = normal_.value_or(settings_.convention);
        settings_.strength = strength_.value_or(settings_.strength);
        if (texture_set_) {
            settings_.map = NoiseMap::set;
            return;
        }
        if (color_ + normal_.has_value() + packed > 1)
            throw UsageError("choose one of --color, --normal, and packing with --red, --green, --blue or --alpha; "
                             "--texture-set writes them all");
        if (packed && !settings_.field.empty())
            throw UsageError("packing names a field for each channel; drop --field");
        if (strength_ && !normal_) throw UsageError("--strength needs --normal");
        if (color_) settings_.map = NoiseMap::color;
        if (packed) settings_.map = NoiseMap::packed;
        if (normal_) settings_.map = NoiseMap::normal;
    }

    void choose_sheet() {
        if (frames_ && slices_) throw UsageError("a sheet holds either --frames or --slices");
        if (!frames_ && (duration_ || settings_.loop)) throw UsageError("--duration and --loop need --frames");
        if (!frames_ && !slices_ && columns_) throw UsageError("--columns needs --frames or --slices");
        if (frames_) settings_.sheet = NoiseSheet::animation;
        if (slices_) settings_.sheet = NoiseSheet::volume;
        settings_.frames = frames_.value_or(slices_.value_or(1));
        settings_.columns = columns_.value_or(0);
        settings_.duration = duration_.value_or(0);
    }

    PresetArguments preset_;
    ExportRunner runner_;
    NoiseSettings settings_;
    PixelSize size_{settings_.width, settings_.height};
    bool texture_set_ = false;
    bool color_ = false;
    std::optional<NormalConvention> normal_;
    std::optional<float> strength_;
    std::optional<uint32_t> frames_, slices_, columns_;
    std::optional<double> duration_;
};

const CommandEntry noise_entry("noise", "Export a noise field as a texture, a height map or a table",
                               make_command<NoiseCommand>);

} // namespace
} // namespace hibana
