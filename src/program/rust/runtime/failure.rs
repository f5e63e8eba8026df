//! Reports what ends a run: a panic, a stack overflow, or an exit from inside a call.

use std::panic::Location;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::calls::with_thread;
use super::channel::{append, turn_of};

struct Panic {
    message: String,
    /// Counted on through the program's files.
    line: u32,
    /// The file and the line, as Rust names them.
    place: String,
}

/// It is told when it is known whether the program caught it.
static UNTOLD: Mutex<Option<Panic>> = Mutex::new(None);

extern "C" {
    fn atexit(handler: extern "C" fn()) -> i32;
}

/// Lives as long as `main` runs.
pub struct Run {
    is_outermost: bool,
}

pub fn start() -> Run {
    static START: Once = Once::new();
    let mut run = Run { is_outermost: false };
    START.call_once(|| {
        run.is_outermost = true;
        std::panic::set_hook(Box::new(|info| {
            let text = info.payload().downcast_ref::<&str>().copied();
            let text = text.or(info.payload().downcast_ref::<String>().map(String::as_str));
            on_panic(text.unwrap_or("Box<dyn Any>"), info.location());
        }));
        // SAFETY: the handler lasts as long as the process.
        unsafe { atexit(on_exit) };
        super::system::watch_for_aborts();
    });
    run
}

fn untold() -> MutexGuard<'static, Option<Panic>> {
    UNTOLD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The variable has a line for each file, with how many lines come before it.
fn line_of(location: &Location) -> Option<u32> {
    let files = std::env::var("RECURTRACE_FILES").ok()?;
    let mut files = files.lines().filter_map(|line| line.split_once(' '));
    let (before, _) = files.find(|(_, name)| Path::new(name) == Path::new(location.file()))?;
    Some(before.parse::<u32>().ok()? + location.line())
}

fn on_panic(message: &str, location: Option<&Location>) {
    let line = location.and_then(line_of).unwrap_or(0);
    let line = with_thread(|thread| thread.report_open_calls(line));
    let place = location.map(|it| format!("{}:{}", it.file(), it.line())).unwrap_or_default();
    // Joining a thread that panicked says less than that panic did.
    let is_echo = message.ends_with("Any { .. }") || message == "a scoped thread panicked";
    let mut untold = untold();
    if !is_echo || untold.is_none() {
        tell_caught(untold.replace(Panic { message: message.to_owned(), line, place }));
    }
}

fn tell_caught(panic: Option<Panic>) {
    if let Some(Panic { message, place, .. }) = panic {
        eprintln!("panicked at {place}:\n{message}");
    }
}

/// One line, since `assert_eq!` puts its two values on lines of their own.
fn payload_of(panic: Option<&Panic>, has_left_the_calls: bool) -> String {
    let lines = panic.iter().flat_map(|panic| panic.message.lines()).map(str::trim);
    let message = lines.collect::<Vec<_>>().join(", ");
    let colon = if message.is_empty() { "" } else { ": " };
    format!("e{}panic{colon}{message}", u8::from(has_left_the_calls))
}

impl Drop for Run {
    fn drop(&mut self) {
        if self.is_outermost && std::thread::panicking() {
            let panic = untold().take();
            let payload = payload_of(panic.as_ref(), true);
            turn_of(0).send(b'F', panic.map_or(0, |panic| panic.line), payload.as_bytes());
        }
    }
}

extern "C" fn on_exit() {
    with_thread(|thread| thread.report_open_calls(0));
    tell_caught(untold().take());
}

/// # Safety
///
/// The process must be about to die.
pub unsafe fn on_abort(is_stack_overflow: bool) {
    if is_stack_overflow {
        append(b'F', 0, b"s0");
    } else if let Some(panic) = UNTOLD.try_lock().ok().and_then(|mut untold| untold.take()) {
        append(b'F', panic.line, payload_of(Some(&panic), false).as_bytes());
    }
}

/// What `?` is applied to.
pub trait Outcome {
    fn ends_the_call(&self) -> bool;
}

impl<T> Outcome for Option<T> {
    fn ends_the_call(&self) -> bool {
        self.is_none()
    }
}

impl<T, E> Outcome for Result<T, E> {
    fn ends_the_call(&self) -> bool {
        self.is_err()
    }
}
