-- A test sees the cart's globals and file-level locals, which an editor cannot know.
---@diagnostic disable: undefined-global

test.hold("right")
test.advance(10)
test.equal(hero.x, 100 + 10 * SPEED)

test.advance_until(function() return score == 1 end)

local _, peak = test.cycles()
assert(peak <= 5000, "a frame is over the budget of PROMETEU-LITE")
