//! Reads what a Rust program prints when it panics.

pub struct Panic {
    /// Its first line.
    pub message: String,
    /// Each is a file and a line: the panic's own, and then those of the backtrace, if any.
    pub places: Vec<String>,
}

impl Panic {
    pub fn last_in(stderr: &[u8]) -> Option<Self> {
        let stderr = String::from_utf8_lossy(stderr);
        let (_, rest) = stderr.rsplit_once(" panicked at ")?;
        let mut lines = rest.lines();
        let first = lines.next()?;
        let (message, place) = match first.strip_prefix('\'') {
            // Before Rust 1.73 the message came first, in quotes.
            Some(quoted) => quoted.rsplit_once("', ")?,
            None => (lines.next()?, first.strip_suffix(':')?),
        };
        let mut places = vec![without_column(place)];
        let frames = lines.filter_map(|line| line.trim_start().strip_prefix("at "));
        places.extend(frames.map(without_column));
        Some(Self { message: message.into(), places })
    }
}

/// A frame may have none.
fn without_column(place: &str) -> String {
    match place.rsplit_once(':') {
        Some((start, _)) if start.ends_with(|it: char| it.is_ascii_digit()) => start.into(),
        _ => place.into(),
    }
}

#[test]
fn it_is_found_in_either_wording() {
    let backtrace = "stack backtrace:\n  0: f\n     at ./b.rs:1:2\n  1: g\n     at c.rs:3";
    for text in ["panicked at a.rs:7:5:\nno good", "panicked at 'no good', a.rs:7:5"] {
        let stderr = format!("noise\nthread 'main' {text}\n{backtrace}");
        let panic = Panic::last_in(stderr.as_bytes()).unwrap();
        assert_eq!(panic.message, "no good");
        assert_eq!(panic.places, ["a.rs:7", "./b.rs:1", "c.rs:3"]);
    }
}
