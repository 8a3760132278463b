//! Decides each `feature = "x"`, since a site sets no features.

use super::Rewriter;
use crate::cfg::FeatureTest;
use crate::crates::CrateId;
use anyhow::{Result, bail};
use itertools::Itertools;
use proc_macro2::TokenStream;

impl Rewriter<'_> {
    pub(super) fn decide(&mut self, test: FeatureTest) -> Result<()> {
        let crates = &self.reach.names.tree.crates;
        let users = self.users(test.range.start).into_iter();
        let constant = users.map(|id| test.constant(&crates[id].features)).all_equal_value();
        let Ok(Some(constant)) = constant else {
            let cause = "a site sets no features, and this one depends on how the macro is called";
            let remedy = "put the condition outside the macro";
            bail!(self.source.obstacle_at(test.range.start, cause, remedy));
        };
        self.source.replace(test.range, constant);
        Ok(())
    }

    /// A macro may pass `feature = "x"` on to `cfg`, where it would then be off.
    pub(super) fn check_arguments(&self, arguments: TokenStream) -> Result<()> {
        let crates = &self.reach.names.tree.crates;
        for test in FeatureTest::find_all(arguments) {
            let start = test.range.start;
            let is_on = |&id: &CrateId| test.constant(&crates[id].features) == Some("all()");
            let is_kept = start >= self.off_until && !self.source.is_all_gone(test.range.clone());
            if is_kept && self.users(start).iter().any(is_on) {
                let cause = "a site sets no features, and this macro may test one";
                let remedy = "write `cfg!(…)` or `#[cfg(…)]` around the condition here";
                bail!(self.source.obstacle_at(start, cause, remedy));
            }
        }
        Ok(())
    }
}
