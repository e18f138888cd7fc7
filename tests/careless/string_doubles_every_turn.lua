-- expect: fault
local log = "x"
function update()
  for _ = 1, 100 do log = log .. log end
end
