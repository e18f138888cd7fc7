//! `prometeu test`.

use crate::sandbox::{Image, Outcome, Sandbox, repo_path};

const GAME: &str = "\
local steps, presses = 0, 0
hero = { x = 0 }
function update()
  steps = steps + 1
  hero.x = hero.x + input.axis() + 100 * input.axis(2)
  if input.pressed('a') then presses = presses + 1 end
  if input.pressed('b') then hero.missing.x = 1 end
  if input.down('x') then for _ = 1, 1500000 do end end
  if input.pointer_pressed() then hero.x = input.pointer() end
end
function draw() gfx.rect(hero.x, 0, 2, 2, 0xFF0000) end
";

fn cart_with(test: &str) -> Sandbox {
    Sandbox::with(&[("cart/main.lua", GAME), ("cart/tests/it.lua", test)])
}

fn run_test(test: &str) -> Outcome {
    cart_with(test).run(&["test", "cart"])
}

#[test]
fn a_test_drives_the_pads_and_reaches_globals_and_locals() {
    let test = "\
        test.equal({ steps, sys.frame() }, { 0, 0 })
        test.hold('right') test.advance(3) test.equal(hero, { x = 3 })
        test.hold('right', 2) test.release() test.advance() test.equal(hero.x, 103) test.release(2)
        test.press('a') test.press('a') test.equal({ presses, steps }, { 2, 7 })
        test.point(50, 9, 'left') test.advance() test.equal({ test.pixel(50, 1), test.pixel(52, 1) }, { 0xFF0000, 0 })
        steps = 90 test.equal(test.advance_until(function() return steps == 100 end), 10)
        require('tests.support.shared')";
    let sandbox = cart_with(test);
    sandbox.write("cart/tests/support/shared.lua", "print('shared')");
    let output = sandbox.run(&["test", "cart"]).success();
    assert!(
        output.starts_with("shared\n") && output.ends_with("tests/it.lua (18 frames)\n1 passed, 0 failed\n"),
        "{output}"
    );
}

#[test]
fn a_test_sees_the_cycles_that_certify_counts() {
    let sandbox = cart_with(
        "for _ = 1, 5000 do gfx.rgb(1, 2, 3) end test.hold('x') test.advance() test.release() test.advance()
        print(test.cycles())",
    );
    sandbox.write("keys", "1 p1 x\n2 p1 -\n");
    sandbox.run(&["certify", "cart", "--input", "keys", "--frames", "2", "--json", "report.json"]).success();
    let report: serde_json::Value = serde_json::from_str(&sandbox.read("report.json")).unwrap();
    let [total, peak] = ["total", "peak"].map(|key| report["cycles"][key].as_u64().unwrap());
    assert!(peak > 1_500_000);
    assert!(sandbox.run(&["test", "cart"]).success().starts_with(&format!("{}\t{peak}\n", total - peak)));
}

#[test]
fn each_file_has_a_fresh_machine_and_one_failure_stops_no_other() {
    let sandbox = cart_with("test.advance(5) hero.x = 9 save.write(1, 'kept') test.advance() error('no')");
    sandbox.write("cart/tests/later.lua", "\u{feff}test.equal({ steps, hero.x, save.read(1) }, { 0, 0 })\r\n");
    let outcome = sandbox.run(&["test", "cart"]);
    assert_eq!(outcome.stdout, "FAIL  tests/it.lua\nok    tests/later.lua (0 frames)\n1 passed, 1 failed\n");
    outcome.failure();
    assert!(sandbox.run(&["test", "cart", "LATER"]).success().ends_with("1 passed, 0 failed\n"));
    assert!(sandbox.run(&["test", "cart", "absent"]).failure().contains("no test's name holds absent"));
}

#[test]
fn a_failure_names_its_line_and_cause() {
    for (test, cause) in [
        ("test.equal(hero, { x = 1, 'a' })", "expected {\"a\", x = 1}, got {x = 0}"),
        ("assert(steps == 1, 'too few')", "too few"),
        ("local y = hero.y.z", "attempt to index a nil value (field 'y')"),
        ("test.hold('z')", "\"z\" is not a button"),
        ("test.press('a', 5)", "the pad must be an integer from 1 to 4, not 5"),
        ("test.advance('many')", "frames must be an integer"),
        ("test.advance_until(function() end, 7)", "the condition is still false after 7 frames"),
        ("test.screenshot('early')", "nothing is drawn before the first frame"),
        ("test.advance() test.screenshot('../outside')", "a screenshot's name is"),
        ("coroutine.wrap(test.advance)()", "a test cannot do this from inside a coroutine"),
        ("while true do end", "the test's own code did not finish in 600 ticks"),
        ("while true do test.advance(50000) end", "the test has run for 216000 frames"),
        ("steps += 1", "syntax error"),
    ] {
        let error = run_test(&format!("-- first\n{test}")).failure();
        assert!(error.starts_with(&format!("error: tests/it.lua:2: {cause}")) && error.contains(test), "{error}");
    }
}

#[test]
fn a_fault_in_the_cart_shows_the_cart_and_the_test() {
    let error = run_test("test.advance(2)\ntest.press('b')").failure();
    assert!(error.starts_with("error: main.lua:7: attempt to index a nil value (field 'missing')"), "{error}");
    assert!(error.contains("frame 3") && error.contains("tests/it.lua:2"), "{error}");
}

#[test]
fn a_golden_screenshot_is_written_only_on_request() {
    let sandbox = cart_with("test.advance() test.screenshot('start')");
    assert!(sandbox.run(&["test", "cart"]).failure().contains("there is no tests/start.png yet"));
    assert!(!sandbox.path("cart/tests/start.png").exists());
    sandbox.run(&["test", "cart", "--update"]).success();
    sandbox.run(&["pack", "cart", "-o", "cart.pmc"]).success();
    sandbox.run(&["test", "cart.pmc"]).success();

    sandbox.write("cart/main.lua", GAME.replace("x = 0", "x = 1"));
    assert!(
        sandbox.run(&["test", "cart"]).failure().contains("differs from tests/start.png in 4 pixels, first at 0, 0")
    );
    let [golden, actual] =
        ["start.png", ".actual/start.png"].map(|name| Image::open(&sandbox.path("cart/tests").join(name)));
    assert_eq!((golden.at(0, 0), actual.at(0, 0), actual.at(2, 0)), (0xFF0000, 0, 0xFF0000));
}

#[test]
#[cfg(unix)]
fn a_screenshot_is_never_written_outside_the_cart() {
    let sandbox = cart_with("test.advance() test.screenshot('photo')");
    sandbox.write("pictures/photo.png", "mine");
    std::os::unix::fs::symlink(sandbox.path("pictures"), sandbox.path("cart/tests/.actual")).unwrap();
    assert!(sandbox.run(&["test", "cart"]).failure().contains("leads out of the cart"));
    assert_eq!(sandbox.read("pictures/photo.png"), "mine");
}

#[test]
fn a_cart_without_tests_does_not_pass() {
    assert!(Sandbox::with(&[("cart/main.lua", GAME)]).run(&["test", "cart"]).failure().contains("has no tests"));
}

#[test]
fn the_bundled_carts_pass_their_tests() {
    let carts = repo_path("carts").read_dir().unwrap().map(|cart| cart.unwrap().path());
    let tested: Vec<_> = carts.filter(|cart| cart.join("tests").is_dir()).collect();
    assert!(!tested.is_empty());
    for cart in tested {
        Sandbox::default().run(&["test", cart.file_name().unwrap().to_str().unwrap()]).success();
    }
}
