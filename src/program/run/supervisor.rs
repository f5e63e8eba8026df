//! Serves a running program's pipes, and stops it at a limit.

use std::time::Duration;

use super::channel::Channel;
use super::input::{Input, read_once};
use crate::error::Result;
use crate::program::recording::EventReader;
use crate::program::system::{Clock, Exit, Group, Interest, Source, State, wait_for};
use crate::text::decode_output;
use crate::tree::{Limit, Limits};

const TICK: Duration = Duration::from_millis(25);
/// A program that has done nothing for this many ticks is taken to be waiting for input.
const IDLE_TICKS: u32 = 3;
const KEPT_STDERR_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum Stop {
    Exited(Exit),
    Limit(Limit),
}

pub(super) struct Outcome {
    pub stop: Stop,
    pub input: Option<String>,
    pub has_left_input_unread: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// It was idle at the end, and its stdin was still open.
    pub was_waiting: bool,
}

struct OutputPipe {
    pipe: Option<Source>,
    bytes: Vec<u8>,
}

impl OutputPipe {
    fn interest(&self) -> Interest<'_> {
        self.pipe.as_ref().map_or(Interest::None, Interest::Reading)
    }

    /// Tells whether there was anything.
    fn read(&mut self) -> bool {
        match self.pipe.as_mut().map(|pipe| read_once(pipe, &mut self.bytes)) {
            Some(Ok(0)) => self.pipe = None,
            Some(Ok(_)) => return true,
            _ => {}
        }
        false
    }
}

pub(super) struct Supervisor<'a, 'r> {
    group: Option<Group>,
    channel: Channel,
    input: Input<'a>,
    stdout: OutputPipe,
    stderr: OutputPipe,
    recording: &'a mut EventReader<'r>,
    limits: Limits,
    clock: Clock,
    /// How long it has waited for input that nobody is typing.
    starved: Duration,
    idle_ticks: u32,
}

impl<'a, 'r> Supervisor<'a, 'r> {
    pub fn new(
        group: Group,
        outputs: [Source; 2],
        channel: Channel,
        input: Input<'a>,
        recording: &'a mut EventReader<'r>,
        limits: Limits,
    ) -> Self {
        let [stdout, stderr] =
            outputs.map(|pipe| OutputPipe { pipe: Some(pipe), bytes: Vec::new() });
        recording.lately_printed = input.show_prompt.map(|_| Vec::new());
        Supervisor {
            group: Some(group),
            channel,
            input,
            stdout,
            stderr,
            recording,
            limits,
            clock: Clock::start(limits.time),
            starved: Duration::ZERO,
            idle_ticks: 0,
        }
    }

    pub fn until_it_stops(mut self) -> Result<Outcome> {
        let stop = self.follow();
        self.group = None;
        // After a limit of the recording's own, the rest of the events are past that limit.
        let stop = match stop {
            Ok(stop) => {
                let stop = stop?;
                self.take_all_events().map_or_else(Stop::Limit, |()| stop)
            }
            Err(limit) => Stop::Limit(limit),
        };
        while self.stdout.bytes.len() as u64 <= self.limits.output_bytes && self.stdout.read() {}
        while self.stderr.bytes.len() <= KEPT_STDERR_BYTES && self.stderr.read() {}
        Ok(Outcome {
            stop,
            was_waiting: self.is_waiting(),
            has_left_input_unread: self.input.is_unread(),
            input: self.input.into_text(),
            stdout: self.stdout.bytes,
            stderr: self.stderr.bytes,
        })
    }

    fn is_waiting(&self) -> bool {
        self.idle_ticks >= IDLE_TICKS && self.input.is_open()
    }

    /// The outer `Err` is a limit that the recording reached.
    fn follow(&mut self) -> Result<Result<Stop>, Limit> {
        loop {
            self.serve_pipes()?;
            let is_tick = self.clock.since_last_look() >= TICK;
            if let Some(exit) =
                (is_tick || self.stdout.pipe.is_none()).then(|| self.exit()).flatten()
            {
                return Ok(Ok(Stop::Exited(exit)));
            } else if let Err(error) = self.input.check_size() {
                return Ok(Err(error));
            } else if self.stdout.bytes.len() as u64 > self.limits.output_bytes {
                return Ok(Ok(Stop::Limit(Limit::Output)));
            } else if is_tick {
                if let Some(limit) = self.tick().transpose() {
                    return Ok(limit.map(Stop::Limit));
                }
                self.prompt()?;
            }
        }
    }

    fn exit(&mut self) -> Option<Exit> {
        self.group.as_mut()?.exit().unwrap_or(Some(Exit::Status(0)))
    }

    fn serve_pipes(&mut self) -> Result<(), Limit> {
        let interests = [
            self.channel.interest(),
            self.stdout.interest(),
            self.stderr.interest(),
            self.input.interest(self.is_waiting()),
        ];
        // A program that has closed its stdout is about to end.
        let patience = if self.stdout.pipe.is_some() { TICK } else { Duration::from_millis(1) };
        let ready @ [has_events, has_stdout, has_stderr, has_input] = wait_for(interests, patience);
        if ready.contains(&true) {
            self.idle_ticks = 0;
        }
        if has_stdout {
            self.stdout.read();
        }
        if has_stderr {
            self.stderr.read();
            self.stderr.bytes.truncate(KEPT_STDERR_BYTES);
        }
        if has_input {
            self.input.pass_on();
        }
        match has_events.then(|| self.channel.read_pipe()).flatten() {
            Some(bytes) => self.clock.excusing(|| self.recording.feed(bytes)),
            None => Ok(()),
        }
    }

    /// Gives the limit that the process has passed, if any.
    fn tick(&mut self) -> Result<Option<Limit>> {
        let activity = self.group.as_ref().map(Group::activity).unwrap_or_default();
        let is_blocked = activity.state == State::Blocked;
        self.idle_ticks = if is_blocked { self.idle_ticks.saturating_add(1) } else { 0 };
        if is_blocked && self.input.is_open() && self.input.show_prompt.is_some() {
            self.clock.skip();
        } else if self.is_waiting() {
            self.starved += self.clock.skip();
        }
        Ok(if activity.resident_bytes > self.limits.memory_bytes {
            Some(Limit::Memory)
        } else {
            (self.clock.is_up(&activity)? || self.starved > self.limits.time).then_some(Limit::Time)
        })
    }

    /// Shows the person at the terminal what a waiting program has printed.
    fn prompt(&mut self) -> Result<(), Limit> {
        if let Some(show_prompt) = self.input.show_prompt.filter(|_| self.is_waiting()) {
            self.take_all_events()?;
            let printed = self.recording.lately_printed.replace(Vec::new()).unwrap_or_default();
            if !printed.is_empty() || self.idle_ticks == 4 * IDLE_TICKS {
                show_prompt(&decode_output(&printed));
            }
        }
        Ok(())
    }

    fn take_all_events(&mut self) -> Result<(), Limit> {
        // A pipe holds a few reads at most. The bound is for a process that left the group and writes on.
        for _ in 0..64 {
            let Some(bytes) = self.channel.read_pipe() else { break };
            self.recording.feed(bytes)?;
        }
        self.channel.read_tail().map_or(Ok(()), |bytes| self.recording.feed(bytes))
    }
}
