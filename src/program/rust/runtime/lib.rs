//! What a rewritten Rust program calls. It is a crate of its own, which the user's `rustc` builds.
//!
//! A generic function promises nothing about its type parameters, so only specialization can show a
//! `T`. That feature is switched on for this crate alone, and the user's code stays on stable Rust.

#![feature(specialization)]
#![allow(incomplete_features)]

mod arguments;
mod calls;
mod channel;
mod collecting;
mod failure;
mod making;
mod output;
mod showing;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod values;

pub use arguments::{make_calls, Arguments, Literal, Made};
pub use calls::{enter, first, pass, Call, Turn};
pub use collecting::{added, length};
pub use failure::{start, Outcome};
pub use making::{make, zero, Make};
pub use output::{print, stdout, BufWriter, Stdout, StdoutLock};
pub use values::{Describe, Dynamic, Show, Writer};

/// Stands in for the standard macro.
#[macro_export]
macro_rules! print {
    ($($part:tt)*) => {{ $crate::print(::std::format_args!($($part)*), ""); }};
}

/// Stands in for the standard macro.
#[macro_export]
macro_rules! println {
    () => { $crate::print(::std::format_args!(""), "\n") };
    ($($part:tt)*) => {{ $crate::print(::std::format_args!($($part)*), "\n"); }};
}

/// Defines the call of `--call`. The linker joins it to `main`, so its module may be private.
#[macro_export]
macro_rules! recurtrace_define_call {
    ($arguments:ident $body:block) => {
        #[no_mangle]
        pub fn recurtrace_direct_call($arguments: &mut $crate::Arguments) $body
    };
}

/// Makes the calls of `--call`, and ends the program.
#[macro_export]
macro_rules! recurtrace_make_calls {
    () => {{
        extern "Rust" {
            fn recurtrace_direct_call(arguments: &mut $crate::Arguments);
        }
        // SAFETY: `recurtrace_define_call` defines it with this signature.
        $crate::make_calls(|arguments| unsafe { recurtrace_direct_call(arguments) })
    }};
}

/// Reads a `static mut`, wherever the program itself may name it.
#[macro_export]
macro_rules! recurtrace_static {
    ($name:ident) => {
        // SAFETY: the reference lasts only while the value is written out.
        unsafe { &*::std::ptr::addr_of!($name) }
    };
}
