-- How rounds end, and what holds however long the game is played.

local Bout = require("fight.bout")
local Match = require("fight.match")
local arena = require("fight.arena")
local ring = require("tests.support.ring")

local claim, exchange, script = ring.claim, ring.exchange, ring.script

claim("when time runs out, the healthier fighter takes the round", function(first, second)
  local match = Match.new({ first, second }, { script(5), script(5) })
  match.clock, match.bout.fighters[1].health = 10, 500
  repeat match:step() until match.state == "pose"
  return match.wins[1] == 0 and match.wins[2] == 1 and match.bout.fighters[1].actor.action == "LOSE"
end)

claim("a double knock-out counts for both, and two of them draw the game", function(first)
  local jabber = { decide = function() return 6, "light" end }
  local match = Match.new({ first, first }, { jabber, jabber })
  repeat match:step() until match.state == "over"
  return match.wins[1] == 2 and match.wins[2] == 2 and match.winner == nil
end)

claim("the console never runs out of worlds, however many rounds are played", function(first, second)
  for _ = 1, 1100 do
    Bout.new(first, second)
  end
  return exchange(script(5, { "light" }), script(5)).right > 0
end)

claim("under random buttons nobody leaves the view, hangs in the air or is stuck in a move", function(first, second)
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
