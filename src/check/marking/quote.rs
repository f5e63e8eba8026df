//! Quotes a submission's code: the one line of a cause, or the lines around an effect.

use crate::text::{Lang, Role, Styled, printable, tr, width};
use crate::tree::detail::{Location, SourceMap};

const COLUMNS: usize = 92;
/// What decides a step is mostly a condition, a loop or an assignment a few lines above it.
const LINES_BEFORE: usize = 6;
const MOST_LINES: usize = 10;

fn place(at: Location<'_>) -> String {
    format!("{}:{}", printable(at.file), at.line)
}

fn row(margin: &str, role: Role, code: &str) -> Styled {
    Styled::of(Role::Faint, format!("{margin} │ ")).and(role, printable(code)).clipped(COLUMNS)
}

pub(super) fn one_line(at: Location<'_>) -> Vec<Styled> {
    vec![row(&place(at), Role::Heading, &at.code.trim().replace('\t', " "))]
}

/// A line among its neighbours in its function, with a warning that it may be innocent.
pub(super) fn in_context(source: &SourceMap, line: u32, lang: Lang) -> Vec<Styled> {
    let Some(at) = source.locate(line) else { return Vec::new() };
    let around = source.functions().into_iter().filter(|lines| lines.contains(&line));
    let function = around.max_by_key(|lines| *lines.start()).unwrap_or(line..=line);
    let lines = (1..).zip(source.lines()).filter(|(number, it)| {
        *number == line || function.contains(number) && !it.code.trim().is_empty()
    });
    let lines: Vec<Location<'_>> = lines.map(|(_, it)| it).collect();
    let index = lines.iter().position(|&it| it == at).unwrap_or(0);
    let first = index.saturating_sub(LINES_BEFORE).min(lines.len().saturating_sub(MOST_LINES));
    let shown = &lines[first..lines.len().min(first + MOST_LINES)];

    let code = |it: &Location<'_>| it.code.trim_end().replace('\t', "    ");
    let indent = |code: String| code.bytes().take_while(|&byte| byte == b' ').count();
    let indent = shown.iter().map(code).map(indent).min().unwrap_or(0);
    let (place, number) = (place(at), at.line);
    let rows = shown.iter().map(|it| match *it == at {
        true => row(&place, Role::Heading, &code(it)[indent..]),
        false => row(&format!("{:>1$}", it.line, width(&place)), Role::Plain, &code(it)[indent..]),
    });
    let caption = tr!(
        lang,
        "It shows at line {number}. The cause may be there, or in what leads there.",
        "{number}번째 줄에서 드러납니다. 원인은 그 줄이나 거기에 이르는 과정에 있을 수 있습니다."
    );
    rows.chain([Styled::of(Role::Faint, caption)]).collect()
}
