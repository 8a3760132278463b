//! One module for each command: its arguments, and the steps that it strings together.

pub mod bundle;
pub mod listen;
pub mod new;
pub mod record;
pub mod run;
pub mod stress;
pub mod test;
