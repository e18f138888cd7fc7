//! `prometeu host` and `prometeu join`.

use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use prometeu_machine::input::TickInput;

use crate::netplay::{BadLine, Code, DEFAULT_DELAY, MAX_DELAY, Plan};
use crate::session::{Mode, PlayArgs, Session, Setup};
use crate::window::Pacer;

/// Hosts an online match for two, as pad 1.
#[derive(clap::Args)]
pub struct HostArgs {
    #[command(flatten)]
    shared: SharedArgs,
    /// The secret that the other player must give [default: a new random one]
    #[arg(long)]
    code: Option<Code>,
}

/// Joins an online match, as pad 2.
#[derive(clap::Args)]
pub struct JoinArgs {
    #[command(flatten)]
    shared: SharedArgs,
    /// The host's name or IP address, then :PORT unless it is 7460
    address: String,
    /// The secret that the host was shown
    #[arg(long)]
    code: Code,
}

#[derive(clap::Args)]
struct SharedArgs {
    #[command(flatten)]
    play: PlayArgs,
    /// The local address and UDP port [default for a host: port 7460 of every address]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<String>,
    /// Hold your own input back by this many ticks, for fewer rollbacks
    #[arg(long, value_name = "TICKS", default_value_t = DEFAULT_DELAY)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_DELAY)))]
    delay: u8,
    #[command(flatten)]
    bad_line: BadLine,
    /// Play at 60 Hz with no window, sound or pads
    #[arg(long)]
    headless: bool,
}

/// Runs `host`.
pub fn host(args: HostArgs) -> anyhow::Result<ExitCode> {
    play(args.shared, None, args.code.map_or_else(Code::invent, Ok)?)
}

/// Runs `join`.
pub fn join(args: JoinArgs) -> anyhow::Result<ExitCode> {
    play(args.shared, Some(args.address), args.code)
}

fn play(args: SharedArgs, host: Option<String>, code: Code) -> anyhow::Result<ExitCode> {
    let SharedArgs { play, bind, delay, bad_line, headless } = args;
    let mode = if headless { Mode::Headless } else { Mode::Window };
    let setup = Setup::load(play, mode)?.online(Plan { host, bind, code, delay, bad_line });
    if !headless {
        return crate::window::play(setup);
    }
    let mut session = Session::new(setup)?;
    let mut pacer = Pacer::new(Instant::now());
    while session.is_online() {
        thread::sleep(pacer.deadline().saturating_duration_since(Instant::now()));
        pacer.tick(Instant::now());
        session.tick(TickInput::default())?;
        session.flush()?;
    }
    session.finish()
}
