//! Compares what two calls returned.

use tiny_sort::stable::sort;

use super::WrongAnswer;
use super::items::{Surplus, Unpaired};
use crate::check::marking::Order;
use crate::check::marking::values::spelt_like;
use crate::text::width;
use crate::tree::{Value, ValueKind, canonical};

/// Longer results are not quoted whole.
const SHORT_COLUMNS: usize = 60;

/// Whether a runtime stopped before the end of a long list or text.
fn is_cut(text: &str) -> bool {
    text.trim_end_matches([']', '}', ')', '"', '\'']).ends_with('…')
}

/// The items of a container that were recorded whole.
fn seen_items(value: Value<'_>) -> Vec<String> {
    let mut items: Vec<String> = value.items().map(|item| item.text.to_owned()).collect();
    items.pop_if(|last| is_cut(value.text) && is_cut(last));
    items
}

/// What two items share if they count as equal.
fn key_of(item: &str, order: Order) -> String {
    let value = Value::new(item);
    if order != Order::Sets || !value.is_container() {
        return canonical(item);
    }
    let mut members = Vec::from_iter(value.items().map(|member| canonical(member.text)));
    sort(&mut members);
    format!("[{}]", members.join(","))
}

/// `None` unless both are containers.
pub(super) fn unpaired(expected: &str, actual: &str, order: Order) -> Option<Unpaired> {
    let values = [expected, actual].map(Value::new);
    let surplus = |one: Value<'_>, other: Value<'_>| {
        let (items, others) = (seen_items(one).into_iter(), seen_items(other).into_iter());
        // What was not recorded of the other side may be anything.
        let key = |item: &str| (!is_cut(other.text)).then(|| key_of(item, order));
        Surplus::of(items, others, key)
    };
    values.iter().all(|value| value.is_container()).then(|| Unpaired {
        are_lines: false,
        missing: surplus(values[0], values[1]),
        extra: surplus(values[1], values[0]),
    })
}

/// Whether two lists have the same items, and the task lets them come in any order.
pub(in crate::check::marking) fn is_allowed_order(lists: [Value<'_>; 2], order: Order) -> bool {
    order != Order::Same
        && unpaired(lists[0].text, lists[1].text, order).is_some_and(|it| it.is_empty())
}

/// Whether both are records that begin alike, of types with different numbers of fields.
pub(super) fn are_of_other_types(expected: &str, actual: &str) -> bool {
    let [Some(one), Some(other)] = [expected, actual].map(|it| Value::new(it).fields()) else {
        return false;
    };
    let first = |fields: &[&str]| fields.first().map(|it| canonical(it));
    // A node of a tree is shown with its key alone, if it has no children.
    one.len() != other.len() && one.len().min(other.len()) > 1 && first(&one) == first(&other)
}

/// Only the parts that were recorded can differ.
pub(super) fn compare(expected: &str, actual: Option<&str>, order: Order) -> Option<WrongAnswer> {
    let expected = &spelt_like(expected, actual.unwrap_or_default());
    let whole = || {
        Some(WrongAnswer::Result { expected: expected.to_owned(), actual: actual.map(Into::into) })
    };
    let Some(actual) = actual else { return whole() };
    if canonical(expected) == canonical(actual) || are_of_other_types(expected, actual) {
        return None;
    }
    let Some(unpaired) = unpaired(expected, actual, order) else {
        let start = |text: &str| canonical(text.split('…').next().unwrap_or_default());
        let continues = |one, other| is_cut(one) && start(other).starts_with(&start(one));
        return whole().filter(|_| !continues(expected, actual) && !continues(actual, expected));
    };
    if order != Order::Same || Value::new(expected).kind() != ValueKind::List {
        return (!unpaired.is_empty()).then_some(WrongAnswer::Unpaired(unpaired));
    } else if width(expected).max(width(actual)) <= SHORT_COLUMNS {
        return whole();
    }
    let [expected_items, actual_items] = [expected, actual].map(|it| seen_items(Value::new(it)));
    let pairs = expected_items.iter().zip(&actual_items);
    let alike = pairs.take_while(|(one, other)| canonical(one) == canonical(other)).count();
    let [wanted, given] = [&expected_items, &actual_items].map(|items| items.get(alike).cloned());
    let is_unknown = wanted.is_none() && is_cut(expected) || given.is_none() && is_cut(actual);
    (!is_unknown && wanted != given).then_some(WrongAnswer::Item {
        place: alike + 1,
        expected: wanted,
        actual: given,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_recorded_can_differ() {
        let long = |end: &str| format!("[{}{end}]", "1000,".repeat(20));
        for (expected, actual, order, is_right) in [
            ("[[1],[2,3]]", "[[2,3],[1]]", Order::Any, true),
            ("[[1],[2,3]]", "[[2,3],[1]]", Order::Same, false),
            ("[[1],[2,3]]", "[[1],[3,2]]", Order::Any, false),
            ("[[1],[2,3]]", "[(3,2),(1,)]", Order::Sets, true),
            ("[[1],[2,3]]", "[[2],[1,3]]", Order::Sets, false),
            ("[[1,1,2]]", "[[1,2,2]]", Order::Sets, false),
            ("[[1,2]]", "[[1,2],[2,1]]", Order::Sets, false),
            ("['ab']", "['ba']", Order::Sets, false),
            ("[1,2]", "[1,2,2]", Order::Any, false),
            ("{1,2}", "[2,1]", Order::Same, true),
            (&long("1,2,3"), &long("1,…"), Order::Same, true),
            (&long("1,2,3"), &long("2,…"), Order::Same, false),
            (&long("1,2,3"), &long("2,…"), Order::Any, true),
            (&long("1,2,3"), &long("4,…"), Order::Any, false),
            (&long("1,2,…"), &long("1"), Order::Same, false),
            ("Node(1,[])", "Node(1,0,[])", Order::Same, true),
            ("Node(1,[])", "Node(2,0,[])", Order::Same, false),
            ("Node(1,[])", "Node(1,[2])", Order::Same, false),
            ("TreeNode(1)", "TreeNode(1,…)", Order::Same, false),
            ("'abc…'", "'abcdef'", Order::Same, true),
            ("'abc…'", "'abdef'", Order::Same, false),
        ] {
            assert_eq!(compare(expected, Some(actual), order).is_none(), is_right, "{actual}");
        }
    }
}
