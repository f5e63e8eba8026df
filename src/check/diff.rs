//! The difference between two snapshots, line by line.

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{ChangeTag, group_diff_ops};

use crate::text::{Lang, Role, Styled, clip, grouped, printable, tr};

const MOST_LINES: usize = 40;
/// Lines compared after the first that differs. More would take long and never be shown.
const WINDOW: usize = 2000;
const CONTEXT: usize = 3;

/// A coloured diff from `expected` to `actual`, cut after a screenful.
pub(crate) fn diff(expected: &str, actual: &str, lang: Lang) -> Vec<Styled> {
    let alike = expected.lines().zip(actual.lines()).take_while(|(old, new)| old == new).count();
    let skipped = alike.saturating_sub(CONTEXT);
    let [old, new] =
        [expected, actual].map(|text| text.lines().skip(skipped).take(WINDOW).collect::<Vec<_>>());
    // `TextDiff` would compile every algorithm many times over, which slows the first build.
    let mut hook = Compact::new(Replace::new(Capture::new()), &old, &new);
    let Ok(()) = myers::diff_deadline_raw(&mut hook, &old, 0..old.len(), &new, 0..new.len(), None);
    let mut lines = Vec::new();
    for hunk in group_diff_ops(hook.into_inner().into_inner().into_ops(), CONTEXT) {
        let line = grouped(skipped + hunk[0].old_range().start + 1);
        lines.push(Styled::of(
            Role::Faint,
            tr!(lang, "@@ line {line} of the trace", "@@ 추적의 {line}번째 줄"),
        ));
        lines.extend(hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)).map(
            |change| {
                let (role, sign) = match change.tag() {
                    ChangeTag::Equal => (Role::Plain, ' '),
                    ChangeTag::Delete => (Role::Bad, '-'),
                    ChangeTag::Insert => (Role::Good, '+'),
                };
                Styled::of(
                    role,
                    format!("{sign}{}", clip(&printable(change.value()), 120)).trim_end(),
                )
            },
        ));
    }
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines.push(Styled::of(Role::Faint, tr!(lang, "… and more", "… (이하 생략)")));
    }
    lines
}
