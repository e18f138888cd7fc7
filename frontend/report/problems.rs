//! Problem frames and pile-ups in words.

use prometeu_machine::cap::report::{PileUp, Violation};
use prometeu_machine::cap::{Cadence, Report, Rule, counted, thousands};

/// This many problem frames with one cause are told as one, if they are in a row or else evenly spaced.
const SHORTEST_RUN: usize = 6;
const SHORTEST_SERIES: usize = 20;
/// The most frames and groups that are told; the JSON report has the rest.
const MOST_TOLD: usize = 100;

/// The violations of one frame.
type Frame<'a> = &'a [Violation];

/// A problem frame, or a run of them.
pub struct Entry {
    pub heading: String,
    pub lines: Vec<String>,
}

/// The entries, and a sentence about the frames that they leave out.
pub fn entries(report: &Report) -> (Vec<Entry>, Option<String>) {
    let frames: Vec<Frame> = report.violations.chunk_by(|a, b| a.frame == b.frame).collect();
    let (mut rest, mut entries, mut told) = (&frames[..], Vec::new(), 0);
    while !rest.is_empty() {
        let group;
        (group, rest) = rest.split_at(group_length(rest));
        if entries.len() < MOST_TOLD || group.iter().any(|frame| frame[0].frame == report.cycles.peak_frame) {
            entries.push(entry(group));
            told += group.len() as u64;
        }
    }
    let untold = report.problem_frames.saturating_sub(told);
    (entries, (untold > 0).then(|| format!("And {} more; --json lists the first 100,000.", thousands(untold))))
}

fn group_length(frames: &[Frame]) -> usize {
    let step = |pair: &[Frame]| pair[1][0].frame.wrapping_sub(pair[0][0].frame);
    let alike = |a: Frame, b: Frame| a[0].cause == b[0].cause && a.iter().map(|v| v.rule).eq(b.iter().map(|v| v.rule));
    let run = 1 + frames.windows(2).take_while(|pair| step(pair) == step(frames) && alike(pair[0], pair[1])).count();
    if run >= SHORTEST_SERIES || (run >= SHORTEST_RUN && step(frames) == 1) { run } else { 1 }
}

fn entry(group: &[Frame]) -> Entry {
    let worst = group.iter().min_by_key(|frame| std::cmp::Reverse(frame[0].used)).unwrap_or(&group[0]);
    let heading = match group {
        [first, second, .., last] => {
            let spacing = match second[0].frame.abs_diff(first[0].frame) {
                1 => String::new(),
                step => format!(", one in every {step}"),
            };
            let count = counted(group.len() as u64, "frame");
            let (first, last, worst) = (first[0].frame, last[0].frame, worst[0].frame);
            format!("Frames {first} to {last} ({count}{spacing}), at worst in frame {worst}:")
        }
        _ => format!("Frame {}:", worst[0].frame),
    };
    let used = |violation: &Violation| match violation.rule {
        Rule::Cycles => format!("Used: {}", violation.rule.amount(violation.used)),
        rule => format!("Used: {} (the limit is {})", rule.amount(violation.used), thousands(violation.limit)),
    };
    let cause = worst[0]
        .cause_label
        .as_ref()
        .map(|label| format!("Primary cause: {label}: {}", Rule::Cycles.amount(worst[0].cause_cycles)));
    Entry { heading, lines: worst.iter().map(used).chain(cause).collect() }
}

/// What landed together, and what to do about it.
pub fn pile_up(pile_up: &PileUp) -> Entry {
    let heading = format!(
        "{}, from frame {}, went over budget because this work lands on the same frames:",
        counted(pile_up.frames, "frame"),
        pile_up.first_frame
    );
    let mut lines: Vec<_> = (pile_up.functions.iter())
        .map(|work| {
            format!(
                "{}, {}: {} in {}",
                work.label,
                work.cadence,
                counted(work.cycles, "cycle"),
                counted(work.calls, "call")
            )
        })
        .collect();
    let periods = pile_up.functions.iter().filter_map(|work| match work.cadence {
        Cadence::Every(frames @ 2..) => Some(frames),
        _ => None,
    });
    lines.push(match (periods.max(), pile_up.functions.len()) {
        (Some(period), 1) => format!("Give each call its own offset, as in sys.every({period}, i)."),
        (Some(period), _) => {
            format!("Give them different offsets, as in sys.every({period}, 0) and sys.every({period}, 1).")
        }
        (None, _) => "Spread it over more frames, with sys.every or a coroutine.".to_owned(),
    });
    Entry { heading, lines }
}
