-- expect: fault
local hero = setmetatable({}, { __tostring = function(self) return "hero " .. tostring(self) end })
function draw() print(hero) end
