-- luacheck: ignore 1 2 3 4 5
local check = require("check")
local that, fails = check.that, check.fails

local function three() return 1, 2, 3 end
local function none() end
that(three(), three())(1, 1, 2, 3)
that((three()))(1)
that(none(), none())(nil)
that(#{ three(), three() }, #{ three(), (three()) })(4, 2)

local function describe(first, ...)
  local second, third = ...
  return first, second, third, select("#", ...)
end
that(describe())(nil, nil, nil, 0)
that(describe(1, 2))(1, 2, nil, 1)
that(describe(1, nil, nil, nil))(1, nil, nil, 3)
that(select(2, three()))(2, 3)
that(select(-1, three()))(3)
fails("index out of range", select, -4, 1)
local function grow(n, ...)
  if n == 0 then return select("#", ...), (...) end
  return grow(n - 1, n, ...)
end
that(grow(300))(300, 1)

local function counter()
  local count = 0
  return function() count = count + 1 end, function() return count end
end
local bump, read = counter()
local _, read_other = counter()
bump()
bump()
that(read(), read_other())(2, 0)

-- Each round of a loop has variables of its own.
local made = {}
for i = 1, 2 do made[#made + 1] = function() i = i + 10 return i end end
for _, word in ipairs({ "x", "y" }) do made[#made + 1] = function() return word end end
do
  local n = 0
  ::again::
  local own = n
  made[#made + 1] = function() return own end
  n = n + 1
  if n < 2 then goto again end
end
that(made[1](), made[1](), made[2](), made[3](), made[4](), made[5](), made[6]())(11, 21, 12, "x", "y", 0, 1)

local late
local function peek() return late end
late = "set afterwards"
that(peek())("set afterwards")

local account = { balance = 1, bank = {} }
function account:add(amount) self.balance = self.balance + amount return self end
function account.bank.name() return "first" end
that(account:add(2):add(3).balance, account.bank.name(), type "")(6, "first", "string")

do
  local _ENV = { x = 1 }
  y = x + 1
  that(y, print)(2, nil)
end

local environment = { n = 20 }
that(load("n = n + ... return n", "=chunk", "t", environment)(1), environment.n)(21, 21)
local pieces = { "return ", "4", "2" }
that(load(function() return table.remove(pieces, 1) end)())(42)
that(load("return +", "=chunk"))(nil, "chunk:1: unexpected symbol near '+'")
