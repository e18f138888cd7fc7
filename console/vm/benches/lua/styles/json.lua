-- writing and reading JSON, as a library for save files would
local function encode(value, out)
  local kind = type(value)
  if kind == "table" and #value > 0 then
    out[#out + 1] = "["
    for i, item in ipairs(value) do
      if i > 1 then out[#out + 1] = "," end
      encode(item, out)
    end
    out[#out + 1] = "]"
  elseif kind == "table" then
    local separator = "{"
    for key, item in pairs(value) do
      out[#out + 1] = separator .. '"' .. key .. '":'
      encode(item, out)
      separator = ","
    end
    out[#out + 1] = "}"
  else
    out[#out + 1] = kind == "string" and '"' .. value .. '"' or tostring(value)
  end
  return out
end
local function decode(text, at)
  local first = text:sub(at, at)
  if first == '"' then return text:match('^"([^"]*)"()', at) end
  if first ~= "[" and first ~= "{" then
    local word, after = text:match("^([%w.%-]+)()", at)
    return tonumber(word) or word == "true", after
  end
  local result = {}
  repeat
    local key = #result + 1
    if first == "{" then key, at = decode(text, at + 1) end
    result[key], at = decode(text, at + 1)
  until text:sub(at, at) ~= ","
  return result, at + 1
end
local party, total = {}, 0
for i = 1, 50 do
  party[i] = {name = "hero" .. i, hp = i * 3, speed = i / 4, alive = i % 2 == 0, bag = {i, 7, {kind = "key"}}}
end
for _ = 1, 800 do
  local text = table.concat(encode(party, {}))
  party = decode(text, 1)
  total = total + #text + party[20].hp
end
print(total)
