//! Shows the calls and the towers that a bug leads to.

use super::hanoi::Towers;
use super::lockstep::{Lockstep, Pair};
use super::translation::Side;
use crate::check::marking::Finding;
use crate::check::marking::exhibit::{Column, path_line, side_by_side};
use crate::hanoi::{picture, picture_of_illegal};
use crate::text::{Lang, Role, Styled, grouped, printable, tr};
use crate::tree::Call;

/// All that is said of a bug where its fix is not to be given away.
pub(super) fn where_to_look(
    call: Option<&Call<'_>>,
    line: Option<u32>,
    is_effect: bool,
    lang: Lang,
) -> Option<String> {
    Some(match (call.map(|call| call.label()), line) {
        (Some(call), Some(_)) if !is_effect => tr!(
            lang,
            "Look at what the line below does in {call}.",
            "{call}에서 아래 줄이 하는 일을 살펴보세요."
        ),
        (Some(call), _) => {
            tr!(lang, "Look at what {call} does.", "{call}에서 하는 일을 살펴보세요.")
        }
        (None, line) => {
            line.map(|_| tr!(lang, "Look at the line below.", "아래 줄을 살펴보세요."))?
        }
    })
}

/// The calls down to a pair, and that pair's steps side by side.
pub(super) fn show_divergence<'a>(
    lockstep: &Lockstep<'a>,
    path: &[Call<'a>],
    pair: &Pair<'a>,
    lang: Lang,
) -> Vec<Styled> {
    let translation = &lockstep.translation;
    let (expected_step, actual_step) = pair.differs_at.unzip();
    let label = |call: Call<'a>| {
        if translation.expected.has(call) { translation.label(call) } else { call.label() }
    };
    let (expected_tree, actual_tree) = (translation.expected.tree, translation.actual.tree);
    let heading = || pair.actual.label();
    let mut expected =
        Column::of_call(expected_tree, pair.expected, heading(), expected_step, label, lang);
    let actual =
        Column::of_call(actual_tree, pair.actual, heading(), actual_step, Call::label, lang);
    for (row, step) in expected.rows.iter_mut().zip(pair.expected.steps()) {
        if let Some(step) = step.line().and_then(|text| translation.move_text(Side::Expected, text))
        {
            *row = tr!(lang, "prints the move {step}", "이동 {step} 출력");
        }
    }
    [path_line(path, lang), side_by_side([expected, actual], lang)].concat()
}

impl Towers<'_> {
    pub fn add_to(&self, mut finding: Finding, lang: Lang) -> Finding {
        let Towers { names, pegs, illegal } = self;
        let Some(illegal) = illegal else {
            let caption =
                Styled::of(Role::Faint, lang.pick("where the disks end", "마지막 원판의 위치"));
            return finding.showing([vec![caption], picture(pegs, *names, None, false)].concat());
        };
        let (number, why) = (grouped(&illegal.line), illegal.why.describe(*names));
        let (why, [from, to]) =
            (why.get(lang), [illegal.step.from, illegal.step.to].map(|peg| printable(names[peg])));
        finding.sentences.push(tr!(
            lang,
            "Move {number}, {from} → {to}, is illegal: {why}.",
            "{number}번째 이동({from} → {to})은 규칙에 어긋납니다: {why}."
        ));
        let caption = Styled::of(Role::Faint, tr!(lang, "move {number}", "{number}번째 이동"));
        finding.showing(
            [vec![caption], picture_of_illegal(pegs, *names, illegal.step, illegal.why)].concat(),
        )
    }
}
