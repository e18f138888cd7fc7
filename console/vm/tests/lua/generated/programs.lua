-- Runs generated programs, and prints each with all that it computed.
local check, draw, program = require("check"), require("generated.draw"), require("generated.program")

local notes
local function note(...)
  notes[#notes + 1] = check.show(...)
end

local Box = {
  __add = function(a, b) return a.value - b end,
  __lt = function(a, b) return a.value < b.value end,
  __index = function(self) return self.value * 2 end,
  __close = function(self) note("closed", self.value) end,
}
local function box(value)
  return setmetatable({ value = value }, Box)
end

for _ = 1, draw.start(...) do
  local source = program()
  notes = {}
  assert(load(source, "=program"))(note, box)
  print(source:gsub("\n", " ") .. " --> " .. table.concat(notes, "; "))
end
