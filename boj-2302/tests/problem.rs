//! The golden files, and a brute force that tries every order of the guests.

use itertools::Itertools;
use proptest::{bool::weighted, collection::vec};

fn main() -> std::process::ExitCode {
    // Seat by seat, whether it is a VIP's. Eight guests have 40,320 orders.
    let rows = vec(weighted(0.25), 1..=8);
    harness::problem!().stress(rows, |row| to_input(row), |row| seatings(row)).test()
}

fn to_input(is_vip: &[bool]) -> String {
    let vips = is_vip.iter().positions(|&vip| vip).map(|seat| seat + 1).collect_vec();
    [is_vip.len(), vips.len()].iter().chain(&vips).join("\n") + "\n"
}

fn seatings(is_vip: &[bool]) -> usize {
    let may_sit = |(seat, &ticket): (usize, &usize)| {
        seat == ticket || (!is_vip[ticket] && seat.abs_diff(ticket) == 1)
    };
    let orders = (0..is_vip.len()).permutations(is_vip.len());
    orders.filter(|guests| guests.iter().enumerate().all(may_sit)).count()
}
