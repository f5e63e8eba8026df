use super::{SOLUTION, verdicts};
use crate::support::{Ran, Scratch, assert_snapshot, has};

fn class() -> Scratch {
    let scratch = Scratch::new();
    let swapped = SOLUTION.replace("spare, dst, src)", "spare, src, dst)");
    scratch
        .write("class/s1.py", SOLUTION)
        .write("class/s2.py", &swapped)
        .write("class/s10/main.py", swapped.replace("src", "here").replace("dst", "there"))
        .write("class/s11.py", SOLUTION.replace("if k:", "if k > 1:"))
        .write("class/s12.txt", "go(3,1,2,3) -> go(2,1,2,3)")
        .write("class/s13.py", "print('A C, A B, C B, A C, B A, B C, A C')")
        .write("class/s14.snap", "torn")
        .write("class/notes.txt", "Due on Friday.\n")
        .write("class/grades.json", "{}")
        .write("class/.hidden.py", "");
    scratch
}

fn check(scratch: &Scratch, more: &[&str]) -> Ran {
    scratch.run(&[&["check", "--against", "go(3)", "--no-sandbox"], more].concat())
}

#[test]
fn a_class_ends_in_a_table_and_groups() {
    if has(&["python3"]) {
        let scratch = class();
        for lang in ["en", "ko"] {
            assert_snapshot(
                &format!("check_class_{lang}"),
                &check(&scratch, &["class", "--lang", lang]).with_status(1).out,
            );
        }
        let [one, many] = ["1", "8"]
            .map(|jobs| check(&scratch, &["class", "--format", "json", "--jobs", jobs]).out);
        assert_eq!(one, many);
    }
}

#[test]
fn names_and_output_stay_text_in_every_report() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let names = if cfg!(windows) {
        ["=1+1.py", "@a'&.py", " -x[31m.py"]
    } else {
        ["=1+1.py", "@a\"<b>&.py", " -x\u{1b}[31m.py"]
    };
    for name in names {
        scratch.write(name, "print('1 3\\n<b>&\\x00]]>\\x1b[2J\\n1 2')");
    }
    let report = |format| {
        check(&scratch, &[&["--format", format, "--"], &names[..]].concat()).with_status(1)
    };
    assert!(!report("text").out.contains('\x1b'));

    let table = report("csv").out;
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][0], &rows[0][2]), (3, "'=1+1.py", "wrong-answer"));
    assert!(rows.iter().flatten().all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])));

    let junit = report("junit").out;
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let failures: Vec<_> =
        junit.descendants().filter(|node| node.has_tag_name("failure")).collect();
    assert_eq!(
        (failures.len(), failures[1].parent().unwrap().attribute("classname")),
        (3, Some(&*names[1].replace(".", "_")))
    );
    assert!(failures[0].text().unwrap().contains("<b>&"), "{:?}", failures[0].text());
}

#[test]
fn gradescope_gets_a_point_a_case() {
    if has(&["python3"]) {
        let report = check(&class(), &["class/s1.py", "class/s2.py", "--format", "gradescope"])
            .with_status(1)
            .json();
        let (right, wrong) = (&report["tests"][0], &report["tests"][1]);
        assert_eq!(
            [&report["score"], &right["score"], &wrong["score"], &wrong["max_score"]],
            [1, 1, 0, 1]
        );
        assert_eq!(
            [&right["status"], &wrong["status"], &wrong["name"]],
            ["passed", "failed", "class/s2.py: go(3)"]
        );
        assert!(wrong["output"].as_str().unwrap().contains("are swapped"));
    }
}

#[test]
fn a_missing_compiler_is_nobodys_verdict_and_stops_nobody_else() {
    let scratch = Scratch::new();
    scratch.write("class/a.c", "int main(void) {}").write("class/b.txt", "go(1,1,2,3)");
    let mut command = scratch.command(&[
        "check",
        "class",
        "--against",
        "go(1)",
        "--no-sandbox",
        "--format",
        "json",
    ]);
    let ran = Ran::of(command.env("PATH", "").env_remove("CC")).with_status(2);
    assert_eq!(verdicts(&ran), ["pass"]);
    assert_eq!(ran.json()["not_marked"][0]["submission"], "class/a.c");
    assert!(ran.err.contains("1 submission could not be marked"), "{}", ran.err);
}

#[test]
fn a_submission_that_never_ends_or_is_no_text_stops_nobody_else() {
    if has(&["python3"]) {
        let scratch = Scratch::new();
        scratch
            .write("class/a.py", "import time\ntime.sleep(999)")
            .write("class/b.py", [0x7f, 0, 0xff, 1].repeat(1 << 19));
        scratch.write("class/c.txt", "go(1,1,2,3)");
        let ran = scratch.run(&[
            "check",
            "class",
            "--against",
            "go(1)",
            "--no-sandbox",
            "--timeout",
            "0.5",
            "--format",
            "json",
        ]);
        assert_eq!(verdicts(&ran.with_status(1)), ["timeout", "compile-error", "pass"]);
    }
}

#[test]
fn a_group_says_the_same_sentence_once() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    for student in 1..=8 {
        scratch.write(&format!("class/s{student}.py"), "print(6)\n");
    }
    let report = scratch.run(&["check", "class", "--against", "factorial(3)", "--no-sandbox"]).out;
    assert_eq!(report.matches("no function calls itself").count(), 1, "{report}");
    assert!(report.contains("  also s2.py s3.py s4.py s5.py s6.py and 2 more\n"), "{report}");
}

#[test]
fn a_doubt_passes_and_every_report_says_why() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let fixed = "def f(n):\n    return f(n - 1) if n > 1 else 24\nprint(f(4))\n";
    let right = fixed.replace("f(n - 1)", "n * f(n - 1)").replace("24", "1");
    scratch.write("class/fixed.py", fixed).write("class/right.py", right);
    let check = |more: &[&str]| {
        let command = ["check", "--against", "factorial(4)", "--no-sandbox"];
        scratch.run(&[&command, more].concat()).with_status(0)
    };
    assert_snapshot(
        "check_doubt",
        &(check(&["class/fixed.py"]).out + "\n" + &check(&["class"]).out),
    );
    let report = check(&["class", "--format", "json", "--lang", "ko"]).json();
    let fields = |index: usize| {
        ["verdict", "code", "doubt"].map(|field| report["results"][index][field].as_str())
    };
    assert_eq!(fields(0), [Some("pass"), None, Some("answer-may-be-fixed")]);
    assert_eq!(fields(1), [Some("pass"), None, None]);
    assert!(check(&["class", "--format", "csv"]).out.contains("A person should look at it."));
}
