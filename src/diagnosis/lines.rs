//! The lines of the user's file at which a run failed.

use tiny_sort::stable::sort;

use crate::text::{Message, clip, msg, printable};
use crate::tree::detail::SourceMap;
use crate::tree::{Call, CallTree};

/// How many of the innermost calls of a runaway are looked at.
const SAMPLE: usize = 64;

/// The lines that keep making the calls of a recursion that did not end.
pub(super) fn calling_lines(chain: &[Call<'_>]) -> Vec<u32> {
    let line_of_last_call = |caller: &Call<'_>| {
        let frame = caller.frame()?;
        let index = caller.steps().iter().rposition(|step| step.call().is_some())?;
        Some(frame.at_step(index)?.line())
    };
    let mut lines: Vec<u32> =
        chain.iter().rev().filter_map(line_of_last_call).take(SAMPLE).collect();
    sort(&mut lines);
    // A line that made fewer calls is a side branch, where the stack happened to run out.
    let fewest = lines.len() / 8;
    lines.chunk_by(PartialEq::eq).filter(|same| same.len() >= fewest).map(|same| same[0]).collect()
}

/// The line at which the run failed, unless its cause already names it.
pub(super) fn failure_line(tree: &CallTree, cause: Option<&Message>) -> Option<u32> {
    let line = tree.detail().failure_line.filter(|_| tree.info.end.is_failure())?;
    // A saved trace holds its cause only in words.
    let is_named = cause.is_some_and(|cause| cause.english.ends_with(&format!("(line {line})")));
    (!is_named).then_some(line)
}

/// `line 4`, or `lines 4, 9`. In a program of several files it is `list.c:4, tree.c:9`.
pub(super) fn named(source: &SourceMap, lines: &[u32]) -> Message {
    if source.files.len() > 1 {
        let places = lines.iter().filter_map(|&line| source.locate(line));
        let places: Vec<_> =
            places.map(|at| format!("{}:{}", printable(at.file), at.line)).collect();
        return Message::verbatim(places.join(", "));
    }
    let numbers = lines.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    msg!("{noun} {numbers}", "{numbers}번째 줄")
}

/// The text of a line, without its indentation and safe to print.
pub(super) fn code(source: &SourceMap, line: u32, columns: usize) -> String {
    let code = source.locate(line).map_or("", |at| at.code).trim().replace('\t', " ");
    clip(&printable(&code), columns).into_owned()
}
