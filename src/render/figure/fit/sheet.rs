//! Puts one diagram on the paper, as a worksheet or an animation if that was asked for.

use super::{Figure, FigureKind, MOST_FRAMES, Request};
use crate::error::Result;
use crate::render::figure::content::{Diagram, Order};
use crate::render::figure::layout::{self, Arrangement};
use crate::text::{grouped, msg};

#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub request: Request<'a>,
}

impl Sheet<'_> {
    fn finished(self, mut diagram: Diagram, arrangement: Arrangement) -> Diagram {
        if self.request.blank {
            diagram = diagram.blanked();
        }
        if !self.request.has_legend {
            (diagram.legend, diagram.notes) = Default::default();
        }
        let order = match (self.request.kind, arrangement) {
            _ if !self.request.animate => return diagram,
            (_, Arrangement::Flipbook) => Order::InTurn,
            (_, Arrangement::Stack) => Order::Reversed,
            _ if diagram.stubs > 0 => Order::ByLevel,
            (FigureKind::Tree, _) => Order::Running,
            _ => Order::Listed,
        };
        diagram.animated(order)
    }

    /// The first arrangement that fits.
    pub fn try_page(
        self,
        diagram: Diagram,
        arrangements: &[Arrangement],
        is_shortened: bool,
    ) -> Option<Figure> {
        let diagram = self.finished(diagram, *arrangements.first()?);
        let (arrangement, page) = arrangements.iter().find_map(|&arrangement| {
            let page = layout::page(&diagram, arrangement, self.request.paper);
            (page.fits && diagram.frames <= MOST_FRAMES).then_some((arrangement, page))
        })?;
        Some(Figure { diagram, arrangement, page, is_shortened, lacks_derivation: false })
    }

    pub fn regardless(
        self,
        diagram: Diagram,
        arrangement: Arrangement,
        is_shortened: bool,
    ) -> Result<Figure> {
        let diagram = self.finished(diagram, arrangement);
        if diagram.frames > MOST_FRAMES {
            let frames = grouped(diagram.frames);
            return Err(super::too_much(msg!(
                "this animation would have {frames} frames, and the limit is {MOST_FRAMES}",
                "이 애니메이션은 {frames}프레임이 되는데, 제한은 {MOST_FRAMES}프레임입니다"
            )));
        }
        let page = layout::page(&diagram, arrangement, self.request.paper);
        Ok(Figure { diagram, arrangement, page, is_shortened, lacks_derivation: false })
    }
}
