-- What heroes and enemies share: a place, a facing, momentum and a PCAM actor.

local arena = require("game.arena")

---@class Body
---@field actor actor whose `data` is this body
---@field x number
---@field y number
---@field facing "left"|"right"|"up"|"down"
---@field aim_x number the way that it lunges
---@field aim_y number
---@field walk_x number
---@field walk_y number
---@field lunge number the speed of the lunge in force
---@field push_x number knock-back, which dies away
---@field push_y number
---@field health integer
---@field hit_at integer the battle's tick
---@field flies boolean?

local FRICTION = 0.8
local FLYING_MARGIN = 24

local body = {
  AHEAD = {left = {-1, 0}, right = {1, 0}, up = {0, -1}, down = {0, 1}},
}

---@param world world
---@param x number
---@param y number
---@param actor table the fields for `world:spawn`
---@return Body
function body.new(world, x, y, actor)
  local new = {
    x = x, y = y, facing = "down", aim_x = 0, aim_y = 1, walk_x = 0, walk_y = 0, lunge = 0, push_x = 0, push_y = 0,
    health = 1, hit_at = -99,
  }
  actor.x, actor.y, actor.facing, actor.data = x, y, new.facing, new
  new.actor = world:spawn(actor)
  return new
end

---@param x number
---@param y number
---@return number x of the same direction, at length 1
---@return number y
function body.unit(x, y)
  local length = math.sqrt(x * x + y * y)
  if length == 0 then
    return 0, 0
  end
  return x / length, y / length
end

---@param self Body
---@param x number
---@param y number
function body.face(self, x, y)
  local facing = y < 0 and "up" or "down"
  if x * x >= y * y then
    facing = x < 0 and "left" or "right"
  end
  if facing ~= self.facing then
    self.facing, self.actor.facing = facing, facing
  end
end

---@param self Body
function body.move(self)
  local actor = self.actor
  if actor.stalled then
    return
  end
  local dx, dy = self.push_x, self.push_y
  self.push_x, self.push_y = dx * FRICTION, dy * FRICTION
  if actor.free then
    dx, dy = dx + self.walk_x, dy + self.walk_y
  else
    dx, dy = dx + self.aim_x * self.lunge, dy + self.aim_y * self.lunge
  end
  if self.flies then
    self.x = math.max(FLYING_MARGIN, math.min(self.x + dx, arena.width - FLYING_MARGIN))
    self.y = math.max(FLYING_MARGIN * 2, math.min(self.y + dy, arena.height - FLYING_MARGIN))
  else
    arena.slide(self, dx, dy)
  end
  actor.x, actor.y = self.x, self.y
end

return body
