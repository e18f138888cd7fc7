//! An action as lines of text.

use prometeu_pcam::{ActionId, Cancel, Conditions, Effect, Library, Link, PHASES, Phases, Tags, Timing, Window, Wrap};

/// A heading, the frame data, and a row of 24 steps for each window and cancel.
pub fn describe(library: &Library, id: ActionId) -> String {
    let action = &library[id];
    let wrap = match &action.wrap {
        Wrap::Nest(child) => format!("nest {}", child.name),
        other => other.name().into(),
    };
    let mut lines = vec![
        format!("{}: {} ticks, {wrap}", action.name, action.timing.ticks()),
        format!("  {}", library.frame_data(id)),
        row("phase", |phase| phase.to_string(), ""),
    ];
    if action.timing != Timing::default() {
        lines.push(row("ticks", |phase| action.timing.length(phase).to_string(), ""));
    }
    let bar = |label: &str, phases: Phases, note: &str| {
        row(
            label,
            |phase| if phases.contains(phase) { "##" } else { "." }.into(),
            &format!("{:<5}  {note}", format!("{phases:#}")),
        )
    };
    lines.push(bar("ACTIVE", action.active_phases(), "").replace("##", "=="));
    lines
        .extend(action.windows.iter().map(|window| bar(window.property().name(), window.phases, &particulars(window))));
    lines.extend(action.cancels.iter().map(|cancel| bar("cancel", cancel.phases, &targets(cancel))));
    lines.join("\n") + "\n"
}

fn row(label: &str, cell: impl Fn(u8) -> String, note: &str) -> String {
    let cells: Vec<_> = (0..PHASES).map(|phase| format!("{:>2}", cell(phase))).collect();
    format!("  {label:<8} {}  {note}", cells.join(" ")).trim_end().into()
}

fn targets(cancel: &Cancel) -> String {
    let into: Vec<_> =
        cancel.into.iter().map(|target| if target.pattern == "*" { "any" } else { &target.pattern }).collect();
    let on = if cancel.on == Conditions::default() { String::new() } else { format!(" on {}", cancel.on) };
    format!("into {}{on}", into.join(", "))
}

/// What sets a window apart from a plain one of its property.
fn particulars(window: &Window) -> String {
    let number = |key: &str, value: u32| (value > 0).then(|| format!("{key} {value}"));
    let link = |key: &str, link: &Option<Link>| link.as_ref().map(|link| format!("{key} {}", link.name));
    let tags = |key: &str, tags: &Tags| (!tags.names.is_empty()).then(|| format!("{key} {}", tags.names.join("+")));
    let mut parts = vec![window.name.clone(), number("damage", window.damage())];
    parts.extend(match &window.effect {
        Effect::Impact(impact) => vec![
            number("chip", impact.chip),
            tags("tags", &impact.tags),
            link("reaction", &impact.reaction),
            impact.once.then(|| "once".into()),
        ],
        Effect::Counter(counter) => vec![link("punish", &counter.punish)],
        Effect::Mitigate(mitigate) => vec![
            (mitigate.reduce < 100).then(|| format!("reduce {}", mitigate.reduce)),
            number("hits", mitigate.hits.unwrap_or(0).into()),
            link("block into", &mitigate.reaction),
        ],
        Effect::Hurtbox { extra, .. } => vec![extra.then(|| "extra".into())],
        Effect::Void(_) | Effect::Marker => Vec::new(),
    });
    parts.extend(
        window
            .filter()
            .into_iter()
            .flat_map(|filter| [tags("against", &filter.against), tags("except", &filter.except)]),
    );
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
