#include "app/document/document.hpp"

#include "app/document/recovery.hpp"
#include "app/document/settings.hpp"
#include "core/platform/files.hpp"
#include "tests/app/editor/sample_effect.hpp"
#include "tests/support/temp_folder.hpp"

#include <gtest/gtest.h>

#include <csignal>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;

EffectDesc with_rate(float rate) {
    EffectDesc effect = sample_effect();
    effect.emitters[0].rate = rate;
    return effect;
}

class SavedDocument : public ::testing::Test {
protected:
    // Two writes within one tick of the file system's clock would look like one.
    void change_on_disk(std::string_view text) {
        const auto before = fs::last_write_time(file);
        folder.write(file, text);
        fs::last_write_time(file, before + std::chrono::seconds(1));
    }

    TempFolder folder;
    fs::path file = folder.write(path_from_utf8("тест 日本 %25/fire.json"), write_preset(sample_effect()));
    Document document{sample_effect(), file};
};

TEST_F(SavedDocument, AGestureIsOneUndoStep) {
    for (const float rate : {201, 202, 203}) document.edit(with_rate(rate));
    document.end_gesture();
    document.edit(with_rate(7));
    document.undo();
    EXPECT_EQ(document.desc(), with_rate(203));
    document.undo();
    EXPECT_EQ(document.desc(), sample_effect());
    EXPECT_FALSE(document.modified());
    EXPECT_FALSE(document.can_undo());
    document.redo();
    document.redo();
    EXPECT_EQ(document.desc(), with_rate(7));
}

TEST_F(SavedDocument, AGestureThatEndsWhereItBeganKeepsRedo) {
    document.edit(with_rate(1));
    document.undo();
    document.edit(with_rate(2));
    document.edit(sample_effect());
    document.end_gesture();
    EXPECT_FALSE(document.can_undo());
    EXPECT_TRUE(document.can_redo());
}

TEST_F(SavedDocument, AnInvalidEditIsRefused) {
    const Problems problems = document.edit(with_rate(-1));
    ASSERT_EQ(problems.size(), 1u);
    EXPECT_EQ(problems[0].path, "emitters.flame.rate");
    EXPECT_EQ(document.desc(), sample_effect());
}

TEST_F(SavedDocument, SavingIsNotTakenForAChangeOnDisk) {
    document.edit(with_rate(5));
    document.save(file);
    EXPECT_FALSE(document.modified());
    EXPECT_EQ(document.check_disk(), DiskChange::none);
    EXPECT_EQ(read_preset_file(file).desc, with_rate(5));
}

TEST_F(SavedDocument, SavingElsewhereKeepsTexturesAlsoInTheHistory) {
    EffectDesc effect = sample_effect();
    effect.emitters[0].texture = "art/spark.png";
    document.edit(effect);
    document.end_gesture();
    effect.emitters[0].rate = 1;
    document.edit(effect);
    document.save(folder / "fire.json");
    EXPECT_EQ(document.desc().emitters[0].texture, "тест 日本 %25/art/spark.png");
    document.undo();
    EXPECT_EQ(document.desc().emitters[0].texture, "тест 日本 %25/art/spark.png");
}

TEST_F(SavedDocument, AFullDiskLeavesTheOldFileWhole) {
    document.edit(with_rate(5));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    bool failed = false;
    try {
        document.save(file);
    } catch (const std::runtime_error&) {
        failed = true;
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_TRUE(failed);
    EXPECT_TRUE(document.modified());
    EXPECT_EQ(read_text(file), write_preset(sample_effect()));
}

TEST_F(SavedDocument, DyingInTheMiddleOfASaveLeavesTheOldFileAndARecoveryCopy) {
    const pid_t child = fork();
    if (child == 0) {
        document.edit(with_rate(5));
        RecoveryCopy copy(folder / "recovery");
        copy.keep(document);
        const rlimit tiny{100, 100};
        setrlimit(RLIMIT_FSIZE, &tiny);
        std::signal(SIGXFSZ, [](int) { raise(SIGKILL); }); // at the hundredth byte
        document.save(file);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status));
    EXPECT_EQ(read_text(file), write_preset(sample_effect()));

    const auto copy = RecoveryCopy::find_abandoned(folder / "recovery");
    ASSERT_TRUE(copy);
    const Document recovered = *copy->restore();
    EXPECT_EQ(recovered.desc(), with_rate(5));
    EXPECT_EQ(recovered.file(), file);
    EXPECT_TRUE(recovered.modified());
}

TEST_F(SavedDocument, ARunningEditorsCopyIsNotOffered) {
    {
        RecoveryCopy copy(folder / "recovery");
        copy.keep(document);
        EXPECT_FALSE(RecoveryCopy::find_abandoned(folder / "recovery"));
        copy.discard();
    }
    EXPECT_TRUE(fs::is_empty(folder / "recovery"));
}

TEST_F(SavedDocument, AReloadCanBeUndone) {
    change_on_disk(write_preset(with_rate(9)));
    EXPECT_EQ(document.check_disk(), DiskChange::reloaded);
    EXPECT_EQ(document.desc(), with_rate(9));
    EXPECT_FALSE(document.modified());
    document.undo();
    EXPECT_EQ(document.desc(), sample_effect());
}

TEST_F(SavedDocument, ABrokenFileKeepsTheEffectUntilItIsMended) {
    change_on_disk("{\n oops");
    EXPECT_EQ(document.check_disk(), DiskChange::broken);
    EXPECT_EQ(document.disk_problems().at(0).line, 2u);
    EXPECT_EQ(document.desc(), sample_effect());
    EXPECT_NE(document.overwrite_warning(file), "");
    change_on_disk(write_preset(with_rate(9)));
    EXPECT_EQ(document.check_disk(), DiskChange::reloaded);
    EXPECT_TRUE(document.disk_problems().empty());
}

TEST_F(SavedDocument, OnlyANewContentClashesWithEdits) {
    document.edit(with_rate(5));
    change_on_disk(write_preset(sample_effect()));
    EXPECT_EQ(document.check_disk(), DiskChange::none);
    change_on_disk(write_preset(with_rate(9)));
    EXPECT_EQ(document.check_disk(), DiskChange::clash);
    EXPECT_EQ(document.desc(), with_rate(5));
    EXPECT_EQ(document.saved(), with_rate(9));
}

TEST_F(SavedDocument, ARemovedFileIsUnsavedWorkUntilItReturns) {
    fs::remove(file);
    EXPECT_EQ(document.check_disk(), DiskChange::removed);
    EXPECT_TRUE(document.modified());
    folder.write(file, write_preset(with_rate(9)));
    EXPECT_EQ(document.check_disk(), DiskChange::reloaded);
}

TEST_F(SavedDocument, WarnsOfCommentsInAnyFileThatItWouldReplace) {
    EXPECT_EQ(document.overwrite_warning(file), "");
    const fs::path other = folder.write("other.json", "// keep me\n" + write_preset(with_rate(1)));
    EXPECT_NE(document.overwrite_warning(other).find("comments"), std::string::npos);
}

TEST(Settings, RoundTripAndSurviveDamage) {
    const TempFolder folder;
    Settings settings{.inspector_width = 412, .show_waves = false};
    for (const char* name : {"a.json", "日本.json", "a.json"}) settings.add_recent(folder / path_from_utf8(name));
    ASSERT_EQ(settings.recent.size(), 2u);
    write_settings(folder / "new" / "editor.json", settings);
    EXPECT_EQ(read_settings(folder / "new" / "editor.json"), settings);

    EXPECT_EQ(read_settings(folder.write("cut.json", R"({"scale": )")), Settings{});
    const Settings odd =
        read_settings(folder.write("odd.json", R"({"scale": 1e9, "window_width": "wide", "recent": [3]})"));
    EXPECT_EQ(odd, Settings{.scale = 4});
}

} // namespace
} // namespace hibana::testing
