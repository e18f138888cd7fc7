local check = require("check")
local that, fails = check.that, check.fails

-- Through a call, so that nothing is worked out while compiling.
local function id(...) return ... end
local maxint, minint, nan = math.maxinteger, math.mininteger, id(0) / 0

that(id(7) // 2, id(-7) // 2, id(7) // -2, id(7.0) // 2, id(7) / 2, id(6) / 2)(3, -4, -4, 3.0, 3.5, 3.0)
that(id(7) % 3, id(-7) % 3, id(7) % -3, id(5.5) % 2, id(-5.5) % 2)(1, 2, -2, 1.5, 0.5)
that(id(1) % math.huge, id(-1) % math.huge, id(1) % 0.0, id(1) // 0.0)(1.0, math.huge, nan, math.huge)
that(id(maxint) + 1, id(minint) - 1, id(maxint) * 2, -id(minint))(minint, maxint, -2, minint)
that(id(minint) // -1, id(minint) % -1, id(2) ^ 10, id(4) ^ 0.5, -2 ^ 2, 2 ^ 3 ^ 2)(minint, 0, 1024.0, 2.0, -4.0, 512.0)
fails("attempt to divide by zero", function() return id(1) // 0 end)
fails("attempt to perform 'n%", function() return id(1) % 0 end)

that(id(0xF0) & 0x3C, id(0xF0) | 0x0F, id(0xFF) ~ 0x0F, ~id(0), id(2.0) | 1)(0x30, 0xFF, 0xF0, -1, 3)
that(id(1) << 63, id(1) << 64, id(-1) >> 1, id(1) << -1, id(2) >> -1, id(-1) >> minint)(minint, 0, maxint, 0, 4, 0)
fails("has no integer representation", function() return id(1.5) & 1 end)
fails("has no integer representation", function() return id(2 ^ 63) | 0 end)

-- Integers and floats compare by their exact values.
that(id(maxint) < 2 ^ 63, id(maxint) + 0.0 == 2 ^ 63, id(maxint) == 2 ^ 63, id(minint) == -2 ^ 63)(
  true, true, false, true)
that(id((1 << 53) + 1) > 2 ^ 53, id(1) == 1.0, nan == nan, nan < 1, nan >= 1)(true, true, false, false, false)

that(id("10") + 5, id("0x10") * 1, id("1e1") + 0, id(" 3 ") // 2, -id("2"), id(1) .. 2)(15, 16, 10.0, 1, -2, "12")
fails("attempt to", function() return id("ten") + 1 end)
that(tonumber("0x.8p1"), tonumber("1e"), tonumber(""), tonumber("inf"), tonumber("1 2"))(1.0, nil, nil, nil, nil)
that(tonumber("9223372036854775808"), tonumber("0xffffffffffffffff"), tonumber("-.5"))(2 ^ 63, -1, -0.5)
that(tonumber("0x9p99999999999"), tonumber("0x9p-99999999999"), tonumber("0x9p"))(math.huge, 0.0, nil)
that(tonumber("zz", 36), tonumber("-101", 2), tonumber("8", 8))(1295, -5, nil)
that(tostring(1e15), tostring(1e14), tostring(0.1), tostring(-0.0), tostring(3.0))(
  "1e+15", "1e+14", "0.1", "-0.0", "3.0")
that(tostring(minint), tostring(1 / 3), tostring(-math.huge))("-9223372036854775808", "0.33333333333333", "-inf")
