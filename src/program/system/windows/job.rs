//! A job object. Windows ends its processes when we do, however that happens.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{self as status, HANDLE};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

use super::checked;
use crate::program::system::Exit;
use crate::program::system::activity::Activity;
use crate::tree::Signal;

// The standard library does not give us the handle of a child's thread.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub(in crate::program::system) struct Job(OwnedHandle);

impl Job {
    /// The leader runs only once it is in the job, so nothing that it starts is outside. A hidden
    /// console of its own keeps it from ours.
    pub fn start(command: &mut Command) -> io::Result<(Job, Child)> {
        let job = Job::new()?;
        let mut leader = command.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW).spawn()?;
        // SAFETY: both handles are open.
        unsafe {
            checked(AssignProcessToJobObject(job.0.as_raw_handle(), leader.as_raw_handle()))
                .inspect_err(|_| drop(leader.kill()))?;
            NtResumeProcess(leader.as_raw_handle());
        }
        Ok((job, leader))
    }

    fn new() -> io::Result<Job> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second, a crash waits for someone to close a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the new handle is ours alone, and the pointer is to a struct of the given size.
        unsafe {
            let job = HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null()));
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
            checked(SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            ))?;
            Ok(Job(job))
        }
    }

    pub fn activity(&self) -> Activity {
        #[repr(C)]
        struct Members {
            assigned: u32,
            listed: u32,
            processes: [usize; Activity::MOST_THREADS],
        }
        let mut members = Members { assigned: 0, listed: 0, processes: [0; _] };
        // SAFETY: it writes no more than the given size.
        unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                JobObjectBasicProcessIdList,
                (&raw mut members).cast(),
                size_of::<Members>() as u32,
                null_mut(),
            )
        };
        super::activity::of(&members.processes[..members.listed as usize])
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// Windows has no Ctrl-Z.
    pub fn set_suspended(&self, _: bool) {}
}

/// The stack that an interpreter gets, which was chosen when it was linked and stands in its header.
pub(in crate::program) fn stack_bytes(interpreter: &Path) -> u64 {
    const HEADER_POINTER: usize = 0x3c;
    const STACK_RESERVE: usize = 0x60;
    const USUAL: u32 = 1 << 20;
    let mut start = [0; 1024];
    let _ = File::open(interpreter).and_then(|mut file| file.read_exact(&mut start));
    let number = |at: usize| start.get(at..)?.first_chunk().copied().map(u32::from_le_bytes);
    let header = number(HEADER_POINTER).filter(|_| start.starts_with(b"MZ"));
    header.and_then(|header| number(header as usize + STACK_RESERVE)).unwrap_or(USUAL).into()
}

pub(in crate::program::system) fn exit_of(exit: ExitStatus) -> Exit {
    exit_of_shell(exit.code().unwrap_or_default())
}

/// A crash is reported as the code of its exception.
pub(in crate::program::system) fn exit_of_shell(code: i32) -> Exit {
    Exit::Signal(match code {
        status::STATUS_STACK_OVERFLOW => return Exit::StackOverflow,
        status::STATUS_ACCESS_VIOLATION => Signal::BadAddress,
        status::STATUS_INTEGER_DIVIDE_BY_ZERO | status::STATUS_INTEGER_OVERFLOW => {
            Signal::Arithmetic
        }
        // The first is how `abort` ends a program, whatever its name says.
        status::STATUS_STACK_BUFFER_OVERRUN | status::STATUS_HEAP_CORRUPTION => Signal::Abort,
        status::STATUS_ILLEGAL_INSTRUCTION | status::STATUS_BREAKPOINT => {
            Signal::IllegalInstruction
        }
        _ => return Exit::Status(code),
    })
}
