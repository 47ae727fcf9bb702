#pragma once

#include "core/platform/files.hpp"
#include "tests/app/editor/sample_effect.hpp"
#include "tests/app/editor/window/driver.hpp"

#include <gtest/gtest.h>

namespace hibana::testing {

// The sample effect, open and paused at two seconds, in a folder with an awkward name.
class OpenEditor : public ::testing::Test {
protected:
    void SetUp() override {
        start();
        editor->pause_at("2");
    }

    void start() {
        editor.reset();
        editor = std::make_unique<Driver>(display, home, std::vector<std::string>{file});
    }

    EmitterDesc flame() const { return editor->effect().emitters.at(0); }

    TempFolder folder;
    std::filesystem::path home = folder / path_from_utf8("тест 日本 %25");
    std::filesystem::path file = folder.write(home / "fire.json", write_preset(sample_effect()));
    Display display;
    std::unique_ptr<Driver> editor;
};

} // namespace hibana::testing
