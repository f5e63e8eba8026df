//! Calls that do not nest in time: generators, coroutines and threads.
//!
//! Their events are held, each under its own call, and replayed at the end as if every call had
//! run without a break. Output must keep its order, so a print waits for those before it.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::assembler::Assembler;
use super::detail::Exit;
use super::events::{EventKind, RuntimeEvent};
use crate::text::{Message, msg};
use crate::tree::detail::DETAILED_CALLS;
use crate::tree::{Limit, Limits, State};

/// The buffer for prints that had to wait. They are shown as collected, where that can be confirmed.
const WAITING_PRINTS: u32 = u32::MAX - 1;
/// No call: the run itself.
const OUTSIDE: u32 = 0;

#[derive(Clone)]
struct HeldEvent {
    kind: EventKind,
    /// As in the event, but a print's place among the prints.
    number: u32,
    payload: Range<usize>,
    /// The call that it entered.
    callee: Option<u32>,
}

#[derive(Default)]
struct HeldCall {
    caller: u32,
    depth: u64,
    steps: Vec<HeldEvent>,
    ending: Option<(State, Range<usize>)>,
}

pub(super) struct Interleaved {
    calls: FxHashMap<u32, HeldCall>,
    /// The calls that the assembler had open when we took over, after [`OUTSIDE`].
    inherited: Vec<u32>,
    current: u32,
    /// Where the latest run of throws began.
    thrown_from: Option<u32>,
    entered: u32,
    prints: u32,
    payloads: Vec<u8>,
    bytes: u64,
}

impl Interleaved {
    pub fn new(open: &[u32], entered: u32) -> Self {
        let inherited: Vec<u32> = [OUTSIDE].iter().chain(open).copied().collect();
        let callers = [OUTSIDE].iter().chain(&inherited);
        let calls = inherited.iter().zip(callers).zip(0..);
        let calls = calls.map(|((&call, &caller), depth)| {
            (call, HeldCall { caller, depth, ..HeldCall::default() })
        });
        Interleaved {
            calls: calls.collect(),
            current: open.last().copied().unwrap_or(OUTSIDE),
            inherited,
            thrown_from: None,
            entered,
            prints: 0,
            payloads: Vec::new(),
            bytes: 0,
        }
    }

    pub fn is_inside_a_call(&self) -> bool {
        self.current != OUTSIDE
    }

    pub fn take(&mut self, event: RuntimeEvent, limits: &Limits) -> Result<(), Limit> {
        let payload = self.payloads.len()..self.payloads.len() + event.payload.len();
        self.payloads.extend_from_slice(event.payload);
        let mut held = HeldEvent { kind: event.kind, number: event.number, payload, callee: None };
        match event.kind {
            EventKind::Switch => {
                self.current =
                    if self.calls.contains_key(&event.number) { event.number } else { OUTSIDE };
                return Ok(());
            }
            EventKind::Throw => {
                self.thrown_from.get_or_insert(self.current);
                while self.current != event.number && self.current != OUTSIDE {
                    self.end_current(State::Threw, 0..0);
                }
                return Ok(());
            }
            EventKind::Exit => {
                let exit = Exit::split_off(&mut { event.payload });
                if let Some(call) = exit.and_then(|exit| self.calls.get_mut(&exit.call)) {
                    call.steps.push(held);
                }
                return Ok(());
            }
            EventKind::Return => self.end_current(State::Returned, held.payload),
            EventKind::Cached => self.end_current(State::Cached, held.payload),
            EventKind::Enter => self.enter(held, limits)?,
            _ => {
                if event.kind == EventKind::Print {
                    held.number = self.prints;
                    self.prints += 1;
                }
                self.call(self.current).steps.push(held);
            }
        }
        self.thrown_from = None;
        self.bytes += (event.payload.len() + 2 * size_of::<HeldEvent>()) as u64;
        if self.bytes > limits.memory_bytes { Err(Limit::Memory) } else { Ok(()) }
    }

    fn call(&mut self, number: u32) -> &mut HeldCall {
        self.calls.entry(number).or_default()
    }

    fn enter(&mut self, held: HeldEvent, limits: &Limits) -> Result<(), Limit> {
        let (caller, callee) = (self.current, self.entered.saturating_add(1));
        let depth = self.call(caller).depth + 1;
        if depth > limits.depth {
            return Err(Limit::Depth);
        } else if u64::from(callee) > limits.calls {
            return Err(Limit::Calls);
        }
        if self.entered == DETAILED_CALLS {
            let nowhere =
                HeldEvent { kind: EventKind::Position, number: 0, payload: 0..0, callee: None };
            self.calls.values_mut().for_each(|call| call.steps.push(nowhere.clone()));
        }
        self.call(caller).steps.push(HeldEvent { callee: Some(callee), ..held });
        self.calls.insert(callee, HeldCall { caller, depth, ..HeldCall::default() });
        (self.current, self.entered) = (callee, callee);
        self.bytes += 3 * size_of::<HeldCall>() as u64;
        Ok(())
    }

    fn end_current(&mut self, state: State, result: Range<usize>) {
        let call = self.call(self.current);
        call.ending = Some((state, result));
        self.current = call.caller;
    }

    /// Nothing caught the last exception, so the run ended inside the calls that it left.
    pub fn reopen_unwound(&mut self) {
        self.current = self.thrown_from.take().unwrap_or(self.current);
        let mut number = self.current;
        while let call @ HeldCall { ending: Some((State::Threw, _)), .. } = self.call(number) {
            call.ending = None;
            number = call.caller;
        }
    }

    /// Gives a note if some output could not be shown in the call that printed it.
    pub fn replay(
        mut self,
        assembler: &mut Assembler,
        has_failed: bool,
    ) -> Result<Option<Message>, Limit> {
        // A generator that nobody asked for more is finished, as far as the program cares.
        let unfinished =
            if has_failed || self.is_inside_a_call() { State::Open } else { State::Returned };
        let mut open: Vec<_> =
            self.inherited.clone().into_iter().map(|call| self.remove(call)).collect();
        let (mut waiting, mut next_print, mut was_moved) = (BTreeMap::new(), 0, false);
        while let Some((steps, ending)) = open.last_mut() {
            let Some(held) = steps.next() else {
                let (state, result) = ending.take().unwrap_or((unfinished, 0..0));
                open.pop();
                assembler.leave(state, &self.payloads[result]);
                continue;
            };
            let event = |kind, number, payload| RuntimeEvent {
                kind,
                number,
                payload: &self.payloads[payload],
            };
            if held.kind != EventKind::Print {
                assembler.take(&event(held.kind, held.number, held.payload))?;
                open.extend(held.callee.map(|callee| self.remove(callee)));
                continue;
            } else if held.number != next_print {
                was_moved |= open.len() > 1;
                assembler.take(&event(
                    EventKind::CollectText,
                    WAITING_PRINTS,
                    held.payload.clone(),
                ))?;
            }
            waiting.insert(held.number, held.payload);
            while let Some(payload) = waiting.remove(&next_print) {
                assembler.take(&event(EventKind::Print, 0, payload))?;
                next_print += 1;
            }
        }
        Ok(was_moved.then(|| {
            msg!(
                "some calls took turns running, so some output is shown later than the call that printed it",
                "여러 호출이 번갈아 실행되어서, 일부 출력은 그것을 출력한 호출보다 뒤에 표시됩니다"
            )
        }))
    }

    fn remove(
        &mut self,
        number: u32,
    ) -> (std::vec::IntoIter<HeldEvent>, Option<(State, Range<usize>)>) {
        let call = self.calls.remove(&number).unwrap_or_default();
        (call.steps.into_iter(), call.ending)
    }
}
