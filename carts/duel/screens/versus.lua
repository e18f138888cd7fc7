-- A match, between any mix of people and CPUs.

local Broadcast = require("view.broadcast")
local Cpu = require("control.cpu")
local Match = require("fight.match")
local Pad = require("control.pad")
local Pause = require("screens.pause")
local help = require("view.help")
local screens = require("screens.screens")
local ui = require("view.ui")

local versus = {}
local setup, broadcast, pause

---@param side integer
---@return Controller
local function controller(side)
  local level = setup.levels[side]
  return level == 0 and Pad.new(side) or Cpu.new(level)
end

---@param chosen Setup
function versus.open(chosen)
  setup, pause = chosen, Pause.new(chosen, {})
  broadcast = Broadcast.new(Match.new(setup.characters, { controller(1), controller(2) }), setup.hour)
end

function versus.update()
  if pause:update() then return end
  broadcast:update()
  if broadcast.match.state == "over" then screens.open("results", setup, broadcast.match) end
end

function versus.draw()
  broadcast:draw(pause.pad ~= nil)
  if broadcast.match.round == 1 and not pause.pad then ui.footer(help.KEYS_LINE) end
  pause:draw()
end

return versus
