//! The reader against `str::parse` and plain string handling, on input that arrives in pieces.

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use shared_io::{Integer, Readable, Reader};
use std::fmt::{Debug, Display};
use std::io::{self, Read};

const BLANKS: [&str; 10] =
    [" ", "\n", "\r\n", "\r", "\t", "\u{A0}", "\u{200B}", "\u{3000}", "\u{FEFF}", "\x1A"];

/// Gives its bytes in pieces of the listed sizes, over and over. A size of 0 is an interruption.
struct Pieces<'a>(&'a [u8], Vec<usize>);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.rotate_left(1);
        match self.1[0].min(buffer.len()) {
            0 => Err(io::ErrorKind::Interrupted.into()),
            size => self.0.read(&mut buffer[..size]),
        }
    }
}

fn sizes() -> impl Strategy<Value = Vec<usize>> {
    let uneven = (vec(0..40usize, 0..4), 1..40usize).prop_map(|(a, b)| [a, vec![b]].concat());
    prop_oneof![Just(vec![usize::MAX]), Just(vec![1]), uneven]
}

/// Every type's extremes and their neighbours, every length of number, and near misses.
fn token() -> impl Strategy<Value = String> {
    let extreme = (select(vec![7, 8, 15, 16, 31, 32, 63, 64, 127]), 0..3u128)
        .prop_map(|(bits, step)| ((1u128 << bits) - 1 + step).to_string());
    let top = select(vec![u128::MAX.to_string(), "340282366920938463463374607431768211456".into()]);
    let digits = prop_oneof![4 => extreme, 1 => top, 4 => "[0-9]{1,26}", 4 => "[0-9]{1,4}"];
    let number = (select(vec!["", "", "", "-", "-", "+", "00", "-0"]), digits);
    prop_oneof![
        6 => number.prop_map(|(sign, digits)| format!("{sign}{digits}")),
        1 => "-?[0-9]{0,22}[-+/:.,!p\\x0B\\x10é][0-9]{0,3}",
    ]
}

fn tokens() -> impl Strategy<Value = String> {
    let gap =
        prop_oneof![select(&BLANKS[..3]).prop_map(|b| vec![b]), vec(select(&BLANKS[..]), 1..4)];
    (vec((token(), gap), 0..12), proptest::option::of(token())).prop_map(|(pairs, last)| {
        pairs.into_iter().map(|(token, gap)| token + &gap.concat()).chain(last).collect()
    })
}

/// Words of many scripts, with the first bytes of wide blanks. A few outgrow the buffer.
fn words() -> impl Strategy<Value = Vec<(String, &'static str)>> {
    let repeats = prop_oneof![200 => Just(1), 10 => 1..200usize, 1 => 2_000..6_000usize];
    let word =
        ("[a-c#한あ¡…！\\x0B]{1,12}", repeats).prop_map(|(word, repeats)| word.repeat(repeats));
    vec((word, select(&BLANKS[..])), 0..20)
}

/// Each token with its line number.
fn split(input: &[u8]) -> Vec<(usize, String)> {
    let text = String::from_utf8_lossy(input).replace("\r\n", "\n").replace('\r', "\n");
    let blanks = BLANKS.concat();
    let is_blank = |character: char| blanks.contains(character);
    let lines = text.split('\n').zip(1..);
    let tokens = lines.flat_map(|(line, n)| line.split(is_blank).map(move |t| (n, t.to_owned())));
    tokens.filter(|(_, token)| !token.is_empty()).collect()
}

fn agrees_with_parse<T: Integer + Readable + Debug + Display>(input: &[u8], sizes: &[usize]) {
    if std::str::from_utf8(input).is_err() {
        let mut reader = Reader::new(Pieces(input, sizes.to_vec()));
        let mut errors = (0..=input.len()).filter_map(|_| reader.read::<T>().err());
        return assert!(errors.any(|error| error.to_string().contains("not UTF-8")));
    }
    let mut short = Reader::new(Pieces(input, sizes.to_vec()));
    let mut reader = Reader::new(Pieces(input, sizes.to_vec()));
    for (line, token) in split(input) {
        assert_eq!(short.read::<T>().ok(), token.parse().ok(), "{token:?}");
        assert!(reader.has_more().unwrap());
        let refusal = match (reader.int::<T>("x", ..), token.parse::<T>().ok()) {
            (Ok(read), Some(parsed)) if read == parsed => reader.refuse("x", "other", read),
            (Err(refusal), None) => refusal,
            (read, parsed) => panic!("{token:?} is {parsed:?}, but was read as {read:?}"),
        };
        let message = refusal.to_string();
        assert!(message.starts_with(&format!("line {line}: x must be ")), "{line}: {message}");
        assert!(!message.contains(char::is_control) && message.len() < 600, "{message:?}");
    }
    assert!(!reader.has_more().unwrap());
    reader.finish().unwrap();
}

macro_rules! for_each_type {
    ($arguments:tt: $($type:ty)*) => { $(agrees_with_parse::<$type> $arguments;)* };
}

proptest! {
    #![proptest_config(ProptestConfig {
        // `.ci/run` asks for more, with PROPTEST_CASES.
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn numbers_of_every_type(input in tokens(), sizes in sizes()) {
        for_each_type!((input.as_bytes(), &sizes): i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    }

    #[test]
    fn arbitrary_bytes(
        input in vec(prop_oneof![any::<u8>(), b'0'..=b'9', select(&b"- \n\r\x1A\xC2\xA0"[..])], 0..80),
        sizes in sizes(),
    ) {
        for_each_type!((&input, &sizes): i64 u8);
        for_each_type!((String::from_utf8_lossy(&input).as_bytes(), &sizes): i64 u8);
    }

    #[test]
    fn a_range_holds_on_either_path(number in -20..20, low in -20..20, high in -20..20, end in "[ \r]?") {
        let read = Reader::new(format!("{number}{end}").as_bytes()).int("x", low..high).ok();
        prop_assert_eq!(read, (low..high).contains(&number).then_some(number));
    }

    #[test]
    fn words_and_floats(input in tokens(), sizes in sizes()) {
        let reader = || Reader::new(Pieces(input.as_bytes(), sizes.clone()));
        let (mut words, mut floats) = (reader(), reader());
        for (_, token) in split(input.as_bytes()) {
            prop_assert_eq!(floats.parse::<f64>("x").ok(), token.parse().ok());
            prop_assert_eq!(words.word("x")?, token);
        }
        prop_assert!(words.word("x").is_err());
    }

    #[test]
    fn every_call_gives_the_same_words(
        words in words(),
        calls in vec(0..5, 1..6),
        size in prop_oneof![3 => Just(usize::MAX), 1 => 1..5000usize],
        // This puts the buffer's end among the words.
        indent in prop_oneof![4 => Just(0), 1 => 31_680..31_750usize],
    ) {
        let text: String = words.iter().flat_map(|(word, blank)| [word, *blank]).collect();
        let input = " ".repeat(indent) + &text;
        let mut reader = Reader::new(Pieces(input.as_bytes(), vec![size]));
        for ((word, _), call) in words.iter().zip(calls.iter().cycle()) {
            let read: Vec<u8> = match call {
                0 => reader.token()?.into(),
                1 => reader.bytes()?.into(),
                2 => reader.word("x")?.into(),
                3 => reader.read::<String>()?.into(),
                _ => reader.read()?,
            };
            prop_assert!(read == word.as_bytes());
        }
        prop_assert!(reader.token().is_err() && reader.bytes().is_err());
    }

    #[test]
    fn the_first_token_that_is_not_text_is_refused_at_its_line(
        input in vec(select(&b"ab  \n\xED\x95\x9C\xFF"[..]), 0..60),
        sizes in sizes(),
    ) {
        let mut reader = Reader::new(Pieces(&input, sizes));
        for (line, token) in split(&input) {
            if token.contains('\u{FFFD}') {
                let error = reader.token().unwrap_err().to_string();
                prop_assert!(error.starts_with(&format!("line {line}: this is not UTF-8")), "{}", error);
                break;
            }
            prop_assert_eq!(reader.token()?, token);
        }
    }

    #[test]
    fn a_list_of_tuples_comes_back_whole(
        rows in vec((any::<u64>(), any::<[i128; 2]>(), -1e9..1e9f64, proptest::char::range('!', '~')), 0..6),
        sizes in sizes(),
    ) {
        let row = |(a, b, c, d): &(u64, [i128; 2], f64, char)| format!("{a} {}\t{c} {d}\n", shared_io::spaced(b));
        let input: String = rows.iter().map(row).collect();
        let read: Vec<(u64, [i128; 2], f64, char)> = Reader::new(Pieces(input.as_bytes(), sizes)).list(rows.len())?;
        prop_assert_eq!(read, rows);
    }

    #[test]
    fn lines_come_back_whole(
        lines in vec("[ a1\t한\u{A0}]{0,6}", 0..6),
        end in select(&BLANKS[1..4]),
        sizes in sizes(),
    ) {
        let input = format!("\u{FEFF}7 {end}{}", lines.iter().map(|l| l.clone() + end).collect::<String>());
        let mut reader = Reader::new(Pieces(input.as_bytes(), sizes));
        prop_assert_eq!(reader.int("x", 7..=7)?, 7);
        for (index, line) in lines.iter().enumerate() {
            prop_assert_eq!(reader.has_more()?, !lines[index..].concat().trim().is_empty());
            prop_assert_eq!(&reader.line("x")?, line);
        }
        prop_assert!(reader.line("x").is_err());
    }
}

#[test]
#[ignore = "reads 166,400 inputs; .ci/run runs it"]
fn every_byte_at_every_place_in_a_number() {
    for length in 1..=25 {
        for (place, byte) in (0..length).flat_map(|place| (0..=255).map(move |byte| (place, byte)))
        {
            let mut token = b"0000001234567890123456789"[25 - length..].to_vec();
            token[place] = byte;
            // The first number fills the buffer, and the blanks leave room for the fast path.
            for_each_type!((&[b"1 ", &token[..], &[b' '; 24]].concat(), &[usize::MAX]): i64 u64 i16);
        }
    }
}

#[test]
fn lines_are_counted_across_many_buffers() {
    for end in ["\n", "\r\n", "\r"] {
        let input = format!("12345{end}").repeat(100_000) + "x";
        let mut reader = Reader::new(input.as_bytes());
        let refusal = std::iter::repeat_with(|| reader.int::<u32>("x", ..)).find_map(Result::err);
        assert!(refusal.unwrap().to_string().starts_with("line 100001: "), "{end:?}");
    }
}
