//! Runs Lua on a VM in each of the ways that must not change what it does.

use std::fs;
use std::path::{Path, PathBuf};

use prometeu_vm::{Failure, Host, Options, Outcome, Source, Value, Vm, compile};

/// The folder of the Lua tests, which is also where `require` looks.
pub fn lua_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lua")
}

/// The seed of the generated cases.
pub fn seed() -> i64 {
    std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap())
}

/// A host that keeps what is printed.
#[derive(Default)]
pub struct Recorder {
    pub output: Vec<u8>,
}

impl Host for Recorder {
    fn print(&mut self, line: &[u8]) {
        self.output.extend_from_slice(line);
        self.output.push(b'\n');
    }

    fn module(&mut self, name: &str) -> Result<Source, String> {
        let path = format!("{}.lua", name.replace('.', "/"));
        let text = fs::read(lua_folder().join(&path)).map_err(|error| error.to_string())?;
        Ok(Source { path, text: text.into() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Straight,
    /// A collection at every chance.
    Collecting,
    /// At every chance: a pause, a snapshot, and a restore into another VM.
    Restoring,
    /// Every few thousand cycles: a snapshot that goes through its stored form into a new VM.
    Stored,
    /// At every chance: a pause that empties the caches.
    Uncached,
    /// One instruction at a time, by the generic path.
    Reference,
}

/// What a script did.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub output: String,
    pub cycles: u64,
    pub failure: Option<Failure>,
}

impl Run {
    #[track_caller]
    pub fn passed(self) -> Self {
        assert!(self.failure.is_none(), "{}", self.failure.unwrap());
        self
    }
}

/// A VM that is about to run `source`.
pub fn started(name: &str, source: &[u8], arguments: &[i64], options: Options) -> Vm {
    let mut vm = Vm::new(&[], options);
    let main = vm.load(&compile(name, source).unwrap_or_else(|error| panic!("{error}"))).unwrap();
    vm.start(main, &arguments.iter().map(|&argument| Value::from(argument)).collect::<Vec<_>>());
    vm
}

/// Runs a file of tests/lua.
pub fn run_file(path: &str, arguments: &[i64], mode: Mode) -> Run {
    run_source(path, &fs::read(lua_folder().join(path)).unwrap(), arguments, mode)
}

/// Runs a few lines.
pub fn run(source: &str) -> Run {
    run_source("test.lua", source.as_bytes(), &[], Mode::Straight)
}

pub fn run_source(name: &str, source: &[u8], arguments: &[i64], mode: Mode) -> Run {
    const MOST_CYCLES: u64 = 5_000_000_000;
    let options = || Options {
        collect_always: mode == Mode::Collecting,
        reference: mode == Mode::Reference,
        ..Options::default()
    };
    let (mut vm, mut host) = (started(name, source, arguments, options()), Recorder::default());
    let mut spare = (mode == Mode::Restoring).then(|| (Vm::new(&[], options()), vm.snapshot()));
    let failure = loop {
        assert!(vm.cycles() < MOST_CYCLES, "{}", vm.interrupt("the test does not end"));
        let until = match mode {
            Mode::Restoring | Mode::Uncached => vm.cycles() + 1,
            Mode::Stored => vm.cycles() + 2500 + vm.cycles() / 8,
            _ => MOST_CYCLES,
        };
        match vm.run(&mut host, until) {
            Outcome::Paused => {}
            Outcome::Failed(failure) => break Some(failure),
            Outcome::Finished | Outcome::Exited(_) => break None,
        }
        if let Some((other, snapshot)) = &mut spare {
            vm.snapshot_into(snapshot);
            other.restore(snapshot);
            std::mem::swap(&mut vm, other);
        } else if mode == Mode::Stored {
            let stored = postcard::to_vec(&vm.snapshot()).unwrap();
            vm = Vm::new(&[], options());
            vm.restore(&postcard::from_bytes(&stored).unwrap());
        } else {
            vm.flush_caches();
        }
    };
    Run { output: host.output.escape_ascii().to_string().replace("\\n", "\n"), cycles: vm.cycles(), failure }
}

/// Asserts that a script passes, and does the same in every mode. Extra collections alone may change its cycles.
pub fn assert_same_in_every_mode(path: &str, arguments: &[i64]) {
    let straight = run_file(path, arguments, Mode::Straight).passed();
    for mode in [Mode::Reference, Mode::Uncached, Mode::Restoring, Mode::Stored] {
        assert_eq!(run_file(path, arguments, mode).passed(), straight, "{mode:?}");
    }
    assert_eq!(run_file(path, arguments, Mode::Collecting).passed().output, straight.output);
}

/// What lua5.4 prints for a file of tests/lua, which must pass.
#[cfg(target_os = "linux")]
pub fn output_of_lua(path: &str, arguments: &[i64]) -> String {
    let mut lua = std::process::Command::new("lua5.4");
    lua.current_dir(lua_folder()).arg(path).args(arguments.iter().map(i64::to_string));
    let output = lua.output().expect("lua5.4 is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout.escape_ascii().to_string().replace("\\n", "\n")
}
