-- Claims about the duel's rules, each checked for every pairing of characters. Prints those that hold.

local Bout = require("fight.bout")
local Match = require("fight.match")
local arena = require("fight.arena")
local roster = require("roster")

---A controller that holds a direction and gives commands on the ticks named.
local function script(direction, commands)
  local tick = 0
  return {
    decide = function()
      tick = tick + 1
      return direction, commands and commands[tick]
    end,
  }
end

local first, second

---Plays two scripts against each other, `gap` pixels from touching. Returns the damage to each, and the cues.
local function exchange(left, right, gap, each_tick)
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

local function claim(text, check)
  for pairing = 0, #roster * #roster - 1 do
    first, second = roster[pairing // #roster + 1], roster[pairing % #roster + 1]
    assert(check(), ("%s against %s: %s"):format(first.name, second.name, text))
  end
  print(text)
end

local function startup(character, command)
  return pcam.action(character.moves.stand[command]).startup
end

claim("a light attack hurts only in range", function()
  return exchange(script(5, { "light" }), script(5)).right > 0
    and exchange(script(5, { "light" }), script(5), 60).right == 0
end)

claim("a hit stops both fighters for the same time", function()
  local stopped = { 0, 0 }
  exchange(script(5, { "heavy" }), script(5), 0, function(one, two)
    stopped = { stopped[1] + (one.actor.stalled and 1 or 0), stopped[2] + (two.actor.stalled and 1 or 0) }
  end)
  return stopped[1] > 8 and stopped[1] == stopped[2]
end)

claim("either guard stops a standing attack", function()
  local high, low = exchange(script(5, { "light" }), script(4)), exchange(script(5, { "light" }), script(1))
  return high.block and high.right == 0 and low.block and low.right == 0
end)

claim("only the low guard stops a sweep, which knocks down", function()
  local high, low = exchange(script(2, { "heavy" }), script(4)), exchange(script(2, { "heavy" }), script(1))
  return high.right > 0 and high.fall and low.right == 0
end)

claim("only the high guard stops a jump-in", function()
  local function jump_in(guard)
    local tick = 0
    local jumper = {
      decide = function()
        tick = tick + 1
        return tick == 1 and 8 or 5, tick == 27 and "heavy" or nil
      end,
    }
    return exchange(jumper, script(guard), 0, function(one, two)
      if two.actor.free and tick < 27 then two.actor.x = one.actor.x + first.girth + second.girth end
    end)
  end
  local high = jump_in(4)
  return high.block and high.right == 0 and jump_in(1).right > 0
end)

claim("armour takes half of a light attack, and the heavy still lands", function()
  local full = exchange(script(5), script(5, { "light" })).left
  local trade = exchange(script(5, { "heavy" }), script(5, { [3] = "light" }))
  return trade.armour and trade.left == full // 2 and trade.right > full
end)

claim("a roll in time dodges a heavy attack", function()
  local result = exchange(script(5, { "heavy" }), script(5, { [startup(first, "heavy") - 3] = "roll" }))
  return result.dodge and result.right == 0
end)

claim("a parry in time punishes, and one too early is hit", function()
  local timely = exchange(script(5, { "heavy" }), script(5, { [startup(first, "heavy") - 3] = "parry" }))
  local early = exchange(script(5, { [5] = "heavy" }), script(5, { "parry" }))
  return timely.parry and timely.left > 0 and timely.right == 0 and early.right > 0 and early.left == 0
end)

claim("a throw beats a guard, and a throw breaks a throw", function()
  local broken = exchange(script(5, { "throw" }), script(5, { [3] = "throw" }))
  local thrown = exchange(script(5, { "throw" }), script(1))
  return thrown.right > 100 and thrown.fall and broken["break"] and broken.left + broken.right == 0
end)

claim("a light attack cancels into a special on a hit, standing or crouching, but not on a whiff", function()
  local commands, cancelled = { [1] = "light", [10] = "rising" }, false
  exchange(script(5, commands), script(5), 80, function(one)
    cancelled = cancelled or one.actor.action == first.moves.stand.rising
  end)
  return not cancelled
    and exchange(script(5, commands), script(5)).combo == 2
    and exchange(script(5, commands), script(2)).combo == 2
end)

claim("a projectile hits from afar, and only chips a guard", function()
  local hit, guarded = exchange(script(5, { "shot" }), script(5), 90), exchange(script(5, { "shot" }), script(1), 90)
  return guarded.right > 0 and hit.right > guarded.right * 4
end)

claim("a fighter who is knocked down cannot be hit until standing", function()
  return exchange(script(2, { [1] = "heavy", [62] = "heavy" }), script(5), 0, function(one, two)
    if two.actor.root == "KNOCKDOWN" then two.actor.x = one.actor.x + first.girth + second.girth end
  end).right == exchange(script(2, { "heavy" }), script(5)).right
end)

claim("when time runs out, the healthier fighter takes the round", function()
  local match = Match.new({ first, second }, { script(5), script(5) })
  match.clock, match.bout.fighters[1].health = 10, 500
  repeat match:step() until match.state == "pose"
  return match.wins[1] == 0 and match.wins[2] == 1 and match.bout.fighters[1].actor.action == "LOSE"
end)

claim("a double knock-out counts for both, and two of them draw the game", function()
  local jabber = { decide = function() return 6, "light" end }
  local match = Match.new({ first, first }, { jabber, jabber })
  repeat match:step() until match.state == "over"
  return match.wins[1] == 2 and match.wins[2] == 2 and match.winner == nil
end)

claim("the console never runs out of worlds, however many rounds are played", function()
  for _ = 1, 1100 do
    Bout.new(first, second)
  end
  return exchange(script(5, { "light" }), script(5)).right > 0
end)

claim("under random buttons nobody leaves the view, hangs in the air or is stuck in a move", function()
  local commands = { "light", "heavy", "roll", "parry", "throw", "shot", "rising", "rush" }
  local masher = {
    decide = function(self, fighter)
      if math.random(12) == 1 then self[fighter] = math.random(9) end
      return self[fighter] or 6, commands[math.random(100)]
    end,
  }
  local bout = Bout.new(first, second)
  for _ = 1, 12000 do
    bout:step({ masher, masher })
    for _, fighter in ipairs(bout.fighters) do
      local actor = fighter.actor
      fighter.health = 1000
      if actor.x < bout.camera or actor.x > bout.camera + arena.VIEW or actor.y > arena.FLOOR then return false end
      if actor.free and actor.y ~= arena.FLOOR or not actor.free and fighter.age > 150 then return false end
    end
  end
  return true
end)
