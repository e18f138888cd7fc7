-- tweens and event handlers as closures; map, filter and fold
local function map(list, f) local out = {} for i = 1, #list do out[i] = f(list[i]) end return out end
local function filter(list, keep)
  local out = {}
  for _, item in ipairs(list) do if keep(item) then out[#out + 1] = item end end
  return out
end
local function fold(list, sum, f) for i = 1, #list do sum = f(sum, list[i]) end return sum end
local function compose(f, g) return function(x) return f(g(x)) end end
local function tween(from, to, frames, done)
  local t = 0
  return function()
    t = t + 1
    if t == frames then done(to) end
    return t < frames, from + (to - from) * t // frames
  end
end
local numbers, total = {}, 0
for i = 1, 200 do numbers[i] = i end
for round = 1, 4000 do
  local shift = compose(function(x) return x + round end, function(x) return x * 3 end)
  local odd = filter(map(numbers, shift), function(x) return x % 2 == 1 end)
  total = (total + fold(odd, 0, function(sum, x) return sum + x end)) % 1000003
  for i = 1, 40 do
    local step = tween(i, round, 5, function(value) total = total + value end)
    repeat
      local running, value = step()
      total = total + value
    until not running
  end
end
print(total)
