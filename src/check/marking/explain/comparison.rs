//! Decides what a comparison of the two runs, call by call, can be trusted to show.
//!
//! The first difference is the bug only if the submission means to recurse as the reference does.
//! Where any recursion is allowed, it may as well be another design, which has its bug elsewhere.

use rustc_hash::FxHashSet;

use super::bug::{Bug, Divergence};
use super::hanoi::SparePeg;
use super::lockstep::{Lockstep, Pair, Progress};
use super::translation::{Side, Translation, fixed_call_count};
use super::{Explanation, gathered, meaning, results, state, wording};
use crate::analysis::{Analysis, Recursion};
use crate::check::marking::Order;
use crate::check::marking::answer::{Unpaired, WrongAnswer};
use crate::check::marking::frames::{framed, is_asked_for, path_to};
use crate::check::marking::reference::{Answer, Reference};
use crate::check::marking::values::{differing_positions, result_of, spelt_like};
use crate::text::{Lang, printable};
use crate::tree::{Call, CallTree, Event, Step, Walk};

/// Fewer pairs than this may agree by chance, on the way down to the first base case.
const FEWEST_AGREEING: usize = 3;

pub(super) struct Comparison<'a> {
    reference: &'a Reference<'a>,
    lockstep: Lockstep<'a>,
    progress: Progress<'a>,
    /// The answer is right but for its order.
    is_reordered: bool,
}

impl<'a> Comparison<'a> {
    /// `None` unless both runs start on the same problem, with functions that should do the same.
    /// Of the ways to pair their parameters, the one that keeps them together longest is taken.
    pub fn of(
        reference: &'a Reference<'a>,
        run: &'a Analysis<'a>,
        is_reordered: bool,
    ) -> Option<Self> {
        // A call whose line or result has another order inside would be taken for the bug.
        if reference.order() == Order::Sets {
            return None;
        }
        let starts = starting_calls(&reference.analysis, run)?;
        let games = reference.games(run);
        let has_unreadable_moves = matches!(reference.answer(), Answer::Moves(_))
            && games.is_none()
            && !starts[1].0.totals().prints.is_zero();
        if has_unreadable_moves {
            return None;
        }
        let translations = Translation::all(starts, games, SparePeg::of(starts[0].0));
        let walks = translations.into_iter().map(|translation| {
            let lockstep = Lockstep::new(translation, reference);
            let progress = lockstep.first_divergence();
            (lockstep, progress)
        });
        let (lockstep, progress) = walks.rev().max_by_key(|(lockstep, progress)| {
            let Progress { path, visited } = progress;
            let support = lockstep.translation.support();
            (path.is_empty(), support, visited.len(), agreeing_arguments(&lockstep.translation))
        })?;
        let is_given = meaning::is_given(reference, &lockstep.translation)
            && meaning::has_known_order(reference, &lockstep.translation);
        is_given.then_some(Comparison { reference, lockstep, progress, is_reordered })
    }

    pub fn explain(
        &self,
        wrong: &WrongAnswer,
        unpaired: Option<&Unpaired>,
        lang: Lang,
    ) -> Option<Explanation<'a>> {
        let wrong_result = results::first_wrong(self.reference, &self.lockstep);
        let named = wrong_result.as_ref().and_then(|pair| {
            let divergence = Divergence::new(&self.lockstep, pair)?;
            let bug = divergence.result_bug()?;
            Some(self.showing(pair, &bug, divergence.line_of(&bug), lang))
        });
        let in_the_calls = || {
            self.named_divergence(lang)
                .or_else(|| {
                    gathered::explain(self.reference, &self.lockstep, wrong, unpaired, lang)
                })
                .or_else(|| self.described_divergence(lang))
        };
        named.or_else(in_the_calls).or_else(|| {
            let Pair { expected, actual, .. } = wrong_result?;
            let shown = |call: Call<'_>| Some(call.returns()?.shown(40).into_owned());
            let (call, path) =
                (actual.label(), path_to(self.lockstep.translation.actual.tree, actual));
            let given = shown(actual)?;
            let expected = spelt_like(&shown(expected)?, &given);
            let bug = Bug::FirstWrongResult { call, expected, actual: given };
            let line = actual.ending_line().filter(|_| actual.is_leaf());
            Some(Explanation { line, path, ..Explanation::of(&bug, lang) })
        })
    }

    fn named_divergence(&self, lang: Lang) -> Option<Explanation<'a>> {
        let (translation, path) = (&self.lockstep.translation, &self.progress.path);
        let last = path.last().filter(|&last| self.has_same_design(last))?;
        let is_sure = |bug: &Bug, pair: &Pair<'a>| {
            (bug.is_in_every_call() || state::agrees(translation, pair))
                && (!self.is_reordered || self.is_hanoi() || bug.can_only_reorder())
        };
        // The same code runs at every level, so a caller may show more plainly what went wrong.
        path.iter().rev().find_map(|pair| {
            let divergence = Divergence::new(&self.lockstep, pair)?;
            let bug = divergence.bug().filter(|bug| is_sure(bug, pair))?;
            let shown = if bug.is_about_results() { pair } else { last };
            let mut explanation = self.showing(shown, &bug, divergence.line_of(&bug), lang);
            explanation.sentences.extend(
                state::differing_local(pair, self.lockstep.order).map(|it| it.describe(lang)),
            );
            Some(explanation)
        })
    }

    /// The first variable or call that differs, which may be only the effect of the bug.
    fn described_divergence(&self, lang: Lang) -> Option<Explanation<'a>> {
        let (translation, path) = (&self.lockstep.translation, &self.progress.path);
        let last = path.last().filter(|&last| !self.is_reordered && self.has_same_design(last))?;
        if let Some((bug, call, line)) = state::first_difference(translation, &self.progress) {
            let path = path_to(translation.actual.tree, call);
            return Some(Explanation { line, path, ..Explanation::of(&bug, lang) });
        }
        let divergence = Divergence::new(&self.lockstep, last)?;
        // A search may rightly give up sooner or later than the reference's, on calls that find nothing.
        let bug = divergence.unpartnered_call(self.reference.allows_any_recursion())?;
        Some(self.showing(last, &bug, divergence.line_of(&bug), lang))
    }

    fn showing(
        &self,
        pair: &Pair<'a>,
        bug: &Bug,
        line: Option<u32>,
        lang: Lang,
    ) -> Explanation<'a> {
        let path = path_to(self.lockstep.translation.actual.tree, pair.actual);
        let exhibit = wording::show_divergence(&self.lockstep, &path, pair, lang);
        Explanation { line, path, exhibit, ..Explanation::of(bug, lang) }
    }

    fn is_hanoi(&self) -> bool {
        self.reference.analysis.game().is_some()
    }

    /// Whether a difference from the reference's calls is a mistake, and not another way.
    fn has_same_design(&self, pair: &Pair<'a>) -> bool {
        if !self.reference.allows_any_recursion() || self.is_hanoi() {
            return true;
        }
        let translation = &self.lockstep.translation;
        let [expected, actual] = [translation.expected, translation.actual].map(fixed_call_count);
        let has_partners = self.progress.visited.len() >= FEWEST_AGREEING || pair.partners > 0;
        translation.has_same_results()
            && (pair.has_same_calls
                || translation.loops_alike(self.reference)
                    && (expected == actual && has_partners || self.differs_in_one_argument(pair)))
    }

    /// Whether the two make as many calls, which differ in one parameter alone, while another tells them apart.
    fn differs_in_one_argument(&self, pair: &Pair<'a>) -> bool {
        let [expected, actual] = [(Side::Expected, pair.expected), (Side::Actual, pair.actual)]
            .map(|(side, call)| {
                let calls = self.lockstep.calls_of(side, call).into_iter();
                calls
                    .map(|(_, callee)| self.lockstep.translation.key(side, callee))
                    .collect::<Vec<_>>()
            });
        let ([first, second, ..], true) = (&actual[..], expected.len() == actual.len()) else {
            return false;
        };
        let differing =
            expected.iter().zip(&actual).flat_map(|(one, other)| differing_positions(one, other));
        let differing: FxHashSet<usize> = differing.collect();
        differing.len() == 1
            && differing_positions(first, second).iter().any(|it| !differing.contains(it))
    }
}

/// The reference's outermost call and the submission's that are to be compared, each with its
/// recursion. Where both make several, these are the first two that differ in what they give.
fn starting_calls<'a>(
    reference: &'a Analysis<'a>,
    run: &'a Analysis<'a>,
) -> Option<[(Recursion<'a>, Call<'a>); 2]> {
    let has_several = [reference, run].iter().all(|side| side.tree.roots().nth(1).is_some());
    let differing = reference.tree.roots().zip(run.tree.roots()).find(|&(expected, actual)| {
        has_several
            && (result_of(expected) != result_of(actual)
                || !printed(reference.tree, expected).eq(printed(run.tree, actual)))
    });
    let start = |side: &'a Analysis<'a>, root: Option<Call<'a>>| {
        let Some(root) = root else {
            let main = side.recursion_or_first_function()?;
            return Some((main, framed(side.tree, main.root())));
        };
        let mut recursions = side.recursions().chain(side.recursion_or_first_function());
        Some((recursions.find(|it| it.root().function_id() == root.function_id())?, root))
    };
    let (expected, actual) = differing.unzip();
    Some([start(reference, expected)?, start(run, actual)?])
}

/// What a call prints, without its spaces.
fn printed<'a>(tree: &'a CallTree, call: Call<'a>) -> impl Iterator<Item = char> + 'a {
    let steps: &[Step] = if call.is_silent() { &[] } else { call.steps() };
    let texts = Walk::new(tree, steps).filter_map(|event| match event {
        Event::Text(step) => step.line(),
        _ => None,
    });
    texts.flat_map(|text| tree.text(text).chars()).filter(|character| !character.is_whitespace())
}

/// Two parameters can start equal by chance, as 3 disks and peg 3 do. The next calls tell them apart.
fn agreeing_arguments(translation: &Translation<'_>) -> usize {
    let first_calls = |side| {
        let recursion = translation.recursion(side);
        let calls = std::iter::successors(Some(translation.root(side)), move |&call| {
            recursion.children(call).next()
        });
        calls.take(8).flat_map(move |call| translation.key(side, call))
    };
    let pairs = first_calls(Side::Expected).zip(first_calls(Side::Actual));
    pairs.filter(|(expected, actual)| expected == actual).count()
}

/// A recursion that is right in itself, but is started on a problem that the reference meets lower down.
pub(super) fn wrong_first_call(reference: &Reference<'_>, run: &Analysis<'_>) -> Option<Bug> {
    let expected = reference.analysis.recursion_or_first_function()?;
    let actual = run.recursion_or_first_function()?;
    let is_twin = |one: Call<'_>, other: Call<'_>| {
        one.args().eq(other.args())
            && one.returns() == other.returns()
            && one.totals().prints == other.totals().prints
            && one.totals().calls == other.totals().calls
            && printed(expected.tree, one).eq(printed(actual.tree, other))
    };
    let is_below = |outer: Recursion<'_>, call: Call<'_>| call.id != outer.root().id;
    let has_twin = expected.calls().any(|it| is_below(expected, it) && is_twin(it, actual.root()))
        || actual.calls().any(|it| is_below(actual, it) && is_twin(expected.root(), it));
    // Of several outermost calls, the largest need not be the one that starts the work.
    if [expected, actual].iter().any(|it| it.roots().len() > 1)
        || reference.case.call.as_ref().is_some_and(|asked| is_asked_for(actual.root(), asked))
        || expected.root().args().eq(actual.root().args())
        // A caller that works on the result may rightly start elsewhere.
        || [expected, actual].iter().any(|it| !meaning::gives_the_answer(reference, it.tree, it.root()))
            && reference.allows_any_recursion()
        || !has_twin
    {
        return None;
    }
    let args: Vec<_> = expected.root().args().map(|arg| arg.shown(Call::VALUE_COLUMNS)).collect();
    let expected = format!("{}({})", printable(&actual.root().function().name), args.join(","));
    Some(Bug::WrongFirstCall { expected, actual: actual.root().label() })
}
