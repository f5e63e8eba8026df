//! Rules in two sizes, as for binomial coefficients, paths in a grid and common subsequences.

use std::collections::BTreeMap;
use std::mem::discriminant;

use super::Terms;
use super::observe::TalliedRun;
use super::rule::{Form, InferredRule, WorstCase};
use super::runs::Purpose;
use super::search::RuleSearch;
use crate::analysis::{Descent, Feature, Recursion, Size};
use crate::recurrence::formula::{Bound, Expr, Operation, n};
use crate::recurrence::growth::{Growth, Order};
use num_traits::ToPrimitive;
use tiny_sort::stable::{sort, sort_by_key};

type Point = [i64; 2];

/// No rule steps back further than this.
const LONGEST_STEP: i64 = 3;
const LARGEST_SIZE: i64 = 120;

pub(super) fn m() -> Expr {
    Expr::Symbol('m')
}

/// Pairs of sizes that never rise, and that follow different arguments. The likeliest come first.
pub(super) fn pairs(recursion: Recursion<'_>) -> Vec<[Size; 2]> {
    let (changing, root) = (recursion.changing_params(), recursion.root());
    let moved_by = |size: &Size| {
        let moving: Vec<usize> = changing.iter().copied().filter(|&at| size.uses(at)).collect();
        let is_plain = !matches!(size.plus, Some(Feature::Smaller(..))) && size.of(root) > Some(0);
        if let ([at], true) = (&moving[..], is_plain) { Some(*at) } else { None }
    };
    let sizes: Vec<_> = recursion
        .all_sizes(Descent::Sometimes)
        .into_iter()
        .filter_map(|it| Some((moved_by(&it)?, it)))
        .take(8)
        .collect();
    let mut pairs = Vec::new();
    for (index, &(at, later)) in sizes.iter().enumerate() {
        for &(other, earlier) in sizes[..index].iter().filter(|(other, _)| *other != at) {
            let shares = |position| earlier.uses(position) && later.uses(position);
            let pair = if other < at { [earlier, later] } else { [later, earlier] };
            // Two indexes into two lists go with the lists in the same order.
            let is_crossed =
                pair[0].plus.map(Feature::positions) > pair[1].plus.map(Feature::positions);
            // In a square grid its length would do for either side, but is only one of them.
            let [first, second] = pair.map(|size| size.plus.as_ref().map(discriminant));
            let is_shared = (0..root.arg_ids().len()).any(shares);
            pairs.push(((is_shared, first != second, is_crossed), pair));
        }
    }
    sort_by_key(&mut pairs, |&(faults, _)| faults);
    pairs.into_iter().map(|(.., pair)| pair).take(3).collect()
}

struct Row {
    at: Point,
    /// How far each callee is below it.
    steps: Vec<Point>,
    own: u64,
    total: u128,
    /// The run and the root of the further call that it is, if it is one.
    input: Option<(usize, usize)>,
}

#[derive(Clone, Copy)]
enum BaseCase {
    AtMost(usize, i64),
    /// The first size is no larger than the second.
    Diagonal,
    /// The goal of a walk through a grid, whose other edges end a call only once they are passed.
    Corner(Point),
}

impl BaseCase {
    fn holds(self, at: Point) -> bool {
        match self {
            BaseCase::AtMost(axis, limit) => at[axis] <= limit,
            BaseCase::Diagonal => at[0] <= at[1],
            BaseCase::Corner(corner) => at == corner,
        }
    }

    /// With `=` where no call went past the edge.
    fn written(self, rows: &[Row]) -> Expr {
        let (left, right, is_passed) = match self {
            BaseCase::AtMost(axis, limit) => (
                [m(), n()][axis].clone(),
                limit.into(),
                rows.iter().any(|row| row.at[axis] < limit),
            ),
            BaseCase::Corner([first, second]) => {
                let pair = |items: [Expr; 2]| Expr::List(items.into()).apply(Operation::Brackets);
                (pair([m(), n()]), pair([first.into(), second.into()]), false)
            }
            BaseCase::Diagonal => (m(), n(), rows.iter().any(|row| row.at[0] < row.at[1])),
        };
        left.related(if is_passed { '≤' } else { '=' }, right)
    }
}

fn rows_of(runs: &[TalliedRun<'_>], sizes: [Size; 2], ends_vary: bool) -> Option<Vec<Row>> {
    let mut rows = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let [first, second] = sizes.map(|size| run.sizes(size, ends_vary && index > 0));
        let point = |at: usize| Some([first[at]?, second[at]?]);
        for (at, tally) in
            run.tallies.iter().enumerate().filter(|(_, it)| it.purpose != Purpose::Coverage)
        {
            let here = point(at)?;
            let step = |callee| point(callee).map(|there| [here[0] - there[0], here[1] - there[1]]);
            let steps = tally.callees().map(step).collect::<Option<_>>()?;
            let (own, total) = (tally.own(), tally.total.to_u128()?);
            rows.push(Row {
                at: here,
                steps,
                own,
                total,
                input: (tally.is_outermost && index > 0).then_some((index, tally.root)),
            });
        }
    }
    Some(rows)
}

/// Whether some call branches in both sizes, and no call steps far in either.
fn takes_short_steps(rows: &[Row]) -> bool {
    let is_step =
        |step: &Point| step.iter().all(|it| (0..=LONGEST_STEP).contains(it)) && *step != [0, 0];
    let branches = |Row { steps, .. }: &Row| {
        let moves = |axis: usize| steps.iter().any(|step| step[axis] > 0);
        moves(0) && moves(1) && steps.iter().any(|step| *step != steps[0])
    };
    rows.iter().flat_map(|row| &row.steps).all(is_step) && rows.iter().any(branches)
}

impl RuleSearch<'_, '_> {
    pub(super) fn in_two_sizes(&mut self, pair: [Size; 2]) -> Option<InferredRule> {
        let (terms, ends_vary) = (self.terms, !self.study.is_direct());
        let runs = self.study.tallied(terms.quantity);
        if !is_plausible(&runs, pair, ends_vary) {
            return None;
        }
        if let Some(plan) = self.plan(&pair) {
            let own = pair.map(|size| size.of(self.model.root()).unwrap_or(0));
            self.study.make(plan.pairs(own));
        }
        let runs = self.study.tallied(terms.quantity);
        let (mut rule, worst_input) = rule(terms, &runs, pair, ends_vary)?;
        if let Some(worst_case) = &mut rule.worst_case {
            worst_case.input = Some(self.study.probe_of(worst_input?)?.call.to_string());
        }
        Some(rule)
    }
}

/// Whether further runs in these two sizes are worth making.
fn is_plausible(runs: &[TalliedRun<'_>], sizes: [Size; 2], ends_vary: bool) -> bool {
    rows_of(runs, sizes, ends_vary).is_some_and(|rows| takes_short_steps(&rows))
}

/// The rule, which is a worst case if some calls do less, and a further call that meets it. `None` if
/// any call does more.
fn rule(
    terms: Terms,
    runs: &[TalliedRun<'_>],
    sizes: [Size; 2],
    ends_vary: bool,
) -> Option<(InferredRule, Option<(usize, usize)>)> {
    let rows = rows_of(runs, sizes, ends_vary)?;
    let Row { steps, own, .. } = rows.iter().max_by_key(|row| row.steps.len())?;
    if !takes_short_steps(&rows) {
        return None;
    }
    let recursive = || rows.iter().filter(|row| !row.steps.is_empty());
    let least = |axis: usize| recursive().map(|row| row.at[axis]).min();
    let corner = [least(0)?, least(1)?];
    let edge = |axis: usize| BaseCase::AtMost(axis, corner[axis] - 1);
    let mut cases = vec![BaseCase::Diagonal, edge(0), edge(1), BaseCase::Corner(corner)];
    cases.retain(|case| !recursive().any(|row| case.holds(row.at)));
    // A case is left out if the others already end every call that it ends.
    for index in (0..cases.len()).rev() {
        let is_ended =
            |row: &Row| (0..cases.len()).any(|it| it != index && cases[it].holds(row.at));
        if rows.iter().filter(|row| cases[index].holds(row.at)).all(is_ended) {
            cases.remove(index);
        }
    }
    let is_base = |at: Point| cases.iter().any(|case| case.holds(at));
    let base = rows.iter().filter(|row| is_base(row.at)).map(|row| row.total).max()?;
    let mut values: BTreeMap<Point, u128> = BTreeMap::new();
    let reach =
        |axis: usize| rows.iter().map(|row| row.at[axis]).max().unwrap_or(0).min(LARGEST_SIZE);
    for at in (-LONGEST_STEP..=reach(0))
        .flat_map(|first| (-LONGEST_STEP..=reach(1)).map(move |second| [first, second]))
    {
        let callee =
            |step: &Point| values.get(&[at[0] - step[0], at[1] - step[1]]).copied().unwrap_or(base);
        let value = if is_base(at) {
            base
        } else {
            steps.iter().map(callee).fold((*own).into(), u128::saturating_add)
        };
        values.insert(at, value);
    }
    let compared = |row: &Row| Some(row.total.cmp(values.get(&row.at)?));
    let is_met = |input: &Row| {
        rows.iter().any(|row| row.at == input.at && compared(row).is_some_and(|it| it.is_eq()))
    };
    let is_exact = rows.iter().all(|row| {
        compared(row).is_none_or(|it| it.is_eq()) && (row.steps == *steps || is_base(row.at))
    });
    let mut points: Vec<Point> = recursive().map(|row| row.at).collect();
    sort(&mut points);
    points.dedup();
    if rows.iter().any(|row| compared(row).is_some_and(|it| it.is_gt()))
        || !is_exact && rows.iter().filter(|row| row.input.is_some() && is_met(row)).count() < 4
        || points.len() < 3
    {
        return None;
    }
    let term = |step: &Point| terms.term(0, Expr::List(vec![m() - step[0], n() - step[1]]));
    let right = Expr::sum(steps.iter().map(term)) + Expr::Natural((*own).into());
    let (bound, order) = upper_bound(steps).filter(|_| terms.quantity.is_effort()).unzip();
    let base_cases = cases.iter().rev().map(|case| case.written(&rows)).collect();
    let form = Form::TwoSizes { sizes, right, base: Expr::Natural(base.into()), base_cases, bound };
    let worst_case = (!is_exact).then(WorstCase::default);
    let rule = InferredRule::new(form, None, order);
    let mut meeting = rows.iter().filter(|row| compared(row).is_some_and(|it| it.is_eq()));
    let input = meeting.find_map(|row| row.input);
    Some((InferredRule { worst_case, is_settled: points.len() >= 8, ..rule }, input))
}

/// A tree whose calls have b callees, and whose depth is at most d, has O(bᵈ) calls.
fn upper_bound(steps: &[Point]) -> Option<(Expr, Order)> {
    let branches = i64::try_from(steps.len()).ok()?;
    let always = |axis: usize| steps.iter().all(|step| step[axis] > 0);
    let (depth, base) = match (always(0), always(1)) {
        (true, _) => (m(), branches),
        (_, true) => (n(), branches),
        _ => (m() + n(), branches * branches),
    };
    let bound = Expr::from(branches).pow(depth).apply(Operation::Order(Bound::Upper));
    Some((bound, Order::new(Growth::exponential(base), false)))
}
