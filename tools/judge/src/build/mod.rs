//! Turns a problem into a program, as its judge would.

pub mod compiler;
pub mod submission;
