-- PCAM-24's reference example as a lesson. Left alone it plays its three outcomes in turn, slowed down.
-- Read actions/reference.yaml first, then take.lua.

local Take = require("take")
local view = require("view")

---@type Lesson[]
local LESSONS = {
  { title = "Clean dodge", dodge = 9,
    intro = "The attack arrives at phase 11.\nThe defender will be at 9, inside VOID." },
  { title = "Armoured trade", dodge = 5, third = true,
    intro = "This dodge is late, and a third actor\nstrikes the attacker from behind." },
  { title = "Hit-stop", dodge = 5, third = true, dwells_on_stall = true,
    intro = "Again. A hit stalls the attacker,\nwhile the rest of the world goes on." },
}
local LATEST_DODGE, EARLIEST_DODGE = 1, 16

-- In frames.
local PACE, READING, GLANCE, PATIENCE = 3, 100, 36, 20 * 60
-- A world only runs forwards, so going back is starting again and catching up, spread over a few frames.
local CATCH_UP = 4

local number, dodge, take
local goal = 0 -- the tick to show
local playing = true
local wait = 0 -- frames until it plays on by itself

---@param tick integer
local function restart(tick)
  if take then take.world:remove() end
  take, goal = Take.new(LESSONS[number], dodge), tick
end

---@param lesson integer
local function open(lesson)
  number = (lesson - 1) % #LESSONS + 1
  dodge = LESSONS[number].dodge
  restart(0)
  wait = playing and READING * 2 // 3 or PATIENCE
end

local function read_pad()
  local step = (input.repeated("right") and 1 or 0) - (input.repeated("left") and 1 or 0)
  local shift = (input.repeated("up") and 1 or 0) - (input.repeated("down") and 1 or 0)
  if step ~= 0 then
    playing, wait, goal = false, PATIENCE, math.min(math.max(goal + step, 0), Take.LENGTH)
    if goal < take.tick then restart(goal) end
  elseif shift ~= 0 then
    playing, wait, dodge = false, PATIENCE, math.min(math.max(dodge + shift, LATEST_DODGE), EARLIEST_DODGE)
    restart(Take.CLASH)
  elseif input.pressed("a") then
    playing = not playing
    wait = playing and 0 or PATIENCE
  elseif input.pressed("b") then
    open(number + 1)
  end
end

function init()
  open(1)
end

function update()
  read_pad()
  wait = wait - 1
  if wait <= 0 then
    playing, wait = true, PACE
    if goal < Take.LENGTH then goal = goal + 1 else open(number + 1) end
  end
  for _ = 1, math.min(goal - take.tick, CATCH_UP) do
    if take:step() and take.tick == goal then
      view.react(take.contacts)
      if playing then wait = take.stalls and GLANCE or READING end
    end
  end
end

function draw()
  view.stage(take)
  view.phases(take)
  view.words(LESSONS, number, take.caption, dodge, playing)
end
