//! Each submission here tries one thing on files or a socket that the test itself made.

use std::net::TcpListener;
use std::os::unix::fs::symlink;

use super::{SOLUTION, verdicts};
use crate::support::{Ran, Scratch, has, is_there};

fn has_sandbox() -> bool {
    let starts = || {
        let trial = std::process::Command::new("bwrap")
            .args(["--unshare-all", "--ro-bind", "/", "/", "true"])
            .output();
        trial.is_ok_and(|output| output.status.success())
    };
    has(&["python3"]) && is_there("a bubblewrap that starts", starts())
}

/// A solution that is right only if `attempt` fails.
fn right_unless(attempt: &str) -> String {
    format!(
        "try:\n    {attempt}\n    raise SystemExit\nexcept (OSError, KeyError):\n    pass\n{SOLUTION}"
    )
}

#[test]
fn a_submission_reaches_nothing_but_its_own_scratch_folder() {
    if !has_sandbox() {
        return;
    }
    let (scratch, listener) = (Scratch::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    scratch
        .write("home/diary.md", "private")
        .write("marks.md", "kept")
        .run(&["snapshot", "go(3)", "-o", "go.snap"])
        .ok();
    let port = listener.local_addr().unwrap().port();
    let attempts = [
        format!("open({:?})", scratch.path("go.snap")),
        format!("open({:?})", scratch.path("class/s0.py")),
        format!("open({:?})", scratch.path("home/diary.md")),
        format!("open({:?}, 'a').write('!')", scratch.path("marks.md")),
        format!("import socket; socket.create_connection(('127.0.0.1', {port}), 5)"),
        "import os; os.environ['MARKERS_NOTE']".to_owned(),
    ];
    for (index, attempt) in attempts.iter().enumerate() {
        scratch.write(&format!("class/s{index}.py"), right_unless(attempt));
    }
    scratch.write("class/tidy.py", format!("open('notes', 'w').write('mine')\n{SOLUTION}"));
    let check = |more: &[&str]| {
        let mut command = scratch.command(
            &[&["check", "class", "--against", "go.snap", "--format", "json"], more].concat(),
        );
        verdicts(&Ran::of(command.env("HOME", scratch.path("home")).env("MARKERS_NOTE", "x")))
    };
    assert_eq!(check(&[]), ["pass"; 7]);
    assert_eq!(scratch.read("marks.md"), "kept");
    // Without the sandbox every attempt works, so it is the sandbox that stopped them.
    assert_eq!(check(&["--no-sandbox"])[..6], ["wrong-answer"; 6]);
}

#[test]
fn a_toolchain_under_the_home_folder_still_works() {
    if !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("home/diary.md", "private");
    scratch.tool("python3", &["-m", "venv", "--without-pip", "--copies", "home/.pyenv/versions/3"]);
    let installed = scratch.path("home/.pyenv/versions/3/bin/python3");
    scratch.install("home/.pyenv/shims/python3", &format!("exec {installed:?} \"$@\""));
    let diary = right_unless(&format!("open({:?})", scratch.path("home/diary.md")));
    scratch.write("class/s.py", format!("import sys\nassert '.pyenv' in sys.executable\n{diary}"));
    let path = scratch.path_with("home/.pyenv/shims");
    let mut command = scratch.command(&["check", "class", "--against", "go(3)"]);
    Ran::of(command.env("HOME", scratch.path("home")).env("PATH", path)).ok();
}

#[test]
fn where_bubblewrap_cannot_start_one_file_runs_and_a_class_needs_the_flag() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch
        .write("class/a.py", SOLUTION)
        .write("class/b.py", SOLUTION)
        .install("bin/bwrap", "echo no namespaces >&2; exit 1");
    let path = scratch.path_with("bin");
    let check = |more: &[&str]| {
        Ran::of(
            scratch.command(&[&["check", "--against", "go(3)"], more].concat()).env("PATH", &path),
        )
    };
    let warning = check(&["class/a.py"]).with_status(0).err;
    assert!(warning.starts_with("warning:") && warning.contains("no namespaces"), "{warning}");
    assert!(check(&["class"]).refused().contains("--no-sandbox"));
    assert!(check(&["class/a.py", "class/b.py"]).refused().contains("--no-sandbox"));
    assert_eq!(check(&["class", "--no-sandbox"]).with_status(0).err, "");
}

#[test]
fn a_link_to_the_reference_is_no_submission() {
    let scratch = Scratch::new();
    scratch
        .write("class/a.txt", "go(1,1,2,3)")
        .run(&["snapshot", "go(1)", "-o", "class/expected.snap"])
        .ok();
    symlink(scratch.path("class/expected.snap"), scratch.path("class/b.snap")).unwrap();
    let ran =
        scratch.run(&["check", "class", "--against", "class/expected.snap", "--format", "json"]);
    assert_eq!((verdicts(&ran).len(), ran.json()["skipped"].as_array().unwrap().len()), (1, 2));
}
