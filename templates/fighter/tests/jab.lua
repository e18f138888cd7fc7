-- A test sees the cart's globals and file-level locals, which an editor cannot know.
---@diagnostic disable: undefined-global

local one, two = fighters[1], fighters[2]

test.hold("right")
test.advance_until(function() return two.x - one.x < 30 end)
test.release()

test.press("a")
test.advance_until(function() return one.free end)
test.equal(two.data.health, FULL_HEALTH - 6)

-- Holding back blocks. The second fighter is put in the corner, where it cannot walk away.
one.x, two.x = 280, 304
test.hold("right", 2)
test.advance(30)
test.press("a")
test.advance_until(function() return two.action == "BLOCK_STUN" end)
test.equal(two.data.health, FULL_HEALTH - 6)

local _, peak = test.cycles()
assert(peak <= 5000, "a frame is over the budget of PROMETEU-LITE")
