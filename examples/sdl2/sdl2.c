/* Hibana on a renderer that is not its own: SDL2's, which draws textured 2D triangles.
 *
 *     hibana_sdl2 presets/effects/smoke-plume.json        R reloads the file, and Space restarts
 *
 * SDL's renderer has no shaders or depth, so this leaves out materials (gradients and second textures), haze,
 * erosion, soft edges, mixing of flipbook frames and brightness beyond white. The LÖVE example shows a shader for
 * erosion, frames and brightness.
 */
#include <SDL.h>
#include <hibana/hibana.h>
#include <stb_image.h>

#include <stdio.h>

typedef struct {
    uint64_t key;
    SDL_Texture* texture;
} Upload;

typedef struct {
    SDL_Renderer* renderer;
    hibana_draw_list* list;
    Upload* uploads;
    size_t upload_count;
    hibana_vertex* world_vertices;
    size_t world_capacity;
    SDL_Vertex* screen_vertices;
    size_t screen_count, screen_capacity;
    int width, height;
    float view[16], projection[16];
} Painter;

static void require(int holds, const char* why) {
    if (holds) return;
    fprintf(stderr, "%s\n", why ? why : SDL_GetError());
    exit(1);
}

static void* resized(void* memory, size_t size) {
    memory = realloc(memory, size);
    require(memory != NULL, "out of memory");
    return memory;
}

/* Premultiplied RGBA for the caller to free, or null for a damaged image. */
static uint8_t* pixels_of(const hibana_texture* texture, const hibana_texture_info* info) {
    const size_t size = (size_t)info->width * info->height * 4;
    uint8_t* rgba;
    if (info->kind == HIBANA_TEXTURE_ENCODED) {
        int width, height, channels;
        rgba = stbi_load_from_memory(info->encoded, (int)info->encoded_size, &width, &height, &channels, 4);
    } else {
        rgba = resized(NULL, size);
        hibana_texture_pixels(texture, rgba, size);
    }
    for (size_t i = 0; rgba && !info->premultiplied && i < size; ++i)
        if (i % 4 != 3) rgba[i] = (uint8_t)((rgba[i] * rgba[i | 3] + 127) / 255);
    return rgba;
}

/* Equal keys mean equal pictures, so each is uploaded once, even across reloads. */
static SDL_Texture* uploaded(Painter* painter, const hibana_texture* texture) {
    hibana_texture_info info;
    hibana_texture_describe(texture, &info, sizeof info);
    for (size_t i = 0; i < painter->upload_count; ++i)
        if (painter->uploads[i].key == info.key) return painter->uploads[i].texture;

    SDL_Texture* made = NULL;
    uint8_t* rgba = pixels_of(texture, &info);
    if (rgba) {
        made = SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, (int)info.width,
                                 (int)info.height);
        SDL_UpdateTexture(made, NULL, rgba, (int)info.width * 4);
        SDL_SetTextureScaleMode(made, SDL_ScaleModeLinear);
        free(rgba);
    }
    if (!made) fprintf(stderr, "the texture %s cannot be used\n", info.name);
    painter->uploads = resized(painter->uploads, (painter->upload_count + 1) * sizeof(Upload));
    painter->uploads[painter->upload_count++] = (Upload){info.key, made};
    return made;
}

/* With premultiplied colours, three of Hibana's blend modes are the same "over". */
static SDL_BlendMode blend_mode(uint32_t blend) {
    if (blend == HIBANA_BLEND_OPAQUE) return SDL_BLENDMODE_NONE;
    if (blend == HIBANA_BLEND_SUBTRACT)
        return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT,
                                          SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
    const SDL_BlendFactor source = blend == HIBANA_BLEND_MULTIPLY ? SDL_BLENDFACTOR_DST_COLOR : SDL_BLENDFACTOR_ONE;
    const SDL_BlendFactor behind = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    return SDL_ComposeCustomBlendMode(source, behind, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE, behind,
                                      SDL_BLENDOPERATION_ADD);
}

static SDL_Color color_of(const hibana_vertex* vertex, uint32_t blend) {
    const int ignores_alpha = blend == HIBANA_BLEND_OPAQUE || blend == HIBANA_BLEND_PREMULTIPLIED;
    const float gain = vertex->brightness * (ignores_alpha ? 1 : vertex->color[3] / 255.0f);
    uint8_t rgb[3];
    for (int i = 0; i < 3; ++i) rgb[i] = (uint8_t)SDL_min(vertex->color[i] * gain + 0.5f, 255);
    return (SDL_Color){rgb[0], rgb[1], rgb[2], blend == HIBANA_BLEND_ADDITIVE ? 0 : vertex->color[3]};
}

static void transform(const float matrix[16], const float point[4], float result[4]) {
    for (int row = 0; row < 4; ++row) {
        result[row] = 0;
        for (int column = 0; column < 4; ++column) result[row] += matrix[4 * column + row] * point[column];
    }
}

/* Returns 0 for a point behind the camera. */
static int project(const Painter* painter, const float position[3], SDL_FPoint* pixel) {
    float world[4] = {position[0], position[1], position[2], 1}, eye[4], clip[4];
    transform(painter->view, world, eye);
    transform(painter->projection, eye, clip);
    if (clip[2] <= -clip[3]) return 0;
    pixel->x = (1 + clip[0] / clip[3]) / 2 * (float)painter->width;
    pixel->y = (1 - clip[1] / clip[3]) / 2 * (float)painter->height;
    return 1;
}

static hibana_vertex halfway(hibana_vertex a, hibana_vertex b) {
    for (int i = 0; i < 3; ++i) a.position[i] = (a.position[i] + b.position[i]) / 2;
    for (int i = 0; i < 2; ++i) a.uv[i] = (a.uv[i] + b.uv[i]) / 2;
    return a;
}

/* SDL maps textures without perspective, which shows on sprites that lie flat unless they are cut small. */
static void add_triangle(Painter* painter, const hibana_vertex v[3], uint32_t blend, int splits) {
    if (splits > 0) {
        const hibana_vertex a = halfway(v[0], v[1]), b = halfway(v[1], v[2]), c = halfway(v[2], v[0]);
        const hibana_vertex quarters[4][3] = {{v[0], a, c}, {a, v[1], b}, {c, b, v[2]}, {a, b, c}};
        for (int i = 0; i < 4; ++i) add_triangle(painter, quarters[i], blend, splits - 1);
        return;
    }
    if (painter->screen_count + 3 > painter->screen_capacity) {
        painter->screen_capacity = 2 * painter->screen_capacity + 3;
        painter->screen_vertices = resized(painter->screen_vertices, painter->screen_capacity * sizeof(SDL_Vertex));
    }
    for (size_t i = 0; i < 3; ++i) {
        SDL_Vertex* corner = &painter->screen_vertices[painter->screen_count + i];
        if (!project(painter, v[i].position, &corner->position)) return;
        corner->color = color_of(&v[i], blend);
        corner->tex_coord = (SDL_FPoint){v[i].uv[0], v[i].uv[1]};
    }
    painter->screen_count += 3;
}

/* Fills world_vertices, and returns how many there are. */
static size_t expand_batch(Painter* painter, uint32_t index) {
    size_t count = 0;
    hibana_draw_list_triangles(painter->list, index, painter->view, painter->projection, (float)painter->height, NULL,
                               sizeof(hibana_vertex), 0, &count);
    if (count > painter->world_capacity) {
        painter->world_capacity = 2 * count;
        painter->world_vertices = resized(painter->world_vertices, painter->world_capacity * sizeof(hibana_vertex));
    }
    hibana_draw_list_triangles(painter->list, index, painter->view, painter->projection, (float)painter->height,
                               painter->world_vertices, sizeof(hibana_vertex), painter->world_capacity, &count);
    return count;
}

static void draw_batch(Painter* painter, uint32_t index) {
    hibana_batch batch;
    hibana_draw_list_batch(painter->list, index, &batch, sizeof batch);
    if (batch.blend >= HIBANA_BLEND_HAZE) return; /* it needs a shader */
    SDL_Texture* texture = uploaded(painter, batch.texture);
    if (!texture) return;

    const size_t count = expand_batch(painter, index);
    const int splits = batch.geometry == HIBANA_GEOMETRY_GROUND ? 3 : 0;
    painter->screen_count = 0;
    for (size_t i = 0; i < count; i += 3) add_triangle(painter, &painter->world_vertices[i], batch.blend, splits);
    if (painter->screen_count == 0) return;
    require(SDL_SetTextureBlendMode(texture, blend_mode(batch.blend)) == 0, NULL);
    SDL_RenderGeometry(painter->renderer, texture, painter->screen_vertices, (int)painter->screen_count, NULL, 0);
}

static void draw_frame(Painter* painter, const hibana_effect* effect, const hibana_instance* instance) {
    float sky[4] = {0};
    SDL_GetRendererOutputSize(painter->renderer, &painter->width, &painter->height);
    hibana_effect_preview(effect, (float)painter->width / (float)painter->height, painter->view, painter->projection,
                          sky);
    SDL_SetRenderDrawColor(painter->renderer, (uint8_t)(sky[0] * 255 + 0.5f), (uint8_t)(sky[1] * 255 + 0.5f),
                           (uint8_t)(sky[2] * 255 + 0.5f), 255);
    SDL_RenderClear(painter->renderer);
    uint32_t batches = 0;
    hibana_draw_list_build(painter->list, &instance, 1, painter->view, &batches);
    for (uint32_t i = 0; i < batches; ++i) draw_batch(painter, i);
    SDL_RenderPresent(painter->renderer);
}

/* Returns 0 when it is time to quit. */
static int handle_events(const char* preset, hibana_effect* effect, hibana_instance* instance) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        char error[1024];
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return 0;
        if (key == SDLK_SPACE) hibana_instance_restart(instance);
        if (key == SDLK_r && hibana_effect_reload_file(effect, preset, NULL, error, sizeof error) != HIBANA_OK)
            fprintf(stderr, "%s\n", error); /* the old effect plays on */
    }
    return 1;
}

int main(int argc, char** argv) {
    require(argc == 2, "usage: hibana_sdl2 PRESET");
    hibana_effect* effect;
    hibana_instance* instance;
    Painter painter = {0};
    char error[1024];
    require(hibana_effect_load_file(argv[1], NULL, &effect, error, sizeof error) == HIBANA_OK, error);
    require(hibana_instance_create(effect, NULL, &instance) == HIBANA_OK, "out of memory");
    require(hibana_draw_list_create(NULL, &painter.list) == HIBANA_OK, "out of memory");

    require(SDL_Init(SDL_INIT_VIDEO) == 0, NULL);
    SDL_Window* window = SDL_CreateWindow("Hibana on SDL2", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                                          SDL_WINDOW_RESIZABLE);
    require(window != NULL, NULL);
    painter.renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    require(painter.renderer != NULL, NULL);

    for (uint64_t last = SDL_GetTicks64(); handle_events(argv[1], effect, instance);) {
        const uint64_t now = SDL_GetTicks64();
        hibana_instance_update(instance, (double)(now - last) / 1000);
        last = now;
        draw_frame(&painter, effect, instance);
    }

    hibana_draw_list_destroy(painter.list);
    hibana_instance_destroy(instance);
    hibana_effect_destroy(effect);
    free(painter.uploads);
    free(painter.world_vertices);
    free(painter.screen_vertices);
    SDL_DestroyRenderer(painter.renderer); /* and its textures */
    SDL_Quit();
    return 0;
}
