//! Looks for a failing case with proptest, and shrinks it.

use anyhow::{Result, anyhow};
use judge_core::stress::{Outcome, SHRINK_TIME};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::time::Instant;

/// These bound the wait where a generator makes huge cases, or smaller cases hang.
const MOST_SHRINKS: u32 = 20_000;
const MOST_HANGS: u32 = 3;

/// Calls `check` on up to `runs` cases. After a `Fail` it goes on to ever simpler ones, so the
/// last to fail is the simplest. A `Hang` is not shrunk.
pub fn search<G: Strategy>(
    generator: &G,
    seed: u64,
    runs: u64,
    mut check: impl FnMut(&G::Value) -> Result<Outcome>,
) -> Result<()> {
    let config = Config { failure_persistence: None, ..Config::default() };
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut seeds = TestRunner::new_with_rng(config.clone(), rng);
    for _ in 0..runs {
        // A runner of its own gives each case a full allowance of filtered-out values.
        let mut runner = TestRunner::new_with_rng(config.clone(), seeds.new_rng());
        let tree = generator.new_tree(&mut runner);
        let tree = tree.map_err(|reason| anyhow!("the generator gave up: {reason}"))?;
        match check(&tree.current())? {
            Outcome::Pass => {}
            Outcome::Fail => return shrink(tree, check),
            Outcome::Hang => break,
        }
    }
    Ok(())
}

fn shrink<T: ValueTree>(
    mut tree: T,
    mut check: impl FnMut(&T::Value) -> Result<Outcome>,
) -> Result<()> {
    let start = Instant::now();
    let mut outcome = Outcome::Fail;
    let mut hangs = 0;
    for _ in 0..MOST_SHRINKS {
        let moved = if outcome == Outcome::Fail { tree.simplify() } else { tree.complicate() };
        if !moved || hangs == MOST_HANGS || start.elapsed() > SHRINK_TIME {
            break;
        }
        outcome = check(&tree.current())?;
        if outcome == Outcome::Hang {
            hangs += 1;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tried(seed: u64, outcome: impl Fn(u32) -> Outcome) -> Vec<u32> {
        let mut tried = Vec::new();
        let check = |&number: &u32| {
            tried.push(number);
            Ok(outcome(number))
        };
        search(&(0..1_000_000u32), seed, 50, check).unwrap();
        tried
    }

    #[test]
    fn the_seed_decides_the_cases() {
        let cases = |seed| tried(seed, |_| Outcome::Pass);
        assert_eq!(cases(1).len(), 50);
        assert_eq!(cases(1), cases(1));
        assert_ne!(cases(1), cases(2));
    }

    #[test]
    fn the_last_failure_is_the_simplest() {
        let tried = tried(1, |number| if number < 777 { Outcome::Pass } else { Outcome::Fail });
        assert_eq!(tried.into_iter().rfind(|&number| number >= 777), Some(777));
    }

    #[test]
    fn a_hang_is_not_shrunk() {
        assert_eq!(tried(1, |_| Outcome::Hang).len(), 1);
    }
}
