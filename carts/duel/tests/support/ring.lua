-- Scripted exchanges between two fighters, with nothing drawn.

local Bout = require("fight.bout")
local roster = require("roster")

local ring = {}

---A controller that holds a direction and gives commands on the ticks named.
---@param direction integer
---@param commands table<integer, Command>?
---@return Controller
function ring.script(direction, commands)
  local tick = 0
  return {
    decide = function()
      tick = tick + 1
      return direction, commands and commands[tick]
    end,
  }
end

local first, second

---Plays two scripts against each other.
---@param left Controller
---@param right Controller
---@param gap number? pixels from touching
---@param each_tick fun(one: Fighter, two: Fighter)?
---@return table result the damage to `left` and `right`, the right's `combo`, and true for each kind of cue
function ring.exchange(left, right, gap, each_tick)
  local bout = Bout.new(first, second)
  local one, two = bout.fighters[1], bout.fighters[2]
  two.actor.x = one.actor.x + first.girth + second.girth + (gap or 0)
  local result = {}
  for _ = 1, 130 do
    bout:step({ left, right })
    for _, cue in ipairs(bout.cues) do
      result[cue.kind] = true
    end
    if each_tick then each_tick(one, two) end
  end
  result.left, result.right, result.combo = first.health - one.health, second.health - two.health, two.combo
  return result
end

---Checks something for every pairing of characters.
---@param text string
---@param check fun(first: Character, second: Character): boolean?
function ring.claim(text, check)
  for pairing = 0, #roster * #roster - 1 do
    first, second = roster[pairing // #roster + 1], roster[pairing % #roster + 1]
    assert(check(first, second), ("%s against %s: %s"):format(first.name, second.name, text))
  end
end

---@param character Character
---@param command Command
---@return integer ticks
function ring.startup(character, command)
  return pcam.action(character.moves.stand[command]).startup
end

return ring
