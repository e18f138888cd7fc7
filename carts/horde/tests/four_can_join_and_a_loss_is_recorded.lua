local scores = require("game.scores")

local game = require("tests.support.arena").start()
for pad = 2, 4 do
  test.press("start", pad)
end
test.equal(#game.heroes, 4)

game.score = 120
for _, hero in ipairs(game.heroes) do
  hero.health = 1
end
test.advance_until(function() return #scores.read() > 0 end, 3000)
test.equal(scores.read(), {{score = 120, wave = 1, players = 4, won = false}})
