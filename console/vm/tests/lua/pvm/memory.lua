local that = require("check").that

-- The sizes that docs/lua.md gives.
local function size_of(make)
  collectgarbage()
  local before = collectgarbage("count")
  local made = make(1)
  collectgarbage()
  return math.tointeger((collectgarbage("count") - before) * 1024), made
end
local function filled(count, step)
  return function()
    local t = {}
    for i = 1, count do t[i * step] = i end
    return t
  end
end

local sizes = {
  [0] = function() return ("a literal"):sub(1, 1) end,
  [24] = function() return ("a"):rep(2) end,
  [32] = function() return {} end,
  [56] = function(captured) return function() return captured end end,
  [64] = function() return { x = 1, y = 2 } end,
  [80] = function() return { 1, 2, 3 } end,
  [96] = function() local t = {} t.x = 1 return t end,
  [120] = function() return ("a"):rep(100) end,
  [192] = filled(1, -1),
  [352] = filled(5, -1),
  [16416] = filled(1000, 1),
}
for size, make in pairs(sizes) do that((size_of(make)))(size) end
