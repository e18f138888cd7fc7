-- What each of a bout's cues looks and sounds like.

---@class Feedback
---@field sound string?
---@field effect string? a row of view/effects.lua
---@field shake integer? ticks
---@field flash integer? the colour that the fighter blinks
---@field word string? shown on the fighter's side of the screen

---@type table<string, Feedback>
return {
  light = { sound = "light", effect = "spark", flash = 0xFFFFFF },
  heavy = { sound = "heavy", effect = "blast", flash = 0xFFFFFF, shake = 8 },
  slam = { sound = "heavy", effect = "blast", flash = 0xFFFFFF, shake = 16 },
  block = { sound = "block", effect = "shield" },
  armour = { sound = "armour", effect = "clang", flash = 0xFFD038, word = "ARMOUR" },
  parry = { sound = "parry", effect = "star", flash = 0x80FFC0, word = "PARRY", shake = 4 },
  ["break"] = { sound = "armour", effect = "shield", word = "BREAK" },
  dodge = { word = "DODGE" },
  fall = { sound = "fall", effect = "dust", shake = 6 },
  land = { sound = "land", effect = "dust" },
  fizzle = { effect = "dust" },
  roll = { sound = "roll", effect = "dust" },
  rumble = { sound = "rumble", effect = "dust", shake = 10 },
  jump = { sound = "jump" },
  swish = { sound = "swish" },
  swing = { sound = "swing" },
  fire = { sound = "fire" },
}
