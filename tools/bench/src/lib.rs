//! What the benchmarks share. They time whole processes, taking turns, which neither `divan` nor
//! `criterion` does: on a noisy machine only a ratio within one round means anything.

pub mod build;
pub mod race;
