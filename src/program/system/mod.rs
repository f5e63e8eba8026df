//! Starting, watching and clearing up after other programs.
//!
//! `unix` and `windows` export the same few things, and one of them is compiled as `os`.

mod activity;
mod cache;
mod cleanup;
mod clock;
mod process;
mod sandbox;
mod tools;

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod os;

pub(super) use activity::State;
pub(super) use cache::Runtime;
pub(crate) use cleanup::Scratch;
pub(super) use clock::Clock;
pub(crate) use os::has_waiting_input;
pub(super) use os::{
    SCRATCH_VARIABLE, Sink, Source, named_pipe, own_stdin, pipe_from_program, pipe_to_program,
    stack_bytes, wait_for,
};
pub(super) use process::{Exit, Finished, Group, STACK_BYTES, run_to_end};
pub(crate) use sandbox::Sandbox;
pub(super) use tools::{Packages, Tool, Toolchain};

use crate::text::{clip, printable};

/// What writes to our stdin started when we did, and may take this long to begin.
const WRITERS_START: std::time::Duration = std::time::Duration::from_secs(2);

/// What [`wait_for`] waits for.
#[derive(Clone, Copy)]
pub(super) enum Interest<'a> {
    None,
    Reading(&'a Source),
    Writing(&'a Sink),
}

/// A line from a compiler or a program, which can neither drive the terminal nor fill it.
pub(super) fn safe_line(line: &str) -> String {
    let cells: Vec<_> = line.split('\t').map(printable).collect();
    clip(&cells.join("\t"), 400).into_owned()
}
