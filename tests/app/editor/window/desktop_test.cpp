#include "tests/app/editor/window/fixture.hpp"

#include "core/base/hash.hpp"

#include <gmock/gmock.h>

#include <set>
#include <thread>

namespace hibana::testing {
namespace {

using std::to_string;

bool is_inside(const Control& inner, const Control& outer) {
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

// Rows of the scrolling lists need only fit across.
void expect_all_within_reach(const Driver& editor) {
    for (const auto& [name, control] : editor.controls()) {
        const bool scrolls = name.starts_with("emitters.") || name.starts_with("outline.") ||
                             name.starts_with("add.") || name.starts_with("track.") || name.starts_with("key.") ||
                             name.starts_with("texture.");
        if (name.starts_with("gizmo.")) continue;
        const Control room{0, scrolls ? -1e6f : 0, static_cast<float>(screen.x),
                           scrolls ? 1e6f : static_cast<float>(screen.y)};
        EXPECT_TRUE(is_inside(control, room) && (scrolls || control.in_view)) << name;
    }
}

class Reach : public ::testing::TestWithParam<int> {};

TEST_P(Reach, EveryControlIsOnASmallScreen) {
    const TempFolder home;
    const Display display;
    Driver editor(display, home.path(), {home.write("fire.json", sample_preset)}, static_cast<float>(GetParam()) / 100);
    editor.key("space");
    expect_all_within_reach(editor);
    editor.choose("emitters.flame.blend", "choice.multiply");
    EXPECT_EQ(editor.effect().emitters.at(0).blend, Blend::multiply);
    editor.click("add.parameter");
    EXPECT_EQ(editor.effect().parameters.size(), 2u);
    editor.click("outline.emitters.flame");
    editor.click("emitters.flame.texture");
    expect_all_within_reach(editor);
    editor.wheel(editor.control("texture.file").centre(), 10);
    editor.click("texture.field:swirl");
    EXPECT_EQ(editor.effect().emitters.at(0).texture, "field:swirl");

    for (const char* menu : {"menu.File", "menu.Edit", "menu.View"}) {
        editor.click(menu);
        expect_all_within_reach(editor);
        editor.key("Escape");
    }
    editor.choose("menu.View", "command.interface_scale");
    editor.key("Escape");
    for (const char* dialog : {"ctrl+o", "ctrl+r", "ctrl+q", "F1"}) {
        editor.move({2, 2});
        editor.key(dialog);
        EXPECT_NE(editor.text("dialog"), "") << dialog;
        expect_all_within_reach(editor);
        editor.key("Escape");
    }
}

INSTANTIATE_TEST_SUITE_P(Percent, Reach, ::testing::Values(100, 200), ::testing::PrintToStringParamName());

TEST_F(OpenEditor, RemembersItsLayout) {
    const float before = editor->control("split.inspector").left;
    editor->drag("split.inspector", {-80, 0});
    editor->key("ctrl+2");
    const float after = editor->control("split.inspector").left;
    EXPECT_NEAR(after, before - 80, 2);
    editor->wait_until("the layout was kept",
                       [&] { return !read_settings(home / ".config/hibana/editor.json").show_waves; });
    start();
    EXPECT_EQ(editor->control("split.inspector").left, after);
    EXPECT_FALSE(editor->has("waves.canvas"));
}

TEST_F(OpenEditor, DrawsNothingWhilePausedAndLeftAlone) {
    const double frame = editor->number("frame");
    std::this_thread::sleep_for(std::chrono::seconds(2));
    editor->wait_until("it could be read", [] { return true; });
    EXPECT_LE(editor->number("frame"), frame + 2) << "two more are for a tooltip";
}

TEST_F(OpenEditor, ShowsJapaneseCyrillicAndAccents) {
    std::vector<Image> rows;
    for (const char* name : {"火", "炎", "ж", "я", "é", "ő"}) {
        EffectDesc effect = sample_effect();
        effect.name = name;
        folder.write(home / "next.json", write_preset(effect));
        std::filesystem::rename(home / "next.json", file);
        editor->wait_until("the name had changed",
                           [&] { return editor->effect().name == name && editor->number("settled") == 1; });
        const Image row = editor->picture("outline.effect");
        EXPECT_EQ(std::count(rows.begin(), rows.end(), row), 0) << name << " looks like another letter";
        rows.push_back(row);
    }
}

TEST(Start, AScreenshotShowsTheEffect) {
    const TempFolder home;
    const Display display;
    const auto orange_pixels = [&](const std::string& rate) {
        const RunResult result =
            run_hibana({home.write("fire.json", sample_preset), "--set", "emitters.flame.rate=" + rate, "--screenshot",
                        home / "shot.png"},
                       {home.path(), {{"DISPLAY", display.name()}, {"XDG_CONFIG_HOME", home.path()}}});
        EXPECT_EQ(result.status, 0) << result;
        const Image shot = read_image(home / "shot.png");
        int count = 0;
        for (size_t i = 0; i < shot.rgba.size(); i += 4) count += shot.rgba[i] > 200 && shot.rgba[i + 2] < 150;
        return count;
    };
    EXPECT_GT(orange_pixels("400"), orange_pixels("0") + 1000);
}

TEST(Start, WithoutADisplayItPointsToTheCommands) {
    const RunResult result = run_hibana({});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, ::testing::AllOf(::testing::HasSubstr("display"), ::testing::HasSubstr("render")));
}

// Leaves out the menu bar and the file shortcuts: those replace the document, or write where they please.
class Monkey {
public:
    Monkey(Driver& editor, uint32_t seed) : editor_(editor), state_(seed) {}

    void act() {
        command_.clear();
        presses_ = 0;
        for (int i = 0; i < 3; ++i) add_action();
        editor_.send(command_, presses_);
    }

private:
    int below(size_t limit) { return static_cast<int>(mix32(++state_) % limit); }

    void add(std::initializer_list<std::string> words, int presses) {
        command_.insert(command_.end(), words);
        presses_ += presses;
    }

    void move(Point to) {
        add({"mousemove", to_string(std::clamp(to.x, 0, 1365)), to_string(std::clamp(to.y, 32, 767))}, 0);
    }

    Point target() {
        std::vector<Control> in_view;
        for (const auto& [name, control] : editor_.controls())
            if (control.in_view && !name.ends_with(".label")) in_view.push_back(control);
        return in_view[below(in_view.size())].at(static_cast<float>(below(100)) / 100,
                                                 static_cast<float>(below(100)) / 100);
    }

    void add_action() {
        static const std::string keys[] = {"ctrl+z", "ctrl+y", "ctrl+d", "ctrl+c", "ctrl+v", "ctrl+Up",
                                           "Delete", "F2",     "Down",   "Up",     "Return", "Return",
                                           "Escape", "Escape", "Tab",    "Left",   "Home",   "f",
                                           "b",      "l",      "0",      "3",      "minus"};
        const Point at = target();
        move(at);
        const int kind = below(10);
        if (kind < 4) add({"click", kind == 0 && below(2) ? "3" : "1"}, 1);
        else if (kind < 6) add({"key", "--delay", key_delay, keys[below(std::size(keys))]}, 1);
        else if (kind < 7) add({"click", "--repeat", "3", "--delay", "0", below(3) ? "5" : "4"}, 3);
        if (kind < 7) return;
        add({"mousedown", "1"}, 1);
        move({at.x + below(160) - 80, at.y + below(120) - 60});
        add({"mouseup", "1"}, 0);
    }

    Driver& editor_;
    uint32_t state_;
    std::vector<std::string> command_;
    int presses_ = 0;
};

// HIBANA_MONKEY_SEED and HIBANA_MONKEY_ROUNDS make for another or a longer run.
TEST_F(OpenEditor, SurvivesRandomInputAndUndoesItAll) {
    const auto setting = [](const char* name, int usual) {
        return std::getenv(name) ? std::atoi(std::getenv(name)) : usual;
    };
    Monkey monkey(*editor, mix32(setting("HIBANA_MONKEY_SEED", 1)));
    std::set<std::string> states;
    for (int round = setting("HIBANA_MONKEY_ROUNDS", 80); round > 0; --round) {
        monkey.act();
        states.insert(write_preset(editor->effect()));
    }
    EXPECT_GT(states.size(), 10u) << "the input should have edited something";

    editor->key("Escape");
    editor->key("Escape");
    for (int attempt = 0; attempt < 1000 && editor->number("can_undo") == 1; ++attempt) editor->key("ctrl+z", 10);
    EXPECT_EQ(editor->effect(), sample_effect());
}

} // namespace
} // namespace hibana::testing
