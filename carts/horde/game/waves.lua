-- Who comes through the gates, and when.

local arena = require("game.arena")
local enemy = require("game.enemy")
local kinds = require("game.kinds")

local MOST_ENEMIES = 100

---@class Wave
---@field name string
---@field pace integer ticks between arrivals
---@field foes table<string, integer> how many of each kind

local waves = {
  {name = "The dead rise", pace = 30, foes = {skeleton = 14}},
  {name = "Wings in the dark", pace = 20, foes = {skeleton = 20, bat = 10}},
  {name = "Cold fire", pace = 14, foes = {skeleton = 30, bat = 6, shade = 5, cyclops = 1}},
  {name = "The Minotaur", pace = 50, foes = {minotaur = 1, skeleton = 20}},
  {name = "One-eyed giants", pace = 12, foes = {skeleton = 40, bat = 10, cyclops = 6}},
  {name = "The swarm", pace = 8, foes = {skeleton = 30, bat = 45, shade = 8}},
  {name = "The horde", pace = 3, foes = {skeleton = 150, bat = 20, shade = 8, cyclops = 6}},
  {name = "The last stand", pace = 16, foes = {minotaur = 1, skeleton = 70, bat = 15, shade = 5, cyclops = 4}},
}

---@param battle Battle
---@param number integer
function waves.begin(battle, number)
  local waiting = {}
  for name, count in pairs(waves[number].foes) do
    for _ = 1, kinds[name].boss and count or count * (#battle.heroes + 2) // 3 do
      local last = #waiting + 1
      local place = math.random(last)
      waiting[last] = waiting[place]
      waiting[place] = kinds[name]
    end
  end
  -- The last in the list arrives first, and a boss leads its wave.
  for place, kind in ipairs(waiting) do
    if kind.boss then
      waiting[place], waiting[#waiting] = waiting[#waiting], kind
    end
  end
  battle.wave, battle.waiting, battle.wave_began = number, waiting, battle.tick
end

---Lets the next enemy in, if it is time and there is room.
---@param battle Battle
---@param pace integer? instead of the wave's own
function waves.admit(battle, pace)
  local is_time = battle.tick % (pace or waves[battle.wave].pace) == 0
  if is_time and #battle.enemies < MOST_ENEMIES and #battle.waiting > 0 then
    local kind = table.remove(battle.waiting)
    local gate = arena.gates[kind.boss and 2 or math.random(#arena.gates)]
    local new = enemy.spawn(battle, kind, gate.x + math.random(-3, 3), gate.y + math.random(-3, 3))
    battle.boss = kind.boss and new or battle.boss
    battle.show(kind.boss and "roar" or "puff", new.x, new.y)
  end
end

return waves
