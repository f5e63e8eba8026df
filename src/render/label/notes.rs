//! What a label says of variables: what the call starts from, and what it leaves changed.

use std::borrow::Cow;

use tiny_sort::stable::sort_by_key;

use super::{Argument, Label, Labeller, Plan, Selection};
use crate::analysis::{PartChange, Purpose, Usage, part_at};
use crate::text::printable;
use crate::tree::detail::Binding;
use crate::tree::{Call, State, Value, ValueKind};

/// More variables than this only repeat a choice, as the diagonals do that a queen takes.
const MOST_CHOICES: usize = 2;

/// `used[2]=true`, or a range of a list by itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Note {
    /// The variable. A range needs none.
    name: String,
    /// What stands between the name and the value, such as `[2]=`.
    joint: String,
    value: String,
}

impl Note {
    pub fn name(&self) -> Cow<'_, str> {
        printable(&self.name)
    }

    /// All that follows the name, safe to print. The value takes at most `columns`.
    pub fn rest(&self, columns: usize) -> String {
        let joint = Value::new(&self.joint).shown(columns.max(24));
        format!("{joint}{}", Value::new(&self.value).shown(columns))
    }

    pub(super) fn whole(binding: Binding<'_>) -> Note {
        let (name, value) = (binding.variable.name.clone(), binding.value().text.to_owned());
        Note { name, joint: "=".to_owned(), value }
    }

    fn bare(value: String) -> Note {
        Note { name: String::new(), joint: String::new(), value }
    }

    /// An item that was removed is shown by what is left of its container.
    fn part(name: &str, part: &PartChange<'_>, whole: Value<'_>) -> Note {
        let (path, sign, value) = match (part.member, part.after) {
            (Some(member), Some(_)) => (&part.path[..], "+=", format!("{{{member}}}")),
            (Some(member), None) => (&part.path[..], "-=", format!("{{{member}}}")),
            (None, Some(value)) => (&part.path[..], "=", value.text.to_owned()),
            (None, None) => {
                let path = &part.path[..part.path.len().saturating_sub(1)];
                (path, "=", part_at(whole, path).map_or("…", |rest| rest.text).to_owned())
            }
        };
        let mut joint = String::new();
        for key in path {
            // A tuple needs no brackets of its own as a key: `memo[2,3]`.
            let inside = key.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
            joint += &format!("[{}]", inside.filter(|it| !it.is_empty()).unwrap_or(key));
        }
        Note { name: name.to_owned(), joint: joint + sign, value }
    }

    /// Whether it only ticks something off, and so says less than a note that holds a value.
    fn is_flag(&self) -> bool {
        self.joint.ends_with("+=")
            || matches!(Value::new(&self.value).kind(), ValueKind::Boolean(_))
    }

    /// The parts that changed, or the whole value where that reads better.
    fn changes(
        usage: &Usage,
        parts: &[PartChange<'_>],
        [before, now]: [Option<Binding<'_>>; 2],
    ) -> Vec<Note> {
        let Some(now) = now.filter(|_| !parts.is_empty()) else { return Vec::new() };
        let mut notes: Vec<_> =
            parts.iter().map(|part| Note::part(&usage.name, part, now.value())).collect();
        notes.dedup();
        let length = |note: &Note| note.name.len() + note.joint.len() + note.value.len() + 2;
        let whole = Note::whole(now);
        let is_shorter = notes.len() > 1 && length(&whole) < notes.iter().map(length).sum();
        let start = |binding: Binding<'_>| binding.value().shown(Call::VALUE_COLUMNS).into_owned();
        if is_shorter && before.map(start) == Some(start(now)) {
            // The whole value would be cut off before its first change.
            notes.splice(1.., [Note::bare("…".to_owned())]);
        } else if usage.is_sequence || is_shorter {
            notes = vec![whole];
        }
        notes
    }
}

impl<'a> Labeller<'a> {
    pub(super) fn add_notes(&self, label: &mut Label<'a>, call: Call<'a>, plan: &Plan) {
        let has_returned = call.state() == State::Returned;
        if let Some((range, frame)) = plan.range.as_ref().zip(call.frame()) {
            let [before, after] = [frame.entry(), frame.exit()].map(|it| range.text_at(call, it?));
            let after = after.filter(|after| has_returned && Some(after) != before.as_ref());
            label.conditions.extend(before.map(Note::bare));
            label.effects.extend(after.map(Note::bare));
        }
        let caller = self.analysis.caller(call);
        if let Some((caller, index)) = caller {
            let is_written_out = |usage: &Usage| {
                let position = call.function().params.iter().position(|param| *param == usage.name);
                matches!(position.and_then(|it| label.args.get(it)), Some(Argument::Value(_)))
            };
            let usages = self.plans[caller.function_id().index()].usages.iter();
            let mut choices: Vec<_> = usages
                .filter(|usage| !is_written_out(usage))
                .map(|usage| choice(usage, caller, index))
                .filter(|notes| !notes.is_empty())
                .collect();
            if self.selection != Selection::All {
                sort_by_key(&mut choices, |notes| notes.iter().all(Note::is_flag));
                choices.truncate(MOST_CHOICES);
            }
            label.conditions.extend(choices.into_iter().flatten());
            if label.conditions.is_empty() && call.arg_ids() == caller.arg_ids() {
                label.conditions.extend(position_reached(plan, call, caller));
            }
        }
        if !has_returned {
            return;
        }
        // Beside a range that is sorted in place, another list is only room to work in.
        let sorts_range = plan.range.as_ref().is_some_and(|range| {
            plan.usages.iter().any(|it| it.name == range.list && it.purpose == Purpose::Output)
        });
        for usage in &plan.usages {
            let exit = usage.on_exit(call);
            if sorts_range && exit.is_some_and(|exit| exit.value().is_container()) {
                continue;
            }
            let parts = match usage.purpose {
                Purpose::Memo => usage.own_effects(call),
                Purpose::Output
                | Purpose::CallCounter
                | Purpose::Mark
                | Purpose::Choice { is_undone: true, .. }
                    if caller.is_none() =>
                {
                    usage.all_effects(call)
                }
                Purpose::Output if usage.is_sequence || !usage.is_handed_on => {
                    usage.all_effects(call)
                }
                Purpose::Output => usage.own_effects(call),
                _ => continue,
            };
            label.effects.extend(Note::changes(usage, &parts, [usage.on_entry(call), exit]));
        }
    }
}

/// A shared number that has moved on since the caller began, such as an index into the input.
fn position_reached(plan: &Plan, call: Call<'_>, caller: Call<'_>) -> Option<Note> {
    plan.usages.iter().find_map(|usage| {
        let (before, now) = usage.on_entry(caller).zip(usage.on_entry(call))?;
        (now.value().integer().is_some() && now.differs_from(before)).then(|| Note::whole(now))
    })
}

fn choice(usage: &Usage, caller: Call<'_>, index: usize) -> Vec<Note> {
    let now = usage.at(caller, index);
    if usage.is_sequence && matches!(usage.purpose, Purpose::Choice { .. }) {
        return now.map(Note::whole).into_iter().collect();
    }
    Note::changes(usage, &usage.choice(caller, index), [usage.on_entry(caller), now])
}
