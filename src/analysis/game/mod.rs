//! Sees the Tower of Hanoi in what a run's calls print.

mod replay;
mod shape;

use std::ops::Range;

use tiny_sort::stable::sort_by_key;

use replay::{Moves, Replay, replay};

use super::{Analysis, Descent};
use crate::hanoi::wording::{Learnt, Wording, learn};
use crate::hanoi::{Illegal, MAX_DISKS, Move, Pegs};
use crate::tree::{Call, CallId, CallTree, Count, Event, Step, TextId, Value, Walk};

/// Enough lines to show five disks, which tells a disk's number from a peg's.
const SAMPLE_LINES: usize = 20;
const LONGEST_LINE: usize = 400;

/// A printed line that is a move. Pegs are numbered 0, 1 and 2 from the left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PrintedMove {
    pub from: usize,
    pub to: usize,
    /// Where the two pegs' names stand in the text.
    pub from_bytes: Range<usize>,
    pub to_bytes: Range<usize>,
    disk: Option<i64>,
}

impl PrintedMove {
    pub fn step(&self) -> Move {
        Move { from: self.from, to: self.to }
    }
}

/// The first move of a run that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct IllegalLine {
    /// Counted from 1 over the lines printed inside calls.
    pub line: Count,
    pub step: Move,
    pub why: Illegal,
}

/// A run whose calls print moves, legal or not.
pub(crate) struct Game {
    names: [String; 3],
    root: CallId,
    size_position: Option<usize>,
    moves: Moves,
    start: Pegs,
    replay: Replay,
}

impl Game {
    /// `None` unless one outermost call prints moves on three pegs.
    pub(super) fn of(analysis: &Analysis<'_>) -> Option<Game> {
        let tree = analysis.tree;
        let mut printing = tree.roots().filter(|root| !root.totals().prints.is_zero());
        let root = printing.next().filter(|_| printing.next().is_none())?;
        let sample = first_lines(tree, root)?;
        let Learnt { mut wording, .. } = learn(&sample, names_among(root)).ok()?;
        let start_peg = arrange_pegs(tree, root, &sample, &mut wording)?;
        let size = size_parameter(analysis, root, &wording);
        let moves = read_moves(tree, &wording)?;
        let disks = match size {
            Some((_, disks)) => disks,
            None => root.totals().prints.to_big().bits() as usize,
        };
        let start = Pegs::tower(Some(disks).filter(|&disks| disks <= MAX_DISKS)?, start_peg);
        let replay = replay(tree, root.id, &moves, start.clone())?;
        let (names, size_position) =
            (wording.pegs.names.clone(), size.map(|(position, _)| position));
        let game = Game { names, root: root.id, size_position, moves, start, replay };

        // Pairs of small numbers come from many programs: 1 2, 1 3, 2 3 is also a list of subsets.
        let is_solved = game.replay.illegal.is_none() && game.replay.end.whole_tower().is_some();
        let is_hanoi = wording.speaks_of_hanoi()
            || is_solved && disks >= 3
            || size_position
                .is_some_and(|position| game.prints_its_arguments(tree, root, position));
        is_hanoi.then_some(game)
    }

    /// From left to right. The spare peg of a single move may have no name.
    pub fn peg_names(&self) -> [&str; 3] {
        self.names.each_ref().map(String::as_str)
    }

    pub fn disks(&self) -> usize {
        self.start.disks()
    }

    /// The position of the parameter that counts the disks.
    pub fn size_position(&self) -> Option<usize> {
        self.size_position
    }

    /// The move that a line inside a call stands for.
    pub fn move_of(&self, text: TextId) -> Option<PrintedMove> {
        self.moves.get(&text).cloned()
    }

    pub fn start(&self) -> Pegs {
        self.start.clone()
    }

    /// The position after the first `lines` lines printed inside calls, or before the first illegal one.
    pub fn pegs_after(&self, tree: &CallTree, lines: &Count) -> Pegs {
        match &self.replay.illegal {
            Some((line, ..)) if line <= lines => self.replay.end.clone(),
            _ => self.replay.effects.position(tree, self.root, &self.moves, self.start(), lines),
        }
    }

    pub fn first_illegal(&self) -> Option<IllegalLine> {
        let (line, text, why) = self.replay.illegal.clone()?;
        Some(IllegalLine { line, step: self.moves.get(&text)?.step(), why })
    }

    /// Whether each move's pegs are among the arguments of the call that prints it.
    fn prints_its_arguments(&self, tree: &CallTree, root: Call<'_>, size_position: usize) -> bool {
        tree.calls().all(|call| {
            let is_size =
                |position| position == size_position && call.function_id() == root.function_id();
            let has = |peg: usize| {
                call.args()
                    .enumerate()
                    .any(|(position, arg)| !is_size(position) && arg.unquoted() == self.names[peg])
            };
            let mut printed = call.steps().iter().filter_map(|step| self.moves.get(&step.line()?));
            printed.all(|printed| call.args().len() > 1 && has(printed.from) && has(printed.to))
        }) && root.args().len() > 2
    }
}

/// The arguments that could be names of pegs.
fn names_among(root: Call<'_>) -> Vec<String> {
    let names = root.args().filter(|arg| !arg.is_container()).map(Value::unquoted);
    names.filter(|name| !name.trim().is_empty()).map(str::to_owned).collect()
}

fn first_lines<'t>(tree: &'t CallTree, root: Call<'t>) -> Option<Vec<&'t str>> {
    let (mut walk, mut lines) = (Walk::new(tree, root.steps()), Vec::new());
    while let Some(event) = walk.next().filter(|_| lines.len() < SAMPLE_LINES) {
        match event {
            Event::Enter(id) if tree.call(id).totals().prints.is_zero() => walk.skip_steps(),
            Event::Text(step) => {
                lines.push(Some(tree.text(step.line()?)).filter(|text| text.len() <= LONGEST_LINE)?)
            }
            _ => {}
        }
    }
    Some(lines)
}

/// Gives the peg that the tower starts on. Names with no order of their own get the goal last.
fn arrange_pegs(
    tree: &CallTree,
    root: Call<'_>,
    sample: &[&str],
    wording: &mut Wording,
) -> Option<usize> {
    let read = |wording: &Wording, text: &str| wording.only_move(text, &mut Vec::new())?.step;
    let own_lines = || root.lines().map(|id| tree.text(id));
    if !wording.pegs.is_ordered
        && own_lines().rev().find_map(|text| read(wording, text)).is_some_and(|last| last.to == 1)
    {
        wording.pegs.names.swap(1, 2);
    }
    let first = sample.iter().find_map(|text| read(wording, text)).map(|step| step.from);
    let own = own_lines().find_map(|text| read(wording, text)).map(|step| step.from);
    // The first recursive call keeps the start in its place. A slip there can start the first move
    // anywhere else, and then the outermost call's own move shows the start.
    let is_kept = |&peg: &usize| {
        let mut args = root.children().take(1).flat_map(|call| root.args().zip(call.args()));
        args.any(|(outer, inner)| outer == inner && outer.unquoted() == wording.pegs.names[peg])
    };
    first.filter(is_kept).or(own).or(first)
}

/// The position and value of the argument that counts the disks: a size that falls by one.
fn size_parameter(
    analysis: &Analysis<'_>,
    root: Call<'_>,
    wording: &Wording,
) -> Option<(usize, usize)> {
    let value = |call: Call<'_>, position| usize::try_from(call.arg(position)?.integer()?).ok();
    let positions: Vec<usize> = match analysis.recursions().find(|recursion| recursion.has(root)) {
        Some(recursion) => {
            let sizes = recursion.all_sizes(Descent::Sometimes).into_iter();
            sizes.filter_map(|size| size.parameter()).collect()
        }
        None => (0..root.args().len()).collect(),
    };
    let sizes =
        positions.into_iter().filter_map(|position| Some((position, value(root, position)?)));
    let falls_by_one = |&(position, size): &(usize, usize)| match root.children().next() {
        Some(first) => value(first, position) == Some(size - 1),
        None => size == 1,
    };
    let mut sizes: Vec<_> =
        sizes.filter(|&(_, size)| (1..=MAX_DISKS).contains(&size)).filter(falls_by_one).collect();
    let levels = root.totals().depth as usize;
    sort_by_key(&mut sizes, |&(_, size)| {
        (levels.saturating_sub(size) > 1, wording.pegs.place_of(&size.to_string()).is_some())
    });
    sizes.first().copied()
}

/// Reads every distinct line. `None` if one names a fourth peg, or if too few are moves.
fn read_moves(tree: &CallTree, wording: &Wording) -> Option<Moves> {
    let (mut moves, mut others, mut tokens) = (Moves::default(), 0, Vec::new());
    for text in tree.calls().flat_map(|call| call.steps()).copied().filter_map(Step::line) {
        if moves.contains_key(&text) {
            continue;
        }
        let Some(written) = wording.only_move(tree.text(text), &mut tokens) else {
            others += 1;
            // Remarks between the moves are allowed only where the moves are unmistakable.
            if !tokens.is_empty() && (others > 64 + 8 * moves.len() || !wording.speaks_of_hanoi()) {
                return None;
            }
            continue;
        };
        let (Move { from, to }, disk) = (written.step?, written.disk);
        moves.insert(
            text,
            PrintedMove {
                from,
                to,
                from_bytes: written.from_bytes,
                to_bytes: written.to_bytes,
                disk,
            },
        );
    }
    Some(moves)
}

#[cfg(test)]
mod tests;
