//! The bundled duel.
