//! PCAM-24 through carts, `prometeu actions` and `prometeu check`.
