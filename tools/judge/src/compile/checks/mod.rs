//! What makes a file unfit to submit, though it may compile here.

pub mod newer_std;
pub mod other_system;
