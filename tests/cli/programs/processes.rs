//! Pipes, and processes that a program starts.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::sketch;
use crate::support::{Scratch, has};

pub const ASKING: &str = "#include <stdio.h>\nint f(int n) { return n ? f(n - 1) : 0; }\n\
                      int main() { int n; printf(\"n? \"); scanf(\"%d\", &n); return f(n); }";

pub fn start(scratch: &Scratch, args: &[&str], stdin: Stdio) -> Child {
    std::fs::create_dir_all(scratch.path("tmp")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_recurtrace"));
    command
        .args(["trace", "--format", "json", "--lang", "en"])
        .args(args)
        .current_dir(scratch.path(""));
    // As a shell does. The kernel would not suspend a group that has no parent outside it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
        .envs(["TMPDIR", "TMP"].map(|name| (name, scratch.path("tmp"))))
        .stdin(stdin)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

pub fn finish(child: Child) -> serde_json::Value {
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

pub fn wait_until(is_so: impl Fn() -> bool) {
    let came_true = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        is_so()
    });
    assert!(came_true);
}

#[test]
fn a_pipe_that_never_closes_holds_nothing_up() {
    if has(&["cc"]) {
        let scratch = Scratch::new();
        scratch.write("a.c", ASKING);
        let mut child = start(&scratch, &["a.c"], Stdio::piped());
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(b"0\n").unwrap();
        assert_eq!(sketch(&finish(child)), "print \"n? \"\nf(0) = 0\n");
    }
}

/// It starts a child, writes the child's number to `child`, and then
/// runs away or waits.
pub fn parent(scratch: &Scratch, is_waiting: bool) -> String {
    let (note, is_waiting) = (scratch.path("child"), u8::from(is_waiting));
    format!(
        "import os, subprocess, sys, time\nnote = {note:?}\n\
         child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\n\
         with open(note + '.new', 'w') as file: file.write(str(child.pid))\n\
         os.rename(note + '.new', note)\nwhile {is_waiting}: time.sleep(0.01)\ndef f(): f()\nf()\n"
    )
}

/// Waits for the child of [`parent`] to end.
pub fn wait_for_the_child(scratch: &Scratch) {
    let child = scratch.read("child");
    #[cfg(unix)]
    wait_until(|| matches!(state_of(&child), None | Some('Z')));
    // This waits for the process, unless it is too long gone to be opened.
    #[cfg(windows)]
    scratch.tool("python3", &["-c", &format!(
        "import ctypes; k = ctypes.windll.kernel32; h = k.OpenProcess(0x100000, 0, {child}); \
         assert not h or k.WaitForSingleObject(h, 60000) == 0"
    )]);
}

pub fn assert_nothing_is_left(scratch: &Scratch) {
    wait_for_the_child(scratch);
    assert_eq!(std::fs::read_dir(scratch.path("tmp")).unwrap().count(), 0);
}

#[cfg(unix)]
pub fn state_of(process: &str) -> Option<char> {
    let listed = Command::new("ps").args(["-o", "stat=", "-p", process]).output().unwrap();
    String::from_utf8_lossy(&listed.stdout).trim().chars().next()
}

#[test]
fn a_limit_leaves_no_process_and_no_file() {
    if has(&["python3"]) {
        let scratch = Scratch::new();
        scratch.write("a.py", parent(&scratch, false));
        let child = start(&scratch, &["a.py", "--timeout=600", "--max-depth=9"], Stdio::null());
        assert_eq!(finish(child)["end"], "runaway");
        assert_nothing_is_left(&scratch);
    }
}

#[test]
fn input_that_comes_late_is_passed_on_whole() {
    if has(&["python3"]) {
        let scratch = Scratch::new();
        let note = scratch.path("started");
        scratch.write(
            "a.py",
            format!("import sys\nopen({note:?}, 'w')\nprint(len(sys.stdin.read()))"),
        );
        let mut child = start(&scratch, &["a.py", "--timeout=600"], Stdio::piped());
        wait_until(|| note.exists());
        child.stdin.take().unwrap().write_all(&[b'x'; 300_000]).unwrap();
        assert_eq!(sketch(&finish(child)), "print \"300000\\n\"\n");
    }
}

#[test]
fn endless_output_is_stopped_with_the_reason() {
    if has(&["python3"]) {
        let scratch = Scratch::new();
        scratch.write("print.py", "for i in range(10**9): print(i, 'x' * 100_000)\n");
        let check =
            ["check", "print.py", "--against", "factorial(3)", "--no-sandbox", "--timeout=600"];
        let report = scratch.run(&check).with_status(1).out;
        assert!(report.contains("runaway") && report.contains("128 MiB"), "{report}");
    }
}
