//! What PNG, GIF and PDF share: they see a scene as nothing but paths and glyphs.

use super::fonts::{Fonts, GlyphRun};
use crate::render::figure::layout::scene::{Segment, Shape};
use crate::render::figure::theme::{ColourRole, Pen};

pub(super) trait Canvas {
    fn path(&mut self, segments: &[Segment], fill: Option<ColourRole>, pen: Option<Pen>);

    fn glyphs(&mut self, run: &GlyphRun<'_>);

    fn shapes<'s>(&mut self, shapes: impl Iterator<Item = &'s Shape>, fonts: &Fonts) {
        for shape in shapes {
            match shape {
                Shape::Box { rect, radius, fill, pen } => {
                    self.path(&rect.outline(*radius), *fill, *pen)
                }
                Shape::Path { segments, fill, pen } => self.path(segments, *fill, *pen),
                Shape::Text(text) => fonts.runs(text).iter().for_each(|run| self.glyphs(run)),
                Shape::Name { .. } | Shape::During(_) => {}
            }
        }
    }
}

pub(super) fn trace(segments: &[Segment], builder: &mut impl ttf_parser::OutlineBuilder) {
    for segment in segments {
        match *segment {
            Segment::Move(to) => builder.move_to(to.x as f32, to.y as f32),
            Segment::Line(to) => builder.line_to(to.x as f32, to.y as f32),
            Segment::Curve(points) => {
                let [(x1, y1), (x2, y2), (x, y)] = points.map(|at| (at.x as f32, at.y as f32));
                builder.curve_to(x1, y1, x2, y2, x, y);
            }
            Segment::Close => builder.close(),
        }
    }
}
