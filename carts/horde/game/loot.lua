-- Embers and hearts that the fallen leave, and that drift to a hero nearby.

local hero = require("game.hero")

---@class Loot
---@field x number
---@field y number
---@field is_heart boolean
---@field ends_at integer

local MOST, LIFE = 32, 600
local HEART_ODDS = 28
local PULL, TOUCH = 36, 7

local loot = {}

---@param battle Battle
---@param from Enemy
function loot.drop(battle, from)
  if #battle.loot < MOST then
    local is_heart = math.random(HEART_ODDS) <= from.kind.weight
    table.insert(battle.loot, {x = from.x, y = from.y, is_heart = is_heart, ends_at = battle.tick + LIFE})
  end
end

---@param battle Battle
---@param item Loot
---@return boolean taken
local function attract(battle, item)
  for _, taker in ipairs(battle.heroes) do
    local dx, dy = taker.x - item.x, taker.y - item.y
    local squared = dx * dx + dy * dy
    if taker.health > 0 and squared < PULL * PULL then
      item.x, item.y = item.x + dx / 7, item.y + dy / 7
      if squared > TOUCH * TOUCH then
        return false
      elseif item.is_heart then
        hero.restore(taker, battle, 2)
      else
        taker.fire = math.min(taker.fire + battle.powers.kindling, 1)
      end
      battle.show(item.is_heart and "heart" or "ember", item.x, item.y)
      return true
    end
  end
  return false
end

---@param battle Battle
function loot.update(battle)
  for i = #battle.loot, 1, -1 do
    local item = battle.loot[i]
    if attract(battle, item) or battle.tick >= item.ends_at then
      table.remove(battle.loot, i)
    end
  end
end

return loot
