//! What a plain script has that a cart does not: the terminal, a clock and the files beside it.

use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::path::{Path, PathBuf};

use prometeu_vm::{Argument, Context, Error, Flow, Host, Library, Rest, Result, Source, Str, Value, View, library};

use super::sources::Sources;

/// The libraries that a script has beside the standard ones.
pub static LIBRARIES: &[&Library] = &[&output::LIBRARY, &process::LIBRARY];

/// The host of a script.
pub struct ScriptHost {
    /// The script and its modules.
    pub sources: Sources,
    folder: PathBuf,
    stdout: BufWriter<Stdout>,
    /// The first failure to write, which the script is not told about.
    problem: Option<io::Error>,
}

impl ScriptHost {
    /// A host whose modules are in the folder of `script`.
    pub fn beside(script: &Path) -> Self {
        let folder = script.parent().map(Path::to_owned).unwrap_or_default();
        Self { sources: Sources::default(), folder, stdout: BufWriter::new(io::stdout()), problem: None }
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.problem.is_none() {
            self.problem = self.stdout.write_all(bytes).err();
        }
    }

    /// Writes out what the script has printed.
    pub fn flush(&mut self) -> io::Result<()> {
        self.problem.take().map_or_else(|| self.stdout.flush(), Err)
    }
}

impl Host for ScriptHost {
    fn print(&mut self, line: &[u8]) {
        self.write(line);
        self.write(b"\n");
    }

    fn module(&mut self, name: &str) -> Result<Source, String> {
        let stem = prometeu_cart::path::normalize(&name.replace('.', "/")).map_err(|refusal| refusal.cause)?;
        let paths = [format!("{stem}.lua"), format!("{stem}/init.lua")].map(|path| self.folder.join(path));
        for path in &paths {
            match self.sources.read(path) {
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                read => return read.map_err(|error| format!("cannot read '{}': {error}", path.display())),
            }
        }
        Err(format!("no file '{}' or '{}'", paths[0].display(), paths[1].display()))
    }
}

/// The terminal.
#[library("io")]
mod output {
    use super::*;

    /// Writes strings and numbers to the standard output, with nothing between or after them.
    #[cost(2)]
    fn write(cx: &mut Context, host: &mut ScriptHost, values: Rest) -> Result<()> {
        for slot in values.slots() {
            Str::prepare(cx, slot)?;
            let text = cx.argument::<Str>(slot)?;
            host.write(cx.bytes(text));
        }
        Ok(())
    }
}

/// The process.
#[library("os")]
mod process {
    use super::*;

    /// The processor time used so far, in seconds.
    #[cost(20)]
    fn clock() -> f64 {
        cpu_time::ProcessTime::now().as_duration().as_secs_f64()
    }

    /// Ends the script with a status: a number, true or nothing for success, or false for failure.
    #[cost(1)]
    fn exit(status: Option<Value>) -> Result<Flow> {
        match status.map(Value::view) {
            None | Some(View::Bool(true)) => Ok(Flow::exit(0)),
            Some(View::Bool(false)) => Ok(Flow::exit(1)),
            _ => match status.and_then(Value::as_number).and_then(|number| number.to_int()) {
                Some(status) => Ok(Flow::exit(status as i32)),
                None => Err(Error::argument(1, "integer or boolean expected")),
            },
        }
    }
}
