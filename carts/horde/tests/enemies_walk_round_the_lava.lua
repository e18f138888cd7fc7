local game, hero, skeleton = require("tests.support.arena").against("skeleton", 20)

hero.x, hero.y, skeleton.x, skeleton.y = 112, 140, 112, 84
game.focus.x, game.focus.y = hero.x, hero.y
test.advance_until(function() return skeleton.actor.action == "HACK" end)
