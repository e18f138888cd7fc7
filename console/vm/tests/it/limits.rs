//! Each limit gives a Lua error that names it, after which the VM goes on.

use crate::rig;

/// Asserts that `source` fails on its first line, and that a script can catch that twice and still work.
#[track_caller]
fn assert_refused(source: &str, message: &str) {
    let failure = rig::run(source).failure.unwrap_or_else(|| panic!("{source} passed"));
    assert!(failure.message.contains(message), "{source}: {failure}");
    assert_eq!((failure.file.as_str(), failure.line), ("test.lua", 1), "{source}");
    assert!(failure.traceback.len() < 30, "{failure}");
    let catching = format!("for _ = 1, 2 do assert(not pcall(function() {source} end)) end print(#('a'):rep(1 << 20))");
    assert_eq!(rig::run(&catching).passed().output, "1048576\n");
}

#[test]
fn endless_recursion_overflows_the_stack() {
    for source in [
        "local function f() return 1 + f() end f()",
        "local function f(...) return 1 + f(1, ...) end f()",
        "local t = setmetatable({}, { __index = function(t, k) return t[k] or 0 end }) return t.x",
        "local t = setmetatable({}, { __tostring = function(t) return ('%s'):format(t) .. '' end }) print(t)",
        "local function f() table.sort({ 1, 2 }, f) end f()",
        "local function f(s) return s:gsub('.', f) .. '' end f('a')",
        "local function f() coroutine.wrap(f)() end f()",
    ] {
        assert_refused(source, "stack overflow");
    }
}

#[test]
fn an_overflow_that_was_caught_deep_down_does_not_spoil_the_next() {
    let source = "local function f() pcall(f) end f()
        local function g() return 1 + g() end print(pcall(g))";
    assert_eq!(rig::run(source).passed().output, "false\\ttest.lua:2: stack overflow\n");
}

#[test]
fn a_handler_that_cannot_be_called_fails_on_a_full_stack_too() {
    let source = "local handler = {} handler.__call = handler setmetatable(handler, handler)
        local function f() return 1 + f() end
        print((xpcall(f, function() return xpcall(error, function() return handler() end) end)))";
    assert_eq!(rig::run(source).passed().output, "false\n");
}

#[test]
fn a_source_with_too_many_tokens_is_refused() {
    assert!(prometeu_vm::compile("test.lua", &[b';'; 3 << 20]).unwrap_err().message.contains("too many tokens"));
}

#[test]
fn endless_chains_of_metatables_are_refused() {
    for (event, action) in [("__index", "return t.x"), ("__newindex", "t.x = 1")] {
        assert_refused(&format!("local t = {{}} t.{event} = t setmetatable(t, t) {action}"), "chain too long");
    }
    assert!(rig::run("local t = {} t.__call = t setmetatable(t, t) t()").failure.is_some());
}

#[test]
fn honest_recursion_goes_deep() {
    let source = "local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end print(depth(10000))
        local function tail(n) if n > 0 then return tail(n - 1) end end tail(1000000)";
    assert_eq!(rig::run(source).passed().output, "10000\n");
}

#[test]
fn memory_runs_out_however_it_is_used() {
    for source in [
        "local t = {} for i = 1, math.huge do t[i] = i end",
        "local t = {} for i = 1, math.huge do t[-i] = i end",
        "local t while true do t = { t, 1, 2, 3, 4, 5, 6, 7 } end",
        "local s = 'a' while true do s = s .. s end",
        "local t = {} for i = 1, math.huge do t[i] = coroutine.wrap(function() coroutine.yield() end) t[i]() end",
        "local s = ('a'):rep(100 << 20)",
        "local s = ('a'):rep(1 << 20) s = s:gsub('.+', ('%0'):rep(100000))",
        "local s = ('a'):rep(1 << 20) s = s:gsub('.', s)",
        "local s = ('a'):rep(1 << 20) s = table.concat({ s:byte(1, 1000) }, s)",
        "local s = string.pack('c2000000000', '')",
        "table.sort(setmetatable({}, { __len = function() return 1 << 30 end }))",
    ] {
        assert_refused(source, "not enough memory");
    }
}

#[test]
fn most_of_the_memory_can_be_used_among_any_amount_of_garbage() {
    let source = "local kept = {} for i = 1, 60 do kept[i] = ('a'):rep(1 << 20) end
        for i = 1, 100 do kept[i % 60 + 1] = ('b'):rep(1 << 20) end print(collectgarbage('count') // 1024 >= 60)";
    assert_eq!(rig::run(source).passed().output, "true\n");
}

#[test]
fn results_that_cannot_fit_are_refused_before_any_work() {
    assert_refused("local s = string.rep('#', 1 << 40)", "resulting string too large");
    assert_refused("table.unpack({}, 1, 1e8)", "too many results");
    assert_refused("('a'):rep(1 << 24):byte(1, -1)", "string slice too long");
    assert!(rig::run("assert(string.rep('', math.maxinteger) == '')").passed().cycles < 100);
}

#[test]
fn deep_nesting_is_a_syntax_error() {
    let shapes = [
        ("x = ", "(", "1", ")"),
        ("x = ", "{", "", "}"),
        ("x = ", "- ", "1", ""),
        ("x = ", "x ^ ", "1", ""),
        ("x = ", "x .. ", "1", ""),
        ("x = ", "x[", "1", "]"),
        ("", "f(", "", ")"),
        ("", "do ", "", " end"),
        ("", "if x then ", "", " end"),
        ("", "function f() ", "", " end"),
    ];
    for (start, open, middle, close) in shapes {
        let nested = |depth| format!("{start}{}{middle}{}", open.repeat(depth), close.repeat(depth));
        assert!(prometeu_vm::compile("test.lua", nested(80).as_bytes()).is_ok(), "{open}");
        let error = prometeu_vm::compile("test.lua", nested(100_000).as_bytes()).unwrap_err();
        assert!(error.message.contains("limit"), "{open}: {error}");
    }
}

#[test]
fn long_flat_code_is_not_nesting() {
    let prelude = "local x, t = 1, {} t.t = t local function f() return f end";
    for (start, repeated, end) in [
        ("x = 0", " + x", ""),
        ("x = x", " and x", ""),
        ("x = x", " == x", ""),
        ("if not x", " or not x", " then end"),
        ("x = t", ".t", ""),
        ("f", "()", ""),
        ("if t == 0 then", " elseif t == 0 then", " end"),
        ("t = {", "x, y = 1, [2.5] = 'z', ", "}"),
    ] {
        rig::run(&format!("{prelude} {start}{}{end}", repeated.repeat(50_000))).passed();
    }
}

#[test]
fn a_message_that_quotes_another_error_is_placed_where_it_was_raised() {
    let source = "local _, first = pcall(function() error('first') end)\nerror('the boss failed at ' .. first)";
    let failure = crate::rig::run(source).failure.unwrap();
    assert_eq!((&*failure.file, failure.line), ("test.lua", 2));
    assert_eq!(failure.message, "the boss failed at test.lua:1: first");
}
