//! Finds the call and the line that printed, saved or returned the wrong part of an answer.
//!
//! That is where to start looking, and need not be the cause. It says nothing of the reference.

use super::Finding;
use crate::analysis::Analysis;
use crate::check::marking::answer::{Unpaired, WrongAnswer};
use crate::check::marking::exhibit::path_lines;
use crate::check::marking::frames::{
    left_changed, may_agree_by_chance, path_to, short_label, step_line,
};
use crate::check::marking::values::result_of;
use crate::check::marking::wording::quoted;
use crate::text::{Lang, tr};
use crate::tree::detail::AccessKind;
use crate::tree::{Call, CallTree, Event, Step, Value, ValueKind, canonical};

struct Origin<'t> {
    call: Call<'t>,
    line: Option<u32>,
    deed: Deed<'t>,
}

enum Deed<'t> {
    Prints,
    Saves(Value<'t>),
    Returns,
}

pub(super) fn add_to(
    mut finding: Finding,
    run: &Analysis<'_>,
    wrong: &WrongAnswer,
    unpaired: Option<&Unpaired>,
    lang: Lang,
) -> Finding {
    if let (WrongAnswer::Line { near_miss: None, .. }, Some(unpaired)) = (wrong, unpaired)
        && unpaired.extra.count == 0
        && unpaired.missing.count > 0
    {
        // Each line that is printed is right, so the call that prints it is not the place to look.
        finding.sentences.push(unpaired.describe(lang).1);
        return finding;
    }
    let extra = unpaired.and_then(|it| it.extra.examples.first().filter(|_| !it.extra.is_repeat));
    let origin = match (wrong.line(), extra, wrong) {
        (Some(line), ..) => printing(run.tree, line),
        (_, Some((_, item)), _) => saving(run, item),
        (.., WrongAnswer::Result { actual: Some(result), .. }) => returning(run, result),
        _ => None,
    };
    let Some(Origin { call, line, deed }) = origin else { return finding };
    let (path, call) = (path_to(run.tree, call), short_label(call));
    finding.sentences.extend(line.map(|_| match deed {
        Deed::Prints => tr!(lang, "{call} prints that line.", "그 줄은 {call}에서 출력합니다."),
        Deed::Saves(item) => {
            let item = quoted(item.text);
            tr!(lang, "{call} saves {item}.", "{item} 항목은 {call}에서 저장합니다.")
        }
        Deed::Returns => tr!(
            lang,
            "{call} returns that result, and so does each call above it.",
            "그 결과는 {call}에서 반환하고, 그 위의 호출도 모두 같은 값을 반환합니다."
        ),
    }));
    finding.around_line(run.tree, line, lang).showing(path_lines(&path, lang))
}

/// Where a line of stdout was ended.
fn printing(tree: &CallTree, line: u64) -> Option<Origin<'_>> {
    let (mut walk, mut lines) = (tree.recorded_walk(), 0);
    let print = std::iter::from_fn(|| {
        let event = walk.next()?;
        if matches!(event, Event::Enter(id) if tree.call(id).is_silent()) {
            walk.skip_steps();
        }
        Some(event)
    })
    .find_map(|event| {
        let Event::Text(step @ (Step::Print(text) | Step::Echo(text))) = event else { return None };
        lines += u64::from(tree.text(text).ends_with('\n'));
        (lines == line).then_some(step)
    });
    let call = path_to(tree, tree.call(walk.open_calls().next_back()?)).pop()?;
    let step = call.steps().iter().position(|&step| Some(step) == print);
    Some(Origin { call, line: step.and_then(|step| step_line(call, step)), deed: Deed::Prints })
}

/// The first call to end that has added the item to a list, if its function does so on one line alone.
fn saving<'t>(run: &Analysis<'t>, item: &str) -> Option<Origin<'t>> {
    let item = canonical(item);
    let (call, (list, saved)) = run.detailed_calls().find_map(|call| {
        Some((call, saved_items(call).find(|(_, saved)| canonical(saved.text) == item)?))
    })?;
    // Through a line that reads the list, as `rows[depth].append(key)` does, an item may grow later.
    let is_read = run.tree.detail().source.accesses.iter().any(|it| {
        Some(it.function) == call.source_function()
            && it.variable == list
            && it.kind == AccessKind::Read
    });
    let line = changing_line(run.tree, call, list).filter(|_| !is_read || !saved.is_container())?;
    Some(Origin { call, line: Some(line), deed: Deed::Saves(saved) })
}

/// What a call and those below it leave added to lists, each with its list's name.
pub(super) fn saved_items(call: Call<'_>) -> impl Iterator<Item = (&str, Value<'_>)> {
    let added = left_changed(call).filter_map(|change| {
        let (before, after) = (change.before?.value(), change.after.value());
        let added = after.items().skip(before.item_count()? as usize);
        (after.kind() == ValueKind::List).then_some(added.map(move |item| (change.name(), item)))
    });
    added.flatten()
}

/// The line on which a call's function changes a variable, if there is only one.
pub(super) fn changing_line(tree: &CallTree, call: Call<'_>, variable: &str) -> Option<u32> {
    let function = call.source_function()?;
    let accesses = tree.detail().source.accesses.iter();
    let mut changes = accesses
        .filter(|it| it.function == function && it.variable == variable && it.kind.is_change());
    let line = changes.next()?.line;
    changes.all(|other| other.line == line).then_some(line)
}

/// The base case of a chain of calls that all return the result. Where calls branch, any of several
/// may return it by chance, and a list may have been filled on the way.
fn returning<'t>(run: &Analysis<'t>, result: &str) -> Option<Origin<'t>> {
    if !run.tree.totals().is_chain() || Value::new(result).is_container() {
        return None;
    }
    let root = run.tree.roots().next().filter(|&it| !may_agree_by_chance(run.tree, it))?;
    let result = Some(canonical(result));
    let chain = std::iter::successors(Some(root), |call| call.children().next());
    let call = chain.take_while(|&call| result_of(call) == result).skip(1).last()?;
    call.is_leaf().then_some(Origin { call, line: Some(call.ending_line()?), deed: Deed::Returns })
}
