//! Users' own programs.

mod bounds;
mod collisions;
mod conformance;
mod detail;
mod detail_c;
mod detail_java_javascript;
mod endings;
mod files;
mod keywords;
mod output;
mod processes;
mod projects;
#[cfg(unix)]
mod signals;
mod styles;
#[cfg(windows)]
mod windows;

use serde_json::Value;

use crate::support::{Ran, Scratch};

/// Traces a file as JSON.
fn trace(name: &str, text: impl AsRef<[u8]>, flags: &[&str], stdin: &str) -> Ran {
    let scratch = Scratch::new();
    scratch.write(name, text);
    let ran =
        scratch.run_with_stdin(&[&["trace", name, "--format", "json"], flags].concat(), stdin);
    assert_eq!(scratch.names(), [name], "the user's folder");
    ran
}

/// A small trace with a line for each step.
fn sketch(trace: &Value) -> String {
    let mut text = String::new();
    write_steps(trace, &trace["run"], "", &mut text);
    text + &trace["result"].as_str().map(|result| format!("result: {result}\n")).unwrap_or_default()
}

fn write_steps(trace: &Value, steps: &Value, margin: &str, text: &mut String) {
    for step in steps.as_array().unwrap() {
        let Some(index) = step["call"].as_u64() else {
            let (kind, words) = step.as_object().unwrap().iter().next().unwrap();
            *text += &format!("{margin}{kind} {words}\n");
            continue;
        };
        let call = &trace["calls"][index as usize];
        let name = trace["functions"][call["function"].as_u64().unwrap() as usize]["name"]
            .as_str()
            .unwrap();
        let args: Vec<_> =
            call["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect();
        let result =
            call["returns"].as_str().map(|result| format!(" = {result}")).unwrap_or_default();
        let state = call["state"].as_str().map(|state| format!(" ({state})")).unwrap_or_default();
        *text += &format!("{margin}{name}({}){result}{state}\n", args.join(","));
        write_steps(trace, &call["steps"], &format!("{margin}  "), text);
    }
}
