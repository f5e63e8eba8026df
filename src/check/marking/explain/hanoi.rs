//! What only the explanation of a Hanoi needs: the spare peg, the goal and the towers.

use super::bug::Bug;
use crate::analysis::{Analysis, IllegalLine, Recursion};
use crate::hanoi::Pegs;
use crate::text::printable;
use crate::tree::{Call, Value};

const SAMPLED_CALLS: usize = 4000;

/// The peg that a reference computes and does not pass, which a submission's third peg stands for.
#[derive(Clone)]
pub(super) struct SparePeg<'a> {
    /// The positions of the two pegs among the parameters.
    positions: [usize; 2],
    pegs: Vec<Value<'a>>,
}

impl<'a> SparePeg<'a> {
    /// `None` unless just two parameters always differ and share three values between them.
    pub fn of(recursion: Recursion<'a>) -> Option<Self> {
        recursion.analysis.game()?;
        let count = recursion.root().args().len().min(8);
        let pairs = (0..count).flat_map(|one| (0..one).map(move |other| [other, one]));
        let mut spares = pairs.filter_map(|positions| SparePeg::between(recursion, positions));
        spares.next().filter(|_| spares.next().is_none())
    }

    fn between(recursion: Recursion<'a>, positions: [usize; 2]) -> Option<Self> {
        let mut pegs = Vec::new();
        for call in recursion.calls().take(SAMPLED_CALLS) {
            let pair = [call.arg(positions[0])?, call.arg(positions[1])?];
            for peg in pair {
                if !pegs.contains(&peg) {
                    pegs.push(peg);
                }
            }
            if pair[0] == pair[1] || pegs.len() > 3 {
                return None;
            }
        }
        (pegs.len() == 3).then_some(SparePeg { positions, pegs })
    }

    pub fn in_call(&self, call: Call<'a>) -> Option<Value<'a>> {
        let given = self.positions.map(|position| call.arg(position));
        self.pegs.iter().copied().find(|&peg| !given.contains(&Some(peg)))
    }
}

/// Where the disks stand at the end of a run, or before its first illegal move.
fn final_pegs(run: &Analysis<'_>) -> Option<Pegs> {
    Some(run.game()?.pegs_after(run.tree, &run.tree.totals().prints))
}

/// A faultless solution of another puzzle.
pub(super) fn wrong_goal(reference: &Analysis<'_>, run: &Analysis<'_>) -> Option<Bug> {
    let ends = |run: &Analysis<'_>| {
        Some([run.game()?.start().whole_tower()?, final_pegs(run)?.whole_tower()?])
    };
    let (expected, actual, game) = (ends(reference)?, ends(run)?, run.game()?);
    if expected == actual
        || reference.game()?.disks() != game.disks()
        || game.first_illegal().is_some()
    {
        return None;
    }
    let call = run.tree.roots().find(|root| !root.totals().prints.is_zero())?.label();
    let name = |peg: usize| printable(game.peg_names()[peg]).into_owned();
    Some(Bug::WrongGoal { call, expected: expected.map(name), actual: actual.map(name) })
}

/// The position before the first illegal move, or else at the end, if that is not where the disks belong.
pub(super) struct Towers<'a> {
    pub names: [&'a str; 3],
    pub pegs: Pegs,
    pub illegal: Option<IllegalLine>,
}

impl<'a> Towers<'a> {
    pub fn of(reference: &Analysis<'_>, run: &'a Analysis<'_>) -> Option<Self> {
        let (goal, pegs, game) = (final_pegs(reference)?, final_pegs(run)?, run.game()?);
        let illegal = game.first_illegal();
        let is_wrong = illegal.is_some() || pegs != goal && pegs.disks() == goal.disks();
        // From another start, the moves would be judged by another puzzle than the task's.
        let starts_alike = reference.game()?.start().whole_tower() == game.start().whole_tower();
        let is_wrong = is_wrong && (starts_alike || illegal.is_none());
        is_wrong.then(|| Towers { names: game.peg_names(), pegs, illegal })
    }
}
