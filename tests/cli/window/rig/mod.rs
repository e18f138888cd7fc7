//! Runs the binary on a virtual X server, with a software GPU and no other hardware than a test gives it.

mod drag;
pub mod gamepad;
pub mod gpu;
pub mod speaker;
pub mod wayland;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::sandbox::{Image, Outcome, PROMETEU, Sandbox};

/// Long enough for a loaded machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
pub const SETTINGS: &str = "home/.config/prometeu/settings.toml";
pub const DATA: &str = "home/.local/share/prometeu";

/// Lines of output, and when each came.
type Lines = Arc<Mutex<Vec<(Instant, String)>>>;

/// A program and its children, which end when this is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        command.process_group(0).stdout(Stdio::piped());
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs it")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            _ = kill_process_group(Pid::from_child(&self.0), Signal::TERM);
            _ = self.0.wait();
        }
    }
}

pub struct Rig {
    console: Option<Process>,
    _server: Process,
    pub display: String,
    stdout: Lines,
    stderr: Lines,
    readers: Vec<thread::JoinHandle<()>>,
    pub sandbox: Sandbox,
    _turn: File,
}

impl Rig {
    /// Starts the X server. Rigs take turns, because software rendering needs a core.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let turn = File::create(concat!(env!("CARGO_TARGET_TMPDIR"), "/rig.lock")).unwrap();
        turn.lock().unwrap();
        let arguments = ["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Process::spawn(Command::new("Xvfb").args(arguments).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        let sandbox = Sandbox::with(files);
        sandbox.write("alsa.conf", "");
        let (stdout, stderr, readers) = Default::default();
        Self {
            console: None,
            _server: server,
            display: format!(":{number}"),
            stdout,
            stderr,
            readers,
            sandbox,
            _turn: turn,
        }
    }

    /// A rig that is playing `main.lua`, and has the keyboard.
    pub fn playing(cart: &str) -> Self {
        let mut rig = Self::new(&[("main.lua", cart)]);
        rig.start(&["run", "main.lua"], &[]);
        rig.focus();
        rig
    }

    /// Any program, set to run on the rig.
    pub fn command(&self, program: &str) -> Command {
        let mut command = self.sandbox.command(program);
        command.env("DISPLAY", &self.display).env("ALSA_CONFIG_PATH", self.sandbox.path("alsa.conf"));
        command.env("TMPDIR", self.sandbox.path("")).env("XDG_RUNTIME_DIR", self.sandbox.path(""));
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Starts the binary. It sees a gamepad only if [`gamepad::plug_in`] was called.
    pub fn start(&mut self, args: &[&str], environment: &[(&str, &str)]) {
        let mut command = self.command("umockdev-run");
        command.args(gamepad::arguments(&self.sandbox)).args(["--", PROMETEU]).args(args).stderr(Stdio::piped());
        let mut console = Process::spawn(command.envs(environment.iter().copied()));
        (self.stdout, self.stderr) = Default::default();
        self.readers = vec![
            collect(console.0.stdout.take().unwrap(), self.stdout.clone()),
            collect(console.0.stderr.take().unwrap(), self.stderr.clone()),
        ];
        self.console = Some(console);
    }

    /// Tries until `check` gives something.
    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, mut check: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = check() {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "no {what}\nstdout:\n{}stderr:\n{}", self.stdout(), self.stderr());
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits until the cart has printed `text`.
    #[track_caller]
    pub fn wait_for_print(&self, text: &str) {
        self.wait_for(&format!("print of {text:?}"), || self.stdout().contains(text).then_some(()));
    }

    /// Waits until the console has said `text`.
    #[track_caller]
    pub fn wait_for_notice(&self, text: &str) {
        self.wait_for(&format!("notice of {text:?}"), || self.stderr().contains(text).then_some(()));
    }

    /// Waits until the screen passes `check`.
    #[track_caller]
    pub fn wait_for_screen<T>(&self, what: &str, check: impl Fn(&Image) -> Option<T>) -> T {
        self.wait_for(what, || check(&self.screen()))
    }

    /// Waits for the binary to end.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> Outcome {
        let mut console = self.console.take().unwrap();
        let status = self.wait_for("exit", || console.0.try_wait().unwrap()).code();
        self.readers.drain(..).for_each(|reader| reader.join().unwrap());
        Outcome { status, stdout: self.stdout(), stderr: self.stderr() }
    }

    pub fn stdout(&self) -> String {
        text(&self.stdout)
    }

    pub fn stderr(&self) -> String {
        text(&self.stderr)
    }

    /// When each line of the standard output came.
    pub fn print_times(&self) -> Vec<Instant> {
        self.stdout.lock().unwrap().iter().map(|(time, _)| *time).collect()
    }

    /// Waits for a window whose title has `title` in it, and gives its id.
    #[track_caller]
    pub fn window(&self, title: &str) -> String {
        let search = || self.x_client("xdotool", &["search", "--onlyvisible", "--name", title]).stdout;
        self.wait_for(&format!("window called {title}"), || search().lines().next().map(String::from))
    }

    /// Gives the window the keyboard, as a window manager would, once it has drawn something.
    #[track_caller]
    pub fn focus(&self) {
        self.wait_for_screen("first frame", |screen| screen.pixels.iter().any(|&pixel| pixel != 0).then_some(()));
        self.xdotool(&format!("windowfocus --sync {}", self.window("PROMETEU")));
    }

    /// Makes the window so small that the software GPU leaves time for everything else.
    #[allow(dead_code, reason = "only the benchmarks run for long enough to need it")]
    pub fn shrink_window(&self) {
        self.xdotool(&format!("windowsize {} 480 300", self.window("PROMETEU")));
    }

    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        self.x_client("xdotool", &words.split(' ').collect::<Vec<_>>()).success()
    }

    pub fn screen(&self) -> Image {
        self.x_client("import", &["-silent", "-window", "root", "-quality", "10", "PNG24:screen.png"]).success();
        Image::open(&self.sandbox.path("screen.png"))
    }

    fn x_client(&self, program: &str, args: &[&str]) -> Outcome {
        Outcome::of(self.command(program).args(args))
    }
}

fn collect(pipe: impl Read + Send + 'static, lines: Lines) -> thread::JoinHandle<()> {
    let keep = move |line| lines.lock().unwrap().push((Instant::now(), line));
    thread::spawn(move || BufReader::new(pipe).lines().map_while(Result::ok).for_each(keep))
}

fn text(lines: &Lines) -> String {
    lines.lock().unwrap().iter().flat_map(|(_, line)| [line, "\n"]).collect()
}

/// The left, top, width and height of the smallest box around all pixels of a colour.
pub fn bounds(screen: &Image, color: u32) -> Option<[usize; 4]> {
    let places = screen.pixels.iter().enumerate().filter(|(_, pixel)| **pixel == color).map(|(index, _)| index);
    let (columns, rows) = (places.clone().map(|index| index % screen.width), places.map(|index| index / screen.width));
    let (left, top) = (columns.clone().min()?, rows.clone().min()?);
    Some([left, top, columns.max()? + 1 - left, rows.max()? + 1 - top])
}
