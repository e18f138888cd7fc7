-- The fighters. What their moves do is in actions/*.yaml.

---@alias Command "light"|"heavy"|"roll"|"parry"|"throw"|"shot"|"rising"|"rush"

---@class Character
---@field id string names its art
---@field name string
---@field epithet string
---@field quote string said after a win
---@field health integer
---@field walk number pixels a tick
---@field girth integer half the width that the other fighter cannot walk into
---@field reach integer how far its heavy attack goes, for the CPU
---@field hurtbox integer[]
---@field moves? table<"stand"|"crouch"|"air", table<Command, string>> the action for each command; filled in below
---@field specials table<Command, string> their names in the move list

---@param prefix string
---@param specials table<Command, string>
---@return table<string, table<Command, string>>
local function moves(prefix, specials)
  local stand = { light = prefix .. "LIGHT", heavy = prefix .. "HEAVY" }
  local crouch = { light = prefix .. "LOW", heavy = prefix .. "SWEEP" }
  for _, grounded in ipairs({ stand, crouch }) do
    grounded.roll, grounded.parry, grounded.throw = "ROLL", "PARRY", prefix .. "THROW"
    for command, name in pairs(specials) do
      grounded[command] = prefix .. "SPECIAL_" .. name:upper()
    end
  end
  return { stand = stand, crouch = crouch, air = { light = prefix .. "AIR_LIGHT", heavy = prefix .. "AIR_HEAVY" } }
end

---@type Character[]
local roster = {
  {
    id = "brasa",
    name = "BRASA",
    epithet = "Quick as a spark",
    quote = "You cannot catch a flame. You can only get burnt.",
    health = 1000,
    walk = 1.7,
    girth = 16,
    reach = 66,
    hurtbox = { -14, -78, 30, 78 },
    specials = { shot = "Ember", rising = "Phoenix", rush = "Comet" },
  },
  {
    id = "talos",
    name = "TALOS",
    epithet = "The bronze wall",
    quote = "Bronze is born in fire. Yours was barely warm.",
    health = 1000,
    walk = 1.25,
    girth = 20,
    reach = 74,
    hurtbox = { -17, -86, 36, 86 },
    specials = { shot = "Quake", rising = "Atlas", rush = "Ram" },
  },
}

for _, character in ipairs(roster) do
  character.moves = moves(character.name .. "_", character.specials)
end

return roster
