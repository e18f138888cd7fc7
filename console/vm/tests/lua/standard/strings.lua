local check = require("check")
local that, fails = check.that, check.fails

local maxint, minint = math.maxinteger, math.mininteger

that(("hello"):sub(2, -2), ("hello"):sub(-3), ("hello"):sub(0), ("hello"):sub(4, 2))("ell", "llo", "hello", "")
that(("hello"):sub(minint, maxint), ("hello"):sub(maxint), string.sub(12345, 2, 3))("hello", "", "23")
that(("abc"):byte(1, -1))(97, 98, 99)
that(("abc"):byte(4))()
that(string.char(104, 0, 255), ("a\0b"):len(), ("a\0b"):reverse())("h\0\255", 3, "b\0a")
that(("Olá, Zé"):upper(), ("Olá, Zé"):lower())("OLá, Zé", "olá, zé")
that(("ab"):rep(3), ("ab"):rep(3, ", "), ("ab"):rep(1, "-"), ("ab"):rep(-1, "-"))("ababab", "ab, ab, ab", "ab", "")
fails("resulting string too large", string.rep, "ab", maxint)
fails("value out of range", string.char, 256)
that("a" < "b", "a" < "a\0", "Z" < "a", "10" < "9", ("x"):rep(50) == ("xx"):rep(25))(true, true, true, true, true)

local format = string.format
that(format("%d|%5d|%-5d|%05d|%+d|%.3d|% d", 1, 2, 3, -4, 5, 6, 7.0))("1|    2|3    |-0004|+5|006| 7")
that(format("%x|%#X|%#o|%x|%c|%%", 255, 255, 8, -1, 65))("ff|0XFF|010|ffffffffffffffff|A|%")
that(format("%.2f|%.0f|%.0f|%7.1f|%07.2f|%f", 2.675, 0.5, 1.5, -3.25, -3.14159, 1e20))(
  "2.67|0|2|   -3.2|-003.14|100000000000000000000.000000")
that(format("%g|%g|%g|%g|%#.3g|%e|%G", 100000, 1e6, 0.0001, 0, 1, 12345.678, 1e-10))(
  "100000|1e+06|0.0001|0|1.00|1.234568e+04|1E-10")
that(format("%a|%.1a|%05f|%5s|%-5s|%.2s", 0.75, 1.999, math.huge, "a", "b", "cde"))(
  "0x1.8p-1|0x2.0p+0|  inf|    a|b    |cd")
that(format("%s %s %s", nil, true, 1.0), format("%q", "a\"\n\0001\r"))("nil true 1.0", '"a\\"\\\n\\0001\\13"')
for _, value in ipairs({ minint, 0.1, -math.huge, "\0\255\\", false }) do
  that(load(format("return %q", value))())(value)
end
fails("(no value)", format, "%d %d", 1)
fails("has no integer representation", format, "%d", 1.5)
fails("invalid conversion '%y' to 'format'", format, "%y", 1)
fails("invalid conversion specification: '%100d'", format, "%100d", 1)

that(string.pack(">I2<i3z s1", 258, -2, "a", "bc"))("\1\2\254\255\255a\0\2bc")
that(string.unpack(">I2<i3z s1", "\1\2\254\255\255a\0\2bc"))(258, -2, "a", "bc", 11)
that(string.unpack("<f>d", string.pack("<f>d", 0.5, 0.1)))(0.5, 0.1, 13)
that(string.packsize("!4 b i4 b Xi2"), string.pack("c3", "a"))(10, "a\0\0")
fails("integer overflow", string.pack, "b", 128)
fails("data string too short", string.unpack, "i4", "abc")

local word = "ação€😀"
that(utf8.len(word), utf8.offset(word, 4), utf8.offset(word, -1), utf8.offset(word, 0, 3))(6, 6, 10, 2)
that(utf8.char(utf8.codepoint(word, 1, -1)), word:match(utf8.charpattern, 2))(word, "ç")
that(utf8.len("ab\xC0\x80"))(nil, 3)
that(utf8.len("\u{D800}", 1, -1, true), utf8.char(0x7FFFFFFF))(1, "\u{7FFFFFFF}")
local starts = {}
for position, code in utf8.codes("aé€") do starts[#starts + 1] = position .. "=" .. code end
that(table.concat(starts, " "))("1=97 2=233 4=8364")
fails("invalid UTF-8 code", utf8.codepoint, "\xFF")
