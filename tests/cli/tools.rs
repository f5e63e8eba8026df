//! Finding the outside programs that a test needs. The unit tests use this file too.

use std::io::Write;

/// CI has these on every system, and the others only on Linux.
const TOOLCHAINS: [&str; 9] =
    ["cc", "gcc", "c++", "g++", "python3", "java", "javac", "node", "rustc"];

/// Whether these programs are on PATH. If one is not, the test is skipped aloud, or fails under `CI=true`.
pub fn has(programs: &[&str]) -> bool {
    let is_found = |program: &str| match program {
        "python3" if cfg!(windows) => which::which("python").is_ok(),
        "cc" if cfg!(windows) => which::which("gcc").is_ok(),
        // The tests that use it start Unix programs by Unix paths, which Git's `sh` is no help with.
        "sh" if cfg!(windows) => false,
        _ => which::which(program).is_ok(),
    };
    programs.iter().all(|program| is_there(program, is_found(program)))
}

/// [`has`], for something that is not a program on PATH.
pub fn is_there(what: &str, is_found: bool) -> bool {
    if !is_found {
        let is_expected = cfg!(target_os = "linux") || TOOLCHAINS.contains(&what);
        assert!(!is_expected || std::env::var("CI").as_deref() != Ok("true"), "{what} is missing");
        // The test harness hides `eprintln!` from a passing test, but not the handle itself.
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let notice = format!("skipped {test}: {what} is not installed\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_found
}
