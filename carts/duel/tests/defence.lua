-- Guard, armour, the roll, the parry and the throw that beats them.

local ring = require("tests.support.ring")

local claim, exchange, script, startup = ring.claim, ring.exchange, ring.script, ring.startup

claim("either guard stops a standing attack", function()
  local high, low = exchange(script(5, { "light" }), script(4)), exchange(script(5, { "light" }), script(1))
  return high.block and high.right == 0 and low.block and low.right == 0
end)

claim("only the low guard stops a sweep, which knocks down", function()
  local high, low = exchange(script(2, { "heavy" }), script(4)), exchange(script(2, { "heavy" }), script(1))
  return high.right > 0 and high.fall and low.right == 0
end)

claim("only the high guard stops a jump-in", function(first, second)
  ---@param guard integer the direction that the defender holds
  ---@return table
  local function jump_in(guard)
    local tick = 0
    local jumper = {
      decide = function()
        tick = tick + 1
        return tick == 1 and 8 or 5, tick == 27 and "heavy" or nil
      end,
    }
    return exchange(jumper, script(guard), 0, function(one, two)
      if two.actor.free and tick < 27 then two.actor.x = one.actor.x + first.girth + second.girth end
    end)
  end
  local high = jump_in(4)
  return high.block and high.right == 0 and jump_in(1).right > 0
end)

claim("armour takes half of a light attack, and the heavy still lands", function()
  local full = exchange(script(5), script(5, { "light" })).left
  local trade = exchange(script(5, { "heavy" }), script(5, { [3] = "light" }))
  return trade.armour and trade.left == full // 2 and trade.right > full
end)

claim("a roll in time dodges a heavy attack", function(first)
  local result = exchange(script(5, { "heavy" }), script(5, { [startup(first, "heavy") - 3] = "roll" }))
  return result.dodge and result.right == 0
end)

claim("a parry in time punishes, and one too early is hit", function(first)
  local timely = exchange(script(5, { "heavy" }), script(5, { [startup(first, "heavy") - 3] = "parry" }))
  local early = exchange(script(5, { [5] = "heavy" }), script(5, { "parry" }))
  return timely.parry and timely.left > 0 and timely.right == 0 and early.right > 0 and early.left == 0
end)

claim("a throw beats a guard, and a throw breaks a throw", function()
  local broken = exchange(script(5, { "throw" }), script(5, { [3] = "throw" }))
  local thrown = exchange(script(5, { "throw" }), script(1))
  return thrown.right > 100 and thrown.fall and broken["break"] and broken.left + broken.right == 0
end)
