//! The command line of a Rust test, with the parts that `libtest_mimic` lacks.

use clap::Parser;
use libtest_mimic::{Arguments, Trial};

#[derive(Parser)]
#[command(about = None, long_about = None)]
pub struct Options {
    #[command(flatten)]
    pub arguments: Arguments,
    /// A test runs if any filter takes it
    #[arg(value_name = "FILTERS")]
    more_filters: Vec<String>,
    /// The same as --nocapture
    #[arg(long)]
    no_capture: bool,
}

impl Options {
    /// Arguments that run just the trials which some filter takes.
    pub fn for_trials(&self, trials: &[Trial]) -> Arguments {
        if self.more_filters.is_empty() {
            return self.arguments.clone();
        }
        let mut choices = vec![self.arguments.clone()];
        for filter in &self.more_filters {
            choices.push(Arguments { filter: Some(filter.clone()), ..self.arguments.clone() });
        }
        // They are skipped by name, not removed, so that the summary counts them.
        let is_left_out = |trial: &&Trial| choices.iter().all(|it| it.is_filtered_out(trial));
        let skip = trials.iter().filter(is_left_out).map(|trial| trial.name().into()).collect();
        Arguments { filter: None, exact: true, skip, ..self.arguments.clone() }
    }
}

#[test]
fn a_trial_runs_if_any_filter_takes_it() {
    let trials = ["a", "ab", "b", "c"].map(|name| Trial::test(name, || Ok(())));
    for (line, expected) in [
        ("test --no-capture", "a ab b c"),
        ("test b", "ab b"),
        ("test a c", "a ab c"),
        ("test c --nocapture b", "ab b c"),
        ("test a c --exact", "a c"),
        ("test a c --skip b", "a c"),
        ("test a c --ignored", ""),
    ] {
        let arguments = Options::parse_from(line.split(' ')).for_trials(&trials);
        let chosen = trials.iter().filter(|trial| !arguments.is_filtered_out(trial));
        assert_eq!(chosen.map(Trial::name).collect::<Vec<_>>().join(" "), expected, "{line}");
    }
}
