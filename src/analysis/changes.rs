//! What differs between two points of a run, down to the cell of a grid or the entry of a table.

use crate::tree::detail::{Binding, Point, Scope};
use crate::tree::{Value, ValueKind};

/// Values nest no deeper than this in any program that a label could explain.
const DEEPEST_PART: usize = 4;

/// A variable that has another value than it had, or that had none.
#[derive(Clone, Copy)]
pub(crate) struct Change<'t> {
    pub before: Option<Binding<'t>>,
    pub after: Binding<'t>,
}

/// One part of a container that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PartChange<'t> {
    /// The indexes or keys that lead to it, outermost first. A set's member has none of its own.
    pub path: Vec<String>,
    /// The member, if one was added to a set or removed from it.
    pub member: Option<&'t str>,
    /// `None` for a part that was added.
    pub before: Option<Value<'t>>,
    /// `None` for a part that was removed.
    pub after: Option<Value<'t>>,
}

impl PartChange<'_> {
    /// Whether it is a whole number that went up by 1.
    pub fn adds_one(&self) -> bool {
        let [before, after] = [self.before, self.after].map(|value| value?.integer());
        self.path.is_empty() && after.is_some() && before.and_then(|it| it.checked_add(1)) == after
    }
}

/// Both points must be of one call, since another call's variables have the same names.
pub(crate) fn changes<'t>(before: Point<'t>, after: Point<'t>) -> impl Iterator<Item = Change<'t>> {
    after.bindings().filter_map(move |now| {
        let then = before.by_id(now.id);
        then.is_none_or(|then| then.differs_from(now))
            .then_some(Change { before: then, after: now })
    })
}

impl<'t> Change<'t> {
    pub fn name(self) -> &'t str {
        &self.after.variable.name
    }

    /// The smallest parts that differ. A value that is no container is one part, with an empty path.
    pub fn parts(self) -> Vec<PartChange<'t>> {
        changed_parts(self.before.map(Binding::value), self.after.value())
    }
}

/// The smallest parts in which two values differ.
pub(super) fn changed_parts<'t>(
    before: Option<Value<'t>>,
    after: Value<'t>,
) -> Vec<PartChange<'t>> {
    let mut parts = Vec::new();
    compare(before, Some(after), &mut Vec::new(), &mut parts);
    parts
}

/// The part of a container at the end of a path, in which a set's member is its own key.
pub(crate) fn part_at<'t>(whole: Value<'t>, path: &[String]) -> Option<Value<'t>> {
    path.iter().try_fold(whole, |container, key| match container.kind() {
        ValueKind::Map => Some(container.entries().find(|(other, _)| other.text == key)?.1),
        ValueKind::Set => container.items().find(|member| member.text == key),
        _ => container.items().nth(key.parse().ok()?),
    })
}

/// What differs at a later point of a call, among the variables that outlive the call.
pub(crate) fn effects<'t>(entry: Point<'t>, later: Point<'t>) -> impl Iterator<Item = Change<'t>> {
    changes(entry, later).filter(|change| match change.after.variable.scope {
        Scope::Local => false,
        // Giving a parameter a new number or string changes nothing for the caller.
        Scope::Parameter => change.before.is_some_and(|before| can_change(before.value())),
        _ => true,
    })
}

fn can_change(value: Value<'_>) -> bool {
    value.is_container() || matches!(value.kind(), ValueKind::Record | ValueKind::LinkedList)
}

fn compare<'t>(
    before: Option<Value<'t>>,
    after: Option<Value<'t>>,
    path: &mut Vec<String>,
    found: &mut Vec<PartChange<'t>>,
) {
    let alike = before.zip(after).filter(|(old, new)| {
        // An empty set is spelt as an empty map is.
        old.is_container()
            && new.is_container()
            && (old.kind() == new.kind() || old.length().min(new.length()) == 0)
    });
    let Some((old, new)) = alike.filter(|_| path.len() < DEEPEST_PART) else {
        if before != after {
            found.push(PartChange { path: path.clone(), member: None, before, after });
        }
        return;
    };
    let [olds, news] = [old, new].map(keyed_items);
    let find = |items: &[(&str, Value<'t>)], index: usize, key: &str| {
        let same_place = items.get(index).filter(|(other, _)| *other == key);
        let elsewhere = || items.iter().find(|(other, _)| !key.is_empty() && *other == key);
        same_place.or_else(elsewhere).map(|(_, item)| *item)
    };
    let kept = news.iter().enumerate();
    let kept = kept.map(|(index, &(key, item))| (index, key, find(&olds, index, key), Some(item)));
    let removed =
        olds.iter().enumerate().filter(|(index, (key, _))| find(&news, *index, key).is_none());
    let removed = removed.map(|(index, &(key, item))| (index, key, Some(item), None));
    let is_set = old.kind() == ValueKind::Set || new.kind() == ValueKind::Set;
    let is_partly_shown = |value: Value<'_>| {
        value.text.contains('…') && (value.items().count() as u64) < value.length()
    };
    let (may_hide_old, may_hide_new) = (is_partly_shown(old), is_partly_shown(new));
    for (index, key, was, is) in kept.chain(removed) {
        if was == is || was.is_none() && may_hide_old || is.is_none() && may_hide_new {
            continue;
        } else if is_set {
            let member = was.or(is).map(|member| member.text);
            found.push(PartChange { path: path.clone(), member, before: was, after: is });
        } else {
            path.push(if key.is_empty() { index.to_string() } else { key.to_owned() });
            compare(was, is, path, found);
            path.pop();
        }
    }
}

/// A list's items have empty keys, since their places tell them apart.
fn keyed_items(container: Value<'_>) -> Vec<(&str, Value<'_>)> {
    match container.kind() {
        ValueKind::Map => container.entries().map(|(key, item)| (key.text, item)).collect(),
        ValueKind::Set => container.items().map(|item| (item.text, item)).collect(),
        _ => container.items().map(|item| ("", item)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(before: &str, after: &str) -> String {
        let mut parts = Vec::new();
        compare(Some(Value::new(before)), Some(Value::new(after)), &mut Vec::new(), &mut parts);
        let text = |value: Option<Value<'_>>| value.map_or("-", |value| value.text).to_owned();
        let describe = |part: PartChange| {
            format!("{}:{}>{} ", part.path.join("."), text(part.before), text(part.after))
        };
        parts.into_iter().map(describe).collect::<String>().trim_end().to_owned()
    }

    #[test]
    fn the_smallest_parts_that_differ_are_found() {
        assert_eq!(described("3", "4"), ":3>4");
        assert_eq!(described("[[0,0],[0,0]]", "[[0,0],[2,0]]"), "1.0:0>2");
        assert_eq!(described("[1,2]", "[1]"), "1:2>-");
        assert_eq!(described("{}", "{(0,3):3}"), "(0,3):->3");
        assert_eq!(described("{1,3}", "{1,2,3}"), ":->2");
    }
}
