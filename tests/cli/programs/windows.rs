//! What only Windows needs.

use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};

use super::processes::{parent, start, wait_until};
use crate::support::{Ran, Scratch, has, run};

#[test]
fn cmd_may_quote_a_subject_either_way_and_name_files_by_a_pattern() {
    let scratch = Scratch::new();
    let typed = |words: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recurtrace"));
        command.raw_arg(words).current_dir(scratch.path(""));
        Ran::of(&mut command.into()).ok()
    };
    for words in
        ["'go(2,1,2,3)'", "'go(2, 1, 2, 3)'", "\"go(2, 1, 2, 3)\"", "go(2,1,2,3)", "go 2 1 2 3"]
    {
        assert_eq!(typed(words), run(&["go(2,1,2,3)"]).ok(), "{words}");
    }
    scratch.write("a.txt", "go(1,1,2,3)").write("b.txt", "go(1,1,2,3)");
    assert!(typed("check *.txt --against 'go(1)'").contains("2 of 2"));
}

#[test]
fn only_visual_studio_gets_advice_on_what_to_install() {
    let scratch = Scratch::new();
    scratch.write("a.c", "int main() {}").write("bin/cl.exe", "");
    for compiler in ["", "cl"] {
        let mut command = scratch.command(&["a.c"]);
        let told = Ran::of(command.env("PATH", scratch.path("bin")).env("CC", compiler)).refused();
        assert!(told.contains("MinGW-w64") && told.contains("winget install"), "{told}");
    }
}

#[test]
fn a_python_that_only_offers_to_install_one_is_passed_over() {
    if has(&["python3"]) {
        let scratch = Scratch::new();
        scratch.write("a.py", "print(6 * 7)").write("WindowsApps/.keep", "");
        let advertisement = scratch.path("WindowsApps/python.exe");
        std::fs::copy(env!("CARGO_BIN_EXE_recurtrace"), advertisement).unwrap();
        let mut command = scratch.command(&["a.py"]);
        assert!(Ran::of(command.env("PATH", scratch.path_with("WindowsApps"))).ok().contains("42"));
    }
}

#[test]
fn the_program_s_processes_end_even_if_we_are_killed() {
    if has(&["python3"]) {
        let scratch = Scratch::new();
        scratch.write("a.py", parent(&scratch, true));
        let mut child = start(&scratch, &["a.py", "--timeout=600"], Stdio::null());
        wait_until(|| scratch.path("child").exists());
        child.kill().unwrap();
        child.wait().unwrap();
        super::processes::wait_for_the_child(&scratch);
    }
}
