//! Sets a call's label as one line of text.

use super::Labels;
use crate::analysis::Ending;
use crate::render::expression::worked_result;
use crate::render::label::{Argument, Label, Note, SHORT_COLUMNS};
use crate::text::{Role, Styled, printable, tr, width};
use crate::tree::{Call, State, Value};

/// How much of a label is set.
#[derive(Clone, Copy)]
struct Room {
    /// The columns that one value may take.
    columns: usize,
    /// How many conditions are set, and how many effects.
    notes: usize,
    has_expression: bool,
}

impl Room {
    const WHOLE: Room = Room { columns: usize::MAX, notes: usize::MAX, has_expression: true };
    const USUAL: Room = Room { columns: Call::VALUE_COLUMNS, notes: 6, has_expression: true };

    /// Ever less room, for a line that is too long.
    fn tighter() -> impl Iterator<Item = Room> {
        let steps = [(48, 6), (48, 3), (36, 2), (36, 1), (24, 2), (24, 1), (16, 1), (8, 1)];
        steps.into_iter().map(|(columns, notes)| Room { columns, notes, has_expression: false })
    }
}

fn long_argument<'t>(arg: &Argument<'t>) -> Option<(&'t str, Value<'t>)> {
    let &Argument::Introduced(name, value) = arg else { return None };
    (width(value.text) > SHORT_COLUMNS).then_some((name, value))
}

/// The role of the brackets and values beside a name that has this one.
fn plain_beside(role: Role) -> Role {
    if matches!(role, Role::Repeat | Role::Faint) { role } else { Role::Plain }
}

/// A value on one line, or a grid that is too wide for that with a line for each row.
fn rows_of(value: Value<'_>, columns: usize) -> Vec<String> {
    const MOST_ROWS: u64 = 12;
    let is_grid =
        value.text.starts_with("[[") && value.cut.is_none() && value.length() <= MOST_ROWS;
    if !is_grid || width(value.text) <= columns {
        return vec![value.shown(columns).into_owned()];
    }
    let rows: Vec<_> = value.items().map(|row| row.shown(columns - 2)).collect();
    format!("[{}]", rows.join(",\n ")).lines().map(str::to_owned).collect()
}

/// Appends a value, and says whether it was shown in ASCII.
#[inline(always)]
fn write_value(value: Value<'_>, columns: usize, out: &mut Vec<u8>) -> bool {
    if value.integer().is_some() && value.text.len() <= columns {
        out.extend_from_slice(value.text.as_bytes());
        return true;
    }
    let text = value.shown(columns);
    out.extend_from_slice(text.as_bytes());
    text.is_ascii()
}

impl Labels<'_> {
    /// The role of a call's name, which says what kind of call it was.
    #[inline]
    pub fn role_of(&self, call: Call<'_>, is_repeat: bool) -> Role {
        match self.view.analysis.state(call) {
            State::Open | State::Threw => Role::Bad,
            State::Cached => Role::Conclusion,
            State::Returned if is_repeat => Role::Repeat,
            State::Returned if call.is_leaf() => Role::Leaf,
            State::Returned => Role::Function,
        }
    }

    /// `fib(3)`
    pub fn call(&self, call: Call<'_>, role: Role, line: &mut Styled) {
        self.head(call, &self.label(call), role, self.room(), line);
    }

    /// `fib(3) = 1 + 1 = 2  ↺ repeat`
    pub fn call_and_outcome(&self, call: Call<'_>, is_repeat: bool, line: &mut Styled) {
        self.set(call, &self.label(call), is_repeat, self.room(), line);
    }

    /// Appends the same without colours, and gives its width, if it is only a name and ASCII values.
    /// Most lines of a very long trace come this way.
    #[inline]
    pub(super) fn write_if_bare(&self, call: Call<'_>, out: &mut Vec<u8>) -> Option<usize> {
        if !self.view.labeller.is_bare(call) || self.view.analysis.state(call) != State::Returned {
            return None;
        }
        let (name, name_width) = &self.names[call.function_id().index()];
        let (start, columns, mut is_ascii) = (out.len(), self.room().columns, true);
        out.extend_from_slice(name.as_bytes());
        out.push(b'(');
        for (position, &id) in call.arg_ids().iter().enumerate() {
            if position > 0 {
                out.push(b',');
            }
            is_ascii &= write_value(self.tree.value(id), columns, out);
        }
        out.push(b')');
        if let Some(result) = call.returns() {
            out.extend_from_slice(b" = ");
            is_ascii &= write_value(result, columns, out);
        }
        if !is_ascii {
            out.truncate(start);
        }
        is_ascii.then(|| name_width + out.len() - start - name.len())
    }

    /// The lines that spell out an outermost call's long arguments, if its own line has no room for them.
    pub(super) fn preface(&self, call: Call<'_>, columns: usize) -> Vec<Styled> {
        let (label, mut line) = (self.label(call), Styled::default());
        self.set(call, &label, false, Room { has_expression: false, ..Room::WHOLE }, &mut line);
        let is_cut = |arg: &Argument<'_>| {
            long_argument(arg).is_some_and(|(_, it)| width(it.text) > Call::VALUE_COLUMNS)
        };
        if line.width() <= columns && !label.args.iter().any(is_cut) {
            return Vec::new();
        }
        let mut lines = Vec::new();
        for (name, value) in label.args.iter().filter_map(long_argument) {
            let mut start = format!("{} = ", printable(name));
            let room = columns.saturating_sub(width(&start)).max(SHORT_COLUMNS);
            for row in rows_of(value, room) {
                let mut line = Styled::of(Role::Faint, &start);
                self.push(Role::Plain, &row, &mut line);
                lines.push(line);
                start = " ".repeat(width(&start));
            }
        }
        lines
    }

    /// The call and its outcome in an empty `line`, shortened as far as it can be to fit `columns`.
    pub fn fitted(
        &self,
        call: Call<'_>,
        is_repeat: bool,
        has_preface: bool,
        columns: usize,
        line: &mut Styled,
    ) {
        let mut label = self.label(call);
        for arg in label.args.iter_mut().filter(|_| has_preface) {
            if let Some((name, _)) = long_argument(arg) {
                *arg = Argument::Name(name);
            }
        }
        for room in [self.room()].into_iter().chain(Room::tighter()) {
            line.clear();
            self.set(call, &label, is_repeat, room, line);
            if self.is_whole || line.width() <= columns {
                return;
            }
        }
    }

    fn room(&self) -> Room {
        if self.is_whole { Room::WHOLE } else { Room::USUAL }
    }

    fn label(&self, call: Call<'_>) -> Label<'_> {
        self.view.labeller.label(self.tree.call(call.id).with_frame(call.frame_id))
    }

    fn set(
        &self,
        call: Call<'_>,
        label: &Label<'_>,
        is_repeat: bool,
        room: Room,
        line: &mut Styled,
    ) {
        let is_dead_end = label.ending == Some(Ending::DeadEnd);
        let role =
            if is_dead_end && !is_repeat { Role::Faint } else { self.role_of(call, is_repeat) };
        self.head(call, label, role, room, line);
        if let Some(result) = call.returns() {
            let operands = label.expression.as_ref().filter(|_| room.has_expression);
            if let Some(sum) = operands.and_then(|it| worked_result(it, result, self.is_whole)) {
                line.push(Role::Plain, " = ");
                self.push(Role::Plain, sum.text(), line);
            }
            line.push(Role::Plain, " = ");
            match label.result_name {
                Some(name) => line.push(Role::Faint, printable(name)),
                None => self.push(Role::Result, &result.shown(room.columns), line),
            }
        }
        self.notes(Role::Condition, "  ", &label.conditions, room, line);
        let gap = if label.conditions.is_empty() { "  " } else { " " };
        self.notes(
            Role::Effect,
            &format!("{gap}{} ", self.glyphs.leaves),
            &label.effects,
            room,
            line,
        );
        if let Some(ending) = label.ending {
            let (role, glyph) = match ending {
                Ending::Solution => (Role::Good, self.glyphs.solution),
                Ending::DeadEnd => (Role::Faint, self.glyphs.dead_end),
            };
            line.push(role, format!("  {glyph} {}", self.view.phrasing.ending(ending)));
        }
        self.mark(call, is_repeat, line);
    }

    fn head(&self, call: Call<'_>, label: &Label<'_>, role: Role, room: Room, line: &mut Styled) {
        if let Some(receiver) = label.receiver {
            self.push(plain_beside(role), &format!("{}.", receiver.shown(room.columns)), line);
        }
        let plain = plain_beside(role);
        line.push(role, printable(&call.function().name));
        line.push(plain, "(");
        for (position, &arg) in label.args.iter().enumerate() {
            line.push(plain, if position == 0 { "" } else { "," });
            if let Argument::Name(name) | Argument::Introduced(name, _) = arg {
                line.push(Role::Faint, printable(name));
            }
            if let Argument::Value(value) | Argument::Introduced(_, value) = arg {
                line.push(Role::Faint, if matches!(arg, Argument::Value(_)) { "" } else { "=" });
                let role = self.view.accents.of_arg(call, position).map_or(plain, Role::Accent);
                self.push(role, &value.shown(room.columns), line);
            }
        }
        line.push(plain, ")");
    }

    fn notes(&self, role: Role, start: &str, notes: &[Note], room: Room, line: &mut Styled) {
        for (index, note) in notes.iter().enumerate() {
            line.push(role, if index == 0 { start } else { "  " });
            if index == room.notes {
                return line.push(role, self.glyphs.ellipsis);
            }
            line.push(role, note.name());
            self.push(role, &note.rest(room.columns), line);
        }
    }

    fn mark(&self, call: Call<'_>, is_repeat: bool, line: &mut Styled) {
        let (lang, failure) = (self.view.phrasing.lang, self.glyphs.failure);
        let state = self.view.analysis.state(call);
        if is_repeat {
            line.push(
                Role::Repeat,
                format!("  {} {}", self.glyphs.repeat, lang.pick("repeat", "반복")),
            );
        } else if self.innermost_open == Some(call.id) {
            line.push(
                Role::Bad,
                tr!(lang, "  {failure} the run ended here", "  {failure} 여기서 실행이 끝남"),
            );
        } else if let Some(mark) = self.view.phrasing.state(state) {
            match state {
                State::Cached => line.push(Role::Conclusion, format!("  ({mark})")),
                State::Threw => line.push(Role::Bad, format!("  {failure} {mark}")),
                _ => line.push(Role::Faint, format!("  ({mark})")),
            }
        }
    }

    /// Adds text in which a value may have been shortened.
    #[inline]
    fn push(&self, role: Role, text: &str, line: &mut Styled) {
        if text.is_ascii() {
            line.push(role, text);
        } else {
            line.push(role, text.replace('…', self.glyphs.ellipsis));
        }
    }
}
