//! Playing in a window.

use std::process::ExitCode;

use crate::session::Setup;

/// Plays a cart in a window until it is closed or the session is over.
pub fn play(_setup: Setup) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this build has no window")
}
