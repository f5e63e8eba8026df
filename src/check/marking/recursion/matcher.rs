//! Decides whether two calls are the same recursion.
//!
//! They are if they make the same output and their calls can be paired so, where
//! - a call that makes no call needs no partner, since a guard or its caller can do its work;
//! - such a call may be the partner of one whose calls all make none, which moves the base case;
//! - calls that print are paired by their place in the output, and silent ones in any order.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::search::{Visits, is_within};
use super::sizes::shared_sizes;
use super::weighted::{Child, WeightedTree};
use crate::analysis::Size;
use crate::check::marking::Doubt;
use crate::check::marking::values::result_of;
use crate::tree::CallId;

/// The comparisons of two calls that may still be made.
pub(super) struct Budget(Cell<u64>);

impl Budget {
    pub fn new(comparisons: u64) -> Self {
        Budget(Cell::new(comparisons))
    }

    fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

/// Where the comparison of a recursion starts.
pub(super) enum Top {
    Call(CallId),
    /// The calls that one call makes, or might have made.
    Calls(Vec<Child>),
    Cells(Visits),
}

/// Whether the reference's tree and the submission's are the same from these tops down.
pub(super) fn matches(
    [expected, actual]: &[WeightedTree<'_>; 2],
    tops: &[Top; 2],
    budget: &Budget,
) -> Result<bool, Doubt> {
    let matcher = |sizes| Matcher::new(expected, actual, sizes, budget);
    match tops {
        &[Top::Call(root), Top::Call(other)] => {
            if !matcher(None).are_same(root, other)? {
                return Ok(false);
            }
            // Any two chains have the same shape, so only sizes tell a binary search from a linear one.
            let roots = (expected.call(root), actual.call(other));
            let shared = shared_sizes(expected.recursion, actual.recursion, roots);
            for &sizes in &shared {
                if matcher(Some(sizes)).are_same(root, other)? {
                    return Ok(true);
                }
            }
            Ok(shared.is_empty())
        }
        [Top::Calls(calls), Top::Calls(others)] => matcher(None).are_same_lists(calls, others),
        [Top::Cells(cells), Top::Cells(others)] => {
            Ok(is_within(cells, others) && is_within(others, cells))
        }
        _ => Ok(false),
    }
}

pub(super) struct Matcher<'s> {
    pub expected: &'s WeightedTree<'s>,
    pub actual: &'s WeightedTree<'s>,
    sizes: Option<(Size, Size)>,
    known: FxHashMap<(CallId, CallId), bool>,
    budget: &'s Budget,
}

/// Finds partners for the calls of one side among those of the other.
struct Pairing<'c> {
    seekers: &'c [CallId],
    others: &'c [CallId],
    is_seeker_expected: bool,
    taken_by: Vec<Option<usize>>,
    /// For each of `others`, the last search that tried to free it.
    tried_in: Vec<usize>,
    next: usize,
}

impl<'s> Matcher<'s> {
    pub fn new(
        expected: &'s WeightedTree<'s>,
        actual: &'s WeightedTree<'s>,
        sizes: Option<(Size, Size)>,
        budget: &'s Budget,
    ) -> Self {
        Matcher { expected, actual, sizes, known: FxHashMap::default(), budget }
    }

    pub fn are_same(&mut self, expected: CallId, actual: CallId) -> Result<bool, Doubt> {
        let is_same = self.same(expected, actual);
        self.conclude(is_same)
    }

    fn are_same_lists(&mut self, expected: &[Child], actual: &[Child]) -> Result<bool, Doubt> {
        let is_same = self.same_children(expected, actual);
        self.conclude(is_same)
    }

    /// The search gives up by finding no more partners, so only a success outlives the budget.
    fn conclude(&self, is_same: bool) -> Result<bool, Doubt> {
        if !is_same && self.budget.is_spent() {
            Err(Doubt::TooManyComparisons)
        } else {
            Ok(is_same)
        }
    }

    fn same(&mut self, expected: CallId, actual: CallId) -> bool {
        self.budget.0.set(self.budget.0.get().saturating_sub(1));
        let (height, actual_height) = (self.expected.height(expected), self.actual.height(actual));
        if height.abs_diff(actual_height) > 1
            || !self.have_same_task(expected, actual)
            || self.budget.is_spent()
        {
            return false;
        } else if height == 1 || actual_height == 1 {
            return height == actual_height
                || !self.expected.is_hit(expected) && !self.actual.is_hit(actual);
        } else if let Some(&is_same) = self.known.get(&(expected, actual)) {
            return is_same;
        }
        let children = (self.expected.children(expected), self.actual.children(actual));
        if !self.may_lack_hits((expected, actual), &children) {
            return false;
        }
        // The stack grows on the heap, so a depth of 200,000 is safe.
        let is_same = stacker::maybe_grow(128 << 10, 8 << 20, || {
            self.same_children(&children.0, &children.1)
        });
        self.known.insert((expected, actual), is_same);
        is_same
    }

    /// A program that looks in its cache before it calls has no hits, and so looks like a chain. It
    /// is told from a chain that carries a running total by returning the reference's results.
    fn may_lack_hits(
        &self,
        (expected, actual): (CallId, CallId),
        children: &(Vec<Child>, Vec<Child>),
    ) -> bool {
        let has_hit = |tree: &WeightedTree<'_>, children: &[Child]| {
            children.iter().any(|child| tree.is_hit(child.id))
        };
        self.expected.is_memoised() == self.actual.is_memoised()
            || !has_hit(self.expected, &children.0) && !has_hit(self.actual, &children.1)
            || result_of(self.expected.call(expected)) == result_of(self.actual.call(actual))
    }

    /// Whether two calls make as much output, and are given problems of one size.
    pub fn have_same_task(&self, expected: CallId, actual: CallId) -> bool {
        let totals = self.expected.recursion.totals();

        // In a binary search, the middle item may go to either half.
        let slack = self
            .sizes
            .is_some_and(|(one, other)| one.is_extent() && other.is_extent() && totals.is_chain());
        let is_close = |(one, other): (i64, i64)| one.abs_diff(other) <= u64::from(slack);
        self.expected.weight(expected) == self.actual.weight(actual)
            && self.sizes_of(expected, actual).is_none_or(is_close)
    }

    pub fn sizes_of(&self, expected: CallId, actual: CallId) -> Option<(i64, i64)> {
        let (expected_size, actual_size) = self.sizes?;
        expected_size.of(self.expected.call(expected)).zip(actual_size.of(self.actual.call(actual)))
    }

    fn same_children(&mut self, expected: &[Child], actual: &[Child]) -> bool {
        let split = |tree: &WeightedTree<'_>, children: &[Child]| -> (Vec<Child>, Vec<CallId>) {
            let (printing, silent): (Vec<Child>, Vec<Child>) =
                children.iter().partition(|child| tree.weight(child.id) > 0);
            (printing, silent.iter().map(|child| child.id).collect())
        };
        let (expected_printing, expected_silent) = split(self.expected, expected);
        let (actual_printing, actual_silent) = split(self.actual, actual);
        // If each side's calls can all get partners, then both sides' can at once (Mendelsohn and Dulmage).
        self.same_in_order(&expected_printing, &actual_printing)
            && self.finds_partners(&expected_silent, &actual_silent, true)
            && self.finds_partners(&actual_silent, &expected_silent, false)
    }

    fn same_in_order(&mut self, expected: &[Child], actual: &[Child]) -> bool {
        let at = |children: &[Child], offset| {
            children
                .binary_search_by_key(&offset, |child| child.offset)
                .ok()
                .map(|index| children[index].id)
        };
        let is_placed = |child: &Child| {
            self.actual.height(child.id) == 1 || at(expected, child.offset).is_some()
        };
        actual.iter().all(is_placed)
            && expected.iter().all(|child| match at(actual, child.offset) {
                Some(partner)
                    if self.actual.height(partner) > 1 || self.expected.height(child.id) > 1 =>
                {
                    self.same(child.id, partner)
                }
                _ => self.expected.height(child.id) == 1,
            })
    }

    fn finds_partners(
        &mut self,
        calls: &[CallId],
        others: &[CallId],
        is_seeker_expected: bool,
    ) -> bool {
        let tree = if is_seeker_expected { self.expected } else { self.actual };
        let seekers: Vec<CallId> =
            calls.iter().copied().filter(|&id| tree.height(id) > 1).collect();
        let (taken_by, tried_in) = (vec![None; others.len()], vec![usize::MAX; others.len()]);
        let mut pairing =
            Pairing { seekers: &seekers, others, is_seeker_expected, taken_by, tried_in, next: 0 };
        seekers.len() <= others.len()
            && (0..seekers.len()).all(|seeker| self.assign(&mut pairing, seeker, seeker))
    }

    /// Gives `seeker` a free partner, or one whose holder can be given another.
    fn assign(&mut self, pairing: &mut Pairing<'_>, seeker: usize, search: usize) -> bool {
        let (count, next) = (pairing.others.len(), pairing.next);
        for takes_from_others in [false, true] {
            for other in (next..count).chain(0..next) {
                let holder = pairing.taken_by[other];
                let (one, another) = (pairing.seekers[seeker], pairing.others[other]);
                let (expected, actual) =
                    if pairing.is_seeker_expected { (one, another) } else { (another, one) };
                if holder.is_some() != takes_from_others
                    || pairing.tried_in[other] == search
                    || !self.same(expected, actual)
                {
                    continue;
                }
                pairing.tried_in[other] = search;
                if holder.is_none_or(|holder| {
                    stacker::maybe_grow(128 << 10, 8 << 20, || self.assign(pairing, holder, search))
                }) {
                    (pairing.taken_by[other], pairing.next) = (Some(seeker), other + 1);
                    return true;
                }
            }
        }
        false
    }
}
