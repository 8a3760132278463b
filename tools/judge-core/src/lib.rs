//! What `cargo test` and `cargo judge` have in common, so that they judge by the same rules.
//!
//! This crate is internal to the tools. A problem's tests use `harness`.

pub mod assess;
pub mod cache;
pub mod cargo;
pub mod cases;
pub mod compare;
pub mod excerpt;
pub mod files;
pub mod helper;
pub mod limits;
pub mod lock;
pub mod platform;
pub mod run;
pub mod scratch;
pub mod settings;
pub mod stress;
pub mod tool;
