//! Hints, and the lines in a diagnosis.
//!
//! Each program in `tests/data/hints/wrong` has one bug, and a comment with the hint's code on its line.
//! Those in `right` are correct, and look as much like them as they can.

use std::fs;
use std::path::PathBuf;

use crate::support::{Scratch, assert_snapshot, has, project, run};

/// The programs in a folder that this machine can run.
fn programs(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(project("tests/data/hints").join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.retain(|path| match path.extension().unwrap().to_str().unwrap() {
        "py" => has(&["python3"]),
        "js" => has(&["node"]),
        "java" => has(&["java", "javac"]),
        _ => has(&["cc", "c++"]),
    });
    paths
}

fn wrong(name: &str) -> String {
    project("tests/data/hints/wrong").join(name).to_str().unwrap().to_owned()
}

/// The hints on stderr, without the diagnosis that comes before them.
fn hints_in(stderr: &str) -> &str {
    stderr.find("hint:").or(stderr.find("힌트:")).map_or("", |start| &stderr[start..])
}

#[test]
fn each_bug_gets_one_hint_at_its_line() {
    for path in programs("wrong") {
        let (source, name) = (fs::read_to_string(&path).unwrap(), path.file_name().unwrap());
        let mut comments = source.lines().zip(1..).filter_map(|(text, line)| {
            Some((text.split_once("  # ").or(text.split_once("  // "))?.1, line))
        });
        let (code, line) = comments.next().unwrap();
        let err = run(&[&path]).err;
        assert_eq!(err.matches("hint:").count(), 1, "{path:?}: {err}");
        assert!(err.contains(&format!("hint: {}:{line}: ", name.display())), "{err}");
        assert!(err.ends_with(&format!("[{code}]\n")), "{err}");
    }
}

#[test]
fn correct_programs_get_none() {
    for path in programs("right") {
        assert_eq!(run(&[&path]).with_status(0).err, "", "{path:?}");
    }
}

#[test]
fn hints_hold_the_values_of_the_run_in_both_languages() {
    if !has(&["python3"]) {
        return;
    }
    let mut text = String::new();
    for path in programs("wrong").iter().filter(|path| path.extension().unwrap() == "py") {
        for lang in ["en", "ko"] {
            text += hints_in(&run(&[path.to_str().unwrap(), "--lang", lang]).err);
        }
        text.push('\n');
    }
    assert_snapshot("hints", &text);
}

#[test]
fn a_saved_trace_gives_the_same_hint_and_the_status_stays() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let first = scratch.run(&[&wrong("gcd.py"), "-o", "gcd.json"]).with_status(0).err;
    assert!(first.contains("[dropped-result]"), "{first}");
    for (command, file) in [("trace", "a.txt"), ("draw", "a.dot"), ("snapshot", "a.snap")] {
        let again = scratch.run(&[command, "gcd.json", "-o", file]).with_status(0).err;
        assert_eq!(hints_in(&again), hints_in(&first), "{command}");
    }
}

#[test]
fn check_gives_the_hints_of_a_submission_that_fails() {
    if !has(&["python3", "bwrap"]) {
        return;
    }
    let (scratch, submission) = (Scratch::new(), wrong("gcd.py"));
    let source = fs::read_to_string(&submission).unwrap();
    scratch.write("solution.py", source.replace("    gcd(b", "    return gcd(b"));
    let failed = scratch.run(&["check", &submission, "--against", "solution.py"]).with_status(1);
    assert!(
        failed.out.contains("gcd(6,0) returned 6") && failed.out.contains("gcd.py:4"),
        "{}",
        failed.out
    );
    let passed = scratch.run(&["check", &submission, "--against", &submission]).ok();
    assert!(!passed.contains("hint:"), "{passed}");
}

#[test]
fn a_runaway_names_the_line_that_keeps_calling_and_no_side_branch() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("f.py", "def f(n):\n    if n > 0:\n        f(0)\n        f(n + 1)\nf(1)\n");
    let err = scratch.run(&["f.py"]).with_status(1).err;
    assert!(err.contains("\n  called from line 4: f(n + 1)\n"), "{err}");
    assert_eq!(err.matches("called from").count(), 1, "{err}");
}

#[test]
fn a_runaway_that_works_on_a_shared_list_is_not_told_to_change_its_argument() {
    if has(&["python3"]) {
        let program = "path = []\ndef pick():\n    path.append(1)\n    pick()\npick()\n";
        let err = Scratch::new().write("f.py", program).run(&["f.py"]).with_status(1).err;
        assert!(err.contains("only to `path`") && !err.contains("argument"), "{err}");
    }
}

#[test]
fn a_missing_return_is_not_blamed_on_a_return_that_ends_the_function() {
    if has(&["python3"]) {
        let program =
            "def f(n):\n    if n:\n        n * f(n - 1)\n    else:\n        return 1\nf(3)\n";
        let err = Scratch::new().write("f.py", program).run(&["f.py"]).with_status(1).err;
        assert!(err.contains("hint: f.py:3:"), "{err}");
    }
}

#[test]
fn a_crash_names_its_line_once() {
    if !has(&["python3", "cc"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("f.py", "def f(n):\n    return 1 // n + f(n - 1)\nf(1)\n");
    scratch.write(
        "f.c",
        "int f(int *p, int n) {\n  if (n) return f(p, n - 1);\n  return *p;\n}\nint main(void) { return f(0, 1); }\n",
    );
    scratch.run(&["f.py", "-o", "f.json"]).with_status(1);
    for (file, line) in [("f.py", "line 2"), ("f.json", "line 2"), ("f.c", "line 3")] {
        let err = scratch.run(&[file]).with_status(1).err;
        assert_eq!(err.matches(line).count(), 1, "{err}");
    }
}
