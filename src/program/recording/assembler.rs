//! Feeds properly nested events to the tree's builder.

use super::collected::Additions;
use super::detail::{Exit, read_point};
use super::events::{EventKind, RuntimeEvent};
use super::values::{self, Values};
use crate::program::rewrite::Traced;
use crate::text::decode_output;
use crate::tree::detail::{Detail, DetailBuilder, SiteId, SourceMap};
use crate::tree::{Builder, CallTree, FunctionId, Limit, Limits, RunInfo, State, ValueId};

/// A point in a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RunPosition {
    /// How many times a call has been entered or left.
    pub call_events: u32,
    pub printed_bytes: u32,
}

/// The tree as the runtime reported it, with the facts that `revision` corrects it by.
pub(super) struct RawTrace {
    pub tree: CallTree,
    pub additions: Additions,
    /// For each function of the tree, whether it stays only if it turns out to recurse.
    pub is_tentative: Vec<bool>,
}

pub(super) struct Assembler<'a> {
    builder: Builder,
    functions: &'a [Option<Traced>],
    /// A function is declared when it first runs.
    declared: Vec<Option<FunctionId>>,
    is_tentative: Vec<bool>,
    values: Values,
    args: Vec<ValueId>,
    /// Output that is not yet decoded, since a character may come a byte at a time.
    undecoded: Vec<u8>,
    additions: Additions,
    now: RunPosition,
}

impl<'a> Assembler<'a> {
    pub fn new(functions: &'a [Option<Traced>], source: SourceMap, limits: Limits) -> Self {
        Assembler {
            builder: Builder::with_detail(limits, Detail::of_source(source)),
            functions,
            declared: vec![None; functions.len()],
            is_tentative: Vec::new(),
            values: Values::default(),
            args: Vec::new(),
            undecoded: Vec::new(),
            additions: Additions::default(),
            now: RunPosition::default(),
        }
    }

    pub fn take(&mut self, event: &RuntimeEvent) -> Result<(), Limit> {
        match event.kind {
            EventKind::Enter => return self.enter(event.number, event.payload),
            EventKind::Return => self.leave(State::Returned, event.payload),
            EventKind::Cached => self.leave(State::Cached, event.payload),
            EventKind::Print => return self.print(event.payload),
            EventKind::CollectText | EventKind::CollectItem if self.builder.depth() > 0 => {
                self.additions.take(
                    *event,
                    self.now,
                    self.builder.depth(),
                    self.builder.detail.position(),
                );
            }
            EventKind::Entry => {
                if let Some(mark) = read_point(self.detail(), event.number, event.payload) {
                    self.detail().set_entry(mark);
                }
            }
            EventKind::Position => {
                let mark = read_point(self.detail(), event.number, event.payload);
                self.detail().move_to(mark);
            }
            EventKind::Exit => self.take_exit(*event, self.builder.depth()),
            _ => {}
        }
        Ok(())
    }

    pub fn detail(&mut self) -> &mut DetailBuilder {
        &mut self.builder.detail
    }

    /// An `X` for the open call at `depth`.
    pub fn take_exit(&mut self, mut event: RuntimeEvent, depth: usize) {
        if let Some(Exit { work, .. }) = Exit::split_off(&mut event.payload) {
            let mark = read_point(self.detail(), event.number, event.payload);
            self.detail().set_exit(depth, mark, work);
        }
    }

    #[inline]
    pub fn enter(&mut self, number: u32, mut payload: &[u8]) -> Result<(), Limit> {
        let (site, number) = (SiteId::new(number as usize >> 16), number as usize & 0xffff);
        let Some(Some(traced)) = self.functions.get(number) else { return Ok(()) };
        self.args.clear();
        while let Some(raw) = values::split_off(&mut payload) {
            self.args.push(self.values.intern(&mut self.builder, raw));
        }
        // The program can write to the stream itself, and the tree must be sound whatever it writes.
        if self.args.len() != traced.function.params.len() {
            self.args.resize(traced.function.params.len(), self.builder.whole_value("?"));
        }
        let function = *self.declared[number].get_or_insert_with(|| {
            self.is_tentative.push(traced.is_tentative);
            self.builder.function(traced.function.clone())
        });
        self.builder.enter(function, &self.args)?;
        if let Some(site) = site {
            self.detail().set_calling_site(site);
        }
        self.now.call_events = self.now.call_events.wrapping_add(1);
        Ok(())
    }

    #[inline]
    pub fn leave(&mut self, state: State, mut payload: &[u8]) {
        let result = values::split_off(&mut payload);
        let result = result.map(|raw| self.values.intern(&mut self.builder, raw));
        if self.builder.leave(state, result).is_some() {
            self.now.call_events = self.now.call_events.wrapping_add(1);
        }
    }

    fn print(&mut self, bytes: &[u8]) -> Result<(), Limit> {
        self.undecoded.extend_from_slice(bytes);
        let whole = match std::str::from_utf8(&self.undecoded) {
            Err(error) if error.error_len().is_none() => error.valid_up_to(),
            Err(_) if ends_inside_a_cp949_pair(&self.undecoded) => self.undecoded.len() - 1,
            _ => self.undecoded.len(),
        };
        self.decode(whole)
    }

    fn decode(&mut self, length: usize) -> Result<(), Limit> {
        let text = decode_output(&self.undecoded[..length]);
        self.now.printed_bytes = self.now.printed_bytes.wrapping_add(text.len() as u32);
        let outcome = self.builder.print(&text);
        self.undecoded.drain(..length);
        outcome
    }

    pub fn finish(mut self, info: RunInfo) -> RawTrace {
        // At most three bytes, of a run that is over whatever limit they pass.
        let _ = self.decode(self.undecoded.len());
        let Assembler { builder, additions, is_tentative, .. } = self;
        RawTrace { tree: builder.finish(info), additions, is_tentative }
    }
}

fn ends_inside_a_cp949_pair(bytes: &[u8]) -> bool {
    bytes.iter().fold(false, |is_inside, byte| !is_inside && !byte.is_ascii())
}
