// Uses Hibana as others get it, from folders outside the checkout.
#include "tests/support/program.hpp"

#include <gmock/gmock.h>

#include <set>
#include <sstream>
#include <thread>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

const fs::path source = HIBANA_SOURCE_DIR;
constexpr const char* client_says = "played with Hibana " HIBANA_VERSION "\n";

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

class Package : public ::testing::Test {
protected:
    Package() { fs::copy(source / "tests/package/consumer", folder / "game"); }

    std::string run(std::vector<std::string> command) const {
        const RunResult result = run_program(command, {folder.path(), environment});
        if (result.status != 0) throw std::runtime_error(command.front() + " failed:\n" + result.out + result.err);
        return result.out;
    }

    // It is moved afterwards, so that no absolute path can be relied on.
    fs::path install() const {
        run({CMAKE_PROGRAM, "--install", HIBANA_BINARY_DIR, "--prefix", folder / "first", "--strip"});
        fs::rename(folder / "first", folder / "moved");
        return folder / "moved";
    }

    static fs::path find(const fs::path& under, const std::string& name) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(under))
            if (entry.path().filename() == name) return entry.path();
        throw std::runtime_error(name + " is not installed");
    }

    // Returns what the compiler said.
    std::string build(const fs::path& project, const std::string& setting) const {
        run({CMAKE_PROGRAM, "-S", project, "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", setting,
             std::string("-DCMAKE_C_COMPILER=") + C_COMPILER, std::string("-DCMAKE_CXX_COMPILER=") + CXX_COMPILER});
        return run(
            {CMAKE_PROGRAM, "--build", "build", "--parallel", std::to_string(std::thread::hardware_concurrency())});
    }

    TempFolder folder;
    std::map<std::string, std::optional<std::string>> environment = {{"LC_ALL", "C"}};
};

TEST_F(Package, TheDebHoldsAWorkingProgramAndLibraries) {
    run({CPACK_PROGRAM, "--config", fs::path(HIBANA_BINARY_DIR) / "CPackConfig.cmake", "-B", folder / "deb"});
    const std::string architecture = words_of(run({"dpkg", "--print-architecture"})).at(0);
    const fs::path deb = folder / "deb" / ("hibana_" HIBANA_VERSION "_" + architecture + ".deb");
    EXPECT_THAT(run({"dpkg-deb", "--field", deb, "Depends"}), AllOf(HasSubstr("libpugixml"), HasSubstr("libglfw")));
    run({"dpkg-deb", "--extract", deb, "root"});

    const fs::path usr = folder / "root/usr";
    for (const char* file : {"share/hibana/presets/preset.schema.json", "share/applications/hibana.desktop",
                             "share/icons/hicolor/scalable/apps/hibana.svg", "share/doc/hibana/copyright",
                             "include/hibana/hibana.hpp", "include/hibana/hibana_gl.hpp"})
        EXPECT_TRUE(fs::exists(usr / file)) << file;
    run({usr / "bin/hibana", "validate", usr / "share/hibana/presets/effects/campfire.json"});
    EXPECT_THAT(run({usr / "bin/hibana", "info"}), HasSubstr(fs::canonical(usr / "share/hibana/presets").string()));

    // The project enables C alone, so the static libraries must bring their own C++ runtime.
    build("game", "-DCMAKE_PREFIX_PATH=" + usr.string());
    EXPECT_EQ(run({folder / "build/core"}), client_says);
    EXPECT_EQ(run({folder / "build/core_shared"}), client_says);
    run({folder / "build/render"});
    run({folder / "build/render_shared"});
}

TEST_F(Package, PkgConfigLinksSharedAndStatic) {
    const fs::path prefix = install();
    const auto compile = [&](const std::string& file, const std::vector<std::string>& query) {
        std::vector<std::string> command = {C_COMPILER, "-std=c99", "game/" + file, "-o", "program"};
        for (const std::string& flag : words_of(run(query))) command.push_back(flag);
        run(command);
        return run({folder / "program"});
    };
    const fs::path libraries = find(prefix, "libhibana.a").parent_path();
    environment["PKG_CONFIG_PATH"] = libraries / "pkgconfig";
    environment["LD_LIBRARY_PATH"] = libraries;
    EXPECT_EQ(compile("client_1_0.c", {"pkg-config", "--cflags", "--libs", "hibana"}), client_says);
    compile("drawing.c", {"pkg-config", "--cflags", "--libs", "hibana-gl"});

    fs::remove(libraries / "libhibana.so");
    environment.erase("LD_LIBRARY_PATH");
    EXPECT_EQ(compile("client_1_0.c", {"pkg-config", "--static", "--cflags", "--libs", "hibana"}), client_says);
}

TEST_F(Package, TheInstalledExamplesBuildOnTheirOwn) {
    const fs::path prefix = install();
    build(prefix / "share/doc/hibana/examples", "-DCMAKE_PREFIX_PATH=" + prefix.string());
    EXPECT_THAT(run_program({folder / "build/hibana_skyfire", "--help"}).err, StartsWith("usage: hibana_skyfire"));
}

TEST_F(Package, SharedLibrariesAreSmallAndExportOnlyTheApi) {
    const fs::path prefix = install();
    std::set<std::string> exported;
    for (const char* name : {"libhibana.so", "libhibana_gl.so"}) {
        const fs::path library = find(prefix, name);
        for (const std::string& symbol : words_of(run({"nm", "-D", "--defined-only", "-j", library})))
            exported.insert(symbol);
        const std::vector<std::string> headers = words_of(run({"objdump", "-p", library}));
        for (size_t i = 1; i < headers.size(); ++i) {
            if (headers[i - 1] != "NEEDED") continue;
            EXPECT_THAT(headers[i], AnyOf("libc.so.6", "libm.so.6", "libstdc++.so.6", "libgcc_s.so.1", "libhibana.so.1",
                                          StartsWith("ld-linux")));
        }
    }
    const std::vector<std::string> frozen = words_of(read_text(source / "tests/package/frozen/symbols.txt"));
    EXPECT_EQ(exported, std::set(frozen.begin(), frozen.end()))
        << "add new functions to the list, and never remove one";
    EXPECT_LT(fs::file_size(find(prefix, "libhibana.so")), 1'500'000);
}

TEST_F(Package, TheBinaryInterfaceIsThatOfVersion1) {
    run({C_COMPILER, "-std=c11", "-fsyntax-only", "-I", source / "core/include", "-I", source / "render/include",
         source / "tests/package/frozen/layout_1_0.c"});
}

// The repository has no app/, tests/ or presets/, so the build fails if it looks for them.
TEST_F(Package, FetchContentBuildsOnlyTheRuntimeAndWithoutAWarning) {
    fs::create_directory(folder / "repository");
    for (const char* part : {"CMakeLists.txt", "cmake", "core", "render"})
        fs::copy(source / part, folder / "repository" / part, fs::copy_options::recursive);
    environment.insert(
        {{"GIT_CONFIG_GLOBAL", "/dev/null"}, {"GIT_DIR", std::nullopt}, {"GIT_INDEX_FILE", std::nullopt}});
    run({"git", "-C", "repository", "init", "--initial-branch=main"});
    run({"git", "-C", "repository", "add", "."});
    run({"git", "-C", "repository", "-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "-m", "Copy"});

    EXPECT_THAT(build("game", "-DHIBANA_GIT_URL=file://" + (folder / "repository").string()),
                Not(HasSubstr("warning:")));
    EXPECT_EQ(run({folder / "build/core"}), client_says);
    const std::string cache = read_text(folder / "build/CMakeCache.txt");
    for (const char* package : {"glfw", "imgui", "OPENGL", "SDL2", "PNG", "GTest"})
        EXPECT_EQ(cache.find(package), cache.npos) << package;
    EXPECT_THAT(read_text(folder / "build/.ninja_log"), Not(HasSubstr("hibana_render")));
}

} // namespace
} // namespace hibana::testing
