-- Each character's pictures, in its two costumes.

local clips = require("art.clips")
local roster = require("roster")

local FEET_X, FEET_Y = 80, 132 -- in a frame

local sheets = {}
for _, character in ipairs(roster) do
  local path = "art/" .. character.id
  sheets[character] = {
    gfx.sheet(path .. "1.png", 160, 136),
    gfx.sheet(path .. "2.png", 160, 136),
    portraits = gfx.sheet(path .. "_portraits.png", 112, 112),
    faces = gfx.sheet(path .. "_faces.png", 22, 22),
  }
end

local art = {}

---The second of two equal characters changes clothes.
---@param characters Character[]
---@param side integer
---@return integer costume
function art.costume(characters, side)
  return side == 2 and characters[1] == characters[2] and 2 or 1
end

---Draws a fighter in the frame that its action's phase calls for.
---@param fighter Fighter
---@param costume integer
---@param nudge integer pixels to the right
function art.fighter(fighter, costume, nudge)
  local actor, character = fighter.actor, fighter.character
  local frame = clips[character.id][actor.action] + actor:frame()
  gfx.sprite(sheets[character][costume], frame, actor.x - FEET_X + nudge, actor.y - FEET_Y, actor.facing < 0)
end

---@param character Character
---@param costume integer
---@param x number
---@param y number
---@param flipped boolean
function art.portrait(character, costume, x, y, flipped)
  gfx.sprite(sheets[character].portraits, costume, x, y, flipped)
end

---@param character Character
---@param costume integer
---@param hurt boolean
---@param x number
---@param y number
---@param flipped boolean
function art.face(character, costume, hurt, x, y, flipped)
  gfx.sprite(sheets[character].faces, costume * 2 - (hurt and 0 or 1), x, y, flipped)
end

return art
