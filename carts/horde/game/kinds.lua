-- The kinds of enemy. Their attacks are in actions/enemies.yaml.

---@class Kind
---@field name? string its key below, which also names its sheet
---@field health integer
---@field speed number
---@field radius integer
---@field weight number divides knock-back
---@field score integer
---@field idle? string SHAMBLE unless given
---@field attacks string[] taken in turn
---@field rest integer the least ticks from one attack to the next
---@field keeps_away integer? the distance that it likes
---@field flies boolean?
---@field boss boolean?

---@type table<string, Kind>
local kinds = {
  skeleton = {health = 4, speed = 0.55, radius = 6, weight = 1, score = 10, attacks = {"HACK"}, rest = 110},
  bat = {health = 2, speed = 0.9, radius = 6, weight = 0.8, score = 15, attacks = {"SWOOP"}, rest = 150, flies = true},
  shade = {
    health = 5, speed = 0.5, radius = 6, weight = 1, score = 30, attacks = {"CAST"}, rest = 220, keeps_away = 70,
  },
  cyclops = {health = 20, speed = 0.42, radius = 10, weight = 3, score = 80, attacks = {"SMASH"}, rest = 120},
  minotaur = {
    health = 170, speed = 0.7, radius = 15, weight = 12, score = 1500, idle = "STALK", rest = 110, boss = true,
    attacks = {"CLEAVE", "CHARGE", "CLEAVE", "QUAKE", "CHARGE"},
  },
}

for name, kind in pairs(kinds) do
  kind.name, kind.idle = name, kind.idle or "SHAMBLE"
end

return kinds
