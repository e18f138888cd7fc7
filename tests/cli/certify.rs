//! `prometeu certify`.

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox, repo_path};

const MAIN: &str = "local enemy = require('enemy')
function update() enemy.updateAI() end
function draw() gfx.rect(sys.frame() % 320, 0, 8, 8, 0xFFFFFF) end";

/// A cart whose `enemy.updateAI()` turns a loop of one cycle 6,000 times when `condition` holds.
fn spiking(condition: &str) -> Sandbox {
    let enemy = format!(
        "local enemy = {{}}\nfunction enemy.updateAI()\n  for _ = 1, {condition} and 6000 or 10 do end\nend\nreturn enemy"
    );
    Sandbox::with(&[("cart/main.lua", MAIN), ("cart/enemy.lua", &enemy)])
}

fn certify(sandbox: &Sandbox, flags: &str) -> Outcome {
    sandbox.run_line(&format!("certify cart {flags}"))
}

fn read_json(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("report.json")).unwrap()
}

#[test]
fn one_spike_at_frame_18231_is_reported_as_that_frame_and_that_cause() {
    let sandbox = spiking("sys.frame() == 18231");
    let text = certify(&sandbox, "--cap lite --frames 20000 --json report.json").success();
    let report = read_json(&sandbox);
    let [violation] = &report["violations"].as_array().unwrap()[..] else { panic!("{report}") };
    let (used, own) = (violation["used"].as_u64().unwrap(), violation["cause_cycles"].as_u64().unwrap());
    let expected = json!({"frame": 18231, "rule": "cycles", "used": used, "limit": 5000, "cause": "enemy.updateAI", "cause_cycles": own});
    assert_eq!(violation, &expected);
    assert!((6000..6030).contains(&own) && (own..own + 100).contains(&used));
    let entry = format!(
        "Frame 18231:\nUsed: 6,{:03} cycles\nPrimary cause: enemy.updateAI(): 6,{:03} cycles\n",
        used - 6000,
        own - 6000
    );
    assert!(text.contains("Target CAP: PROMETEU-LITE") && text.contains(&entry), "{text}");

    assert_eq!(
        [&report["cap"]["name"], &report["frames"], &report["passed"]],
        [&json!("PROMETEU-LITE"), &json!(20000), &json!(false)]
    );
    assert_eq!([&report["cycles"]["peak"], &report["cycles"]["peak_frame"]], [used, 18231]);
    let sum = |list: &str, key: &str| {
        report[list].as_array().unwrap().iter().map(|item| item[key].as_u64().unwrap()).sum::<u64>()
    };
    let stage = |name: &str| report["stages"][name].as_u64().unwrap();
    assert_eq!(["input", "update", "draw", "audio", "sync"].map(stage).iter().sum::<u64>(), report["cycles"]["total"]);
    assert_eq!(sum("functions", "own"), report["cycles"]["total"]);
    assert_eq!(sum("paths", "own"), report["cycles"]["total"]);
    assert_eq!(sum("lines", "cycles"), stage("update") + stage("draw"));
}

#[test]
fn the_digest_is_the_same_under_every_cap_and_with_none() {
    let sandbox = spiking("sys.frame() == 18231");
    sandbox.write("tiny.toml", "cycles = 1\nmemory = 1\ngfx_calls = 0");
    let plain = sandbox.run(&["run", "cart", "--headless", "--frames", "18300", "--digest"]).success();
    for cap in ["lite", "standard", "plus", "max", "tiny.toml"] {
        let text = certify(&sandbox, &format!("--cap {cap} --frames 18300 --digest")).success();
        assert!(text.ends_with(&plain), "{cap}: {text}");
    }
}

#[test]
fn only_strict_turns_a_violation_into_a_failure() {
    let sandbox = spiking("sys.frame() == 50");
    assert!(certify(&sandbox, "--cap lite").success().contains("NOT PASSED: 1 of 600 frames"));
    assert!(certify(&sandbox, "--cap lite --strict").failure().contains("PROMETEU-LITE"));
    assert!(certify(&sandbox, "--cap standard --strict").success().contains("Verdict: PASSED"));
}

#[test]
fn a_cart_that_faults_gets_no_report() {
    let sandbox = spiking("assert(sys.frame() < 5)");
    let outcome = certify(&sandbox, "--json report.json");
    assert!(outcome.stdout.is_empty() && outcome.failure().contains("enemy.lua:3"));
    assert!(!sandbox.path("report.json").exists());
}

#[test]
fn the_cap_comes_from_the_flag_then_the_manifest_then_the_default() {
    let sandbox = spiking("false");
    let cap = |flags| {
        certify(&sandbox, flags)
            .success()
            .lines()
            .find_map(|line| line.strip_prefix("Target CAP: ").map(String::from))
            .unwrap()
    };
    assert_eq!(cap(""), "PROMETEU-PLUS");
    sandbox.write("cart/cart.toml", "cap = 'limits/jam.toml'");
    sandbox.write("cart/limits/jam.toml", "\u{feff}base = 'lite'\r\n");
    assert_eq!([cap(""), cap("--cap MAX")], ["jam", "PROMETEU-MAX"]);
    sandbox.write("cart/cart.toml", "title = 'x'\ncap = 'lit'");
    assert!(certify(&sandbox, "").failure().contains("cart.toml:2: \"lit\" is neither a CAP nor a file"));
}

#[test]
fn long_runs_of_problem_frames_are_grouped_in_the_text_and_whole_in_the_json() {
    let sandbox = spiking(
        "(sys.frame() == 7 or sys.frame() > 100 and sys.frame() <= 300 or sys.frame() > 400 and sys.every(10))",
    );
    let text = certify(&sandbox, "--cap lite --json report.json").success();
    let headings: Vec<_> = text.lines().filter(|line| line.starts_with("Frame") && line.ends_with(':')).collect();
    assert_eq!(headings.len(), 3, "{text}");
    for (heading, start) in headings.iter().zip([
        "Frame 7:",
        "Frames 101 to 300 (200 frames)",
        "Frames 410 to 600 (20 frames, one in every 10)",
    ]) {
        assert!(heading.starts_with(start), "{heading}");
    }
    assert_eq!(read_json(&sandbox)["violations"].as_array().unwrap().len(), 221);
}

#[test]
fn a_crowd_that_thinks_on_one_frame_is_told_to_spread_out() {
    let main = |offset| {
        format!(
            "local function think() for _ = 1, 100 do end end
        function update() for i = 1, 60 do if sys.every(4, {offset}) then think() end end end"
        )
    };
    let text = certify(&Sandbox::with(&[("cart/main.lua", &main("0"))]), "--cap lite").success();
    for words in ["lands on the same frames", "think(), every 4 frames", "in 60 calls", "sys.every(4, i)"] {
        assert!(text.contains(words), "{text}");
    }
    certify(&Sandbox::with(&[("cart/main.lua", &main("i"))]), "--cap lite --strict").success();
}

#[test]
fn a_baseline_shows_what_got_dearer_and_cheaper() {
    let sandbox = spiking("false");
    certify(&sandbox, "--frames 100 --json report.json").success();
    let enemy = sandbox.read("cart/enemy.lua");
    for (turns, change) in [("or 110", ["+100.0", "dearer"]), ("or 5", ["-5.0", "cheaper"])] {
        sandbox.write("cart/enemy.lua", format!("-- Moved down a line.\n{}", enemy.replace("or 10", turns)));
        let text = certify(&sandbox, "--frames 100 --baseline report.json").success();
        let table = text.split_once("Against the baseline, which has the same digest").unwrap().1;
        let row = table.lines().find(|line| line.contains("enemy.updateAI")).unwrap();
        assert!(change.iter().all(|word| row.contains(word)) && !table.contains("  draw"), "{table}");
    }
    assert!(certify(&sandbox, "--baseline cart/main.lua").failure().contains("is not a JSON report"));
}

#[test]
fn the_report_of_the_first_release_is_still_a_baseline() {
    let [cart, recording, baseline] =
        ["recorded.lua", "recorded-v1.rec", "report-1.json"].map(|name| repo_path("tests/samples").join(name));
    let [cart, recording, baseline] = [&cart, &recording, &baseline].map(|path| path.to_str().unwrap());
    let sandbox = Sandbox::default();
    sandbox.run(&["certify", cart, "--input", recording, "--baseline", baseline, "--json", "report.json"]).success();
    let report = read_json(&sandbox);
    let sample: Value = serde_json::from_slice(&std::fs::read(baseline).unwrap()).unwrap();
    assert_eq!([&report["version"], &report["baseline"]["same_digest"]], [&json!(1), &json!(true)]);
    assert_eq!(report["baseline"]["totals"][1]["before"].as_f64(), sample["cycles"]["peak"].as_f64());
    assert!(sample.as_object().unwrap().keys().all(|key| report.get(key).is_some()), "a field is gone: {report}");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_length_of_the_run() {
    let peak_kib = |frames: u32| {
        let sandbox = Sandbox::with(&[
            ("cart/main.lua", "function update() for _ = 1, math.random(50) do end end"),
            ("cap.toml", "cycles = 1"),
        ]);
        let mut time = sandbox.command("/usr/bin/time");
        let flags = ["certify", "cart", "--cap", "cap.toml", "--frames", &frames.to_string()];
        let outcome = Outcome::of(time.args(["-f", "%M", crate::sandbox::PROMETEU]).args(flags));
        outcome.stderr.trim().parse::<u64>().unwrap()
    };
    assert!(peak_kib(600_000) < peak_kib(120_000) + 2048);
}

/// Opens the page in Chromium, which runs its script and then writes out the document as it stands.
#[cfg(target_os = "linux")]
#[test]
fn the_page_works_in_a_browser_and_cart_text_stays_text() {
    const MARKUP: &str =
        "</script></title></code><img src=x onerror=document.body.id='pwned'><script>document.body.id='pwned'</script>";
    let sandbox = spiking("sys.frame() == 50");
    sandbox.write("cart/cart.toml", format!("title = \"{MARKUP}\""));
    let tail = format!(
        "local odd = {{}}\nodd[\"{MARKUP}\"] = function() end\nfunction draw() for _, f in pairs(odd) do f() end end"
    );
    sandbox.write("cart/main.lua", format!("{MAIN}\n{tail}"));
    certify(&sandbox, "--cap lite --html report.html").success();
    let probe = "<script>
        const bar = document.querySelector('.flame button[title^=\"enemy.updateAI\"]');
        const share = () => Math.round(100 * bar.offsetWidth / bar.parentElement.offsetWidth);
        const before = share();
        bar.click();
        [...document.querySelectorAll('td a')].find(link => link.textContent == 'enemy.lua:3').click();
        document.documentElement.textContent = JSON.stringify({
          before, after: share(), id: document.body.id, images: document.images.length, title: document.title.length,
          loads: performance.getEntriesByType('resource').length, marks: document.querySelectorAll('.problem').length,
          line: document.querySelector('.chosen code').textContent.trim().slice(0, 9),
          shown: document.querySelector('#source').textContent.includes('onerror=document'),
        });</script>";
    sandbox.write("probed.html", sandbox.read("report.html") + probe);
    let flags = [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--no-first-run",
        "--dump-dom",
    ];
    let document = Outcome::of(sandbox.command("chromium").args(flags).arg(sandbox.path("probed.html"))).success();
    let seen: Value =
        serde_json::from_str(&document[document.find('{').unwrap()..=document.rfind('}').unwrap()]).unwrap();
    let title = format!("{MARKUP} under PROMETEU-LITE").len();
    assert!((20..60).contains(&seen["before"].as_u64().unwrap()), "{seen}");
    let expected = json!({"before": seen["before"], "after": 100, "id": "", "images": 0, "title": title, "loads": 0, "marks": 1, "line": "for _ = 1", "shown": true});
    assert_eq!(seen, expected);
}
