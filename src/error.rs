//! A request that cannot be carried out.

use std::path::Path;
use std::{fmt, io};

use crate::text::{Lang, Message, msg, tr, with_slashes};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done, and where possible what to do about it.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Message,
    hint: Option<Message>,
    closed_pipe: bool,
}

impl Error {
    pub(crate) fn new(cause: Message) -> Self {
        Error(Box::new(Details { cause, hint: None, closed_pipe: false }))
    }

    /// Adds the way on: the flag or the edit that fixes it.
    pub(crate) fn with_hint(mut self, hint: Message) -> Self {
        self.0.hint = Some(hint);
        self
    }

    /// Names the file that the cause is about.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        let cause = &self.0.cause;
        self.0.cause =
            Message::compose(|lang| format!("{}: {}", with_slashes(path), cause.get(lang)));
        self
    }

    pub(crate) fn reading(path: &Path, error: &io::Error) -> Self {
        // Windows says of a folder that permission is denied.
        let folder = io::ErrorKind::IsADirectory.into();
        let error = if cfg!(windows) && path.read_dir().is_ok() { &folder } else { error };
        Error::new(Message::compose(|lang| {
            let (path, reason) = (path.display(), reason(error, lang));
            tr!(lang, "cannot read {path}: {reason}", "{path} 파일을 읽을 수 없습니다: {reason}")
        }))
    }

    pub(crate) fn writing(path: &Path, error: &io::Error) -> Self {
        Error::new(Message::compose(|lang| {
            let (path, reason) = (path.display(), reason(error, lang));
            tr!(lang, "cannot write {path}: {reason}", "{path} 파일에 쓸 수 없습니다: {reason}")
        }))
        .with_hint(msg!(
            "give -o a file in a folder that exists and that you may write to",
            "-o에는 이미 있고 쓰기 권한이 있는 폴더 안의 파일을 지정하세요"
        ))
    }

    pub(crate) fn cause(&self) -> &Message {
        &self.0.cause
    }

    pub(crate) fn hint(&self) -> Option<&Message> {
        self.0.hint.as_ref()
    }

    /// The reader stopped reading, as `| head` does. That is no failure.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.closed_pipe
    }
}

fn reason(error: &io::Error, lang: Lang) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => {
            tr!(lang, "no such file or folder", "그런 파일이나 폴더가 없습니다")
        }
        io::ErrorKind::PermissionDenied => tr!(lang, "permission denied", "권한이 없습니다"),
        io::ErrorKind::IsADirectory => tr!(lang, "it is a folder", "폴더입니다"),
        io::ErrorKind::StorageFull => tr!(lang, "the disk is full", "디스크가 가득 찼습니다"),
        _ => error.to_string(),
    }
}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let mut error = Error::new(Message::compose(|lang| {
            let reason = reason(&source, lang);
            tr!(lang, "input or output failed: {reason}", "입출력에 실패했습니다: {reason}")
        }));
        error.0.closed_pipe = source.kind() == io::ErrorKind::BrokenPipe;
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.cause.english)?;
        self.hint().map_or(Ok(()), |hint| write!(formatter, " ({})", hint.english))
    }
}

impl std::error::Error for Error {}
