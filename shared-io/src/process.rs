//! A solver as a whole process: its streams, its stack and its exit code.

use super::Reader;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

/// Buffered standard output. It is written when 64 KiB have gathered, on `flush`, and at the end.
pub type Output = BufWriter<Stdout>;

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
/// `out` is a buffer, so `println!` overtakes what waits in it, and `process::exit` drops that.
/// `cargo judge` refuses a solver that may do either.
pub fn run(solve: impl FnOnce(&mut Reader, &mut Output) -> io::Result<()>) {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let result = solve(&mut Reader::stdin(), &mut out).and_then(|()| out.flush());
    if let Err(error) = result {
        let code = match error.kind() {
            ErrorKind::BrokenPipe => std::process::exit(0),
            ErrorKind::InvalidData => 2,
            _ => 1,
        };
        let _ = writeln!(io::stderr(), "{error}");
        std::process::exit(code)
    }
}

/// [`run`] on a thread with a stack of that many megabytes, for deep recursion.
///
/// Where the system refuses that thread, it runs on this one. Judges that allow no thread, or count
/// its stack as memory, give the main thread a stack with no limit.
pub fn run_with_stack(
    megabytes: usize,
    solve: impl FnOnce(&mut Reader, &mut Output) -> io::Result<()> + Send,
) {
    let bytes = megabytes.saturating_mul(1 << 20).min(usize::MAX / 2);
    let builder = std::thread::Builder::new().name("solver".into()).stack_size(bytes);
    let mut waiting = Some(solve);
    std::thread::scope(|scope| {
        if let Ok(thread) = builder.spawn_scoped(scope, || waiting.take().map(run)) {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
    if let Some(solve) = waiting {
        run(solve)
    }
}
