//! What the runtime needs of Windows.

use std::fs::File;
use std::os::windows::io::{AsRawHandle, RawHandle};

use super::failure::on_abort;

/// Its argument points to a pointer to the exception's record, which begins with the code.
type Handler = unsafe extern "system" fn(*const *const u32) -> i32;

#[link(name = "kernel32")]
extern "system" {
    fn CreateFileMappingW(
        file: RawHandle,
        security: usize,
        protection: u32,
        size_high: u32,
        size_low: u32,
        name: usize,
    ) -> RawHandle;
    fn MapViewOfFile(mapping: RawHandle, access: u32, high: u32, low: u32, bytes: usize)
        -> *mut u8;
    fn AddVectoredExceptionHandler(is_first: u32, handler: Handler) -> usize;
}

pub fn map(file: &File, bytes: usize) -> Option<*mut u8> {
    const PAGE_READWRITE: u32 = 4;
    const FILE_MAP_WRITE: u32 = 2;
    // SAFETY: this maps a file of that length at an address of the system's choice.
    let start = unsafe {
        let mapping = CreateFileMappingW(file.as_raw_handle(), 0, PAGE_READWRITE, 0, 0, 0);
        MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, bytes)
    };
    (!start.is_null()).then_some(start)
}

pub fn is_stdout(file: &File) -> bool {
    file.as_raw_handle() == std::io::stdout().as_raw_handle()
}

/// Only a stack overflow can be watched for. Any other abort ends the process at once.
pub fn watch_for_aborts() {
    // SAFETY: the handler lasts as long as the process.
    unsafe { AddVectoredExceptionHandler(1, on_exception) };
}

unsafe extern "system" fn on_exception(exception: *const *const u32) -> i32 {
    const STACK_OVERFLOW: u32 = 0xC000_00FD;
    const CONTINUE_SEARCH: i32 = 0;
    if **exception == STACK_OVERFLOW {
        on_abort(true);
    }
    CONTINUE_SEARCH
}
