//! Reading and writing several pipes from one thread. Windows cannot wait for a pipe to have
//! something in it, so they are looked into in turn.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, HandleOrInvalid, OwnedHandle};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, CreatePipe, PIPE_REJECT_REMOTE_CLIENTS, PeekNamedPipe,
};

use super::checked;
use super::keyboard::Keyboard;
use crate::program::system::{Interest, WRITERS_START};

/// Something to read, which never blocks for long.
pub(in crate::program) enum Source {
    /// A pipe, a file or a device.
    Stream(File),
    /// A pipe that never reads as closed, whether or not a program has it open.
    Named(File),
    Keyboard(Keyboard),
}

impl Source {
    pub fn is_file(&self) -> bool {
        matches!(self, Source::Stream(file) if waiting_bytes(file).is_none() && is_file(file))
    }

    fn is_ready(&self) -> bool {
        match self {
            Source::Stream(file) => waiting_bytes(file) != Some(0),
            Source::Named(pipe) => waiting_bytes(pipe) > Some(0),
            Source::Keyboard(keyboard) => keyboard.is_ready(),
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.is_ready() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        match self {
            Source::Stream(file) | Source::Named(file) => file.read(buffer),
            Source::Keyboard(keyboard) => keyboard.read(buffer),
        }
    }
}

fn is_file(file: &File) -> bool {
    file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
}

/// `None` if it is not a pipe, or has no writer and is empty.
fn waiting_bytes(pipe: &File) -> Option<u32> {
    let mut bytes = 0;
    // SAFETY: the handle is open, and the only pointer is to a local.
    let result = unsafe {
        PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut bytes, null_mut())
    };
    checked(result).ok().map(|()| bytes)
}

/// A pipe that never blocks, since a thread writes one piece to it at a time.
pub(in crate::program) struct Sink {
    pieces: mpsc::Sender<Vec<u8>>,
    is_busy: Arc<AtomicBool>,
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_busy.swap(true, Ordering::AcqRel) {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.pieces.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Waits until one is ready or the time is up, and tells which are ready.
pub(in crate::program) fn wait_for<const N: usize>(
    interests: [Interest; N],
    time: Duration,
) -> [bool; N] {
    let start = Instant::now();
    loop {
        let ready = interests.map(|interest| match interest {
            Interest::None => false,
            Interest::Reading(source) => source.is_ready(),
            Interest::Writing(sink) => !sink.is_busy.load(Ordering::Acquire),
        });
        if ready.contains(&true) || start.elapsed() >= time {
            return ready;
        }
        // A busy program has more very soon, and one that has been quiet is likely to stay so.
        thread::sleep(start.elapsed().min(Duration::from_millis(4)));
    }
}

pub(in crate::program) fn pipe_from_program() -> io::Result<(Source, io::PipeWriter)> {
    /// The usual 4 KiB would be full between two looks.
    const BYTES: u32 = 1 << 18;
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the pointers are to locals, and the new handles are ours alone.
    unsafe {
        checked(CreatePipe(&mut reader, &mut writer, null(), BYTES))?;
        Ok((Source::Stream(File::from_raw_handle(reader)), io::PipeWriter::from_raw_handle(writer)))
    }
}

pub(in crate::program) fn pipe_to_program() -> io::Result<(Sink, Stdio)> {
    let ((reader, mut writer), (pieces, received)) = (io::pipe()?, mpsc::channel::<Vec<u8>>());
    let sink = Sink { pieces, is_busy: Arc::default() };
    let is_busy = sink.is_busy.clone();
    thread::spawn(move || {
        for piece in received {
            let is_open = writer.write_all(&piece).is_ok();
            is_busy.store(!is_open, Ordering::Release);
        }
    });
    Ok((sink, reader.into()))
}

/// A pipe that every language can open by its name, which it takes from a scratch folder.
pub(in crate::program) fn named_pipe(folder: &Path, bytes: u32) -> io::Result<(Source, PathBuf)> {
    let path = Path::new(r"\\.\pipe\").join(folder.file_name().unwrap_or_default());
    let name: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE;
    // SAFETY: the name ends in a zero, and the new handle is ours alone.
    let pipe = unsafe {
        let mode = PIPE_REJECT_REMOTE_CLIENTS;
        let pipe = CreateNamedPipeW(name.as_ptr(), access, mode, 1, 0, bytes, 0, null());
        OwnedHandle::try_from(HandleOrInvalid::from_raw_handle(pipe))
    };
    Ok((Source::Named(pipe.map_err(|_| io::Error::last_os_error())?.into()), path))
}

/// Our stdin without the standard library's buffer, which would hide input from [`wait_for`].
pub(in crate::program) fn own_stdin() -> io::Result<Source> {
    match Keyboard::if_stdin_is_one() {
        Some(keyboard) => Ok(Source::Keyboard(keyboard)),
        None => Ok(Source::Stream(io::stdin().as_handle().try_clone_to_owned()?.into())),
    }
}

/// Whether a file or a pipe is giving us input. None of it is read.
pub(crate) fn has_waiting_input() -> bool {
    let Ok(stdin @ Source::Stream(file)) = &own_stdin() else { return false };
    !file.is_terminal()
        && wait_for([Interest::Reading(stdin)], WRITERS_START)[0]
        && (waiting_bytes(file).is_some() || is_file(file))
}
