local game, hero, skeleton = require("tests.support.arena").against("skeleton", 20)

test.press("a")
test.advance(12)
test.equal(skeleton.health, 2)
test.equal(skeleton.actor.action, "STAGGER")

test.hold("a")
test.advance_until(function() return #game.enemies == 0 end)
test.equal(game.score, 10)
test.advance_until(function() return hero.actor.action == "FINISHER" end)
