-- an adventure's text: templates, word wrap, a typewriter and a parser of commands
local LINES = {
  "Welcome, {name}! You carry {gold} coins and the road to {town} is long.",
  "{name} opens the chest. Inside lie {gold} coins, a lamp and a map of {town}.",
  "The guard of {town} looks {name} up and down, and asks for a toll.",
}
local VERBS = {go = 1, take = 2, open = 3, talk = 4}
local function wrap(text, width)
  local lines, line = {}, ""
  for word in text:gmatch("%S+") do
    if #line + #word >= width then
      lines[#lines + 1], line = line, word
    else
      line = line == "" and word or line .. " " .. word
    end
  end
  lines[#lines + 1] = line
  return lines
end
local total = 0
for turn = 1, 30000 do
  local values = {name = "Hero" .. turn % 7, gold = string.format("%03d", turn % 500), town = ("Porto"):upper()}
  for _, line in ipairs(wrap((LINES[turn % 3 + 1]:gsub("{(%w+)}", values)), 24)) do
    for shown = 1, #line, 3 do total = total + #line:sub(1, shown) end
  end
  local verb, noun = ("  Take the Lamp " .. turn):lower():match("^%s*(%a+)%s+(.-)%s*$")
  total = total + VERBS[verb] + (noun:find("lamp", 1, true) or 0)
end
print(total)
