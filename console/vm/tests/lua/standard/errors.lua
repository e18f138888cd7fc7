local check = require("check")
local that, fails = check.that, check.fails

fails("source:1: attempt to index a nil value (field 'pos')", "local hero = {} return hero.pos.x")
fails("attempt to index a nil value (local 'hero')", "local hero hero.x = 1")
fails("attempt to index a nil value (global 'hero')", "return hero.x")
fails("attempt to index a number value (upvalue 'n')", "local n = 1 return (function() return n.x end)()")
fails("attempt to call a nil value (global 'jump')", "jump()")
fails("attempt to call a nil value (method 'jump')", "local hero = {} hero:jump()")
fails("attempt to call a table value (field 'list')", "local hero = { list = {} } hero.list()")
fails("attempt to perform arithmetic on a nil value (field 'hp')", "local hero = {} return 1 - hero.hp")
fails("attempt to concatenate a table value (local 'hero')", "local hero = {} return 'a' .. hero .. 'b'")
fails("attempt to get length of a nil value (global 'list')", "return #list")
fails("attempt to compare number with nil", "return 1 < limit")
fails("attempt to compare two table values", "return {} <= {}")
fails("bad argument #1 to 'floor' (number expected, got nil)", "local x = math.floor(nil)")
fails("bad argument #1 to 'rep' (number expected, got no value)", "local x = ('a'):rep()")
fails("bad argument #2 to 'sub' (number has no integer representation)", "local x = string.sub('a', 1.5)")

fails("source:2: here", "local function f()\n error('here')\n end\n f()")
fails("source:4: there", "local function f()\n error('there', 2)\n end\n f()")
local thrown = {}
that(pcall(error, thrown))(false, thrown)
that(pcall(error, "bare", 0))(false, "bare")
that(pcall(error))(false, nil)
that(pcall(assert, false))(false, "assertion failed!")
that(pcall(assert, nil, thrown))(false, thrown)
that(pcall(pcall, assert, 1, 2))(true, true, 1, 2)
that(xpcall(error, function(e) return e + 1 end, 41))(false, 42)
that(xpcall(math.max, error, 1, 2))(true, 2)

-- A handler runs where the error happened, before the stack unwinds.
local _, trace = xpcall(load("local function inner()\n error('deep')\n end\n inner()", "=source"), debug.traceback)
assert(trace:find("^source:2: deep\nstack traceback:") and trace:find("source:4:"), trace)

-- Errors pass through every library function that calls Lua.
fails("from sort", table.sort, { 1, 2 }, function() error("from sort") end)
fails("from gsub", string.gsub, "a", ".", function() error("from gsub") end)
fails("from tostring", string.format, "%s", setmetatable({}, { __tostring = function() error("from tostring") end }))
fails("from index", table.concat, setmetatable({}, { __index = function() error("from index") end }), "", 1, 1)
