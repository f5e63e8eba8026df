//! An assignment file: its reference, its rules and its cases, as `docs/assignments.md` gives them.

mod cases;
mod handout;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::marking::{Order, Reveal, Rules, Strictness};
use crate::error::{Error, Result};
use crate::text::{Message, decode_file, msg, printable};
pub(crate) use cases::Recorder;
pub(crate) use handout::HANDOUT_NAME;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Assignment {
    #[serde(skip)]
    path: PathBuf,
    reference: Option<String>,
    #[serde(rename = "match")]
    strictness: Option<Strictness>,
    #[serde(default)]
    order: Order,
    loops: Option<bool>,
    #[serde(default)]
    supply: Vec<PathBuf>,
    #[serde(default)]
    reveal: Reveal,
    #[serde(default, rename = "case")]
    cases: Vec<WrittenCase>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCase {
    #[serde(default)]
    name: String,
    input: Option<String>,
    input_file: Option<PathBuf>,
    call: Option<String>,
    snapshot: Option<PathBuf>,
    points: Option<f64>,
    #[serde(default)]
    hidden: bool,
    max_calls: Option<u64>,
}

impl Assignment {
    pub fn is_file(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    }

    pub fn read(path: &Path) -> Result<Assignment> {
        let text = decode_file(&std::fs::read(path).map_err(|error| Error::reading(path, &error))?);
        let mut assignment: Assignment =
            toml::from_str(&text).map_err(|error| unreadable(&text, &error).in_file(path))?;
        assignment.path = path.to_owned();
        for (number, case) in (1..).zip(&mut assignment.cases) {
            if case.name.trim().is_empty() {
                case.name = format!("case {number}");
            }
        }
        match assignment.first_fault() {
            Some(fault) => Err(Error::new(fault).in_file(path)),
            None => Ok(assignment),
        }
    }

    pub fn rules(&self) -> Rules {
        Rules {
            strictness: self.strictness.unwrap_or(Strictness::AnyRecursion),
            order: self.order,
            reveal: self.reveal,
            allows_loops: self.loops.unwrap_or(true),
            allows_stray_prints: self.strictness != Some(Strictness::Exact),
        }
    }

    /// The files and folders that go into every submission.
    pub fn supply(&self) -> Vec<PathBuf> {
        self.supply.iter().map(|path| self.beside(path)).collect()
    }

    /// The file itself and all that it names, which are no submissions and which none may read.
    pub fn files(&self) -> Vec<PathBuf> {
        let of_cases =
            self.cases.iter().flat_map(|case| [&case.input_file, &case.snapshot]).flatten();
        let named = of_cases.chain(&self.supply).map(PathBuf::as_path);
        let named = named.chain(self.reference.as_deref().map(Path::new)).map(|it| self.beside(it));
        named.chain([self.path.clone()]).filter_map(|path| path.canonicalize().ok()).collect()
    }

    fn beside(&self, path: &Path) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(path)
    }

    fn first_fault(&self) -> Option<Message> {
        if self.cases.is_empty() {
            return Some(msg!("it has no [[case]]", "[[case]]가 하나도 없습니다"));
        } else if self.strictness == Some(Strictness::Exact) && self.order != Order::Same {
            let order = self.order.name();
            return Some(msg!(
                "match = \"exact\" cannot go with order = \"{order}\"",
                "match = \"exact\"와 order = \"{order}\" 설정은 함께 쓸 수 없습니다"
            ));
        } else if let Some(path) = self.supply.iter().find(|path| !self.beside(path).exists()) {
            let path = path.display();
            return Some(msg!(
                "supply names {path}, which is not there",
                "supply에 적힌 {path} 파일이 없습니다"
            ));
        }
        let mut names = HashSet::new();
        self.cases.iter().find_map(|case| {
            let Message { english, korean } = if !names.insert(&case.name) {
                msg!("another case has that name", "같은 이름의 케이스가 또 있습니다")
            } else if case.input.is_some() && case.input_file.is_some() {
                msg!(
                    "give input or input_file, and not both",
                    "input과 input_file 가운데 하나만 쓰세요"
                )
            } else if case.snapshot.is_none() && self.reference.is_none() {
                msg!(
                    "it has no snapshot, and the file has no reference",
                    "snapshot도 없고 reference도 없습니다"
                )
            } else if case.points.is_some_and(|points| !(0.0..1e9).contains(&points)) {
                msg!("points must be a number from 0 up", "points는 0 이상의 수여야 합니다")
            } else {
                return None;
            };
            let name = printable(&case.name);
            Some(msg!("case `{name}`: {english}", "`{name}` 케이스: {korean}"))
        })
    }
}

/// The parser's own words name the key, and the keys that it could have been.
fn unreadable(text: &str, error: &toml::de::Error) -> Error {
    let start = error.span().map_or(0, |span| span.start);
    let line = text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
    let words = printable(error.message().trim()).replace("unknown field", "unknown key");
    let error =
        Error::new(msg!("line {line}: {words}", "{line}번째 줄을 읽을 수 없습니다: {words}"));
    if !words.contains("expected one of `name`") {
        return error;
    }
    error.with_hint(msg!(
        "a key of the whole assignment must stand above the first [[case]]",
        "과제 전체에 대한 키는 첫 [[case]]보다 위에 써야 합니다"
    ))
}
