-- Short runs of instructions, each met by many kinds of value in turn, so that handlers fuse, adapt and miss.
local check, draw = require("check"), require("generated.draw")
local cases = draw.start(...)

local Meta = { __index = { inherited = 5, method = function(_, value) return value end } }
for _, name in ipairs(draw.words("add sub mul div mod unm len concat call")) do
  Meta["__" .. name] = function() return name end
end
function Meta.__lt(a) return type(a) == "table" end
function Meta.__le() end
function Meta.__eq() return 1 end
function Meta.__newindex(object, key, value) rawset(object, "last", check.show(type(key), type(value))) end

-- The sign of a NaN shows in its text on lua5.4 alone, so no computed number is made into text.
local NAN = math.abs(0 / 0)

local function values()
  return {
    0, 1, 2, -3, 0.0, -0.5, 2.0, 2.5, 2 ^ 53, 2 ^ 63, -2 ^ 63, math.maxinteger, math.mininteger, NAN, true, false,
    "", "x", "xy", ("x"):rep(2), "xy\0", "abcdefg", "abcdefgh", "abcdefgh\255", ("y"):rep(70), "2",
    {}, { 4, 5.5 }, { x = 1, y = 2 }, { y = 0.5, x = "x" }, { x = { x = 2 }, [2.5] = 1 }, { 1, [3] = 3, x = 1 },
    setmetatable({}, Meta), setmetatable({ 7, x = 3 }, Meta), setmetatable({}, { __index = function() return 9 end }),
    math.abs, math.floor, type, function() return 6 end,
  }
end

local LEAVES = draw.words("a b c a b up global a.x b.y a.inherited b[c] a[1] 1 2 0.5 'x' 'xy'")
local SHAPES = {
  "E + E", "E - E", "E * E", "E / E", "E % E", "-E", "#E", "a .. b", "E < E", "E <= E", "E == E", "E ~= E", "E and E",
  "E or E", "c(E)", "a:method(E)", "type(E)", "math.floor(E)", "math.ceil(E)", "math.abs(E)", "math.sqrt(E)",
  "math.min(E, E)", "math.max(1, math.min(E, E))", "string.byte(b, E)", "string.sub(a, b, b)", "string.sub(b, 1, E)",
  "b .. 'xy'", "setmetatable({}, E)", "string.sub(b, 2, 2)",
}
local STATEMENTS = { "a.x = E", "b.z = E", "a[b] = E", "up = E", "c = E", "table.insert(a, E)", "if E then c = 1 end" }

local function fill(shape, depth)
  return (shape:gsub("E", function()
    return "(" .. (math.random(3) > depth and draw.one(LEAVES) or fill(draw.one(SHAPES), depth - 1)) .. ")"
  end))
end

local function show(ok, value)
  if not ok then return "error" end
  local kind = type(value)
  return (kind == "table" or kind == "function") and kind or check.show(value)
end

for _ = 1, cases do
  local body = fill(draw.one(STATEMENTS), math.random(0, 2)) .. " return " .. fill(draw.one(SHAPES), math.random(0, 2))
  local environment = setmetatable({ global = 3 }, { __index = _G })
  local run = assert(load("local up = 1 return function(a, b, c) " .. body .. " end", "=case", "t", environment))()
  local pool, results = values(), {}
  for round = 1, 40 do
    -- Half of the rounds have the values that the handlers are made for.
    local a, b = draw.one(pool), draw.one(pool)
    if round % 2 == 0 then a, b = pool[math.random(27, 35)], pool[math.random(8)] end
    results[round] = show(pcall(run, a, b, draw.one(pool)))
  end
  print(body, table.concat(results, " "))
end
