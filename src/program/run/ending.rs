//! Says how a run ended.

use super::supervisor::{Outcome, Stop};
use crate::error::{Error, Result};
use crate::program::language::Prepared;
use crate::program::recording::{EventReader, Failure, FailureKind};
use crate::program::system::Exit;
use crate::text::{clip, msg, printable};
use crate::tree::{Cause, Limit, Limits, RunInfo};

pub(super) fn explain(
    outcome: &Outcome,
    recording: &EventReader,
    prepared: &Prepared,
    limits: &Limits,
) -> Result<RunInfo> {
    let failure = recording.failure.as_ref().map(|failure| (failure.kind, failure));
    Ok(RunInfo::ended_by(match (outcome.stop, failure) {
        (_, Some((FailureKind::UnfitArgument, failure))) => {
            return Err(unfit_argument(failure, prepared.has_sound_call()));
        }
        (Stop::Limit(Limit::Depth), _) => Cause::Limit(Limit::Depth, *limits),
        (_, Some((FailureKind::StackOverflow, failure))) => {
            Cause::StackOverflow { text: Some(first_line(failure)).filter(|text| !text.is_empty()) }
        }
        (_, Some((FailureKind::RecursionLimit, failure))) => {
            Cause::RecursionLimit { text: first_line(failure) }
        }
        (_, Some((FailureKind::OutOfMemory, _))) => Cause::Limit(Limit::Memory, *limits),
        (_, Some((FailureKind::Exception, failure))) => {
            // Among several files a number alone says too little, and the diagnosis names the place.
            let is_one_file = prepared.source_map.files.len() == 1;
            let line = Some(failure.line).filter(|&line| line > 0 && is_one_file);
            Cause::Exception { text: first_line(failure), line }
        }
        (Stop::Limit(Limit::Time), _) if outcome.was_waiting => Cause::Idle(limits.time),
        (Stop::Limit(limit), _) => Cause::Limit(limit, *limits),
        (Stop::Exited(Exit::Signal(signal)), _) => Cause::Signal(signal),
        (Stop::Exited(Exit::StackOverflow), _) => Cause::StackOverflow { text: None },
        (Stop::Exited(Exit::Status(status)), _) if recording.is_inside_a_call() => {
            Cause::ExitStatus(status)
        }
        (Stop::Exited(Exit::Status(_)), _) => return Ok(RunInfo::default()),
    }))
}

fn first_line(failure: &Failure) -> String {
    clip(&printable(failure.text.lines().next().unwrap_or_default()), 200).into_owned()
}

fn unfit_argument(failure: &Failure, is_call_sound: bool) -> Error {
    let text = first_line(failure);
    if is_call_sound {
        return Error::new(msg!(
            "the case passes {text}, which cannot be given to this program's parameter",
            "케이스가 넘기는 값을 이 프로그램의 매개변수에 줄 수 없습니다: {text}"
        ))
        .with_hint(msg!(
            "compare the types of its parameters with the reference's",
            "매개변수의 자료형을 기준 풀이와 비교해 보세요"
        ));
    }
    Error::new(msg!(
        "an argument of --call does not fit its parameter: {text}",
        "--call의 인수가 매개변수의 자료형에 맞지 않습니다: {text}"
    ))
    .with_hint(msg!(
        "write numbers as 3, text as \"abc\", a character as 'A', arrays, lists and trees as [1,2,3], and a node of an earlier one as its value",
        "수는 3, 문자열은 \"abc\", 문자는 'A', 배열과 리스트와 트리는 [1,2,3]처럼 쓰고, 앞선 리스트나 트리의 노드는 그 값으로 쓰세요"
    ))
}
