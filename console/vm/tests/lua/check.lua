-- Assertions for the Lua tests.
local check = {}

local function show(value)
  local kind = type(value)
  if value ~= value then return "nan" end
  if kind == "string" then return ("%q"):format(value) end
  if math.type(value) == "float" then return ("%.17g (float)"):format(value) end
  return tostring(value)
end

--- The values as one line that tells any two different lists of plain values apart.
function check.show(...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = show(parts[i]) end
  return table.concat(parts, ", ")
end

--- `check.that(f())(1, 2)` passes when `f` returns exactly 1 and 2.
function check.that(...)
  local got = table.pack(...)
  return function(...)
    local wanted = table.pack(...)
    local same = got.n == wanted.n
    for i = 1, got.n do
      local a, b = got[i], wanted[i]
      same = same and (rawequal(a, b) and math.type(a) == math.type(b) or a ~= a and b ~= b)
    end
    if not same then
      error(("wanted %s\n   got %s"):format(check.show(...), check.show(table.unpack(got, 1, got.n))), 2)
    end
  end
end

--- Passes when the call fails with a message that holds `text`. A string is compiled and called.
function check.fails(text, action, ...)
  local ok, message = false
  if type(action) == "string" then action, message = load(action, "=source") end
  if action then ok, message = pcall(action, ...) end
  if ok or not tostring(message):find(text, 1, true) then
    error(("wanted an error with %q\n   got %s"):format(text, ok and "none" or show(message)), 2)
  end
end

return check
