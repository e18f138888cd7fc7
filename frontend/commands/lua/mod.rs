//! `prometeu lua`.

mod host;
pub(super) mod sources;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use prometeu_vm::{Options, Outcome, Value, Vm};

use self::host::ScriptHost;

/// The cycles between two flushes of the script's output: some tens of milliseconds at most.
const SLICE: u64 = 5_000_000;

/// Runs a plain Lua script on the PVM.
///
/// There are no frames and no peripherals. The script has the standard library, `arg`, `io.write`, `os.clock`,
/// `os.exit`, and a `require` that looks in its folder.
#[derive(clap::Args)]
pub struct Args {
    /// Lua code to run before the script.
    #[arg(short = 'e', value_name = "CODE")]
    before: Vec<String>,
    /// The script, then the arguments that it gets as `...` and in `arg`.
    #[arg(value_names = ["FILE", "ARG"], required = true, num_args = 1.., trailing_var_arg = true)]
    script: Vec<OsString>,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let path = Path::new(&args.script[0]);
    let mut host = ScriptHost::beside(path);
    let mut chunks = Vec::new();
    for code in args.before {
        chunks.push(host.sources.compile_text("(command line)", code.as_bytes().into())?);
    }
    chunks.push(host.sources.compile_file(path)?);

    let mut vm = Vm::new(host::LIBRARIES, Options::default());
    for chunk in chunks {
        let arguments = set_arguments(&mut vm, &args.script)?;
        let main = vm.load(&chunk)?;
        vm.start(main, &arguments[1..]);
        if let Some(status) = finish(&mut vm, &mut host)? {
            return Ok(status);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Fills the global `arg`, from index 0, and gives its values.
fn set_arguments(vm: &mut Vm, words: &[OsString]) -> prometeu_vm::Result<Vec<Value>> {
    let heap = vm.heap_mut();
    let (globals, arg) = (heap.globals(), heap.new_table(words.len(), 0)?);
    heap.set_field(globals, "arg", arg)?;
    let store = |(index, word): (i64, &OsString)| {
        let value = Value::from(heap.new_string(word.as_encoded_bytes())?);
        heap.set_index(arg, index, value).map(|()| value)
    };
    (0..).zip(words).map(store).collect()
}

/// Runs the call that has been started, and gives the exit status if nothing more is to run.
fn finish(vm: &mut Vm, host: &mut ScriptHost) -> anyhow::Result<Option<ExitCode>> {
    loop {
        let outcome = vm.run(host, vm.cycles() + SLICE);
        match host.flush() {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(Some(ExitCode::SUCCESS)),
            flushed => flushed.context("cannot write the script's output")?,
        }
        match outcome {
            Outcome::Paused => {}
            Outcome::Finished => return Ok(None),
            Outcome::Exited(status) => return Ok(Some(ExitCode::from(status as u8))),
            Outcome::Failed(failure) => return Err(host.sources.explain(failure)),
        }
    }
}
