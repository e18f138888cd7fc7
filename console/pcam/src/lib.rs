//! PCAM-24, the phase-centric action model for combat.

#![forbid(unsafe_code)]
