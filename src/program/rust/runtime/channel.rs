//! Sends events to recurtrace. recording/events.rs and run/channel.rs describe the format.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

const TAIL_BYTES: usize = 1 << 16;
const ROOM: usize = TAIL_BYTES - 16;

#[repr(C)]
struct Tail {
    sent: AtomicU64,
    held: AtomicU64,
    bytes: [u8; ROOM],
}

struct Ends {
    tail: *mut Tail,
    pipe: File,
}

// SAFETY: only the holder of `ORDER` writes to the tail.
unsafe impl Send for Ends {}
unsafe impl Sync for Ends {}

/// What all threads' events have in common.
pub struct Order {
    /// The call that recurtrace takes to be current, which another thread may have changed.
    pub current: u32,
}

static ORDER: Mutex<Order> = Mutex::new(Order { current: 0 });
static ENDS: OnceLock<Option<Ends>> = OnceLock::new();

pub fn in_folder(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("RECURTRACE_FOLDER").unwrap_or_default()).join(name)
}

fn open() -> Option<Ends> {
    let file = OpenOptions::new().read(true).write(true).open(in_folder("tail")).ok()?;
    let pipe = OpenOptions::new().write(true).open(std::env::var_os("RECURTRACE_PIPE")?).ok()?;
    Some(Ends { tail: super::system::map(&file, TAIL_BYTES)?.cast(), pipe })
}

/// Takes the turn to send, on behalf of the call with this number.
pub fn turn_of(call: u32) -> MutexGuard<'static, Order> {
    let mut order = ORDER.lock().unwrap_or_else(PoisonError::into_inner);
    if order.current != call {
        order.send(b'S', call, &[]);
        order.current = call;
    }
    order
}

impl Order {
    pub fn send(&mut self, letter: u8, number: u32, payload: &[u8]) {
        // SAFETY: this thread holds the lock.
        unsafe { append(letter, number, payload) }
    }
}

/// # Safety
///
/// No other thread may be sending, unless the process is about to die.
pub unsafe fn append(letter: u8, number: u32, payload: &[u8]) {
    let Some(Ends { tail, pipe }) = ENDS.get_or_init(open) else { return };
    let Tail { sent, held, bytes } = &mut **tail;
    let mut header = [letter; 9];
    header[1..5].copy_from_slice(&(payload.len() as u32).to_le_bytes());
    header[5..].copy_from_slice(&number.to_le_bytes());
    let start = held.load(Ordering::Relaxed) as usize;
    let end = start + header.len() + payload.len();
    if let Some(place) = bytes.get_mut(start..end) {
        place[..header.len()].copy_from_slice(&header);
        place[header.len()..].copy_from_slice(payload);
        return held.store(end as u64, Ordering::Release);
    }
    for part in [&bytes[..start], &header, payload] {
        let _ = (&*pipe).write_all(part);
    }
    held.store(0, Ordering::Release);
    sent.fetch_add(end as u64, Ordering::Release);
}
