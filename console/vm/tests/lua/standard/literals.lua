local check = require("check")
local that, fails = check.that, check.fails

that("\a\b\f\n\r\t\v\\\"\'")(string.char(7, 8, 12, 10, 13, 9, 11, 92, 34, 39))
that("\65\0661\x43\u{44}", "\u{7FF}\u{10FFFF}", "a\z
      b")("AB1CD", "\xDF\xBF\xF4\x8F\xBF\xBF", "ab")
that([[
first]], [==[]]]=]]==], #[[

]])("first", "]]]=]", 1)
that(0xA, 0x.1p4, 1e2, .5, 3., 0xffffffffffffffff, 9223372036854775808)(10, 1.0, 100.0, 0.5, 3.0, -1, 2 ^ 63)
that(1 --[==[ ]] ]==] + 1)(2)

-- Any line ending counts as one line, and is a line feed inside a string.
for _, ending in ipairs({ "\n", "\r\n", "\r", "\n\r" }) do
  that(load("return [[a" .. ending .. "b]], 'c\\" .. ending .. "d'")())("a\nb", "c\nd")
  fails("source:3:", ending .. ending .. "error('here')")
end

fails("unfinished string", "return 'open")
fails("unfinished long string", "return [[open")
fails("unfinished long comment", "--[[open")
fails("invalid escape sequence", [[return "\q"]])
fails("decimal escape too large", [[return "\256"]])
fails("hexadecimal digit expected", [[return "\xg0"]])
fails("malformed number near '1..2'", "return 1..2")
fails("'end' expected (to close 'if' at line 1)", "if x then\n\n")
fails("cannot use '...' outside a vararg function", "return function() return ... end")
