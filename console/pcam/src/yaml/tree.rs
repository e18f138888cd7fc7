//! YAML as a tree that remembers where each part is written.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};
use core::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, Span, StrInput, StructureStyle};

use super::error::{Problem, Result};

/// The most that all files together may come to with their aliases written out, in bytes of memory.
pub(super) const BUDGET: usize = 64 << 20;
const MAX_DEPTH: usize = 16;
const MAX_SCALAR: usize = 1024;

#[derive(Clone)]
pub(super) struct Node {
    pub line: u32,
    /// The bytes that define it. For an alias, those of its anchor.
    pub span: Range<usize>,
    /// The bytes that stand for it in its parent.
    pub here: Range<usize>,
    pub kind: Kind,
    /// Whether a collection is written in brackets.
    pub flow: bool,
    /// Where a collection's last child ends; just inside the bracket if it has none.
    pub content_end: usize,
}

impl Node {
    pub fn is_alias(&self) -> bool {
        !self.here.is_empty() && self.here != self.span
    }
}

#[derive(Clone)]
pub(super) enum Kind {
    Null,
    Scalar { text: String, quoted: bool },
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone)]
pub(super) struct Entry {
    pub key: String,
    pub line: u32,
    pub value: Node,
    /// Whether it came by a `<<` merge.
    pub merged: bool,
}

/// The top-level entries of every document in `text`.
pub(super) fn parse(text: &str, budget: &mut usize) -> Result<Vec<Entry>> {
    let mut reader = Reader { text, parser: Parser::new_from_str(text), anchors: BTreeMap::new(), budget };
    let mut entries = Vec::new();
    loop {
        match reader.next()? {
            (Event::StreamEnd { .. }, _) => return Ok(entries),
            (event, span) if event.is_node() => match reader.node(event, span, 0)? {
                Node { kind: Kind::Map(more), .. } => entries.extend(more),
                Node { kind: Kind::Null, .. } => {}
                Node { line, .. } => {
                    let help = "start each action with `NAME:` and indent its keys under it";
                    return Err(Problem::new(line, "an action file maps names to actions", help));
                }
            },
            _ => {}
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    /// Each with what a copy of it costs.
    anchors: BTreeMap<usize, (Node, usize)>,
    budget: &'a mut usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span)> {
        const HELP: &str = "indent with spaces, put a space after each colon, and close every bracket and quote";
        match self.parser.next() {
            Some(Ok(event)) => Ok(event),
            Some(Err(error)) => {
                let mut line = error.marker().line().min(self.text.lines().count()).max(1);
                // The parser blames a tab on the value before it.
                if error.info().contains("tab") {
                    line += self.text.lines().skip(line - 1).position(|text| text.contains('\t')).unwrap_or(0);
                }
                Err(Problem::new(line as u32, format!("not valid YAML: {}", error.info()), HELP))
            }
            None => Err(Problem::new(1, "not valid YAML: it ends too soon", HELP)),
        }
    }

    fn spend(&mut self, cost: usize, line: u32) -> Result<()> {
        let too_big = || Problem::new(line, "the action files are too large", "they may take 64 MiB once loaded");
        *self.budget = self.budget.checked_sub(cost).ok_or_else(too_big)?;
        Ok(())
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node> {
        let (line, bytes) = (span.start.line() as u32, span.byte_range().unwrap_or_default());
        if depth > MAX_DEPTH {
            return Err(Problem::new(line, "this is nested too deeply", "check the brackets and indentation above"));
        }
        let budget_before = *self.budget;
        self.spend(size_of::<Entry>(), line)?;
        let mut node = Node {
            line,
            span: bytes.clone(),
            here: bytes.clone(),
            kind: Kind::Null,
            flow: false,
            content_end: bytes.start + 1,
        };
        let anchor = match event {
            Event::Alias { anchor_id, .. } => {
                let inside_itself = || Problem::new(line, "an alias is inside its own anchor", "write the value out");
                let cost = self.anchors.get(&anchor_id).ok_or_else(inside_itself)?.1;
                self.spend(cost, line)?;
                return Ok(Node { here: bytes, ..self.anchors[&anchor_id].0.clone() });
            }
            Event::Scalar { value, style, anchor_id, .. } => {
                if value.len() > MAX_SCALAR {
                    return Err(Problem::new(
                        line,
                        "this value is too long",
                        format!("keep it under {MAX_SCALAR} bytes"),
                    ));
                }
                self.spend(value.len(), line)?;
                let quoted = !matches!(style, ScalarStyle::Plain { .. });
                if quoted || !matches!(&*value, "" | "~" | "null" | "Null" | "NULL") {
                    node.kind = Kind::Scalar { text: value.into_owned(), quoted };
                }
                anchor_id
            }
            Event::SequenceStart { style, anchor_id, .. } => {
                node.flow = style == StructureStyle::Flow;
                node.kind = Kind::List(self.children(&mut node, depth)?);
                anchor_id
            }
            Event::MappingStart { style, anchor_id, .. } => {
                node.flow = style == StructureStyle::Flow;
                node.kind = Kind::Map(pair_up(self.children(&mut node, depth)?)?);
                anchor_id
            }
            _ => 0,
        };
        if anchor != 0 {
            let cost = budget_before - *self.budget;
            self.spend(cost, line)?;
            self.anchors.insert(anchor, (node.clone(), cost));
        }
        Ok(node)
    }

    /// Reads to the end of a collection, and extends its span.
    fn children(&mut self, parent: &mut Node, depth: usize) -> Result<Vec<Node>> {
        let mut children = Vec::new();
        loop {
            let (event, span) = self.next()?;
            if event.is_node() {
                let child = self.node(event, span, depth + 1)?;
                if !child.here.is_empty() {
                    parent.content_end = child.here.end;
                }
                children.push(child);
            } else if matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                let bracket = span.byte_range().filter(|_| parent.flow);
                parent.span.end = bracket.map_or(parent.content_end, |bracket| bracket.start + 1);
                parent.here = parent.span.clone();
                return Ok(children);
            }
        }
    }
}

/// Keys and values in turn, as entries. Those from `<<` merges come last, unless they are overridden.
fn pair_up(children: Vec<Node>) -> Result<Vec<Entry>> {
    let (mut entries, mut sources) = (Vec::new(), Vec::new());
    let mut children = children.into_iter();
    while let (Some(key), Some(mut value)) = (children.next(), children.next()) {
        let Kind::Scalar { text, .. } = key.kind else {
            return Err(Problem::new(key.line, "a key must be a plain word", "check the brackets and colons here"));
        };
        if value.here.is_empty() {
            value.line = key.line;
            value.span = key.here.end..key.here.end;
        }
        match value.kind {
            Kind::List(items) if text == "<<" => sources.extend(items),
            _ if text == "<<" => sources.push(value),
            _ => entries.push(Entry { key: text, line: key.line, value, merged: false }),
        }
    }
    if !sources.is_empty() {
        let mut taken: BTreeSet<String> = entries.iter().map(|entry| entry.key.to_lowercase()).collect();
        for source in sources {
            let Kind::Map(more) = source.kind else {
                return Err(Problem::new(source.line, "`<<` merges only mappings", "write `<<: *anchor`"));
            };
            let fresh = more.into_iter().filter(|entry| taken.insert(entry.key.to_lowercase()));
            entries.extend(fresh.map(|entry| Entry { merged: true, ..entry }));
        }
    }
    Ok(entries)
}
