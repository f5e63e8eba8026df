//! The `towers` view: the pegs after each move.

use std::ops::RangeInclusive;

use super::{Diagram, FigureContext, Inset, Node, counts};
use crate::analysis::Game;
use crate::hanoi::{Move, Pegs};
use crate::render::figure::FigureInput;
use crate::render::figure::line::{Face, Line};
use crate::render::figure::theme::{ColourRole, Mark};
use crate::text::{clip, printable};
use crate::tree::{Count, Totals};

/// A picture of the three pegs. Disk 1 is the smallest, and stacks start at the bottom.
#[derive(Clone)]
pub(in crate::render::figure) struct Position {
    pub disks: usize,
    pub stacks: [Vec<usize>; 3],
    /// The other side of a change. Disks that stand elsewhere in it are outlined there.
    pub other: [Vec<usize>; 3],
    /// Present in a picture that stands by itself.
    pub names: Option<[Line; 3]>,
    is_given: bool,
}

impl Position {
    pub(super) fn heading_for(now: &Pegs, other: &Pegs, is_given: bool) -> Self {
        Position {
            disks: now.disks(),
            stacks: now.stacks(),
            other: other.stacks(),
            names: None,
            is_given,
        }
    }

    pub(super) fn blank(&mut self) {
        if !self.is_given {
            (self.stacks, self.other) = Default::default();
        }
    }

    /// Whether `disk`, which is on `peg` on one side of the change, is not there on the other.
    pub fn moves(&self, disk: usize, peg: usize) -> bool {
        let holds = |stack: &[usize]| stack.binary_search_by(|held| disk.cmp(held)).is_ok();
        holds(&self.stacks[peg]) != holds(&self.other[peg])
    }

    /// `[3 2] [] [1]`, for formats that cannot draw disks.
    pub fn as_text(&self) -> Line {
        let stack = |disks: &Vec<usize>| {
            let stretches =
                disks.chunk_by(|below, above| *below == above + 1).map(|stretch| match stretch {
                    [first, _, _, _, .., last] => format!("{first}…{last}"),
                    _ => stretch.iter().map(usize::to_string).collect::<Vec<_>>().join(" "),
                });
            format!("[{}]", stretches.collect::<Vec<_>>().join(" "))
        };
        let stacks =
            self.stacks.iter().zip(0..).map(|(disks, peg)| (ColourRole::Peg(peg), stack(disks)));
        stacks.fold(Line::default(), |line, (role, text)| {
            let space = if line.is_empty() { "" } else { " " };
            line.and(Face::Code, role, format!("{space}{text}"))
        })
    }
}

/// At most `most` boxes: all the moves, or else those at the start, the middle and the end.
pub(in crate::render::figure) fn towers(
    context: &FigureContext<'_>,
    game: &Game,
    most: u64,
) -> Diagram {
    let input = context.input;
    let mut strip = Strip { input, game, diagram: context.start.clone() };
    let (one, illegal) = (Count::from(1), game.first_illegal());
    let all = input.tree.totals_in_calls().prints;
    let last = illegal.as_ref().map_or(all.clone(), |illegal| &illegal.line - &one);
    let start = Line::prose(input.lang().pick("start", "처음"));
    strip.frame(Mark::Frame, start, &game.start(), &game.start());
    let (mut done, mut hidden) = (Count::ZERO, Count::ZERO);
    for stretch in stretches(&last, most - u64::from(illegal.is_some())) {
        let skipped = &(stretch.start() - &one) - &done;
        strip.gap(&skipped);
        hidden += &skipped;
        strip.moves(&stretch);
        done = stretch.end().clone();
    }
    if let Some(illegal) = illegal {
        let pegs = game.pegs_after(input.tree, &last);
        strip.frame(Mark::Failed, strip.caption(&illegal.line, illegal.step), &pegs, &pegs);
        hidden += &(&all - &illegal.line);
    }
    strip.diagram.explain_marks(context);
    strip.diagram.note_hidden(input, &Totals { prints: hidden, ..Totals::default() });
    strip.diagram
}

/// The numbers of the moves to draw. The start takes one box, and so does each gap.
fn stretches(last: &Count, most: u64) -> Vec<RangeInclusive<Count>> {
    let one = Count::from(1);
    if *last < Count::from(most) {
        return vec![one..=last.clone()];
    }
    let (head, tail) = ((most - 5) / 2, (most - 5).div_ceil(2));
    let middle = Count::from((last.to_big() + 1u32) / 2u32);
    let before_middle = (&middle - &one).max(Count::from(head + 1));
    let end = last - &Count::from(tail - 1);
    vec![
        one.clone()..=Count::from(head),
        before_middle.clone()..=&before_middle + &one,
        end..=last.clone(),
    ]
}

struct Strip<'a> {
    input: FigureInput<'a>,
    game: &'a Game,
    diagram: Diagram,
}

impl Strip<'_> {
    fn gap(&mut self, moves: &Count) {
        if !moves.is_zero() {
            let amount = counts::phrase(&self.input.view.phrasing.lines(moves));
            let word = Line::prose(self.input.lang().pick("hidden", "생략"));
            self.diagram.append(Node::new(Mark::Hidden, 0, [amount, word]));
        }
    }

    fn moves(&mut self, numbers: &RangeInclusive<Count>) {
        let mut number = numbers.start() - &Count::from(1);
        let mut before = self.game.pegs_after(self.input.tree, &number);
        while number < *numbers.end() {
            number += 1;
            let after = self.game.pegs_after(self.input.tree, &number);
            // A line that changes nothing is a remark between the moves.
            if let Some(step) = move_between(&before, &after) {
                self.frame(Mark::Frame, self.caption(&number, step), &after, &before);
            }
            before = after;
        }
    }

    fn frame(&mut self, mark: Mark, caption: Line, now: &Pegs, before: &Pegs) {
        let mut position = Position::heading_for(now, before, self.diagram.nodes.is_empty());
        position.names = Some([0, 1, 2].map(|peg| self.name(peg)));
        let inset = Some(Box::new(Inset::Pegs(position)));
        self.diagram.append(Node { inset, ..Node::new(mark, 0, [caption]) });
    }

    fn name(&self, peg: usize) -> Line {
        let name = printable(self.game.peg_names()[peg]);
        Line::of(Face::BoldCode, ColourRole::Peg(peg as u8), clip(&name, 8))
    }

    /// A worksheet keeps a move's number only while no gap comes before it.
    fn caption(&self, number: &Count, step: Move) -> Line {
        let digits = counts::compact(number, Face::Code, ColourRole::Faint);
        let is_given = *number == Count::from(self.diagram.nodes.len() as u64);
        let step =
            self.name(step.from).and(Face::Code, ColourRole::Text, " → ").then(&self.name(step.to));
        Line::of(Face::Code, ColourRole::Faint, "#")
            .then(&if is_given { digits } else { digits.into_answer() })
            .and(Face::Code, ColourRole::Faint, " ")
            .then(&step.into_answer())
    }
}

fn move_between(before: &Pegs, after: &Pegs) -> Option<Move> {
    let [before, after] = [before, after].map(|pegs| pegs.stacks().map(|stack| stack.len()));
    let from = (0..3).find(|&peg| after[peg] < before[peg])?;
    Some(Move { from, to: (0..3).find(|&peg| after[peg] > before[peg])? })
}
