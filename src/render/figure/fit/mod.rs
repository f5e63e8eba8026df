//! Tries ever shorter figures, and keeps the first that fits the page.

mod sequences;
mod sheet;
mod tree;

use super::FigureInput;
use super::content::{self, BoxStyle, Dag, Diagram, FigureContext, LevelSums, Stack, Window};
use super::layout::{self, Arrangement, Direction, Page, Paper};
use crate::error::{Error, Result};
use crate::recurrence::RecursionTree;
use crate::render::outline::{Outline, Rules};
use crate::text::{Lang, Message, grouped, msg};
use sheet::Sheet;

/// The most that `--all` draws.
const MOST_NODES: u64 = 200_000;
const MOST_FRAMES: u32 = 500;
const MOST_BENDS: usize = 500_000;
/// More than any page holds, so not worth laying out.
const MOST_ON_A_PAGE: u64 = 200;

const DOWN: Arrangement = Arrangement::Tree(Direction::Down);

#[derive(Clone, Copy)]
pub(crate) enum FigureKind<'a> {
    Tree,
    Dag,
    Levels,
    Towers,
    Data,
    Stack(&'a Stack),
    Expansion,
}

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub kind: FigureKind<'a>,
    pub depth: Option<usize>,
    pub fold: bool,
    /// Draw all that `depth` and `fold` leave, even if no page can hold it.
    pub all: bool,
    pub blank: bool,
    pub animate: bool,
    pub has_legend: bool,
    /// The tree's boxes may show their data as pictures.
    pub has_data: bool,
    pub paper: Paper,
}

impl Default for Request<'_> {
    fn default() -> Self {
        Request {
            kind: FigureKind::Tree,
            depth: None,
            fold: false,
            all: false,
            blank: false,
            animate: false,
            has_legend: true,
            has_data: true,
            paper: Paper::default(),
        }
    }
}

pub(super) struct Figure {
    pub diagram: Diagram,
    pub arrangement: Arrangement,
    pub page: Page,
    /// The figure shows less than was asked for.
    pub is_shortened: bool,
    pub lacks_derivation: bool,
}

pub(super) fn fit(input: FigureInput<'_>, request: Request<'_>) -> Result<Figure> {
    let figure = search(input, request)?;
    let is_cramped = request.paper.is_chosen && (figure.is_shortened || !figure.page.fits);
    if !is_cramped || input.derivation.is_none() || figure.diagram.derivation.is_empty() {
        return Ok(figure);
    }
    // In a small space, the derivation gives way if it would cost too much of the picture.
    let alone = search(FigureInput { derivation: None, ..input }, request)?;
    let is_better = !figure.page.fits
        || !alone.is_shortened
        || alone.diagram.nodes.len() > 2 * figure.diagram.nodes.len();
    Ok(if is_better { Figure { lacks_derivation: true, ..alone } } else { figure })
}

fn search(input: FigureInput<'_>, request: Request<'_>) -> Result<Figure> {
    let context = FigureContext::of(input);
    let context = if request.blank { context.for_worksheet() } else { context };
    let context = if request.animate { context.for_animation() } else { context };
    let search = FigureSearch { input, request, sheet: Sheet { request }, context: &context };
    match request.kind {
        FigureKind::Tree => search.tree(),
        FigureKind::Dag => search.dag(),
        FigureKind::Levels => search.levels(),
        FigureKind::Towers => search.towers(),
        FigureKind::Data => search.data(),
        FigureKind::Stack(stack) => search.stack(stack),
        FigureKind::Expansion => search.expansion(),
    }
}

pub(super) fn fit_recurrence(
    tree: &RecursionTree,
    request: Request<'_>,
    lang: Lang,
) -> Result<Figure> {
    let sheet = Sheet { request };
    // Three levels show the pattern. A fourth is worth its room only if it was asked for or is narrow.
    let usual = tree.levels.iter().take_while(|level| level.costs.len() <= 8).count().max(3);
    let deepest = request.depth.unwrap_or(usual).min(tree.levels.len());
    let diagram = |levels, style| content::recursion_tree(tree, levels, style, lang);
    if request.all {
        return sheet.regardless(diagram(deepest, [false; 2]), DOWN, false);
    }
    let styles = [[false, false], [false, true], [true, false], [true, true]];
    let mut plans =
        (deepest.min(2)..=deepest).rev().flat_map(|levels| styles.map(|it| (levels, it)));
    let fitting =
        plans.find_map(|(levels, style)| sheet.try_page(diagram(levels, style), &[DOWN], false));
    fitting.map_or_else(|| sheet.regardless(diagram(deepest.min(2), [true; 2]), DOWN, false), Ok)
}

fn too_many_nodes() -> Error {
    let most = grouped(MOST_NODES);
    too_much(msg!(
        "the whole figure is past the limit of {most} nodes",
        "전체 그림은 노드 {most}개 제한을 넘습니다"
    ))
}

fn too_much(cause: Message) -> Error {
    Error::new(cause).with_hint(msg!(
        "leave out --all, or draw less with --fold, --depth N or a smaller input",
        "--all을 빼거나, --fold나 --depth N 또는 더 작은 입력으로 그릴 양을 줄이세요"
    ))
}

struct FigureSearch<'a> {
    input: FigureInput<'a>,
    request: Request<'a>,
    sheet: Sheet<'a>,
    context: &'a FigureContext<'a>,
}

impl FigureSearch<'_> {
    fn asked(&self) -> Rules {
        Rules { depth: self.request.depth, fold: self.request.fold, ..Rules::default() }
    }

    /// Values at their full length, and then shortened, unless everything was asked for.
    fn box_styles(&self) -> impl Iterator<Item = BoxStyle> {
        let shorter = [24, 12].map(|columns| BoxStyle { columns, ..BoxStyle::PLAIN });
        [BoxStyle::PLAIN].into_iter().chain(shorter.into_iter().filter(|_| !self.request.all))
    }

    /// Rules that cut the depth and the breadth, with the most generous first.
    /// It takes three levels to show what a recursion does, so siblings are cut before those are.
    fn cuts(&self, has_tail: bool) -> Vec<Rules> {
        let (asked, levels) = (self.asked(), self.input.tree.totals().depth as usize);
        let deepest = asked.depth.unwrap_or(usize::MAX).min(levels).clamp(1, 8);
        let cut = |depth: usize, breadth| {
            let tail = if has_tail && asked.depth.is_none() { depth.min(3) } else { 0 };
            Rules { depth: Some(depth), breadth: Some(breadth), tail, ..asked }
        };
        let roomy = (4..=deepest).rev().map(|depth| cut(depth, 12));
        let narrow = (1..=deepest.min(3))
            .rev()
            .flat_map(|depth| [24, 12, 6, 3].map(|breadth| cut(depth, breadth)));
        roomy.chain(narrow).collect()
    }

    fn levels(&self) -> Result<Figure> {
        let (asked, level_sums) = (self.asked(), LevelSums::of(self.context));
        let mut outline = Outline::new(self.input.view, asked);
        let cuts = if self.request.all { Vec::new() } else { self.cuts(false) };
        for rules in [asked].into_iter().chain(cuts) {
            outline.rules = rules;
            if !outline.fits(2 * MOST_ON_A_PAGE) {
                continue;
            }
            let levels = outline.rows().map(|row| row.depth + 1).max().unwrap_or(1);
            // The top two levels keep their names while a shorter cut could still show them.
            let first_bare = if levels > 3 { 2 } else { 1 };
            let mut box_styles = self.box_styles().flat_map(|box_style| {
                (first_bare..=levels)
                    .rev()
                    .take(4)
                    .map(move |bare_from| BoxStyle { bare_from, ..box_style })
            });
            if let Some(figure) = box_styles.find_map(|box_style| {
                self.sheet.try_page(
                    level_sums.diagram(&outline, box_style),
                    &[DOWN],
                    rules != asked,
                )
            }) {
                return Ok(figure);
            }
        }
        if !outline.fits(MOST_NODES) {
            return Err(too_many_nodes());
        }
        self.sheet.regardless(
            level_sums.diagram(&outline, BoxStyle::PLAIN),
            DOWN,
            !self.request.all,
        )
    }

    fn dag(&self) -> Result<Figure> {
        let dag = Dag::of(self.context);
        let head = self.request.depth.unwrap_or(usize::MAX).min(dag.layers());
        let mut windows = vec![Window { head, tail: 0, breadth: usize::MAX }];
        if !self.request.all {
            let window = |head: usize, breadth| Window {
                head,
                tail: if self.request.depth.is_some() { 0 } else { head.min(3) },
                breadth,
            };
            windows.extend((3..=head.min(6)).rev().map(|head| window(head, usize::MAX)));
            windows.extend(
                (1..=head.min(4))
                    .rev()
                    .flat_map(|head| [8, 5, 3, 2, 1].map(|breadth| window(head, breadth))),
            );
        }
        let arrangements = [Direction::Down, Direction::Right].map(Arrangement::Layers);
        for (index, &window) in windows.iter().enumerate() {
            let mut box_styles =
                self.box_styles().filter(|_| dag.calls_in(window) as u64 <= MOST_ON_A_PAGE);
            if let Some(figure) = box_styles.find_map(|box_style| {
                self.sheet.try_page(dag.diagram(window, box_style), &arrangements, index > 0)
            }) {
                return Ok(figure);
            }
        }
        let window = windows[windows.len() - 1];
        let diagram = (dag.calls_in(window) as u64 <= MOST_NODES)
            .then(|| dag.diagram(window, BoxStyle::PLAIN));
        let diagram = diagram
            .filter(|diagram| layout::bends(diagram) <= MOST_BENDS)
            .ok_or_else(too_many_nodes)?;
        self.sheet.regardless(diagram, arrangements[0], !self.request.all)
    }
}
