//! The worst cases of `pcam`, its worlds and its actors.

use crate::Case;

pub fn cases() -> Vec<Case> {
    Vec::new()
}
