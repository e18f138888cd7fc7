-- The screens that are open. All of them are drawn, from the bottom up, and only the top one is updated.

---@class Screen
---@field open fun(...)
---@field update fun(age: integer)
---@field draw fun(age: integer)

local stack = {
  known = {}, ---@type table<string, Screen>
}
local open = {}

---@param name string
---@param ... any for the screen's `open`
function stack.push(name, ...)
  table.insert(open, {screen = stack.known[name], opened = sys.frame()})
  stack.known[name].open(...)
end

function stack.pop()
  table.remove(open)
end

---Closes every screen, and opens this one.
---@param name string
---@param ... any
function stack.replace(name, ...)
  open = {}
  stack.push(name, ...)
end

function stack.update()
  local top = open[#open]
  top.screen.update(sys.frame() - top.opened)
end

function stack.draw()
  for _, entry in ipairs(open) do
    entry.screen.draw(sys.frame() - entry.opened)
  end
end

return stack
