//! The files of a script, kept so that an error can show its line.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use prometeu_cart::{Diagnostic, plain_text, refuse_utf16};
use prometeu_machine::{Fault, Place};
use prometeu_vm::{Chunk, Failure, MAX_SOURCE, Source, SyntaxError, compile};

/// Every source that has been read, by the name that messages give it.
#[derive(Default)]
pub struct Sources(HashMap<String, Arc<[u8]>>);

impl Sources {
    /// Reads a file. One that is too long to compile is read only far enough to show that.
    pub fn read(&mut self, path: &Path) -> io::Result<Source> {
        let mut bytes = Vec::new();
        File::open(path)?.take(2 * MAX_SOURCE as u64).read_to_end(&mut bytes)?;
        refuse_utf16(&bytes).map_err(|error| io::Error::other(Diagnostic { line: None, ..error }))?;
        // As for lua5.4, a plain script may hold any bytes.
        let plain = plain_text(&bytes);
        let text = plain.as_ref().map_or(&bytes[..], |text| text.as_bytes());
        let source = Source { path: path.display().to_string(), text: text.into() };
        self.0.insert(source.path.clone(), source.text.clone());
        Ok(source)
    }

    /// Reads and compiles a file.
    pub fn compile_file(&mut self, path: &Path) -> anyhow::Result<Arc<Chunk>> {
        let source = self.read(path).with_context(|| format!("cannot read {}", path.display()))?;
        self.compile_text(&source.path, source.text)
    }

    /// Compiles a source under a name.
    pub fn compile_text(&mut self, name: &str, text: Arc<[u8]>) -> anyhow::Result<Arc<Chunk>> {
        self.0.insert(name.into(), text.clone());
        compile(name, &text).map_err(|SyntaxError { file, line, message, hint }| {
            self.explain(Failure { message, file, line, hint, traceback: Vec::new() })
        })
    }

    /// The text of a source that has been read.
    pub fn text(&self, name: &str) -> Option<String> {
        self.0.get(name).map(|text| String::from_utf8_lossy(text).into_owned())
    }

    /// A failure as a cart's fault is shown: with its source line, hint and traceback.
    pub fn explain(&self, Failure { message, file, line, hint, traceback }: Failure) -> anyhow::Error {
        let index = (line as usize).wrapping_sub(1);
        let source_line = self.text(&file).and_then(|text| Some(text.lines().nth(index)?.to_owned()));
        let place = (line > 0).then_some(Place { file, line });
        let fault = Fault { message, frame: 0, place, source_line, traceback: Vec::new(), hint };
        let heading = if traceback.is_empty() { "" } else { "\ntraceback:" };
        anyhow!("{fault}{heading}{}", traceback.iter().map(|frame| format!("\n  {frame}")).collect::<String>())
    }
}
