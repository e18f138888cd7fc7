//! Sounds and voices across a reload.

use prometeu_audio::{Audio, SoundId};
use prometeu_vm::Handle;

use super::arguments::{SOUND, VOICE};
use crate::api::one_line;

/// The live handle for one that the new top level made in `scratch`, unless it is another peripheral's.
pub(crate) fn carry(
    live: &mut Audio,
    scratch: &Audio,
    new: Handle,
    previous: Option<Handle>,
) -> Option<Result<Handle, String>> {
    Some(match new.class {
        SOUND => live
            .adopt(scratch, SoundId(new.id), previous.map(|old| SoundId(old.id)))
            .map(|sound| Handle { class: SOUND, id: sound.0 })
            .map_err(|error| one_line(&error)),
        // Voices count from 1, so this is one that has ended.
        VOICE => Ok(previous.unwrap_or(Handle { class: VOICE, id: 0 })),
        _ => return None,
    })
}
