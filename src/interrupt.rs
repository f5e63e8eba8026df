//! What must be undone before a signal, such as Ctrl-C, ends the process, or Ctrl-Z suspends it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};

type Actions = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

static ACTIONS: Mutex<Actions> = Mutex::new(BTreeMap::new());
static SUSPENSION: OnceLock<fn(&dyn Fn())> = OnceLock::new();

/// Its action is called off when this is dropped.
#[must_use]
pub(crate) struct InterruptGuard(u64);

/// Has `action` run on another thread if a signal comes. The process then dies of that signal.
pub(crate) fn on_interrupt(action: impl FnOnce() + Send + 'static) -> InterruptGuard {
    static WATCHING: Once = Once::new();
    static MADE: AtomicU64 = AtomicU64::new(0);
    WATCHING.call_once(watch);
    let number = MADE.fetch_add(1, Ordering::Relaxed);
    actions().insert(number, Box::new(action));
    InterruptGuard(number)
}

impl Drop for InterruptGuard {
    fn drop(&mut self) {
        actions().remove(&self.0);
    }
}

fn actions() -> MutexGuard<'static, Actions> {
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run_actions() {
    let mut actions = actions();
    std::mem::take(&mut *actions).into_values().for_each(|action| action());
    // The lock is kept to the end, so that nothing new is begun.
    std::mem::forget(actions);
}

/// On Ctrl-Z, has `action` run on another thread. It must call its argument, which suspends the
/// process and returns when that is continued.
pub(crate) fn on_suspend(action: fn(&dyn Fn())) {
    SUSPENSION.get_or_init(|| action);
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    // `nohup` ignores a hang-up on our behalf, and a handler would undo that.
    let is_heeded = |&signal: &i32| swap_handler(signal, None).sa_sigaction != libc::SIG_IGN;
    let heeded = [SIGINT, SIGTERM, SIGQUIT]
        .into_iter()
        .chain([SIGHUP, SIGTSTP].into_iter().filter(is_heeded));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            if signal == SIGTSTP {
                SUSPENSION.get().map_or_else(suspend, |action| action(&suspend));
                continue;
            }
            run_actions();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Stops as Ctrl-Z does without a handler, so that the shell reports it as usual.
#[cfg(unix)]
fn suspend() {
    // SAFETY: zeros are a valid action, and mean the default one.
    let ours = swap_handler(libc::SIGTSTP, Some(&unsafe { std::mem::zeroed() }));
    let _ = signal_hook::low_level::raise(libc::SIGTSTP);
    swap_handler(libc::SIGTSTP, Some(&ours));
}

/// Gives a signal's present action, and sets `new` if there is one.
#[cfg(unix)]
fn swap_handler(signal: i32, new: Option<&libc::sigaction>) -> libc::sigaction {
    // SAFETY: each pointer is null or to a whole struct, for which zeros are valid.
    unsafe {
        let mut old = std::mem::zeroed();
        libc::sigaction(signal, new.map_or(std::ptr::null(), std::ptr::from_ref), &mut old);
        old
    }
}

/// Windows calls the handler on a thread of its own, also when the console is closed.
#[cfg(windows)]
fn watch() {
    extern "system" fn handle(_event: u32) -> i32 {
        run_actions();
        // "Not handled" leaves it to the usual handler, which ends the process.
        0
    }
    // SAFETY: the handler lasts as long as the process.
    unsafe { windows_sys::Win32::System::Console::SetConsoleCtrlHandler(Some(handle), 1) };
}
