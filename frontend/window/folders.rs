//! Where the console keeps the user's things, in each platform's usual places.

use std::path::PathBuf;

use anyhow::Context;
use directories::{ProjectDirs, UserDirs};

const HOMELESS: &str = "there is no home folder";

/// The folder of the settings and of a user's own shader.
pub fn config() -> anyhow::Result<PathBuf> {
    Ok(ProjectDirs::from("", "", "prometeu").context(HOMELESS)?.config_dir().into())
}

/// The folder of the list of recent carts, and of the carts that the Hub always shows.
pub fn data() -> anyhow::Result<PathBuf> {
    crate::storage::default_data_dir().context(HOMELESS)
}

/// The folder of screenshots and GIFs.
pub fn captures() -> anyhow::Result<PathBuf> {
    match UserDirs::new().as_ref().and_then(UserDirs::picture_dir) {
        Some(pictures) => Ok(pictures.join("PROMETEU")),
        None => Ok(data()?.join("captures")),
    }
}
