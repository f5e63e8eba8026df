//! Changes to a source text that leave every line where it was.

use std::ops::Range;

use tiny_sort::stable::sort_by_key;

use super::syntax::Syntax;

#[derive(Default)]
pub(in crate::program) struct Edits(Vec<Edit>);

struct Edit {
    range: Range<usize>,
    /// The order among edits at one place, so that wrappings nest.
    rank: (Phase, isize, isize),
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Close,
    Insert,
    Open,
    Replace,
}

impl Edits {
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.push(at..at, (Phase::Insert, 0, self.0.len() as isize), text.into());
    }

    /// Of two wrappings of one range, the earlier is the outer.
    pub fn wrap(
        &mut self,
        range: Range<usize>,
        before: impl Into<String>,
        after: impl Into<String>,
    ) {
        let (Range { start, end }, order) = (range, self.0.len() as isize);
        if start == end {
            return self.insert(start, before.into() + &after.into());
        }
        self.push(start..start, (Phase::Open, -(end as isize), order), before.into());
        self.push(end..end, (Phase::Close, -(start as isize), -order), after.into());
    }

    /// Edits inside the range are lost with it.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        let rank = (Phase::Replace, -(range.end as isize), 0);
        self.push(range, rank, text.into());
    }

    /// Adds text just inside the braces of a block.
    pub fn wrap_inside(
        &mut self,
        block: Range<usize>,
        before: impl Into<String>,
        after: impl Into<String>,
    ) {
        let start = block.start + 1;
        self.wrap(start..(block.end - 1).max(start), before, after);
    }

    fn push(&mut self, range: Range<usize>, rank: (Phase, isize, isize), text: String) {
        self.0.push(Edit { range, rank, text });
    }

    pub fn apply(self, source: &str) -> String {
        self.apply_within(source, std::iter::once(0..source.len())).concat()
    }

    /// The new text of each file.
    pub fn apply_to_files(self, syntax: &Syntax) -> Vec<String> {
        self.apply_within(syntax.source, syntax.files.iter().map(|file| file.bytes.clone()))
    }

    fn apply_within(
        mut self,
        source: &str,
        parts: impl Iterator<Item = Range<usize>>,
    ) -> Vec<String> {
        sort_by_key(&mut self.0, |edit| (edit.range.start, edit.rank));
        let mut edits = self.0.into_iter().peekable();
        let apply = |part: Range<usize>| {
            let (mut result, mut done) = (String::new(), part.start);
            while let Some(Edit { range, text, .. }) =
                edits.next_if(|it| it.range.start <= part.end)
            {
                if range.start >= done {
                    result += &source[done..range.start];
                    result += &text;
                    done = range.end;
                    result.extend(source[range].matches('\n'));
                }
            }
            result + &source[done..part.end]
        };
        parts.map(apply).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrappings_nest_and_lines_stay() {
        let mut edits = Edits::default();
        edits.wrap(0..1, "(", ")");
        edits.wrap(0..2, "[", "]");
        edits.wrap(1..2, "<", ">");
        edits.wrap(1..2, "{", "}");
        edits.replace(2..5, "-");
        edits.insert(3, "lost");
        assert_eq!(edits.apply("abc\nde"), "[(a)<{b}>]-\ne");
    }
}
