//! The checks that wait out a real limit of several seconds.

use crate::{checkers, interactors, stress};

/// They mostly sleep, so they run side by side, however few threads the tests are given.
#[test]
#[ignore = "waits for fifteen seconds; .ci/run runs it"]
fn whatever_hangs_is_stopped_and_blamed() {
    std::thread::scope(|scope| {
        scope.spawn(checkers::a_checkers_own_fault_is_err);
        scope.spawn(interactors::a_solver_that_forgets_to_flush_is_tle);
        scope.spawn(interactors::a_solver_that_crashes_first_is_re);
        scope.spawn(interactors::an_interactors_time_memory_and_faults_are_its_own);
        scope.spawn(interactors::a_solver_may_run_a_mebibyte_ahead_in_each_direction);
        scope.spawn(stress::cargo_test_stops_a_solver_that_ignores_its_input_or_floods);
    });
}
