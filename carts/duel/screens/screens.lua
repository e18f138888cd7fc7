-- Which screen is showing. Screens name each other through this module, so none has to require another.

---@class Screen
---@field open fun(...)
---@field update fun()
---@field draw fun()

local OPENING_TICKS = 10

local screens = {}
local known, current, age

---@param by_name table<string, Screen>
function screens.register(by_name)
  known = by_name
end

---@param name string
---@param ... any for the screen's `open`
function screens.open(name, ...)
  current, age = known[name], 0
  current.open(...)
end

---@return integer ticks since the screen opened
function screens.age()
  return age
end

function screens.update()
  age = age + 1
  current.update()
end

function screens.draw()
  current.draw()
  if age < OPENING_TICKS then
    local shutter = 90 * (1 - age / OPENING_TICKS) ^ 2 // 1
    gfx.rect(0, 0, 320, shutter, 0)
    gfx.rect(0, 180 - shutter, 320, shutter, 0)
  end
end

return screens
