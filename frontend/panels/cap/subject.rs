//! What the full overlay explains: one frame, or while the game runs, the last second, which is steady enough to read.

use std::sync::Arc;

use prometeu_machine::cap::{Breakdown, CallTree, Ledger, LineSums, Rule, mean, thousands};

use super::CapView;

const LIVE_FRAMES: usize = 60;
/// For how many frames the live figures stand still.
const REFRESH_FRAMES: u64 = 15;
const HOT_LINES: usize = 12;

pub struct HotLine {
    pub place: String,
    pub text: String,
    pub cycles: u64,
}

pub struct Subject {
    pub frames: Vec<Arc<Ledger>>,
    pub is_live: bool,
    pub tree: Arc<CallTree>,
    pub breakdown: Breakdown,
    pub lines: Vec<HotLine>,
}

impl Subject {
    /// Keeps the old subject while it is good.
    pub fn refresh(old: Option<Self>, view: &CapView, chosen: Option<&Arc<Ledger>>) -> Self {
        let is_good = |old: &Self| match (old.frames.last(), chosen, view.history.last()) {
            (Some(last), Some(chosen), _) => !old.is_live && Arc::ptr_eq(last, chosen),
            (Some(last), None, Some(now)) => old.is_live && now.frame < last.frame + REFRESH_FRAMES && view.holds(last),
            _ => false,
        };
        old.filter(is_good).unwrap_or_else(|| match chosen {
            Some(ledger) => Self::new(vec![ledger.clone()], false, view),
            None => Self::new(view.history[view.history.len().saturating_sub(LIVE_FRAMES)..].to_vec(), true, view),
        })
    }

    fn new(frames: Vec<Arc<Ledger>>, is_live: bool, view: &CapView) -> Self {
        let breakdown = Breakdown::new(&view.tree, frames.iter().flat_map(|ledger| &ledger.costs));
        let mut sums = LineSums::default();
        frames.iter().for_each(|ledger| sums.add(&ledger.lines, &view.tree));
        let lines = sums.dearest_first(&view.tree).take(HOT_LINES).map(|line| {
            let source = view.cart.find(&line.file).and_then(|file| file.text().ok());
            let text = source.as_ref().and_then(|text| text.lines().nth((line.line as usize).checked_sub(1)?));
            let text = text.unwrap_or_default().trim().chars().take(120).collect();
            HotLine { place: format!("{}:{}", line.file, line.line), text, cycles: line.cycles }
        });
        Self { lines: lines.collect(), frames, is_live, tree: view.tree.clone(), breakdown }
    }

    pub fn title(&self) -> String {
        match self.frames.last() {
            Some(ledger) if !self.is_live => format!("frame {}", ledger.frame),
            _ => "a frame, over the last second".to_owned(),
        }
    }

    /// Some cycles or calls of all its frames, as a figure for one.
    pub fn a_frame(&self, count: u64) -> String {
        match self.frames.len() as u64 {
            frames if count < 10 * frames && !count.is_multiple_of(frames) => {
                format!("{:.1}", count as f64 / frames as f64)
            }
            frames => thousands(mean(count, frames)),
        }
    }

    /// Some cycles as a share of all its cycles.
    pub fn share(&self, cycles: u64) -> f32 {
        cycles as f32 / self.breakdown.total().max(1) as f32
    }

    /// The most that any of its frames used.
    pub fn most(&self, rule: Rule) -> u64 {
        self.frames.iter().map(|ledger| rule.used(ledger)).max().unwrap_or(0)
    }
}
