//! The part of a list that a call works on, where two of its arguments mark it out.

use super::{Analysis, Feature, Purpose, Usage};
use crate::tree::detail::{Binding, Point, Scope};
use crate::tree::{Call, Value, ValueKind};

const STARTS: [&str; 14] =
    ["l", "lb", "lo", "low", "left", "s", "st", "si", "start", "beg", "first", "from", "i", "p"];
const ENDS: [&str; 15] = [
    "h", "hi", "high", "ub", "upper", "r", "right", "e", "en", "ei", "end", "last", "to", "j", "q",
];
const LENGTHS: [&str; 4] = ["n", "len", "size", "count"];

pub(crate) struct ListRange {
    /// The variable that holds the list or the string.
    pub list: String,
    /// The positions of the two arguments.
    start: usize,
    end: usize,
    kind: EndKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EndKind {
    Inclusive,
    Exclusive,
    Length,
}

impl ListRange {
    /// `calls` are one function's, in the order in which they ended. The names of the parameters
    /// propose a range, and the calls must bear it out. Two neighbours with other names may be one too,
    /// if they start at the list's ends and both move.
    pub fn find(
        analysis: &Analysis<'_>,
        calls: &[Call<'_>],
        usages: &[Usage],
    ) -> Option<ListRange> {
        let is_outermost = |call: &Call<'_>| {
            analysis
                .caller(*call)
                .is_none_or(|(caller, _)| caller.function_id() != call.function_id())
        };
        let root =
            calls.iter().copied().filter(is_outermost).max_by_key(|it| &it.totals().calls)?;
        let params = &root.function().params;
        let named = |words: &'static [&str]| {
            (0..params.len()).filter(move |&position| is_named(&params[position], words))
        };
        let ends =
            named(&ENDS).flat_map(|end| [(end, EndKind::Inclusive), (end, EndKind::Exclusive)]);
        let ends: Vec<_> = ends.chain(named(&LENGTHS).map(|end| (end, EndKind::Length))).collect();
        let mut proposals: Vec<_> = named(&STARTS)
            .flat_map(|start| ends.iter().map(move |&(end, kind)| (start, end, kind, true)))
            .collect();
        let moves = |at: usize| calls.iter().any(|call| call.arg(at) != root.arg(at));
        for end in (1..params.len()).filter(|&end| moves(end - 1) && moves(end)) {
            let kinds = [EndKind::Inclusive, EndKind::Exclusive];
            proposals.extend(kinds.map(|kind| (end - 1, end, kind, false)));
        }
        let usage_of = |name: &str| usages.iter().find(|usage| usage.name == name);
        let lists = root.frame()?.entry()?.bindings().filter(|binding| {
            matches!(binding.value().kind(), ValueKind::List | ValueKind::Text)
                && usage_of(&binding.variable.name).is_none_or(|usage| {
                    usage.is_handed_on
                        && matches!(usage.purpose, Purpose::Constant | Purpose::Output)
                })
                && binding.variable.scope != Scope::Local
        });
        let mut found = Vec::new();
        for list in lists {
            let usage = usage_of(&list.variable.name);
            for &(start, end, kind, is_named) in &proposals {
                let range = ListRange { list: list.variable.name.clone(), start, end, kind };
                let Some((first, past)) = range.bounds(root) else { continue };
                let length = list.value().length() as i64;
                let is_whole = (0..=1).contains(&first) && past == length;
                // An array may have room to spare, and then the recursion must show where it ends.
                let is_start = (0..=1).contains(&first) && past < length && range.is_size(analysis);
                let is_likely =
                    if is_named { is_whole || is_start } else { is_whole && first == 0 };
                if is_likely && calls.iter().all(|&call| range.holds(analysis, call, usage)) {
                    let is_changed = usage.is_some_and(|usage| usage.purpose == Purpose::Output);
                    found.push(((!is_named, !is_whole, !is_changed), range));
                }
            }
        }
        found.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, range)| range)
    }

    /// The call's range as it is at a point, unless some of it was too far along to be recorded.
    pub fn text_at(&self, call: Call<'_>, point: Point<'_>) -> Option<String> {
        let (first, past) = self.bounds(call)?;
        let list = point.get(&self.list).map(Binding::value)?;
        let (first, count) =
            (usize::try_from(first).ok()?, usize::try_from(past - first).unwrap_or(0));
        if list.kind() == ValueKind::Text {
            let (plain, quote) = (list.plain_text()?, &list.text[..1]);
            return Some(format!("{quote}{}{quote}", plain.get(first..first + count)?));
        }
        let items: Vec<_> =
            list.items().skip(first).take(count).map(|item: Value<'_>| item.text).collect();
        (items.len() == count).then(|| format!("[{}]", items.join(",")))
    }

    /// The first index, and the one past the last.
    pub(super) fn bounds(&self, call: Call<'_>) -> Option<(i64, i64)> {
        let small = |position| i32::try_from(call.arg(position)?.integer()?).ok().map(i64::from);
        let (start, end) = (small(self.start)?, small(self.end)?);
        Some(match self.kind {
            EndKind::Inclusive => (start, end + 1),
            EndKind::Exclusive => (start, end),
            EndKind::Length => (start, start + end),
        })
    }

    fn is_size(&self, analysis: &Analysis<'_>) -> bool {
        let size = analysis.recursion().and_then(|recursion| recursion.sizes().first().copied());
        self.kind == EndKind::Inclusive
            && size.is_some_and(|size| {
                (size.plus, size.minus, size.offset)
                    == (Some(Feature::Integer(self.end)), Some(Feature::Integer(self.start)), 1)
            })
    }

    /// Whether the call keeps within its caller's range, and changes nothing outside its own.
    fn holds(&self, analysis: &Analysis<'_>, call: Call<'_>, usage: Option<&Usage>) -> bool {
        let Some((first, past)) = self.bounds(call) else { return false };
        let caller = analysis.caller(call).filter(|(it, _)| it.function_id() == call.function_id());
        let outer = caller.and_then(|(caller, _)| self.bounds(caller));
        let changes = usage.map(|usage| usage.all_effects(call)).unwrap_or_default();
        let is_inside = |path: &[String]| match path {
            [index] => index.parse().is_ok_and(|index: i64| (first..past).contains(&index)),
            _ => false,
        };
        outer.is_none_or(|(low, high)| low <= first && past <= high)
            && changes.iter().all(|part| is_inside(&part.path))
    }
}

/// A longer word may begin a name, as in `left_index`.
fn is_named(param: &str, words: &[&str]) -> bool {
    let param = param.to_lowercase();
    words.iter().any(|word| param == *word || word.len() > 2 && param.starts_with(word))
}
