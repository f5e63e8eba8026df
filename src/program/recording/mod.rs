//! Turns what a runtime reports into a tree.
//!
//! Events go straight into the builder, so a million calls take the memory of the distinct ones.
//! What can be known only at the end is put right afterwards, by building the tree once more.

mod assembler;
mod collected;
mod detail;
mod detail_copier;
mod events;
mod interleaved;
mod objects;
mod revision;
mod values;
mod words;

use super::rewrite::Traced;
use crate::text::Message;
use crate::tree::detail::{DETAILED_CALLS, SourceMap};
use crate::tree::{CallTree, Limit, Limits, RunInfo, State};
use assembler::Assembler;
use detail::Exit;
use events::{EventKind, RuntimeEvent};
pub(super) use events::{Failure, FailureKind};
use interleaved::Interleaved;
use words::WordReader;
pub(super) use words::written_length;

/// Reads a running program's events as they arrive.
pub(super) struct EventReader<'a> {
    assembler: Assembler<'a>,
    limits: Limits,
    /// Bytes that are not yet a whole event.
    unread: Vec<u8>,
    /// Takes over if the runtime writes words.
    words: Option<WordReader>,
    /// The numbers of the open calls. Calls are numbered from 1 as they are entered.
    open: Vec<u32>,
    entered: u32,
    /// How many calls an exception has left. If nothing catches it, the run ended inside them.
    unwound: usize,
    /// Takes over once calls stop nesting, as a generator's do.
    interleaved: Option<Interleaved>,
    /// The latest output, kept only if it may have to be shown as a prompt for input.
    pub lately_printed: Option<Vec<u8>>,
    pub failure: Option<Failure>,
    /// The payload of its event.
    result: Vec<u8>,
}

impl<'a> EventReader<'a> {
    const PROMPT_BYTES: usize = 1 << 12;

    pub fn new(functions: &'a [Option<Traced>], source: SourceMap, limits: Limits) -> Self {
        EventReader {
            assembler: Assembler::new(functions, source, limits),
            limits,
            unread: Vec::new(),
            words: None,
            open: Vec::new(),
            entered: 0,
            unwound: 0,
            interleaved: None,
            lately_printed: None,
            failure: None,
            result: Vec::new(),
        }
    }

    /// Takes the next bytes of the stream, which may end in the middle of an event.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Limit> {
        let mut unread = std::mem::take(&mut self.unread);
        // Most reads begin with a whole event, and need not be copied.
        let is_continued = !unread.is_empty();
        unread.extend_from_slice(if is_continued { bytes } else { &[] });
        let mut rest = if is_continued { &unread[..] } else { bytes };
        let mut words = self.words.take();
        while let Some(event) = match &mut words {
            Some(words) => words.split_off(&mut rest),
            None => RuntimeEvent::split_off(&mut rest),
        } {
            if event.kind == EventKind::Words {
                words.get_or_insert_default();
            } else {
                self.take(&event)?;
            }
        }
        self.words = words;
        let left = rest.len();
        if is_continued {
            unread.drain(..unread.len() - left);
        } else {
            unread.extend_from_slice(&bytes[bytes.len() - left..]);
        }
        self.unread = unread;
        if self.unread.len() as u64 > self.limits.output_bytes {
            Err(Limit::Output)
        } else {
            Ok(())
        }
    }

    /// Events go by reference, since copying one just after it is written stalls the processor.
    #[inline]
    fn take(&mut self, event: &RuntimeEvent) -> Result<(), Limit> {
        if matches!(event.kind, EventKind::Enter | EventKind::Return) && self.interleaved.is_none()
        {
            // Nearly all events are these two.
            return self.take_nested(event);
        }
        if let (EventKind::Print, Some(printed)) = (event.kind, &mut self.lately_printed) {
            printed.extend_from_slice(event.payload);
            if printed.len() > 2 * Self::PROMPT_BYTES {
                printed.drain(..printed.len() - Self::PROMPT_BYTES);
            }
        }
        match (event.kind, &mut self.interleaved) {
            (EventKind::Result, _) => self.result = event.payload.to_vec(),
            (EventKind::Failure, _) => self.fail(Failure::read(*event)),
            (EventKind::Unknown, _) => {}
            (_, Some(interleaved)) => return interleaved.take(*event, &self.limits),
            (EventKind::Throw, None) => {
                let kept = self.open.iter().rposition(|&call| call == event.number);
                self.unwound = self.open.len() - kept.map_or(0, |index| index + 1);
            }
            // The calls that an exception has left are still open here, and may yet report.
            (EventKind::Exit, None) => {
                let exit = Exit::split_off(&mut { event.payload });
                if let Some(index) = exit.and_then(|exit| self.open.binary_search(&exit.call).ok())
                {
                    self.assembler.take_exit(*event, index + 1);
                }
            }
            (_, None) => return self.take_nested(event),
        }
        Ok(())
    }

    #[inline(always)]
    fn take_nested(&mut self, event: &RuntimeEvent) -> Result<(), Limit> {
        self.close_unwound();
        match event.kind {
            EventKind::Enter => {
                if self.entered == DETAILED_CALLS {
                    self.assembler.detail().forget_positions();
                }
                self.entered = self.entered.wrapping_add(1);
                self.open.push(self.entered);
                self.assembler.enter(event.number, event.payload)
            }
            EventKind::Return | EventKind::Cached => {
                let is_cached = event.kind == EventKind::Cached;
                self.open.pop();
                self.assembler
                    .leave(if is_cached { State::Cached } else { State::Returned }, event.payload);
                Ok(())
            }
            EventKind::Switch => {
                let interleaved = Interleaved::new(&self.open, self.entered);
                self.interleaved.insert(interleaved).take(*event, &self.limits)
            }
            _ => self.assembler.take(event),
        }
    }

    #[inline]
    fn close_unwound(&mut self) {
        for _ in 0..std::mem::take(&mut self.unwound) {
            self.open.pop();
            self.assembler.leave(State::Threw, &[]);
        }
    }

    fn fail(&mut self, failure: Failure) {
        // C++ reports an uncaught exception, and then the line of the crash that it ends in.
        let is_cause = self.failure.is_none() || failure.kind == FailureKind::Crash;
        if is_cause && failure.line > 0 && failure.kind != FailureKind::Exit {
            self.assembler.detail().set_failure_line(failure.line);
        }
        if failure.left_the_calls {
            self.unwound = 0;
            self.interleaved.iter_mut().for_each(Interleaved::reopen_unwound);
        }
        if self.failure.as_ref().is_none_or(|first| first.kind == FailureKind::Exit) {
            self.failure = Some(failure);
        }
    }

    pub fn is_inside_a_call(&self) -> bool {
        let nested = self.open.len() > self.unwound;
        self.interleaved.as_ref().map_or(nested, Interleaved::is_inside_a_call)
    }

    /// The tree, and what the reader should know about it. `stdout` is what the program really wrote.
    pub fn finish(mut self, mut info: RunInfo, stdout: &[u8]) -> (CallTree, Vec<Message>) {
        self.close_unwound();
        info.result = values::whole_text(&self.result);
        info.result_with_trees = values::with_whole_trees(&self.result);
        let mut notes = Vec::new();
        if let Some(interleaved) = self.interleaved {
            match interleaved.replay(&mut self.assembler, info.end.is_failure()) {
                Ok(note) => notes.extend(note),
                Err(limit) => {
                    let RunInfo { end, cause, .. } = limit.ending(&self.limits);
                    info = RunInfo { end, cause, ..info };
                }
            }
        }
        let (tree, note) = revision::revise(self.assembler.finish(info), stdout);
        notes.extend(note);
        (tree, notes)
    }
}

#[cfg(test)]
mod tests;
