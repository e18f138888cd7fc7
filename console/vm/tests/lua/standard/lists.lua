local check = require("check")
local that, fails = check.that, check.fails

-- Each function must do the same to a plain list and to one that only metamethods reach.
local function plain(...) return { ... } end
local function hidden(...)
  local store = { ... }
  return setmetatable({}, {
    __index = function(_, i) return store[i] end,
    __newindex = function(_, i, value) store[i] = value end,
    __len = function() return #store end,
  })
end

for _, new in ipairs({ plain, hidden }) do
  local list = new("b", "d")
  that(table.insert(list, "e"))()
  table.insert(list, 1, "a")
  table.insert(list, 3, "c")
  table.insert(list, 6, "f")
  that(table.concat(list), table.concat(list, "-", 2, 4), table.concat(list, "-", 3, 2))("abcdef", "b-c-d", "")
  that(table.remove(list), table.remove(list, 1), table.remove(list, 2), table.remove(list, 4))("f", "a", "c", nil)
  that(table.unpack(list))("b", "d", "e")
  that(table.unpack(list, 3, 5))("e", nil, nil)
  that(table.remove(new()))(nil)
  fails("position out of bounds", table.insert, list, 5, "x")
  fails("position out of bounds", table.remove, list, 5)
  fails("wrong number of arguments", table.insert, list)
  fails("invalid value (nil) at index 4", table.concat, list, "", 1, 4)
  fails("too many results", table.unpack, list, 1, 1 << 40)

  that(table.concat(table.move(new(1, 2, 3, 4), 1, 3, 2)), table.concat(table.move(new(1, 2, 3, 4), 2, 4, 1)))(
    "1123", "2344")
  that(table.concat(table.move(new(1, 2.5), 1, 2, 2, new(0)), " "))("0 1 2.5")

  local numbers, words = new(3, 1.5, 2, -1, 10), new("pear", "fig", "Apple")
  table.sort(numbers)
  table.sort(words, function(a, b) return #a < #b end)
  that(table.concat(numbers, " "), table.concat(words, " "))("-1 1.5 2 3 10", "fig pear Apple")
  table.sort(words)
  that(table.concat(words, " "))("Apple fig pear")
  fails("attempt to compare", table.sort, new(1, "a", 2))
  fails("invalid order function", table.sort, new(1, 2, 3, 4, 5), function() return true end)
end

local packed = table.pack(nil, 2, nil)
that(packed.n, packed[1], packed[2])(3, nil, 2)
fails("position out of bounds", table.insert, setmetatable({}, { __len = function() return -1 end }), 1, "x")
fails("destination wrap around", table.move, {}, 1, 2, math.maxinteger)
fails("object length is not an integer", table.insert, setmetatable({}, { __len = function() return "x" end }), 1)
