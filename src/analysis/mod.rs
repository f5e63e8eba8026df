//! What a run means: its recursions and their sizes, memo hits, repeated work, and a Hanoi game.
//!
//! Every command asks this module, so they all agree. Each fact is worked out once, when first asked for.

mod changes;
mod data;
mod expression;
mod frames;
mod game;
mod memo;
mod range;
mod recursion;
mod repeats;
mod search;
mod size;
mod substitution;
#[cfg(test)]
mod tests;
mod usage;

use std::sync::OnceLock;

use crate::tree::{Call, CallTree, Count, State};
pub(crate) use changes::{Change, PartChange, changes, effects, part_at};
pub(crate) use data::{Cell, Choice, Form, History, Instant, Picture, Tone};
pub(crate) use expression::Operand;
use frames::FramedCalls;
pub(crate) use game::{Game, IllegalLine};
use memo::MemoHits;
pub(crate) use range::ListRange;
use recursion::Cycle;
pub(crate) use recursion::{Recursion, heaviest_path};
use repeats::Repeats;
pub(crate) use search::{Ending, Search};
pub(crate) use size::{Descent, Feature, Size, is_reordering};
pub(crate) use substitution::Part;
pub(crate) use usage::{Purpose, Usage};

pub(crate) struct Analysis<'t> {
    pub tree: &'t CallTree,
    cycles: OnceLock<Vec<Cycle>>,
    first_function: OnceLock<Option<Cycle>>,
    framed_calls: OnceLock<FramedCalls>,
    memo_hits: OnceLock<MemoHits>,
    repeats: OnceLock<Repeats>,
    occurrences: OnceLock<Vec<Count>>,
    game: OnceLock<Option<Game>>,
    data_plans: OnceLock<Vec<Option<data::Plan>>>,
}

impl<'t> Analysis<'t> {
    pub fn of(tree: &'t CallTree) -> Self {
        Analysis {
            tree,
            cycles: OnceLock::new(),
            first_function: OnceLock::new(),
            framed_calls: OnceLock::new(),
            memo_hits: OnceLock::new(),
            repeats: OnceLock::new(),
            occurrences: OnceLock::new(),
            game: OnceLock::new(),
            data_plans: OnceLock::new(),
        }
    }

    /// The separate recursions of the run: first that which prints most, then that which calls most.
    pub fn recursions(&self) -> impl Iterator<Item = Recursion<'_>> {
        let cycles = self.cycles.get_or_init(|| Cycle::all(self.tree));
        cycles.iter().map(|cycle| Recursion::new(self, cycle))
    }

    /// The recursion that the run is about.
    pub fn recursion(&self) -> Option<Recursion<'_>> {
        self.recursions().next()
    }

    /// That recursion or, in a run that was too short to recurse, the first function that it called.
    pub fn recursion_or_first_function(&self) -> Option<Recursion<'_>> {
        self.recursion().or_else(|| {
            let first = self.first_function.get_or_init(|| Cycle::of_first_function(self.tree));
            Some(Recursion::new(self, first.as_ref()?))
        })
    }

    /// Present when the printed lines are Hanoi moves, whoever's program printed them.
    pub fn game(&self) -> Option<&Game> {
        self.game.get_or_init(|| Game::of(self)).as_ref()
    }

    /// How often a distinct call ran.
    pub fn occurrences(&self, call: Call<'_>) -> &Count {
        &self.occurrences.get_or_init(|| self.tree.occurrences())[call.id.index()]
    }

    /// The call's state, in which a hit in the program's own memo table is `Cached` too.
    /// Give the call its frame, if it has one, since equal calls may be a hit and a miss.
    #[inline]
    pub fn state(&self, call: Call<'_>) -> State {
        let hits = self.memo_hits();
        if !hits.is_empty() && hits.original(call).is_some() { State::Cached } else { call.state() }
    }

    /// For a call that a cache answered, the earlier call that did the work.
    pub fn original(&self, call: Call<'_>) -> Option<Call<'t>> {
        let (id, frame) = self.memo_hits().original(call)?;
        Some(self.tree.call(id).with_frame(frame))
    }

    /// The same without a look at the detail, so that a run and its snapshot are marked alike.
    pub fn original_by_results(&self, call: Call<'_>) -> Option<Call<'t>> {
        self.memo_hits().original_by_results(call.id).map(|id| self.tree.call(id))
    }

    /// Whether the call's function keeps its results in this variable.
    pub fn is_memo_table(&self, call: Call<'_>, variable: &str) -> bool {
        self.memo_hits().table_of(call) == Some(variable)
    }

    /// The positions of the parameters that the memo table of the call's function is keyed by.
    pub fn memo_key(&self, call: Call<'_>) -> Option<&[usize]> {
        self.memo_hits().key_of(call)
    }

    /// Whether a cache answered some call, or could have in a run where any subproblem came twice.
    pub fn is_memoised(&self) -> bool {
        self.memo_hits().has_look_up() || !self.cache_hits().is_zero()
    }

    /// Whether the run marked a call as cached, or its detail shows a table that answered one.
    pub fn shows_cache(&self) -> bool {
        self.memo_hits().has_declared || self.memo_hits().has_table()
    }

    /// How many calls a cache answered.
    pub fn cache_hits(&self) -> Count {
        let is_hit = |call: &Call<'_>| self.state(*call) == State::Cached;
        if self.memo_hits().is_empty() && !self.memo_hits().has_declared {
            return Count::ZERO;
        }
        let hits = self.tree.calls().filter(is_hit);
        let mut count = hits.fold(Count::ZERO, |sum, call| &sum + self.occurrences(call));
        // Detail may show a hit where the results alone do not.
        let more =
            self.detailed_calls().filter(|call| is_hit(call) && !is_hit(&call.with_frame(None)));
        count += more.count() as u64;
        count
    }

    /// Whether a second run of the call is wasted, so that memoising would save it.
    pub fn could_be_memoised(&self, call: Call<'_>) -> bool {
        call.has_result() && self.repeats().has(call.id)
    }

    /// How many calls only did again what an earlier call had done, which memoising would save.
    pub fn repeated_calls(&self) -> Count {
        if self.tree.has_only_distinct_calls() {
            return Count::ZERO;
        }
        let once = Count::from(1);
        let repeatable = self.tree.calls().filter(|&call| self.could_be_memoised(call));
        repeatable.fold(Count::ZERO, |sum, call| &sum + &(self.occurrences(call) - &once))
    }

    #[inline]
    fn memo_hits(&self) -> &MemoHits {
        self.memo_hits.get_or_init(|| MemoHits::find(self))
    }

    fn repeats(&self) -> &Repeats {
        self.repeats.get_or_init(|| Repeats::find(self))
    }
}
