-- Sets up a small fight on the real screens.

local battle = require("game.battle")
local enemy = require("game.enemy")
local kinds = require("game.kinds")

local support = {}

---Starts a game.
---@return Battle
function support.start()
  local new, game = battle.new, nil
  ---@diagnostic disable-next-line: duplicate-set-field
  battle.new = function(show)
    game = new(show)
    return game
  end
  test.press("start")
  battle.new = new
  return assert(game)
end

---Starts a game in which one enemy stands to the right of the hero, and no other comes.
---@param kind string
---@param distance number
---@return Battle
---@return Hero
---@return Enemy
function support.against(kind, distance)
  local game = support.start()
  local hero = game.heroes[1]
  game.wave_began = math.maxinteger // 2
  test.hold("right")
  test.advance()
  test.release()
  test.advance(90)
  return game, hero, enemy.spawn(game, kinds[kind], hero.x + distance, hero.y)
end

return support
