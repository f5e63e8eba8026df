//! Compares the lines of two outputs, or the items of two results, in any order.

use rustc_hash::FxHashMap;
use tiny_sort::stable::sort;

/// More than a message or a search for their cause needs.
const KEPT_EXAMPLES: usize = 64;

/// The items that one side has more often than the other.
#[derive(Default)]
pub(in crate::check::marking) struct Surplus {
    pub count: usize,
    /// The first few, each with its place, counted from 1.
    pub examples: Vec<(u64, String)>,
    /// The other side has the first one too, though less often.
    pub is_repeat: bool,
}

impl Surplus {
    /// What the first of two lists has beyond the second. Items are equal if their keys are.
    pub(super) fn of(
        items: impl Iterator<Item = String>,
        others: impl Iterator<Item = String>,
        key: impl Fn(&str) -> Option<String>,
    ) -> Surplus {
        let mut unpaired: FxHashMap<String, usize> = FxHashMap::default();
        others.filter_map(|item| key(&item)).for_each(|key| *unpaired.entry(key).or_default() += 1);
        let mut surplus = Surplus::default();
        for (place, item) in (1..).zip(items) {
            let Some(key) = key(&item) else { continue };
            match unpaired.get_mut(&key) {
                Some(left @ 1..) => *left -= 1,
                left => {
                    surplus.is_repeat |= surplus.count == 0 && left.is_some();
                    surplus.count += 1;
                    if surplus.examples.len() < KEPT_EXAMPLES {
                        surplus.examples.push((place, item));
                    }
                }
            }
        }
        surplus
    }
}

/// What an answer lacks, and what it has too much of.
pub(in crate::check::marking) struct Unpaired {
    pub are_lines: bool,
    pub missing: Surplus,
    pub extra: Surplus,
}

impl Unpaired {
    pub fn is_empty(&self) -> bool {
        self.missing.count + self.extra.count == 0
    }

    /// Whether each wrong item has the characters of a missing one, as `[2,1]` has those of `[1,2]`.
    pub(super) fn differs_only_inside_items(&self) -> bool {
        let [missing, extra] = [&self.missing, &self.extra].map(|surplus| {
            let sorted = |(_, item): &(u64, String)| {
                let mut marks: Vec<char> = item.chars().filter(|it| it.is_alphanumeric()).collect();
                sort(&mut marks);
                marks
            };
            let mut items: Vec<_> = surplus.examples.iter().map(sorted).collect();
            sort(&mut items);
            items
        });
        // Where items share their characters, as permutations or boards do, that says nothing.
        missing == extra
            && !self.extra.is_repeat
            && missing.len() == self.missing.count
            && missing.iter().all(|marks| marks.first() != marks.last())
            && missing.windows(2).all(|pair| pair[0] != pair[1])
    }
}
