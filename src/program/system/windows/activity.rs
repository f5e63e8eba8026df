//! What some processes are doing. Only the list of all processes tells what a thread waits for.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION, SYSTEM_THREAD_INFORMATION,
};

use crate::program::system::activity::{Activity, State};

struct Process {
    resident_bytes: u64,
    processor_time: Duration,
    state: State,
    threads: usize,
}

type Processes = BTreeMap<usize, Process>;

pub(super) fn of(members: &[usize]) -> Activity {
    /// The latest list, and when the next is due. All jobs share it, since it takes milliseconds to get.
    static LATEST: Mutex<(Processes, Option<Instant>)> = Mutex::new((BTreeMap::new(), None));
    let (processes, due) = &mut *LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let now = Instant::now();
    if due.is_none_or(|due| due <= now) {
        *processes = list(processes);
        *due = Some(now + (now.elapsed() * 10).max(Duration::from_millis(20)));
    }
    if processes.is_empty() || members.is_empty() {
        return Activity::UNKNOWN;
    }
    let (mut activity, mut threads) = (Activity::default(), 0);
    for member in members {
        match processes.get(member) {
            Some(process) => {
                activity.add(process.resident_bytes, process.processor_time, process.state);
                threads += process.threads;
            }
            None => activity.add(0, Duration::ZERO, State::Running),
        }
    }
    if threads >= Activity::MOST_THREADS {
        activity.resident_bytes = u64::MAX;
    }
    activity
}

/// A process that has computed since the `earlier` list counts as running.
fn list(earlier: &Processes) -> Processes {
    let (table, mut processes, mut offset) = (table(), Processes::new(), 0);
    while offset < size_of_val(&table[..]) {
        // SAFETY: each entry is followed by its threads, and gives the offset of the next.
        let (entry, state) = unsafe {
            let place = table.as_ptr().byte_add(offset).cast::<SYSTEM_PROCESS_INFORMATION>();
            let (entry, threads) =
                (place.read_unaligned(), place.add(1).cast::<SYSTEM_THREAD_INFORMATION>());
            let state = |index| state_of(&threads.add(index as usize).read_unaligned());
            (entry, (0..entry.NumberOfThreads).map(state).max().unwrap_or_default())
        };
        // The last two numbers of this field are the user's and the kernel's time, in units of 100 ns.
        let times = entry.Reserved1[32..].as_chunks().0.iter().copied().map(u64::from_le_bytes);
        let processor_time = Duration::from_nanos(times.sum::<u64>() * 100);
        let id = entry.UniqueProcessId.addr();
        let has_rested = earlier.get(&id).is_some_and(|it| it.processor_time == processor_time);
        let process = Process {
            resident_bytes: entry.WorkingSetSize as u64,
            processor_time,
            state: if has_rested { state } else { State::Running },
            threads: entry.NumberOfThreads as usize,
        };
        processes.insert(id, process);
        if entry.NextEntryOffset == 0 {
            break;
        }
        offset += entry.NextEntryOffset as usize;
    }
    processes
}

/// It is empty if the system refuses.
fn table() -> Vec<u64> {
    let mut bytes = 1 << 19;
    loop {
        // More processes may start before the next try.
        let mut table = vec![0_u64; bytes as usize / 4];
        let (place, room) = (table.as_mut_ptr().cast(), size_of_val(&table[..]) as u32);
        // SAFETY: it writes no more than `room`.
        match unsafe { NtQuerySystemInformation(SystemProcessInformation, place, room, &mut bytes) }
        {
            0 => return table,
            STATUS_INFO_LENGTH_MISMATCH => bytes = bytes.max(room),
            _ => return Vec::new(),
        }
    }
}

fn state_of(thread: &SYSTEM_THREAD_INFORMATION) -> State {
    const INITIALIZED: u32 = 0;
    const TERMINATED: u32 = 4;
    const WAITING: u32 = 5;
    const DELAY_EXECUTION: u32 = 4;
    match (thread.ThreadState, thread.WaitReason) {
        (WAITING, DELAY_EXECUTION) => State::Sleeping,
        (INITIALIZED | TERMINATED | WAITING, _) => State::Blocked,
        _ => State::Running,
    }
}
