-- When the costly work runs. Each enemy thinks every 2 frames and paths are found every 4, whatever the switch says.
-- Spread, each frame does an even share. Bunched, it all lands on the same frames, and the CAP overlay shows spikes.

local THINK_EVERY, PATHS_EVERY = 2, 4
local SWITCH_FRAMES = 45

local schedule = {spread = true}

---Holding Select, and nothing else, flips the switch.
function schedule.read_switch()
  local alone = not (input.down("a") or input.down("b") or input.down("x") or input.direction() ~= 5)
  if alone and input.held("select") == SWITCH_FRAMES then
    schedule.spread = not schedule.spread
  end
end

---@param number integer an enemy's own, which never changes
---@return boolean whether that enemy thinks in this frame
function schedule.thinks(number)
  return sys.every(THINK_EVERY, schedule.spread and number % THINK_EVERY or 0)
end

---@param steps integer in one whole search for paths
---@return integer how many of them to take in this frame
function schedule.path_steps(steps)
  if schedule.spread then
    return (steps + PATHS_EVERY - 1) // PATHS_EVERY
  end
  return sys.every(PATHS_EVERY) and steps or 0
end

return schedule
