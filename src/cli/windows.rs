//! What cmd, PowerShell and the console leave to a program, and a Unix shell and terminal do for it.

use std::ffi::OsString;

use windows_sys::Win32::System::Console::{
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, GetStdHandle, STD_ERROR_HANDLE,
    STD_OUTPUT_HANDLE, SetConsoleMode,
};

/// Asks the console to obey escape codes, and tells whether it will.
pub(super) fn enable_colour() -> bool {
    [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].into_iter().all(|stream| {
        let mut mode = 0;
        // SAFETY: the only pointer is to a local.
        unsafe {
            let handle = GetStdHandle(stream);
            GetConsoleMode(handle, &mut mode) == 0
                || SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
        }
    })
}

/// The arguments, with `*.py` expanded and single quotes understood.
pub(super) fn arguments() -> Vec<OsString> {
    unquoted(&Vec::from_iter(wild::args_os()))
}

/// cmd passes `'go(3, 1)'` as two words, each with its quote.
fn unquoted(mut rest: &[OsString]) -> Vec<OsString> {
    let mut args = Vec::new();
    while let [first, others @ ..] = rest {
        let is_opening = first.as_encoded_bytes().starts_with(b"'");
        let last = rest.iter().position(|word| word.as_encoded_bytes().ends_with(b"'"));
        let quoted = last.filter(|_| is_opening).and_then(|last| {
            let joined = rest[..=last].join(" ".as_ref()).into_string().ok()?;
            Some((joined[1..].strip_suffix('\'')?.into(), &rest[last + 1..]))
        });
        let (arg, after) = quoted.unwrap_or((first.clone(), others));
        args.push(arg);
        rest = after;
    }
    args
}
