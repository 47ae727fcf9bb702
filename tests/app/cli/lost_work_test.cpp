// No output replaces an input, and outputs that belong together are all old or all new.
#include "app/common/error.hpp"
#include "app/common/image.hpp"
#include "app/common/output_file.hpp"
#include "app/document/recovery.hpp"
#include "app/export/export_request.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

class LostWork : public ::testing::Test {
protected:
    static std::string preset_text(int rate) {
        return R"({"format": "hibana", "version": 1, "fields": [{}], "waves": [{}],
                   "emitters": [{"texture": "fire_0001.png", "rate": )" +
               std::to_string(rate) + "}]}";
    }

    RunResult hibana(std::vector<std::string> arguments) const {
        return run_hibana(std::move(arguments), {.folder = folder.path()});
    }

    // As an editor that is killed after one edit leaves it.
    void abandon_an_edit() const {
        Document document(read_preset_file(preset).desc, preset);
        document.edit(read_preset(preset_text(77)).desc);
        RecoveryCopy(folder / "recovery").keep(document);
    }

    Document recovered() const { return RecoveryCopy::find_abandoned(folder / "recovery")->restore().value(); }

    TempFolder folder;
    const std::string png = encode_png(Image(2, 2));
    const fs::path texture = folder.write("fire_0001.png", png);
    const fs::path preset = folder.write("fire.json", preset_text(10));
};

TEST_F(LostWork, NoCommandReplacesItsPresetOrItsTexture) {
    fs::create_symlink("fire_0001.png", folder / "link.png");
    fs::create_hard_link(texture, folder / "hard.png");
    fs::create_symlink("fire.json", folder / "preset.png");
    fs::create_symlink("fire.json", folder / "preset.svg");
    fs::create_directory_symlink(".", folder / "here");
    const std::vector<std::vector<std::string>> commands = {
        {"bake", "-o", "fire_0001.png"},
        {"bake", "-o", "fire.png", "--sequence"},
        {"bake", "-o", "preset.png"},
        {"render", "--size", "8", "-o", "link.png"},
        {"render", "--size", "8", "-o", "hard.png", "--set", "emitters.0.texture=\"builtin:glow\""},
        {"noise", "--size", "8", "-o", "here/preset.png"},
        {"wave", "-o", "preset.svg"},
        {"shader", "-o", "./fire.json"},
        {"pack", "-o", "here/fire_0001.png"},
        {"format", "-o", "link.png"}};
    for (std::vector<std::string> command : commands) {
        command.push_back("fire.json");
        const RunResult result = hibana(command);
        EXPECT_EQ(result.status, 1) << command[0] << " " << result;
        EXPECT_THAT(result.err, HasSubstr("so it is not replaced"));
        ASSERT_EQ(read_text(texture), png);
        ASSERT_EQ(read_text(preset), preset_text(10));
    }
    EXPECT_FALSE(fs::exists(folder / "fire_0000.png"));
    EXPECT_EQ(hibana({"format", "fire.json", "-o", "fire.json"}).status, 0);
    EXPECT_EQ(hibana({"pack", "fire.json", "-o", "fire.json"}).status, 0);
}

TEST_F(LostWork, StandardOutputIsWrittenAndNotReplaced) {
    EXPECT_EQ(hibana({"format", "fire.json", "-o", "/dev/stdout"}).out, write_preset(read_preset_file(preset).desc));
}

TEST_F(LostWork, NeitherDoTheEditorsExportAndSave) {
    ThreadPool pool(1);
    Progress progress;
    const ExportRequest request{.kind = ExportKind::shader, .desc = read_preset_file(preset).desc, .source = preset};
    const ExportJob job{pool, progress, {.folder = folder.path()}};
    EXPECT_THAT([&] { run_export(request, preset, job); }, ThrowsMessage<InputError>(HasSubstr("is the preset")));
    EXPECT_THROW(run_export(request, texture, job), InputError);

    Document document(request.desc, preset);
    EXPECT_THROW(document.save(texture), InputError);
    EXPECT_EQ(read_text(texture), png);

    ProtectedInputs export_under_way;
    export_under_way.add(preset, "the preset");
    EXPECT_NO_THROW(document.save(preset));
}

TEST_F(LostWork, RecoveredWorkClashesOnlyWithAFileThatHasChanged) {
    abandon_an_edit();
    EXPECT_EQ(recovered().check_disk(), DiskChange::none);
    EXPECT_EQ(recovered().overwrite_warning(preset), "");

    folder.write(preset, preset_text(33));
    Document document = recovered();
    EXPECT_THAT(document.overwrite_warning(preset), HasSubstr("Another program"));
    EXPECT_EQ(document.check_disk(), DiskChange::clash);
    EXPECT_EQ(document.check_disk(), DiskChange::none);

    // Killed again, with the question unanswered.
    RecoveryCopy::find_abandoned(folder / "recovery")->keep(document);
    EXPECT_EQ(recovered().check_disk(), DiskChange::clash);
}

TEST_F(LostWork, ARecoveryCopyOfVersion1GoesByTheFilesTimes) {
    folder.write("recovery/unsaved-a.origin", preset.string() + '\0' + folder.path().string() + '\0');
    const auto kept = fs::last_write_time(folder.write("recovery/unsaved-a.json", preset_text(77)));
    fs::last_write_time(preset, kept - std::chrono::hours(1));
    EXPECT_EQ(recovered().check_disk(), DiskChange::none);
    EXPECT_EQ(recovered().desc().emitters.at(0).rate, 77);
    fs::last_write_time(preset, kept + std::chrono::hours(1));
    EXPECT_EQ(recovered().check_disk(), DiskChange::clash);
}

TEST_F(LostWork, ABatchThatFailsPartWayPutsTheOldFilesBack) {
    folder.write("out/a", "old");
    {
        OutputBatch batch;
        for (const char* name : {"out/a", "out/b", "out/c"}) batch.add(folder / name).write("new");
        folder.write("out/c/in the way", "");
        EXPECT_THROW(batch.commit(), InputError);
    }
    EXPECT_EQ(read_text(folder / "out/a"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "out"), {}), 2);
}

TEST_F(LostWork, CtrlCLeavesASequenceAllOldOrAllNew) {
    constexpr int frames = 300;
    const auto frame = [&](int i) { return folder / ("out/f_" + std::to_string(10000 + i).substr(1) + ".png"); };
    const auto entries = [&] { return std::distance(fs::directory_iterator(folder / "out"), {}); };
    for (const bool while_replacing : {false, true}) {
        for (int i = 0; i < frames; ++i) folder.write(frame(i), "old");
        // Far fewer files may be open than there are frames.
        Process bake({"prlimit", "--nofile=64", HIBANA_PROGRAM, "bake", preset, "--sequence", "--framing", "camera",
                      "--size", "8", "--frames", std::to_string(frames), "-o", folder / "out/f.png"});
        while (bake.err().empty() && (while_replacing ? read_text(frame(0)) == "old" : entries() == frames))
            std::this_thread::yield();
        bake.signal(SIGINT);
        EXPECT_THAT(bake.wait().err, Not(HasSubstr("cannot")));
        int old = 0;
        for (int i = 0; i < frames; ++i) old += read_text(frame(i)) == "old";
        EXPECT_TRUE(old == 0 || (old == frames && !while_replacing)) << old;
        EXPECT_EQ(entries(), frames);
    }
}

} // namespace
} // namespace hibana::testing
