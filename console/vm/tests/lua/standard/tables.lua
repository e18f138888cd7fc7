local check = require("check")
local that, fails = check.that, check.fails

local function count(t)
  local n = 0
  for _ in pairs(t) do n = n + 1 end
  return n
end

local key = {}
local mixed = { "a", "b", x = 1, [10] = "ten", [2.5] = "half", [true] = "yes", [key] = "table", [print] = "print" }
that(mixed[1.0], mixed[10.0], mixed[2.5], mixed[true], mixed[key], mixed[print])(
  "a", "ten", "half", "yes", "table", "print")
that(#mixed, count(mixed), mixed["1"], mixed[nil], mixed[0 / 0])(2, 8, nil, nil, nil)
fails("index is nil", function() mixed[nil] = 1 end)
fails("index is NaN", function() mixed[0 / 0] = 1 end)
fails("invalid key", next, mixed, "absent")

local long = ("long key "):rep(10)
mixed[long] = "found"
that(mixed[("long key "):rep(5) .. ("long key "):rep(5)])("found")

-- Fields may be changed or cleared during a traversal.
local crowd = {}
for i = 1, 40 do crowd[i], crowd["k" .. i], crowd[{}] = i, i, i end
local sum = 0
for k, v in pairs(crowd) do sum, crowd[k] = sum + v, nil end
that(sum, next(crowd))(3 * 820, nil)

local backwards = {}
for i = 50, 1, -1 do backwards[i] = i end
that(#backwards)(50)
for i = 50, 21, -1 do backwards[i] = nil end
that(#backwards, count(backwards))(20, 20)

local queue, head = {}, 1
for tail = 1, 100 do
  queue[tail] = tail
  if tail % 4 ~= 0 then queue[head], head = nil, head + 1 end
end
that(count(queue), queue[head])(25, 76)

-- One place in the code meets tables of many layouts.
local function x_of(t) return t.x end
local layouts = { { x = 1 }, { y = 0, x = 2 }, { y = 0 }, setmetatable({}, { __index = { x = 4 } }), crowd }
for _ = 1, 2 do
  that(x_of(layouts[1]), x_of(layouts[2]), x_of(layouts[3]), x_of(layouts[4]), x_of(layouts[5]))(1, 2, nil, 4, nil)
end
layouts[1].x, layouts[3].x, layouts[4].x = nil, 3, 5
that(x_of(layouts[1]), x_of(layouts[3]), x_of(layouts[4]))(nil, 3, 5)

local steps = 0
for _ in ipairs({ 1, 2, nil, 4 }) do steps = steps + 1 end
that(steps, rawlen({ 1, 2 }), rawget(layouts[4], "y"), rawequal(key, {}))(2, 2, nil, false)
