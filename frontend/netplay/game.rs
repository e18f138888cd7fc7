//! A match, from tick to tick.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Context;
use ggrs::{GgrsError, GgrsEvent, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState};
use prometeu_machine::Machine;
use prometeu_machine::input::{Buttons, PadInput, TickInput, Timeline};

use super::audit::Audit;
use super::link::Link;
use super::packet::Message;
use super::predictor::LEAD_IN;
use super::{Lobby, MAX_ROLLBACK, Pad, Predictor, Rules};

/// A silence this long starts the countdown, and one this long ends the match.
const WORRY_AFTER: Duration = Duration::from_secs(1);
const GIVE_UP_AFTER: Duration = Duration::from_secs(8);
/// How long a side that has finished stays to see that the other can finish too.
const SETTLING_TIME: Duration = Duration::from_secs(3);
/// The side that is ahead waits for one tick in this many, at most, so that the other rolls back less.
const WAIT_EVERY: u32 = 30;
const GOODBYES: usize = 4;

/// The state of the line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    /// This player's pad, 1 or 2.
    pub pad: u8,
    /// This player's input delay in ticks.
    pub delay: u8,
    /// The round trip in milliseconds, once it is known.
    pub ping: Option<u32>,
    /// The deepest rollback of about the last second, in ticks.
    pub rollback: u32,
    /// The ticks by which this side is ahead of the other.
    pub advantage: i32,
    /// While the other side is silent, the seconds until the match ends.
    pub countdown: Option<u64>,
}

/// Why there is no match any more.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// This side has played all that it meant to.
    Finished,
    /// The other player chose to go.
    Left,
    /// The two games differ from this frame on, in this way.
    Desync(u64, String),
    /// The match could not begin or go on.
    Failed(String),
}

/// Carries ggrs's messages to and from the link.
#[derive(Clone, Default)]
struct Trays {
    outgoing: Rc<RefCell<Vec<ggrs::Message>>>,
    incoming: Rc<RefCell<Vec<ggrs::Message>>>,
}

impl NonBlockingSocket<()> for Trays {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        self.outgoing.borrow_mut().push(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        self.incoming.take().into_iter().map(|message| ((), message)).collect()
    }
}

/// A match in progress. Dropping it says goodbye.
pub struct Match {
    /// The machine to show and hear.
    pub predictor: Predictor,
    link: Link,
    ggrs: P2PSession<Rules>,
    trays: Trays,
    audit: Audit,
    figures: Figures,
    /// Taps that have not been given to ggrs yet.
    taps: Buttons,
    /// The last ggrs frame that was given input. It ignores more for a frame that it has had to put off.
    given: ggrs::Frame,
    ticks_since_wait: u32,
    ticks_since_deepest: u32,
    has_left: bool,
}

impl Match {
    /// Begins with the player that `lobby` has met. `predictor` has a machine that has just been switched on.
    pub fn start(lobby: Lobby, predictor: Predictor, delay: u8) -> anyhow::Result<Self> {
        let link = lobby.into_link().context("nobody has joined")?;
        let (own, trays) = (usize::from(!link.is_host()), Trays::default());
        let ggrs = SessionBuilder::new()
            .with_max_prediction_window(MAX_ROLLBACK)
            .with_input_delay(delay.into())
            // The link keeps its own watch on silence, which also covers the time before ggrs is running.
            .with_disconnect_timeout(100 * GIVE_UP_AFTER)
            .add_player(PlayerType::Local, own)?
            .add_player(PlayerType::Remote(()), 1 - own)?
            .start_p2p_session(trays.clone())?;
        Ok(Self {
            predictor,
            link,
            ggrs,
            trays,
            audit: Audit::default(),
            figures: Figures { pad: own as u8 + 1, delay, ..Figures::default() },
            taps: Buttons::NONE,
            given: ggrs::NULL_FRAME,
            ticks_since_wait: 0,
            ticks_since_deepest: 0,
            has_left: false,
        })
    }

    /// The state of the line.
    pub fn figures(&self) -> Figures {
        let stats = self.ggrs.network_stats(2 - usize::from(self.figures.pad)).ok();
        Figures { ping: stats.map(|stats| stats.ping as u32), advantage: self.ggrs.frames_ahead(), ..self.figures }
    }

    /// The seconds left, each time that the countdown on a silent player moves.
    pub fn take_warning(&mut self) -> Option<u64> {
        let silence = self.link.silence();
        let countdown = (silence > WORRY_AFTER).then(|| GIVE_UP_AFTER.saturating_sub(silence).as_secs() + 1);
        let before = std::mem::replace(&mut self.figures.countdown, countdown);
        countdown.filter(|_| before != countdown)
    }

    /// Plays one tick with this player's pad and the first pad of a `script`. Gives the inputs that have now been
    /// confirmed: the caller plays each on its own machine, and shows the result to [`Match::audit`].
    pub fn tick(&mut self, pad: PadInput, script: Option<&Timeline>) -> anyhow::Result<Vec<TickInput>> {
        self.listen();
        self.taps = self.taps | pad.tapped;
        self.ticks_since_wait += 1;
        let machine = self.predictor.machine();
        if machine.next_frame() == 1 && !machine.is_between_frames() && self.given == ggrs::NULL_FRAME {
            // No input reaches the boot, so each side gets through it at its own pace.
            machine.tick(&TickInput::default());
            self.speak();
            return Ok(vec![TickInput::default()]);
        }
        let should_wait = self.ggrs.frames_ahead() >= 2 && self.ticks_since_wait >= WAIT_EVERY;
        let requests = if should_wait || self.ggrs.current_state() != SessionState::Running {
            self.ticks_since_wait = 0;
            Vec::new()
        } else {
            let input = self.input(pad.held, script);
            self.ggrs.add_local_input(usize::from(self.figures.pad) - 1, input)?;
            match self.ggrs.advance_frame() {
                Err(GgrsError::PredictionThreshold) => Vec::new(),
                requests => requests?,
            }
        };
        let is_cut_off = self.ggrs.events().any(|event| matches!(event, GgrsEvent::Disconnected { .. }));
        anyhow::ensure!(!is_cut_off, "the other player has stopped taking input");
        // Inputs that arrived while waiting have not been checked against the guesses, so they confirm nothing yet.
        let confirmed = if requests.is_empty() { ggrs::NULL_FRAME } else { self.ggrs.confirmed_frame() };
        self.speak();
        let depth = self.predictor.obey(requests);
        self.ticks_since_deepest += 1;
        if depth >= self.figures.rollback || self.ticks_since_deepest > 60 {
            (self.figures.rollback, self.ticks_since_deepest) = (depth, 0);
        }
        Ok(self.predictor.take_confirmed(confirmed).collect())
    }

    /// A script is read ahead by the delay, so that its lines land on the frames that they name.
    fn input(&mut self, held: Buttons, script: Option<&Timeline>) -> Pad {
        let frame = self.ggrs.current_frame();
        let lands_on = (frame + i32::from(self.figures.delay) - LEAD_IN + 1).max(0) as u64;
        let held = script.map_or(held, |script| held | script.at(lands_on).pads[0]);
        let is_new = std::mem::replace(&mut self.given, frame) != frame;
        PadInput { held, tapped: if is_new { std::mem::take(&mut self.taps) } else { Buttons::NONE } }.into()
    }

    /// Takes note of the caller's machine after a confirmed tick.
    pub fn audit(&mut self, machine: &Machine) {
        self.audit.record(machine);
    }

    fn listen(&mut self) {
        for message in self.link.receive() {
            match message {
                Message::Ggrs(message) => self.trays.incoming.borrow_mut().push(message),
                Message::Checks(checks) => self.audit.compare(checks),
                Message::Goodbye => self.has_left = true,
            }
        }
        self.ggrs.poll_remote_clients();
    }

    fn speak(&mut self) {
        self.trays.outgoing.take().into_iter().for_each(|message| self.link.send(Message::Ggrs(message)));
        self.link.send(Message::Checks(self.audit.checks()));
    }

    /// Whether the other side has gone, or the games differ.
    pub fn must_end(&self) -> bool {
        self.has_left || self.audit.has_desync || self.link.silence() > GIVE_UP_AFTER
    }

    /// Waits a moment for both sides to compare their last ticks, and says how the match ended. `is_complete` says
    /// that this side wants no more of it.
    pub fn end(&mut self, machine: &Machine, is_complete: bool) -> Ending {
        let started = Instant::now();
        while !(self.audit.is_settled() || self.has_left || self.link.silence().max(started.elapsed()) > SETTLING_TIME)
        {
            std::thread::sleep(Duration::from_millis(10));
            self.listen();
            self.speak();
        }
        match self.audit.desync(machine) {
            Some((frame, how)) => Ending::Desync(frame, how),
            None if is_complete => Ending::Finished,
            None if self.has_left => Ending::Left,
            None => Ending::Failed(format!("the connection to the other player was lost at frame {}", machine.frame())),
        }
    }
}

impl Drop for Match {
    fn drop(&mut self) {
        for _ in 0..GOODBYES {
            self.speak();
            self.link.send(Message::Goodbye);
        }
    }
}
