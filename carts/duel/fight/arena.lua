-- The floor, the walls and the camera, and keeping the fighters inside them and out of each other.

local arena = {
  WIDTH = 512,
  FLOOR = 168,
  VIEW = 320,
}

local MARGIN = 34 -- how near a fighter gets to the edge of the view
local CLEARANCE = 42 -- a fighter this much higher than the other passes over
local MOST_SHOVE = 5 -- pixels a tick, so that landing on someone is not a jolt

---@param x number
---@param low number
---@param high number
---@return number
local function clamp(x, low, high)
  return x < low and low or x > high and high or x
end

---Whether someone driven this way (1 or -1) is stopped by the wall.
---@param x number
---@param way integer
---@return boolean
function arena.cornered(x, way)
  return (x - arena.WIDTH / 2) * way >= arena.WIDTH / 2 - MARGIN - 4
end

---@param one Fighter
---@param other Fighter
---@param low number
---@param high number
local function separate(one, other, low, high)
  local a, b = one.actor, other.actor
  local overlap = one.character.girth + other.character.girth - math.abs(a.x - b.x)
  if overlap <= 0 or math.abs(a.y - b.y) > CLEARANCE or a:value("ghost") or b:value("ghost") then return end

  if one.toward < 0 then a, b = b, a end
  local shove = math.min(overlap / 2, MOST_SHOVE)
  local left, right = a.x - shove, b.x + shove
  local off_the_wall = math.max(low - left, 0) - math.max(right - high, 0)
  a.x, b.x = left + off_the_wall, right + off_the_wall
end

---Settles both fighters after they have moved.
---@param one Fighter
---@param other Fighter
---@param camera number the left edge of the view
---@return number camera where it goes next
function arena.settle(one, other, camera)
  local a, b = one.actor, other.actor
  local low, high = camera + MARGIN, camera + arena.VIEW - MARGIN
  a.x, b.x = clamp(a.x, low, high), clamp(b.x, low, high)
  if a.x ~= b.x then
    one.toward = a.x < b.x and 1 or -1
    other.toward = -one.toward
  end
  separate(one, other, low, high)

  local goal = clamp((a.x + b.x - arena.VIEW) / 2, 0, arena.WIDTH - arena.VIEW)
  return camera + clamp(goal - camera, -4, 4)
end

return arena
