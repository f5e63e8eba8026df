//! Likely bugs that a run itself shows, for a student who has no reference.
//!
//! Each rule is one file with a `find`, and reads only the run's detail and its source map. A hint on a correct
//! program is a fault, so a rule stays silent unless the run shows the harm being done.

mod dropped_result;
mod evidence;
mod lookup;
mod memo_not_passed;
mod missing_return;
mod overwritten_variable;
mod saved_alias;
mod wrong_memo;

use tiny_sort::stable::sort_by_key;

use super::lines::code;
use crate::analysis::Analysis;
use crate::text::{Lang, Message, Role, Styled, printable, width, wrap};
use crate::tree::detail::SourceMap;
use evidence::Evidence;

const NARROWEST: usize = 20;

#[derive(Clone, Debug)]
pub(crate) struct Hint {
    /// A stable name for the kind of bug, the same in both languages.
    pub code: &'static str,
    pub line: u32,
    /// What the run shows, with its own values.
    pub message: Message,
    /// How to mend it.
    pub advice: Message,
}

/// At most one hint of each kind, in the order of their lines.
pub(crate) fn hints(analysis: &Analysis<'_>) -> Vec<Hint> {
    let evidence = Evidence::of(analysis.tree);
    let found = [
        // A call that drops a result often runs off its end too, and that is one bug.
        dropped_result::find(&evidence).or_else(|| missing_return::find(&evidence)),
        saved_alias::find(&evidence),
        wrong_memo::find(&evidence),
        memo_not_passed::find(&evidence),
        overwritten_variable::find(&evidence),
    ];
    let mut hints: Vec<Hint> = found.into_iter().flatten().collect();
    sort_by_key(&mut hints, |hint| (hint.line, hint.code));
    hints
}

impl Hint {
    /// `hint: FILE:LINE: …`, the student's line, and the advice with the hint's code.
    pub fn lines(&self, source: &SourceMap, lang: Lang, columns: usize) -> Vec<Styled> {
        let (file, line) =
            source.locate(self.line).map_or(("", self.line), |at| (at.file, at.line));
        let text = format!("{}:{line}: {}", printable(file), self.message.get(lang));
        let mut lines = labelled(Role::Warning, lang.pick("hint:", "힌트:"), &text, columns);
        let margin = format!("{line:>7} │ ");
        let code = code(source, self.line, columns.saturating_sub(width(&margin)).max(NARROWEST));
        // A closing brace says nothing.
        if code.contains(char::is_alphanumeric) {
            lines.push(Styled::of(Role::Faint, margin).and(Role::Heading, code));
        }
        let advice = format!("{} [{}]", self.advice.get(lang), self.code);
        lines.extend(labelled(Role::Conclusion, lang.pick("help:", "도움말:"), &advice, columns));
        lines
    }
}

/// A paragraph that hangs from its label.
fn labelled(role: Role, label: &str, text: &str, columns: usize) -> Vec<Styled> {
    let indent = width(label);
    let rows = wrap(&printable(text), columns.saturating_sub(indent + 1).max(NARROWEST));
    let row = |(index, row): (usize, String)| {
        let mut line = if index == 0 { Styled::of(role, label) } else { Styled::default() };
        line.pad(indent);
        line.and(Role::Plain, format!(" {row}"))
    };
    rows.into_iter().enumerate().map(row).collect()
}
