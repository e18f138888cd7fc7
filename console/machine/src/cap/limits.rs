//! The four built-in CAPs, and those that an author writes in TOML.

use prometeu_cart::{Diagnostic, from_toml};
use serde::{Deserialize, Serialize};

use super::{Ledger, thousands};

const KIB: u64 = 1024;
const MIB: u64 = 1024 * KIB;

/// A kind of limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    /// Cycles in a frame.
    Cycles,
    /// The cart's live logical bytes at the end of a frame.
    Memory,
    /// Calls to `gfx` in a frame.
    GfxCalls,
    /// Calls to `audio` in a frame.
    AudioCalls,
    /// Calls to `pcam` in a frame.
    PcamCalls,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 5] = [Self::Cycles, Self::Memory, Self::GfxCalls, Self::AudioCalls, Self::PcamCalls];

    /// The name in reports.
    pub fn name(self) -> &'static str {
        ["cycles", "memory", "gfx calls", "audio calls", "pcam calls"][self as usize]
    }

    /// An amount of this, with its unit.
    pub fn amount(self, amount: u64) -> String {
        match self {
            Self::Memory => format!("{} bytes", thousands(amount)),
            _ => format!("{} {}", thousands(amount), self.name()),
        }
    }

    /// A short form of an amount, for tables.
    pub fn figure(self, amount: u64) -> String {
        match self {
            Self::Memory => bytesize::ByteSize(amount).to_string().replace(".0 ", " "),
            _ => thousands(amount),
        }
    }

    /// How much of this a frame used.
    pub fn used(self, ledger: &Ledger) -> u64 {
        match self {
            Self::Cycles => ledger.stages.total(),
            Self::Memory => ledger.memory,
            Self::GfxCalls => ledger.calls.gfx,
            Self::AudioCalls => ledger.calls.audio,
            Self::PcamCalls => ledger.calls.pcam,
        }
    }
}

/// A set of limits to measure against.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cap {
    /// The name in reports.
    pub name: String,
    /// The budget: cycles a frame.
    pub cycles: u64,
    /// Live logical bytes.
    pub memory: u64,
    /// Calls to `gfx` a frame, if they are limited.
    pub gfx_calls: Option<u64>,
    /// Calls to `audio` a frame, if they are limited.
    pub audio_calls: Option<u64>,
    /// Calls to `pcam` a frame, if they are limited.
    pub pcam_calls: Option<u64>,
}

impl Default for Cap {
    fn default() -> Self {
        Self::builtin("plus").expect("plus is built in")
    }
}

impl Cap {
    /// The words that choose a built-in CAP, from the smallest up.
    pub const BUILTIN: [&str; 4] = ["lite", "standard", "plus", "max"];

    /// A built-in CAP, by its word or by its name in reports, in any letter case.
    pub fn builtin(word: &str) -> Option<Self> {
        let (name, cycles, memory, calls) = match word.to_lowercase().trim_start_matches("prometeu-") {
            "lite" => ("PROMETEU-LITE", 5_000, 256 * KIB, [128, 8, 32].map(Some)),
            "standard" | "prometeu" => ("PROMETEU", 10_000, MIB, [256, 16, 64].map(Some)),
            "plus" => ("PROMETEU-PLUS", 100_000, 8 * MIB, [4_096, 64, 1_024].map(Some)),
            "max" => ("PROMETEU-MAX", 1_000_000, 64 * MIB, [None; 3]),
            _ => return None,
        };
        let [gfx_calls, audio_calls, pcam_calls] = calls;
        Some(Self { name: name.to_owned(), cycles, memory, gfx_calls, audio_calls, pcam_calls })
    }

    /// Reads a CAP file. It is called `default_name` unless it names itself.
    pub fn from_toml(text: &str, default_name: &str) -> Result<Self, Diagnostic> {
        let file: CapFile = from_toml(text)?;
        let base = file.base.map_or_else(|| Self::builtin("max").unwrap_or_default(), |Base(cap)| cap);
        Ok(Self {
            name: file.name.unwrap_or_else(|| default_name.to_owned()),
            cycles: file.cycles.map_or(base.cycles, u64::from),
            memory: file.memory.map_or(base.memory, |Size(bytes)| bytes),
            gfx_calls: file.gfx_calls.or(base.gfx_calls),
            audio_calls: file.audio_calls.or(base.audio_calls),
            pcam_calls: file.pcam_calls.or(base.pcam_calls),
        })
    }

    /// The limit of one rule, if it has one.
    pub fn limit(&self, rule: Rule) -> Option<u64> {
        match rule {
            Rule::Cycles => Some(self.cycles),
            Rule::Memory => Some(self.memory),
            Rule::GfxCalls => self.gfx_calls,
            Rule::AudioCalls => self.audio_calls,
            Rule::PcamCalls => self.pcam_calls,
        }
    }

    /// The rules that a frame broke, each with its limit.
    pub fn broken<'a>(&'a self, ledger: &'a Ledger) -> impl Iterator<Item = (Rule, u64)> + 'a {
        Rule::ALL
            .into_iter()
            .filter_map(|rule| Some((rule, self.limit(rule).filter(|&most| rule.used(ledger) > most)?)))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CapFile {
    name: Option<String>,
    base: Option<Base>,
    cycles: Option<std::num::NonZeroU64>,
    memory: Option<Size>,
    gfx_calls: Option<u64>,
    audio_calls: Option<u64>,
    pcam_calls: Option<u64>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Base(Cap);

impl TryFrom<String> for Base {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        Cap::builtin(&word).map(Self).ok_or_else(|| format!("must be one of {}", Cap::BUILTIN.join(", ")))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
struct Size(u64);

impl TryFrom<toml::Value> for Size {
    type Error = &'static str;

    fn try_from(size: toml::Value) -> Result<Self, Self::Error> {
        let bytes = match size {
            toml::Value::Integer(count) => u64::try_from(count).ok(),
            toml::Value::String(text) => text.parse::<bytesize::ByteSize>().ok().map(|size| size.as_u64()),
            _ => None,
        };
        bytes.map(Self).ok_or("must be a number of bytes, or a size such as \"512 KiB\" or \"2 MiB\"")
    }
}
