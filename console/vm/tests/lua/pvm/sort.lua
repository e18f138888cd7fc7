local check = require("check")
local that, fails = check.that, check.fails

local function sorted(list, less)
  local comparisons = 0
  table.sort(list, function(a, b)
    comparisons = comparisons + 1
    return less(a, b)
  end)
  return comparisons
end
local function ascending(a, b) return a < b end
local function list_of(n, element)
  local list = {}
  for i = 1, n do list[i] = element(i) end
  return list
end

-- Equal elements keep their order.
math.randomseed(3)
for n = 0, 20 do
  local list = list_of(n, function(i) return math.random(4) * 100 + i end)
  sorted(list, function(a, b) return a // 100 < b // 100 end)
  for i = 2, n do assert(list[i - 1] < list[i]) end
end

that(sorted(list_of(100, function(i) return i end), ascending))(99)
assert(sorted(list_of(100, function(i) return i % 10 == 0 and i - 2.5 or i end), ascending) < 150)
assert(sorted(list_of(128, function() return math.random() end), ascending) <= 128 * 8)

-- A wrong order function loses nothing.
local function is_permutation(list)
  table.sort(list)
  return table.concat(list) == "123456789"
end
local digits = list_of(9, function(i) return i end)
sorted(digits, function() return math.random(2) == 1 end)
assert(is_permutation(digits))
sorted(digits, function(a, b) return a // 3 >= b // 3 end)
that(digits[1], is_permutation(digits))(9, true)
sorted(digits, function(a, b)
  digits[#digits] = nil
  return a > b
end)
that(table.concat(digits))("987654321")
fails("halfway", table.sort, digits, function(a, b) return a == 5 and error("halfway") or a < b end)
that(table.concat(digits))("987654321")
