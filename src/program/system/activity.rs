//! What a process and its descendants are doing.

use std::time::Duration;

#[derive(Default)]
pub(in crate::program) struct Activity {
    pub resident_bytes: u64,
    /// The processor time that they have used, with that of the children that they have waited for.
    /// It is `None` on a system that does not tell.
    pub processor_time: Option<Duration>,
    pub state: State,
}

/// What the busiest thread is doing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::program) enum State {
    /// It waits for input, or for anything else that may never come.
    #[default]
    Blocked,
    /// It sleeps for a set time.
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    Sleeping,
    /// It runs, or would if the machine had a core or a disk to spare.
    Running,
}

impl Activity {
    /// More threads than this count as all the memory there is, which stops a fork bomb.
    pub(super) const MOST_THREADS: usize = 2048;

    /// For a system that tells nothing, where all the time that passes counts against the program.
    pub(super) const UNKNOWN: Activity =
        Activity { resident_bytes: 0, processor_time: None, state: State::Running };

    pub(super) fn add(&mut self, resident_bytes: u64, processor_time: Duration, state: State) {
        self.resident_bytes += resident_bytes;
        *self.processor_time.get_or_insert_default() += processor_time;
        self.state = self.state.max(state);
    }
}
