//! A source file as a subject.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::RunArgs;
use super::rerun::ProgramReruns;
use crate::cli::console::{Console, END_OF_INPUT};
use crate::error::{Error, Result};
use crate::program::{self, Built, Options, Program, Run, Stdin};
use crate::text::{Message, Role, Styled, msg, printable};
use crate::tree::{CallTree, Invocation};

/// `None` means that the program did not compile, which has been reported.
pub(super) fn record(
    path: &Path,
    args: &RunArgs,
    console: &Console,
) -> Result<Option<(CallTree, ProgramReruns)>> {
    let call = args.call.as_deref().map(Invocation::parse).transpose()?;
    let input = args.input.as_deref().filter(|path| *path != Path::new("-"));
    let input = input.map(program::read_input).transpose()?;
    let folder = path.is_dir().then(|| path.to_owned());
    let options = Options { call, functions: args.functions.clone(), folder, ..Options::default() };
    let path = &if path.is_dir() { program::entry(path, &options)? } else { path.to_owned() };
    console.keep_from_output(path)?;
    let program = match Program::build(path, &options)? {
        Built::Ready(program) => program,
        Built::NoSuchFunction(error) => return Err(error),
        Built::CompileError(words) => {
            console.remark(&[Styled::of(Role::Plain, words.get(console.lang))]);
            let path = path.display();
            console.error(&Error::new(msg!(
                "{path} does not compile",
                "{path} 파일이 컴파일되지 않습니다"
            )));
            return Ok(None);
        }
    };

    let prompter = Prompter { console, has_spoken: Cell::new(false) };
    let show_prompt = |printed: &str| prompter.show(printed);
    let stdin = match &input {
        Some(bytes) => Stdin::Bytes(bytes),
        None if io::stdin().is_terminal() => Stdin::Terminal(&show_prompt),
        None => Stdin::Inherited,
    };
    let Run { tree, stderr, notes, .. } = program.run(stdin, None, args.limits())?;
    console.remark(&Vec::from_iter(stderr.lines().map(|line| Styled::of(Role::Plain, line))));
    notes.iter().chain(&nothing_traced(&tree, &program, args)).for_each(|note| console.note(note));
    let input = tree.info.input.clone().unwrap_or_default();
    let (path, without_main) = (path.clone(), Default::default());
    Ok(Some((tree, ProgramReruns { path, options, program, input, without_main })))
}

fn nothing_traced(tree: &CallTree, program: &Program, args: &RunArgs) -> Option<Message> {
    if tree.roots().next().is_some() || tree.info.end.is_failure() {
        None
    } else if !args.functions.is_empty() {
        Some(msg!(
            "no function given to --function ran; --call 'f(3)' calls one directly",
            "--function으로 지정한 함수가 실행되지 않았습니다. --call 'f(3)'으로 직접 호출할 수 있습니다"
        ))
    } else if let Some(reason) = program.why_no_recursion() {
        Some(reason)
    } else {
        Some(msg!(
            "no recursive function ran; --call 'f(3)' calls one directly, and --function NAME traces any function",
            "실행된 재귀 함수가 없습니다. --call 'f(3)'으로 직접 호출하거나 --function 이름으로 아무 함수나 추적할 수 있습니다"
        ))
    }
}

/// Shows the person at the terminal what a waiting program has asked. Stdout is for the trace.
struct Prompter<'a> {
    console: &'a Console,
    has_spoken: Cell<bool>,
}

impl Prompter<'_> {
    fn show(&self, printed: &str) {
        if !self.has_spoken.replace(true) && printed.is_empty() {
            self.console.note(&msg!(
                "the program is waiting: type its input ({END_OF_INPUT} ends it)",
                "프로그램이 기다리고 있습니다. 입력할 내용을 치세요 (끝내려면 {END_OF_INPUT})"
            ));
        }
        let lines: Vec<_> = printed.split('\n').map(|line| line.replace('\t', "    ")).collect();
        let lines: Vec<_> =
            lines.iter().map(|line| printable(line.trim_end_matches('\r'))).collect();
        // With stderr closed the program can still be answered.
        let _ = io::stderr().write_all(lines.join("\n").as_bytes());
    }
}
