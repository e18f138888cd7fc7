//! The headline and the tables of a report, worded once for the text and for the page.

use prometeu_machine::cap::report::{Band, Function};
use prometeu_machine::cap::{Report, Stage, counted, mean, percent, thousands};

use super::Comparison;
use super::baseline::Change;

/// A column's heading, and whether it holds figures, which are aligned on the right.
pub type Heading = (&'static str, bool);

pub struct Table {
    pub title: String,
    pub headings: &'static [Heading],
    pub rows: Vec<Vec<String>>,
    /// For each row, a share from 0 to 100 to draw as a bar. It is empty if the table has no bars.
    pub bars: Vec<f64>,
}

impl Table {
    fn new(
        title: &str,
        headings: &'static [Heading],
        rows: impl IntoIterator<Item = (Vec<String>, Option<f64>)>,
    ) -> Self {
        let (rows, bars): (_, Vec<_>) = rows.into_iter().unzip();
        Self { title: title.to_owned(), headings, rows, bars: bars.into_iter().flatten().collect() }
    }

    /// Keeps the first rows, and says so in the title.
    pub fn top(mut self, most: usize) -> Self {
        if self.rows.len() > most {
            self.title += &format!(" (the first {most} of {})", thousands(self.rows.len() as u64));
            self.rows.truncate(most);
        }
        self
    }
}

pub fn verdict(report: &Report) -> String {
    match report.problem_frames {
        0 => "PASSED: every frame is within the limits".to_owned(),
        problems => format!("NOT PASSED: {} of {} broke a limit", thousands(problems), counted(report.frames, "frame")),
    }
}

/// The headline figures: a label, a figure and a remark.
pub fn facts(report: &Report) -> Vec<(&'static str, String, String)> {
    let cycles = |count| counted(count, "cycle");
    let of_budget = |count| format!("{:.0}% of the budget", percent(count, report.cap.cycles));
    let usage = |label, count| (label, cycles(count), of_budget(count));
    let seconds = report.frames / 60;
    let mut length = format!("{}:{:02}:{:02} of play", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if report.first_frame > 1 {
        length += &format!(", from frame {}", report.first_frame);
    }
    let peak = report.cycles.peak;
    let mut facts = vec![
        ("Frame budget", cycles(report.cap.cycles), String::new()),
        ("Frames", thousands(report.frames), length),
        usage("Average usage", report.cycles.average),
        usage("Median", report.cycles.p50),
        usage("90th percentile", report.cycles.p90),
        usage("99th percentile", report.cycles.p99),
        ("Peak usage", cycles(peak), format!("{}, in frame {}", of_budget(peak), report.cycles.peak_frame)),
        ("Boot", cycles(report.boot_cycles), "not part of any frame".to_owned()),
    ];
    if report.slow_frames > 0 {
        facts.push(("Over capacity", counted(report.slow_frames, "frame"), "the game slows down there".to_owned()));
    }
    facts
}

pub fn limits(report: &Report) -> Table {
    const HEADINGS: &[Heading] =
        &[("rule", false), ("limit", true), ("peak", true), ("in frame", true), ("frames over", true)];
    let rows = report.limits.iter().map(|limit| {
        let (rule, peak) = (limit.rule, limit.peak);
        let cells = vec![
            rule.name().to_owned(),
            limit.limit.map_or_else(|| "none".to_owned(), |most| rule.figure(most)),
            rule.figure(peak.peak),
            if peak.peak == 0 { "-".to_owned() } else { peak.peak_frame.to_string() },
            thousands(peak.frames_over),
        ];
        (cells, Some(limit.limit.map_or(0.0, |most| percent(peak.peak, most))))
    });
    Table::new("Limits", HEADINGS, rows)
}

pub fn stages(report: &Report) -> Table {
    let rows = Stage::ALL.map(|stage| shared(report, vec![stage.name().to_owned()], report.stages[stage]));
    Table::new("Cost by stage", &[("stage", false), ("a frame", true), ("share", true)], rows)
}

pub fn distribution(report: &Report) -> Table {
    let is_empty = |band: &&Band| band.frames == 0;
    let bands = &report.distribution;
    let shown = bands.len() - bands.iter().rev().take_while(is_empty).count();
    let rows = bands[..shown].iter().skip_while(is_empty).map(|band| {
        let range = band.to.map_or_else(|| format!("over {}%", band.from), |to| format!("{} to {to}%", band.from));
        let share = percent(band.frames, report.frames);
        (vec![range, thousands(band.frames), format!("{share:.1}%")], Some(share))
    });
    Table::new("Cost distribution", &[("of the budget", false), ("frames", true), ("share", true)], rows)
}

pub fn functions(report: &Report) -> Table {
    const HEADINGS: &[Heading] = &[
        ("function", false),
        ("source", false),
        ("runs", false),
        ("calls", true),
        ("cost a run", true),
        ("total a frame", true),
        ("own a frame", true),
        ("share", true),
    ];
    let row = |function: &Function| {
        let Function { label, source, cadence, calls, cycles_per_run, .. } = function;
        let cells = vec![
            label.clone(),
            source.clone(),
            cadence.to_string(),
            thousands(*calls),
            thousands(*cycles_per_run),
            a_frame(report, function.total),
        ];
        shared(report, cells, function.own)
    };
    Table::new("Cost by function", HEADINGS, report.functions.iter().map(row))
}

pub fn peripherals(report: &Report) -> Table {
    const HEADINGS: &[Heading] =
        &[("call", false), ("calls", true), ("a call", true), ("a frame", true), ("share", true)];
    let rows = report.peripherals.iter().map(|call| {
        shared(report, vec![call.label.clone(), thousands(call.calls), thousands(mean(call.own, call.calls))], call.own)
    });
    Table::new("Cost by peripheral call", HEADINGS, rows)
}

pub fn lines(report: &Report) -> Table {
    let rows =
        report.lines.iter().map(|line| shared(report, vec![format!("{}:{}", line.file, line.line)], line.cycles));
    Table::new("Cost by line", &[("line", false), ("a frame", true), ("share", true)], rows)
}

pub fn changes(comparison: &Comparison) -> Table {
    const HEADINGS: &[Heading] =
        &[("cycles a frame", false), ("before", true), ("now", true), ("change", true), ("", false)];
    let row = |Change { name, before, after }: &Change| {
        let verdict = match (*before, *after) {
            _ if before == after => String::new(),
            (0.0, _) => "new".to_owned(),
            (_, 0.0) => "gone".to_owned(),
            _ => format!(
                "{:.1}% {}",
                (after / before - 1.0).abs() * 100.0,
                if after > before { "dearer" } else { "cheaper" }
            ),
        };
        let sign = if after > before {
            "+"
        } else if after < before {
            "-"
        } else {
            ""
        };
        (
            vec![
                name.clone(),
                tenths(*before),
                tenths(*after),
                format!("{sign}{}", tenths((after - before).abs())),
                verdict,
            ],
            None,
        )
    };
    let digest = if comparison.same_digest { "the same digest" } else { "another digest" };
    let title = format!("Against the baseline, which has {digest}");
    Table::new(&title, HEADINGS, comparison.totals.iter().chain(&comparison.functions).map(row))
}

/// Ends a row with some cycles as a mean for one frame and as a share of all.
fn shared(report: &Report, mut cells: Vec<String>, cycles: u64) -> (Vec<String>, Option<f64>) {
    let share = percent(cycles, report.cycles.total);
    cells.extend([a_frame(report, cycles), format!("{share:.1}%")]);
    (cells, Some(share))
}

/// The mean for one frame of some cycles of the whole run.
pub fn a_frame(report: &Report, cycles: u64) -> String {
    tenths(cycles as f64 / report.frames.max(1) as f64)
}

fn tenths(number: f64) -> String {
    let tenths = (number * 10.0).round() as u64;
    format!("{}.{}", thousands(tenths / 10), tenths % 10)
}
