local _, hero, cyclops = require("tests.support.arena").against("cyclops", 30)

test.advance_until(function() return cyclops.actor.action == "SMASH" and cyclops.actor.phase == 13 end)
test.press("b")
test.advance_until(function() return cyclops.actor.action ~= "SMASH" end)
test.equal(hero.health, 10)
