#include "app/export/bake/bake_export.hpp"
#include "tests/export/fixture.hpp"

namespace hibana::testing {
namespace {

using WebpTiming = ExportTest;

TEST_F(WebpTiming, FramesTooShortForBrowsersGetAWarning) {
    desc.emitters = {{.name = "sparks"}};
    const auto warnings_at = [&](double fps) {
        const BakeSettings settings{.format = BakeFormat::webp, .frames = 3, .fps = fps};
        return check_bake(plan_bake(desc, settings, job), settings, folder / "fire.webp").warnings;
    };
    EXPECT_THAT(warnings_at(120), ElementsAre(HasSubstr("as 100 ms")));
    EXPECT_THAT(warnings_at(92), ElementsAre(HasSubstr("as 100 ms"))) << "some of its frames last 10 ms";
    EXPECT_THAT(warnings_at(90), IsEmpty());
}

} // namespace
} // namespace hibana::testing
