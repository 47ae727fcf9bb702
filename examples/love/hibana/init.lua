-- Hibana for LÖVE 11. Copy this folder into your game.
--
--     local hibana = require("hibana")
--     local fire = assert(hibana.load("fire.json")):spawn()
--     love.update: fire:update(dt)
--     love.draw:   hibana.draw({ fire }, hibana.flat_camera(100))
--
-- Handles are freed by the garbage collector. A call that fails returns nil and a message.
local ffi = require("ffi")
local C = require(... .. ".ffi")

local hibana = { draw = require(... .. ".draw")(C) }

---@class Camera
---@field view ffi.cdata* sixteen floats, column by column
---@field projection ffi.cdata*
---@field background number[]?

---@class Effect
---@field path string
---@field handle ffi.cdata*
local Effect = {}
Effect.__index = Effect

---@class Instance
---@field handle ffi.cdata*
local Instance = {}
Instance.__index = Instance

---@param status integer
---@return true?, string?
local function result(status)
    if status ~= 0 then
        return nil, ffi.string(C.hibana_status_message(status))
    end
    return true
end

-- Textures come through love.filesystem, so they load from inside a .love archive too.
local options = ffi.new("hibana_load_options")
local last_texture -- kept alive until Hibana has copied it
C.hibana_load_options_init(options, ffi.sizeof(options))
options.read_texture = function(_, path, bytes, size)
    last_texture = love.filesystem.read(ffi.string(path))
    bytes[0], size[0] = last_texture, last_texture and #last_texture or 0
    return last_texture and 1 or 0
end

-- Loads the file again. Instances change over in their next update; after a failure the old effect plays on.
---@return Effect?, string?
function Effect:reload()
    local made, message = ffi.new("hibana_effect*[1]"), ffi.new("char[2048]")
    local json = love.filesystem.getInfo(self.path, "file") and love.filesystem.read(self.path)
    local folder = self.path:match("^(.*)/") or ""
    options.folder = folder
    local status
    if json and self.handle then
        status = C.hibana_effect_reload_memory(self.handle, json, #json, options, message, ffi.sizeof(message))
    elseif json then
        status = C.hibana_effect_load_memory(json, #json, options, made, message, ffi.sizeof(message))
    elseif self.handle then
        status = C.hibana_effect_reload_file(self.handle, self.path, nil, message, ffi.sizeof(message))
    else
        status = C.hibana_effect_load_file(self.path, nil, made, message, ffi.sizeof(message))
    end
    if status ~= 0 then
        return nil, (json and self.path .. ": " or "") .. ffi.string(message)
    end
    self.handle = self.handle or ffi.gc(made[0], C.hibana_effect_destroy)
    return self
end
jit.off(Effect.reload) -- compiled code may not call back into Lua

-- Looks among the game's own files first, and then on the disk.
---@param path string
---@return Effect?, string?
function hibana.load(path)
    return setmetatable({ path = path }, Effect):reload()
end

---@return Instance?, string?
function Effect:spawn()
    local made = ffi.new("hibana_instance*[1]")
    local created, why = result(C.hibana_instance_create(self.handle, nil, made))
    return created and setmetatable({ handle = ffi.gc(made[0], C.hibana_instance_destroy) }, Instance), why
end

-- The view that the artist previewed with.
---@return Camera
function Effect:preview_camera()
    local width, height = love.graphics.getDimensions()
    local view, projection, color = ffi.new("float[16]"), ffi.new("float[16]"), ffi.new("float[4]")
    C.hibana_effect_preview(self.handle, width / height, view, projection, color)
    return { view = view, projection = projection, background = { color[0], color[1], color[2], 1 } }
end

-- For 2D games: the origin is the window's bottom left corner, and y is up.
---@param pixels_per_unit number
---@return Camera
function hibana.flat_camera(pixels_per_unit)
    local width, height = love.graphics.getDimensions()
    local x, y = 2 * pixels_per_unit / width, 2 * pixels_per_unit / height
    return {
        view = ffi.new("float[16]", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1),
        projection = ffi.new("float[16]", x, 0, 0, 0, 0, y, 0, 0, 0, 0, -1e-4, 0, -1, -1, 0, 1),
    }
end

-- update(seconds), restart(), stop(), set_seed(seed), burst(emitter, count) and set_number(name, value).
for _, name in ipairs({ "update", "restart", "stop", "set_seed", "burst", "set_number" }) do
    local call = C["hibana_instance_" .. name]
    Instance[name] = function(self, ...)
        return result(call(self.handle, ...))
    end
end

---@param x number
---@param y number
---@param z number?
---@return true?, string?
function Instance:set_position(x, y, z)
    return result(C.hibana_instance_set_position(self.handle, x, y, z or 0))
end

---@param name string
---@param rgba number[]
---@return true?, string?
function Instance:set_color(name, rgba)
    local color = ffi.new("float[4]", rgba[1], rgba[2], rgba[3], rgba[4] or 1)
    return result(C.hibana_instance_set_color(self.handle, name, color))
end

---@return boolean
function Instance:finished()
    return C.hibana_instance_finished(self.handle) ~= 0
end

return hibana
