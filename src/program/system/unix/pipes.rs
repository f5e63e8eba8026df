//! Reading and writing several pipes from one thread, without ever blocking on one.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use crate::program::system::{Interest, WRITERS_START};

/// Something to read once [`wait_for`] has found it ready. A pipe of our own may be read at any time.
pub(in crate::program) struct Source(File);

/// A pipe that takes what it has room for, and never blocks.
pub(in crate::program) type Sink = File;

impl Source {
    pub fn is_file(&self) -> bool {
        self.0.metadata().is_ok_and(|it| it.is_file())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

/// Waits until one is ready or the time is up, and tells which are ready.
pub(in crate::program) fn wait_for<const N: usize>(
    interests: [Interest; N],
    time: Duration,
) -> [bool; N] {
    let entries = interests.map(|interest| match interest {
        Interest::None => None,
        Interest::Reading(source) => Some((source.0.as_raw_fd(), libc::POLLIN)),
        Interest::Writing(sink) => Some((sink.as_raw_fd(), libc::POLLOUT)),
    });
    let entry = |&(fd, events)| libc::pollfd { fd, events, revents: 0 };
    let mut polled: Vec<_> = entries.iter().flatten().map(entry).collect();
    // After a failure they all still say "not ready". The `poll` of macOS fails on a terminal.
    #[cfg(target_os = "macos")]
    let _ = filedescriptor::poll(&mut polled, Some(time));
    // SAFETY: the pointer is to that many entries.
    #[cfg(not(target_os = "macos"))]
    unsafe {
        libc::poll(polled.as_mut_ptr(), polled.len() as libc::nfds_t, time.as_millis() as i32)
    };
    let mut answers = polled.iter().map(|entry| entry.revents != 0);
    entries.map(|entry| entry.is_some() && answers.next() == Some(true))
}

fn never_block(pipe: impl Into<OwnedFd>) -> File {
    let pipe = pipe.into();
    // SAFETY: the descriptor is open, since we own it.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    File::from(pipe)
}

pub(in crate::program) fn pipe_from_program() -> io::Result<(Source, io::PipeWriter)> {
    io::pipe().map(|(reader, writer)| (Source(never_block(reader)), writer))
}

pub(in crate::program) fn pipe_to_program() -> io::Result<(Sink, Stdio)> {
    io::pipe().map(|(reader, writer)| (never_block(writer), reader.into()))
}

/// A pipe that every language can open by its name. We hold both ends, so it never reads as closed.
pub(in crate::program) fn named_pipe(folder: &Path, bytes: u32) -> io::Result<(Source, PathBuf)> {
    let path = folder.join("events");
    let name = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: the name ends in a zero and outlives the call.
    if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
        return Err(io::Error::last_os_error());
    }
    let pipe = File::options().read(true).write(true).open(&path)?;
    // A larger pipe wakes both sides less often. It is no harm if the system refuses.
    // SAFETY: this request takes a number.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, bytes)
    };
    #[cfg(not(target_os = "linux"))]
    let _ = bytes;
    Ok((Source(never_block(pipe)), path))
}

/// Our stdin without the standard library's buffer, which would hide input from [`wait_for`].
pub(in crate::program) fn own_stdin() -> io::Result<Source> {
    io::stdin().as_fd().try_clone_to_owned().map(File::from).map(Source)
}

/// Whether a file or a pipe is giving us input. None of it is read.
pub(crate) fn has_waiting_input() -> bool {
    let Ok(stdin) = own_stdin() else { return false };
    let mut bytes: libc::c_int = 0;
    if !stdin.0.is_terminal() && wait_for([Interest::Reading(&stdin)], WRITERS_START)[0] {
        // SAFETY: the pointer is to the one integer that this request writes.
        unsafe { libc::ioctl(stdin.0.as_raw_fd(), libc::FIONREAD, &mut bytes) };
    }
    bytes != 0
}
