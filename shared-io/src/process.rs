//! A solver as a whole process: its streams, its stack and its exit code.

use super::output::{fail, flush, shared, Output};
use super::Reader;
use std::io;

/// Runs `solve` on standard input and output, with the buffer on.
///
/// If `solve` fails, the output so far is written and the process exits:
///
/// | error | stderr | exit code |
/// |---|---|---|
/// | a refusal of the input | its message | 2 |
/// | stdout was closed, as by `head` | nothing | 0 |
/// | any other | its message | 1 |
///
/// So it does if the input itself has failed, as one that is not UTF-8 does, even if `solve` has
/// dropped that error.
///
/// Std's `println!` would overtake the buffer, and `process::exit` would drop it. Use
/// [`println!`](crate::println) and [`exit`] in their place.
pub fn run(solve: impl FnOnce(&mut Reader, &mut Output) -> io::Result<()>) {
    buffered(|| {
        let mut input = Reader::stdin();
        let result = solve(&mut input, &mut Output(()));
        if let Some(error) = input.buffer.failure.as_ref().or(result.as_ref().err()) {
            fail(error);
        }
    })
}

/// Runs `solve` with the buffer on, for [`print!`](crate::print) and [`println!`](crate::println).
///
/// Output waits only once this crate's reader has read stdin, since another would not flush it.
/// A call within another leaves the buffer on when it ends.
pub fn buffered(solve: impl FnOnce()) {
    shared().depth += 1;
    let _end = EndOfBuffering;
    solve();
}

/// Writes the buffer when it is dropped, which a panic does too.
struct EndOfBuffering;

impl Drop for EndOfBuffering {
    fn drop(&mut self) {
        shared().depth -= 1;
        match flush() {
            // A panic keeps its own exit code.
            Err(error) if !std::thread::panicking() => fail(&error),
            _ => {}
        }
    }
}

/// Writes the buffer, and ends the process with that code.
pub fn exit(code: i32) -> ! {
    shared().is_exiting = true;
    flush().unwrap_or_else(|error| fail(&error));
    std::process::exit(code)
}

/// [`run`] on a thread with a stack of that many megabytes, for deep recursion.
///
/// Where the system refuses that thread, it runs on this one. Judges that allow no thread, or count
/// its stack as memory, give the main thread a stack with no limit. But ejudge, sio2jail and
/// omegaUp kill a program that asks for a thread, so use [`run`] there.
pub fn run_with_stack(
    megabytes: usize,
    solve: impl FnOnce(&mut Reader, &mut Output) -> io::Result<()> + Send,
) {
    let bytes = megabytes.saturating_mul(1 << 20).min(usize::MAX / 2);
    let builder = std::thread::Builder::new().name("solver".into()).stack_size(bytes);
    // It stays here if the thread never starts.
    let mut unstarted = Some(solve);
    std::thread::scope(|scope| {
        if let Ok(thread) = builder.spawn_scoped(scope, || run(unstarted.take().unwrap())) {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
    if let Some(solve) = unstarted {
        run(solve);
    }
}
