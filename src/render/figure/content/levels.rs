//! The `levels` view: the calls alone, and a table that sums each level.

use rustc_hash::FxHashMap;

use super::labels::Labels;
use super::{BoxStyle, Diagram, FigureContext, Key, Node, counts};
use crate::analysis::{Analysis, Size};
use crate::render::figure::FigureInput;
use crate::render::figure::line::{Face, Line};
use crate::render::figure::theme::{ColourRole, Mark};
use crate::render::outline::{Item, Outline};
use crate::text::{clip, grouped, printable, tr};
use crate::tree::{Call, CallId, CallTree, Count, Totals};

#[derive(Clone)]
pub(in crate::render::figure) struct Table {
    /// What a typed recurrence has: its rule, and the height of its tree.
    pub title: Option<Line>,
    pub height: Option<Line>,
    pub headings: Vec<Line>,
    /// From the top. The first cell of each names its levels.
    pub rows: Vec<TableRow>,
    pub total: Vec<Line>,
}

#[derive(Clone)]
pub(in crate::render::figure) struct TableRow {
    pub cells: Vec<Line>,
    /// What to say in place of calls that are not drawn.
    pub placeholder: Option<Line>,
    /// Levels are left out above it.
    pub follows_gap: bool,
}

impl Table {
    pub(super) fn lines_mut(&mut self) -> impl Iterator<Item = &mut Line> {
        let rows =
            self.rows.iter_mut().flat_map(|row| row.cells.iter_mut().chain(&mut row.placeholder));
        rows.chain(&mut self.total).chain(&mut self.height)
    }
}

/// Calls, printed lines, the sizes of the calls, and their work.
type Sums = [Count; 4];

/// Each level's sums, which are exact however few calls are drawn.
pub(in crate::render::figure) struct LevelSums<'a> {
    input: FigureInput<'a>,
    context: &'a FigureContext<'a>,
    /// The first levels, or all of them, each with one of its calls.
    levels: Vec<(Sums, CallId)>,
    total: Sums,
    /// What a size is, as in `len(items)`.
    size_name: Option<String>,
}

impl<'a> LevelSums<'a> {
    /// Distinct calls, summed over the levels, that are worth a moment's wait.
    const MOST_ENTRIES: usize = 600_000;

    pub fn of(context: &'a FigureContext<'a>) -> Self {
        let input = context.input;
        let (tree, sizes) = (input.tree, shared_out_size(input.view.analysis));
        let add = |mut sums: Sums, call: Call<'_>, runs: &Count| {
            let lines = call.lines().count() as u64;
            let size =
                sizes.as_ref().and_then(|(size, _)| size.of(call)?.try_into().ok()).unwrap_or(0);
            sums.iter_mut().zip([1, lines, size]).for_each(|(sum, each)| *sum += &(runs * each));
            sums
        };
        let runs = tree.calls().zip(tree.occurrences());
        let mut total = runs.fold(Sums::default(), |sums, (call, runs)| add(sums, call, &runs));
        let mut entries = 0;
        let levels = tree.levels().map_while(|level| {
            let sums = level
                .0
                .iter()
                .fold(Sums::default(), |sums, (&id, runs)| add(sums, tree.call(id), runs));
            let is_affordable = entries < Self::MOST_ENTRIES;
            entries += level.0.len();
            Some((sums, *level.0.keys().next()?)).filter(|_| is_affordable)
        });
        let mut levels: Vec<_> = levels.collect();
        // Without a loop, the work is only the calls again.
        if let Some(work) = work_by_level(tree, Self::MOST_ENTRIES)
            && work.len() == levels.len()
            && work.iter().zip(&levels).any(|(work, (sums, _))| *work != sums[0])
        {
            for ((sums, _), work) in levels.iter_mut().zip(work) {
                total[3] += &work;
                sums[3] = work;
            }
        }
        LevelSums { input, context, levels, total, size_name: sizes.map(|(_, name)| name) }
    }

    pub fn diagram(&self, outline: &Outline<'_>, box_style: BoxStyle) -> Diagram {
        let (input, mut diagram) = (self.input, self.context.start.clone());
        let (labels, mut ancestors) = (Labels::new(self.context, box_style.columns), Vec::new());
        for row in outline.rows() {
            let node = match &row.item {
                &Item::Call { id, frame, is_repeat, closed, ref number } => {
                    let call = input.tree.call(id).with_frame(frame);
                    let lines = self.lines(&labels, call, row.depth, box_style);
                    let mark = self.context.mark(call, is_repeat);
                    let name = number.to_u64().map(|number| ("call", number));
                    Node { is_closed: closed.is_some(), name, ..Node::new(mark, row.depth, lines) }
                }
                Item::Gap(Totals { calls, .. }) if !calls.is_zero() => {
                    Node::new(Mark::Hidden, row.depth, [Line::prose("…")])
                }
                _ => continue,
            };
            ancestors.truncate(row.depth);
            ancestors.push(diagram.add(node, ancestors.last().copied(), None));
        }
        let drawn_levels = diagram.nodes.iter().map(|node| node.level + 1).max().unwrap_or(0);
        diagram.table = Some(self.table(&labels, drawn_levels));
        diagram.explain_marks(self.context);
        self.explain_columns(&mut diagram);
        diagram.note_bare_calls(input, box_style);
        diagram.note_hidden(input, &Totals { calls: outline.hidden().calls, ..Totals::default() });
        diagram
    }

    fn lines(
        &self,
        labels: &Labels<'_>,
        call: Call<'_>,
        level: usize,
        box_style: BoxStyle,
    ) -> Vec<Line> {
        let mut lines = vec![labels.call_or_args(call, level == 0, level >= box_style.bare_from)];
        let cost = Count::from(call.lines().count() as u64);
        if !cost.is_zero() {
            lines.push(counts::phrase(&self.input.view.phrasing.lines(&cost)));
        }
        let work = call.frame().and_then(|frame| frame.work()).filter(|_| !self.total[3].is_zero());
        lines.extend(work.map(|work| {
            let work = counts::compact(&work.into(), Face::Prose, ColourRole::Faint);
            Line::prose(self.input.lang().pick("work ", "작업 ")).then(&work.into_answer())
        }));
        lines
    }

    /// A row for each drawn level and for the last, and one for all the levels between.
    fn table(&self, labels: &Labels<'_>, drawn_levels: usize) -> Table {
        let (tree, lang) = (self.input.tree, self.input.lang());
        let depth = tree.totals().depth as usize;
        let single = |level: usize| {
            let (sums, sample) = &self.levels[level];
            let others = if sums[0] > Count::from(1) { ", …" } else { "" };
            let sample =
                || labels.call(tree.call(*sample), false).and(Face::Code, ColourRole::Text, others);
            TableRow {
                cells: self.cells(grouped(level), sums),
                placeholder: (level >= drawn_levels).then(sample),
                follows_gap: false,
            }
        };
        let head =
            if depth <= drawn_levels + 3 { depth } else { drawn_levels }.min(self.levels.len());
        let tail =
            if self.levels.len() == depth { head.max(depth.saturating_sub(2)) } else { depth };
        let mut rows: Vec<_> = (0..head).map(single).collect();
        if head < tail {
            let shown = self.levels[..head].iter().chain(self.levels.iter().skip(tail));
            let rest = shown.fold(self.total.clone(), |rest, (sums, _)| {
                [0, 1, 2, 3].map(|at| &rest[at] - &sums[at])
            });
            let name = format!("{}–{}", grouped(head), grouped(tail - 1));
            let words = counts::sentence(&self.input.view.phrasing.levels(tail - head));
            rows.push(TableRow {
                cells: self.cells(name, &rest),
                placeholder: Some(words),
                follows_gap: false,
            });
        }
        rows.extend((tail..depth).map(single));
        let lines = match self.input.view.phrasing.lines_are_moves {
            true => lang.pick("moves", "이동"),
            false => lang.pick("lines", "출력"),
        };
        let headings = self.shown([
            lang.pick("calls", "호출"),
            lines,
            lang.pick("size", "크기"),
            lang.pick("work", "작업"),
        ]);
        let headings =
            [lang.pick("level", "단계")].into_iter().chain(headings).map(Line::prose).collect();
        Table {
            title: None,
            height: None,
            headings,
            rows,
            total: self.cells(lang.pick("total", "합계").into(), &self.total),
        }
    }

    /// Leaves out the columns that hold nothing but zeros.
    fn shown<Cell>(&self, cells: [Cell; 4]) -> impl Iterator<Item = Cell> {
        cells
            .into_iter()
            .zip(&self.total)
            .filter(|(_, total)| !total.is_zero())
            .map(|(cell, _)| cell)
    }

    fn cells(&self, name: String, sums: &Sums) -> Vec<Line> {
        let sums = sums
            .each_ref()
            .map(|sum| counts::compact(sum, Face::Math, ColourRole::Text).into_answer());
        [Line::prose(name)].into_iter().chain(self.shown(sums)).collect()
    }

    fn explain_columns(&self, diagram: &mut Diagram) {
        if !self.total[3].is_zero() {
            let lang = self.input.lang();
            diagram.explain(
                Key::Text(Line::of(Face::Prose, ColourRole::Text, lang.pick("work:", "작업:"))),
                lang.pick(
                    "1 for each call, and 1 for each pass through a loop",
                    "호출마다 1, 반복문을 한 번 돌 때마다 1",
                ),
            );
        }
        let Some(name) = self.size_name.as_deref().map(printable) else { return };
        let (lang, name) = (self.input.lang(), clip(&name, 40));
        let words = tr!(lang, "{name}, summed over a level", "한 단계에 있는 {name}의 합");
        diagram.explain(
            Key::Text(Line::of(Face::Prose, ColourRole::Text, lang.pick("size:", "크기:"))),
            &words,
        );
    }
}

/// `None` unless the work of every call was recorded, and there are at most `most` frames to add up.
fn work_by_level(tree: &CallTree, mut most: usize) -> Option<Vec<Count>> {
    let (mut sums, mut level) = (Vec::new(), FxHashMap::<_, Count>::default());
    tree.roots().for_each(|root| *level.entry((root.id, root.frame_id)).or_default() += 1);
    while !level.is_empty() {
        most = most.checked_sub(level.len())?;
        let mut sum = Count::ZERO;
        for ((id, frame), runs) in std::mem::take(&mut level) {
            let call = tree.call(id).with_frame(frame);
            sum += &(&runs * call.frame()?.work()?);
            call.children().for_each(|it| *level.entry((it.id, it.frame_id)).or_default() += &runs);
        }
        sums.push(sum);
    }
    Some(sums)
}

/// Sizes add up to something only where a call shares its own out among the calls that it makes.
fn shared_out_size(analysis: &Analysis<'_>) -> Option<(Size, String)> {
    let recursion = analysis.recursion()?;
    let size = *recursion.sizes().first()?;
    let size_of = |call| u128::try_from(size.of(call)?).ok().filter(|_| recursion.has(call));
    let is_shared_out = analysis.tree.calls().all(|call| {
        let parts = call.children().map(size_of).sum::<Option<u128>>();
        parts.zip(size_of(call)).is_some_and(|(parts, own)| parts <= own)
    });
    is_shared_out.then(|| (size, size.name(recursion.root().function())))
}
