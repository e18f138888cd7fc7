-- How an enemy thinks.

local arena = require("game.arena")
local body = require("game.body")

---@class Enemy: Body
---@field kind Kind
---@field number integer
---@field max_health integer
---@field ready_at integer the tick from which it may attack
---@field attacks_made integer
---@field spot integer its place in the battle's `crowd`

local SPACING = 16
local CROWD_COLUMNS = arena.width // SPACING + 1
local AROUND = {0, 1, CROWD_COLUMNS, CROWD_COLUMNS + 1} -- the four spots that meet at the nearest corner
local IN_SIGHT = 28 -- nearer than this, it walks straight at a hero

local reach = {}
for _, name in ipairs(pcam.actions()) do
  reach[name] = pcam.action(name).data.reach
end

local enemy = {}

---@param battle Battle
---@param kind Kind
---@param x number
---@param y number
---@return Enemy
function enemy.spawn(battle, kind, x, y)
  local r = kind.radius
  local fields = {name = kind.name, team = "horde", idle = kind.idle, hurtbox = {-r, -r, 2 * r, 2 * r}}
  local new = body.new(battle.world, x, y, fields) --[[@as Enemy]]
  battle.spawned = battle.spawned + 1
  new.kind, new.number, new.flies, new.spot = kind, battle.spawned, kind.flies, 0
  new.max_health = kind.boss and kind.health * (#battle.heroes + battle.wave // 4) // 2 or kind.health
  new.health, new.ready_at, new.attacks_made = new.max_health, battle.tick + 60, 0
  table.insert(battle.enemies, new)
  return new
end

---Goes for the nearest hero, keeps clear of its neighbours, and attacks when it can.
---@param self Enemy
---@param battle Battle
function enemy.updateAI(self, battle)
  local x, y, kind, heroes = self.x, self.y, self.kind, battle.heroes
  local to_x, to_y, distance = 0, 0, math.huge
  for i = 1, #heroes do
    local hero = heroes[i]
    local dx, dy = hero.x - x, hero.y - y
    local length = math.sqrt(dx * dx + dy * dy) + 0.01
    if length < distance and hero.health > 0 then
      to_x, to_y, distance = dx / length, dy / length, length
    end
  end

  local crowd, apart_x, apart_y = battle.crowd, 0, 0
  local corner = ((y / SPACING - 0.5) // 1 * CROWD_COLUMNS + (x / SPACING - 0.5) // 1) | 0
  for i = 1, #AROUND do
    local other = crowd[corner + AROUND[i]]
    if other and other ~= self and other.health > 0 then
      local dx, dy = x - other.x, y - other.y + 0.01
      local length = math.sqrt(dx * dx + dy * dy)
      local push = 1 / length - 1 / (kind.radius + other.kind.radius + 4)
      if push > 0 then
        apart_x, apart_y = apart_x + dx * push, apart_y + dy * push
      end
    end
  end
  local spot = (y // SPACING * CROWD_COLUMNS + x // SPACING) | 0
  if crowd[self.spot] == self then
    crowd[self.spot] = false
  end
  crowd[spot], self.spot = self, spot

  if not self.actor.free then
    return
  end
  local attack = kind.attacks[self.attacks_made % #kind.attacks + 1]
  if battle.tick >= self.ready_at and distance < reach[attack] then
    self.aim_x, self.aim_y, self.attacks_made = to_x, to_y, self.attacks_made + 1
    self.ready_at = battle.tick + kind.rest + math.random(kind.rest // 2)
    body.face(self, to_x, to_y)
    self.actor:perform(attack)
    return
  end

  local next_cell = battle.paths.toward[arena.cell_at(x, y)]
  if next_cell and distance > IN_SIGHT and not self.flies then
    local next_x, next_y = arena.middle_of(next_cell)
    to_x, to_y = body.unit(next_x - x, next_y - y)
  end
  body.face(self, to_x * 1.2, to_y)
  local speed = distance < (kind.keeps_away or kind.radius + 10) and -0.2 or kind.speed
  self.walk_x = (self.walk_x + to_x * speed + apart_x * 1.5) / 2
  self.walk_y = (self.walk_y + to_y * speed + apart_y * 1.5) / 2
end

return enemy
