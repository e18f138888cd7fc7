-- expect: fault
-- Nothing marks a cell as filled.
local function fill(x, y)
  fill(x + 1, y)
  fill(x, y + 1)
end
function update() fill(0, 0) end
