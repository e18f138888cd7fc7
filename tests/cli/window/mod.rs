//! The window, the speaker and the pads, on simulated hardware.
