-- Left alone, the lesson plays the reference example's three outcomes in turn, and starts again.
---@diagnostic disable: undefined-global

local TRADE = "MITIGATE: third at phase 10 is absorbed by attacker at 11.\n"
  .. "IMPACT: attacker at phase 11 lands on defender at 5."

---@param lesson string
---@param tick integer
---@param caption string
local function expect_next(lesson, tick, caption)
  local shown = take.caption
  test.advance_until(function() return take.caption ~= shown and take.caption ~= take.lesson.intro end)
  test.equal({ take.lesson.title, take.tick, take.caption }, { lesson, tick, caption })
end

for _ = 1, 2 do
  expect_next("Clean dodge", 17, "VOID wins: attacker at phase 11 whiffs, as defender is at 9.")
  expect_next("Armoured trade", 17, TRADE)
  test.equal({ take.cast[1].data.damage, take.cast[2].data.damage }, { 0, 30 })
  test.advance_until(function() return take.lesson.title == "Hit-stop" end)
  expect_next("Hit-stop", 17, TRADE)
  for step = 1, 4 do
    expect_next("Hit-stop", 17 + step, ("Hit-stop, step %d: attacker stays at phase 11."):format(step))
    test.equal(take.cast[3].phase, 10 + step)
  end
  expect_next("Hit-stop", 22, "After 4 steps held, attacker goes on to phase 12.")
end
