//! A process group.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use crate::program::system::activity::Activity;
use crate::program::system::{Exit, STACK_BYTES};
use crate::tree::Signal;

const LARGEST_FILE_BYTES: u64 = 256 << 20;

/// Holds the number of its leader.
pub(in crate::program::system) struct Job(u32);

impl Job {
    pub fn start(command: &mut Command) -> io::Result<(Job, Child)> {
        // SAFETY: `isolate` makes only system calls, which are safe between fork and exec.
        let leader = unsafe { command.pre_exec(isolate) }.spawn()?;
        Ok((Job(leader.id()), leader))
    }

    pub fn activity(&self) -> Activity {
        super::kernel::activity(self.0)
    }

    pub fn kill(&self) {
        self.signal(libc::SIGKILL);
    }

    pub fn set_suspended(&self, is_suspended: bool) {
        self.signal(if is_suspended { libc::SIGSTOP } else { libc::SIGCONT });
    }

    fn signal(&self, signal: i32) {
        // SAFETY: it takes no pointers, and the group is one that we started.
        unsafe { libc::killpg(self.0 as i32, signal) };
    }
}

/// A session of its own keeps the program from our terminal, and gives us one group to kill.
fn isolate() -> io::Result<()> {
    let limits = [
        (libc::RLIMIT_STACK, STACK_BYTES),
        (libc::RLIMIT_CORE, 0),
        (libc::RLIMIT_FSIZE, LARGEST_FILE_BYTES),
    ];
    // SAFETY: the only pointers are to a local that outlives each call.
    unsafe {
        libc::setsid();
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        for (resource, wanted) in limits {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            libc::getrlimit(resource, &mut limit);
            let value = wanted.min(limit.rlim_max);
            libc::setrlimit(resource, &libc::rlimit { rlim_cur: value, rlim_max: value });
        }
    }
    Ok(())
}

/// The stack that an interpreter gets in a job. macOS allows about 64 MiB.
pub(in crate::program) fn stack_bytes(_interpreter: &Path) -> u64 {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is to a local.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    STACK_BYTES.min(limit.rlim_max)
}

pub(in crate::program::system) fn exit_of(status: ExitStatus) -> Exit {
    status.signal().map_or(Exit::Status(status.code().unwrap_or_default()), killed_by)
}

/// A shell reports a signal as 128 more than its number.
pub(in crate::program::system) fn exit_of_shell(status: i32) -> Exit {
    if (129..160).contains(&status) { killed_by(status - 128) } else { Exit::Status(status) }
}

fn killed_by(signal: i32) -> Exit {
    Exit::Signal(match signal {
        libc::SIGSEGV | libc::SIGBUS => Signal::BadAddress,
        libc::SIGFPE => Signal::Arithmetic,
        libc::SIGABRT => Signal::Abort,
        libc::SIGILL | libc::SIGTRAP => Signal::IllegalInstruction,
        libc::SIGXFSZ => Signal::FileTooLarge,
        libc::SIGKILL => Signal::Killed,
        _ => Signal::Other(signal),
    })
}
