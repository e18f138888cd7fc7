-- bytes and bits: a checksum and dictionary compression of a level
local pieces, state = {}, 2463534242
for i = 1, 40000 do
  state = (state ~ state << 13) & 0xFFFFFFFF
  state = state ~ state >> 17
  state = (state ~ state << 5) & 0xFFFFFFFF
  pieces[i] = string.char(97 + state % 4):rep(1 + (state >> 8) % 3)
end
local level, remainders = table.concat(pieces), {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do crc = crc >> 1 ~ (crc & 1) * 0xEDB88320 end
  remainders[byte] = crc
end
local total = 0
for _ = 1, 25 do
  local crc = 0xFFFFFFFF
  for i = 1, #level do crc = crc >> 8 ~ remainders[(crc ~ level:byte(i)) & 255] end
  local codes, count, word, out = {a = 1, b = 2, c = 3, d = 4}, 4, "", {}
  for i = 1, #level do
    local letter = level:sub(i, i)
    if codes[word .. letter] then
      word = word .. letter
    else
      count = count + 1
      out[#out + 1], codes[word .. letter], word = codes[word], count, letter
    end
  end
  total = total + crc % 1000 + #out
end
print(total)
