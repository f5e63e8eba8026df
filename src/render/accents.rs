//! Three names, such as the pegs, that keep their colours as they move between the arguments.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tiny_sort::stable::sort_by_key;

use crate::analysis::Game;
use crate::tree::{Call, CallTree, TextId};

/// Where in a printed line the names stand, and which name each is.
pub(crate) type Spans = Vec<(Range<usize>, u8)>;

/// The default colours nothing.
#[derive(Default)]
pub(crate) struct Accents {
    names: [String; 3],
    /// For each function, the parameters that hold the names.
    params: Vec<Range<usize>>,
    lines: FxHashMap<TextId, Spans>,
}

impl Accents {
    pub fn new(tree: &CallTree, game: &Game) -> Self {
        let mut accents =
            Accents { names: game.peg_names().map(str::to_owned), ..Accents::default() };
        let mut calls_of = vec![Vec::new(); tree.functions().len()];
        for call in tree.calls() {
            calls_of[call.function_id().index()].push(call);
            for text in call.lines() {
                accents.lines.entry(text).or_insert_with(|| {
                    let Some(printed) = game.move_of(text) else { return Spans::new() };
                    let mut spans = vec![
                        (printed.from_bytes, printed.from as u8),
                        (printed.to_bytes, printed.to as u8),
                    ];
                    sort_by_key(&mut spans, |(range, _)| range.start);
                    spans
                });
            }
        }
        accents.params =
            calls_of.iter().map(|calls| accents.find_params(calls, game.size_position())).collect();
        accents
    }

    /// Which name the argument at `position` is, if its parameter holds names.
    pub fn of_arg(&self, call: Call<'_>, position: usize) -> Option<u8> {
        let params = self.params.get(call.function_id().index())?;
        params.contains(&position).then(|| self.name_at(call, position)).flatten()
    }

    /// The names in a printed line, from left to right.
    pub fn in_line(&self, text: TextId) -> &[(Range<usize>, u8)] {
        self.lines.get(&text).map_or(&[], Vec::as_slice)
    }

    fn name_at(&self, call: Call<'_>, position: usize) -> Option<u8> {
        let text = call.arg(position)?.unquoted();
        self.names.iter().position(|name| name == text).map(|index| index as u8)
    }

    /// Three neighbouring parameters, or else two, that always hold different names.
    fn find_params(&self, calls: &[Call<'_>], size_position: Option<usize>) -> Range<usize> {
        let count = calls.first().map_or(0, |call| call.args().len());
        let holds_names = |params: &Range<usize>| {
            // A count of three disks takes the values 1, 2 and 3 too.
            !size_position.is_some_and(|position| params.contains(&position))
                && calls.iter().all(|&call| {
                    let mut seen = [false; 3];
                    let mut is_new =
                        |name: u8| !std::mem::replace(&mut seen[usize::from(name)], true);
                    params
                        .clone()
                        .all(|position| self.name_at(call, position).is_some_and(&mut is_new))
                })
        };
        let windows =
            [3, 2].into_iter().flat_map(|size| (size..=count).map(move |end| end - size..end));
        windows.into_iter().find(holds_names).unwrap_or(0..0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::built_in;

    #[test]
    fn pegs_are_coloured_and_the_count_is_not() {
        for call in ["go(1)", "go(2)", "go(3)", "hanoi_by(1)", "hanoi_cyclic(3)"] {
            let tree = built_in(call);
            let accents = Accents::new(&tree, crate::analysis::Analysis::of(&tree).game().unwrap());
            let root = tree.roots().next().unwrap();
            assert_eq!(
                [0, 1, 2, 3].map(|position| accents.of_arg(root, position)),
                [None, Some(0), Some(1), Some(2)]
            );
        }
    }
}
