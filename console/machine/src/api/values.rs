//! Reading and making the Lua values that several modules share.

use std::borrow::Cow;

use prometeu_vm::{Argument, Heap, IntoValue, Mismatch, Result, Table, Value};

/// A table of what `convert` makes of each item, at a cycle an item.
pub fn list<T, V: IntoValue>(
    heap: &mut Heap,
    items: impl IntoIterator<Item = T>,
    mut convert: impl FnMut(&mut Heap, T) -> Result<V>,
) -> Result<Table> {
    let items = items.into_iter();
    let table = heap.new_table(items.size_hint().0, 0)?;
    for (index, item) in (1..).zip(items) {
        let value = convert(heap, item)?;
        heap.charge(1);
        heap.set_index(table, index, value)?;
    }
    Ok(table)
}

/// Text to give to a cart, which need not be `'static`.
#[derive(Clone, Copy)]
pub struct Text<'a>(pub &'a str);

impl IntoValue for Text<'_> {
    const TYPE: &'static str = "string";

    fn into_value(self, heap: &mut Heap) -> Result<Value> {
        heap.new_string(self.0.as_bytes()).map(Value::from)
    }
}

/// The start of a cart's string, so that a message or a search takes the same time however long that is.
pub fn excerpt(bytes: &[u8], longest: usize) -> Cow<'_, str> {
    String::from_utf8_lossy(&bytes[..bytes.len().min(longest)])
}

/// Reads a value out of a table as if it were an argument, or says what is wrong with it.
pub fn field<'a, T: Argument<'a>>(heap: &'a Heap, value: Value) -> Result<T, String> {
    T::read(heap, value).map_err(|mismatch| match mismatch {
        Mismatch::Type => format!("{} expected, got {}", T::TYPE, value.type_name()),
        Mismatch::Invalid(cause) => cause,
    })
}

/// The id of a handle of this class.
#[inline(always)]
pub fn handle(value: Value, class: u16) -> Option<u32> {
    value.as_handle().filter(|handle| handle.class == class).map(|handle| handle.id)
}

/// Makes a wrapper of a handle's id both an argument and a result. The id may have a wrapper of its own, and a
/// function may say what is wrong with any other value.
macro_rules! handle_type {
    ($type:ident $(($id:ident))?, $name:literal, $class:expr) => {
        $crate::api::values::handle_type!($type $(($id))?, $name, $class, |_| prometeu_vm::Mismatch::Type);
    };
    ($type:ident $(($id:ident))?, $name:literal, $class:expr, $mismatch:expr) => {
        impl prometeu_vm::Argument<'_> for $type {
            const TYPE: &'static str = $name;

            #[inline(always)]
            fn read(_: &prometeu_vm::Heap, value: prometeu_vm::Value) -> Result<Self, prometeu_vm::Mismatch> {
                $crate::api::values::handle(value, $class)$(.map($id))?.map(Self).ok_or_else(|| $mismatch(value))
            }
        }

        impl prometeu_vm::IntoValue for $type {
            const TYPE: &'static str = $name;

            fn into_value(self, _: &mut prometeu_vm::Heap) -> prometeu_vm::Result<prometeu_vm::Value> {
                let Self(id) = self;
                $(let $id(id) = id;)?
                Ok(prometeu_vm::Handle { class: $class, id }.into())
            }
        }
    };
}
pub(crate) use handle_type;
