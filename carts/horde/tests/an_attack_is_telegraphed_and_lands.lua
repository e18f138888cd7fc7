local _, hero, skeleton = require("tests.support.arena").against("skeleton", 20)

test.advance_until(function() return skeleton.actor.action == "HACK" end)
local warning = test.advance_until(function() return hero.health < 10 end)
assert(warning >= 30, "half a second to react")
test.equal(hero.health, 9)
