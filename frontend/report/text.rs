//! The report for a terminal.

use super::Certificate;
use super::problems::{self, Entry};
use super::tables::{self, Table};

/// The characters in a bar of 100%.
const BAR_WIDTH: f64 = 20.0;

pub fn render(certificate: &Certificate) -> String {
    let report = &certificate.report;
    let verdict = tables::verdict(report);
    let mut head = vec![format!("Cart: {}", report.cart), format!("Target CAP: {}", report.cap.name)];
    head.extend(tables::facts(report).into_iter().map(|(label, figure, remark)| match remark.as_str() {
        "" => format!("{label}: {figure}"),
        _ => format!("{label}: {figure} ({remark})"),
    }));
    let mut blocks = vec!["PROMETEU CERTIFICATION REPORT".to_owned(), head.join("\n")];

    let tables = [
        tables::limits(report),
        tables::distribution(report),
        tables::stages(report),
        tables::functions(report).top(15),
        tables::peripherals(report).top(8),
        tables::lines(report).top(8),
    ];
    let changes = certificate.baseline.as_ref().map(|comparison| tables::changes(comparison).top(25));
    blocks.extend(tables.iter().chain(&changes).filter(|table| !table.rows.is_empty()).map(table));

    let paragraph = |entry: &Entry| format!("{}\n{}", entry.heading, entry.lines.join("\n"));
    let (entries, untold) = problems::entries(report);
    blocks.extend((!entries.is_empty()).then(|| "Problem frames".to_owned()));
    blocks.extend(entries.iter().map(paragraph).chain(untold));
    blocks.extend(report.pile_ups.iter().take(5).map(|pile_up| paragraph(&problems::pile_up(pile_up))));
    blocks.push(format!("Verdict: {verdict}\n"));
    blocks.join("\n\n")
}

fn table(table: &Table) -> String {
    let headings: Vec<String> = table.headings.iter().map(|&(heading, _)| heading.to_owned()).collect();
    let rows = || [&headings].into_iter().chain(&table.rows);
    let width = |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60);
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    let mut text = table.title.clone();
    for (index, row) in rows().enumerate() {
        let mut line = String::new();
        for ((cell, &width), &(_, is_figure)) in row.iter().zip(&widths).zip(table.headings) {
            line += &if is_figure { format!("  {cell:>width$}") } else { format!("  {cell:width$}") };
        }
        let share = index.checked_sub(1).and_then(|row| table.bars.get(row)).map_or(0.0, |share| share.min(100.0));
        line += &format!("  {}", "#".repeat((share / 100.0 * BAR_WIDTH).round() as usize));
        text += &format!("\n{}", line.trim_end());
    }
    text
}
