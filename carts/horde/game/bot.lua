-- Plays a hero in the demo: it closes in on an enemy, strikes, and rolls away from what is about to land.
-- A hero with a `post` waits there for them to come.

local arena = require("game.arena")

local LOOK_EVERY = 8
local STRIKING_DISTANCE = 22
local AT_POST = 12
local DODGES_FROM = 10 -- the phase of an enemy's attack

---@param hero Hero
---@param enemies Enemy[]
---@return Enemy?
local function nearest(hero, enemies)
  local best, best_distance = nil, math.huge
  for _, enemy in ipairs(enemies) do
    local distance = math.abs(enemy.x - hero.x) + math.abs(enemy.y - hero.y)
    if distance < best_distance then
      best, best_distance = enemy, distance
    end
  end
  return best
end

---@param hero Hero
---@param battle Battle
---@return Orders
return function(hero, battle)
  if sys.every(LOOK_EVERY, hero.pad) then
    hero.target = nearest(hero, battle.enemies)
  end
  local target = hero.target
  if not target or target.health <= 0 then
    return {x = 0, y = 0}
  end
  local x, y = target.x - hero.x, target.y - hero.y
  local near = x * x + y * y < (STRIKING_DISTANCE + target.kind.radius) ^ 2
  if near and target.actor.stage == "ANTICIPATION" and target.actor.phase >= DODGES_FROM and not target.actor.free then
    return {x = -y, y = x, roll = true}
  end
  if hero.post and not near then
    x, y = hero.post.x - hero.x, hero.post.y - hero.y
    return x * x + y * y > AT_POST ^ 2 and {x = x, y = y} or {x = 0, y = 0}
  end
  if not near and not arena.open[arena.cell_at(hero.x + hero.aim_x * 10, hero.y + hero.aim_y * 10)] then
    x, y = -y, x
  end
  return {x = x, y = y, attack = near, blaze = near}
end
