//! A session that is a match against another console.

use std::path::PathBuf;

use prometeu_machine::input::TickInput;
use prometeu_machine::{Machine, Options};

use super::recorder::Recorder;
use super::run::Run;
use super::{Mode, PlayArgs, Session, Setup};
use crate::netplay::{Ending, Lobby, Match, Meeting, Plan, Predictor, Status};
use crate::storage::replace_file;

pub(super) enum Online {
    /// With the input delay for the match to come.
    Lobby(Box<Lobby>, u8),
    Match(Box<Match>),
    Ended(Ending),
}

impl Online {
    pub fn open(setup: &Setup, plan: &Plan) -> anyhow::Result<Self> {
        Ok(Self::Lobby(Lobby::open(plan, &setup.cart, setup.pick_seed())?.into(), plan.delay))
    }

    /// The machine that is seen in place of the session's own.
    pub fn shown(&mut self) -> Option<&mut Machine> {
        if let Self::Match(game) = self { Some(game.predictor.machine()) } else { None }
    }

    pub fn samples(&self) -> &[i16] {
        if let Self::Match(game) = self { game.predictor.samples() } else { &[] }
    }
}

impl Session {
    /// How the match stands, if this session is one.
    pub fn online(&self) -> Option<Status> {
        Some(match self.online.as_ref()? {
            Online::Lobby(lobby, _) => lobby.status().clone(),
            Online::Match(game) => Status::Playing(game.figures()),
            Online::Ended(ending) => Status::Ended(ending.clone()),
        })
    }

    /// Whether another console waits on this one, which then cannot be paused or hurried.
    pub fn is_online(&self) -> bool {
        matches!(self.online, Some(Online::Lobby(..) | Online::Match(_)))
    }

    /// Starts the cart again: as a match, or with `None` alone and on its own card.
    pub fn go_online(&mut self, plan: Option<Plan>) -> anyhow::Result<()> {
        let args = PlayArgs { record: None, wav: None, ..self.setup.args.clone() };
        let mut next = Self::new(Setup { plan, args, script: None, ..self.setup.clone() })?;
        self.end_recording("the start or end of a match");
        self.card_store.close();
        self.card_store.take_notices().into_iter().for_each(|text| next.terminal.notice(text));
        *self = next;
        Ok(())
    }

    pub(super) fn restart_alone(&mut self) {
        if self.is_online() {
            self.terminal.notice("An online match cannot be restarted.".into());
        } else if let Err(error) = self.go_online(None) {
            self.terminal.notice(format!("{error:#}"));
        }
    }

    pub(super) fn announce(&mut self) {
        match self.online() {
            Some(Status::Hosting { address, code }) => {
                self.terminal.notice(format!("Hosting on {address}. The code is {code}"));
            }
            Some(Status::Joining(host)) => self.terminal.notice(format!("Joining {host}.")),
            _ => {}
        }
    }

    pub(super) fn tick_online(&mut self, online: Online, live: TickInput) -> anyhow::Result<()> {
        self.online = Some(match online {
            Online::Lobby(mut lobby, delay) => match lobby.poll() {
                Ok(Meeting::Met(seed)) => self.begin_match(*lobby, seed, delay)?,
                Ok(Meeting::Waiting) => Online::Lobby(lobby, delay),
                Ok(Meeting::Refused(why)) => {
                    self.terminal.notice(why);
                    Online::Lobby(lobby, delay)
                }
                Err(error) => self.conclude(Ending::Failed(format!("{error:#}"))),
            },
            Online::Match(game) => self.play_match(game, live)?,
            ended @ Online::Ended(_) => ended,
        });
        Ok(())
    }

    fn begin_match(&mut self, lobby: Lobby, seed: u64, delay: u8) -> anyhow::Result<Online> {
        let mut seeded = self.setup.clone();
        seeded.args.seed = Some(seed);
        self.run = Run::new(&seeded, None, &self.card);
        let record = self.setup.args.record.as_deref();
        self.recorder = record.map(|path| Recorder::create(path, &self.run.past.log)).transpose()?;
        let ahead = Machine::new(self.setup.cart.clone(), Options { seed, ..Options::default() });
        let game = Match::start(lobby, Predictor::new(ahead, self.setup.mode == Mode::Window), delay)?;
        self.terminal.notice(format!("Connected. You are pad {}.", game.figures().pad));
        Ok(Online::Match(game.into()))
    }

    fn play_match(&mut self, mut game: Box<Match>, live: TickInput) -> anyhow::Result<Online> {
        let confirmed = match game.tick(live.pads[0], self.setup.script.as_deref().map(|script| &script.timeline)) {
            Ok(confirmed) => confirmed,
            Err(error) => return Ok(self.conclude(Ending::Failed(format!("{error:#}")))),
        };
        let is_complete = |session: &Self| session.is_over() || session.fault().is_some();
        for input in confirmed {
            if !is_complete(self) {
                let tick = self.run.simulate(input);
                self.publish(tick)?;
                game.audit(&self.run.machine);
            }
        }
        if is_complete(self) || game.must_end() {
            return Ok(self.conclude(game.end(&self.run.machine, is_complete(self))));
        }
        if let Some(seconds) = game.take_warning() {
            self.terminal
                .diagnose("notice", &format!("The other player is not answering. The match ends in {seconds} s."));
        }
        Ok(Online::Match(game))
    }

    /// Ends the match from this side, and tells whether all went well.
    pub(super) fn leave_match(&mut self) -> bool {
        let ended = match self.online.take() {
            Some(Online::Match(mut game)) => Some(self.conclude(game.end(&self.run.machine, true))),
            other => other,
        };
        match ended {
            Some(Online::Ended(Ending::Desync(..) | Ending::Failed(_))) => false,
            Some(Online::Ended(Ending::Left)) => self.last_frame.is_none(),
            _ => true,
        }
    }

    fn conclude(&mut self, ending: Ending) -> Online {
        match &ending {
            Ending::Finished => {}
            Ending::Left => self.terminal.notice(format!("The other player left at frame {}.", self.machine().frame())),
            Ending::Failed(cause) => self.terminal.diagnose("error", cause),
            Ending::Desync(frame, how) => {
                self.terminal.diagnose("error", &format!("desync at frame {frame}: {how}"));
                let saved = self.save_desync(*frame);
                self.terminal.notice(match saved {
                    Ok(path) => format!("The match is recorded in {}", path.display()),
                    Err(error) => format!("The match could not be recorded: {error}"),
                });
            }
        }
        Online::Ended(ending)
    }

    fn save_desync(&self, frame: u64) -> std::io::Result<PathBuf> {
        let folder = self.data_dir().map_or_else(|| ".".into(), |data| data.join("desyncs"));
        let side = if self.setup.plan.as_ref().is_some_and(|plan| plan.host.is_some()) { "guest" } else { "host" };
        let recording = self.run.past.recording();
        let path =
            folder.join(format!("desync-{}-{frame}-{side}-{:08x}.txt", self.cart().id(), self.run.past.digest as u32));
        std::fs::create_dir_all(&folder)?;
        replace_file(&path, recording.to_string().as_bytes()).map(|()| path)
    }
}
