//! Looks for an input on which the solver fails.

pub mod counterexample;
pub mod generator;
