//! The start of an exchange, with each line marked by its side.

use super::exchange::Side;

const MOST_BYTES: usize = 1 << 20;
const CUT: &[u8] = b"\n(the exchange is cut here: only its first MiB is kept)\n";

#[derive(Default)]
pub struct Log {
    text: Vec<u8>,
    /// Who has begun the last line, and not ended it.
    in_line_of: Option<Side>,
}

impl Log {
    pub fn add(&mut self, speaker: Side, said: &[u8]) {
        if self.is_cut() {
            return;
        }
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if self.in_line_of == Some(speaker.other()) {
                self.text.push(b'\n');
            }
            if self.in_line_of != Some(speaker) {
                self.text.extend(speaker.label().as_bytes());
            }
            self.text.extend(piece);
            self.in_line_of = if piece.ends_with(b"\n") { None } else { Some(speaker) };
        }
    }

    pub fn text(&self) -> Vec<u8> {
        if self.is_cut() { [&self.text[..MOST_BYTES], CUT].concat() } else { self.text.clone() }
    }

    fn is_cut(&self) -> bool {
        self.text.len() > MOST_BYTES
    }
}

#[test]
fn a_line_is_marked_once_unless_the_other_side_breaks_in() {
    let mut log = Log::default();
    log.add(Side::Solver, b"? 1");
    log.add(Side::Solver, b"2\n? 3");
    log.add(Side::Interactor, b"no\n\n");
    assert_eq!(log.text(), b"solver:     ? 12\nsolver:     ? 3\ninteractor: no\ninteractor: \n");
}
