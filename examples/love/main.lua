-- Firefly: lead the firefly to each star with the mouse, before its light runs out.
--
--     love examples/love            the game
--     love examples/love PRESET     any preset, through its preview camera; R reloads it
local hibana = require("hibana")

local PIXELS_PER_UNIT = 100
local REACH = 0.45
local TINTS = { { 1, 0.8, 0.3 }, { 0.4, 0.8, 1 }, { 1, 0.45, 0.7 }, { 0.6, 1, 0.5 } }

---@param path string
local function view(path)
    local effect = assert(hibana.load(path))
    local instance = assert(effect:spawn())

    function love.update(seconds)
        instance:update(seconds)
    end

    function love.draw()
        local camera = effect:preview_camera()
        love.graphics.clear(camera.background)
        hibana.draw({ instance }, camera)
    end

    function love.keypressed(key)
        if key == "r" then
            print(select(2, effect:reload()) or "reloaded")
        end
    end
end

local function play()
    local star_effect = assert(hibana.load("star.json"))
    local firefly = assert(assert(hibana.load("firefly.json")):spawn())
    local instances = { firefly }
    local x, y, light, score = 1, 1, 1, 0
    local star, star_x, star_y

    ---@param across number share of the window's width
    ---@param up number
    local function place_star(across, up)
        local width, height = love.graphics.getDimensions()
        star_x, star_y = across * width / PIXELS_PER_UNIT, up * height / PIXELS_PER_UNIT
        star = assert(star_effect:spawn())
        star:set_position(star_x, star_y)
        star:set_color("tint", TINTS[score % #TINTS + 1])
        table.insert(instances, star)
    end

    local function catch_star()
        star:stop()
        star:burst("pop", 220)
        score, light = score + 1, math.min(light + 0.35, 1)
        print("caught " .. score)
        io.flush()
        place_star(0.1 + 0.8 * love.math.random(), 0.1 + 0.7 * love.math.random())
    end

    function love.update(seconds)
        local mouse_x, mouse_y = love.mouse.getPosition()
        local pull = 1 - math.exp(-4 * seconds)
        x = x + (mouse_x / PIXELS_PER_UNIT - x) * pull
        y = y + ((love.graphics.getHeight() - mouse_y) / PIXELS_PER_UNIT - y) * pull
        light = math.max(light - seconds * 0.03 * score, 0)
        if light > 0 and (x - star_x) ^ 2 + (y - star_y) ^ 2 < REACH ^ 2 then
            catch_star()
        end
        firefly:set_position(x, y)
        firefly:set_number("light", light)
        for i = #instances, 1, -1 do
            instances[i]:update(seconds)
            if instances[i] ~= firefly and instances[i]:finished() then
                table.remove(instances, i)
            end
        end
    end

    function love.mousepressed()
        if light == 0 then
            score, light = 0, 1
        end
    end

    function love.draw()
        love.graphics.clear(0.03, 0.04, 0.09)
        hibana.draw(instances, hibana.flat_camera(PIXELS_PER_UNIT))
        local hint = score == 0 and "Lead the firefly to the star" or light == 0 and "Click to play again" or ""
        love.graphics.print(("Stars %d    %s"):format(score, hint), 20, 16)
        love.graphics.rectangle("fill", 20, 44, 160 * light, 4)
    end

    love.graphics.setNewFont(18)
    place_star(0.75, 0.5)
end

---@param arguments string[]
function love.load(arguments)
    if arguments[1] then
        view(arguments[1])
    else
        play()
    end
end
