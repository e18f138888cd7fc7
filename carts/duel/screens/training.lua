-- A bout with no clock against a dummy. Health comes back once a combo is over.

local Bout = require("fight.bout")
local Dummy = require("control.dummy")
local Menu = require("screens.menu")
local Pad = require("control.pad")
local Pause = require("screens.pause")
local Scene = require("view.scene")
local sound = require("view.sound")
local ui = require("view.ui")

local player = Pad.new(1)
local bystander = { decide = function() return 5 end }

local training = {}
local setup, bout, scene, dummy, pause, last_damage

local function reset()
  bout = Bout.new(setup.characters[1], setup.characters[2])
  scene, dummy.cursor, last_damage = Scene.new(bout, setup.hour), 0, 0
end

local mode_choice = {
  turns = true,
  choose = function(way) dummy.mode = Menu.cycle(dummy.mode, way, #Dummy.MODES) end,
}

local record_choice = {
  text = "RECORD DUMMY",
  choose = function()
    reset()
    dummy:record(player)
    pause:resume()
  end,
}

---@param chosen Setup
function training.open(chosen)
  setup, dummy, pause = chosen, Dummy.new(), Pause.new(chosen, { mode_choice, record_choice })
  reset()
  sound.music(setup.hour)
end

function training.update()
  if dummy.teacher and input.pressed("start") then
    dummy:play_back()
    return reset()
  end
  local paused = pause:update()
  mode_choice.text = "DUMMY: " .. Dummy.MODES[dummy.mode]
  if paused then return end
  if input.pressed("select") then reset() end

  bout:step({ dummy.teacher and bystander or player, dummy })
  scene:update()
  local target = bout.fighters[2]
  if target.health < target.character.health then last_damage = target.character.health - target.health end
  for _, fighter in ipairs(bout.fighters) do
    if fighter.actor.free then fighter.health = fighter.character.health end
    if fighter.health == 0 then return reset() end
  end
end

function training.draw()
  scene:draw()
  if dummy.teacher then
    ui.label("● RECORDING", 160, 31, ui.GOLD)
    ui.footer("You are moving the dummy     ENTER: stop and play back")
  elseif not pause.pad then
    ui.label("DAMAGE " .. last_damage, 160, 31, ui.WHITE)
    ui.footer("ENTER: moves and dummy     RIGHT SHIFT: reset")
  end
  pause:draw()
end

return training
