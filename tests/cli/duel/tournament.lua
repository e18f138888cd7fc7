-- Plays one CPU match a frame, with nothing drawn, between the entrants in card.lua.
-- Prints "won SIDE" for each, and "did WHAT" for the first use of each action and outcome.

local Cpu = require("control.cpu")
local Match = require("fight.match")
local card = require("card")
local roster = require("roster")

local LONGEST_MATCH = 4 * 70 * 60

local seen = {}

local function note(what)
  if not seen[what] then print("did " .. what) end
  seen[what] = true
end

local function observe(bout)
  for _, fighter in ipairs(bout.fighters) do
    note(fighter.actor.action)
    if fighter.shot then note(fighter.shot.actor.action) end
  end
  for _, cue in ipairs(bout.cues) do
    note(cue.kind)
  end
end

---Level 0 only throws projectiles, as fast as it can.
local function entrant(level)
  return level == 0 and { decide = function() return 5, "shot" end } or Cpu.new(level)
end

function init()
  for _, name in ipairs(pcam.actions()) do
    print("has " .. name)
  end
end

function update()
  local characters = { roster[card.characters[1]], roster[card.characters[2]] }
  local match = Match.new(characters, { entrant(card.levels[1]), entrant(card.levels[2]) })
  for _ = 1, LONGEST_MATCH do
    match:step()
    observe(match.bout)
    if match.state == "over" then return print("won " .. (match.winner or 0)) end
  end
  error("the match never ended")
end
