//! The start of an exchange, in a file, with each line marked by its side.

use super::exchange::Side;
use std::fs::File;
use std::io::{self, BufWriter, Write};

const MOST_BYTES: usize = 1 << 20;
const CUT: &[u8] = b"\n(the exchange is cut here: only its first MiB is kept)\n";

pub struct Log {
    file: BufWriter<File>,
    bytes: usize,
    /// Who has begun the last line, and not ended it.
    in_line_of: Option<Side>,
    is_cut: bool,
}

impl Log {
    pub fn new(file: File) -> Self {
        Self { file: BufWriter::new(file), bytes: 0, in_line_of: None, is_cut: false }
    }

    pub fn add(&mut self, speaker: Side, said: &[u8]) -> io::Result<()> {
        if self.is_cut {
            return Ok(());
        }
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if self.in_line_of == Some(speaker.other()) {
                self.write(b"\n")?;
            }
            if self.in_line_of != Some(speaker) {
                self.write(speaker.label().as_bytes())?;
            }
            self.write(piece)?;
            self.in_line_of = if piece.ends_with(b"\n") { None } else { Some(speaker) };
        }
        Ok(())
    }

    pub fn finish(&mut self) -> io::Result<()> {
        if self.is_cut {
            self.file.write_all(CUT)?;
        }
        self.file.flush()
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let length = bytes.len().min(MOST_BYTES - self.bytes);
        self.bytes += length;
        self.is_cut |= length < bytes.len();
        self.file.write_all(&bytes[..length])
    }
}

#[test]
fn a_line_is_marked_once_unless_the_other_side_breaks_in() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut log = Log::new(file.reopen().unwrap());
    log.add(Side::Solver, b"? 1").unwrap();
    log.add(Side::Solver, b"2\n? 3").unwrap();
    log.add(Side::Interactor, b"no\n\n").unwrap();
    log.finish().unwrap();
    let expected = "solver:     ? 12\nsolver:     ? 3\ninteractor: no\ninteractor: \n";
    assert_eq!(std::fs::read_to_string(file).unwrap(), expected);
}
