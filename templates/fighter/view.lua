-- Draws the fight. Poses come from each action's phase and boxes, so a new move needs no art.

local colors = gfx.colors
local TEAMS = { colors.sky, colors.orange }
local view = {}

function view.stage()
  gfx.clear(colors.night)
  gfx.disc(160, 132, 72, colors.navy)
  gfx.rect(0, 150, 320, 30, colors.slate)
  gfx.rect(0, 150, 320, 2, colors.gray)
  gfx.text("a: jab    b: kick    hold back: guard", 160, 162, colors.silver, 1, "center")
end

--- Where the fighter strikes, from between its feet, and how far out the limb is, from 0 to 1.
---@param fighter actor
---@return number x
---@return number y
---@return number reach
local function strike(fighter)
  if fighter.free then return 0, 0, 0 end
  for _, window in ipairs(pcam.action(fighter.action).windows) do
    if window.property == "IMPACT" then
      local box, phase = window.boxes[1], fighter.phase
      local reach = math.min((phase + 1) / (window.first + 1), (24 - phase) / (24 - window.last), 1)
      return box[1] + box[3] - 3, box[2] + box[4] / 2, reach ^ 3
    end
  end
  return 0, 0, 0
end

---@param fighter actor
---@param pad integer
function view.fighter(fighter, pad)
  local x, y, facing, action = fighter.x, fighter.y, fighter.facing, fighter.action
  local color = action == "HIT_STUN" and fighter.stalled and colors.white or TEAMS[pad]
  if action == "KNOCKED_OUT" then
    gfx.line(x + 14 * facing, y - 4, x - 22 * facing, y - 4, color, 8)
    gfx.disc(x - 30 * facing, y - 7, 7, color)
    return
  end

  local strike_x, strike_y, reach = strike(fighter)
  local lean = action == "HIT_STUN" and -6 or 3 * reach
  local bob = fighter.free and fighter.phase // 12 or 0
  ---@param from_x number
  ---@param from_y number
  ---@param to_x number where it ends at rest
  ---@param to_y number
  ---@param extension number how far it is on the way to the strike, from 0 to 1
  local function limb(from_x, from_y, to_x, to_y, extension)
    to_x, to_y = to_x + (strike_x - to_x) * extension, to_y + (strike_y - to_y) * extension
    gfx.line(x + from_x * facing, y + from_y, x + to_x * facing, y + to_y, color, 5)
    gfx.disc(x + to_x * facing, y + to_y, 3, colors.cream)
  end
  local is_kick, guards = strike_y > -30, fighter:has("MITIGATE")
  limb(0, -22, -9, -3, 0)
  limb(0, -22, 9, -3, is_kick and reach or 0)
  gfx.line(x, y - 21, x + lean * facing, y - 42 + bob, color, 10)
  gfx.disc(x + (lean + 1) * facing, y - 50 + bob, 7, color)
  gfx.rect(x + (lean + 4) * facing - 1, y - 52 + bob, 2, 3, colors.night)
  limb(lean, -39, lean + 13, (guards and -50 or -35) + bob, is_kick and 0 or reach)
end

---@param share number from 0 to 1
---@param pad integer
function view.health(share, pad)
  local left, width = pad == 1 and 12 or 172, math.ceil(136 * share)
  gfx.rect(left - 1, 11, 138, 10, colors.slate)
  gfx.rect(pad == 1 and left + 136 - width or left, 12, width, 8, TEAMS[pad])
end

---@param title string
---@param advice string
function view.banner(title, advice)
  gfx.text(title, 160, 40, colors.white, 2, "center")
  gfx.text(advice, 160, 66, colors.silver, 1, "center")
end

return view
