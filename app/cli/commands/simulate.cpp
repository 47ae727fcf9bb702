#include "app/cli/command.hpp"
#include "app/cli/preset_arguments.hpp"
#include "app/common/error.hpp"

#include <fmt/format.h>

#include <iterator>

namespace hibana {
namespace {

void require(hibana_status status) {
    if (status != HIBANA_OK) throw InputError(fmt::format("cannot play the effect: {}", hibana_status_message(status)));
}

// A leading apostrophe stops a spreadsheet from running a name as a formula.
std::string csv_field(std::string_view text) {
    std::string field = text.find_first_of("=+-@") == 0 ? "'" : "";
    for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
    return text.find_first_of(",\";\r\n") == text.npos ? field : '"' + field + '"';
}

// Frames are differences of exact times, so rounding does not add up and the last one ends on `time`.
void play(Instance& instance, double time, double fps) {
    double now = 0;
    uint64_t frame = 0;
    do {
        const double next = std::min(double(++frame) / fps, time);
        require(instance.update(next - now));
        now = next;
    } while (now < time);
}

void print_particles(const Instance& instance, const Effect& effect) {
    std::vector<std::string> names; // those of placed presets' emitters too
    while (const char* name = hibana_effect_part_name(effect.get(), HIBANA_PART_EMITTER, uint32_t(names.size())))
        names.push_back(csv_field(name));
    std::string text = "emitter,id,age,x,y,z,size,r,g,b,a\n";
    for (const hibana_particle& p : instance.particles()) {
        fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{}\n", names[p.emitter], p.id, p.age,
                       fmt::join(p.position, ","), p.size, fmt::join(p.color, ","));
        if (text.size() < 1u << 16) continue;
        print_output(text);
        text.clear();
    }
    print_output(text);
}

class SimulateCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare(options);
        options.number("--time", time_, 0, 3600, "Seconds to play").required().shown_as("T");
        options.number("--fps", fps_, 0.001, 10'000, "Frames a second; never changes the result").shown_as("F");
        options.integer("--seed", seed_, 0, UINT32_MAX, "The instance's seed, as a game would set it");
        options.flag("--hash", hash_only_, "Print only a hash of the state");
        options.footer = "Example:\n  hibana simulate fire.json --time 2.5 > particles.csv";
    }

    int run() override {
        const Preset preset = preset_.read();
        hibana_instance_options options = default_instance_options();
        options.seed = seed_;
        const Effect effect = preset_.build(preset);
        Instance instance;
        require(instance.create(effect, &options));
        play(instance, time_, fps_);
        if (hash_only_) print_output(fmt::format("{:016x}\n", instance.hash()));
        else print_particles(instance, effect);
        return exit_success;
    }

private:
    PresetArguments preset_;
    double time_ = 0;
    double fps_ = 60;
    uint32_t seed_ = 0;
    bool hash_only_ = false;
};

const CommandEntry simulate_entry("simulate", "Play to a time and print the live particles as CSV",
                                  make_command<SimulateCommand>);

} // namespace
} // namespace hibana
