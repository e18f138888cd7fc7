//! `prometeu dev --headless --prompt` on the folder `game`, and what it has said so far.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::sandbox::{PROMETEU, Sandbox};

/// Long enough for a loaded machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Studio {
    pub console: Child,
    /// Standard output and standard error, as one.
    lines: Receiver<String>,
    pub heard: Vec<String>,
    pub sandbox: Sandbox,
}

impl Studio {
    /// Develops a cart of one `main.lua`.
    pub fn on(main: &str) -> Self {
        Self::with(&[("game/main.lua", main)], &[])
    }

    pub fn with(files: &[(&str, &str)], flags: &[&str]) -> Self {
        let mut studio = Self::start(Sandbox::with(files), "game", flags);
        studio.ask("true");
        studio
    }

    pub fn start(sandbox: Sandbox, cart: &str, flags: &[&str]) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = sandbox.command(PROMETEU);
        command.args(["dev", cart, "--headless", "--prompt"]).args(flags).stdin(Stdio::piped());
        let console = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
        Self { console, lines, heard: Vec::new(), sandbox }
    }

    /// Reads up to the next line that has `text` in it, and gives that line.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let Ok(line) = self.lines.recv_timeout(deadline - Instant::now()) else {
                panic!("no {text:?} after:\n{}", self.heard[self.heard.len().saturating_sub(40)..].join("\n"));
            };
            self.heard.push(line.clone());
            if line.contains(text) {
                return line;
            }
        }
    }

    /// How many of the lines read so far have `text` in them.
    pub fn count(&self, text: &str) -> usize {
        self.heard.iter().filter(|line| line.contains(text)).count()
    }

    /// Types lines at the prompt.
    pub fn say(&mut self, lines: &str) {
        writeln!(self.console.stdin.as_mut().unwrap(), "{lines}").unwrap();
    }

    /// The values of Lua expressions, with a space between them.
    #[track_caller]
    pub fn ask(&mut self, expressions: &str) -> String {
        self.say(&format!("print('answer', {expressions})"));
        self.expect("answer\t")["answer\t".len()..].replace('\t', " ")
    }

    /// Pauses, and runs exactly so many more frames.
    pub fn step(&mut self, frames: usize) {
        self.say(&format!(":pause{}", "\n:step".repeat(frames)));
        self.ask("true");
    }

    /// Saves a file of the cart with one piece of its text replaced.
    #[track_caller]
    pub fn change(&self, file: &str, old: &str, new: &str) {
        let path = format!("game/{file}");
        let text = self.sandbox.read(&path);
        assert!(text.contains(old), "{file} has no {old:?}");
        self.sandbox.write(&path, text.replacen(old, new, 1));
    }

    /// Does that, and gives the notice of the reload.
    #[track_caller]
    pub fn edit(&mut self, file: &str, old: &str, new: &str) -> String {
        self.change(file, old, new);
        self.expect("Reloaded")
    }

    /// The kibibytes of the process that are in memory.
    #[cfg(target_os = "linux")]
    pub fn resident_kib(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.console.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        _ = self.console.kill();
        _ = self.console.wait();
    }
}

/// A `main.lua` of about so many lines, all of whose functions stay alive. It prints each new `version` that it draws.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "the one test that uses it reads /proc"))]
pub fn large_cart(lines: usize, version: usize) -> String {
    let mut text = "local rules, shown, frames = {}, nil, 0\n".to_owned();
    for n in 0..lines / 10 {
        text += &format!(
            "function rules.rule{n}(actor, dt)
  local speed = actor.speed * {n} + dt
  if speed > 10 then
    actor.x, actor.y = actor.x + speed, actor.y - dt / 2
  elseif actor.state == 'state{n}' then
    actor.trail = {{ x = actor.x, y = actor.y, age = {n} }}
  end
  for i = 1, #actor do speed = speed + math.abs(actor[i]) end
  return speed
end\n"
        );
    }
    text + &format!(
        "function update() frames = frames + rules.rule0({{ speed = 1 }}, 1) end
function draw()
  gfx.clear({version})
  if shown ~= {version} then shown = {version} print('drew {version}.') end
end\n"
    )
}
