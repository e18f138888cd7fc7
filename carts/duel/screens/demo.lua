-- The CPU against itself, until someone presses a button.

local Broadcast = require("view.broadcast")
local Cpu = require("control.cpu")
local Match = require("fight.match")
local Menu = require("screens.menu")
local help = require("view.help")
local roster = require("roster")
local screens = require("screens.screens")
local ui = require("view.ui")

local demo = {}
local broadcast
local shown = 0

function demo.open()
  shown = shown + 1
  local odd = shown % 2 == 1
  local characters = odd and { roster[1], roster[2] } or { roster[2], roster[1] }
  broadcast = Broadcast.new(Match.new(characters, { Cpu.new(3), Cpu.new(3) }), odd and "dusk" or "night")
end

function demo.update()
  if Menu.pressed("start") then return screens.open("select", "versus") end
  if input.any(1) or input.any(2) then return screens.open("title", true) end
  broadcast:update()
  if broadcast.match.state == "over" then screens.open("title") end
end

function demo.draw()
  broadcast:draw()
  ui.footer(screens.age() % 480 < 300 and "DEMO     ENTER: two players     Z: menu" or help.KEYS_LINE)
  if sys.frame() % 60 < 40 and not broadcast.match.banner then ui.label("PRESS ENTER", 160, 31, ui.GOLD) end
end

return demo
