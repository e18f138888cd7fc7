-- dialogue text: words, templates, key = value lines and byte loops
local words = {"the", "Knight", "draws", "a", "rusty", "sword", "and", "shouts", "at", "42", "goblins", "$name"}
local lines = {}
for i = 1, 400 do
  local line = {}
  for j = 1, 12 do line[j] = words[(i * j * 7 + j) % #words + 1] end
  lines[i] = "  line" .. i .. " = " .. table.concat(line, " ") .. ".  "
end
local text, total = table.concat(lines, "\n"), 0
for _ = 1, 60 do
  local counts = {}
  for word in text:gmatch("%a+") do word = word:lower(); counts[word] = (counts[word] or 0) + 1 end
  total = total + counts.sword
  for line in text:gmatch("[^\n]+") do
    local key, value = line:match("^%s*(%w+)%s*=%s*(.-)%s*$")
    value = value:gsub("%$(%w+)", {name = "Ada"}):gsub("%d+", function(digits) return digits * 2 end)
    total = total + #key + #value + (value:find("sword", 1, true) or 0)
  end
  for i = 1, #text, 3 do
    if text:sub(i, i) == " " then total = total + 1 else total = total + text:byte(i) % 3 end
  end
end
print(total)
