-- The temple terrace. Far layers follow the camera less than near ones, and so does each strip of the floor.

local arena = require("fight.arena")
local effects = require("view.effects")

local HORIZON = 146
local FLOOR_ROWS = 34
local STRIP = 2 -- rows
local TRAVEL = arena.WIDTH - arena.VIEW

---@alias Hour "dusk"|"night"

local hours = {}
for _, hour in ipairs({ "dusk", "night" }) do
  hours[hour] = {}
  for _, layer in ipairs({ "sky", "clouds", "mountains", "ruins", "floor" }) do
    hours[hour][layer] = gfx.sheet(("art/%s_%s.png"):format(hour, layer))
  end
end

local stage = {}

---@param hour Hour
---@param camera number
function stage.draw(hour, camera)
  local art, frame = hours[hour], sys.frame()
  gfx.sprite(art.sky, 1, 0, 0)
  local drift = -((frame + camera) // 12 % 320)
  gfx.sprite(art.clouds, 1, drift, 26)
  gfx.sprite(art.clouds, 1, drift + 320, 26)
  gfx.sprite(art.mountains, 1, -camera * 0.2, 46)

  local ruins_x = -camera * 0.75 // 1
  gfx.sprite(art.ruins, 1, ruins_x, 0)
  effects.loop("brazier", frame // 5, ruins_x + 158, 57)
  effects.loop("brazier", frame // 5 + 3, ruins_x + 306, 57)

  local region, floor, off_centre = gfx.region, art.floor, camera - TRAVEL / 2
  local x, step = 160 + off_centre * 0.75, off_centre / 88 * STRIP
  for row = 0, FLOOR_ROWS - 1, STRIP do
    region(floor, 1, x, row, 320, STRIP, 0, HORIZON + row)
    x = x + step
  end
end

return stage
