//! The one buffer for standard output, which `out` and the macros share.
//!
//! A thread formats into a draft of its own, and then locks the buffer once. That is faster than a
//! lock for each piece, and a `Display` that prints finds the lock free.

use std::io::{self, BufWriter, Error, ErrorKind, Result, Stdout, Write};
use std::sync::{Mutex, MutexGuard};
use std::{cell::RefCell, fmt, mem::ManuallyDrop};

const CAPACITY: usize = 64 << 10;

pub struct Shared {
    /// `None` until the first write, so that a program with its own output never waits for stdout.
    out: Option<BufWriter<Stdout>>,
    /// How many calls of `run` or `buffered` have yet to end, in any thread.
    pub depth: usize,
    /// Whether our reader has read stdin. Another would not flush before it waits.
    pub has_read: bool,
    /// A thread-local's destructor may print after `exit`, when nothing would flush.
    pub is_exiting: bool,
    /// Whether some reader may hold text from stdin that it has not given out.
    pub is_input_held: bool,
}

pub fn shared() -> MutexGuard<'static, Shared> {
    static SHARED: Mutex<Shared> = Mutex::new(Shared {
        out: None,
        depth: 0,
        has_read: false,
        is_exiting: false,
        is_input_held: false,
    });
    SHARED.lock().unwrap()
}

pub fn flush() -> Result<()> {
    shared().out.as_mut().map_or(Ok(()), Write::flush)
}

/// When a text may wait in the buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum MayWait {
    Always,
    WhileBuffering,
}

/// Text that may not wait goes past the buffer, after what that still holds.
fn append(when: MayWait, bytes: &[u8]) -> Result<()> {
    let mut shared = shared();
    let is_buffering = shared.depth > 0 && shared.has_read && !shared.is_exiting;
    let may_wait = when == MayWait::Always || is_buffering;
    let out = shared.out.get_or_insert_with(|| BufWriter::with_capacity(CAPACITY, io::stdout()));
    if may_wait {
        return out.write_all(bytes);
    }
    if !out.buffer().is_empty() {
        out.flush()?;
    }
    out.get_mut().write_all(bytes)
}

/// Standard output, through the buffer that [`print!`](crate::print) and
/// [`println!`](crate::println) fill too.
///
/// The buffer is written at 64 KiB, on `flush`, before the reader waits for stdin, and at the end.
pub struct Output(pub(super) ());

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        append(MayWait::Always, bytes).map(|()| bytes.len())
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments) -> Result<()> {
        append_formatted(MayWait::Always, arguments, "")
    }

    fn flush(&mut self) -> Result<()> {
        flush()
    }
}

thread_local! {
    // With no destructor, it outlives any thread-local that prints in its own.
    static DRAFT: RefCell<ManuallyDrop<String>> =
        const { RefCell::new(ManuallyDrop::new(String::new())) };
}

/// This thread's draft.
struct Draft;

impl fmt::Write for Draft {
    /// A long text goes on to the buffer as it comes, so that it is never held whole. Its last
    /// piece decides whether it may wait there.
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if DRAFT.with(|draft| draft.borrow().len()) + text.len() <= CAPACITY {
            DRAFT.with(|draft| draft.borrow_mut().push_str(text));
        } else {
            append_draft(MayWait::Always).unwrap_or_else(|error| fail(&error));
            append(MayWait::Always, text.as_bytes()).unwrap_or_else(|error| fail(&error));
        }
        Ok(())
    }
}

/// A line end is quicker to add as `end` than to format.
#[inline(always)]
pub fn append_formatted(when: MayWait, arguments: fmt::Arguments, end: &str) -> Result<()> {
    fmt::write(&mut Draft, arguments).expect("a Display has failed");
    DRAFT.with(|draft| draft.borrow_mut().push_str(end));
    append_draft(when)
}

fn append_draft(when: MayWait) -> Result<()> {
    DRAFT.with(|draft| {
        let mut draft = draft.borrow_mut();
        let appended = append(when, draft.as_bytes());
        draft.clear();
        appended
    })
}

/// Ends the process as the table at [`run`](crate::run) says.
pub fn fail(error: &Error) -> ! {
    let _ = flush();
    let code = match error.kind() {
        ErrorKind::BrokenPipe => std::process::exit(0),
        ErrorKind::InvalidData => 2,
        _ => 1,
    };
    let _ = writeln!(io::stderr(), "{error}");
    std::process::exit(code)
}
