-- One game, from the first wave to the last.

local arena = require("game.arena")
local body = require("game.body")
local combat = require("game.combat")
local enemy = require("game.enemy")
local hero = require("game.hero")
local loot = require("game.loot")
local paths = require("game.paths")
local powers = require("game.powers")
local schedule = require("game.schedule")
local shots = require("game.shots")
local waves = require("game.waves")

---Tells the view that something happened.
---@alias Show fun(what: string, x: number, y: number, effect: string?, facing: string?)

---@class Battle
---@field world world
---@field tick integer
---@field heroes Hero[]
---@field enemies Enemy[]
---@field waiting Kind[] the rest of the wave
---@field shots Shot[]
---@field loot Loot[]
---@field crowd table<integer, Enemy|false> a coarse grid, for enemies to find their neighbours
---@field backlog table[] PCAM events that have not had their effect yet
---@field paths Paths
---@field powers Powers
---@field wave integer
---@field wave_began integer
---@field spawned integer
---@field slain integer
---@field chain integer enemies slain since a hero was last hurt
---@field score integer
---@field boss Enemy?
---@field focus {x: number, y: number} the middle of the view, which no hero may leave
---@field blazed_at integer
---@field shake number
---@field show Show

local LEASH_X, LEASH_Y = 148, 62
local RESPITE = 100 -- ticks from a wave's banner to its first enemy
local MOST_EVENTS = 16 -- in a frame. After a blaze the rest wait for the next, and so does the search for paths

local battle = {}

---@param show Show
---@return Battle
function battle.new(show)
  return {
    world = pcam.world(), tick = 0, heroes = {}, enemies = {}, waiting = {}, shots = {}, loot = {}, crowd = {},
    paths = paths.new(), powers = powers.new(), wave = 0, wave_began = 0, spawned = 0, slain = 0, chain = 0, score = 0,
    backlog = {}, focus = {x = arena.start.x, y = arena.start.y}, shake = 0, blazed_at = -99, show = show,
  }
end

---Adds a hero beside another, unless this pad has one.
---@param self Battle
---@param pad integer
---@param control fun(hero: Hero, battle: Battle): Orders
function battle.join(self, pad, control)
  for _, other in ipairs(self.heroes) do
    if other.pad == pad then
      return
    end
  end
  local place = battle.standing_hero(self) or arena.start
  local new = hero.spawn(self, pad, control, place.x, place.y)
  new.push_x = ({0, 4, -4, 0})[pad]
  self.show("puff", new.x, new.y)
end

---@param self Battle
---@return Hero? one who has not fallen
function battle.standing_hero(self)
  for _, one in ipairs(self.heroes) do
    if one.health > 0 then
      return one
    end
  end
end

---@param self Battle
---@return boolean
function battle.is_wave_cleared(self)
  return #self.enemies == 0 and #self.waiting == 0
end

---@param self Battle
local function move_heroes(self)
  local focus = self.focus
  local left, top, right, bottom = math.huge, math.huge, 0, 0
  for _, one in ipairs(self.heroes) do
    hero.update(one, self)
    local was_x, was_y = one.x, one.y
    body.move(one)
    local strays_x = math.abs(one.x - focus.x) > math.max(LEASH_X, math.abs(was_x - focus.x))
    local strays_y = math.abs(one.y - focus.y) > math.max(LEASH_Y, math.abs(was_y - focus.y))
    if strays_x or strays_y then
      one.x, one.y = was_x, was_y
    end
    if one.health > 0 then
      left, right = math.min(left, one.x), math.max(right, one.x)
      top, bottom = math.min(top, one.y), math.max(bottom, one.y)
    end
  end
  if left <= right then
    focus.x = focus.x + ((left + right) / 2 - focus.x) / 8
    focus.y = focus.y + ((top + bottom) / 2 - focus.y) / 8
  end
end

---@param self Battle
local function move_enemies(self)
  local enemies = self.enemies
  for i = #enemies, 1, -1 do
    local one = enemies[i]
    if one.health <= 0 then
      one.actor:remove()
      enemies[i] = enemies[#enemies]
      enemies[#enemies] = nil
    else
      if schedule.thinks(one.number) then
        enemy.updateAI(one, self)
      end
      body.move(one)
    end
  end
end

---@param self Battle
function battle.update(self)
  self.tick, self.shake = self.tick + 1, self.shake * 0.85
  if self.tick > self.wave_began + RESPITE then
    waves.admit(self)
  end
  move_heroes(self)
  move_enemies(self)
  shots.update(self)
  loot.update(self)
  local events, backlog = self.world:step("contact", "entered", "left"), self.backlog
  table.move(events, 1, #events, #backlog + 1, backlog)
  local count = math.min(#backlog, MOST_EVENTS)
  for _ = 1, count do
    local event = table.remove(backlog, 1)
    combat[event.kind](self, event)
  end
  if count < MOST_EVENTS then
    paths.find(self.paths, self.heroes)
  end
end

return battle
