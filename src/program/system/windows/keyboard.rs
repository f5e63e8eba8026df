//! Lines that are typed at the console. Reading one blocks until Enter, so a thread does it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::os::windows::io::AsRawHandle;
use std::thread::{self, JoinHandle};

use windows_sys::Win32::System::Console::{
    GetConsoleMode, INPUT_RECORD, KEY_EVENT, PeekConsoleInputW, ReadConsoleInputW,
};

#[derive(Default)]
pub(in crate::program) struct Keyboard {
    reader: RefCell<Option<JoinHandle<String>>>,
    unread: VecDeque<u8>,
}

impl Keyboard {
    pub(super) fn if_stdin_is_one() -> Option<Keyboard> {
        // SAFETY: the pointer is to one integer.
        (unsafe { GetConsoleMode(io::stdin().as_raw_handle(), &mut 0) } != 0)
            .then(Keyboard::default)
    }

    /// A read cannot be called off, so none begins before the first key is pressed.
    pub(super) fn is_ready(&self) -> bool {
        let mut reader = self.reader.borrow_mut();
        if reader.is_none() && self.unread.is_empty() && is_key_pressed() {
            *reader = Some(thread::spawn(|| {
                let mut line = String::new();
                let _ = io::stdin().read_line(&mut line);
                line.replace("\r\n", "\n")
            }));
        }
        !self.unread.is_empty() || reader.as_ref().is_some_and(JoinHandle::is_finished)
    }
}

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(reader) = self.reader.take() {
            self.unread.extend(reader.join().unwrap_or_default().bytes());
        }
        self.unread.read(buffer)
    }
}

/// Drops the events before the first press, such as the release of the last Enter.
fn is_key_pressed() -> bool {
    let (console, mut event, mut count) = (io::stdin().as_raw_handle(), INPUT_RECORD::default(), 0);
    // SAFETY: the pointers are to one event and one integer, and the event's type says what it holds.
    unsafe {
        while PeekConsoleInputW(console, &mut event, 1, &mut count) != 0 && count > 0 {
            if u32::from(event.EventType) == KEY_EVENT && event.Event.KeyEvent.bKeyDown != 0 {
                return true;
            }
            ReadConsoleInputW(console, &mut event, 1, &mut count);
        }
    }
    false
}
