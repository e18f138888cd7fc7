-- Two fighters and their projectiles in one PCAM world. It draws and plays nothing: each step leaves a list of cues.

local Fighter = require("fight.fighter")
local arena = require("fight.arena")
local apply_contact = require("fight.contact")

---@class Cue
---@field kind string a key of view/feedback.lua's table
---@field fighter Fighter whom it happened to
---@field x number
---@field y number

---@class Shot
---@field actor actor
---@field age integer
---@field owner Fighter

---@class Controller
---@field decide fun(self: Controller, fighter: Fighter): integer, Command?

---@class Bout
---@field world world
---@field fighters Fighter[]
---@field camera number
---@field cues Cue[]
local Bout = {}
Bout.__index = Bout

local world -- of the latest bout

---Starts a bout, and ends the one before it: a world lasts until it is removed.
---@param first Character
---@param second Character
---@return Bout
function Bout.new(first, second)
  if world then world:remove() end
  world = pcam.world()
  local one, two = Fighter.new(world, first, 1), Fighter.new(world, second, 2)
  one.foe, two.foe = two, one
  local camera = (arena.WIDTH - arena.VIEW) / 2
  return setmetatable({ world = world, fighters = { one, two }, camera = camera, cues = {} }, Bout)
end

---@param kind string?
---@param fighter Fighter
---@param place {x: number, y: number}
function Bout:cue(kind, fighter, place)
  if kind then self.cues[#self.cues + 1] = { kind = kind, fighter = fighter, x = place.x, y = place.y } end
end

---@param fighter Fighter
local function drop_shot(fighter)
  if fighter.shot then fighter.shot.actor:remove() end
  fighter.shot = nil
end

---@param fighter Fighter
---@param data {shot: string, x: integer, y: integer}
function Bout:shoot(fighter, data)
  drop_shot(fighter)
  local from, shot = fighter.actor, { owner = fighter, age = 0 }
  shot.actor = self.world:spawn({
    name = data.shot:lower(), team = fighter.side, data = shot,
    x = from.x + data.x * from.facing, y = from.y + data.y, facing = from.facing,
  })
  shot.actor:force(data.shot)
  fighter.shot = shot
end

---@param shot Shot
function Bout:fly(shot)
  local fighter, actor = shot.owner, shot.actor
  shot.age = shot.age + 1
  actor.x = actor.x + actor:value("velocity") / 10 * actor.facing
  local in_view = math.abs(actor.x - self.camera - arena.VIEW / 2) < arena.VIEW / 2 + 32
  if not in_view or shot.age == actor:value("life") then
    if in_view then self:cue("fizzle", fighter, actor) end
    drop_shot(fighter)
  end
end

---@param event table
function Bout:contact(event)
  local source, target = event.attacker.data, event.defender.data
  if not target.owner then
    self:cue(apply_contact(event, not source.owner and source or nil, target), target, event)
  elseif event.outcome == "IMPACT" then
    self:cue("light", target.owner, event)
  end
  if source.owner and event.outcome ~= "VOID" then drop_shot(source.owner) end
end

---@param event table
---@param fighter Fighter
function Bout:window_opened(event, fighter)
  local data, actor = event.data, event.actor
  if actor.action ~= event.action then return end -- interrupted on this very step
  self:cue(data.sound, fighter, actor)
  if event.name == "takeoff" then
    fighter:leave_floor(data.drift / 100 * fighter.character.walk * actor.facing, -data.rise / 10)
  elseif event.name == "shoot" then
    self:shoot(fighter, data)
  end
end

---Runs one tick.
---@param controllers Controller[]? with none, the fighters stand at ease
function Bout:step(controllers)
  local fighters = self.fighters
  if self.cues[1] then self.cues = {} end
  for side = 1, 2 do
    local fighter = fighters[side]
    fighter.reeling = fighter.actor:value("reeling")
    if controllers then fighter:obey(controllers[side]:decide(fighter)) else fighter:obey(5) end
  end

  for _, event in ipairs(self.world:step("contact", "started", "entered")) do
    if event.kind == "contact" then
      self:contact(event)
    elseif not event.actor.data.owner then
      local fighter = event.actor.data
      if event.kind == "started" then fighter:began(event.action) else self:window_opened(event, fighter) end
    end
  end

  for side = 1, 2 do
    local fighter = fighters[side]
    local touchdown = fighter:move()
    if touchdown then self:cue(touchdown, fighter, fighter.actor) end
    if fighter.shot then self:fly(fighter.shot) end
  end
  fighters[1]:carry()
  fighters[2]:carry()
  self.camera = arena.settle(fighters[1], fighters[2], self.camera)
end

---Takes the sting out of the round's end: nothing that is under way can land any more.
function Bout:cease_fire()
  for _, fighter in ipairs(self.fighters) do
    drop_shot(fighter)
  end
  -- A throw is left to finish, or its victim would hang in the air.
  if self.fighters[1].actor:has("hold") or self.fighters[2].actor:has("hold") then return end
  self.fighters[2].actor.team = 1
end

return Bout
