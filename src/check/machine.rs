//! Tells a fault of the machine from a fault of the program, by trying one that is known to be right.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::error::{Error, Result};
use crate::program::{self, Built, Options, Program, Sandbox, Scratch, Stdin};
use crate::text::{Message, clip, msg, printable};
use crate::tree::{Cause, Limits};

/// An error if this machine cannot run programs in the language of `path`. The sample is run only
/// until it has once succeeded, since a class may have many failures.
pub(crate) fn check(path: &Path, sandbox: Option<&Sandbox>) -> Result<()> {
    static WORKING: Mutex<BTreeSet<(String, bool)>> = Mutex::new(BTreeSet::new());
    let Some(sample) = program::sample_like(path) else { return Ok(()) };
    let folder = Scratch::new()?;
    folder.check_room()?;
    let key = (sample.name.clone(), sandbox.is_some());
    let mut working = WORKING.lock().unwrap_or_else(PoisonError::into_inner);
    if working.contains(&key) {
        return Ok(());
    }
    let (sandbox, own) = (sandbox.cloned(), Some(folder.path().to_owned()));
    let options = Options { sandbox, folder: own, ..Options::default() };
    let words = match Program::build(&folder.write(&sample.name, &sample.text)?, &options)? {
        Built::CompileError(words) => words,
        Built::NoSuchFunction(error) => error.cause().clone(),
        Built::Ready(program) => {
            let run = program.run(Stdin::Bytes(b""), None, Limits::default())?;
            let printed: String = run.tree.stdout().collect();
            if run.tree.is_finished() && run.tree.depth() == 2 && printed.trim() == "ok" {
                working.insert(key);
                return Ok(());
            }
            let cause = run.tree.info.cause.as_ref().map(Cause::describe).unwrap_or_default();
            Message::compose(|lang| format!("{printed}\n{}\n{}", run.stderr, cause.get(lang)))
        }
    };
    Err(unfit(&sample.name, &words))
}

fn unfit(sample: &str, words: &Message) -> Error {
    let ending = sample.rsplit('.').next().unwrap_or_default();
    let Message { english, korean } = Message::compose(|lang| {
        let lines = words.get(lang).lines().map(str::trim).filter(|line| !line.is_empty());
        let lines: Vec<&str> = lines.collect();
        let first = lines.iter().position(|line| line.to_lowercase().contains("error"));
        let kept: Vec<&str> = lines.into_iter().skip(first.unwrap_or(0)).take(2).collect();
        clip(&printable(&kept.join(": ")), 300).into_owned()
    });
    Error::new(msg!(
        "this machine cannot run even a right .{ending} program: {english}",
        "이 컴퓨터에서는 올바른 .{ending} 프로그램도 실행되지 않습니다: {korean}"
    ))
    .with_hint(msg!(
        "see that its toolchain is recent and has enough memory, and that programs may run from its scratch and cache folders (no `noexec`)",
        "컴파일러나 인터프리터가 너무 오래되지 않았는지, 메모리가 충분한지, 임시 폴더와 캐시 폴더에서 프로그램을 실행할 수 있는지(`noexec`가 아닌지) 확인하세요"
    ))
}
