//! Saved traces as subjects.

use serde_json::{Value, json};

use crate::support::{Scratch, project, run};

/// A trace with only the documented fields, as another tool would write it.
fn foreign_trace() -> Value {
    json!({
        "format": "recurtrace-trace", "version": 1,
        "functions": [{"name": "f", "params": ["s"]}],
        "calls": [
            {"function": 0, "args": ["never reached"], "steps": [], "returns": null},
            {"function": 0, "args": ["\u{1b}[2J\n"], "steps": [{"print": "a"}, {"print": "b\nc\n"}], "returns": "1"},
            {"function": 0, "args": ["2"], "steps": [{"call": 1}, {"call": 1}], "returns": null},
        ],
        "run": [{"call": 2}],
        "end": "finished",
        "totals": {"calls": "3", "prints": "4", "depth": 2},
    })
}

#[test]
fn a_saved_trace_is_the_same_subject_however_it_was_stored() {
    let scratch = Scratch::new();
    scratch.run(&["hanoi", "3", "--lang", "ko", "-o", "run.json"]).ok();
    let json = scratch.read("run.json");
    let windows = format!("\u{feff}{}", json.replace('\n', "\r\n"));
    scratch.write("windows.json", &windows);
    scratch.write(
        "powershell.json",
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    scratch.write("korean.json", encoding_rs::EUC_KR.encode(&json).0);
    for name in ["run.json", "windows.json", "powershell.json", "korean.json"] {
        assert_eq!(scratch.run(&[name, "--format", "json"]).ok(), json, "{name}");
    }
}

#[test]
fn cut_values_keep_their_length_and_digest() {
    let scratch = Scratch::new();
    let call = format!("merge_sort([{}1])", "7,".repeat(299));
    scratch.run(&[&call, "-o", "run.json"]).ok();
    let again = scratch.run(&["run.json", "--format", "json"]);
    assert_eq!(again.out, run(&[&call, "--format", "json"]).ok());
    assert_eq!(
        again.json()["calls"].as_array().unwrap().last().unwrap()["args_whole"][0]["length"],
        300
    );
}

#[test]
fn another_tools_trace_is_tidied_and_its_text_stays_text() {
    let scratch = Scratch::new();
    scratch.write("run.json", foreign_trace().to_string());
    let text = scratch.run(&["run.json", "--no-derivation"]).ok();
    assert!(text.starts_with("f(2)\n├─ f(\\u{1b}[2J\\n) = 1\n│  ├─ #1 ab\n│  └─ #2 c\n"), "{text}");
    assert_eq!(
        scratch.run(&["run.json", "--format", "json"]).json()["calls"].as_array().unwrap().len(),
        2
    );
}

#[test]
fn damage_is_named() {
    for (place, value, cause) in [
        ("/version", json!(2), "newer"),
        ("/format", json!("other"), "some other JSON"),
        ("/calls/1/steps", json!([{"call": 2}]), "before its caller"),
        ("/calls/2/steps", json!([{"call": 2}]), "before its caller"),
        ("/run", json!([{"call": 3}]), "only 3 are listed"),
        ("/run", json!([{}]), "exactly one"),
        ("/calls/2/function", json!(1), "not listed"),
        ("/totals/calls", json!("4"), "add up to 3"),
        ("/end", json!("exploded"), "exploded"),
    ] {
        let (scratch, mut trace) = (Scratch::new(), foreign_trace());
        *trace.pointer_mut(place).unwrap() = value;
        let message = scratch.write("run.json", trace.to_string()).run(&["run.json"]).refused();
        assert!(message.contains("run.json") && message.contains(cause), "{message}");
    }
}

/// These files were saved by the first release. They must open whole in every later one.
#[test]
fn files_of_format_version_1_open_whole() {
    let folder = project("tests/data/formats");
    let expected: Value =
        serde_json::from_slice(&std::fs::read(folder.join("version-1.json")).unwrap()).unwrap();
    for name in ["version-1.json", "version-1.snap"] {
        let opened =
            run(&[folder.join(name).to_str().unwrap(), "--format", "json"]).with_status(1).json();
        for (field, value) in
            expected.as_object().unwrap().iter().filter(|(field, _)| *field != "version")
        {
            assert_eq!(opened[field], *value, "{field} of {name}");
        }
    }
}

/// Each folder holds what one release saved of several runs, as a trace and as a snapshot.
#[test]
fn what_each_release_saved_opens_whole() {
    let mut opened = 0;
    for release in ["release-1", "release-2"] {
        for entry in std::fs::read_dir(project("tests/data/formats").join(release)).unwrap() {
            let path = entry.unwrap().path();
            let (name, saved) = (path.to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
            if name.ends_with(".snap") {
                assert_eq!(run(&["snapshot", name]).out, saved, "{name}");
            } else {
                let (again, saved) =
                    (run(&[name, "--format", "json"]).json(), saved.parse::<Value>().unwrap());
                for (field, value) in saved.as_object().unwrap() {
                    assert_eq!(again[field], *value, "{field} of {name}");
                }
                let twin = std::fs::read_to_string(path.with_extension("snap")).unwrap();
                assert_eq!(run(&["snapshot", name]).out, twin, "{name}");
            }
            assert!(run(&[name]).out.contains(", depth "), "{name}");
            opened += 1;
        }
    }
    assert_eq!(opened, 42);
}
