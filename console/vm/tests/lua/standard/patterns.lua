local check = require("check")
local that, fails = check.that, check.fails

that(("hello world"):find("o w"))(5, 7)
that(("a.b"):find(".", 1, true))(2, 2)
that(("abc"):find("", 4))(4, 3)
that(("abc"):find("", 5))(nil)
that(("key = value"):find("(%w+)%s*=%s*(%w+)"))(1, 11, "key", "value")
that(("  trim me  "):match("^%s*(.-)%s*$"), ("a/b/c.lua"):match("^(.*)/(.-)%.(%a+)$"))("trim me", "a/b", "c", "lua")
that(("f(a(b)c)d)"):match("%b()"), ("THE (quick) fox"):match("%f[%l]%l+"))("(a(b)c)", "quick")
that(([[say "hi" now]]):match("(['\"])(.-)%1"))('"', "hi")
that(("abc"):match("()b()"))(2, 3)
that(("a]-^b"):match("[]^-]+"), ("x1F"):match("[^%X]+"), ("a$b"):match("a$b"), ("ab"):match("^b"))(
  "]-^", "1F", "a$b", nil)

local found = {}
for key, value in ("a=1, b=2"):gmatch("(%w+)=(%w+)") do found[#found + 1] = value .. key end
for field in ("x,,y"):gmatch("[^,]*") do found[#found + 1] = "<" .. field .. ">" end
that(table.concat(found))("1a2b<x><><y>")

that(("hello"):gsub("l+", "[%0%%]"))("he[ll%]o", 1)
that(("abc"):gsub("", "-"))("-a-b-c-", 4)
that(("aaa"):gsub("^a", 1.5))("1.5aa", 1)
that(("a b c"):gsub("(%a) (%a)", "%2 %1", 1))("b a c", 1)
that(("$a $b $c"):gsub("%$(%a)", { a = 1, b = false }))("1 $b $c", 3)
that(("abc"):gsub(".", function(c) return c ~= "b" and c:upper() end))("AbC", 3)
that(("ab"):gsub(".", setmetatable({}, { __index = function(_, c) return c .. c end })))("aabb", 2)

fails("malformed pattern (missing ']')", string.find, "a", "[a")
fails("malformed pattern (ends with '%')", string.find, "a", "a%")
fails("unfinished capture", string.match, "a", "(a")
fails("invalid capture index %2", string.gsub, "a", "(a)", "%2")
fails("invalid replacement value (a table)", string.gsub, "a", "a", { a = {} })
fails("too many captures", string.match, "a", ("()"):rep(33))
fails("pattern too complex", string.match, ("a"):rep(300), ("a?"):rep(300))
