//! Follows an answer that calls gather in a variable, such as a list of finds or a running total,
//! down to the first call that adds something other than the reference's does.
//!
//! A search may rightly leave out calls that find nothing, but not one that adds to the answer.

use super::Explanation;
use super::bug::Bug;
use super::lockstep::Lockstep;
use super::origin::{changing_line, saved_items};
use super::translation::Side;
use crate::check::marking::answer::{Unpaired, WrongAnswer};
use crate::check::marking::frames::{recursive_lines, short_label, skipped_line, step_line};
use crate::check::marking::reference::Reference;
use crate::text::{Lang, printable};
use crate::tree::{Call, Value, canonical};

/// The part of the answer to follow.
enum Gathered<'a> {
    /// An item that the submission's result lacks.
    Item(String),
    /// The variables that hold the reference's result and the submission's.
    Total([&'a str; 2]),
}

pub(super) fn explain<'a>(
    reference: &Reference<'_>,
    lockstep: &Lockstep<'a>,
    wrong: &WrongAnswer,
    unpaired: Option<&Unpaired>,
    lang: Lang,
) -> Option<Explanation<'a>> {
    let translation = &lockstep.translation;
    let roots = [Side::Expected, Side::Actual].map(|side| translation.root(side));
    let gathered = Gathered::of(roots, wrong, unpaired)?;
    if !translation.has_same_tasks() || !gathered.differs(roots) {
        return None;
    }
    let mut pairs = vec![roots];
    let skipped = loop {
        let Callees { partnered, skipped } = Callees::of(lockstep, pairs[pairs.len() - 1])?;
        match partnered.into_iter().find(|&pair| gathered.differs(pair)) {
            Some(pair) => pairs.push(pair),
            None => break skipped.into_iter().find(|&(_, it)| gathered.is_added_by(it)),
        }
    };

    let [expected, actual] = pairs[pairs.len() - 1];
    let (tree, call) = (translation.actual.tree, short_label(actual));
    let (bug, line) = match (skipped, gathered) {
        (Some(_), _) if !translation.loops_alike(reference) => return None,
        (Some((step, missing)), gathered) => {
            let ours = Some(recursive_lines(tree, actual)).filter(|lines| !lines.is_empty())?;
            let line = skipped_line(tree, actual, 0).or_else(|| {
                // Where both sources have as many recursive calls, they are taken to be in one order.
                let theirs = recursive_lines(translation.expected.tree, expected);
                let at = theirs.iter().position(|&it| Some(it) == step_line(expected, step))?;
                (theirs.len() == ours.len()).then(|| ours[at])
            });
            let item = if let Gathered::Item(item) = gathered { Some(item) } else { None };
            // With no second call, nothing shows which of its parameters is which of the reference's.
            match translation.actual.children(roots[1]).next() {
                None => (Bug::ReturnsBeforeCalling { call }, line),
                Some(_) => {
                    (Bug::SkippedFind { call, missing: translation.label(missing), item }, line)
                }
            }
        }
        // What it does save may be the same find in another form.
        (None, Gathered::Item(_)) if !actual.is_leaf() || saved_items(actual).next().is_some() => {
            return None;
        }
        (None, Gathered::Item(item)) => (Bug::NotSaved { call, item }, actual.ending_line()),
        (None, Gathered::Total([expected_name, name])) => {
            let shown = |value: Value<'_>| value.shown(40).into_owned();
            let [before, after] = values(actual, name)?;
            let line = changing_line(tree, actual, name)
                .filter(|_| before != after)
                .or(actual.ending_line());
            let expected = shown(values(expected, expected_name)?[1]);
            let (name, before, actual) = (printable(name).into(), shown(before), shown(after));
            (Bug::TotalDiffers { call, name, before, expected, actual }, line)
        }
    };
    let path = pairs.into_iter().map(|[_, actual]| actual).collect();
    Some(Explanation { line, path, ..Explanation::of(&bug, lang) })
}

/// The recursive calls of a call of the reference and of its partner.
struct Callees<'a> {
    partnered: Vec<[Call<'a>; 2]>,
    /// Those of the reference alone, each with its step.
    skipped: Vec<(usize, Call<'a>)>,
}

impl<'a> Callees<'a> {
    /// `None` if their variables were not all recorded, or if the submission makes a call that the
    /// reference does not, which may belong to another design.
    fn of(lockstep: &Lockstep<'a>, [expected, actual]: [Call<'a>; 2]) -> Option<Self> {
        let task = lockstep.translation.task();
        let mut skipped = lockstep.calls_of(Side::Expected, expected);
        let made = lockstep.calls_of(Side::Actual, actual);
        skipped.iter().chain(&made).try_for_each(|&(_, call)| call.frame()?.exit().map(drop))?;
        let mut tasks: Vec<_> = skipped.iter().map(|&(_, it)| task(Side::Expected, it)).collect();
        let partner = |(_, call)| {
            let wanted = task(Side::Actual, call);
            let at = tasks.iter().position(|it| *it == wanted)?;
            tasks.remove(at);
            Some([skipped.remove(at).1, call])
        };
        let partnered = made.into_iter().map(partner).collect::<Option<_>>()?;
        Some(Callees { partnered, skipped })
    }
}

impl<'a> Gathered<'a> {
    fn of(roots: [Call<'a>; 2], wrong: &WrongAnswer, unpaired: Option<&Unpaired>) -> Option<Self> {
        // Calls that return something may hand their finds up in that way.
        if roots[1].returns().is_some_and(|result| !result.is_null()) {
            return None;
        }
        if let Some(unpaired) = unpaired.filter(|it| !it.are_lines) {
            let (_, item) = unpaired.missing.examples.first()?;
            return (unpaired.extra.count == 0).then(|| Gathered::Item(item.clone()));
        }
        let WrongAnswer::Result { expected, actual: Some(actual) } = wrong else { return None };
        Some(Gathered::Total([holder(roots[0], expected)?, holder(roots[1], actual)?]))
    }

    /// Whether the reference's call adds to it.
    fn is_added_by(&self, call: Call<'a>) -> bool {
        match self {
            Gathered::Item(item) => saves(call, item),
            Gathered::Total([name, _]) => values(call, name).is_some_and(|[old, new]| old != new),
        }
    }

    /// Whether the reference's call and the submission's are seen to add different things.
    fn differs(&self, [expected, actual]: [Call<'a>; 2]) -> bool {
        match *self {
            Gathered::Item(ref item) => saves(expected, item) && !saves(actual, item),
            Gathered::Total([one, other]) => {
                let texts = |call, name| Some(values(call, name)?.map(|it| canonical(it.text)));
                let both = texts(expected, one).zip(texts(actual, other));
                both.is_some_and(|(one, other)| one[0] == other[0] && one[1] != other[1])
            }
        }
    }
}

fn saves(call: Call<'_>, item: &str) -> bool {
    let item = canonical(item);
    saved_items(call).any(|(_, saved)| canonical(saved.text) == item)
}

/// A variable as a call begins and as it ends.
fn values<'a>(call: Call<'a>, name: &str) -> Option<[Value<'a>; 2]> {
    let frame = call.frame()?;
    Some([frame.entry()?.get(name)?.value(), frame.exit()?.get(name)?.value()])
}

/// The one shared variable that holds the result when the outermost call ends.
fn holder<'a>(root: Call<'a>, result: &str) -> Option<&'a str> {
    let mut holders = root.frame()?.exit()?.bindings().filter(|binding| {
        binding.variable.scope.is_shared() && canonical(binding.value().text) == canonical(result)
    });
    let holder = holders.next().filter(|_| holders.next().is_none())?;
    Some(&holder.variable.name)
}
