//! The views whose boxes follow one another: towers, data, the stack and the substitution.

use super::{Figure, FigureSearch, MOST_FRAMES, MOST_NODES, too_many_nodes};
use crate::error::{Error, Result};
use crate::render::figure::content::{self, Diagram, Extent, Stack};
use crate::render::figure::layout::Arrangement;
use crate::render::figure::theme::Mark;
use crate::text::msg;

fn has_gap(diagram: &Diagram) -> bool {
    diagram.nodes.iter().any(|node| node.mark == Mark::Hidden)
}

impl FigureSearch<'_> {
    /// The longest of the diagrams that `make` gives for these numbers of boxes that fits.
    fn longest(
        &self,
        count: u64,
        lengths: &[u64],
        arrangements: &[Arrangement],
        make: impl Fn(u64, usize) -> Diagram,
    ) -> Result<Figure> {
        let (sheet, columns) = (self.sheet, self.box_styles().map(|it| it.columns));
        let columns: Vec<_> = columns.collect();
        if self.request.all {
            return match count < MOST_NODES {
                true => sheet.regardless(make(MOST_NODES, columns[0]), arrangements[0], false),
                false => Err(too_many_nodes()),
            };
        }
        let mut lengths: Vec<_> = lengths.iter().map(|&length| length.min(count)).collect();
        lengths.dedup();
        let mut diagrams =
            lengths.iter().flat_map(|&most| columns.iter().map(move |&it| (most, it)));
        let fitting = diagrams.find_map(|(most, columns)| {
            let diagram = make(most, columns);
            let is_shortened = has_gap(&diagram);
            sheet.try_page(diagram, arrangements, is_shortened)
        });
        let shortest = || {
            let diagram = make(lengths[lengths.len() - 1], columns[columns.len() - 1]);
            let is_shortened = has_gap(&diagram);
            sheet.regardless(diagram, arrangements[0], is_shortened)
        };
        fitting.map_or_else(shortest, Ok)
    }

    pub(super) fn towers(&self) -> Result<Figure> {
        let game = self.input.view.game.ok_or_else(|| {
            Error::new(msg!(
                "there are no towers to draw, because what the calls print does not read as Hanoi moves",
                "호출이 출력한 내용이 하노이의 탑 이동이 아니어서 그릴 탑이 없습니다"
            ))
            .with_hint(msg!("choose --view tree, dag or levels", "--view에 tree, dag, levels 중 하나를 지정하세요"))
        })?;
        let boxes = self.input.tree.totals().prints.to_u64().unwrap_or(u64::MAX).saturating_add(1);
        let (lengths, arrangement): (&[u64], _) = match self.request.animate {
            true => (&[MOST_FRAMES as u64], Arrangement::Flipbook),
            false => (&[40, 36, 32, 28, 24, 20, 16, 12, 8], Arrangement::Strip),
        };
        let strip = |most: u64, _| content::towers(self.context, game, most.max(8));
        self.longest(boxes, lengths, &[arrangement], strip)
    }

    pub(super) fn data(&self) -> Result<Figure> {
        if self.input.view.game.is_some() {
            return self.towers();
        }
        let history = self.input.view.analysis.data().history().ok_or_else(|| {
            Error::new(msg!(
                "there is no data to draw: the calls share no array, grid, board, tree, linked list or memo table that is small enough",
                "그릴 데이터가 없습니다. 호출들이 함께 쓰는, 그릴 만큼 작은 배열, 격자, 판, 트리, 연결 리스트, 메모 표가 없습니다"
            ))
            .with_hint(msg!(
                "try a smaller input, or see the variables with --view stack",
                "더 작은 입력을 쓰거나 --view stack으로 변수를 보세요"
            ))
        })?;
        let is_flat = history.get(0).is_some_and(|(_, it, _)| it.rows() == 1 && !it.has_nodes());
        let lengths = [64, 48, 40, 36, 32, 28, 24, 20, 16, 12, 10, 8, 6, 4, 3];
        let (lengths, arrangements): (&[u64], &[_]) = match (self.request.animate, is_flat) {
            (true, _) => (&[MOST_FRAMES as u64], &[Arrangement::Flipbook]),
            (false, true) => (&lengths, &[Arrangement::CaptionedRows, Arrangement::Strip]),
            (false, false) => (&lengths, &[Arrangement::Strip]),
        };
        let strip =
            |most, columns| content::history(self.context, &history, most as usize, columns);
        self.longest(history.count() as u64, lengths, arrangements, strip)
    }

    pub(super) fn stack(&self, stack: &Stack) -> Result<Figure> {
        let lengths = [40, 30, 24, 20, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2];
        let frames = |most, columns| content::stack(self.context, stack, most as usize, columns);
        self.longest(stack.frames.len() as u64, &lengths, &[Arrangement::Stack], frames)
    }

    pub(super) fn expansion(&self) -> Result<Figure> {
        /// Each line may be as long as the recursion is deep, so the whole grows with the square of this.
        const MOST_LINES: usize = 1_000;
        let first = content::first_call(self.context).ok_or_else(|| {
            Error::new(msg!(
                "there is no substitution to draw: it needs a call that returned, and whose `return` holds its recursive calls",
                "그릴 치환 과정이 없습니다. 값을 반환했고 `return` 식 안에 재귀 호출이 있는 호출이 필요합니다"
            ))
            .with_hint(msg!(
                "write it as in `return n * fact(n - 1)`, or choose --view stack",
                "`return n * fact(n - 1)`처럼 쓰거나 --view stack을 지정하세요"
            ))
        })?;
        let (request, column) = (self.request, Arrangement::FlushLeft);
        let asked = request.depth.unwrap_or(usize::MAX).min(first.totals().depth as usize);
        let lines = |depth, fold, columns| {
            let most_lines = if request.all { MOST_LINES } else { 64 };
            content::expansion(self.context, first, Extent { depth, fold, columns, most_lines })
        };
        let too_long = || {
            super::too_much(msg!(
                "the whole substitution is past the limit of 1,000 lines",
                "전체 치환 과정은 1,000줄 제한을 넘습니다"
            ))
        };
        let depths = [asked].into_iter().chain((1..asked.min(64)).rev());
        let plans = depths.flat_map(|depth| [(depth, request.fold), (depth, true)]);
        for (depth, fold) in plans.filter(|_| !request.all) {
            let is_shortened = (depth, fold) != (asked, request.fold);
            let mut diagrams = self.box_styles().map_while(|it| lines(depth, fold, it.columns));
            if let Some(figure) =
                diagrams.find_map(|it| self.sheet.try_page(it, &[column], is_shortened))
            {
                return Ok(figure);
            }
        }
        let (depth, columns) = if request.all { (asked, usize::MAX / 4) } else { (1, 12) };
        let diagram = lines(depth, request.fold, columns).ok_or_else(too_long)?;
        self.sheet.regardless(diagram, column, !request.all)
    }
}
