//! Runs programs under their limits.

pub mod supervisor;
pub mod verdict;
