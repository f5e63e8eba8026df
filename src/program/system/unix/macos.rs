//! What the processes of a group are doing, as macOS tells it through libproc.

use std::time::Duration;

use mach2::mach_time::mach_timebase_info;

use crate::program::system::activity::{Activity, State};

/// macOS does not tell a thread that sleeps from one that waits for input.
pub(super) fn activity(leader: u32) -> Activity {
    let mut members: [libc::pid_t; Activity::MOST_THREADS] = [0; _];
    let bytes = size_of_val(&members) as i32;
    // SAFETY: it writes no more than `bytes`.
    unsafe { libc::proc_listpgrppids(leader as i32, members.as_mut_ptr().cast(), bytes) };
    let (mut activity, mut threads) = (Activity::default(), 0);
    for task in members.into_iter().take_while(|&member| member != 0).filter_map(task_of) {
        let state = if task.pti_numrunning > 0 { State::Running } else { State::Blocked };
        let time = duration_of(task.pti_total_user + task.pti_total_system);
        activity.add(task.pti_resident_size, time, state);
        threads += task.pti_threadnum as usize;
    }
    match threads {
        0 => Activity::UNKNOWN,
        1..Activity::MOST_THREADS => activity,
        _ => Activity { resident_bytes: u64::MAX, ..activity },
    }
}

fn task_of(process: libc::pid_t) -> Option<libc::proc_taskinfo> {
    let bytes = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: zeros are valid for the struct, and no more than its size is written.
    unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let place = (&raw mut task).cast();
        (libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, place, bytes) == bytes)
            .then_some(task)
    }
}

/// A tick is a nanosecond on Intel, and about 42 on Apple Silicon.
fn duration_of(ticks: u64) -> Duration {
    let mut tick = mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is to a local.
    unsafe { mach_timebase_info(&mut tick) };
    Duration::from_nanos(ticks) * tick.numer / tick.denom
}
