//! Input that is long, endless, late or broken, and the wording of refusals.

use shared_io::Reader;
use std::io::{self, Read};

/// Stands for input that has not been sent yet.
struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::TimedOut, "read too far"))
    }
}

#[test]
fn it_reads_no_further_than_the_token_needs() {
    let reader = |text: &'static str| Reader::new(text.as_bytes().chain(Failing));
    assert_eq!(reader("7\r").int("x", 0..9).unwrap(), 7);
    assert_eq!(reader("\u{FEFF}7\u{A0}").int("x", 0..9).unwrap(), 7);
    assert_eq!(reader("a\n").word("x").unwrap(), "a");
    assert_eq!(reader("a b\r").line("x").unwrap(), "a b");
    assert!(reader(" a").has_more().unwrap());
    assert_eq!(reader("a ").token().unwrap(), "a");
    assert_eq!(reader("한\r").bytes().unwrap(), "한".as_bytes());
    assert_eq!(reader("1 2.5\n").list::<(u8, f32)>(1).unwrap(), [(1, 2.5)]);
}

#[test]
fn a_failed_read_is_not_the_end_of_a_number() {
    let error = Reader::new(b"12".chain(Failing)).int("x", 0..99).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::TimedOut);
}

#[test]
fn an_endless_token_or_line_is_refused() {
    type Read = fn(&mut Reader) -> io::Result<()>;
    let reads: [Read; 2] = [|r| r.int::<u8>("x", ..).map(drop), |r| r.line("x").map(drop)];
    for read in reads {
        let error = read(&mut Reader::new(io::repeat(b'0'))).unwrap_err();
        assert_eq!(error.to_string(), "line 1: a token or line is over 64 MiB");
    }
}

#[test]
fn a_number_may_be_longer_than_the_buffer() {
    let input = "0".repeat(100_000) + "7";
    assert_eq!(Reader::new(input.as_bytes()).int("x", 0..9).unwrap(), 7);
}

#[test]
fn bytes_that_are_not_utf8_are_refused_at_their_own_line() {
    let many = "1\r\n".repeat(50_000);
    for (before, bad, line) in [
        ("", &b"\xFF\xFE1\0\n\0"[..], 1),
        ("1\n2\n", b"\xB0\xA1\n3\n", 3),
        ("1\ra", b"\xED\x95", 2),
        (&many, b"\xE9 and more", 50_001),
    ] {
        let mut reader = Reader::new(before.as_bytes().chain(bad));
        let error = std::iter::repeat_with(|| reader.bytes().err()).flatten().next().unwrap();
        let expected = format!("line {line}: this is not UTF-8: save the input as UTF-8");
        assert_eq!((error.kind(), error.to_string()), (io::ErrorKind::InvalidData, expected));
    }
}

#[test]
fn a_grid_may_be_read_as_characters() {
    let grid: Vec<Vec<char>> = Reader::new("#한\n.\x1A#".as_bytes()).list(3).unwrap();
    assert_eq!(grid, [&['#', '한'][..], &['.'], &['#']]);
}

#[test]
fn words_lines_and_gaps_may_outgrow_the_buffer() {
    let (word, gap) = ("a한".repeat(100_000), " \u{3000}".repeat(100_000));
    let input = format!("{word}\n{word} {word}\n{gap}7{gap}");
    let mut reader = Reader::new(input.as_bytes());
    assert!(reader.word("x").unwrap() == word);
    assert!(reader.line("x").unwrap() == format!("{word} {word}"));
    assert!(reader.has_more().unwrap());
    assert_eq!(reader.int("x", 0..9).unwrap(), 7);
    assert!(!reader.has_more().unwrap());
}

#[test]
fn a_line_loses_only_its_marks() {
    let mut reader = Reader::new("\u{FEFF} a \r\n3  b c\r\nd\x1A".as_bytes());
    assert_eq!(reader.line("x").unwrap(), " a ");
    assert_eq!(reader.int("x", 0..9).unwrap(), 3);
    assert_eq!(reader.line("x").unwrap(), "b c");
    assert_eq!(reader.line("x").unwrap(), "d");
}

#[test]
fn a_refusal_names_the_cause() {
    type Read = fn(&mut Reader) -> io::Result<()>;
    let cases: [(&[u8], Read, &str); 5] = [
        (b"256", |r| r.int("x", 1u8..).map(drop), r#"a valid u8 in 1.., found "256""#),
        (b"1,5", |r| r.parse::<f64>("x").map(drop), r#"a valid f64, found "1,5""#),
        (b" \x1A", |r| r.int("x", 0..9).map(drop), "in 0..9, found the end of input"),
        (b"", |r| r.line("x").map(drop), "a line, found the end of input"),
        (b"\n", |r| r.word("x").map(drop), "a word, found the end of input"),
    ];
    for (input, read, ending) in cases {
        let message = read(&mut Reader::new(input)).unwrap_err().to_string();
        assert!(
            message.starts_with("line 1: x must be ") && message.ends_with(ending),
            "{message}"
        );
    }
}

#[test]
fn a_short_read_names_the_line_the_type_and_what_it_found() {
    type Read = fn(&mut Reader) -> io::Result<()>;
    let cases: [(&[u8], Read, &str); 5] = [
        (b"1\n-1 ", |r| r.read::<(u8, u64)>().map(drop), r#"a valid u64, found "-1""#),
        (b"1\nx", |r| r.read::<[f64; 2]>().map(drop), r#"a valid f64, found "x""#),
        (b"\nab\n", |r| r.read::<char>().map(drop), r#"a valid char, found "ab""#),
        (b"1\n2", |r| r.list::<i64>(usize::MAX).map(drop), "a valid i64, found the end of input"),
        (b"a\n\n", |r| r.list::<String>(2).map(drop), "a word, found the end of input"),
    ];
    for (input, read, part) in cases {
        let message = read(&mut Reader::new(input)).unwrap_err().to_string();
        assert!(message.starts_with(&format!("line 2: expected {part}")), "{message}");
    }
}

#[test]
fn reading_may_go_on_after_a_refusal_of_a_token_that_spans_buffers() {
    for padding in 0..3 {
        let input = format!("a {}{} b\n", "x".repeat(padding), "한".repeat(20_000));
        let mut reader = Reader::new(input.as_bytes());
        assert_eq!(reader.token().unwrap(), "a");
        assert!(reader.read::<f64>().is_err());
        assert_eq!(reader.token().unwrap(), "b");
    }
}

#[test]
fn has_more_leaves_a_long_run_of_blank_lines_whole() {
    let input = ("\n".repeat(32_000) + "x\n").repeat(5);
    let mut reader = Reader::new(input.as_bytes());
    let mut lines = Vec::new();
    while reader.has_more().unwrap() {
        lines.push(reader.line("x").unwrap());
    }
    assert!(lines.iter().eq(input.lines()));
}

#[test]
fn a_matrix_with_huge_counts_is_refused() {
    let matrix = |rows, columns| Reader::new("1 2 3".as_bytes()).matrix::<u8>(rows, columns);
    for (rows, columns) in [(usize::MAX, 2), (2, usize::MAX), (usize::MAX, 0)] {
        assert_eq!(matrix(rows, columns).unwrap_err().kind(), io::ErrorKind::InvalidData);
    }
    assert_eq!(matrix(2, 0).unwrap(), [[], []]);
    assert!(matrix(0, usize::MAX).unwrap().is_empty());
}

#[test]
#[ignore = "looks at 64 million blanks; .ci/run runs it"]
fn has_more_refuses_endless_blanks() {
    let error = Reader::new(io::repeat(b'\n')).has_more().unwrap_err();
    assert_eq!(error.to_string(), "line 1: a run of blanks is over 64 MiB");
}
