//! How events get from the program to us, even when it is killed.
//!
//! A runtime gathers events in `tail`, a small file that it maps into memory, and sends them down
//! a named pipe whenever that is full. What it had not yet sent is in the file when it dies.
//! The file starts with two 64-bit numbers: how many bytes were sent before, and how many it holds.
//! A runtime that writes words saves itself the second, since they show where they end.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;

use crate::program::recording::written_length;
use crate::program::system::{Interest, Scratch, Source, named_pipe};

const HEADER_BYTES: usize = 16;
const TAIL_BYTES: usize = 1 << 16;
const PIPE_BYTES: usize = 1 << 18;
/// Stands for the number of bytes held, in a file of words.
const UNCOUNTED: u64 = u64::MAX;

pub(super) struct Channel {
    pipe: Source,
    pub pipe_name: PathBuf,
    tail: File,
    buffer: Vec<u8>,
    /// How much of the stream has come down the pipe, and how much has been handed on.
    piped: u64,
    taken: u64,
}

impl Channel {
    pub fn create(folder: &Scratch) -> io::Result<Channel> {
        let (pipe, pipe_name) = named_pipe(folder.path(), PIPE_BYTES as u32)?;
        let buffer = vec![0; PIPE_BYTES];
        let tail = File::open(folder.write("tail", &buffer[..TAIL_BYTES])?)?;
        Ok(Channel { pipe, pipe_name, tail, buffer, piped: 0, taken: 0 })
    }

    pub fn interest(&self) -> Interest<'_> {
        Interest::Reading(&self.pipe)
    }

    /// The next bytes from the pipe, or `None` if it is empty.
    pub fn read_pipe(&mut self) -> Option<&[u8]> {
        let count = self.pipe.read(&mut self.buffer).ok().filter(|&count| count > 0)?;
        let start = self.piped;
        self.piped += count as u64;
        self.take(start, 0, count)
    }

    /// The bytes not yet sent. The program must be dead or waiting, and the pipe empty.
    pub fn read_tail(&mut self) -> Option<&[u8]> {
        self.tail
            .rewind()
            .and_then(|()| self.tail.read_exact(&mut self.buffer[..TAIL_BYTES]))
            .ok()?;
        let (numbers, _) = self.buffer.as_chunks();
        let [start, count] = [numbers[0], numbers[1]].map(u64::from_le_bytes);
        let count = match count {
            UNCOUNTED => written_length(&self.buffer[HEADER_BYTES..TAIL_BYTES]),
            _ => usize::try_from(count).ok()?,
        };
        self.take(start, HEADER_BYTES, count)
    }

    /// Those of `count` bytes at `offset` in the buffer that are new, given where in the stream they start.
    fn take(&mut self, start: u64, offset: usize, count: usize) -> Option<&[u8]> {
        let known = usize::try_from(self.taken.checked_sub(start)?).ok()?.min(count);
        let bytes = self.buffer[offset..].get(known..count)?;
        self.taken += bytes.len() as u64;
        Some(bytes)
    }
}
