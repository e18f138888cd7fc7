-- luacheck: ignore 2 3 4 5
local check = require("check")
local that, fails = check.that, check.fails

local function visited(first, last, step)
  local seen = {}
  for i = first, last, step or 1 do seen[#seen + 1] = i end
  return table.unpack(seen)
end
local maxint, minint = math.maxinteger, math.mininteger
that(visited(1, 3))(1, 2, 3)
that(visited(3, 1))()
that(visited(5, 1, -2))(5, 3, 1)
that(visited(1, 2.9))(1, 2)
that(visited(1.0, 2))(1.0, 2.0)
that(visited(1, 2, 0.5))(1.0, 1.5, 2.0)
that(visited(maxint - 1, math.huge))(maxint - 1, maxint)
that(visited(minint + 1, minint, -1))(minint + 1, minint)
that(visited(1, 0 / 0))()
fails("'for' step is zero", visited, 1, 2, 0)
fails("'for' initial value", visited, {}, 2)

local rounds = 0
for i = 1, 3 do
  i = i * 10
  rounds = rounds + 1
end
that(rounds)(3)

repeat
  local done = rounds == 0
  rounds = rounds - 1
until done
that(rounds)(-1)

local trail = ""
for row = 1, 3 do
  for column = 1, 3 do
    if column == row then goto continue end
    if row == 3 then goto finished end
    trail = trail .. row .. column .. " "
    ::continue::
  end
end
::finished::
that(trail)("12 13 21 23 ")

that(nil and 1, false or nil, 1 and 2, nil or false, 0 and "", not nil, not 0)(nil, nil, 2, false, "", true, false)
that(1 < 2 and "a" or "b", 1 > 2 and "a" or "b", not (1 == 1) or 5)("a", "b", 5)

-- Every value and every place is worked out before anything is assigned.
local a, b, list = 1, 2, {}
a, b = b, a
a, list[a] = 5, "two"
that(a, b, list[2], list[5])(5, 1, "two", nil)
local old = list
list, list.x = {}, 1
that(old.x, list.x)(1, nil)

local function countdown(n, total)
  if n == 0 then return total end
  return countdown(n - 1, total + n)
end
that(countdown(1000, 0))(500500)

fails("no visible label 'nowhere'", "goto nowhere")
fails("jumps into the scope of local 'x'", "goto ahead local x ::ahead:: print(x)")
fails("label 'twice' already defined", "::twice:: ::twice::")
fails("break outside", "break")
fails("attempt to assign to const variable 'x'", "local x <const> = 1 x = 2")
