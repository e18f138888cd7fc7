//! The developer's panels, for a terminal.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use prometeu_machine::Place;
use prometeu_machine::input::TickInput;
use prometeu_machine::reload::DebugStep;

use crate::session::{Command, Session, printable};

const HELP: &str = "\
LUA                an expression or statements, run in the cart
:pause  :play      stop and go on
:step  :back       one frame on, or back
:restart           boot again
:replay            boot again, and replay the input to this frame
:loop  :end        start the loop here; end it here and repeat it, or leave it
:break FILE:LINE   set or remove a breakpoint
:over :into :out   step by lines
:where             the calls in progress, with their locals
:quit";

#[derive(Default)]
pub struct Prompt {
    lines: Option<Receiver<String>>,
    pub is_paused: bool,
    pub has_quit: bool,
}

impl Prompt {
    pub fn on_stdin() -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(1);
        let read = move || io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        thread::Builder::new().name("prompt".into()).spawn(read)?;
        Ok(Self { lines: Some(lines), ..Self::default() })
    }

    /// Carries out the next line, if there is one. Lines wait for the boot and for a replay.
    pub fn obey(&mut self, session: &mut Session) -> anyhow::Result<()> {
        let machine = session.machine();
        let is_booting = machine.next_frame() == 1 && !machine.is_between_frames() && machine.fault().is_none();
        let is_ready = self.is_paused || !is_booting;
        let lines = self.lines.as_ref().filter(|_| is_ready && session.loading().is_none());
        let Some(line) = lines.and_then(|lines| lines.try_recv().ok()) else { return Ok(()) };
        match line.trim() {
            "" => {}
            ":pause" => self.is_paused = true,
            ":play" => self.is_paused = false,
            ":step" => {
                self.is_paused = true;
                session.tick(TickInput::default())?;
            }
            ":back" => {
                self.is_paused = true;
                session.step_back();
            }
            ":restart" => {
                self.is_paused = false;
                session.command(Command::Restart);
            }
            ":replay" => session.replay(),
            ":loop" => session.start_loop(),
            ":end" => session.end_loop(),
            ":over" => self.step(session, DebugStep::Over),
            ":into" => self.step(session, DebugStep::Into),
            ":out" => self.step(session, DebugStep::Out),
            ":where" => {
                let calls = session.describe_calls(usize::MAX);
                show(session, &calls)?;
            }
            ":quit" => self.has_quit = true,
            command if command.starts_with(':') => match breakpoint(command) {
                Some(place) => session.toggle_breakpoint(place),
                None => crate::cli::say(HELP),
            },
            lua => session.evaluate(lua, 0)?.map_or(Ok(()), |answer| show(session, &answer))?,
        }
        Ok(())
    }

    fn step(&mut self, session: &mut Session, step: DebugStep) {
        session.step(step);
        self.is_paused = false;
    }
}

fn breakpoint(command: &str) -> Option<Place> {
    let (file, line) = command.strip_prefix(":break ")?.trim().rsplit_once(':')?;
    Some(Place { file: file.into(), line: line.parse().ok()? })
}

fn show(session: &mut Session, text: &str) -> io::Result<()> {
    session.flush()?;
    writeln!(io::stdout(), "{}", printable(text))
}
