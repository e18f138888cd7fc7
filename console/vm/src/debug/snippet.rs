//! Code typed at a prompt, compiled so that it sees the program's locals.

use super::inspect::Place;
use crate::compile::compile_text;
use crate::value::Tag;
use crate::{Context, Heap, Value};
use hashbrown::{HashMap, HashSet};

impl Context<'_> {
    /// A function that runs `source`, an expression or statements, among the file-level locals and those of `call`.
    pub(crate) fn load_snippet(&mut self, source: &str, call: Option<usize>) -> Result<Value, String> {
        let words: HashSet<_> = source.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').collect();
        let scopes = [self.locals_of_file(|_| true), self.locals_of_file(|file| file == "main.lua")];
        let variables = scopes.into_iter().flatten().chain(call.into_iter().flat_map(|call| self.variables(call)));
        let variables: HashMap<_, _> = variables.filter(|(name, _)| words.contains(name.as_str())).collect();

        // Declared around the function, the variables become its upvalues, which are then set to the real ones.
        let declarations: String = variables.keys().map(|name| format!("local {name} ")).collect();
        let compile = |prefix: &str| {
            let text = format!("{declarations}return function() {prefix}{source}\nend");
            compile_text("prompt".into(), b"=prompt".into(), text.as_bytes())
        };
        let chunk = compile("return ")
            .or_else(|_| compile(""))
            .map_err(|error| error.hint.map_or(error.message.clone(), |hint| format!("{} ({hint})", error.message)))?;
        let build = |cx: &mut Self| {
            let (globals, proto) = (cx.globals().into(), chunk.protos.len() - 2);
            let main = cx.load(&chunk, globals)?.address();
            let closure = cx.sibling_closure(main, proto)?;
            for (index, upvalue) in chunk.protos[proto].upvalues.iter().enumerate() {
                let cell = match variables.get(&chunk.texts.string(upvalue.name)) {
                    Some(&Place::Cell(cell)) => cell,
                    Some(&place) => {
                        let (cell, value) = (cx.allocate(Heap::BOX_WORDS)?, cx.read(place));
                        cx.init_box(cell, value).address()
                    }
                    None => cx.upvalue(main, 0),
                };
                cx.set_upvalue(closure, index, cell);
            }
            Ok(Value::object(Tag::CLOSURE, closure))
        };
        build(self).map_err(|error: crate::Error| error.to_string())
    }
}
