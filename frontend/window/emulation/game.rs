//! One cart being played in real time.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use super::{Event, GameCommand, Log, Mailbox, Speed, View};
use crate::audio::Speaker;
use crate::input::Controls;
use crate::panels::Watchers;
use crate::session::{self, Message, Session, Setup};
use crate::window::capture::Camera;

/// Ticks in the time of one, while fast-forwarding.
const FAST_FORWARD: usize = 4;
/// Frames that rewinding takes back in one tick.
const REWIND: u64 = 2;
const LOG_LINES: usize = 500;
const LOG_LINE_CHARS: usize = 240;

pub struct Game {
    session: Session,
    watchers: Watchers,
    speaker: Speaker,
    camera: Camera,
    mailbox: Mailbox,
    log: Arc<Log>,
    paused: bool,
    speed: Speed,
    /// In slow motion, for how many sixtieths of a second the last tick has lasted.
    lingered: usize,
    /// Whether the window has not seen the present state.
    changed: bool,
}

impl Game {
    pub fn start(setup: Setup, watchers: Watchers, volume: f32, mailbox: Mailbox) -> anyhow::Result<Self> {
        let mut speaker = Speaker::open();
        speaker.set_volume(volume);
        Ok(Self {
            camera: Camera::new(&setup.title(), mailbox.clone()),
            session: Session::new(setup)?,
            watchers,
            speaker,
            mailbox,
            log: Arc::default(),
            paused: false,
            speed: Speed::Normal,
            lingered: 0,
            changed: true,
        })
    }

    /// Whether it is on its way to another moment, which neither a pause nor a fault holds up.
    pub fn is_travelling(&self) -> bool {
        self.speed == Speed::Rewind || self.session.loading().is_some()
    }

    /// Whether another console waits on this one, so that not even a menu holds it up.
    pub fn is_online(&self) -> bool {
        self.session.is_online()
    }

    pub fn is_playing(&self) -> bool {
        !self.paused && self.session.fault().is_none()
    }

    pub fn is_over(&self) -> bool {
        self.session.is_over()
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.speaker.set_volume(volume);
    }

    pub fn obey(&mut self, command: GameCommand, controls: &mut Controls) -> anyhow::Result<()> {
        self.changed = true;
        match command {
            GameCommand::Pause(true) | GameCommand::Step | GameCommand::Speed(Speed::Fast | Speed::Rewind)
                if self.is_online() =>
            {
                self.mailbox.notice("An online match cannot be paused, hurried or rewound.".into());
            }
            GameCommand::Restart => {
                self.session.command(session::Command::Restart);
                self.watchers.reset();
                self.paused = false;
            }
            GameCommand::Pause(paused) => self.paused = paused,
            GameCommand::Step => {
                self.paused = true;
                self.tick(controls)?;
            }
            GameCommand::Speed(speed) => self.speed = speed,
            GameCommand::SaveState(slot) => self.mailbox.notice(match self.session.save_state(slot) {
                Ok(()) => format!("Saved state {slot}."),
                Err(error) => format!("State {slot} was not saved: {error:#}"),
            }),
            GameCommand::LoadState(slot) => self.mailbox.notice(match self.session.load_state(slot) {
                Ok(()) if self.session.loading().is_some() => format!("Rebuilding state {slot}."),
                Ok(()) => format!("Loaded state {slot}."),
                Err(error) => format!("State {slot} was not loaded: {error:#}"),
            }),
            GameCommand::ListStates => self.mailbox.send(Event::States(self.session.states())),
            GameCommand::Capture(capture) => self.camera.save(capture, self.session.picture()),
            GameCommand::Panel(job) => self.watchers.run(job, &mut self.session),
        }
        Ok(())
    }

    pub fn poll_files(&mut self) -> anyhow::Result<()> {
        self.changed |= self.session.poll_files()?;
        Ok(())
    }

    /// Plays one sixtieth of a second. Fast-forward takes no more ticks than there is time for before `deadline`.
    pub fn advance(&mut self, controls: &mut Controls, deadline: Instant) -> anyhow::Result<()> {
        self.changed = true;
        if self.session.loading().is_some() {
            return self.session.tick(controls.take());
        }
        if self.speed == Speed::Rewind {
            controls.take();
            self.session.rewind(REWIND);
        } else if self.session.slowness() > 1 && self.speed == Speed::Normal {
            self.linger(controls)?;
        } else {
            self.tick(controls)?;
            self.speaker.push(self.session.samples());
            for _ in 1..FAST_FORWARD {
                if self.speed == Speed::Fast && !self.paused && Instant::now() < deadline {
                    self.tick(controls)?;
                }
            }
        }
        self.camera.film(self.session.picture());
        Ok(())
    }

    /// Spreads one tick, and its sound, over several sixtieths of a second.
    fn linger(&mut self, controls: &mut Controls) -> anyhow::Result<()> {
        let slowness = self.session.slowness();
        self.lingered = (self.lingered + 1) % slowness;
        if self.lingered == 0 {
            self.tick(controls)?;
        }
        let frames = self.session.samples().as_chunks::<2>().0;
        let stretched = frames.iter().flat_map(|&frame| std::iter::repeat_n(frame, slowness));
        let part: Vec<_> = stretched.skip(self.lingered * frames.len()).take(frames.len()).flatten().collect();
        self.speaker.push(&part);
        Ok(())
    }

    fn tick(&mut self, controls: &mut Controls) -> anyhow::Result<()> {
        if self.session.fault().is_none() && !self.session.is_over() {
            self.session.tick(controls.take())?;
            self.watchers.after_tick(&mut self.session);
            self.paused |= self.session.machine().is_stopped();
        }
        Ok(())
    }

    /// Sends the window what is new.
    pub fn publish(&mut self) {
        if let Some(text) = self.speaker.take_notice() {
            self.mailbox.notice(text);
        }
        for message in self.session.take_messages() {
            match message {
                Message::Print(text) => Arc::make_mut(&mut self.log).add(&text),
                Message::Notice(text) => self.mailbox.send(Event::Notice(text)),
            }
        }
        if std::mem::take(&mut self.changed) {
            let session::View { frame, fault, loading, .. } = self.session.view();
            let picture = self.session.picture().into();
            // A developer's fault is a pause, and the developer's panels show it.
            let (paused, fault) = match fault {
                Some(_) if self.session.dev().is_some() => (true, None),
                fault => (self.paused, fault),
            };
            let view = View { picture, frame, fault, loading, paused, log: self.log.clone() };
            let views = self.watchers.views(&mut self.session);
            self.mailbox.post(|mail| mail.view = Some((view, views)));
        }
    }

    pub fn finish(self) -> anyhow::Result<ExitCode> {
        self.session.finish()
    }
}

impl Log {
    fn add(&mut self, text: &str) {
        for line in text.trim_suffix('\n').split('\n') {
            if self.lines.len() == LOG_LINES {
                self.lines.pop_front();
            }
            self.lines.push_back(line.chars().take(LOG_LINE_CHARS).collect::<String>().into());
            self.count += 1;
        }
    }
}
