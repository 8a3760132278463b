//! Whole programs through the bundler's API, checked with `rustc` alone.

mod fixture;
mod meaning;
mod reach;
