//! A process and all that it starts, which end together.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use super::activity::Activity;
use super::cleanup::cleanup_list;
use super::os::{Job, exit_of, exit_of_shell};
use super::{Clock, Interest, pipe_from_program, wait_for};
use crate::error::{Error, Result};
use crate::text::{decode_output, msg};
use crate::tree::Signal;

/// Tracing takes stack, and a depth of 200,000 must fit.
pub(in crate::program) const STACK_BYTES: u64 = 512 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::program) enum Exit {
    Status(i32),
    Signal(Signal),
    #[cfg_attr(unix, expect(dead_code, reason = "only Windows tells it from other crashes"))]
    StackOverflow,
}

impl Exit {
    /// Bubblewrap reports a signal as a shell does.
    pub fn through_sandbox(self) -> Exit {
        if let Exit::Status(status) = self { exit_of_shell(status) } else { self }
    }
}

pub(in crate::program) struct Group {
    leader: Child,
    job: Arc<Job>,
}

impl Group {
    pub fn start(mut command: Command) -> Result<Group> {
        let mut cleanup_list = cleanup_list();
        let (job, leader) = Job::start(&mut command).map_err(|error| {
            let program = command.get_program().display();
            let refusal = Error::new(msg!(
                "cannot start {program}: {error}",
                "{program} 실행에 실패했습니다: {error}"
            ));
            match error.kind() {
                io::ErrorKind::PermissionDenied if cfg!(windows) => refusal.with_hint(msg!(
                    "if programs may not run from the scratch folder, set TMP to another folder",
                    "임시 폴더에서 프로그램을 실행할 수 없다면 TMP를 다른 폴더로 지정하세요"
                )),
                io::ErrorKind::PermissionDenied => refusal.with_hint(msg!(
                    "if the scratch folder is mounted `noexec`, set TMPDIR to another folder",
                    "임시 폴더가 `noexec`로 마운트되어 있다면 TMPDIR을 다른 폴더로 지정하세요"
                )),
                _ => refusal,
            }
        })?;
        let job = Arc::new(job);
        cleanup_list.jobs.push(job.clone());
        Ok(Group { leader, job })
    }

    pub fn exit(&mut self) -> io::Result<Option<Exit>> {
        Ok(self.leader.try_wait()?.map(exit_of))
    }

    pub fn activity(&self) -> Activity {
        self.job.activity()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.job.kill();
        let _ = self.leader.wait();
        cleanup_list().jobs.retain(|job| !Arc::ptr_eq(job, &self.job));
    }
}

/// What a compiler or another tool did.
pub(in crate::program) struct Finished {
    pub is_success: bool,
    /// Its stdout and stderr together.
    pub output: String,
}

/// Runs a tool. A source file can make a compiler take any time or memory, so it has limits too.
pub(in crate::program) fn run_to_end(mut command: Command) -> Result<Finished> {
    const TIME: Duration = Duration::from_secs(120);
    const MEMORY_BYTES: u64 = 2 << 30;
    const KEPT_BYTES: usize = 4 << 20;

    let (mut reader, writer) = pipe_from_program()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut group = Group::start(command)?;
    let (mut clock, mut output, mut chunk) = (Clock::start(TIME), Vec::new(), [0; 1 << 14]);
    loop {
        let has_ended = group.exit()?.is_some();
        if wait_for([Interest::Reading(&reader)], Duration::from_millis(100))[0] {
            match reader.read(&mut chunk)? {
                0 => break,
                count if output.len() < KEPT_BYTES => output.extend_from_slice(&chunk[..count]),
                _ => {}
            }
        } else if has_ended {
            // A server that the tool started may keep the pipe open.
            break;
        }
        let activity = group.activity();
        if clock.is_up(&activity)? || activity.resident_bytes > MEMORY_BYTES {
            let output = "recurtrace: compiling was stopped at 120 s or 2 GiB".to_owned();
            return Ok(Finished { is_success: false, output });
        }
    }
    let is_success = group.leader.wait()?.success();
    Ok(Finished { is_success, output: decode_output(&output).replace("\r\n", "\n") })
}
