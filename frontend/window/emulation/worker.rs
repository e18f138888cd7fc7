//! The emulation thread's loop: wait for the deadline, read the input, tick.

use std::process::ExitCode;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use gilrs::Button::{DPadDown, DPadLeft, DPadRight, DPadUp, LeftTrigger2, Mode, RightTrigger2, Select, Start};
use prometeu_machine::input::Button;

use super::game::Game;
use super::pacer::Pacer;
use super::{Command, Event, Mailbox, Speed};
use crate::input::{self, Controls, Gamepad, GamepadEvent, Gamepads};

/// How often gamepads are read, and reloads taken, while nothing runs.
const IDLE_POLL: Duration = Duration::from_millis(16);

pub struct Worker {
    mailbox: Mailbox,
    controls: Controls,
    gamepads: anyhow::Result<Gamepads>,
    game: Option<Game>,
    pacer: Pacer,
    volume: f32,
    menu_open: bool,
    has_played: bool,
}

impl Worker {
    pub fn new(mailbox: Mailbox) -> Self {
        Self {
            mailbox,
            controls: Controls::default(),
            gamepads: Gamepads::open(),
            game: None,
            pacer: Pacer::new(Instant::now()),
            volume: 1.0,
            menu_open: false,
            has_played: false,
        }
    }

    /// Runs until the window closes or the session is over.
    pub fn run(mut self, commands: &Receiver<Command>) -> anyhow::Result<ExitCode> {
        let played = self.play(commands);
        // The card and the recording are written even after an error.
        let status = self.end_game();
        played.and(status)
    }

    fn play(&mut self, commands: &Receiver<Command>) -> anyhow::Result<()> {
        while !self.game.as_ref().is_some_and(Game::is_over) {
            let was_running = self.is_running();
            let mut patience = IDLE_POLL;
            if was_running {
                // On Windows only `sleep` has a fine timer; a channel's timeout can be 15 ms late.
                thread::sleep(self.pacer.deadline().saturating_duration_since(Instant::now()));
                patience = Duration::ZERO;
            }
            loop {
                match commands.recv_timeout(std::mem::take(&mut patience)) {
                    Ok(Command::Quit) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    Ok(command) => self.obey(command)?,
                    Err(RecvTimeoutError::Timeout) => break,
                }
            }
            self.read_gamepads();

            self.game.iter_mut().try_for_each(Game::poll_files)?;

            let running = self.is_running();
            let Some(game) = &mut self.game else { continue };
            if running {
                let now = Instant::now();
                if !was_running {
                    self.pacer = Pacer::new(now);
                }
                self.pacer.tick(now);
                game.advance(&mut self.controls, self.pacer.deadline())?;
            }
            game.publish();
        }
        Ok(())
    }

    fn is_running(&self) -> bool {
        self.game
            .as_ref()
            .is_some_and(|game| game.is_online() || game.is_travelling() || (game.is_playing() && !self.menu_open))
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<()> {
        match command {
            Command::Play(setup, watchers) => {
                _ = self.end_game()?;
                self.greet();
                self.game = Some(Game::start(*setup, watchers, self.volume, self.mailbox.clone())?);
                self.pacer = Pacer::new(Instant::now());
            }
            Command::Stop | Command::Quit => _ = self.end_game()?,
            Command::Game(command) => {
                if let Some(game) = &mut self.game {
                    game.obey(command, &mut self.controls)?;
                }
            }
            Command::Input(input::Event::Gamepad(id, event)) => self.gamepad_event(id, event),
            Command::Input(event) => self.controls.handle(event),
            Command::Configure { bindings, volume } => {
                (self.controls.bindings, self.volume) = (bindings, volume);
                self.game.iter_mut().for_each(|game| game.set_volume(volume));
            }
            Command::MenuOpen(open) => self.set_menu_open(open),
            Command::DisplayWaited(wait) => self.pacer.display_waited(wait),
        }
        Ok(())
    }

    fn end_game(&mut self) -> anyhow::Result<ExitCode> {
        self.game.take().map_or(Ok(ExitCode::SUCCESS), Game::finish)
    }

    /// Says, before the first game only, that there is no gamepad.
    fn greet(&mut self) {
        self.read_gamepads();
        if !std::mem::replace(&mut self.has_played, true) && self.controls.gamepads().next().is_none() {
            let cause = self.gamepads.as_ref().err().map(|error| format!(" ({error})")).unwrap_or_default();
            self.mailbox.notice(format!("No gamepad found{cause}. The keyboard plays; F10 shows the keys."));
        }
    }

    /// What was pressed for a menu must not reach the game, nor the reverse.
    fn set_menu_open(&mut self, open: bool) {
        self.menu_open = open;
        self.controls.handle(input::Event::ReleaseAll);
        self.controls.take();
    }

    fn read_gamepads(&mut self) {
        while let Some((id, event)) = self.gamepads.as_mut().ok().and_then(Gamepads::next_event) {
            self.gamepad_event(id, event);
        }
    }

    fn gamepad_event(&mut self, id: usize, event: GamepadEvent) {
        let find = |controls: &Controls| controls.gamepads().find(|gamepad| gamepad.id == id).cloned();
        let before = find(&self.controls);
        if let Some(speed) = before.as_ref().and_then(|gamepad| self.speed_asked(gamepad, &event)) {
            self.mailbox.send(Event::Speed(speed));
        }
        self.controls.handle(input::Event::Gamepad(id, event));
        match (before, find(&self.controls)) {
            (Some(before), Some(after)) if before.player == after.player => return self.drive_menu(&before, &after),
            (_, Some(pad)) => self.mailbox.notice(format!("{} is pad {}.", pad.name, pad.player + 1)),
            (Some(pad), None) => self.mailbox.notice(format!("{} (pad {}) was unplugged.", pad.name, pad.player + 1)),
            (None, None) => return,
        }
        self.mailbox.send(Event::Gamepads(self.controls.gamepads().cloned().collect()));
    }

    /// With Select held, a trigger that is not a pad's button rewinds or hurries until it is let go.
    fn speed_asked(&self, gamepad: &Gamepad, event: &GamepadEvent) -> Option<Speed> {
        let is_selecting = gamepad.down.contains(&Select);
        match *event {
            GamepadEvent::Button(button, _) if self.controls.bindings.uses_gamepad_button(button) => None,
            GamepadEvent::Button(LeftTrigger2, true) if is_selecting => Some(Speed::Rewind),
            GamepadEvent::Button(RightTrigger2, true) if is_selecting => Some(Speed::Fast),
            GamepadEvent::Button(LeftTrigger2 | RightTrigger2, false) | GamepadEvent::Disconnected => {
                Some(Speed::Normal)
            }
            _ => None,
        }
    }

    fn drive_menu(&mut self, before: &Gamepad, after: &Gamepad) {
        let tilted = after.stick & !before.stick;
        let directions =
            [(Button::Up, DPadUp), (Button::Down, DPadDown), (Button::Left, DPadLeft), (Button::Right, DPadRight)];
        let stick = directions.iter().filter(|(direction, _)| tilted.contains(*direction)).map(|(_, button)| button);
        for &button in after.down.iter().filter(|button| !before.down.contains(button)).chain(stick) {
            if self.menu_open {
                self.mailbox.send(Event::MenuButton(button));
            } else if button == Mode || [Select, Start].iter().all(|button| after.down.contains(button)) {
                self.set_menu_open(true);
                self.mailbox.send(Event::OpenMenu);
            }
        }
    }
}
