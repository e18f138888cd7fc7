//! Code typed at a prompt, compiled so that it sees the program's locals.

use super::inspect::Place;
use crate::compile::compile_text;
use crate::value::Tag;
use crate::{Context, Heap, SyntaxError, Value};
use hashbrown::{HashMap, HashSet};

impl Context<'_> {
    /// A function that runs the statements `source` among the file-level locals and the variables of `call`.
    pub(crate) fn load_among_locals(
        &mut self,
        file: &str,
        source: &[u8],
        call: Option<usize>,
    ) -> Result<Value, SyntaxError> {
        let words: HashSet<_> = source.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_').collect();
        let scopes = [self.locals_of_file(|_| true), self.locals_of_file(|file| file == "main.lua")];
        let variables = scopes.into_iter().flatten().chain(call.into_iter().flat_map(|call| self.variables(call)));
        let variables: HashMap<_, _> = variables.filter(|(name, _)| words.contains(name.as_bytes())).collect();

        // Alone, the source gives its syntax errors in its own words. Inside a function, the variables declared around
        // it become its upvalues, which are then set to the real ones.
        let compile = |text: &[u8]| compile_text(file.into(), format!("@{file}").into(), text);
        compile(source)?;
        let declarations: String = variables.keys().map(|name| format!("local {name} ")).collect();
        let chunk = compile(&[declarations.as_bytes(), b"return function(...) ", source, b"\nend"].concat())?;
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
        build(self).map_err(|error: crate::Error| SyntaxError {
            file: file.into(),
            line: 1,
            message: error.to_string(),
            hint: None,
        })
    }
}
