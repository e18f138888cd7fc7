-- Calls every library function with arbitrary arguments, and prints how many calls were accepted and refused.
local draw = require("generated.draw")

local function nothing() end
local function answering(value)
  local function answer() return value end
  return setmetatable({}, { __index = answer, __newindex = answer, __len = answer, __lt = answer, __tostring = answer })
end
local function values()
  return {
    false, true, 0, 1, 2, 3, -1, -2, 255, math.mininteger, math.maxinteger, 0.5, 0 / 0, -math.huge, 2 ^ 63,
    "", "a", "1", "%", "%s%d", "(a-)()", "i3z", "\xF0\x80", ("long"):rep(20), "n", "#",
    {}, { 3, 1, 2 }, { "a", nil, "b" }, answering(2), answering("x"), answering(-1), answering(nil),
    nothing, type, error, table.sort, function(...) return values, ... end, string.gmatch("ab", "."),
    (utf8.codes("")), (ipairs({})), coroutine.create(nothing), coroutine.wrap(nothing), debug.upvalueid(values, 1),
  }
end

-- These would never end, or would spoil the script's own output and choices.
local function is_spared(action, a, b, c)
  local function is_huge(value) return value == math.mininteger or value == math.maxinteger end
  return action == print or action == warn or action == math.randomseed or action == load and type(a) == "function"
    or (action == table.move or action == table.concat) and (is_huge(b) or is_huge(c))
    or action == debug.setupvalue or action == debug.upvaluejoin or action == debug.setmetatable
end

local actions = { (utf8.codes("")), (ipairs({})) }
for _, library in ipairs({ _G, string, table, math, utf8, coroutine, debug }) do
  for _, action in pairs(library) do actions[#actions + 1] = type(action) == "function" and action or nil end
end

local outcomes = { [true] = 0, [false] = 0 }
for _ = 1, draw.start(...) do
  local pool = values()
  for _, action in ipairs(actions) do
    local arguments = {}
    for i = 1, 5 do arguments[i] = pool[math.random(0, #pool)] end
    if not is_spared(action, table.unpack(arguments, 1, 3)) then
      local ok = pcall(action, table.unpack(arguments, 1, math.random(0, 5)))
      outcomes[ok] = outcomes[ok] + 1
    end
  end
end
print(outcomes[true] .. " " .. outcomes[false])
