local _, hero, cyclops = require("tests.support.arena").against("cyclops", 30)

test.advance_until(function() return cyclops.actor.action == "SMASH" end)
test.press("a")
test.advance_until(function() return hero.health < 10 end, 70)
test.equal({hero.health, cyclops.health}, {8, 18})
