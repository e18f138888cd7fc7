-- The dodge's timing decides the outcome, and stepping goes both ways.
---@diagnostic disable: undefined-global

---@param button string
---@param times integer
local function tap(button, times)
  for _ = 1, times do
    test.press(button)
    test.advance(10)
  end
end

tap("down", 2)
test.equal(take.caption, "VOID wins: attacker at phase 11 whiffs, as defender is at 7.")
tap("down", 1)
test.equal(take.caption, "IMPACT: attacker at phase 11 lands on defender at 6.")

-- Too early: the attack whiffs, and then lands once VOID is over.
tap("up", 6)
test.equal(take.caption, "VOID wins: attacker at phase 11 whiffs, as defender is at 12.")
tap("right", 1)
test.equal(take.caption, "IMPACT: attacker at phase 12 lands on defender at 13.")
tap("left", 1)
test.equal({ take.cast[1].phase, take.cast[2].phase, take.cast[2].data.damage }, { 11, 12, 0 })

tap("b", 1)
test.equal(take.lesson.title, "Armoured trade")
