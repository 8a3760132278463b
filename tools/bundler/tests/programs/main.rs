//! Whole programs through the bundler's API, checked with `rustc` alone.

mod fixture;
mod layout;
mod lint;
mod macro_calls;
mod macro_use;
mod meaning;
mod reach;
