//! A CAP report for people and for programs. The text and the page show the same tables and sentences.

mod baseline;
mod html;
mod problems;
mod tables;
mod text;

use prometeu_cart::Cart;
use prometeu_machine::cap::Report;
use serde::Serialize;

pub use baseline::{Baseline, Comparison};

/// A report, with all that is needed to present it.
#[derive(Serialize)]
pub struct Certificate {
    /// The evidence.
    #[serde(flatten)]
    pub report: Report,
    /// What changed since an earlier report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
    /// The cart, for its source.
    #[serde(skip)]
    pub cart: Cart,
}

impl Certificate {
    /// For a terminal.
    pub fn text(&self) -> String {
        text::render(self)
    }

    /// For programs, and for `--baseline`.
    pub fn json(&self) -> serde_json::Result<String> {
        serde_json::to_string_pretty(self).map(|json| json + "\n")
    }

    /// One page that needs no other file.
    pub fn html(&self) -> String {
        html::render(self).into_string()
    }
}
