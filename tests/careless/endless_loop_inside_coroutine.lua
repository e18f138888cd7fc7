-- expect: fault
-- The yield was forgotten.
local patrol = coroutine.wrap(function()
  local x = 0
  while true do x = (x + 1) % 320 end
end)
function update() patrol() end
