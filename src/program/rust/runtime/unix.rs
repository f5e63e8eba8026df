//! What the runtime needs of Linux and macOS.

use std::ffi::c_void;
use std::fs::File;
use std::os::fd::AsRawFd;

use super::failure::on_abort;

#[repr(C)]
struct SignalStack {
    start: *mut c_void,
    #[cfg(not(target_os = "macos"))]
    flags: i32,
    size: usize,
    #[cfg(target_os = "macos")]
    flags: i32,
}

extern "C" {
    fn mmap(at: *mut c_void, len: usize, prot: i32, flags: i32, fd: i32, from: isize) -> *mut u8;
    fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
    fn sigaltstack(new: *const SignalStack, old: *mut SignalStack) -> i32;
}

pub fn map(file: &File, bytes: usize) -> Option<*mut u8> {
    const READ_AND_WRITE: i32 = 3;
    const SHARED: i32 = 1;
    // SAFETY: this maps a file of that length at an address of the system's choice.
    let start =
        unsafe { mmap(std::ptr::null_mut(), bytes, READ_AND_WRITE, SHARED, file.as_raw_fd(), 0) };
    (start as isize != -1).then_some(start)
}

pub fn is_stdout(file: &File) -> bool {
    file.as_raw_fd() == 1
}

pub fn watch_for_aborts() {
    const SIGABRT: i32 = 6;
    // SAFETY: the handler lasts as long as the process.
    unsafe { signal(SIGABRT, on_signal) };
}

/// Rust answers a stack overflow by aborting from its own signal handler, on a stack kept for that.
extern "C" fn on_signal(_: i32) {
    const IS_ON_IT: i32 = 1;
    let mut stack = SignalStack { start: std::ptr::null_mut(), flags: 0, size: 0 };
    // SAFETY: the pointer is to a local, and the process dies as soon as this returns.
    unsafe {
        sigaltstack(std::ptr::null(), &mut stack);
        on_abort(stack.flags & IS_ON_IT != 0);
    }
}
