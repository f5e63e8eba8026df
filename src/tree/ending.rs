//! How a run ended, and why.

use std::time::Duration;

use super::{Limit, Limits};
use crate::text::{Lang, Message, msg, tr};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum End {
    #[default]
    Finished,
    /// The program chose to end, from inside a call.
    Exited,
    Crashed,
    /// Our depth limit, or the language's own stack overflow.
    Runaway,
    Timeout,
    /// Another limit.
    Truncated,
}

impl End {
    pub fn is_failure(self) -> bool {
        !matches!(self, End::Finished | End::Exited)
    }
}

/// What ended a run early.
#[derive(Clone, Debug)]
pub(crate) enum Cause {
    Limit(Limit, Limits),
    /// The time limit, reached by a program that was doing nothing.
    Idle(Duration),
    /// An exception or a panic that nothing caught, in the language's own words.
    Exception {
        text: String,
        line: Option<u32>,
    },
    /// The stack ran out. The text is the language's own words, if it has any.
    StackOverflow {
        text: Option<String>,
    },
    /// Python's own limit on depth, which a program may raise.
    RecursionLimit {
        text: String,
    },
    Signal(Signal),
    ExitStatus(i32),
    /// Read from a saved trace or a snapshot, which hold a cause only in words.
    Saved(Message),
}

/// A signal that ends a program, by its meaning, since its number depends on the system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code))]
pub(crate) enum Signal {
    BadAddress,
    Arithmetic,
    Abort,
    IllegalInstruction,
    FileTooLarge,
    /// By a person, or by the system when it ran out of memory.
    Killed,
    Other(i32),
}

/// The limit that a runaway met, where the user can move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DepthLimit {
    Ours,
    Python,
}

impl Cause {
    pub fn end(&self) -> End {
        match self {
            Cause::Limit(Limit::Time, _) | Cause::Idle(_) => End::Timeout,
            Cause::Limit(Limit::Depth, _)
            | Cause::StackOverflow { .. }
            | Cause::RecursionLimit { .. } => End::Runaway,
            Cause::Limit(..) => End::Truncated,
            Cause::Exception { .. } | Cause::Signal(_) | Cause::Saved(_) => End::Crashed,
            Cause::ExitStatus(_) => End::Exited,
        }
    }

    pub fn depth_limit(&self) -> Option<DepthLimit> {
        match self {
            Cause::Limit(Limit::Depth, _) => Some(DepthLimit::Ours),
            Cause::RecursionLimit { .. } => Some(DepthLimit::Python),
            // These two wordings are part of version 1 of the saved formats.
            Cause::Saved(words) if words.english.starts_with("stopped at the depth limit") => {
                Some(DepthLimit::Ours)
            }
            Cause::Saved(words) if words.english.starts_with("RecursionError") => {
                Some(DepthLimit::Python)
            }
            _ => None,
        }
    }

    /// Snapshots hold these words, so a change to them makes a saved snapshot differ.
    pub fn describe(&self) -> Message {
        match self {
            Cause::Limit(limit, limits) => limit.describe(limits),
            Cause::Idle(time) => Message::compose(|lang| describe_idle(*time, lang)),
            Cause::Exception { text, line: Some(line) } => {
                msg!("{text} (line {line})", "{text} ({line}번째 줄)")
            }
            Cause::Exception { text, line: None }
            | Cause::StackOverflow { text: Some(text) }
            | Cause::RecursionLimit { text } => Message::verbatim(text),
            Cause::StackOverflow { text: None } => {
                msg!("the stack overflowed", "스택이 넘쳤습니다")
            }
            Cause::Signal(signal) => signal.describe(),
            Cause::ExitStatus(status) => msg!("exit status {status}", "종료 코드 {status}"),
            Cause::Saved(words) => words.clone(),
        }
    }
}

fn describe_idle(time: Duration, lang: Lang) -> String {
    let limit = Limit::Time.describe(&Limits { time, ..Limits::default() });
    let limit = limit.get(lang);
    tr!(
        lang,
        "{limit}; it was idle, perhaps waiting for input, which --input FILE gives",
        "{limit}. 입력을 기다리고 있었던 것 같습니다. 입력은 --input 파일로 줄 수 있습니다"
    )
}

impl Signal {
    fn describe(self) -> Message {
        match self {
            Signal::BadAddress => msg!(
                "segmentation fault: a null or stale pointer, or an index out of range",
                "세그멘테이션 오류: 널 포인터나 잘못된 포인터를 썼거나, 인덱스가 범위를 벗어났습니다"
            ),
            Signal::Arithmetic => msg!(
                "arithmetic fault (SIGFPE): most often an integer divided by zero",
                "산술 오류(SIGFPE): 대개 정수를 0으로 나눈 경우입니다"
            ),
            Signal::Abort => msg!(
                "aborted (SIGABRT): a failed assertion, or memory that was damaged or freed twice",
                "강제 종료(SIGABRT): assert가 실패했거나, 메모리가 손상되었거나 두 번 해제되었습니다"
            ),
            Signal::IllegalInstruction => msg!(
                "illegal instruction: most often a function that ends without its return",
                "잘못된 명령어: 대개 return 없이 끝난 함수 때문입니다"
            ),
            Signal::FileTooLarge => {
                msg!("it wrote a file of more than 256 MiB", "256 MiB가 넘는 파일을 썼습니다")
            }
            Signal::Killed => Signal::Other(9).describe(),
            Signal::Other(signal) => {
                msg!("killed by signal {signal}", "시그널 {signal}번으로 종료되었습니다")
            }
        }
    }
}
