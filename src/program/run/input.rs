//! The program's stdin. We pass it on ourselves, so that the trace can keep it.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::program::system::{
    Interest, Scratch, Sink, Source, own_stdin, pipe_to_program, wait_for,
};
use crate::text::{decode_file, decode_output, msg};

/// Of a pipe, this much is read before the program starts, in the hope that it is all.
const EAGER_BYTES: usize = 1 << 20;
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Stdin<'a> {
    Bytes(&'a [u8]),
    /// Ours: a file, or a pipe that need never close.
    Inherited,
    /// Ours, where someone types. Each time the program waits, this is given what it has printed since.
    Terminal(&'a dyn Fn(&str)),
}

pub(super) struct Input<'a> {
    /// Our stdin and the program's, while there is more to pass on.
    flow: Option<Flow>,
    /// The program's stdin, if all of it was there at the start. We share its position.
    file: Option<File>,
    seen: Vec<u8>,
    pub show_prompt: Option<&'a dyn Fn(&str)>,
}

struct Flow {
    from: Source,
    to: Sink,
    unsent: Vec<u8>,
}

impl<'a> Input<'a> {
    pub fn open(stdin: Stdin<'a>, folder: &Scratch) -> Result<(Input<'a>, Stdio)> {
        let (mut from, show_prompt) = match stdin {
            Stdin::Bytes(bytes) => return Input::whole(bytes, folder),
            Stdin::Inherited => (own_stdin()?, None),
            Stdin::Terminal(show_prompt) => (own_stdin()?, Some(show_prompt)),
        };
        let mut seen = Vec::new();
        if show_prompt.is_none() && read_what_is_there(&mut from, &mut seen) {
            return Input::whole(&seen, folder);
        }
        check_size(&seen)?;
        let (to, reader) = pipe_to_program()?;
        let flow = Flow { from, to, unsent: seen.clone() };
        Ok((Input { flow: Some(flow), file: None, seen, show_prompt }, reader))
    }

    /// Text is given as UTF-8 with plain line ends, however it was saved.
    fn whole(bytes: &[u8], folder: &Scratch) -> Result<(Input<'a>, Stdio)> {
        let text = decode_file(bytes);
        let is_text = !text.contains(['\0', char::REPLACEMENT_CHARACTER]);
        let seen = if is_text { text.into_bytes() } else { bytes.to_vec() };
        let file = File::open(folder.write("input", &seen)?)?;
        let stdin = file.try_clone()?.into();
        Ok((Input { flow: None, file: Some(file), seen, show_prompt: None }, stdin))
    }

    pub fn check_size(&self) -> Result<()> {
        check_size(&self.seen)
    }

    /// A program that opens its stdin again by a name, as Node's often do, is not seen to read it.
    pub fn is_unread(&self) -> bool {
        let is_at_start = |mut file: &File| file.stream_position().is_ok_and(|at| at == 0);
        !self.seen.is_empty() && self.file.as_ref().is_some_and(is_at_start)
    }

    pub fn is_open(&self) -> bool {
        self.flow.is_some()
    }

    /// What is typed while the program is busy may be meant for the shell, so it is left unread.
    pub fn interest(&self, is_program_waiting: bool) -> Interest<'_> {
        match &self.flow {
            Some(flow) if !flow.unsent.is_empty() => Interest::Writing(&flow.to),
            Some(flow) if is_program_waiting || self.show_prompt.is_none() => {
                Interest::Reading(&flow.from)
            }
            _ => Interest::None,
        }
    }

    /// Does what [`Input::interest`] waited for.
    pub fn pass_on(&mut self) {
        let Some(flow) = &mut self.flow else { return };
        let moved = if flow.unsent.is_empty() {
            let count = read_once(&mut flow.from, &mut flow.unsent);
            self.seen.extend_from_slice(&flow.unsent);
            count
        } else {
            flow.to.write(&flow.unsent).inspect(|&count| drop(flow.unsent.drain(..count)))
        };
        let can_retry = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
        };
        if !moved.as_ref().map_or_else(can_retry, |&count| count > 0) {
            self.flow = None;
        }
    }

    pub fn into_text(self) -> Option<String> {
        let decoded =
            |error: std::string::FromUtf8Error| decode_output(error.as_bytes()).into_owned();
        (!self.seen.is_empty()).then(|| String::from_utf8(self.seen).unwrap_or_else(decoded))
    }
}

/// Reads a file that is to be a program's input. It may be a device that never ends.
pub(crate) fn read_input(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::reading(path, &error))?;
    check_size(&bytes).map_err(|error| error.in_file(path))?;
    Ok(bytes)
}

fn check_size(input: &[u8]) -> Result<()> {
    if input.len() <= MOST_BYTES {
        return Ok(());
    }
    let most = MOST_BYTES >> 20;
    Err(Error::new(msg!(
        "a program's input may be {most} MiB at most",
        "프로그램의 입력은 {most} MiB까지만 받습니다"
    ))
    .with_hint(msg!(
        "give a smaller input, and one that ends",
        "끝이 있고 크기가 더 작은 입력을 주세요"
    )))
}

/// Tells whether that was all of it. A pipe's writer gets a moment, since it started when we did.
fn read_what_is_there(from: &mut Source, bytes: &mut Vec<u8>) -> bool {
    let most = if from.is_file() { MOST_BYTES + 1 } else { EAGER_BYTES };
    while bytes.len() < most && wait_for([Interest::Reading(from)], Duration::from_millis(20))[0] {
        if read_once(from, bytes).unwrap_or(0) == 0 {
            return true;
        }
    }
    false
}

pub(super) fn read_once(from: &mut Source, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let mut chunk = [0; 1 << 14];
    let count = from.read(&mut chunk)?;
    bytes.extend_from_slice(&chunk[..count]);
    Ok(count)
}
