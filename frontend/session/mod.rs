//! The one loop that drives the machine, whether a window, a headless run or certification keeps its time.
//!
//! A tick is simulated, which touches nothing outside the machine, and then published: its prints, saves, sound,
//! ledger and input go where they belong. Going over old ground, for a rewind or a save state, only simulates.

mod caps;
mod captures;
mod dev;
mod evidence;
mod files;
mod online;
mod past;
mod recorder;
mod run;
mod seal;
mod setup;
mod snapshots;
mod states;
mod terminal;
mod travel;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use prometeu_cart::Cart;
use prometeu_machine::cap::Cap;
use prometeu_machine::input::TickInput;
use prometeu_machine::{Card, Effect, Fault, Machine, Tick};
use prometeu_pcam::Library;

pub use self::caps::cart_cap;
use self::captures::Wav;
pub use self::captures::png;
pub use self::dev::{Dev, Journal, Line, Stretch, Tone};
pub use self::evidence::{Evidence, HISTORY_FRAMES};
pub use self::files::{check_output, read_text, write_output};
use self::online::Online;
use self::recorder::Recorder;
use self::run::Run;
pub use self::setup::{Mode, PlayArgs, Setup};
use self::states::States;
pub use self::states::{STATE_SLOTS, StateInfo};
use self::terminal::Terminal;
pub use self::terminal::{Message, printable};
use crate::report::Certificate;
use crate::storage::CardStore;

/// Something that the player asks of a running session.
#[derive(Clone, Debug)]
pub enum Command {
    /// Boots the cart again, with the card as it is now.
    Restart,
    /// Measures against another CAP.
    SetCap(Cap),
}

/// What a window shows of a session besides its picture.
#[derive(Clone, Default)]
pub struct View {
    /// The last finished frame.
    pub frame: u64,
    /// Why the cart stopped, if it did.
    pub fault: Option<Arc<Fault>>,
    /// See [`Session::loading`].
    pub loading: Option<f32>,
}

/// A cart being played.
pub struct Session {
    setup: Setup,
    last_frame: Option<u64>,
    run: Run,
    /// A save state on its way to replacing `run`.
    loading: Option<Box<travel::Loading>>,
    states: States,
    /// The card as live frames have left it, which a rewind does not undo.
    card: Card,
    card_store: CardStore,
    terminal: Terminal,
    wav: Option<Wav>,
    recorder: Option<Recorder>,
    online: Option<Online>,
    dev: Dev,
}

impl Session {
    /// Switches the machine on. The cart boots in the first tick.
    pub fn new(setup: Setup) -> anyhow::Result<Self> {
        let PlayArgs { screenshot, wav, record, .. } = &setup.args;
        [screenshot, wav, record].into_iter().flatten().try_for_each(|path| check_output(path))?;
        let data_dir = setup.data_dir();
        let is_replay = setup.script.as_ref().is_some_and(|script| script.origin.is_some());
        let online = setup.plan.as_ref().map(|plan| Online::open(&setup, plan)).transpose()?;
        let card_dir = data_dir.as_deref().filter(|_| !is_replay && online.is_none());
        let (card_store, card) = CardStore::open(card_dir, setup.cart.id());
        let run = Run::new(&setup, setup.script.clone(), &card);
        let mut session = Self {
            last_frame: setup.last_frame(),
            recorder: record.as_deref().map(|path| Recorder::create(path, &run.past.log)).transpose()?,
            wav: wav.as_deref().map(Wav::create).transpose()?,
            terminal: Terminal::new(setup.mode, setup.developing),
            states: States::new(data_dir, setup.cart.id()),
            loading: None,
            run,
            card,
            card_store,
            online,
            dev: Dev::default(),
            setup,
        };
        session.announce();
        session.watch_files()?;
        Ok(session)
    }

    /// Runs one tick and publishes it. An error is a full disk, a recording that does not match, or the like; the
    /// cart's own errors are [`Session::fault`].
    pub fn tick(&mut self, live: TickInput) -> anyhow::Result<()> {
        if let Some(online) = self.online.take() {
            return self.tick_online(online, live);
        }
        if self.loading.is_some() {
            self.go_on_loading();
            return Ok(());
        }
        if self.setup.developing {
            return self.tick_developing(live);
        }
        let tick = self.run.simulate(live);
        self.publish(tick)
    }

    fn perform(&mut self, effects: Vec<Effect>) -> anyhow::Result<()> {
        for effect in effects {
            match effect {
                Effect::Print(line) => self.terminal.print(line)?,
                Effect::Notice(text) => self.terminal.notice(text),
                Effect::Fault(fault) => self.terminal.diagnose("error", &fault.to_string()),
                Effect::Save(write) => {
                    self.card.write(write.slot, write.bytes.clone());
                    self.card_store.write(write);
                }
            }
        }
        Ok(())
    }

    fn publish(&mut self, mut tick: Tick) -> anyhow::Result<()> {
        self.perform(std::mem::take(&mut tick.effects))?;
        self.card_store.take_notices().into_iter().for_each(|text| self.terminal.notice(text));
        self.terminal.end_tick()?;
        let machine = &mut self.run.machine;
        if let Some(wav) = self.wav.as_mut().filter(|_| machine.next_frame() > 1 && machine.fault().is_none()) {
            wav.add(machine.samples())?;
        }
        if self.setup.mode == Mode::Rendered {
            std::hint::black_box(machine.picture());
        }
        self.record(&tick)?;
        self.run.confirm(tick).map_err(|error| error.in_file(self.setup.input_name()).into())
    }

    /// Writes to the file of `--record` a tick that is about to join the past.
    fn record(&mut self, tick: &Tick) -> anyhow::Result<()> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.add(tick, &self.run.past.log))
    }

    /// Carries out a command, between two ticks.
    pub fn command(&mut self, command: Command) {
        match command {
            Command::Restart if self.online.is_some() => self.restart_alone(),
            Command::Restart => {
                self.loading = None;
                self.accept_refused();
                self.replace_run(Run::new(&self.setup, self.setup.script.clone(), &self.card), "a restart");
            }
            Command::SetCap(cap) => {
                self.run.set_cap(cap.clone());
                self.setup.cap = cap;
            }
        }
    }

    /// Puts new action definitions in force. The run can then no longer be replayed.
    pub fn swap_actions(&mut self, library: Library) {
        if self.online.is_some() {
            return self.terminal.notice("Actions cannot change in an online match.".into());
        }
        self.end_recording("an edit to the actions");
        self.run.machine.pcam_mut().swap_library(library);
        self.run.past.break_off();
    }

    fn replace_run(&mut self, run: Run, why: &str) {
        self.end_recording(why);
        self.run = run;
        self.begin_developing_run();
    }

    fn end_recording(&mut self, why: &str) {
        let Some(recorder) = self.recorder.take() else { return };
        self.terminal.notice(match recorder.close(&self.run.past) {
            Ok(path) => format!("{} is complete: a recording cannot go on through {why}.", path.display()),
            Err(error) => format!("{error:#}"),
        });
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        &self.run.machine
    }

    /// The cart.
    pub fn cart(&self) -> &Cart {
        &self.setup.cart
    }

    /// The cart's folder, if it is one.
    pub fn cart_dir(&self) -> Option<&Path> {
        self.setup.cart_dir.as_deref()
    }

    /// The folder for the player's cards, states and reports, if there is one.
    pub fn data_dir(&self) -> Option<std::path::PathBuf> {
        self.setup.data_dir()
    }

    /// The last finished frame, as `WIDTH * HEIGHT` RGB565 pixels. It is rasterised when first asked for.
    pub fn picture(&mut self) -> &[u16] {
        self.online.as_mut().and_then(Online::shown).unwrap_or(&mut self.run.machine).picture().pixels()
    }

    /// The last tick's sound: 800 stereo frames, left first. A match that stood still has none.
    pub fn samples(&self) -> &[i16] {
        self.online.as_ref().map_or(self.run.machine.samples(), Online::samples)
    }

    /// The prints and notices since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.terminal.messages.drain(..).collect()
    }

    /// The state to show in a window.
    pub fn view(&self) -> View {
        let machine = self.machine();
        View { frame: machine.frame(), fault: machine.fault().cloned(), loading: self.loading() }
    }

    /// What the CAP has seen. It is empty in a plain headless run, which measures nothing.
    pub fn evidence(&self) -> &Evidence {
        &self.run.evidence
    }

    /// The CAP report on the run so far.
    pub fn certificate(&mut self) -> Certificate {
        Certificate { report: self.run.report(), baseline: None, cart: self.setup.cart.clone() }
    }

    /// Why the cart stopped, if it did. It has been written to the terminal.
    pub fn fault(&self) -> Option<&Fault> {
        self.machine().fault().map(Arc::as_ref)
    }

    /// Whether the session has a last frame, and has either played it or faulted on the way.
    pub fn is_over(&self) -> bool {
        let machine = self.machine();
        let has_played = |frame| machine.frame() >= frame && machine.is_between_frames();
        let has_failed = machine.fault().is_some() && !self.setup.developing;
        let has_stopped = has_failed || matches!(self.online, Some(Online::Ended(_)));
        self.last_frame.is_some_and(|frame| has_played(frame) || has_stopped)
    }

    /// Sends on the prints that are being held back, so that the caller can write after them.
    pub fn flush(&mut self) -> std::io::Result<()> {
        self.terminal.flush()
    }

    /// Writes what the flags ask for at the end, and gives the exit status.
    pub fn finish(mut self) -> anyhow::Result<ExitCode> {
        let is_well = self.leave_match();
        let is_saved = self.card_store.close();
        self.card_store.take_notices().into_iter().for_each(|text| self.terminal.notice(text));
        self.recorder.take().map(|recorder| recorder.close(&self.run.past)).transpose()?;
        self.wav.take().map(Wav::close).transpose()?;
        if let Some(path) = &self.setup.args.screenshot {
            write_output(path, png(self.run.machine.picture())?)?;
        }
        if self.fault().is_some() || !is_saved || !is_well {
            return Ok(ExitCode::FAILURE);
        }
        if self.setup.args.digest {
            self.terminal.print(format!("digest {:016x}", self.run.past.digest))?;
        }
        self.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}
