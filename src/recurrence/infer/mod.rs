//! Finds the recurrence in a call tree, knowing nothing of the algorithm that made it.
//!
//! One tree fits many false rules. So the source proposes and further runs refute: a rule is confirmed
//! only when runs at other sizes and with other data all obey it, leave no rival, and have reached
//! every recursive call and every `return`.
//!
//! `search` tries each kind of rule. It asks `plan` which calls to make and `study` to make them.
//! `tally` counts each call, and `observe` turns the counts into equations.

mod contest;
mod cost;
mod coverage;
mod exact;
mod family;
mod fit;
mod inputs;
mod memoised;
mod observe;
mod pattern;
mod plan;
mod returns;
mod rule;
mod runs;
mod search;
mod standing;
mod study;
mod tally;
#[cfg(test)]
mod tests;
mod textbook;
mod two_sizes;
mod worst;

use num_bigint::BigInt;

pub(super) use exact::OUTER_SIZE;
pub(super) use family::Family;
pub(super) use fit::Fit;
pub(super) use observe::{Observation, Observations, Part};
pub(super) use rule::{Doubt, Form, InferredRule, NoRule, WorstCase};
pub(crate) use runs::Rerun;

use super::formula::Expr;
use super::growth::Order;
use crate::analysis::{Analysis, Recursion};
use crate::tree::{Call, End, State};
use search::RuleSearch;
use study::{Start, Study};

/// What a recurrence counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    Prints,
    Calls,
    /// Calls and passes through loops.
    Work,
    Returns,
}

impl Quantity {
    /// Whether it measures how long the code runs.
    pub(super) fn is_effort(self) -> bool {
        matches!(self, Quantity::Calls | Quantity::Work)
    }

    pub(super) fn of(self, call: Call<'_>) -> Option<BigInt> {
        match self {
            Quantity::Prints => Some(call.totals().prints.to_big().into()),
            Quantity::Calls => Some(call.totals().calls.to_big().into()),
            Quantity::Work => tally::total_work(call),
            Quantity::Returns => call.returns()?.big_integer(),
        }
    }
}

/// Who will read the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    /// JSON counts lines where the calls print and else calls, and always writes F.
    Program,
    /// A person is led by the work where that grows faster than the calls.
    Person,
    /// The same, beside a tree, where further runs are made only if the subject's own says too little.
    Glance,
}

/// What is counted, and the letters that it is written with.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub quantity: Quantity,
    reader: Reader,
}

impl Terms {
    const MOST_FUNCTIONS: usize = 8;

    /// A count of calls is T, so that nobody takes F(3) for the result of `fib(3)`. H is left out,
    /// since it is the harmonic numbers.
    pub fn letter(self, function: usize) -> &'static str {
        match self.quantity.is_effort() && self.reader != Reader::Program {
            true => ["T", "U", "V", "W", "X", "Y", "Z", "Q"][function],
            false => ["F", "G", "J", "K", "L", "M", "P", "Q"][function],
        }
    }

    pub fn term(self, function: usize, argument: impl Into<Expr>) -> Expr {
        Expr::term(self.letter(function), argument)
    }
}

pub(super) struct Inference<'t> {
    pub analysis: &'t Analysis<'t>,
    pub terms: Terms,
    pub family: Family,
    pub observations: Option<Observations>,
    pub verdict: Result<InferredRule, NoRule>,
    /// Whether the code could be run again.
    pub was_rerun: bool,
    /// The subject's run is enough by itself: integers alone steer it, and it reached all of the code.
    pub is_ample: bool,
    /// Calls are counted only because no rule was found for the work.
    pub omits_loops: bool,
}

fn grows_faster(order: &Order, other: &Order) -> bool {
    order.growth.compare(&other.growth).is_gt()
}

/// `None` if no call was traced.
pub(super) fn infer<'t>(
    analysis: &'t Analysis<'t>,
    rerun: Option<&'t dyn Rerun>,
    quantity: Option<Quantity>,
    reader: Reader,
) -> Option<Inference<'t>> {
    let tree = analysis.tree;
    let mut rerun = rerun.filter(|_| tree.info.end != End::Runaway);
    if reader == Reader::Glance && rerun.is_some_and(|it| !it.is_cheap()) {
        let alone = infer(analysis, None, quantity, reader)?;
        if alone.is_ample || !tree.is_finished() {
            return Some(alone);
        }
    }
    let mut start = rerun.take().and_then(|rerun| Start::of(analysis, rerun));
    let depth = tree.totals().depth;
    let larger = start
        .as_ref()
        .filter(|it| depth <= 2 && it.can_grow(analysis))
        .and_then(|it| it.larger_run(depth));
    let larger_analysis = larger.as_ref().map(|(tree, _)| Analysis::of(tree));
    let model = larger_analysis.as_ref().unwrap_or(analysis).recursion_or_first_function()?;
    if let Some((start, (_, call))) = start.as_mut().zip(larger.as_ref()) {
        start.call = call.clone();
    }
    let mut study = Study::new(analysis, Family::of(model), start);
    larger_analysis.iter().for_each(|larger| study.coverage.add(larger, &study.family));
    let prints = [tree, model.tree]
        .iter()
        .any(|tree| tree.roots().any(|root| !root.totals().prints.is_zero()));
    let mut inferrer = Inferrer { study, model, reader, prints };
    Some(match (quantity, reader) {
        (Some(quantity), _) => inferrer.count(quantity, true),
        (None, Reader::Program) => {
            inferrer.count(if prints { Quantity::Prints } else { Quantity::Calls }, true)
        }
        (None, _) => inferrer.most_telling(),
    })
}

struct Inferrer<'t, 'm> {
    study: Study<'t>,
    model: Recursion<'m>,
    reader: Reader,
    prints: bool,
}

impl<'t> Inferrer<'t, '_> {
    fn search(&mut self, quantity: Quantity, makes_runs: bool) -> RuleSearch<'_, 't> {
        let terms = Terms { quantity, reader: self.reader };
        RuleSearch { study: &mut self.study, model: self.model, terms, makes_runs }
    }

    /// The work if it outgrows the calls, else the printed lines if they have an exact rule, else the calls.
    fn most_telling(&mut self) -> Inference<'t> {
        let (model, is_game) = (self.model, self.study.analysis.game().is_some());
        // A loop that the subject's own data never entered may show in a further run.
        if let Some(&measure) = model.sizes().first().filter(|_| !model.analysis.is_memoised()) {
            self.search(Quantity::Calls, true).take_first_look(measure);
        }
        let order = |inference: &Inference<'_>| {
            inference.verdict.as_ref().ok().filter(|it| !it.is_thin)?.order.clone()
        };
        let (mut fallback, mut omits_loops) = (None, false);
        if self.study.coverage.has_loops && !is_game {
            let work = self.count(Quantity::Work, true);
            match order(&work)
                .map(|order_of_work| (order_of_work, order(&self.count(Quantity::Calls, false))))
            {
                Some((of_work, Some(of_calls))) if grows_faster(&of_work, &of_calls) => {
                    return work;
                }
                Some((_, None)) => fallback = Some(work),
                Some(_) => {}
                // A loop that makes a call in each pass adds nothing to the growth.
                None => {
                    let calls = work.top().and_then(|top| Quantity::Calls.of(top));
                    omits_loops = work.own_total() > calls.map(|calls| calls * 2);
                }
            }
        }
        let is_exact = |inference: &Inference<'_>| {
            inference.verdict.as_ref().is_ok_and(|it| it.worst_case.is_none())
        };
        let lines = self
            .prints
            .then(|| self.count(Quantity::Prints, false))
            .filter(|it| is_exact(it) || is_game);
        let lines =
            lines.map(|_| self.count(Quantity::Prints, true)).filter(|it| is_exact(it) || is_game);
        lines.or(fallback).unwrap_or_else(|| {
            let calls = self.count(Quantity::Calls, true);
            Inference { omits_loops: omits_loops && calls.verdict.is_ok(), ..calls }
        })
    }

    fn count(&mut self, quantity: Quantity, makes_runs: bool) -> Inference<'t> {
        let obstacle = self.obstacle(quantity);
        let mut search = self.search(quantity, makes_runs);
        let (observations, verdict) = match obstacle {
            Some(obstacle) => (None, Err(obstacle)),
            None => search.find(),
        };
        let (terms, has_data) = (search.terms, search.has_data());
        let is_plain_count = observations.as_ref().is_some_and(|it| search.is_plain_count(it));
        let Study { analysis, family, further, coverage, .. } = &self.study;
        let is_ample = verdict.as_ref().is_ok_and(|rule| {
            let is_firm =
                |fit: &Fit| fit.rival.is_none() && (fit.spare_rows >= 3 || !coverage.has_loops);
            !has_data
                && (is_plain_count || analysis.game().is_some())
                && !rule.is_thin
                && rule.doubt.is_none()
                && family.divides().is_some()
                && !rule.fits().is_empty()
                && rule.fits().iter().all(is_firm)
        });
        let was_rerun = further.as_ref().is_some_and(|further| !further.runs.is_empty());
        Inference {
            analysis,
            terms,
            family: family.clone(),
            observations,
            verdict,
            was_rerun,
            is_ample,
            omits_loops: false,
        }
    }

    fn obstacle(&self, quantity: Quantity) -> Option<NoRule> {
        let (tree, family) = (self.study.analysis.tree, &self.study.family);
        let mut returned = tree.calls().filter(|call| call.state() == State::Returned).peekable();
        match quantity {
            _ if returned.peek().is_none() => Some(NoRule::NothingReturned),
            Quantity::Prints if !self.prints => Some(NoRule::NothingToCount),
            Quantity::Work if tree.detail().is_empty() => Some(NoRule::NothingToCount),
            Quantity::Returns if !returned.any(|call| quantity.of(call).is_some()) => {
                Some(NoRule::NothingToCount)
            }
            _ if !family.is_recursive => Some(NoRule::NoRecursion),
            _ if family.functions.len() > Terms::MOST_FUNCTIONS => {
                Some(NoRule::NoPattern(Vec::new()))
            }
            _ => None,
        }
    }
}

impl Inference<'_> {
    /// The subject's own call, if it returned.
    pub fn top(&self) -> Option<Call<'_>> {
        self.family.top(self.analysis.tree).filter(|call| call.state() == State::Returned)
    }

    /// The library calls and copies whose work is left out. A look into a memo table hides none.
    pub fn uncounted(&self) -> Vec<String> {
        let has_memo = self.analysis.is_memoised();
        let all = self.family.functions[0].facts.uncounted.iter();
        let all = all.filter(|_| self.terms.quantity.is_effort());
        all.filter(|name| !(has_memo && name.contains(" in "))).cloned().collect()
    }

    /// The other traced functions that the family calls, whose calls a count of calls takes in.
    pub fn counted_helpers(&self) -> Vec<&str> {
        let (tree, mut names) = (self.analysis.tree, Vec::new());
        if self.terms.quantity == Quantity::Calls
            && tree.functions().len() > self.family.functions.len()
        {
            let own = tree.calls().filter(|&call| self.family.index(call).is_some());
            for helper in own.flat_map(Call::children).filter(|&it| self.family.index(it).is_none())
            {
                let name = helper.function().name.as_str();
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
        names
    }

    pub fn own_size(&self) -> Option<i64> {
        self.observations.as_ref()?.measure.of(self.top()?)
    }

    pub fn own_total(&self) -> Option<BigInt> {
        self.terms.quantity.of(self.top()?)
    }
}
