//! What a process and its descendants are doing, as Linux tells it in `/proc`.

use std::fs;
use std::time::Duration;

use crate::program::system::activity::{Activity, State};

pub(super) fn activity(leader: u32) -> Activity {
    if !fs::exists("/proc/self/stat").unwrap_or(false) {
        return Activity::UNKNOWN;
    }
    let (mut activity, mut processes, mut threads) =
        (Activity::default(), vec![leader.to_string()], 0);
    while let Some(process) = processes.pop() {
        let mut state = activity.state;
        for task in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let read = |name| fs::read_to_string(task.path().join(name)).unwrap_or_default();
            processes.extend(read("children").split_whitespace().map(str::to_owned));
            if state == State::Running || is_running(&read("stat")) {
                state = State::Running;
            } else if read("wchan").contains("nanosleep") {
                state = State::Sleeping;
            }
            threads += 1;
        }
        let time = processor_time(&process).unwrap_or_default();
        activity.add(resident_bytes(&process).unwrap_or(0), time, state);
        if threads > Activity::MOST_THREADS {
            return Activity { resident_bytes: u64::MAX, ..activity };
        }
    }
    activity
}

fn resident_bytes(process: &str) -> Option<u64> {
    let sizes = fs::read_to_string(format!("/proc/{process}/statm")).ok()?;
    let pages: u64 = sizes.split(' ').nth(1)?.parse().ok()?;
    // SAFETY: it takes no pointers.
    Some(pages * unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64)
}

/// The sum of `utime`, `stime`, `cutime` and `cstime`.
fn processor_time(process: &str) -> Option<Duration> {
    let status = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let times = status.rsplit_once(") ")?.1.split(' ').skip(11).take(4);
    let ticks: u64 = times.filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    // SAFETY: it takes no pointers.
    let ticks_a_second = u32::try_from(unsafe { libc::sysconf(libc::_SC_CLK_TCK) }).ok()?;
    Duration::from_secs(ticks).checked_div(ticks_a_second)
}

fn is_running(status: &str) -> bool {
    status.rsplit_once(") ").is_some_and(|(_, fields)| fields.starts_with(['R', 'D']))
}
