//! Input scripts and recordings, which share one text format.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::str::FromStr;

use prometeu_cart::{Cart, Diagnostic};

use super::{Button, Buttons, FrameInput, PADS, Pointer, PointerButton, Timeline};

/// The version of the recording format that this build writes, and the newest that it reads.
const VERSION: u32 = 1;

/// What a recording starts from.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Origin {
    /// The hash of the cart. Without one the recording plays on any cart that gives its digests.
    pub cart: Option<String>,
    /// The seed of `math.random`.
    pub seed: u64,
    /// The slots of the memory card at the boot.
    pub card: BTreeMap<u8, Vec<u8>>,
}

impl Origin {
    /// Whether it was recorded on this cart.
    pub fn fits(&self, cart: &Cart) -> bool {
        self.cart.as_ref().is_none_or(|hash| *hash == cart.hash().to_string())
    }
}

/// An input script or, if it has an [`Origin`], a recording.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Script {
    /// The header of a recording.
    pub origin: Option<Origin>,
    /// The input of every frame.
    pub timeline: Timeline,
    /// The digest that the machine must have after each of these frames.
    pub digests: BTreeMap<u64, u64>,
    /// The last frame that a line mentions.
    pub last_frame: u64,
}

/// What a line sets. The key under which it is kept is the pad's index, or `PADS` for the pointer.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Pad(Buttons),
    Pointer(Pointer),
}

#[derive(Default)]
struct Reader {
    script: Script,
    settings: BTreeMap<(u64, usize), (Setting, u32)>,
}

impl FromStr for Script {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let mut reader = Reader::default();
        for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let text = text.split('#').next().unwrap_or_default().to_lowercase();
            let words: Vec<&str> = text.split_whitespace().collect();
            reader.read(&words, line).map_err(|cause| Diagnostic::new(cause).at_line(line))?;
        }
        let Reader { mut script, settings } = reader;
        let mut input = FrameInput::default();
        for ((frame, device), (setting, _)) in settings {
            match setting {
                Setting::Pad(buttons) => input.pads[device] = buttons,
                Setting::Pointer(pointer) => input.pointer = pointer,
            }
            script.timeline.set_from(frame, input);
        }
        Ok(script)
    }
}

impl Reader {
    fn read(&mut self, words: &[&str], line: u32) -> Result<(), String> {
        match *words {
            [] => {}
            ["recording", version] => match number(version, "a version")? {
                1..=VERSION => self.script.origin = Some(Origin::default()),
                other => return Err(format!("this recording has version {other}; this console reads up to {VERSION}")),
            },
            ["cart", hash] => self.origin()?.cart = Some(hash.to_owned()),
            ["seed", seed] => self.origin()?.seed = number(seed, "a seed")?,
            ["card", slot, bytes] => {
                let bytes = hex::decode(bytes).map_err(|error| format!("the card's slot is damaged: {error}"))?;
                self.origin()?.card.insert(number(slot, "a slot")?, bytes);
            }
            [frame, "digest", digest] => {
                let digest = u64::from_str_radix(digest, 16).map_err(|_| format!("\"{digest}\" is not a digest"))?;
                let frame = self.frame(frame)?;
                self.script.digests.insert(frame, digest);
            }
            [frame, "pointer", ref rest @ ..] => self.set(frame, PADS, Setting::Pointer(pointer(rest)?), line)?,
            [frame, pad, ref buttons @ ..] => {
                self.frame(frame)?;
                let pad = pad_index(pad)?;
                let button = |name: &str| name.parse::<Button>().map_err(|unknown| unknown.to_string());
                self.set(frame, pad, Setting::Pad(button_set(buttons, button)?), line)?;
            }
            [_] => return Err("a line is a frame, a pad and its buttons, as in \"30 p1 right+a\"".into()),
        }
        Ok(())
    }

    fn origin(&mut self) -> Result<&mut Origin, &'static str> {
        self.script.origin.as_mut().ok_or("only a recording has this line, after its first line \"recording 1\"")
    }

    fn frame(&mut self, word: &str) -> Result<u64, String> {
        let frame = number(word, "a frame number")?;
        self.script.last_frame = self.script.last_frame.max(frame);
        if frame == 0 { Err("frames count from 1".into()) } else { Ok(frame) }
    }

    fn set(&mut self, frame: &str, device: usize, setting: Setting, line: u32) -> Result<(), String> {
        let frame = self.frame(frame)?;
        match self.settings.insert((frame, device), (setting, line)) {
            Some((earlier, line)) if earlier != setting => {
                Err(format!("line {line} already sets this for frame {frame}; join buttons with +, as in right+a"))
            }
            _ => Ok(()),
        }
    }
}

fn number<T: FromStr>(word: &str, what: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("\"{word:.40}\" is not {what}"))
}

fn pad_index(word: &str) -> Result<usize, String> {
    match word.strip_prefix('p').and_then(|digit| digit.parse::<usize>().ok()) {
        Some(pad @ 1..=PADS) => Ok(pad - 1),
        _ => Err(format!("\"{word:.40}\" is not a pad; write p1, p2, p3, p4 or pointer")),
    }
}

fn button_set(words: &[&str], button: impl Fn(&str) -> Result<Button, String>) -> Result<Buttons, String> {
    match words {
        [] => Err("the buttons are missing; write - for none".into()),
        ["-"] => Ok(Buttons::NONE),
        _ => words.iter().flat_map(|word| word.split('+')).filter(|name| !name.is_empty()).map(button).collect(),
    }
}

fn pointer(words: &[&str]) -> Result<Pointer, String> {
    let (words, wheel) = match words {
        [rest @ .., "wheel", notches] => (rest, number(notches, "a number of notches")?),
        _ => (words, 0),
    };
    let [x, y, buttons @ ..] = words else {
        return Err("the pointer takes x, y and its buttons, as in \"30 pointer 160 90 left\"".into());
    };
    let button = |name: &str| {
        let unknown = || format!("\"{name:.40}\" is not a button of the pointer; those are left, right and middle");
        PointerButton::named(name.as_bytes()).map(PointerButton::line).ok_or_else(unknown)
    };
    let buttons = if buttons.is_empty() { Buttons::NONE } else { button_set(buttons, button)? };
    Ok(Pointer { x: number(x, "a column")?, y: number(y, "a row")?, wheel, buttons })
}

/// The header lines of a recording.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "recording {VERSION}")?;
        self.cart.iter().try_for_each(|hash| writeln!(f, "cart {hash}"))?;
        writeln!(f, "seed {}", self.seed)?;
        self.card.iter().try_for_each(|(slot, bytes)| writeln!(f, "card {slot} {}", hex::encode(bytes)))
    }
}

impl Script {
    /// Forgets all that comes after `frame`.
    pub fn truncate(&mut self, frame: u64) {
        self.timeline.set_from(frame + 1, self.timeline.at(frame));
        self.digests.split_off(&(frame + 1));
        self.last_frame = frame;
    }

    /// Writes the lines that take the input from `before` to `now` at `frame`.
    pub fn write_change(out: &mut impl Write, frame: u64, before: &FrameInput, now: &FrameInput) -> fmt::Result {
        for (pad, (before, now)) in (1..).zip(before.pads.iter().zip(&now.pads)) {
            if before != now {
                writeln!(out, "{frame} p{pad} {now}")?;
            }
        }
        if before.pointer == now.pointer {
            return Ok(());
        }
        let Pointer { x, y, wheel, buttons } = now.pointer;
        write!(out, "{frame} pointer {x} {y}")?;
        let held = PointerButton::ALL.into_iter().filter(|button| buttons.contains(button.line()));
        held.enumerate()
            .try_for_each(|(i, button)| write!(out, "{}{}", if i == 0 { ' ' } else { '+' }, button.name()))?;
        if wheel == 0 { writeln!(out) } else { writeln!(out, " wheel {wheel}") }
    }

    /// Writes the line that gives the digest after `frame`.
    pub fn write_digest(out: &mut impl Write, frame: u64, digest: u64) -> fmt::Result {
        writeln!(out, "{frame} digest {digest:016x}")
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.origin.iter().try_for_each(|origin| origin.fmt(f))?;
        let mut digests = self.digests.iter().peekable();
        let mut before = FrameInput::default();
        for &(frame, now) in self.timeline.changes() {
            while let Some((&earlier, &digest)) = digests.next_if(|&(&at, _)| at < frame) {
                Self::write_digest(f, earlier, digest)?;
            }
            Self::write_change(f, frame, &std::mem::replace(&mut before, now), &now)?;
        }
        digests.try_for_each(|(&frame, &digest)| Self::write_digest(f, frame, digest))
    }
}
