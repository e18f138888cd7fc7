-- luacheck: ignore 2 3
local check = require("check")
local that, fails = check.that, check.fails

local function count(t)
  local n = 0
  for _ in pairs(t) do n = n + 1 end
  return n
end
-- Garbage is made in a call of its own, so that no register keeps it.
local function collect_after(make)
  make()
  collectgarbage()
end

local kept = {}
local values = setmetatable({}, { __mode = "v" })
collect_after(function() values[1], values[2], values.gone, values.text = kept, {}, {}, ("x"):rep(100) end)
that(values[1], values[2], values.gone, #values.text)(kept, nil, nil, 100)

local keys = setmetatable({}, { __mode = "k" })
collect_after(function()
  local link = kept
  for _ = 1, 5 do
    keys[link] = {}
    link = keys[link]
  end
  local alone = {}
  keys[alone] = { alone }
end)
that(count(keys))(5)
collect_after(function() keys[kept] = nil end)
that(count(keys))(0)

local order, revived = {}, nil
collect_after(function()
  local batch = {}
  for i = 1, 3 do
    batch[i] = setmetatable({ id = i }, { __gc = function(self) order[#order + 1], revived = self.id, self end })
  end
end)
that(table.concat(order), revived.id)("321", 1)
collect_after(function() revived = nil end)
that(#order)(3)

local before = collectgarbage("count")
local big
collect_after(function() big = ("x"):rep(200000) end)
assert(collectgarbage("count") > before + 150)
collect_after(function() big = nil end)
assert(collectgarbage("count") < before + 50)
