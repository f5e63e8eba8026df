//! What each row of a trace says, apart from its indentation.

use super::Glyphs;
use crate::render::View;
use crate::render::outline::{Closed, Item};
use crate::text::{Role, Styled, clip, counted, grouped, printable, tr, width};
use crate::tree::{CallId, CallTree, Count, TextId};

/// The columns that one printed line may take.
const LINE_COLUMNS: usize = 200;

pub(crate) struct Labels<'a> {
    pub(super) tree: &'a CallTree,
    pub(super) view: &'a View<'a>,
    pub(super) glyphs: &'static Glyphs,
    /// Long values and lines are shown in full.
    pub(super) is_whole: bool,
    pub(super) innermost_open: Option<CallId>,
    /// Each function's name, safe to print, and its width.
    pub(super) names: Vec<(String, usize)>,
}

impl<'a> Labels<'a> {
    pub fn new(
        tree: &'a CallTree,
        view: &'a View<'a>,
        glyphs: &'static Glyphs,
        is_whole: bool,
    ) -> Self {
        let innermost_open = tree.open_calls().last().map(|call| call.id);
        let names = tree.functions().iter().map(|function| printable(&function.name));
        let names = names.map(|name| (name.to_string(), width(&name))).collect();
        Labels { tree, view, glyphs, is_whole, innermost_open, names }
    }

    /// Printed text, with its pegs in their colours.
    pub fn text(&self, id: TextId, line: &mut Styled) {
        let whole = self.tree.text(id);
        let text = whole.trim_end();
        if text.is_empty() {
            // Spaces alone would look like nothing at all.
            return line.push(Role::Faint, format!("\"{}\"", self.clipped(&printable(whole))));
        } else if self.view.accents.in_line(id).is_empty() {
            return line.push(Role::Output, self.clipped(&printable(&text.replace('\t', "  "))));
        }
        let mut done = 0;
        for (range, accent) in self.view.accents.in_line(id) {
            if let Some((before, name)) = text.get(done..range.start).zip(text.get(range.clone())) {
                line.push(Role::Output, printable(&before.replace('\t', "  ")));
                line.push(Role::Accent(*accent), printable(name));
                done = range.end;
            }
        }
        line.push(Role::Output, printable(&text[done..]));
    }

    /// What stands for the part that a row leaves out, if it leaves any out.
    pub fn omission(&self, item: &Item) -> Option<String> {
        let (phrasing, lang) = (self.view.phrasing, self.view.phrasing.lang);
        let Glyphs { more, more_levels, outside, .. } = self.glyphs;
        if let Item::Echo { lines, .. } = item {
            let count = grouped(lines);
            let lines = counted(lines, "line");
            return Some(tr!(
                lang,
                "{outside} (prints the {lines} above)",
                "{outside} (위의 {count}줄을 출력)"
            ));
        }
        let totals = item.hidden(self.tree)?;
        let (amount, hidden) = (phrasing.amount(&totals), phrasing.hidden(&totals));
        Some(match item {
            Item::Call { closed: Some(Closed::Folded), .. } => {
                tr!(lang, "{more} as above ({amount})", "{more} 위와 같음 ({amount})")
            }
            Item::Call { .. } => format!("{more} {amount}"),
            Item::Levels { levels, .. } => {
                let levels = phrasing.levels(*levels);
                tr!(
                    lang,
                    "{more_levels} {levels} hidden ({amount})",
                    "{more_levels} {levels} 생략 ({amount})"
                )
            }
            Item::Gap(totals) if totals.calls == Count::ZERO && totals.prints == Count::ZERO => {
                more.to_string()
            }
            _ => format!("{more} {hidden}"),
        })
    }

    pub fn clipped(&self, text: &str) -> String {
        if self.is_whole {
            text.to_owned()
        } else {
            clip(text, LINE_COLUMNS).replace('…', self.glyphs.ellipsis)
        }
    }
}
