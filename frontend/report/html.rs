//! The report as one page. Maud escapes all that comes from the cart, and the page's script only moves boxes.

use std::collections::BTreeMap;

use maud::{DOCTYPE, Html, html};
use prometeu_machine::cap::report::Path;
use prometeu_machine::cap::{Column, Report, Stage, counted, percent, thousands};

use super::Certificate;
use super::problems::{self, Entry};
use super::tables::{self, Table};

/// Nothing but the page's own style and script may load or run.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// A flame graph leaves out bars that are deeper, or a smaller share, than this.
const FLAME_DEPTH: u32 = 40;
const FLAME_SHARE: f64 = 0.02;

pub fn render(certificate: &Certificate) -> Html {
    let report = &certificate.report;
    let (entries, untold) = problems::entries(report);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (report.cart) " under " (report.cap.name) }
                style { (Html::from_already_escaped_const(include_str!("page.css"))) }
            }
            body {
                (headline(report))
                section { h2 { "Every frame" } (frame_graph(report)) }
                @if !entries.is_empty() {
                    section #problems {
                        h2 { "Problem frames" }
                        @for pile_up in &report.pile_ups { .advice { (entry(&problems::pile_up(pile_up))) } }
                        .entries { @for problem in &entries { div { (entry(problem)) } } }
                        @if let Some(untold) = untold { p { (untold) } }
                    }
                }
                @if let Some(comparison) = &certificate.baseline { (table(&tables::changes(comparison).top(100))) }
                .columns {
                    (table(&tables::limits(report)))
                    (table(&tables::stages(report)))
                    (table(&tables::distribution(report)))
                }
                (flame_graph("All frames", &report.paths))
                (flame_graph(&format!("The peak, frame {}", report.cycles.peak_frame), &report.peak_paths))
                (table(&tables::functions(report).top(200)))
                .columns {
                    (table(&tables::peripherals(report).top(20)))
                    (table(&tables::lines(report).top(20)))
                }
                (source(certificate))
                footer { "Counted exactly, not sampled. Digest " code { (report.digest) } "." }
                script { (Html::from_already_escaped_const(include_str!("page.js"))) }
            }
        }
    }
}

fn headline(report: &Report) -> Html {
    html! {
        header {
            p.kicker { "PROMETEU certification report" }
            h1 { (report.cart) " " span { "under " (report.cap.name) } }
            p #verdict .passed[report.passed] { (tables::verdict(report)) }
            dl {
                @for (label, figure, remark) in tables::facts(report) {
                    div { dt { (label) } dd { b { (figure) } small { (remark) } } }
                }
            }
        }
    }
}

fn entry(entry: &Entry) -> Html {
    html! { b { (entry.heading) } @for line in &entry.lines { p { (line) } } }
}

fn table(table: &Table) -> Html {
    html! {
        @if !table.rows.is_empty() {
            section {
                h2 { (table.title) }
                .scroll {
                    table {
                        tr {
                            @for &(heading, is_figure) in table.headings { th.figure[is_figure] { (heading) } }
                            @if !table.bars.is_empty() { th {} }
                        }
                        @for (index, row) in table.rows.iter().enumerate() {
                            tr {
                                @for (cell, &(_, is_figure)) in row.iter().zip(table.headings) {
                                    td.figure[is_figure] { (cell) }
                                }
                                @if let Some(&share) = table.bars.get(index) {
                                    td.bar { i.over[share > 100.0] style=(format!("width:{:.1}%", share.min(100.0))) {} }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The y axis is in cycles, counted down from the top.
fn frame_graph(report: &Report) -> Html {
    let top = report
        .cycles
        .peak
        .max(report.cap.cycles)
        .saturating_add(report.cycles.peak / 10)
        .saturating_add(report.cap.cycles / 10);
    let y = |cycles: u64| 100.0 - percent(cycles, top);
    let layer = |stage: usize| {
        let height = |column: &Column| y(Stage::ALL[..=stage].iter().map(|&stage| column.stages[stage]).sum());
        let steps: String = report.graph.iter().map(|column| format!("V{:.2}h1", height(column))).collect();
        format!("M0 100{steps}V100z")
    };
    let tip = |column: &Column| {
        let stages = Stage::ALL.map(|stage| format!("{} {}", stage.name(), thousands(column.stages[stage])));
        format!("Frame {}: {}\n{}", column.frame, counted(column.stages.total(), "cycle"), stages.join(", "))
    };
    let per_column = report.graph.first().map_or(1, |column| column.frames);
    html! {
        .graph {
            svg viewBox=(format!("0 0 {} 100", report.graph.len())) preserveAspectRatio="none" role="img"
                aria-label="The cycles of each frame, by stage" {
                @for (index, stage) in Stage::ALL.iter().enumerate().rev() { path class=(stage.name()) d=(layer(index)) {} }
                @for (x, column) in report.graph.iter().enumerate() {
                    rect.column x=(x) width="1" height="100" { title { (tip(column)) } }
                    @if column.problems > 0 { path.problem d=(format!("M{x} 1.5h1")) {} }
                }
            }
            .budget style=(format!("top:{:.2}%", y(report.cap.cycles))) { span { "budget " (thousands(report.cap.cycles)) } }
        }
        p.legend {
            @for stage in Stage::ALL { span { i class=(stage.name()) {} (stage.name()) } }
            span { i.mark {} "problem frame" }
            span.range {
                (counted(report.frames, "frame")) " from frame " (report.first_frame)
                @if per_column > 1 { "; each column is the dearest of " (per_column) }
            }
        }
    }
}

fn flame_graph(title: &str, paths: &[Path]) -> Html {
    let whole = paths.first().map_or(0, |root| root.total);
    let shown = || paths.iter().filter(|path| path.depth < FLAME_DEPTH && percent(path.total, whole) >= FLAME_SHARE);
    let rows = shown().map(|path| path.depth + 1).max().unwrap_or(0);
    let place = |path: &Path| {
        format!(
            "--start:{:.5};--size:{:.5};--depth:{}",
            percent(path.start, whole),
            percent(path.total, whole),
            path.depth
        )
    };
    let tip = |path: &Path| {
        let (total, share, calls) =
            (counted(path.total, "cycle"), percent(path.total, whole), counted(path.calls, "call"));
        format!("{} ({})\n{total}, {share:.1}%, in {calls}", path.name, path.source)
    };
    html! {
        section {
            h2 { (title) ": flame graph " small { "Click a bar to zoom, and the top one to go back." } }
            .flame style=(format!("--rows:{rows}")) {
                @for path in shown() {
                    button.builtin[path.source == "built in"] style=(place(path)) title=(tip(path)) { span { (path.name) } }
                }
            }
        }
    }
}

/// Each file that ran, the dearest first, with the cycles of each line beside it.
fn source(Certificate { report, cart, .. }: &Certificate) -> Html {
    let mut files: BTreeMap<&str, BTreeMap<u32, u64>> = BTreeMap::new();
    for line in &report.lines {
        files.entry(&line.file).or_default().insert(line.line, line.cycles);
    }
    let mut files: Vec<_> = files.into_iter().map(|(path, lines)| (lines.values().sum::<u64>(), path, lines)).collect();
    files.sort_by_key(|&(cycles, ..)| std::cmp::Reverse(cycles));
    let hottest = report.lines.first().map_or(0, |line| line.cycles);
    html! {
        section #source {
            h2 { "Source " small { "Beside each line, its cycles in an average frame." } }
            @for (index, (cycles, path, lines)) in files.iter().enumerate() {
                @if let Some(file) = cart.find(path) {
                    details open[index == 0] {
                        summary { (path) small { (format!("{:.1}%", percent(*cycles, report.cycles.total))) } }
                        .scroll {
                            @for (number, text) in (1..).zip(String::from_utf8_lossy(file.bytes()).lines()) {
                                @let cycles = lines.get(&number).copied();
                                .line data-place=(format!("{path}:{number}"))
                                    style=[cycles.map(|cycles| format!("--heat:{:.1}%", percent(cycles, hottest)))] {
                                    b { @if let Some(cycles) = cycles { (tables::a_frame(report, cycles)) } }
                                    i { (number) }
                                    code { (text) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
