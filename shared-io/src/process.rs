//! A solver as a whole process: its streams, its stack and its exit code.

use super::Reader;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

/// Buffered standard output. It is written when 64 KiB have gathered, on `flush`, and at the end.
pub type Output = BufWriter<StdoutLock<'static>>;

/// Runs `solve` on standard input and output, then flushes the output.
///
/// If `solve` fails, output that is not yet flushed is dropped and the process exits:
///
/// | error | stderr | exit code |
/// |---|---|---|
/// | a refusal of the input | its message | 2 |
/// | stdout was closed, as by `head` | nothing | 0 |
/// | any other | its message | 1 |
///
/// `out` is a buffer that holds the lock on stdout, so:
///
/// - `println!` overtakes what was written to `out`. Use one or the other.
/// - `process::exit` drops what is in `out`. Return instead, or flush first.
/// - Another thread's `println!` waits for the lock, so inside `run`,
///   `thread::spawn(|| println!(…)).join()` waits for ever. Use [`run_with_stack`].
pub fn run(solve: impl FnOnce(&mut Reader, &mut Output) -> io::Result<()>) {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let result = solve(&mut Reader::stdin(), &mut out).and_then(|()| out.flush());
    if let Err(error) = result {
        // Exiting keeps `out` from flushing on drop.
        match error.kind() {
            ErrorKind::BrokenPipe => std::process::exit(0),
            ErrorKind::InvalidData => fail(2, &error),
            _ => fail(1, &error),
        }
    }
}

/// [`run`] on a thread with a stack of that many megabytes, for deep recursion.
///
/// If the system cannot give that stack, the process says so and exits with code 1.
pub fn run_with_stack(
    megabytes: usize,
    solve: impl FnOnce(&mut Reader, &mut Output) -> io::Result<()> + Send,
) {
    let bytes = megabytes.saturating_mul(1 << 20).min(usize::MAX / 2);
    let builder = std::thread::Builder::new().name("solver".into()).stack_size(bytes);
    std::thread::scope(|scope| match builder.spawn_scoped(scope, || run(solve)) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => fail(1, &format_args!("cannot get a stack of {megabytes} MB: {error}")),
    });
}

/// Unlike `eprintln!`, this cannot panic.
fn fail(code: i32, message: &dyn std::fmt::Display) -> ! {
    let _ = writeln!(io::stderr(), "{message}");
    std::process::exit(code)
}
