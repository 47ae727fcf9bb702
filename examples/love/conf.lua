---@param config table
function love.conf(config)
    config.version = "11.4"
    config.window.title = "Firefly: Hibana in LÖVE"
    config.window.width = 960
    config.window.height = 540
    config.window.resizable = true
    config.modules.audio = false
    config.modules.sound = false
    config.modules.joystick = false
end
