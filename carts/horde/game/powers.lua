-- What the heroes can do, and the gifts that improve it between waves.

---@class Powers
---@field max_health integer in half hearts
---@field damage integer added to every hit
---@field speed number
---@field kindling number the fire in one ember
---@field thunder boolean
---@field ram boolean

---@class Gift
---@field name string
---@field text string
---@field icon integer
---@field power string the field that it changes
---@field adds number? without it, the gift is a switch and comes once

---@type Gift[]
local GIFTS = {
  {name = "Whetstone", text = "Every hit does more damage.", icon = 5, power = "damage", adds = 1},
  {name = "Ambrosia", text = "Two more hearts.", icon = 6, power = "max_health", adds = 4},
  {name = "Sandals", text = "Run faster.", icon = 7, power = "speed", adds = 0.25},
  {name = "Kindling", text = "Embers fill the blaze sooner.", icon = 8, power = "kindling", adds = 0.04},
  {name = "Thunder", text = "The third slash flies onward.", icon = 9, power = "thunder"},
  {name = "Aegis", text = "A roll strikes all in its way.", icon = 10, power = "ram"},
}

local powers = {}

---@return Powers
function powers.new()
  return {max_health = 10, damage = 0, speed = 1.3, kindling = 0.06, thunder = false, ram = false}
end

---@param held Powers
---@return Gift[] three different ones
function powers.offer(held)
  local offer = {}
  for _, gift in ipairs(GIFTS) do
    if held[gift.power] ~= true then
      table.insert(offer, math.random(#offer + 1), gift)
    end
  end
  return {table.unpack(offer, 1, 3)}
end

---@param held Powers
---@param gift Gift
function powers.grant(held, gift)
  held[gift.power] = gift.adds and held[gift.power] + gift.adds or true
end

return powers
