-- A list of choices that either pad can work.

local sound = require("view.sound")
local ui = require("view.ui")

---@class Choice
---@field text string
---@field choose fun(way: integer) `way` is -1 for left, else 1
---@field turns boolean? left and right choose it too

---@class Menu
---@field choices Choice[]
---@field at integer
local Menu = {}
Menu.__index = Menu

---@param choices Choice[]
---@return Menu
function Menu.new(choices)
  return setmetatable({ choices = choices, at = 1 }, Menu)
end

---Whether either pad pressed a button on this frame.
---@param button string
---@return boolean
function Menu.pressed(button)
  return input.pressed(button, 1) or input.pressed(button, 2)
end

---Steps through 1 to `count`, round and round.
---@param value integer
---@param way integer
---@param count integer
---@return integer
function Menu.cycle(value, way, count)
  return (value + way - 1) % count + 1
end

function Menu:update()
  local choice = self.choices[self.at]
  local vertical = Menu.pressed("down") and 1 or Menu.pressed("up") and -1
  local sideways = choice.turns and (Menu.pressed("right") and 1 or Menu.pressed("left") and -1)
  if vertical then
    sound.play("move")
    self.at = Menu.cycle(self.at, vertical, #self.choices)
  elseif sideways or Menu.pressed("a") or Menu.pressed("start") then
    sound.play("accept")
    choice.choose(sideways or 1)
  end
end

---@param x number the middle
---@param y number
function Menu:draw(x, y)
  for place, choice in ipairs(self.choices) do
    local chosen = place == self.at
    local text = chosen and "▶ " .. choice.text .. " ◀" or choice.text
    ui.label(text, x, y + (place - 1) * 12, chosen and ui.GOLD or ui.WHITE)
  end
end

return Menu
