//! Whole programs through the bundler's API, checked with `rustc` alone.

mod fixture;
mod layout;
mod lint;
mod macro_calls;
mod meaning;
mod reach;
