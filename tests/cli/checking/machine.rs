//! A fault of the marker's machine is never a verdict.

use std::fs;

use super::verdicts;
use crate::support::{Ran, Scratch, has};

const FACTORIAL: &str = "#include <stdio.h>\nint f(int n) { return n ? n * f(n - 1) : 1; }\n\
                         int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", f(n)); }\n";

/// Marks with the scratch folder's own `bin` and `cache`.
fn check(scratch: &Scratch, args: &[&str]) -> Ran {
    let mut command =
        scratch.command(&[&["check", "--no-sandbox", "--format=json"], args].concat());
    Ran::of(
        command
            .env("PATH", scratch.path_with("bin"))
            .env("XDG_CACHE_HOME", scratch.path("cache"))
            .env_remove("CC"),
    )
}

#[test]
fn a_damaged_cache_is_built_again() {
    if has(&["cc"]) {
        let scratch = Scratch::new();
        let mark =
            || check(scratch.write("a.c", FACTORIAL), &["a.c", "--against=factorial(5)"]).ok();
        let first = mark();
        let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let files = entries(scratch.path("cache/recurtrace")).flat_map(entries);
        let libraries = files.filter(|file| fs::metadata(file).unwrap().len() > 20_000);
        assert_ne!(libraries.map(|file| fs::write(file, "cut short").unwrap()).count(), 0);
        assert_eq!(mark(), first);
    }
}

#[cfg(unix)]
#[test]
fn a_toolchain_that_runs_nothing_leaves_the_file_unmarked() {
    if !has(&["node"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("a.js", "const f = n => n ? n * f(n - 1) : 1;\nconsole.log(f(5));\n");
    scratch.install("bin/node", "echo \"SyntaxError: Unexpected token '?'\" >&2; exit 1");
    let ran = check(&scratch, &["a.js", "--against=factorial(5)"]).with_status(2);
    let report = ran.json();
    assert!(verdicts(&ran).is_empty() && report["students"][0]["points"].is_null());
    assert!(report["not_marked"][0]["reason"].as_str().unwrap().contains("Unexpected token"));
}

#[test]
fn the_time_limit_counts_computing_and_the_memory_limit_moves() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let right = "f = lambda n: n * f(n - 1) if n else 1\nprint(f(5))\n";
    scratch
        .write("class/a.py", format!("import time\ntime.sleep(2.5)\n{right}"))
        .write("class/b.py", "while True: pass\n")
        .write("class/c.py", "held = b'x' * (150 << 20)\nwhile True: pass\n");
    let ran =
        check(&scratch, &["class", "--against=factorial(5)", "--timeout=2", "--max-memory=99"]);
    assert_eq!(verdicts(&ran), ["pass", "timeout", "runaway"]);
}

#[cfg(unix)]
#[test]
fn more_cases_take_no_more_builds() {
    if !has(&["cc"]) {
        return;
    }
    let scratch = Scratch::new();
    let (real, log) = (scratch.tool("sh", &["-c", "command -v cc"]), scratch.path("log"));
    let script = format!("echo >> {log:?}; exec {} \"$@\"", real.trim());
    ["bin/cc", "bin/gcc"].iter().for_each(|name| _ = scratch.install(name, &script));
    let builds = |cases: usize| {
        let cases: String = (4..4 + cases).map(|n| format!("[[case]]\ninput = '{n}'\n")).collect();
        scratch.write("task.toml", format!("reference = 'factorial(3)'\n{cases}")).write("log", "");
        check(scratch.write("class/a.c", FACTORIAL), &["class", "--against=task.toml"]).ok();
        scratch.read("log").len()
    };
    // The first run builds the runtime too.
    let [_, one, five] = [1, 1, 5].map(builds);
    assert!(one > 0);
    assert_eq!(five, one);
}

#[test]
fn a_call_that_the_reference_takes_is_never_blamed() {
    if !has(&["python3", "node", "cc"]) {
        return;
    }
    let scratch = Scratch::new();
    let reference = "def holds(root, key):\n    \
        return bool(root) and (root.val == key or holds(root.left, key) or holds(root.right, key))";
    let swapped = "const holds = (root, key) => find(key, root);\n\
        const find = (it, key) => !!it && (it.val === key || find(it.left, key));";
    let compared = "const holds = (root, key) => !root || root === key || holds(root.left, key);";
    scratch.write("reference.py", reference).write("swapped.js", swapped);
    scratch.write("compared.js", compared);
    scratch.write("compared.py", reference.replace("root.val == key", "root != key"));
    scratch.write("typed.c", "int holds(int root, int key) { return root ? holds(0, key) : 0; }");
    scratch.write("task.toml", "reference = 'reference.py'\n[[case]]\ncall = 'holds([2,1,3],7)'");
    let marked = |file| check(&scratch, &[file, "--against=task.toml"]);
    for file in ["compared.js", "compared.py"] {
        assert_eq!(verdicts(&marked(file)), ["wrong-answer"], "{file}");
    }
    assert_eq!(verdicts(&marked("swapped.js")).len(), 1);
    let report = marked("typed.c").with_status(2).json();
    let reason = report["not_marked"][0]["reason"].as_str().unwrap();
    assert!(reason.contains("cannot be given to this program's parameter"), "{reason}");
}

#[cfg(unix)]
#[test]
fn a_precompiled_header_that_is_refused_is_done_without() {
    if !has(&["c++"]) {
        return;
    }
    let scratch = Scratch::new();
    let refuse = format!(
        "touch '{}'; echo 'the PCH file is stale'; exit 1",
        scratch.path("refused").display()
    );
    let script =
        format!("case \"$*\" in *-include*everything.h*) {refuse};; esac\nexec c++ \"$@\"");
    scratch.install("stale-c++", &script);
    let program =
        FACTORIAL.replace("<stdio.h>", "<bits/stdc++.h>").replace("int n;", "int n; assert(0);");
    scratch.write("a.cpp", format!("#define NDEBUG\n{program}"));
    let args = ["check", "--no-sandbox", "a.cpp", "--against=factorial(5)"];
    let mut command = scratch.command(&args);
    command.env("CXX", scratch.path("stale-c++")).env("XDG_CACHE_HOME", scratch.path("cache"));
    assert_eq!(Ran::of(&mut command).ok(), scratch.run(&args).ok());
    assert!(scratch.path("refused").exists());
}
