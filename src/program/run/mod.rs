//! One run of a built program.

mod arguments;
mod channel;
mod ending;
mod input;
mod supervisor;

use std::fs;
use std::process::Command;

use super::build_folder::{BuildFolder, Launch};
use super::language::Prepared;
use super::recording::EventReader;
use super::system::{Exit, Group, Scratch, pipe_from_program, safe_line};
use crate::error::Result;
use crate::text::{Message, decode_output, msg};
use crate::tree::{CallTree, End, Invocation, Limits};
use channel::Channel;
use input::Input;
pub(crate) use input::{Stdin, read_input};
use supervisor::{Stop, Supervisor};

/// Tells a runtime where to find `tail` and `call`.
const FOLDER_VARIABLE: &str = "RECURTRACE_FOLDER";
const PIPE_VARIABLE: &str = "RECURTRACE_PIPE";
/// If it is set, a value that no node has stays a plain value in a language without declared types.
const SOUND_CALL_VARIABLE: &str = "RECURTRACE_SOUND_CALL";
const KEPT_STDERR_LINES: usize = 100;

pub(crate) struct Run {
    pub tree: CallTree,
    /// What the program wrote to stderr, cut to a few screens.
    pub stderr: String,
    /// What was repaired in the file, doubts about the recording, and hints.
    pub notes: Vec<Message>,
    /// It ended with a signal or with a status other than 0.
    pub has_failed: bool,
    /// It was given input, and was not seen to read any.
    pub has_left_input_unread: bool,
}

pub(super) fn record(
    build_folder: &BuildFolder,
    prepared: &Prepared,
    stdin: Stdin,
    calls: &[Invocation],
    limits: Limits,
) -> Result<Run> {
    let folder = Scratch::new()?;
    let channel = Channel::create(&folder)?;
    if let Some(bound) = &prepared.bound {
        folder.write("call", arguments::encode(bound, calls))?;
    }
    let (input, child_stdin) = Input::open(stdin, &folder)?;
    let ((stdout, child_stdout), (stderr, child_stderr)) =
        (pipe_from_program()?, pipe_from_program()?);
    let mut command = command(build_folder, &prepared.launch, &folder)?;
    command.env(PIPE_VARIABLE, &channel.pipe_name);
    if prepared.has_sound_call() {
        command.env(SOUND_CALL_VARIABLE, "1");
    }
    command.stdin(child_stdin).stdout(child_stdout).stderr(child_stderr);
    let group = Group::start(command)?;
    let mut recording = EventReader::new(&prepared.functions, prepared.source_map.clone(), limits);
    let mut outcome =
        Supervisor::new(group, [stdout, stderr], channel, input, &mut recording, limits)
            .until_it_stops()?;
    if let (Stop::Exited(exit), true) = (&mut outcome.stop, build_folder.is_sandboxed()) {
        *exit = exit.through_sandbox();
    }

    let mut info = ending::explain(&outcome, &recording, prepared, &limits)?;
    info.input = outcome.input;
    info.call = calls.last().map(Invocation::to_string);
    if info.end.is_failure() {
        // Only a run that finished is compared with its real stdout, which may be very long.
        outcome.stdout = Vec::new();
    }
    let (tree, doubts) = recording.finish(info, &outcome.stdout);
    let mut notes = [prepared.notes.clone(), doubts].concat();
    if let (Stop::Exited(Exit::Status(status)), End::Finished) = (outcome.stop, tree.info.end)
        && status != 0
    {
        notes.push(msg!(
            "the program ended with exit status {status}",
            "프로그램이 종료 코드 {status}번으로 끝났습니다"
        ));
    }
    Ok(Run {
        tree,
        stderr: first_lines(&outcome.stderr),
        notes,
        has_failed: matches!(outcome.stop, Stop::Exited(exit) if exit != Exit::Status(0)),
        has_left_input_unread: outcome.has_left_input_unread,
    })
}

/// Lays out the files that the program finds around it, and gives the command that starts it there.
fn command(build_folder: &BuildFolder, launch: &Launch, folder: &Scratch) -> Result<Command> {
    let working = folder.path().join("work");
    fs::create_dir_all(working.join(&launch.start))?;
    for (name, original) in &launch.files {
        // One that cannot be read is missing, as it would be to the program.
        if let Ok(content) = fs::read(original) {
            folder.write(working.join(name), content)?;
        } else if original.is_dir() {
            folder.link(working.join(name), original)?;
        }
    }
    let working = working.join(&launch.start);
    let mut command = build_folder.command(&launch.program, folder.path(), &working);
    command.args(&launch.args).envs(launch.environment.clone()).env(FOLDER_VARIABLE, folder.path());
    Ok(command)
}

fn first_lines(stderr: &[u8]) -> String {
    let text = decode_output(stderr);
    let mut lines = text.lines();
    let kept: String =
        lines.by_ref().take(KEPT_STDERR_LINES).map(|line| safe_line(line) + "\n").collect();
    kept + lines.next().map_or("", |_| "…\n")
}
