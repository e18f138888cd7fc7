//! Keeps the renderer on the shader that the settings name, and follows the user's own file.

use std::time::{Duration, Instant};

use super::console::Console;
use crate::video::{Renderer, Shader, ShaderSource};

/// How often the user's own shader is read again.
pub const POLL: Duration = Duration::from_millis(200);
/// A device that is lost this soon after taking the user's shader was probably hung by it.
const PROBATION: Duration = Duration::from_secs(10);

/// The shader last tried.
pub struct Shading {
    choice: Shader,
    /// Its text, or the reason why it has none.
    source: Result<ShaderSource, String>,
    read_at: Instant,
    tried_at: Instant,
}

impl Shading {
    /// Loads the chosen shader if its text is not the one `last` tried. Says whether it was not.
    pub fn update(last: &mut Option<Self>, console: &mut Console, renderer: &mut Renderer) -> bool {
        let (choice, now) = (console.settings.shader, Instant::now());
        if last.as_ref().is_some_and(|last| last.choice == choice && now < last.read_at + POLL) {
            return false;
        }
        let file = console.config_path(&console.settings.shader_file);
        let source = choice.source(&file).map_err(|error| format!("{error:#}"));
        if let Some(same) = last.as_mut().filter(|last| last.source == source) {
            same.read_at = now;
            return false;
        }
        let loaded = source.clone().and_then(|source| renderer.set_shader(&source).map_err(|error| error.to_string()));
        if let Err(error) = loaded {
            console.notice(format!("The shader is unchanged: {error}"));
        }
        *last = Some(Self { choice, source, read_at: now, tried_at: now });
        true
    }

    /// Whether it may be why the device was lost, so that the next device should not be given the same text.
    pub fn is_suspect(&self) -> bool {
        self.choice == Shader::Custom && self.source.is_ok() && self.tried_at.elapsed() < PROBATION
    }
}
