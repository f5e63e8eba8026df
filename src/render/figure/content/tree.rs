//! The `tree` view: the outline's rows as boxes.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::labels::Labels;
use super::{
    BoxStyle, Diagram, FigureContext, Inset, Key, Node, Position, Sketch, choices, counts,
};
use crate::analysis::{Form, Picture};
use crate::render::figure::FigureInput;
use crate::render::figure::line::{Face, Line};
use crate::render::figure::theme::{ColourRole, Mark};
use crate::render::outline::{Item, Outline, Row};
use crate::text::RichText;
use crate::tree::detail::FrameId;
use crate::tree::{Call, CallId, Count, Step, TextId, Totals};

pub(in crate::render::figure) fn tree(
    context: &FigureContext<'_>,
    outline: &Outline<'_>,
    box_style: BoxStyle,
) -> Diagram {
    let (input, hidden, mut diagram) = (context.input, outline.hidden(), context.start.clone());
    let is_whole = hidden.calls.is_zero() && hidden.prints.is_zero();
    let mut boxes = Boxes::new(context, box_style, is_whole);
    // A tree needs one root, so the program stands in where it did more than make one call.
    let mut ancestors = Vec::new();
    if !matches!(input.tree.run(), [Step::Call(_)]) {
        let name = Line::prose(input.lang().pick("program", "프로그램"));
        ancestors.push(diagram.add(Node::new(Mark::Frame, 0, [name]), None, None));
    }
    let top = ancestors.len();
    let is_numbered =
        input.tree.totals().calls < Count::from(100_000) && !boxes.is_chain && !box_style.is_tight;
    diagram.is_tight = box_style.is_tight;
    let mut calls = Vec::new();
    for row in outline.rows() {
        ancestors.truncate(top + row.depth);
        let mut label = None;
        if let Item::Call { id, frame, number, .. } = &row.item {
            label = is_numbered.then(|| boxes.number("", number));
            calls.push((diagram.nodes.len(), input.tree.call(*id).with_frame(*frame)));
        }
        let node = boxes.node(&row, ancestors.len());
        ancestors.push(diagram.add(node, ancestors.last().copied(), label));
    }
    diagram.explain_marks(context);
    choices::mark_solutions(&mut diagram);
    if !boxes.is_chain && !context.is_worksheet && !box_style.is_tight {
        choices::put_on_edges(&mut diagram, context, &boxes.labels, &calls);
    }
    let has_numbers = !diagram.has_choices && (is_whole || !context.is_worksheet);
    if has_numbers && diagram.edges.iter().any(|edge| edge.label.is_some()) {
        let sample =
            Line::of(Face::Prose, ColourRole::Text, input.lang().pick("numbers:", "숫자:"));
        diagram.explain(Key::Text(sample), input.lang().pick("calling order", "호출 순서"));
    }
    if diagram.nodes.iter().any(|node| matches!(node.inset.as_deref(), Some(Inset::Pegs(_)))) {
        let words =
            ("the disks that a call moves, and where to", "그 호출이 옮길 원판과 옮겨 갈 자리");
        let in_text = input.lang().pick("the pegs as a call begins", "호출이 시작될 때의 기둥");
        diagram.explain(Key::Disks(Line::prose(in_text)), input.lang().pick(words.0, words.1));
    }
    diagram.explain_sketches(input.lang());
    if diagram.nodes.iter().flat_map(|node| node.lines.iter()).any(is_effect) {
        let sample = Key::Text(Line::of(Face::Code, ColourRole::Effect, "⇒"));
        diagram.explain(
            sample,
            input.lang().pick("what the call left changed", "호출이 바꿔 놓은 것"),
        );
    }
    if input.view.labeller.runs_out_of_detail() {
        diagram.notes.push(Line::prose(input.view.phrasing.end_of_detail()));
    }
    diagram.note_bare_calls(input, box_style);
    diagram.note_hidden(input, &hidden);
    diagram
}

fn is_effect(line: &Line) -> bool {
    line.spans().first().is_some_and(|span| span.role == ColourRole::Effect)
}

/// A call, its frame, and whether it is closed, given and bare.
type BoxKey = (CallId, Option<FrameId>, [bool; 3]);

struct Boxes<'a> {
    input: FigureInput<'a>,
    context: &'a FigureContext<'a>,
    labels: Labels<'a>,
    box_style: BoxStyle,
    is_whole: bool,
    /// No call makes two, so the picture is tall and has width to spare.
    is_chain: bool,
    lines_passed: Count,
    known_calls: FxHashMap<BoxKey, (Rc<[Line]>, usize)>,
    known_texts: FxHashMap<TextId, Line>,
    illegal_line: Option<Count>,
}

impl<'a> Boxes<'a> {
    fn new(context: &'a FigureContext<'a>, box_style: BoxStyle, is_whole: bool) -> Self {
        let input = context.input;
        let (totals, game) = (input.tree.totals(), input.view.game);
        Boxes {
            input,
            context,
            labels: Labels::new(context, box_style.columns),
            box_style,
            is_whole,
            is_chain: totals.is_chain(),
            lines_passed: Count::ZERO,
            known_calls: FxHashMap::default(),
            known_texts: FxHashMap::default(),
            illegal_line: game.and_then(|game| Some(game.first_illegal()?.line)),
        }
    }

    fn node(&mut self, row: &Row, level: usize) -> Node {
        let (tree, lang) = (self.input.tree, self.input.lang());
        match &row.item {
            Item::Call { id, frame, is_repeat, closed, number } => {
                let (call, is_closed) = (tree.call(*id).with_frame(*frame), closed.is_some());
                let pictures = self.pictures(call);
                let (lines, known_lines) =
                    self.call_lines(call, pictures.first(), is_closed, row.depth);
                let inset =
                    self.position(call, row.depth == 0).or_else(|| self.sketches(pictures, row));
                if is_closed {
                    self.lines_passed += &call.totals().prints;
                }
                Node {
                    is_closed,
                    inset: inset.map(Box::new),
                    known_lines,
                    name: number.to_u64().map(|number| ("call", number)),
                    ..Node::new(self.context.mark(call, *is_repeat), level, lines)
                }
            }
            Item::Line { text, number: Some(number) } => {
                self.lines_passed += 1;
                let name = number.to_u64().map(|number| ("line", number));
                Node { name, ..Node::new(Mark::Output, level, [self.printed(*text, number)]) }
            }
            // What is printed outside the calls is no move, and no part of their output.
            Item::Line { text, number: None } | Item::Echo { text, lines: 1 } => {
                let line = Line::prose(lang.pick("prints ", "출력: "));
                Node::new(
                    Mark::Frame,
                    level,
                    [line.then(&self.labels.printed(*text).into_answer())],
                )
            }
            Item::Echo { lines, .. } => {
                let (phrasing, lines) = (self.input.view.phrasing, Count::from(*lines as u64));
                let lines = phrasing.counted(&lines, "collected line", ["모아 둔 ", "줄을 출력"]);
                let words = RichText::from(lang.pick("prints ", "")) + lines;
                Node::new(Mark::Frame, level, [counts::sentence(&words)])
            }
            Item::Gap(hidden) => self.hidden(Line::prose("…"), hidden, level),
            Item::Levels { levels, hidden } => {
                let levels = self.input.view.phrasing.levels(*levels);
                let title = counts::sentence(&(levels + lang.pick(" hidden", " 생략")));
                self.hidden(title, hidden, level)
            }
        }
    }

    fn hidden(&self, title: Line, hidden: &Totals, level: usize) -> Node {
        let lines = [vec![title], counts::amount(self.input.view.phrasing, hidden)].concat();
        Node::new(Mark::Hidden, level, lines)
    }

    /// The lines of a call's box, and how many of them are known as the call begins.
    fn call_lines(
        &mut self,
        call: Call<'_>,
        picture: Option<&Picture>,
        is_closed: bool,
        depth: usize,
    ) -> (Rc<[Line]>, usize) {
        let (is_given, is_bare) = (depth == 0, depth >= self.box_style.bare_from);
        let make = || {
            let labels =
                picture.map_or_else(|| self.labels.clone(), |it| self.labels.picturing(it));
            let is_board = picture.is_some_and(|it| it.form == Form::Board);
            if is_board && self.box_style.is_tight && !is_closed {
                return (Rc::from([]), 0);
            }
            let labels = if is_bare && self.box_style.is_brief { labels.brief() } else { labels };
            let label = labels.call_or_args(call, is_given, is_bare);
            let [conditions, effects] = labels.notes(call, is_given);
            let known = 1 + conditions.len();
            let may_join = self.is_chain && picture.is_none() && !self.context.is_animated;
            let mut lines = match labels.outcome(call, self.box_style.has_expressions) {
                Some(outcome) if may_join && conditions.is_empty() => {
                    vec![label.and(Face::Code, ColourRole::Text, " ").then(&outcome)]
                }
                outcome => [label].into_iter().chain(conditions).chain(outcome).collect(),
            };
            lines.extend(effects);
            if is_closed {
                let inside = self.input.tree.totals_of(call.steps());
                let amount = counts::amount(self.input.view.phrasing, &inside);
                lines.extend(amount.iter().map(|line| Line::prose("+ ").then(line)));
            }
            (lines.into(), known)
        };
        self.known_calls
            .entry((
                call.id,
                self.input.view.labeller.frame_of(call),
                [is_closed, is_given, is_bare],
            ))
            .or_insert_with(make)
            .clone()
    }

    /// A number that counting the boxes would not give is an answer.
    fn number(&self, sign: &str, number: &Count) -> Line {
        let digits = counts::compact(number, Face::Code, ColourRole::Faint);
        let digits = if self.is_whole { digits } else { digits.into_answer() };
        if sign.is_empty() {
            digits
        } else {
            Line::of(Face::Code, ColourRole::Faint, sign).then(&digits)
        }
    }

    fn printed(&mut self, id: TextId, number: &Count) -> Line {
        let start = self.number("#", number).and(Face::Code, ColourRole::Faint, " ");
        let text =
            self.known_texts.entry(id).or_insert_with(|| self.labels.printed(id).into_answer());
        let line = start.then(text);
        if Some(number) == self.illegal_line.as_ref() {
            let word = self.input.lang().pick(" illegal", " 규칙 위반");
            return line.then(&Line::of(Face::Prose, ColourRole::Bad, word).into_answer());
        }
        line
    }

    /// The pegs as the call begins.
    fn position(&self, call: Call<'_>, is_given: bool) -> Option<Inset> {
        let game = self.input.view.game.filter(|_| self.box_style.has_pegs)?;
        let end = &self.lines_passed + &call.totals().prints;
        if call.totals().prints.is_zero() {
            return None;
        }
        let [before, after] =
            [&self.lines_passed, &end].map(|lines| game.pegs_after(self.input.tree, lines));
        Some(Inset::Pegs(Position::heading_for(&before, &after, is_given)))
    }

    fn pictures(&self, call: Call<'a>) -> Vec<Picture> {
        match self.box_style.has_data {
            true => self.input.view.analysis.data().summary(call),
            false => Vec::new(),
        }
    }

    /// A chain has room for the whole of an array, and a tree only for each call's part.
    fn sketches(&self, pictures: Vec<Picture>, row: &Row) -> Option<Inset> {
        let sketch = |(index, picture): (usize, Picture)| {
            let is_whole =
                self.is_chain && !self.context.is_worksheet || picture.form != Form::Array;
            let picture = if is_whole { picture } else { picture.cropped() };
            let mut sketch = Sketch::new(picture, false, row.depth == 0 && index == 0);
            sketch.is_tight = self.box_style.is_tight;
            sketch
        };
        let sketches = pictures.into_iter().enumerate().map(sketch);
        let sketches: Vec<_> = sketches.filter(|it| !it.picture.cells.is_empty()).collect();
        (!sketches.is_empty()).then_some(Inset::Data(sketches))
    }
}
