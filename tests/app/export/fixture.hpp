#pragma once

#include "app/export/common/export.hpp"
#include "core/platform/files.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>

#include <set>

namespace hibana::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

// Every export in these tests goes to a folder with an awkward name.
class ExportTest : public ::testing::Test {
protected:
    ExportTest() { std::filesystem::create_directories(folder); }

    // Runs a command on `desc`, saved as preset.json, in the folder.
    RunResult run(const std::string& command, std::vector<std::string> arguments) {
        temp.write(folder / "preset.json", write_preset(desc));
        arguments.insert(arguments.begin(), {command, "preset.json"});
        return run_hibana(std::move(arguments), {.folder = folder});
    }

    std::set<std::string> files() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename());
        return names;
    }

    TempFolder temp;
    std::filesystem::path folder = temp / path_from_utf8("тест 日本 %25");
    EffectDesc desc;
    ThreadPool pool{2};
    Progress progress;
    ExportJob job{pool, progress};
};

} // namespace hibana::testing
