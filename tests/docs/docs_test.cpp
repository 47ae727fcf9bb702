// Runs the commands and code that the README and the manual show, and follows their links.
#include "tests/support/program.hpp"

#include "app/preview/gl.hpp"
#include "app/preview/headless_context.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

const fs::path root = HIBANA_SOURCE_DIR;

std::vector<fs::path> pages() {
    std::vector<fs::path> found{root / "README.md"};
    for (const fs::directory_entry& entry : fs::directory_iterator(root / "docs"))
        if (entry.path().extension() == ".md") found.push_back(entry.path());
    return found;
}

std::vector<std::string> between(const std::string& text, const std::string& open, const std::string& close) {
    std::vector<std::string> found;
    for (size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        at += open.size();
        found.push_back(text.substr(at, text.find(close, at) - at));
    }
    return found;
}

std::vector<std::string> blocks(const fs::path& page, const std::string& language) {
    return between(read_text(page), "```" + language + '\n', "```");
}

std::string without_blanks(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
}

// Returns how many commands ran. The folder has the files that the examples speak of.
int run_commands(const fs::path& page, const TempFolder& folder) {
    fs::copy(root / "presets", folder / "presets", fs::copy_options::recursive);
    fs::copy(root / "tests/fuzz/import_seeds/pex", folder / "old-effects");
    fs::copy(folder / "old-effects/spray.pex", folder / "fire.pex");
    fs::copy(root / "tests/fuzz/import_seeds/effekseer/old.efkproj", folder / "laser.efkproj");
    folder.write("fire.json",
                 R"({"format": "hibana", "version": 1, "emitters": [{"name": "flame", "rate": 50, "speed": 1}]})");
    fs::create_directory(folder / "build");
    fs::create_symlink(HIBANA_PROGRAM, folder / "build/hibana");

    int count = 0;
    for (const std::string& block : blocks(page, "sh")) {
        std::istringstream lines(block);
        for (std::string line, more; std::getline(lines, line);) {
            while (line.ends_with('\\') && std::getline(lines, more)) line += '\n' + more;
            if (!line.starts_with("hibana ") && !line.starts_with("build/hibana ")) continue;
            const RunResult result = run_program({"sh", "-c", "PATH=$PWD/build:$PATH\n" + line},
                                                 {folder.path(), {{"DISPLAY", std::nullopt}, {"PWD", std::nullopt}}});
            EXPECT_EQ(result.status, 0) << page << ": " << line << '\n' << result;
            ++count;
        }
    }
    return count;
}

TEST(Docs, CommandsRun) {
    int count = 0;
    for (const fs::path& page : pages()) count += run_commands(page, TempFolder());
    EXPECT_GE(count, 10);
}

TEST(Docs, DevTasksExist) {
    const std::string help = run_program({root / "dev", "help"}).out;
    for (const fs::path& page : pages())
        for (const std::string& rest : between(read_text(page), "./dev ", "\n"))
            EXPECT_THAT(help, HasSubstr("\n  " + rest.substr(0, rest.find_first_of(" `")) + ' ')) << page;
}

// The hosts tests run that program.
TEST(Docs, CCodeIsQuotedFromTheFirstExample) {
    const std::string source = read_text(root / "examples/first/first.c");
    EXPECT_EQ(without_blanks(blocks(root / "README.md", "c").at(0)),
              without_blanks(between(source, "/* [quote] */", "/* [/quote] */").at(0)));
    for (const fs::path& page : pages())
        for (const std::string& block : blocks(page, "c"))
            EXPECT_THAT(without_blanks(source), HasSubstr(without_blanks(block))) << page;
}

TEST(Docs, RecipesAreQuotedFromTheirPictureTests) {
    const std::string source = without_blanks(read_text(root / "tests/render/game_test.cpp"));
    const std::vector<std::string> recipes = blocks(root / "docs/games.md", "cpp");
    EXPECT_EQ(recipes.size(), 3);
    for (const std::string& recipe : recipes) EXPECT_THAT(source, HasSubstr(without_blanks(recipe)));
}

TEST(Docs, TheShaderExampleCompiles) {
    const TempFolder folder;
    run_commands(root / "docs/shaders.md", folder);
    std::string source = blocks(root / "docs/shaders.md", "glsl").at(0);
    const std::string marker = "// lava.glsl goes here";
    source.replace(source.find(marker), marker.size(), read_text(folder / "lava.glsl"));

    const HeadlessContext context;
    const GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    EXPECT_EQ(compiled, GL_TRUE);
}

TEST(Docs, LinksLeadSomewhereAndTheReadmeListsEveryPage) {
    for (const fs::path& page : pages()) {
        for (const std::string& link : between(read_text(page), "](", ")"))
            EXPECT_TRUE(link.starts_with("https://") || fs::exists(page.parent_path() / link.substr(0, link.find('#'))))
                << page << ": " << link;
        if (page.filename() == "README.md") continue;
        EXPECT_THAT(read_text(root / "README.md"), HasSubstr("(docs/" + page.filename().string() + ')'));
    }
}

} // namespace
} // namespace hibana::testing
