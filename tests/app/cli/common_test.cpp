#include "app/common/error.hpp"
#include "app/common/image.hpp"
#include "app/common/output_file.hpp"
#include "app/common/progress.hpp"
#include "app/common/thread_pool.hpp"
#include "app/platform/process.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <latch>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::KilledBySignal;
using ::testing::ThrowsMessage;

auto entries_in(const TempFolder& folder) { return std::distance(fs::directory_iterator(folder.path()), {}); }

TEST(OutputFile, ReplacesTheOldFileOnlyOnCommit) {
    const TempFolder folder;
    const fs::path path = folder.write("a.txt", "old");
    OutputFile file(path);
    file.write("new ");
    file.write("text");
    EXPECT_EQ(read_text(path), "old");
    file.commit();
    EXPECT_EQ(read_text(path), "new text");
    EXPECT_EQ(entries_in(folder), 1);
}

TEST(OutputFile, LeavesNothingWhenCancelled) {
    const TempFolder folder;
    Progress progress;
    progress.cancel();
    const auto job = [&] {
        OutputFile file(folder / "a.txt");
        file.write("half");
        progress.report(0.5);
        file.commit();
    };
    EXPECT_THROW(job(), Cancelled);
    EXPECT_EQ(entries_in(folder), 0);
}

TEST(OutputFile, KeepsPermissionsAndLinks) {
    const TempFolder folder;
    const fs::path real = folder.write("real/a.txt", "old");
    const fs::perms unusual = fs::perms::owner_all | fs::perms::others_read;
    fs::permissions(real, unusual);
    fs::create_symlink("real/a.txt", folder / "link");
    fs::create_symlink("real/b.txt", folder / "dangling");
    write_file(folder / "link", "new");
    write_file(folder / "dangling", "made");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_text(real), "new");
    EXPECT_EQ(fs::status(real).permissions(), unusual);
    EXPECT_EQ(read_text(folder / "real/b.txt"), "made");
}

TEST(OutputFile, NamesTheCauseOfAFailure) {
    const TempFolder folder;
    fs::create_symlink("loop", folder / "loop");
    EXPECT_THAT([&] { write_file(folder / "no/a.txt", ""); }, ThrowsMessage<InputError>(HasSubstr("no folder")));
    EXPECT_THAT([&] { write_file(folder.path(), ""); }, ThrowsMessage<InputError>(HasSubstr("is a folder")));
    EXPECT_THAT([&] { write_file(folder / "loop", ""); }, ThrowsMessage<InputError>(HasSubstr("symbolic links")));
}

void die_while_writing(const fs::path& path, int signal_number) {
    remove_unfinished_files_on_interrupt();
    OutputFile file(path);
    file.write(std::string(100'000, 'x'));
    std::raise(signal_number);
    std::this_thread::sleep_for(std::chrono::minutes(1));
}

TEST(OutputFileDeathTest, TheOldFileSurvivesAnInterruption) {
    const TempFolder folder;
    const fs::path path = folder.write("a.txt", "old");
    EXPECT_EXIT(die_while_writing(path, SIGTERM), KilledBySignal(SIGTERM), "");
    EXPECT_EQ(entries_in(folder), 1);
    EXPECT_EXIT(die_while_writing(path, SIGKILL), KilledBySignal(SIGKILL), "");
    EXPECT_EQ(read_text(path), "old");
}

void write_past_a_size_limit(const fs::path& path) {
    begin_process(0, nullptr);
    const rlimit limit{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &limit);
    try {
        write_file(path, std::string(100'000, 'x'));
    } catch (const InputError&) {
        std::_Exit(7);
    }
}

TEST(OutputFileDeathTest, TheOldFileSurvivesRunningOutOfRoom) {
    const TempFolder folder;
    const fs::path path = folder.write("a.txt", "old");
    EXPECT_EXIT(write_past_a_size_limit(path), ::testing::ExitedWithCode(7), "");
    EXPECT_EQ(read_text(path), "old");
    EXPECT_EQ(entries_in(folder), 1);
}

TEST(ThreadPool, RunsNestedLoopsFromSeveralThreadsExactlyOnce) {
    ThreadPool pool(4);
    std::vector<std::atomic<int>> runs(3 * 20 * 50);
    {
        std::vector<std::jthread> callers;
        for (uint32_t caller = 0; caller < 3; ++caller)
            callers.emplace_back([&, caller] {
                pool.for_each(20, [&](uint32_t outer) {
                    pool.host().for_each(50, [&](uint32_t inner) { ++runs[(caller * 20 + outer) * 50 + inner]; });
                });
            });
    }
    for (const std::atomic<int>& count : runs) ASSERT_EQ(count, 1);
}

TEST(ThreadPool, UsesAllItsThreadsAtOnce) {
    ThreadPool pool(3);
    std::latch all_here(3);
    pool.for_each(3, [&](uint32_t) { all_here.arrive_and_wait(); });
    EXPECT_TRUE(all_here.try_wait());
    EXPECT_FALSE(ThreadPool(1).host().has_threads());
}

TEST(ThreadPool, PassesAnExceptionToTheCaller) {
    ThreadPool pool(3);
    const auto task = [](uint32_t index) {
        if (index == 40) throw InputError("forty");
    };
    EXPECT_THAT([&] { pool.for_each(100, task); }, ThrowsMessage<InputError>(HasSubstr("forty")));
}

TEST(Image, SurvivesPngAndRefusesDamage) {
    Image image(5, 3);
    for (size_t i = 0; i < image.rgba.size(); ++i) image.rgba[i] = uint8_t(i * 37);
    const std::string png = encode_png(image);
    EXPECT_EQ(decode_image(png), image);
    EXPECT_THAT([&] { decode_image(png.substr(0, 60)); }, ThrowsMessage<InputError>(HasSubstr("damaged")));
    EXPECT_THAT([&] { decode_image(png, 4); }, ThrowsMessage<InputError>(HasSubstr("5x3")));
    EXPECT_THAT([&] { decode_image("GIF89a"); }, ThrowsMessage<InputError>(HasSubstr("not a PNG or JPEG")));
}

} // namespace
} // namespace hibana::testing
