//! Compiles table constructors.

use super::function::Compiler;
use crate::heap::MAX_FIELDS;
use crate::opcode::{Count, Op, Operand, Reg, Text};
use crate::syntax::Parsed;
use crate::syntax::ast::{Entry, Expr, Literal};

/// The most values that wait in registers at a time.
const BATCH: usize = 48;

impl<'a> Compiler<'a> {
    pub fn table(&mut self, entries: &'a [Entry<'a>], line: u32, to: Reg) -> Parsed<()> {
        let (name, first) = (self.naming.take(), self.free());
        let (entries, open) = match entries {
            [rest @ .., Entry { key: None, value }] if value.is_open() => (rest, Some(*value)),
            _ => (entries, None),
        };
        let item_room = entries.iter().filter(|entry| entry.key.is_none()).count() as u32;
        let field_room = entries.iter().filter_map(|entry| self.field_name(entry)).count().min(MAX_FIELDS) as u8;

        // The leading named fields, and the items right after them, go into the table as it is made. Nested
        // constructors get fewer registers each, so that deep ones still compile.
        let batch = BATCH.min((224usize.saturating_sub(first.0.into())) / 4);
        let mut layout = Vec::new();
        for entry in entries.iter().take(batch) {
            let Some(field) = self.field_name(entry).filter(|field| !layout.contains(field)) else { break };
            layout.push(field);
        }
        let items = entries.iter().take(batch).skip(layout.len()).take_while(|entry| entry.key.is_none()).count();
        let (leading, rest) = entries.split_at(layout.len() + items);
        for entry in leading {
            self.name_entry(name.as_deref(), entry);
            self.push(entry.value)?;
        }
        let (fields, next_layout) = (layout.len() as u8, self.layouts.len() as u32);
        let layout = *self.layouts.entry(layout.into()).or_insert(next_layout);
        let table = if rest.is_empty() && open.is_none() { to } else { first };
        self.line = line;
        self.emit(Op::NewTable { to: table, first, layout, fields, items: items as u8, field_room, item_room });
        self.hold(first, 1)?;

        let mut start = items as u32;
        for entry in rest {
            let Some(key) = entry.key else {
                if usize::from(self.push(entry.value)?.0 - table.0) >= batch {
                    self.store_items(table, &mut start)?;
                }
                continue;
            };
            let (base, key) = (self.free(), self.operand(key)?);
            self.name_entry(name.as_deref(), entry);
            let from = self.operand(entry.value)?;
            self.emit(Op::SetIndex { table, key, from });
            self.release(base);
        }
        if let Some(open) = open {
            self.push_results(open, Some(Count::Open))?;
            self.emit(Op::SetList { table, count: Count::Open, start });
            self.hold(table, 1)?;
        } else if self.free().0 > first.0 + 1 {
            self.store_items(table, &mut start)?;
        }
        self.copy(to, Operand::Reg(table));
        Ok(())
    }

    /// Stores the items that wait in the registers after `table`.
    fn store_items(&mut self, table: Reg, start: &mut u32) -> Parsed<()> {
        let count = self.free().0 - table.0 - 1;
        self.emit(Op::SetList { table, count: Count::Fixed(count), start: *start });
        *start += u32::from(count);
        self.hold(table, 1)
    }

    fn field_name(&self, entry: &Entry) -> Option<Text> {
        match entry.key {
            Some(Expr::Literal(Literal::Text(name))) if self.is_short(name) => Some(name),
            _ => None,
        }
    }

    fn name_entry(&mut self, table_name: Option<&str>, entry: &Entry<'a>) {
        if let Some(field) = self.field_name(entry) {
            self.offer_name(entry.value, |this| {
                let field = this.tree.texts.string(field);
                Some(table_name.map_or(field.clone(), |table| format!("{table}.{field}")))
            });
        }
    }
}
