-- Bolts and thunder: actors that fly straight until their time is up.

---@class Shot
---@field actor actor
---@field action string
---@field facing string
---@field x number
---@field y number
---@field dx number
---@field dy number
---@field ends_at integer

local DATA = {BOLT = pcam.action("BOLT").data, THUNDER = pcam.action("THUNDER").data}

local shots = {}

---@param battle Battle
---@param from Body
---@param action "BOLT"|"THUNDER"
---@param x number the direction, at length 1
---@param y number
function shots.fire(battle, from, action, x, y)
  local speed, life = DATA[action].speed, DATA[action].life
  local shot = {action = action, facing = from.facing, x = from.x, y = from.y, dx = x * speed, dy = y * speed}
  shot.ends_at = battle.tick + life
  shot.actor = battle.world:spawn{
    name = action:lower(), x = shot.x, y = shot.y, facing = from.facing, team = from.actor.team, idle = action,
    data = shot,
  }
  table.insert(battle.shots, shot)
end

---@param battle Battle
function shots.update(battle)
  for i = #battle.shots, 1, -1 do
    local shot = battle.shots[i]
    shot.x, shot.y = shot.x + shot.dx, shot.y + shot.dy
    shot.actor.x, shot.actor.y = shot.x, shot.y
    if battle.tick >= shot.ends_at then
      table.remove(battle.shots, i).actor:remove()
    end
  end
end

return shots
