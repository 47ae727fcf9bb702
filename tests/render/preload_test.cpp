// After preloading, drawing has nothing left to link or decode.
#include "tests/render/support.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <future>

namespace hibana::testing {
namespace {

using PreloadTest = GlTest;

int links_seen = 0;

// Drawing itself is left out, as a software driver would compile each shader again for it.
hibana_gl_function counting_links(const char* name) {
    const std::string_view wanted = name;
    const PFNGLLINKPROGRAMPROC link = [](GLuint program) {
        ++links_seen;
        glLinkProgram(program);
    };
    if (wanted == "glLinkProgram") return reinterpret_cast<hibana_gl_function>(link);
    if (wanted == "glDrawArrays") return reinterpret_cast<hibana_gl_function>(+[](GLenum, GLint, GLsizei) {});
    if (wanted == "glDrawArraysInstanced")
        return reinterpret_cast<hibana_gl_function>(+[](GLenum, GLint, GLsizei, GLsizei) {});
    return HeadlessContext::loader()(name);
}

TEST_F(PreloadTest, NoOptionTurnOrHueLinksAShader) {
    const std::string lasting = R"("rate": 30, "lifetime": 9, "speed": 9, "size": 4, )";
    for (const char* look :
         {R"("soft_distance": 1, "texture": "builtin:fire_sheet")", R"("draw": "ground", "space": "local")",
          R"("draw": "stretched", "trail": {"duration": 0.3})", R"("draw": "ribbon")",
          R"("draw": "ring", "lighting": 1)", R"("draw": "mesh", "mesh": "builtin:box")"}) {
        SCOPED_TRACE(look);
        const Effect effect = load_members(R"("emitters": [{"name": "a", )" + lasting + look + "}]").effect;
        GlRenderer counted(counting_links);
        links_seen = 0;
        ASSERT_EQ(counted.preload(effect), HIBANA_OK) << counted.error();
        const hibana_gl_stats preloaded = counted.stats();
        EXPECT_EQ(preloaded.programs_linked, links_seen);

        RenderTarget depth(GL_NONE, GL_DEPTH_COMPONENT24);
        depth.bind(side, side);
        clear();
        Instance instance(effect);
        instance.update(0.5);
        for (uint32_t choice = 0; choice < 128; ++choice) {
            options.scene_depth = choice & 1 ? depth.depth() : 0;
            options.force_quads = choice >> 1 & 1;
            options.overdraw = choice >> 2 & 1;
            options.linear = choice >> 3 & 1;
            options.fog = choice & 16 ? HIBANA_GL_FOG_EXPONENTIAL : HIBANA_GL_FOG_NONE;
            instance.set_hue_shift(choice & 32 ? 90 : 0);
            instance.teleport(glm::rotate(glm::mat4(1), choice & 64 ? 0.5f : 0, {1, 0, 0}));
            ASSERT_EQ(counted.draw(instance, view, projection, &options), HIBANA_OK) << counted.error();
            ASSERT_GT(counted.stats().draw_calls, 0);
        }
        EXPECT_EQ(links_seen, preloaded.programs_linked);
        EXPECT_EQ(counted.stats().textures_decoded, preloaded.textures_decoded);
    }
}

TEST_F(PreloadTest, PixelsFromAnotherThreadAreOnlyUploaded) {
    const Effect effect = load_members(R"("emitters": [{"name": "a", "bursts": [{"count": 1}], "size": 50,
        "texture": "builtin:leaf", "blend": "alpha"}])")
                              .effect;
    Instance instance(effect);
    instance.update(0.1);
    ASSERT_EQ(renderer.draw(instance, view, projection), HIBANA_OK);
    EXPECT_EQ(renderer.stats().textures_decoded, 1);
    const Image expected = target.read();
    ASSERT_GT(lit_part(expected).count, 500);

    GlRenderer other(HeadlessContext::loader());
    ASSERT_EQ(other.preload(effect, std::async(std::launch::async, [&] { return GlPixels(effect); }).get()), HIBANA_OK);
    clear();
    ASSERT_EQ(other.draw(instance, view, projection), HIBANA_OK);
    EXPECT_EQ(other.stats().textures_decoded, 0);
    EXPECT_EQ(target.read(), expected);

    EXPECT_EQ(other.preload(effect, GlPixels()), HIBANA_ERROR_ARGUMENT);
    EXPECT_THAT(GlPixels(Effect()).error(), ::testing::HasSubstr("null"));
}

} // namespace
} // namespace hibana::testing
