local check = require("check")
local that, fails = check.that, check.fails

local maxint, minint = math.maxinteger, math.mininteger

that(math.floor(-3.5), math.ceil(-3.5), math.floor(7), math.floor(1e100), math.ceil("2.5"))(-4, -3, 7, 1e100, 3)
that(math.abs(-3), math.abs(-3.0), math.abs(minint), math.abs("-3"))(3, 3.0, minint, 3.0)
that(math.modf(-2.5))(-2, -0.5)
that(math.modf(math.huge))(math.huge, 0.0)
that(math.fmod(-7, 3), math.fmod(7, -3), math.fmod(7.5, 2), math.fmod(minint, -1))(-1, 1, 1.5, 0)
fails("zero", math.fmod, 1, 0)
that(math.tointeger(3.0), math.tointeger(3.5), math.tointeger("8"), math.tointeger({}))(3, nil, 8, nil)
that(math.type(1), math.type(1.0), math.type("1"), math.ult(1, -1))("integer", "float", nil, true)
that(math.sqrt(16), math.exp(0), math.log(8, 2), math.log(1000, 10), math.log(1))(4.0, 1.0, 3.0, 3.0, 0.0)
that(math.sin(0), math.cos(0), math.atan(0, -1), math.deg(math.pi), math.rad(180))(0.0, 1.0, math.pi, 180.0, math.pi)
that(math.tan(0), math.asin(1), math.acos(-1), math.atan(1))(0.0, math.pi / 2, math.pi, math.pi / 4)
fails("number expected, got string", math.floor, "x")

that(math.max(1, 2.5, 2), math.min(1, 1.0), math.max(maxint, 2 ^ 63), math.max("a", "c", "b"))(2.5, 1, 2 ^ 63, "c")
fails("value expected", math.min)
fails("attempt to compare", math.max, 1, "2")
local Ranked = { __lt = function(a, b) return a.rank < b.rank end }
local function ranked(rank) return setmetatable({ rank = rank }, Ranked) end
that(math.max(ranked(1), ranked(3), ranked(2)).rank, math.min(ranked(2), ranked(1), ranked(3)).rank)(3, 1)

math.randomseed(42)
local drawn = { math.random(0), math.random(100), math.random(-5, 5), math.random() }
that(math.randomseed(42))(42, 0)
that(math.random(0), math.random(100), math.random(-5, 5), math.random())(table.unpack(drawn))
that(math.random(7, 7), math.random(minint, minint))(7, minint)
fails("interval is empty", math.random, 2, 1)
fails("wrong number of arguments", math.random, 1, 2, 3)
