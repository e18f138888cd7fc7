local check = require("check")
local that, fails = check.that, check.fails

local Traced = {}
for name in ("add sub mul div mod pow idiv band bor bxor shl shr concat unm bnot len"):gmatch("%a+") do
  Traced["__" .. name] = function(a, b) return name .. " " .. type(a) .. " " .. type(b), "dropped" end
end
local t = setmetatable({}, Traced)
that(t + 1, 1 - t, t * t, "2" / t)("add table number", "sub number table", "mul table table", "div string table")
that(t % 2, 2 ^ t, t // 1.5, t & 1.5)("mod table number", "pow number table", "idiv table number", "band table number")
that(1 | t, t ~ 1, 1 << t, t >> 1)("bor number table", "bxor table number", "shl number table", "shr table number")
that(-t, ~t, #t)("unm table table", "bnot table table", "len table table")
that("a" .. "b" .. t .. "c" .. "d", 1 .. t)("abconcat table string", "concat number table")

local Size = {
  __eq = function(a, b) return a.size == b.size and 1 end,
  __lt = function(a, b) return a.size < b.size or nil end,
  __le = function(a, b) return a.size <= b.size end,
  __tostring = function(self) return "size " .. self.size end,
  __call = function(self, ...) return self.size, ... end,
}
local function sized(size) return setmetatable({ size = size }, Size) end
local small, big = sized(1), sized(2)
that(small == sized(1), small ~= big, small == 1, small < big, small > big, small >= small)(
  true, true, false, true, false, true)
that(tostring(big), ("%s|%8s"):format(small, big), big("x", "y"))("size 2", "size 1|  size 2", 2, "x", "y")
local outer = setmetatable({}, { __call = big })
that(outer("z"))(2, outer, "z")

-- A method that has been called follows every change to its classes.
local Base = { name = function() return "base" end }
local Derived = setmetatable({}, { __index = Base })
local Class = { __index = Derived }
local object = setmetatable({}, Class)
local function name_of(o) return o:name() end
that(name_of(object), name_of(object))("base", "base")
Base.name = function() return "replaced" end
that(name_of(object))("replaced")
Derived.name = function() return "derived" end
that(name_of(object))("derived")
Class.__index = function(_, key) return function() return key end end
that(name_of(object))("name")
rawset(object, "name", function() return "own" end)
that(name_of(object))("own")

local store, Guard = {}, {}
local guarded = setmetatable({ present = 1 }, Guard)
local function assign(key, value) guarded[key] = value end
assign("early", 1)
Guard.__newindex = store
assign("present", 2)
assign("late", 3)
assign("early", nil)
assign("early", 4)
that(guarded.present, guarded.late, guarded.early, store.late, store.early)(2, nil, nil, 3, 4)

local squares = setmetatable({}, {
  __index = function(_, i) return i <= 3 and i * i or nil end,
  __pairs = function() return ipairs({ "only" }) end,
})
local seen = {}
for _, square in ipairs(squares) do seen[#seen + 1] = square end
for _, word in pairs(squares) do seen[#seen + 1] = word end
that(table.unpack(seen))(1, 4, 9, "only")

local locked = setmetatable({}, { __metatable = "locked", __name = "Vault" })
that(getmetatable(locked), tostring(locked):sub(1, 7), getmetatable("").__index)("locked", "Vault: ", string)
fails("cannot change a protected metatable", setmetatable, locked, {})
