-- Draws Hibana's triangles with a LÖVE mesh. There is no depth, so no soft edges either.
local ffi = require("ffi")

local OPAQUE, ADDITIVE, PREMULTIPLIED, MULTIPLY, SUBTRACT = 0, 2, 3, 4, 5
local ENCODED = 1

-- Laid out as hibana_vertex is, so that Hibana writes straight into the mesh's data.
local vertex_format = {
    { "VertexPosition", "float", 3 },
    { "VertexTexCoord", "float", 2 },
    { "VertexColor", "byte", 4 },
    { "Brightness", "float", 1 },
    { "NextFrame", "float", 3 },
    { "Erosion", "float", 3 },
}

local shader_source = [[
varying float brightness;
varying vec3 next_frame;
varying vec3 erosion;

#ifdef VERTEX
attribute float Brightness;
attribute vec3 NextFrame;
attribute vec3 Erosion;
uniform mat4 view;
uniform mat4 projection;
uniform vec2 window;

// By way of window coordinates, so that love.graphics.translate and canvases work as usual.
vec4 position(mat4 transform, vec4 vertex) {
    brightness = Brightness;
    next_frame = NextFrame;
    erosion = Erosion;
    vec4 clip = projection * view * vertex;
    return transform * vec4(vec2(clip.w + clip.x, clip.w - clip.y) * window / 2.0, 0.0, clip.w);
}
#else
uniform Image erosion_texture;
uniform float erosion_softness; // 0 for no erosion
uniform vec4 blend;             // whether alpha dims, covers, is ignored, and multiplies

vec4 effect(vec4 color, Image sprite, vec2 uv, vec2 pixel) {
    vec4 texel = mix(Texel(sprite, uv), Texel(sprite, next_frame.xy), next_frame.z);
    if (erosion_softness > 0.0) {
        float above = Texel(erosion_texture, erosion.xy).r - erosion.z * (1.0 + erosion_softness);
        texel *= clamp(above / erosion_softness + 1.0, 0.0, 1.0);
    }
    vec3 light = texel.rgb * color.rgb * brightness * mix(1.0, color.a, blend.x);
    float cover = max(texel.a * color.a * blend.y, blend.z);
    return vec4(light + blend.w * (1.0 - cover), cover);
}
#endif
]]

---@param mode integer
---@return number[]
local function blend_flags(mode)
    return {
        (mode == OPAQUE or mode == PREMULTIPLIED) and 0 or 1,
        mode == ADDITIVE and 0 or 1,
        mode == OPAQUE and 1 or 0,
        mode == MULTIPLY and 1 or 0,
    }
end

---@param matrix ffi.cdata*
---@return number[]
local function to_table(matrix)
    local numbers = {}
    for i = 1, 16 do
        numbers[i] = matrix[i - 1]
    end
    return numbers
end

---@param C ffi.namespace*
---@return fun(instances: Instance[], camera: Camera)
return function(C)
    local vertex_size = ffi.sizeof("hibana_vertex")
    local made = ffi.new("hibana_draw_list*[1]")
    assert(C.hibana_draw_list_create(nil, made) == 0, "out of memory")
    local list = ffi.gc(made[0], C.hibana_draw_list_destroy)
    local batch, info = ffi.new("hibana_batch"), ffi.new("hibana_texture_info")
    local batch_count, vertex_count = ffi.new("uint32_t[1]"), ffi.new("size_t[1]")
    local images, capacity = {}, 0
    local shader, mesh, vertices

    ---@param texture ffi.cdata*
    ---@return love.ImageData
    local function decode(texture)
        if info.kind ~= ENCODED then
            local data = love.image.newImageData(info.width, info.height)
            C.hibana_texture_pixels(texture, data:getFFIPointer(), data:getSize())
            return data
        end
        local file = love.filesystem.newFileData(ffi.string(info.encoded, info.encoded_size), "texture")
        return love.image.newImageData(file)
    end

    ---@param texture ffi.cdata*
    ---@return love.Image
    local function image_of(texture)
        C.hibana_texture_describe(texture, info, ffi.sizeof(info))
        local key = tostring(info.key)
        if not images[key] then
            local data = decode(texture)
            if info.premultiplied == 0 then
                data:mapPixel(function(_, _, r, g, b, a)
                    return r * a, g * a, b * a, a
                end)
            end
            images[key] = love.graphics.newImage(data, { mipmaps = true })
            images[key]:setMipmapFilter("linear")
        end
        return images[key]
    end

    ---@param index integer
    ---@param camera Camera
    ---@return integer count
    local function fill_mesh(index, camera)
        local view, projection, height = camera.view, camera.projection, love.graphics.getHeight()
        C.hibana_draw_list_triangles(list, index, view, projection, height, nil, vertex_size, 0, vertex_count)
        local count = tonumber(vertex_count[0])
        if count > capacity then
            capacity = 2 * count
            vertices = love.data.newByteData(capacity * vertex_size)
            mesh = love.graphics.newMesh(vertex_format, capacity, "triangles", "stream")
        end
        if count > 0 then
            local into = vertices:getFFIPointer()
            C.hibana_draw_list_triangles(list, index, view, projection, height, into, vertex_size, count, vertex_count)
            mesh:setVertices(vertices, 1, count)
            mesh:setDrawRange(1, count)
        end
        return count
    end

    local function draw_batch()
        if batch.blend > SUBTRACT then
            return -- haze needs a copy of the scene
        end
        local erodes = batch.erosion_texture ~= nil
        if erodes then
            shader:send("erosion_texture", image_of(batch.erosion_texture))
        end
        shader:send("erosion_softness", erodes and math.max(batch.erosion_softness, 1e-4) or 0)
        shader:send("blend", blend_flags(batch.blend))
        local mode = batch.blend == MULTIPLY and "multiply" or batch.blend == SUBTRACT and "subtract" or "alpha"
        love.graphics.setBlendMode(mode, "premultiplied")
        mesh:setTexture(image_of(batch.texture))
        love.graphics.draw(mesh)
    end

    return function(instances, camera)
        local handles = ffi.new("const hibana_instance*[?]", #instances)
        for i, instance in ipairs(instances) do
            handles[i - 1] = instance.handle
        end
        C.hibana_draw_list_build(list, handles, #instances, camera.view, batch_count)

        shader = shader or love.graphics.newShader(shader_source)
        shader:send("view", "column", to_table(camera.view))
        shader:send("projection", "column", to_table(camera.projection))
        shader:send("window", { love.graphics.getDimensions() })
        love.graphics.push("all")
        love.graphics.setShader(shader)
        love.graphics.setColor(1, 1, 1)
        for index = 0, batch_count[0] - 1 do
            C.hibana_draw_list_batch(list, index, batch, ffi.sizeof(batch))
            if fill_mesh(index, camera) > 0 then
                draw_batch()
            end
        end
        love.graphics.pop()
    end
end
