//! Which file of a folder a program starts from.

use std::fs;
use std::path::{Path, PathBuf};

use tiny_sort::stable::sort_by_key;

use super::language::Language;
use super::options::Options;
use super::source::{code_only, files_under, is_inside, read_text, without_comments, words};
use crate::error::{Error, Result};
use crate::text::{msg, printable, with_slashes};

const USUAL_NAMES: [&str; 8] =
    ["main", "__main__", "index", "app", "run", "solution", "program", "driver"];
/// Files that a tool runs, and that are no part of the program.
const TOOL_FILES: [&str; 5] = ["setup", "conftest", "__init__", "gulpfile", "gruntfile"];

pub(super) struct Candidate {
    pub path: PathBuf,
    rank: Rank,
}

/// The lesser is the likelier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    lacks_the_function: bool,
    is_library: bool,
    has_unusual_name: bool,
    is_named_by_another: bool,
    depth: usize,
}

/// Tests are left out, unless nothing else could be run, as when a student's only file is `test.c`.
pub(super) fn candidates(
    folder: &Path,
    options: &Options,
    language_of: fn(&Path) -> Option<&'static Language>,
) -> Result<Vec<Candidate>> {
    fs::read_dir(folder).map_err(|error| Error::reading(folder, &error))?;
    let call = options.call.as_ref().and_then(|call| call.name.rsplit(['.', ':']).next());
    let mut found = Vec::new();
    let mut users = rustc_hash::FxHashMap::<String, Vec<PathBuf>>::default();
    for path in files_under(folder, usize::MAX) {
        let Some(language) = language_of(&path) else { continue };
        let stem = stem_of(&path);
        if options.sandbox.is_some() && !is_inside(&path, folder)
            || TOOL_FILES.contains(&&*stem.to_lowercase())
            || stem.ends_with(".config")
        {
            continue;
        }
        // A file that cannot be read stays a candidate, so that building it says what is wrong.
        let text = read_text(&path, language.notation).ok().map(|(text, _)| text);
        let code = text.as_ref().map(|text| code_only(text, language.notation));
        let is_runnable = code.as_ref().is_some_and(|code| (language.is_runnable)(code));
        let defines =
            code.as_ref().zip(call).is_some_and(|(code, it)| (language.defines)(code, it));
        let text = text.map(|text| without_comments(&text, language.notation));
        for (_, word) in words(text.as_deref().unwrap_or_default()).filter(|it| it.1 != stem) {
            let users = users.entry(word.to_owned()).or_default();
            if users.last() != Some(&path) {
                users.push(path.clone());
            }
        }
        if is_runnable || defines || code.is_none() {
            let rank = Rank {
                lacks_the_function: !defines,
                is_library: !is_runnable,
                has_unusual_name: !USUAL_NAMES.contains(&&*stem.to_lowercase()),
                is_named_by_another: false,
                depth: path.components().count(),
            };
            found.push(Candidate { path, rank });
        }
    }
    let is_test = |path: &Path| is_test(path.strip_prefix(folder).unwrap_or(path));
    if found.iter().any(|it| !is_test(&it.path)) {
        found.retain(|it| !is_test(&it.path));
    }
    for Candidate { path, rank } in &mut found {
        let mut users = users.get(&stem_of(path)).into_iter().flatten();
        rank.is_named_by_another = rank.has_unusual_name && users.any(|user| !is_test(user));
    }
    sort_by_key(&mut found, |candidate| candidate.rank);
    Ok(found)
}

/// The candidate that is likelier than all the others.
pub(super) fn only(folder: &Path, candidates: &[Candidate]) -> Result<PathBuf> {
    let best = candidates.chunk_by(|first, second| first.rank == second.rank).next();
    let error = match best.unwrap_or_default() {
        [only] => return Ok(only.path.clone()),
        [] => Error::new(msg!(
            "this folder has no program with a `main` or a script to run",
            "이 폴더에는 `main` 함수나 실행할 스크립트가 있는 프로그램이 없습니다"
        ))
        .with_hint(msg!(
            "name a function that one of its files defines, as in --call 'f(3)'",
            "--call 'f(3)'처럼 폴더 안의 파일에 정의된 함수를 지정하세요"
        )),
        several => {
            let name = |it: &Candidate| printable(&with_slashes(&it.path)).into_owned();
            let mut names: Vec<String> = several.iter().take(4).map(name).collect();
            names.extend((several.len() > 4).then(|| "…".to_owned()));
            let (count, names) = (several.len(), names.join(", "));
            Error::new(msg!(
                "this folder holds {count} programs",
                "이 폴더에는 프로그램이 {count}개 있습니다"
            ))
            .with_hint(msg!("name the one to run: {names}", "실행할 파일을 지정하세요: {names}"))
        }
    };
    Err(error.in_file(folder))
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_test(path: &Path) -> bool {
    let is_test_word = |word: &str| {
        ["test", "tests", "spec"].iter().any(|known| word.eq_ignore_ascii_case(known))
            || word.ends_with("Test")
            || word.ends_with("Tests")
            || word.strip_prefix("Test").is_some_and(|rest| rest.starts_with(char::is_uppercase))
    };
    path.to_string_lossy().split(|letter: char| !letter.is_alphanumeric()).any(is_test_word)
}
