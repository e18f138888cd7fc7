-- Slashes, sparks, smoke and rings of fire: each plays its five frames once.

local body = require("game.body")

local SHEET = gfx.sheet("art/effects.png", 64, 64)
local RING = gfx.sheet("art/fire_ring.png", 128, 128)
local STEPS, MOST = 5, 24
local ROWS = {right = 0, left = 0, down = 1, up = 2, spark = 3, puff = 4, bolt = 5}
local OPPOSITE = {left = "right", right = "left", up = "down", down = "up"}
local ON_EVENT = {
  hit = "spark", clang = "spark", hurt = "spark", fall = "spark", slain = "puff", puff = "puff", triumph = "ring",
}
local HEIGHT = 9 -- above the ground

local playing = {}

local effects = {}

---Draws one frame of the sheet, centred above a point of the ground.
---@param row string a key of ROWS
---@param step integer from 0
---@param x number
---@param y number
function effects.stamp(row, step, x, y)
  gfx.sprite(SHEET, ROWS[row] * STEPS + step + 1, x - 32, y - 32 - HEIGHT, row == "left")
end

---@param row string
---@param x number
---@param y number
---@param pace integer ticks a frame
local function start(row, x, y, pace)
  if #playing < MOST or row == "ring" then
    table.insert(playing, {row = row, x = x, y = y, pace = pace, age = 0})
  end
end

---@type Show
function effects.show(what, x, y, effect, facing)
  effect = effect or ON_EVENT[what]
  if effect == "slash" or effect == "whirl" then
    start(facing, x, y, 2)
  end
  if effect == "whirl" then
    start(OPPOSITE[facing], x, y, 3)
  elseif effect == "dust" then
    local ahead_x, ahead_y = table.unpack(body.AHEAD[facing])
    for side = -12, 12, 12 do
      start("puff", x + ahead_x * 26 + ahead_y * side, y + ahead_y * 26 + ahead_x * side + HEIGHT, 4)
    end
  elseif effect and effect ~= "slash" then
    start(effect, x, y, effect == "spark" and 2 or 4)
  end
end

function effects.clear()
  playing = {}
end

function effects.update()
  for i = #playing, 1, -1 do
    local effect = playing[i]
    effect.age = effect.age + 1
    if effect.age >= STEPS * effect.pace then
      table.remove(playing, i)
    end
  end
end

function effects.draw()
  for _, effect in ipairs(playing) do
    local step = effect.age // effect.pace
    if effect.row == "ring" then
      gfx.sprite(RING, step + 1, effect.x - 64, effect.y - 64)
    else
      effects.stamp(effect.row, step, effect.x, effect.y)
    end
  end
end

return effects
