---@return integer the dearest of the next eight frames
local function peak()
  local most = 0
  for _ = 1, 8 do
    test.advance()
    most = math.max(most, (test.cycles()))
  end
  return most
end

test.advance(400)
assert(peak() < 100000, "spread, the demo fits the budget")
test.hold("select")
test.advance(50)
assert(peak() > 100000, "bunched, it spikes")
