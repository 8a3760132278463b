//! What the reader allocates. It is one test, since the counts are the whole process's.

use shared_io::Reader;
use stats_alloc::{Region, StatsAlloc, INSTRUMENTED_SYSTEM};
use std::alloc::System;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn lent_tokens_allocate_nothing_and_long_ones_are_copied_once() {
    let words = "word 한글 12 3.5 ".repeat(50_000);
    let mut reader = Reader::new(words.as_bytes());
    let region = Region::new(ALLOCATOR);
    for _ in 0..50_000 {
        reader.token().unwrap();
        reader.bytes().unwrap();
        reader.read::<(u8, [f64; 1])>().unwrap();
    }
    assert!(region.change().allocations < 10, "{:?}", region.change());

    let long = "x".repeat(3_000_000);
    for read in [Reader::word, Reader::line] {
        let mut reader = Reader::new(long.as_bytes());
        let region = Region::new(ALLOCATOR);
        assert!(read(&mut reader, "x").unwrap() == long);
        assert!(region.change().bytes_allocated < 3 * long.len(), "{:?}", region.change());
    }

    // No blank of any kind is held on to, once it has been read.
    for blank in [" ", "\u{3000}"] {
        let input = format!("7{blank}").repeat(200_000) + &blank.repeat(2_000_000);
        let mut reader = Reader::new(input.as_bytes());
        let region = Region::new(ALLOCATOR);
        for _ in 0..200_000 {
            assert!(reader.has_more().unwrap());
            reader.read::<u8>().unwrap();
        }
        reader.finish().unwrap();
        assert!(region.change().bytes_allocated < 200_000, "{:?}", region.change());
    }
}
