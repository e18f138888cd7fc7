local _, hero, minotaur = require("tests.support.arena").against("minotaur", 34)

test.press("a")
test.advance(12)
test.equal({minotaur.max_health - minotaur.health, minotaur.actor.action}, {2, "STALK"})

minotaur.actor:force("CHARGE")
test.advance_until(function() return minotaur.actor.action == "DAZED" end)
hero.x, hero.y = minotaur.x - 20, minotaur.y
require("game.body").face(hero, 1, 0)
test.press("a")
test.advance_until(function() return minotaur.actor.action == "STAGGER" end, 20)
