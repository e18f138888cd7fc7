//! Changing an action file by the fewest bytes, so that comments, order and layout stay as the author left them.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::{cmp::Reverse, ops::Range};

use super::{
    error::{Error, Problem},
    tree::{self, Entry, Kind, Node},
};
use crate::{Phases, Property, Rect};

/// A change to one action. Windows are numbered from 0, in the order written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Moves or resizes a window.
    Phases(usize, Phases),
    /// Changes one of a window's boxes, numbered from 0.
    Box(usize, usize, Rect),
    /// Sets one of a window's numbers, such as `damage`.
    Number(usize, &'static str, i64),
    /// Adds a window after the others. The box is for the properties that need one.
    Add(Property, Phases, Rect),
    /// Takes a window away.
    Remove(usize),
}

/// Bytes of the text, and what takes their place.
type Splice = (Range<usize>, String);

/// Whether the action is written in this text.
pub fn defines(text: &str, action: &str) -> bool {
    text.contains(action)
        && tree::parse(text, &mut { tree::BUDGET }).is_ok_and(|entries| entries.iter().any(|entry| entry.key == action))
}

/// The text of `file` with one change.
///
/// A value that a window takes from an anchor is overridden in that window. A change to an anchor, or inside a
/// whole list of windows taken from one, also reaches the other actions that use it.
///
/// The result is not checked: [`load`](super::load) it before relying on it.
pub fn edit(file: &str, text: &str, action: &str, edit: &Edit) -> Result<String, Error> {
    let entries = tree::parse(text, &mut { tree::BUDGET }).map_err(|problem| problem.in_file(file))?;
    let entry = entries.iter().find(|entry| entry.key == action);
    let mut splices = entry.and_then(|entry| Editor { text }.splices(&entry.value, edit)).ok_or_else(|| {
        let cause = format!("this part of {action} cannot be changed in place");
        Problem::new(entry.map_or(1, |entry| entry.line), cause, "write its `windows` as a list").in_file(file)
    })?;
    splices.sort_by_key(|(bytes, _)| Reverse(bytes.start));
    splices.dedup_by_key(|(bytes, _)| bytes.start);
    let mut text = String::from(text);
    for (bytes, replacement) in splices {
        text.replace_range(bytes, &replacement);
    }
    Ok(text)
}

fn entry<'a>(map: &'a Node, key: &str) -> Option<&'a Entry> {
    let Kind::Map(entries) = &map.kind else { return None };
    entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
}

fn get<'a>(map: &'a Node, key: &str) -> Option<&'a Node> {
    entry(map, key).map(|entry| &entry.value)
}

/// The value of `key`, if it is written in this very mapping.
fn own<'a>(map: &'a Node, key: &str) -> Option<&'a Node> {
    entry(map, key).filter(|entry| !entry.merged && !map.is_alias()).map(|entry| &entry.value)
}

fn items(list: &Node) -> Option<&[Node]> {
    if let Kind::List(items) = &list.kind { Some(items) } else { None }
}

fn new_window(property: Property, phases: Phases, Rect { x, y, w, h }: Rect) -> String {
    let rest = match property {
        Property::Impact => format!(", damage: 10, box: [{x}, {y}, {w}, {h}]"),
        Property::Hurtbox => format!(", box: [{x}, {y}, {w}, {h}]"),
        Property::Marker => ", name: marker".into(),
        Property::Void | Property::Counter | Property::Mitigate => String::new(),
    };
    format!("{{property: {}, phases: {phases:#}{rest}}}", property.name())
}

struct Editor<'a> {
    text: &'a str,
}

impl Editor<'_> {
    fn splices(&self, action: &Node, edit: &Edit) -> Option<Vec<Splice>> {
        let windows = get(action, "windows");
        let window = |index: usize| windows.and_then(|list| items(list).map_or(Some(list), |items| items.get(index)));
        Some(match *edit {
            Edit::Phases(index, phases) => vec![self.set(window(index)?, "phases", &format!("{phases:#}"))?],
            Edit::Number(index, key, number) => vec![self.set(window(index)?, key, &number.to_string())?],
            Edit::Box(index, nth, rect) => self.set_box(window(index)?, nth, rect)?,
            Edit::Add(property, phases, rect) => self.add(action, windows, &new_window(property, phases, rect))?,
            Edit::Remove(index) => vec![self.remove(windows?, items(windows?)?.get(index)?)?],
        })
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |length| at + length)
    }

    /// The start of the line with the dash of a block list's item, and that dash's column.
    fn dash(&self, item: &Node) -> Option<(usize, usize)> {
        let mut start = self.line_start(item.here.start);
        loop {
            let line = &self.text[start..];
            let column = line.len() - line.trim_start_matches(' ').len();
            if line[column..].starts_with('-') {
                return Some((start, column));
            }
            start = self.line_start(start.checked_sub(1)?);
        }
    }

    /// Lines at `column`, after the line that `at` is in, ended as the file's others are.
    fn lines_after(&self, at: usize, column: usize, lines: &[&str]) -> Splice {
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let end = self.line_end(at);
        (end..end, lines.iter().flat_map(|line| [newline.into(), format!("{:column$}{line}", "")]).collect())
    }

    /// The column of a block mapping's keys.
    fn column(&self, map: &Node) -> usize {
        map.span.start - self.line_start(map.span.start)
    }

    fn set(&self, map: &Node, key: &str, value: &str) -> Option<Splice> {
        Some(match own(map, key) {
            Some(old) if old.span.is_empty() => (self.after_colon(old)?, format!(" {value}")),
            Some(old) => (old.here.clone(), value.into()),
            None if map.is_alias() => {
                (map.here.clone(), format!("{{<<: {}, {key}: {value}}}", &self.text[map.here.clone()]))
            }
            None if map.flow => (map.content_end..map.content_end, format!(", {key}: {value}")),
            None => self.lines_after(map.content_end, self.column(map), &[&format!("{key}: {value}")]),
        })
    }

    fn set_box(&self, window: &Node, nth: usize, Rect { x, y, w, h }: Rect) -> Option<Vec<Splice>> {
        let numbers = [x, y, w, h].map(|number| number.to_string());
        let single = get(window, "box").is_some();
        let key = if single { "box" } else { "boxes" };
        let value = get(window, key)?;
        let boxes = if single { core::slice::from_ref(value) } else { items(value)? };
        let target = boxes.get(nth)?;
        if own(window, key).is_some() && !value.is_alias() && !target.is_alias() {
            return Some(items(target)?.iter().map(|node| node.here.clone()).zip(numbers).collect());
        }
        let written = format!("[{}]", numbers.join(", "));
        if own(window, key).is_some() && (single || !value.is_alias()) {
            return Some(vec![(target.here.clone(), written)]);
        }
        let copy = |node| {
            Some(items(node)?.iter().map(|number| &self.text[number.span.clone()]).collect::<Vec<_>>().join(", "))
        };
        let mut all = boxes.iter().map(|node| Some(format!("[{}]", copy(node)?))).collect::<Option<Vec<_>>>()?;
        all[nth] = written;
        Some(vec![self.set(window, key, &if single { all.concat() } else { format!("[{}]", all.join(", ")) })?])
    }

    /// Where a value that was left out would go.
    fn after_colon(&self, absent: &Node) -> Option<Range<usize>> {
        let at = absent.span.end + self.text[absent.span.end..].find(':')? + 1;
        Some(at..at)
    }

    fn add(&self, action: &Node, windows: Option<&Node>, window: &str) -> Option<Vec<Splice>> {
        let item = format!("  - {window}");
        let Some(list) = windows.filter(|list| !(action.flow && matches!(list.kind, Kind::Null))) else {
            return Some(vec![match action.flow {
                true => self.set(action, "windows", &format!("[{window}]"))?,
                false => self.lines_after(action.content_end, self.column(action), &["windows:", &item]),
            }]);
        };
        Some(match &list.kind {
            Kind::List(items) if list.flow => {
                let separator = if items.is_empty() { "" } else { ", " };
                vec![(list.content_end..list.content_end, format!("{separator}{window}"))]
            }
            Kind::List(items) => vec![self.lines_after(list.content_end, self.dash(items.first()?)?.1, &[&item[2..]])],
            Kind::Null => {
                vec![self.lines_after(list.span.end, self.column(action), &[&item]), (list.span.clone(), String::new())]
            }
            Kind::Map(_) | Kind::Scalar { .. } => return None,
        })
    }

    fn remove(&self, list: &Node, item: &Node) -> Option<Splice> {
        let Range { start, end } = item.here;
        let bytes = if !list.flow {
            // With the line break before it, so that a file's last line stays as it ended.
            let before = self.text[..self.dash(item)?.0].strip_suffix('\n')?;
            before.trim_end_matches('\r').len()..self.line_end(end)
        } else if let Some(rest) = self.text[end..].trim_start().strip_prefix(',') {
            start..self.text.len() - rest.trim_start_matches(' ').len()
        } else {
            self.text[..start].trim_end_matches(' ').strip_suffix(',').map_or(start, str::len)..end
        };
        Some((bytes, String::new()))
    }
}
