-- Shows a bout: the stage, the fighters, and the sparks, shakes and sounds that its cues call for.

local arena = require("fight.arena")
local art = require("view.art")
local effects = require("view.effects")
local feedback = require("view.feedback")
local hud = require("view.hud")
local sound = require("view.sound")
local stage = require("view.stage")
local ui = require("view.ui")

local TICKS_A_FRAME = 3 -- of a spark
local FLASH_TICKS = 3

---@class Scene
---@field bout Bout
---@field hour Hour
---@field gauges Gauge[]
---@field sparks {effect: string, x: number, y: number, born: integer, flipped: boolean}[] oldest first
---@field flashes {color: integer, ends: integer}[] by side
---@field shake integer ticks left
---@field time integer
---@field struck integer? the time of the last blow
---@field front integer the side that is drawn over the other
local Scene = {}
Scene.__index = Scene

---@param bout Bout
---@param hour Hour
---@return Scene
function Scene.new(bout, hour)
  local one, two = bout.fighters[1], bout.fighters[2]
  local gauges = { hud.Gauge.new(one, 1), hud.Gauge.new(two, art.costume({ one.character, two.character }, 2)) }
  return setmetatable({
    bout = bout, hour = hour, gauges = gauges, sparks = {}, flashes = {}, shake = 0, time = 0, front = 1,
  }, Scene)
end

---@param cue Cue
function Scene:show(cue)
  local look, fighter = feedback[cue.kind], cue.fighter
  if look.sound then sound.play(look.sound, (cue.x - self.bout.camera - 160) / 400) end
  if look.effect then
    local spark = { effect = look.effect, x = cue.x, y = cue.y, born = self.time, flipped = fighter.toward < 0 }
    self.sparks[#self.sparks + 1] = spark
  end
  if look.flash then
    self.flashes[fighter.side], self.struck = { color = look.flash, ends = self.time + FLASH_TICKS }, self.time
  end
  if look.word then self.gauges[fighter.side]:say(look.word) end
  if look.flash and fighter.reeling and fighter.combo > 1 then
    self.gauges[fighter.foe.side]:say(fighter.combo .. " HITS")
  end
  self.shake = math.max(self.shake, look.shake or 0)
end

---Call it after each step of the bout.
function Scene:update()
  self.time, self.shake = self.time + 1, self.shake - 1
  local oldest = self.sparks[1]
  while oldest and self.time - oldest.born >= effects.FRAMES * TICKS_A_FRAME do
    table.remove(self.sparks, 1)
    oldest = self.sparks[1]
  end
  for _, cue in ipairs(self.bout.cues) do
    self:show(cue)
  end
  for side = 1, 2 do
    self.gauges[side]:update()
    if self.bout.fighters[side].actor:has("IMPACT") then self.front = side end
  end
end

---The colour that says what is happening to a fighter, and how strongly it shows.
---@param side integer
---@return integer? color
---@return number? amount
function Scene:glow(side)
  local actor, flash = self.bout.fighters[side].actor, self.flashes[side]
  if flash and self.time < flash.ends then return flash.color, 0.85 end
  if actor.stage == "ANTICIPATION" and actor:has("MITIGATE") then return ui.GOLD, 0.3 end
  if actor.action == "ROLL" and actor:has("VOID") then return 0x78C0FF, 0.4 end
end

function Scene:draw_fighters()
  -- A glow costs four times the sprite. So two take turns, and none shows on a tick that is already busy with a blow.
  local glowing = self.time % 2 + 1
  if not self:glow(glowing) then glowing = 3 - glowing end
  for place = 1, 2 do
    local side = place == 2 and self.front or 3 - self.front
    local fighter = self.bout.fighters[side]
    local shiver = fighter.actor.stalled and not fighter.actor.connected and self.time // 2 % 2 * 2 - 1 or 0
    if side == glowing and self.struck ~= self.time then gfx.flash(self:glow(side)) end
    art.fighter(fighter, self.gauges[side].costume, shiver)
    gfx.flash()
  end
end

---@param match Match?
function Scene:draw(match)
  local bout = self.bout
  local camera, jolt = bout.camera // 1, self.shake > 0 and (self.shake // 2 % 2 * 2 - 1) * (self.shake // 6 + 1) or 0
  gfx.camera(0, jolt)
  stage.draw(self.hour, camera)

  gfx.camera(camera, jolt)
  gfx.blend("normal", 0.45)
  for side = 1, 2 do
    local fighter = bout.fighters[side]
    local actor = fighter.actor
    gfx.ellipse(actor.x, arena.FLOOR - 1, fighter.character.girth + 11 - (arena.FLOOR - actor.y) / 6, 3, ui.INK)
  end
  gfx.blend()
  self:draw_fighters()
  for side = 1, 2 do
    local shot = bout.fighters[side].shot
    if shot then
      local actor = shot.actor
      effects.loop(actor:value("look"), actor:frame(1, effects.FRAMES), actor.x, actor.y, actor.facing < 0)
    end
  end
  for _, spark in ipairs(self.sparks) do
    effects.loop(spark.effect, (self.time - spark.born) // TICKS_A_FRAME, spark.x, spark.y, spark.flipped)
  end

  gfx.camera()
  hud.draw(self.gauges, match)
end

return Scene
