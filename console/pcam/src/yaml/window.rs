//! Reading one window.

use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

use super::{
    action::{MAX_TICKS, Mentions, link},
    error::Result,
    fields::{Field, Fields},
};
use crate::{Counter, Effect, Filter, Impact, Link, Mitigate, Property, Rect, Stalls, Tags, Window};

/// Keys of an IMPACT window, for which its action may give defaults.
pub(super) const STALL_KEYS: [&str; 4] =
    ["stall_on_hit", "defender_stall_on_hit", "stall_on_block", "defender_stall_on_block"];
const DAMAGE: RangeInclusive<i64> = 0..=1_000_000_000;

fn keys(property: Property) -> Vec<&'static str> {
    let own: &[&str] = match property {
        Property::Void => &["against", "except"],
        Property::Counter => &["against", "except", "damage", "punish", "follow_up", "stall", "attacker_stall"],
        Property::Mitigate => &["against", "except", "reduce", "hits", "reaction", "stall", "attacker_stall"],
        Property::Impact => &[
            "box",
            "boxes",
            "damage",
            "chip",
            "tags",
            "reaction",
            "hit_stun",
            "block_stun",
            "follow_up",
            "once",
            "group",
        ],
        Property::Marker => &[],
        Property::Hurtbox => &["box", "boxes", "extra"],
    };
    let stalls: &[&str] = if property == Property::Impact { &STALL_KEYS } else { &[] };
    [&["property", "phases", "name", "data"], own, stalls].concat()
}

/// The values of [`STALL_KEYS`].
pub(super) fn stalls(fields: &Fields, mut values: [u16; 4]) -> Result<[u16; 4]> {
    for (key, value) in STALL_KEYS.into_iter().zip(&mut values) {
        *value = fields.number(key, 0..=MAX_TICKS)?.unwrap_or(*value);
    }
    Ok(values)
}

pub(super) fn read(field: Field, default_stalls: [u16; 4], mentions: &mut Mentions) -> Result<Window> {
    let fields = field.fields()?;
    let Some(property) = fields.get("property") else {
        // A misspelt `property` is better reported as that.
        let fields = fields.check("a window", &Property::ALL.map(keys).concat())?;
        return Err(fields.missing("property", "a window", "write it as {property: VOID, phases: 7-12}"));
    };
    let property = Property::ALL[property.word(&Property::ALL.map(Property::name))?];
    let owner = format!("this {} window", property.name());
    let mut reader = Reader { fields: fields.check(&owner, &keys(property))?, owner: &owner, mentions };
    let phases = reader.fields.require("phases", &owner, "add `phases: 10-13`, or one phase")?.phases()?;
    let effect = match property {
        Property::Void => Effect::Void(reader.filter()?),
        Property::Counter => Effect::Counter(reader.counter()?),
        Property::Mitigate => Effect::Mitigate(reader.mitigate()?),
        Property::Impact => Effect::Impact(reader.impact(default_stalls)?),
        Property::Hurtbox => Effect::Hurtbox { boxes: reader.boxes()?, extra: reader.fields.flag("extra")? },
        Property::Marker => reader.fields.require("name", &owner, "add `name: footstep`").map(|_| Effect::Marker)?,
    };
    Ok(Window { name: reader.text("name")?, data: reader.fields.data()?, ..Window::new(phases, effect) })
}

struct Reader<'a> {
    fields: Fields<'a>,
    owner: &'a str,
    mentions: &'a mut Mentions,
}

impl Reader<'_> {
    fn text(&self, key: &'static str) -> Result<Option<String>> {
        self.fields.optional(key, |field| field.name().map(String::from))
    }

    fn link(&mut self, key: &'static str) -> Result<Option<Link>> {
        self.fields.optional(key, |field| link(field, self.mentions))
    }

    fn tags(&mut self, key: &'static str) -> Result<Tags> {
        let names = self.fields.each(key, |field| {
            let name = field.name()?.to_lowercase();
            self.mentions.push((name.clone(), field.node.line));
            Ok(name)
        });
        names.map(Tags::from_iter)
    }

    fn filter(&mut self) -> Result<Filter> {
        Ok(Filter { against: self.tags("against")?, except: self.tags("except")? })
    }

    fn boxes(&self) -> Result<Vec<Rect>> {
        match (self.fields.get("box"), self.fields.get("boxes")) {
            (Some(one), None) => Ok([one.rect()?].into()),
            (None, Some(several)) => several.items()?.map(Field::rect).collect(),
            (Some(_), Some(several)) => {
                Err(several.problem("there is both `box` and `boxes`", "list them all in `boxes`"))
            }
            (None, None) => Err(self.fields.missing("box", self.owner, "add `box: [x, y, w, h]`")),
        }
    }

    fn defence_stalls(&self) -> Result<Stalls> {
        let ticks = |key| self.fields.number(key, 0..=MAX_TICKS).map(Option::unwrap_or_default);
        Ok(Stalls { attacker: ticks("attacker_stall")?, defender: ticks("stall")? })
    }

    fn counter(&mut self) -> Result<Counter> {
        Ok(Counter {
            filter: self.filter()?,
            damage: self.fields.number("damage", DAMAGE)?.unwrap_or(0),
            punish: self.link("punish")?,
            follow_up: self.link("follow_up")?,
            stalls: self.defence_stalls()?,
        })
    }

    fn mitigate(&mut self) -> Result<Mitigate> {
        Ok(Mitigate {
            filter: self.filter()?,
            reduce: self.fields.number("reduce", 0..=100)?.unwrap_or(100),
            hits: self.fields.number("hits", 1..=255)?,
            reaction: self.link("reaction")?,
            stalls: self.defence_stalls()?,
        })
    }

    fn impact(&mut self, default_stalls: [u16; 4]) -> Result<Impact> {
        if let (Some(stun), None) = (self.fields.get("hit_stun"), self.fields.get("reaction")) {
            let help = "add `reaction: HIT_STUN`, naming the action that lasts so long";
            return Err(stun.problem("`hit_stun` is the length of a reaction, and there is none", help));
        }
        let [hit, defender_hit, block, defender_block] = stalls(&self.fields, default_stalls)?;
        Ok(Impact {
            boxes: self.boxes()?,
            damage: self.fields.number("damage", DAMAGE)?.unwrap_or(0),
            chip: self.fields.number("chip", DAMAGE)?.unwrap_or(0),
            tags: self.tags("tags")?,
            reaction: self.link("reaction")?,
            hit_stun: self.fields.number("hit_stun", 1..=MAX_TICKS)?,
            block_stun: self.fields.number("block_stun", 1..=MAX_TICKS)?,
            on_hit: Stalls { attacker: hit, defender: defender_hit },
            on_block: Stalls { attacker: block, defender: defender_block },
            follow_up: self.link("follow_up")?,
            once: self.fields.flag("once")?,
            group: self.text("group")?,
        })
    }
}
