-- The sheet of sparks, dust, flames and projectiles: one effect a row.

local FRAMES = 6
local HALF = 32
local ROWS = { spark = 0, blast = 1, shield = 2, star = 3, clang = 4, dust = 5, fireball = 6, quake = 7, brazier = 8 }

local sheet = gfx.sheet("art/effects.png", HALF * 2, HALF * 2)

local effects = { FRAMES = FRAMES }

---Draws an effect around a point.
---@param name string
---@param frame integer from 0; it wraps
---@param x number
---@param y number
---@param flipped boolean?
function effects.loop(name, frame, x, y, flipped)
  gfx.sprite(sheet, ROWS[name] * FRAMES + frame % FRAMES + 1, x - HALF, y - HALF, flipped)
end

return effects
