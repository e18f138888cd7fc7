//! Reading one action.

use alloc::{format, string::String, vec::Vec};

use super::{
    error::{Problem, Result},
    fields::{Field, Fields},
    tree::{Entry, Kind},
    window::{self, STALL_KEYS},
};
use crate::{Action, Cancel, Conditions, LAST_PHASE, Link, PHASES, Phases, Target, Timing, Wrap};

const KEYS: [&str; 9] = ["wrap", "ticks", "windows", "cancels", "stages", "reactions", "buffer", "frames", "data"];
const WRAP_HELP: &str = "say what follows phase 23: `wrap: terminate`, `loop`, `clamp` or `{nest: OTHER_ACTION}`";

/// The largest count of ticks: ten minutes.
pub(super) const MAX_TICKS: i64 = 36_000;

/// The names and tags that an action mentions, each with its line.
pub(super) type Mentions = Vec<(String, u32)>;

pub(super) fn link(field: Field, mentions: &mut Mentions) -> Result<Link> {
    let name = field.name()?;
    mentions.push((name.into(), field.node.line));
    Ok(name.into())
}

pub(super) fn read(entry: &Entry, mentions: &mut Mentions) -> Result<Action> {
    let name = entry.key.as_str();
    let keys = [&KEYS[..], &STALL_KEYS].concat();
    if keys.contains(&name) || name == "any" || name.contains(['*', ',']) || name.trim().is_empty() {
        let help = "an action's keys are indented under its name, and a name has no `*` or comma";
        return Err(Problem::new(entry.line, format!("`{name}` cannot be the name of an action"), help));
    }
    let fields = Field { key: name, node: &entry.value }.fields_at(entry.line)?.check(name, &keys)?;
    let mut action = Action::new(name, wrap(fields.require("wrap", name, WRAP_HELP)?, mentions)?);
    let stalls = window::stalls(&fields, [0; 4])?;
    action.timing = fields.optional("ticks", timing)?.unwrap_or_default();
    action.windows = fields.each("windows", |field| window::read(field, stalls, mentions))?;
    action.cancels = fields.each("cancels", |field| cancel(field, mentions))?;
    action.active = fields.optional("stages", stages)?;
    action.buffer = fields.number("buffer", 0..=255)?.unwrap_or(action.buffer);
    action.frames = fields.optional("frames", frames)?.unwrap_or(action.frames);
    action.data = fields.data()?;
    for Entry { key, line, value, .. } in fields.optional("reactions", Field::entries)?.unwrap_or_default() {
        if action.reactions.iter().any(|(from, _)| from.name == *key) {
            return Err(Problem::twice(key, *line));
        }
        mentions.push((key.clone(), *line));
        action.reactions.push((key.as_str().into(), link(Field { key, node: value }, mentions)?));
    }
    Ok(action)
}

fn wrap(field: Field, mentions: &mut Mentions) -> Result<Wrap> {
    if let Kind::Map(_) = field.node.kind {
        let child = field.fields()?.check("`wrap`", &["nest"])?.require("nest", "`wrap`", WRAP_HELP)?;
        return Ok(Wrap::Nest(link(child, mentions)?));
    }
    let plain = [Wrap::Terminate, Wrap::Loop, Wrap::Clamp].into_iter().nth(field.word(&[
        "terminate",
        "loop",
        "clamp",
        "nest",
    ])?);
    plain.ok_or_else(|| field.problem("`nest` needs the action to nest", "write `wrap: {nest: OTHER_ACTION}`"))
}

fn timing(field: Field) -> Result<Timing> {
    if !field.is_list() {
        return field.number(1..=MAX_TICKS).map(Timing::even);
    }
    let lengths: Vec<u16> = field.items()?.map(|item| item.number(0..=MAX_TICKS)).collect::<Result<_>>()?;
    let count = lengths.len();
    let lengths = lengths.try_into().map_err(|_| {
        field.problem(format!("`ticks` lists {count} lengths"), "give 24, one for each phase, or one number for all")
    })?;
    Timing::per_phase(lengths).filter(|timing| i64::from(timing.ticks()) <= MAX_TICKS).ok_or_else(|| {
        field.problem("the lengths in `ticks` add up to no usable cycle", format!("make them come to 1 to {MAX_TICKS}"))
    })
}

fn cancel(field: Field, mentions: &mut Mentions) -> Result<Cancel> {
    const OWNER: &str = "a cancel";
    const HELP: &str = "write it as {phases: 0-5, into: [OTHER_ACTION]}";
    let fields = field.fields()?.check(OWNER, &["phases", "into", "on"])?;
    let phases = fields.require("phases", OWNER, HELP)?.phases()?;
    fields.require("into", OWNER, HELP)?;
    let into = fields.each("into", |item| {
        let name = link(item, mentions)?.name;
        Ok(Target::from(if name == "any" { "*" } else { &name }))
    })?;
    let on = fields.each("on", |item| item.word(&["hit", "block", "whiff"]))?;
    Ok(Cancel { phases, into, on: Conditions { hit: on.contains(&0), block: on.contains(&1), whiff: on.contains(&2) } })
}

/// The ACTIVE stage. The other two follow from it, so they are only checked.
fn stages(field: Field) -> Result<Phases> {
    let fields: Fields = field.fields()?.check("`stages`", &["anticipation", "active", "recovery"])?;
    let active = fields.require("active", "`stages`", "write `stages: {active: 8-15}`")?.phases()?;
    let before = active.first().checked_sub(1).and_then(|last| Phases::new(0, last));
    for (key, rest) in [("anticipation", before), ("recovery", Phases::new(active.last() + 1, LAST_PHASE))] {
        if let Some(written) = fields.get(key)
            && Some(written.phases()?) != rest
        {
            let help = rest.map_or("leave it out".into(), |rest| format!("write {rest:#}, or leave it out"));
            return Err(written.problem(format!("`{key}` does not fit `active: {active:#}`"), help));
        }
    }
    Ok(active)
}

fn frames(field: Field) -> Result<[u16; PHASES as usize]> {
    let mut changes = [None; PHASES as usize];
    for Entry { key, line, value, .. } in field.entries()? {
        let frame = Field { node: value, ..field };
        let phase = key.parse().ok().filter(|&phase: &u8| phase <= LAST_PHASE).ok_or_else(|| {
            Problem::new(*line, format!("there is no phase {key}"), "`frames` maps phases, 0 to 23, to frames")
        })?;
        if changes[usize::from(phase)].replace(frame.number(1..=u16::MAX.into())?).is_some() {
            return Err(Problem::new(*line, format!("phase {phase} is given twice"), "remove one"));
        }
    }
    let mut frame = changes[0].ok_or_else(|| field.problem("`frames` has none for phase 0", "write {0: 1, 6: 2}"))?;
    Ok(changes.map(|change| {
        frame = change.unwrap_or(frame);
        frame
    }))
}
