//! Paints a scene as pixels, for PNG and GIF.

use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::canvas::{Canvas, trace};
use super::fonts::{Fonts, GlyphRun};
use crate::error::{Error, Result};
use crate::render::figure::layout::Page;
use crate::render::figure::layout::scene::{Segment, Shape};
use crate::render::figure::theme::{ColourRole, Pen, Theme};
use crate::text::{grouped, msg};

/// Text needs this many pixels for each point to be read.
const COARSEST: f64 = 1.5;
/// Past this many pixels a picture is made coarser, as long as its text stays readable.
const PLENTY_OF_PIXELS: f64 = 16e6;
/// Browsers and many viewers show nothing of a longer picture.
const LONGEST_SIDE: f64 = 32_000.0;

pub(super) struct Raster<'f> {
    fonts: &'f Fonts,
    tables: Vec<Option<ttf_parser::Face<'f>>>,
    theme: Theme,
    /// Pixels for each of the scene's points.
    zoom: f64,
    pub width: u32,
    pub height: u32,
}

impl<'f> Raster<'f> {
    /// `finest` is in pixels for each point on the paper.
    pub fn new(
        page: &Page,
        fonts: &'f Fonts,
        theme: Theme,
        finest: f64,
        most_pixels: f64,
    ) -> Result<Self> {
        let scene = &page.scene;
        let (area, longest) = (scene.width * scene.height, scene.width.max(scene.height));
        let wanted = finest * page.scale;
        let zoom = wanted.min((PLENTY_OF_PIXELS / area).sqrt()).min(LONGEST_SIDE / longest);
        let zoom = zoom.max(COARSEST.min(wanted));
        let [width, height] =
            [scene.width, scene.height].map(|it| (it * zoom).round().max(1.0) as u32);
        if area * zoom * zoom > most_pixels || longest * zoom > LONGEST_SIDE + 0.5 {
            return Err(too_large(width, height));
        }
        let faces = fonts.files.iter();
        let tables = faces.map(|(data, index)| ttf_parser::Face::parse(data, *index).ok());
        Ok(Raster { fonts, tables: tables.collect(), theme, zoom, width, height })
    }

    /// These rows of the picture, as red, green and blue.
    pub fn paint<'s>(
        &self,
        shapes: impl Iterator<Item = &'s Shape>,
        rows: std::ops::Range<u32>,
    ) -> Result<Vec<[u8; 3]>> {
        let pixmap =
            Pixmap::new(self.width, rows.end - rows.start).ok_or_else(|| self.failure())?;
        let view = Transform::from_scale(self.zoom as f32, self.zoom as f32);
        let view = view.post_translate(0.0, -(rows.start as f32));
        let mut canvas = Band { raster: self, pixmap, view };
        canvas.pixmap.fill(canvas.colour(ColourRole::Paper));
        let [top, bottom] = [rows.start, rows.end].map(|row| f64::from(row) / self.zoom);
        canvas.shapes(shapes.filter(|shape| shape.reaches_between(top, bottom)), self.fonts);
        let pixels = canvas.pixmap.data().as_chunks().0.iter();
        Ok(pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect())
    }

    pub fn failure(&self) -> Error {
        too_large(self.width, self.height)
    }
}

fn too_large(width: u32, height: u32) -> Error {
    let (width, height) = (grouped(width), grouped(height));
    Error::new(msg!(
        "a readable picture of this figure would be {width} × {height} pixels, which is too large",
        "이 그림을 읽을 수 있게 만들면 {width} × {height} 픽셀이 되어 너무 큽니다"
    ))
    .with_hint(msg!(
        "draw an SVG (-o FILE.svg), which has no such limit, or leave out --all",
        "크기 제한이 없는 SVG(-o 파일.svg)로 그리거나 --all을 빼세요"
    ))
}

struct Band<'r, 'f> {
    raster: &'r Raster<'f>,
    pixmap: Pixmap,
    view: Transform,
}

impl Band<'_, '_> {
    fn colour(&self, role: ColourRole) -> Color {
        let [red, green, blue] = self.raster.theme.colour(role).channels();
        Color::from_rgba8(red, green, blue, u8::MAX)
    }

    fn paint(&self, role: ColourRole) -> Paint<'static> {
        let mut paint = Paint::default();
        paint.set_color(self.colour(role));
        paint
    }
}

impl Canvas for Band<'_, '_> {
    fn path(&mut self, segments: &[Segment], fill: Option<ColourRole>, pen: Option<Pen>) {
        let mut outline = PathSink(PathBuilder::new());
        trace(segments, &mut outline);
        let Some(path) = outline.0.finish() else { return };
        if let Some(role) = fill {
            self.pixmap.fill_path(&path, &self.paint(role), FillRule::Winding, self.view, None);
        }
        if let Some(pen) = pen {
            let lengths = pen.dash.pattern().map(|pattern| pattern.map(|length| length as f32));
            let dash = lengths.and_then(|lengths| StrokeDash::new(lengths.to_vec(), 0.0));
            let stroke = Stroke { width: pen.width as f32, dash, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &self.paint(pen.role), &stroke, self.view, None);
        }
    }

    fn glyphs(&mut self, run: &GlyphRun<'_>) {
        let Some(tables) = &self.raster.tables[run.font] else { return };
        let (scale, mut x) = (run.size as f32 / f32::from(tables.units_per_em()), run.start.x);
        for (glyph, advance, _) in &run.glyphs {
            let mut outline = PathSink(PathBuilder::new());
            tables.outline_glyph(*glyph, &mut outline);
            if let Some(path) = outline.0.finish() {
                let place =
                    Transform::from_row(scale, 0.0, 0.0, -scale, x as f32, run.start.y as f32);
                let place = place.post_concat(self.view);
                self.pixmap.fill_path(&path, &self.paint(run.role), FillRule::Winding, place, None);
            }
            x += advance * run.size;
        }
    }
}

struct PathSink(PathBuilder);

impl ttf_parser::OutlineBuilder for PathSink {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
