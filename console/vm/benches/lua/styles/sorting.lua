-- table.sort on numbers, names and sprites; insert and remove
local seed = 7
local function rnd(n) seed = (seed * 16807) % 2147483647; return seed % n end
local sprites, total = {}, 0
for i = 1, 500 do sprites[i] = {id = i, y = rnd(180), layer = rnd(3)} end
local function behind(a, b)
  if a.layer ~= b.layer then return a.layer < b.layer end
  if a.y ~= b.y then return a.y < b.y end
  return a.id < b.id
end
for _ = 1, 300 do
  for _, sprite in ipairs(sprites) do sprite.y = (sprite.y + rnd(40)) % 180 end
  table.sort(sprites, behind)
  local scores, names = {}, {}
  for _ = 1, 600 do table.insert(scores, rnd(100000)) end
  for i = 1, 150 do names[i] = "player" .. rnd(5000) end
  table.sort(scores)
  table.sort(names)
  for _ = 1, 100 do table.insert(scores, 1 + rnd(50), table.remove(scores)) end
  total = (total + sprites[250].id + table.remove(scores, 1) + #names[75]) % 1000003
end
print(total)
