//! `prometeu certify`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use prometeu_machine::input::TickInput;

use crate::cli::{UsageError, say};
use crate::report::Baseline;
use crate::session::{Mode, PlayArgs, Session, Setup, check_output, printable, write_output};

/// A run that is over sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Plays a cart without a window and prints its CAP report.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    play: PlayArgs,
    /// Also write the report as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write the report as one HTML page, with graphs and annotated source
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show what got dearer or cheaper since this JSON report
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// Exit with status 1 if any frame breaks a limit
    #[arg(long)]
    strict: bool,
    /// Accepted so that the flags of a headless `run` can be reused
    #[arg(long, hide = true)]
    headless: bool,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.play.frames == Some(0) {
        anyhow::bail!(UsageError("a report needs at least one frame".to_owned()));
    }
    let baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
    [&args.json, &args.html].into_iter().flatten().try_for_each(|path| check_output(path))?;
    let setup = Setup::load(args.play, Mode::Certify)?;
    let frames = setup.last_frame().unwrap_or_default();
    let mut session = Session::new(setup)?;
    play(&mut session, frames)?;

    if session.fault().is_some() {
        return session.finish();
    }
    let mut certificate = session.certificate();
    certificate.baseline = baseline.map(|baseline| baseline.compare(&certificate.report));
    if let Some(path) = &args.json {
        write_output(path, certificate.json()?)?;
    }
    if let Some(path) = &args.html {
        write_output(path, certificate.html())?;
    }
    session.flush()?;
    let printed = std::io::stdout().write_all(printable(&certificate.text()).as_bytes());
    let status = session.finish();
    // The verdict stands even if the report's reader has gone, as with `| head`.
    if args.strict && !certificate.report.passed {
        say(&format!("error: the cart breaks the limits of {}", certificate.report.cap.name));
        return Ok(ExitCode::FAILURE);
    }
    printed?;
    status
}

fn play(session: &mut Session, frames: u64) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("certifying {wide_bar} {human_pos}/{human_len} frames, {eta} left")?;
    let bar = ProgressBar::new(frames).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    let started = Instant::now();
    while !session.is_over() {
        session.tick(TickInput::default())?;
        let frame = session.machine().frame();
        if frame.is_multiple_of(32) && started.elapsed() > PATIENCE {
            bar.set_position(frame);
        }
    }
    Ok(())
}
