//! Runs the commands in the manual, and compares what they print with what it shows.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

use crate::support::{Ran, Scratch, has, project};

/// What a command needs, by a word in it.
const NEEDS: [(&str, &[&str]); 9] = [
    ("", &["sh"]),
    (".c ", &["cc"]),
    (".cpp", &["c++"]),
    (".py", &["python3"]),
    (".java", &["java", "javac"]),
    (".js ", &["node"]),
    ("recurtrace check", &["bwrap", "cc", "c++", "python3", "java", "javac", "node"]),
    ("pdflatex", &["pdflatex"]),
    ("dot -T", &["dot"]),
];

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([project("README.md")])
        .collect()
}

/// Each `$ command` of the `console` blocks, with the lines under it.
fn commands(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => commands.push((command, Vec::new())),
            None => commands.last_mut().unwrap().1.push(line),
        }
    }
    commands
}

/// A line of `...` stands for any lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => {
            printed.first().is_some_and(|first| first.trim_end() == line.trim_end())
                && matches(rest, &printed[1..])
        }
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// What the page's commands print that it does not show. Later commands see the files of earlier ones.
fn differences(page: &Path) -> Vec<String> {
    let (scratch, text) = (Scratch::new(), fs::read_to_string(page).unwrap());
    copy_folder(&project("docs/samples"), &scratch.path("."));
    let binaries = Path::new(env!("CARGO_BIN_EXE_recurtrace")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let can_run = |command: &str| {
        NEEDS.iter().all(|(word, tools)| !format!("{command} ").contains(word) || has(tools))
    };
    let runnable = commands(&text).into_iter().take_while(|(command, _)| can_run(command));
    let differing = runnable.filter_map(|(command, shown)| {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .current_dir(scratch.path("."))
            .write_stdin("");
        let printed =
            Ran::of(shell.env("PATH", &path).env_remove("RECURTRACE_LANG").env("NO_COLOR", "1"))
                .out;
        let is_same = matches(&shown, &printed.lines().collect::<Vec<_>>());
        (!is_same).then(|| format!("{}: $ {command}\n{printed}", page.display()))
    });
    differing.collect()
}

#[test]
fn commands_print_what_the_manual_shows() {
    assert!(!commands(&fs::read_to_string(project("README.md")).unwrap()).is_empty());
    let differences: Vec<String> = pages().iter().flat_map(|page| differences(page)).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        for target in prose.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(
                target.starts_with("https:") || page.with_file_name(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
