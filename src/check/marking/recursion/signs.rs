//! What a run shows, with no experiment, of where its answer came from.

use rustc_hash::FxHashSet;
use tiny_sort::stable::sort;

use crate::analysis::{Recursion, effects};
use crate::check::marking::Reference;
use crate::check::marking::frames::{calling_lines, framed};
use crate::check::marking::values::{has_words, is_scalar, numbers, result_of, words};
use crate::tree::detail::{Point, ResultUse, Scope, SiteKind, Term};
use crate::tree::{Call, CallTree, Count, Invocation, canonical};

/// Whether a recursion prints a list of lines, and not just a result.
pub(super) fn prints_list(recursion: Recursion<'_>) -> bool {
    recursion.totals().prints > Count::from(2)
}

pub(super) fn most_lines_of_a_call(recursion: Recursion<'_>) -> Count {
    let own_lines = recursion.calls().map(|call| call.lines().count());
    Count::from(own_lines.max().unwrap_or(0) as u64)
}

/// Whether the problem is Hanoi, and the function takes a number of disks to a number, without pegs.
pub(super) fn only_counts_moves(expected: Recursion<'_>, actual: Recursion<'_>) -> bool {
    actual.root().returns().is_some_and(is_scalar)
        && actual.changing_params().len() < 2
        && expected.analysis.game().is_some()
}

/// Whether the outermost call returns what the reference's does, or what `--call` gave.
pub(super) fn returns_the_answer(expected: Recursion<'_>, actual: Recursion<'_>) -> bool {
    let called = actual.tree.info.result.as_deref().map(canonical);
    actual.root().returns().is_some_and(|value| !value.is_null())
        && [result_of(expected.root()), called].contains(&result_of(actual.root()))
}

pub(super) fn has_more_results_than(recursion: Recursion<'_>, count: usize) -> bool {
    let mut seen = FxHashSet::default();
    recursion.calls().any(|call| seen.insert(result_of(call)) && seen.len() > count)
}

/// Whether every call returns the same, where the reference builds its result call by call.
pub(super) fn hands_up_one_result(expected: Recursion<'_>, actual: Recursion<'_>) -> bool {
    // An accumulator is one more parameter, and rightly makes every call return the whole answer.
    !has_more_results_than(actual, 1)
        && has_more_results_than(expected, 2)
        && actual.changing_params().len() <= expected.changing_params().len()
}

/// Where the outermost call made each of its recursive calls.
fn calling_points<'a>(recursion: Recursion<'a>) -> impl Iterator<Item = Point<'a>> {
    let root = framed(recursion.tree, recursion.root());
    (0..root.steps().len()).filter_map(move |index| {
        root.callee(index).filter(|&callee| recursion.has(callee))?;
        root.frame()?.at_step(index)
    })
}

fn returned_branches(call: Call<'_>) -> &[Vec<Term>] {
    match call.frame().and_then(|frame| frame.exit()?.site()).map(|site| &site.kind) {
        Some(SiteKind::Return { branches }) => branches,
        _ => &[],
    }
}

/// Whether the outermost call returns plain arithmetic on a recursive call, as in `n * f(n - 1)`.
/// An experiment could only confirm that, and would cost a second build.
pub(super) fn computes_with_its_calls(recursion: Recursion<'_>) -> bool {
    let sites: FxHashSet<_> = calling_points(recursion).filter_map(Point::site_id).collect();
    let is_plain = |term: &Term| match term {
        Term::Text(text) => {
            text.chars().all(|sign| sign.is_ascii_digit() || "+*/%() ".contains(sign))
                && !text.contains("**")
                && numbers(text).all(|number| number != "0")
        }
        Term::Place(_) => true,
        Term::Call { site, .. } => sites.contains(site),
    };
    returned_branches(framed(recursion.tree, recursion.root())).iter().any(|terms| {
        terms.iter().all(is_plain) && terms.iter().any(|term| matches!(term, Term::Call { .. }))
    })
}

/// Whether the recursive calls do nothing but return results, and the outermost call drops them all.
pub(super) fn drops_its_results(recursion: Recursion<'_>) -> bool {
    let is_dropped = |point: Point<'_>| {
        let kind = point.site().map(|site| &site.kind);
        matches!(kind, Some(SiteKind::Call { result: ResultUse::Dropped, .. }))
    };
    let only_returns = |call: Call<'_>| {
        let points = call.frame().and_then(|frame| frame.entry().zip(frame.exit()));
        call.returns().is_some_and(|result| !result.is_null())
            && points.is_some_and(|(entry, exit)| {
                effects(entry, exit).next().is_none()
                    && entry.bindings().all(|it| !it.variable.scope.is_shared())
            })
    };
    let root = framed(recursion.tree, recursion.root());
    calling_points(recursion).next().is_some()
        && calling_points(recursion).all(is_dropped)
        && recursion.children(root).all(only_returns)
        && has_more_results_than(recursion, 1)
        // Base cases do nothing but return in a right program too.
        && recursion.totals().depth > 2
}

/// Whether a recursion is started many times for results that are used, as a union-find's is. The 0
/// that stands in for them may then lead to the right answer by luck.
pub(super) fn serves_a_loop(recursion: Recursion<'_>) -> bool {
    let root = framed(recursion.tree, recursion.root());
    recursion.roots().len() > 1 && !calling_lines(recursion.tree, root, ResultUse::Used).is_empty()
}

/// Whether every base case returns a number that is written in the source.
pub(super) fn ends_in_literals(recursion: Recursion<'_>) -> bool {
    let base_cases =
        recursion.analysis.detailed_calls().filter(|&it| recursion.has(it) && it.is_leaf());
    let is_literal = |terms: &Vec<Term>| terms.iter().all(|term| matches!(term, Term::Text(_)));
    base_cases.map(returned_branches).all(|it| it.is_empty() || it.iter().any(is_literal))
}

/// Whether a recursion only takes along an answer that is made before it or in its last call.
pub(super) fn only_carries(recursion: Recursion<'_>, input: &str, answer: &str) -> bool {
    leaves_all_to_its_last_call(recursion) || is_given_the_answer(recursion, input, answer)
}

/// Whether a chain of calls only counts down to one that makes the answer, by a loop or by a
/// formula in what it was given at the start.
fn leaves_all_to_its_last_call(recursion: Recursion<'_>) -> bool {
    let (root, totals) = (framed(recursion.tree, recursion.root()), recursion.totals());
    let [counter] = recursion.changing_params()[..] else { return false };
    if !totals.is_chain() || has_more_results_than(recursion, 1) {
        return false;
    }
    let chain: Vec<Call<'_>> =
        std::iter::successors(Some(root), |&call| recursion.children(call).next()).collect();
    let Some((&last, above)) = chain.split_last() else { return false };
    let entry = |call: Call<'_>| {
        let bindings = call.frame()?.entry()?.bindings();
        let shared = bindings.filter(|it| it.variable.scope.is_shared());
        Some(shared.map(|it| it.value().text.to_owned()).collect::<Vec<_>>())
    };
    let work = |call: &Call<'_>| call.frame().and_then(|frame| frame.work());
    let is_given = |name: &String| {
        let scope = last.frame().and_then(|it| Some(it.exit()?.get(name)?.variable.scope));
        Some(name) != root.function().params.get(counter)
            && scope.is_none_or(|scope| matches!(scope, Scope::Parameter | Scope::Unchanged))
    };
    let is_formula = |terms: &Vec<Term>| {
        terms.len() > 1
            && terms.iter().any(|term| matches!(term, Term::Place(_)))
            && terms.iter().all(|term| match term {
                Term::Text(_) => true,
                Term::Place(place) => is_given(&place.variable) && place.path.is_empty(),
                Term::Call { .. } => false,
            })
    };
    last.arg(counter).is_some_and(is_scalar)
        && entry(root).is_some_and(|at_first| Some(at_first) == entry(last))
        && above.iter().all(|call| work(call) == Some(1) && call.steps().len() == 1)
        && (work(&last) > Some(2) || returned_branches(last).iter().any(is_formula))
}

/// Whether the answer is already in a variable when the recursion starts, as for one that only prints.
fn is_given_the_answer(recursion: Recursion<'_>, input: &str, answer: &str) -> bool {
    let root = framed(recursion.tree, recursion.root());
    let variables = root.frame().and_then(|frame| frame.entry()).into_iter();
    let variables = variables.flat_map(|entry| entry.bindings()).map(|binding| binding.value());
    let length = words(answer).count();
    // A count may equal a grid's width by chance, and calls that hand nothing on do not carry it.
    let hands_on =
        !root.totals().prints.is_zero() || root.returns().is_some_and(|it| !it.is_null());
    (hands_on || length > 1)
        && root.args().chain(variables).any(|value| {
            words(value.text).count() * 2 > length
                && has_words(answer, value.text)
                && !has_words(input, value.text)
        })
}

pub(super) fn input_text(stdin: &[u8], call: Option<&Invocation>) -> String {
    String::from_utf8_lossy(stdin).into_owned()
        + &call.map(Invocation::to_string).unwrap_or_default()
}

/// A right recursion may leave things as they were: a list that is already sorted, a count of
/// nought, a search that finds nothing. An answer that survives an experiment shows nothing then.
pub(super) fn answer_takes_work(
    reference: &Reference<'_>,
    expected: Recursion<'_>,
    run: &CallTree,
) -> bool {
    let input = input_text(&reference.case.stdin, reference.case.call.as_ref());
    let output = &reference.answer_of(run);
    let has_many_lines = output.lines().collect::<FxHashSet<_>>().len() > 2;
    if words(output).next().is_none() {
        let picture = |text: &str| text.split_whitespace().collect::<String>();
        return has_many_lines && !picture(&input).contains(&picture(output));
    } else if prints_list(expected) {
        return has_many_lines && !has_words(&input, output);
    }
    let is_telling = |result: &str| {
        let is_plain =
            result.parse::<f64>().map_or(words(result).count() <= 2, |number| number <= 1.0);
        !is_plain && !has_words(&input, result) && has_words(output, result)
    };
    let called = run.info.result.as_deref();
    let returned = expected.root().returns().filter(|result| !result.is_null());
    is_rearranged(&input, output)
        || match called.or(returned.map(|result| result.text)) {
            Some(result) => is_telling(&canonical(result)),
            None => numbers(output).count() == 1 && numbers(output).all(is_telling),
        }
}

/// Whether the output ends with the input's list, after its length, in another order.
fn is_rearranged(input: &str, output: &str) -> bool {
    let mut given: Vec<&str> = numbers(input).rev().collect();
    given.pop();
    let mut printed: Vec<&str> = numbers(output).rev().take(given.len()).collect();
    let has_moved = given != printed;
    sort(&mut given);
    sort(&mut printed);
    has_moved && given == printed
}
