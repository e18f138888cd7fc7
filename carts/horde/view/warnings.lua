-- Marks the ground that an enemy's attack is about to cover. The shape comes from the action itself.

local body = require("game.body")

local COLOR = 0xF84838

local threats = {}
for _, name in ipairs(pcam.actions()) do
  local action = pcam.action(name)
  for _, window in ipairs(action.windows) do
    if window.property == "IMPACT" and action.data.reach then
      threats[name] = {box = window.boxes[1], lands = window.first, travel = action.data.travel}
    end
  end
end

---@param enemy Enemy
return function(enemy)
  local threat, phase = threats[enemy.actor.action], enemy.actor.phase
  if not threat or phase >= threat.lands then
    return
  end
  local near, side, length, breadth = table.unpack(threat.box)
  gfx.pattern(phase < threat.lands * 2 // 3 and 0x8020 or 0xA5A5)
  if threat.travel then
    local travel = threat.travel * math.min(phase / 4, 1)
    gfx.line(enemy.x, enemy.y, enemy.x + enemy.aim_x * travel, enemy.y + enemy.aim_y * travel, COLOR, breadth)
    gfx.pattern()
    return
  end
  local ahead_x, ahead_y = table.unpack(body.AHEAD[enemy.facing])
  local from = ahead_x + ahead_y > 0 and near or -near - length
  local x, y, w, h = enemy.x + from, enemy.y + side, length, breadth
  if ahead_x == 0 then
    x, y, w, h = enemy.x + side, enemy.y + from, breadth, length
  end
  gfx.rect(x, y, w, h, COLOR)
  gfx.pattern()
  gfx.rect_outline(x, y, w, h, COLOR)
end
