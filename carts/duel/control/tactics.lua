-- The plans that the CPU picks from. Each holds a direction for some ticks and may give a command.

---@class Plan
---@field weight integer how often it is picked, against the others of its list
---@field direction integer
---@field ticks integer
---@field command Command?

---@param weight integer
---@param direction integer
---@param ticks integer
---@param command Command?
---@return Plan
local function plan(weight, direction, ticks, command)
  return { weight = weight, direction = direction, ticks = ticks, command = command }
end

---@type table<string, Plan[]>
local tactics = {
  -- By distance, when nothing calls for an answer.
  touching = {
    plan(6, 5, 6, "light"), plan(4, 2, 6, "light"), plan(4, 5, 6, "throw"), plan(2, 5, 6, "heavy"),
    plan(4, 1, 18), plan(3, 4, 16), plan(1, 5, 6, "parry"), plan(1, 5, 6, "rising"), plan(1, 4, 6, "roll"),
  },
  near = {
    plan(4, 5, 6, "heavy"), plan(2, 2, 6, "heavy"), plan(6, 6, 12), plan(4, 4, 16), plan(3, 1, 14),
    plan(2, 5, 6, "rush"), plan(1, 9, 6), plan(1, 7, 6), plan(1, 6, 6, "roll"),
  },
  middle = {
    plan(9, 6, 14), plan(3, 4, 14), plan(3, 9, 6), plan(3, 5, 6, "shot"), plan(1, 5, 6, "rush"),
    plan(1, 5, 10), plan(1, 2, 12), plan(1, 8, 6),
  },
  far = { plan(8, 6, 22), plan(3, 5, 6, "shot"), plan(1, 9, 6), plan(1, 6, 6, "roll") },
  under_fire = { plan(5, 6, 6), plan(1, 1, 6) },
  waiting = { plan(2, 6, 10), plan(2, 4, 14), plan(1, 1, 12) },

  -- Against someone who only throws projectiles: nothing slow, and over the top.
  besieged = { plan(3, 9, 6), plan(2, 6, 6), plan(1, 1, 8) },
  besieged_close = { plan(3, 5, 6, "light"), plan(2, 5, 6, "throw"), plan(1, 1, 8) },

  -- Answers to what it has seen. Their commands wait for the right moment.
  high = { plan(4, 4, 12), plan(3, 4, 4, "parry"), plan(2, 5, 4, "roll") },
  low = { plan(5, 1, 12), plan(1, 3, 4, "roll") },
  brace = { plan(1, 1, 12) }, -- a projectile that there is no time to avoid
  vault = { plan(1, 9, 8) },
  jump = { plan(5, 4, 4, "rising"), plan(3, 4, 14), plan(1, 4, 4, "parry") },

  -- What it cancels into once it sees that a hit has landed.
  confirm_light = { plan(3, 5, 4, "heavy"), plan(2, 5, 4, "rising"), plan(2, 5, 4, "rush"), plan(1, 5, 4, "shot") },
  confirm_heavy = { plan(2, 5, 4, "shot"), plan(2, 5, 4, "rush") },
  punish = { plan(3, 5, 6, "heavy"), plan(1, 2, 6, "heavy") },
  punish_close = { plan(3, 5, 6, "light"), plan(1, 5, 6, "throw") },
}

local totals = {}
for situation, plans in pairs(tactics) do
  totals[situation] = 0
  for _, each in ipairs(plans) do
    totals[situation] = totals[situation] + each.weight
  end
end

---@param situation string
---@return Plan
return function(situation)
  local plans, lot, place = tactics[situation], math.random(totals[situation]), 1
  while lot > plans[place].weight do
    lot, place = lot - plans[place].weight, place + 1
  end
  return plans[place]
end
