local check = require("check")
local that = check.that

-- Each call here is long enough to be done in several steps.
local text = ("lorem ipsum "):rep(3000)
local replaced, count = text:gsub("(%a+) (%a+)", "%2-%1")
that(replaced == ("ipsum-lorem "):rep(3000), count)(true, 3000)
that(text:gsub("%a+", { lorem = "L" }) == ("L ipsum "):rep(3000))(true)
that((text .. "x=42"):match("(%a+)=(%d+)"))("x", "42")
that((text .. "x=42"):gmatch("()%a+=")())(36001)
that((("a"):rep(14) .. "b"):find("^(" .. ("a?"):rep(14) .. ")(" .. ("a"):rep(14) .. ")b"))(1, 15, "", ("a"):rep(14))
that(#("%%-"):rep(8000):format())(16000)

local letters = { text:byte(1, 12000) }
local joined = table.concat(letters, ",")
that(#joined, joined:sub(-10))(45999, "117,109,32")
local copy = table.move(letters, 1, #letters, 1, {})
table.sort(copy)
that(#copy, copy[2000], copy[2001], copy[12000])(12000, 32, 101, 117)

local words = {}
for i = 1, 1000 do words[i] = tostring(i * 7919 % 1000) end
table.sort(words)
that(words[1], words[4], words[1000])("0", "100", "999")
