//! Events and definitions as Lua tables.

use prometeu_pcam::{ActionId, Contact, Data, Event, Library, Value as Field, Window};
use prometeu_vm::{Heap, IntoValue, Result, Table, Value};

use super::ActorHandle;
use super::arguments::Area;
use crate::api::values::{Text, list};

/// The cycles for each field that is set, on top of its memory.
const FIELD: u64 = 3;

/// The `kind` of each sort of event.
pub const KINDS: [&str; 6] = ["started", "ended", "entered", "left", "contact", "refused"];

pub fn kind(event: &Event) -> usize {
    match event {
        Event::Started(..) => 0,
        Event::Ended(..) => 1,
        Event::Entered(..) => 2,
        Event::Left(..) => 3,
        Event::Contact(_) => 4,
        Event::Refused(_) => 5,
    }
}

/// A table with these fields.
macro_rules! record {
    ($heap:ident, { $($key:ident: $value:expr),* $(,)? }) => {{
        let count = [$(stringify!($key)),*].len();
        let table = $heap.new_table(0, count)?;
        $heap.charge(FIELD * count as u64);
        $(
            let value = $value;
            $heap.set_field(table, stringify!($key), value)?;
        )*
        table
    }};
}

pub fn field(heap: &mut Heap, value: &Field) -> Result<Value> {
    heap.charge(1);
    match value {
        Field::Integer(integer) => Ok((*integer).into()),
        Field::Boolean(boolean) => Ok((*boolean).into()),
        Field::Text(text) => Text(text).into_value(heap),
        Field::List(items) => list(heap, items, field).map(Value::from),
    }
}

fn data(heap: &mut Heap, data: &Data) -> Result<Table> {
    let table = heap.new_table(0, data.len())?;
    for (key, value) in data {
        let value = field(heap, value)?;
        heap.charge(FIELD + key.len() as u64 / 32);
        heap.set_field(table, key, value)?;
    }
    Ok(table)
}

fn tags(heap: &mut Heap, window: &Window, behind: bool) -> Result<Table> {
    let written = window.impact().into_iter().flat_map(|impact| &impact.tags.names).map(String::as_str);
    let table = heap.new_table(0, 0)?;
    for tag in written.chain(behind.then_some(prometeu_pcam::Tags::BEHIND)) {
        heap.charge(FIELD + tag.len() as u64 / 32);
        heap.set_field(table, tag, true)?;
    }
    Ok(table)
}

/// `who` is the event's actor; for a contact, the attacker and the defender.
pub fn event(heap: &mut Heap, library: &Library, event: &Event, who: [ActorHandle; 2]) -> Result<Table> {
    let (kind, actor) = (KINDS[kind(event)], who[0]);
    let name = |action: ActionId| Text(&library[action].name);
    Ok(match *event {
        Event::Started(_, action) => record!(heap, { kind: kind, actor: actor, action: name(action) }),
        Event::Ended(_, action, why) => {
            record!(heap, { kind: kind, actor: actor, action: name(action), reason: why.name() })
        }
        Event::Entered(_, id) | Event::Left(_, id) => record!(heap, {
            kind: kind,
            actor: actor,
            action: name(id.action),
            property: library[id].property().name(),
            name: library[id].name.as_deref().map(Text),
            data: matches!(event, Event::Entered(..)).then(|| data(heap, &library[id].data)).transpose()?,
        }),
        Event::Refused(refusal) => {
            heap.charge(32);
            record!(heap, { kind: kind, actor: actor, action: name(refusal.action), reason: refusal.reason(library) })
        }
        Event::Contact(ref touch) => contact(heap, library, touch, who)?,
    })
}

fn contact(
    heap: &mut Heap,
    library: &Library,
    contact: &Contact,
    [attacker, defender]: [ActorHandle; 2],
) -> Result<Table> {
    let Contact { attack, defence, .. } = *contact;
    let window = &library[contact.window];
    Ok(record!(heap, {
        kind: "contact",
        attacker: attacker,
        defender: defender,
        outcome: contact.outcome.property().name(),
        damage: contact.damage,
        victim: if contact.victim() == contact.attacker { attacker } else { defender },
        blocked: contact.blocked,
        attacker_action: Text(&library[attack.action].name),
        attacker_phase: u32::from(attack.phase),
        x: i64::from(contact.point.0),
        y: i64::from(contact.point.1),
        tags: tags(heap, window, contact.behind)?,
        data: data(heap, &window.data)?,
        defender_action: defence.map(|pose| Text(&library[pose.action].name)),
        defender_phase: defence.map(|pose| u32::from(pose.phase)),
        defender_stage: defence.map(|pose| library[pose.action].stage(pose.phase).name()),
        name: window.name.as_deref().map(Text),
    }))
}

pub fn action(heap: &mut Heap, library: &Library, id: ActionId) -> Result<Table> {
    let (action, frames) = (&library[id], library.frame_data(id));
    Ok(record!(heap, {
        name: Text(&action.name),
        id: id.index(),
        wrap: action.wrap.name(),
        ticks: u32::from(action.timing.ticks()),
        startup: frames.startup,
        active: frames.active,
        data: data(heap, &action.data)?,
        windows: list(heap, &action.windows, window)?,
        recovery: frames.recovery,
        on_hit: frames.on_hit.map(i64::from),
        on_block: frames.on_block.map(i64::from),
    }))
}

fn window(heap: &mut Heap, window: &Window) -> Result<Table> {
    Ok(record!(heap, {
        property: window.property().name(),
        first: u32::from(window.phases.first()),
        last: u32::from(window.phases.last()),
        damage: window.damage(),
        tags: tags(heap, window, false)?,
        boxes: list(heap, window.boxes(), |_, &rect| Ok(Area::from(rect)))?,
        data: data(heap, &window.data)?,
        name: window.name.as_deref().map(Text),
    }))
}
