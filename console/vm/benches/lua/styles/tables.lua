-- big tables: a sieve, a matrix, a queue, a map with text keys and a tree
local total = 0
for _ = 1, 4 do
  local composite = {}
  for i = 1, 500000 do composite[i] = false end
  for i = 2, 500000 do
    if not composite[i] then
      total = total + 1
      for j = i * i, 500000, i do composite[j] = true end
    end
  end
end
local a, size = {}, 160
for i = 0, size - 1 do a[i] = {} for j = 0, size - 1 do a[i][j] = (i * j) % 7 end end
for i = 0, size - 1 do
  for j = 0, size - 1 do
    local sum, row = 0, a[i]
    for k = 0, size - 1 do sum = sum + row[k] * a[k][j] end
    total = total + sum
  end
end
local queue, head, tail = {}, 1, 0
for i = 1, 1000000 do
  tail = tail + 1; queue[tail] = i
  if i > 1000 then total = total + queue[head] % 3; queue[head] = nil; head = head + 1 end
end
local cells = {}
for i = 1, 200000 do local key = i % 400 .. ":" .. i % 251; cells[key] = (cells[key] or 0) + i end
for _ = 1, 10 do for _, value in pairs(cells) do total = total + value % 5 end end
local function tree(depth) return depth == 0 and {} or {tree(depth - 1), (tree(depth - 1))} end
local function count(node) return node[1] and 1 + count(node[1]) + count(node[2]) or 1 end
for _ = 1, 8 do total = total + count(tree(15)) end
print(total)
