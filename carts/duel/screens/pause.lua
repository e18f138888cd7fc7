-- The pause menu, beside the move list of whoever paused.

local Menu = require("screens.menu")
local help = require("view.help")
local screens = require("screens.screens")
local sound = require("view.sound")
local ui = require("view.ui")

---@class Pause
---@field setup Setup
---@field menu Menu
---@field pad integer? who paused; nil while playing
local Pause = {}
Pause.__index = Pause

---@param setup Setup
---@param extra Choice[] shown after "RESUME"
---@return Pause
function Pause.new(setup, extra)
  local self = setmetatable({ setup = setup }, Pause)
  local choices = { { text = "RESUME", choose = function() self:resume() end }, table.unpack(extra) }
  choices[#choices + 1] = { text = "FIGHTERS", choose = function() screens.open("select", setup.mode) end }
  choices[#choices + 1] = { text = "TITLE", choose = function() screens.open("title", true) end }
  self.menu = Menu.new(choices)
  return self
end

function Pause:resume()
  self.pad = nil
end

---@return boolean paused whether the game should stand still on this frame
function Pause:update()
  if self.pad then
    if Menu.pressed("b") then self:resume() else self.menu:update() end
    return true
  end
  self.pad = input.pressed("start", 1) and 1 or input.pressed("start", 2) and 2 or nil
  if not self.pad then return false end
  self.menu.at = 1
  sound.play("accept")
  return true
end

function Pause:draw()
  if not self.pad then return end
  ui.panel(8, 44, 132, 34 + #self.menu.choices * 12)
  ui.heading("PAUSE", 74, 50, ui.WHITE)
  self.menu:draw(74, 70)
  help.moves(self.setup.characters[self.pad], self.pad, 144, 44)
  ui.footer("Pad buttons, with their keys in brackets, for a fighter who faces right")
end

return Pause
