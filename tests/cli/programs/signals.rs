//! Terminals, signals and devices, as Unix has them.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::ptr::null_mut;
use std::time::Duration;

use super::processes::{
    ASKING, assert_nothing_is_left, finish, parent, start, state_of, wait_until,
};
use crate::support::{Scratch, has};

#[test]
fn at_a_terminal_the_prompt_shows_and_waiting_is_free() {
    if !has(&["cc"]) {
        return;
    }
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: on success both descriptors are open, and nothing else owns them.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()), 0);
        (File::from_raw_fd(ours), File::from_raw_fd(theirs))
    };
    let scratch = Scratch::new();
    scratch.write("a.c", ASKING);
    let mut child = start(&scratch, &["a.c", "--timeout", "2"], terminal.into());
    let mut prompt = [0; 3];
    child.stderr.as_mut().unwrap().read_exact(&mut prompt).unwrap();
    assert_eq!(&prompt, b"n? ");
    std::thread::sleep(Duration::from_millis(2500));
    keyboard.write_all(b"1\n").unwrap();
    let trace = finish(child);
    assert_eq!((&trace["end"], &trace["input"]), (&"finished".into(), &"1\n".into()));
}

#[test]
fn an_interruption_leaves_no_process_and_no_file() {
    if has(&["python3"]) {
        let scratch = Scratch::new();
        scratch.write("a.py", parent(&scratch, true));
        let child = start(&scratch, &["a.py", "--timeout=600"], Stdio::null());
        wait_until(|| scratch.path("child").exists());
        // SAFETY: it takes no pointers, and the process is our own child.
        unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
        assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(libc::SIGINT));
        assert_nothing_is_left(&scratch);
    }
}

#[test]
fn suspending_us_suspends_the_program() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let (note, go) = (scratch.path("pid"), scratch.path("go"));
    let text = format!(
        "import os, time\nopen('{0}.new', 'w').write(str(os.getpid()))\nos.rename('{0}.new', '{0}')\n\
         while not os.path.exists('{1}'): time.sleep(0.01)\n",
        note.display(),
        go.display(),
    );
    scratch.write("a.py", text);
    let child = start(&scratch, &["a.py", "--timeout", "600"], Stdio::null());
    wait_until(|| note.exists());
    // SAFETY: it takes no pointers, and the process is our own child.
    let signal = |signal| unsafe { libc::kill(child.id() as i32, signal) };
    let is_stopped = |process: String| state_of(&process) == Some('T');
    signal(libc::SIGTSTP);
    wait_until(|| is_stopped(scratch.read("pid")) && is_stopped(child.id().to_string()));
    scratch.write("go", "");
    signal(libc::SIGCONT);
    assert_eq!(finish(child)["end"], "finished");
}

#[test]
fn endless_input_is_stopped_with_the_reason() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("read.py", "import sys\nwhile sys.stdin.buffer.read(1 << 20): pass\n");
    let named = scratch.run(&["read.py", "--input", "/dev/zero"]).refused();
    let zeros = File::open("/dev/zero").unwrap().into();
    let piped = start(&scratch, &["read.py"], zeros).wait_with_output().unwrap().stderr;
    for refusal in [named, String::from_utf8(piped).unwrap()] {
        assert!(refusal.contains("input may be 256 MiB at most"), "{refusal}");
    }
}
