//! A PDF with a page for each frame, as large as the figure, with its fonts inside and its text selectable.

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::page::PageSettings;
use krilla::paint::{Fill, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

use super::canvas::{Canvas, outline_for, trace};

use super::fonts::{Fonts, GlyphRun, HANGUL_FONT, to_install};
use crate::error::{Error, Result};
use crate::render::figure::layout::Page;
use crate::render::figure::layout::scene::{Segment, rect};
use crate::render::figure::theme::{ColourRole, Pen, Theme};
use crate::text::{Message, msg};

/// The longest page that Acrobat opens, in points.
const LONGEST_SIDE: f64 = 14_400.0;
/// Text that is any smaller cannot be read even at the highest zoom.
const LEAST_SCALE: f64 = 0.05;

pub(in crate::render::figure) fn write(
    page: &Page,
    theme: Theme,
) -> Result<(Vec<u8>, Option<Message>)> {
    let (scene, fonts) = (&page.scene, Fonts::for_scene(&page.scene));
    let scale = page
        .scale
        .min(LONGEST_SIDE / scene.width.max(scene.height))
        .max(LEAST_SCALE.min(page.scale));
    let [width, height] =
        [scene.width, scene.height].map(|length| (length * scale).max(3.0) as f32);
    let embedded = fonts.files.iter().map(|(data, index)| Font::new(data.clone().into(), *index));
    let embedded: Vec<_> = embedded.collect::<Option<_>>().ok_or_else(failure)?;
    let mut document = Document::new();
    for frame in 0..page.frames {
        let mut sheet =
            document.start_page_with(PageSettings::from_wh(width, height).ok_or_else(failure)?);
        let mut canvas = PdfCanvas { surface: sheet.surface(), theme, embedded: embedded.clone() };
        canvas.surface.push_transform(&Transform::from_scale(scale as f32, scale as f32));
        let paper = rect(0.0, 0.0, scene.width, scene.height);
        canvas.path(&paper.outline(0.0), Some(ColourRole::Paper), None);
        canvas.shapes(scene.shapes_in(frame), &fonts);
        canvas.surface.pop();
        drop(canvas);
        sheet.finish();
    }
    Ok((document.finish().map_err(|_| failure())?, fonts.warning()))
}

fn failure() -> Error {
    let font = to_install(HANGUL_FONT);
    Error::new(msg!(
        "an installed font cannot be put into a PDF",
        "설치된 글꼴을 PDF에 넣을 수 없습니다"
    ))
    .with_hint(msg!(
        "install {font}, or draw an .svg or a .png",
        "{font} 글꼴을 설치하거나 .svg 또는 .png로 그리세요"
    ))
}

struct PdfCanvas<'a> {
    surface: Surface<'a>,
    embedded: Vec<Font>,
    theme: Theme,
}

impl PdfCanvas<'_> {
    fn paint(&self, role: ColourRole) -> Paint {
        let [red, green, blue] = self.theme.colour(role).channels();
        rgb::Color::new(red, green, blue).into()
    }

    fn choose(&mut self, fill: Option<ColourRole>, pen: Option<Pen>) {
        self.surface.set_fill(fill.map(|role| Fill { paint: self.paint(role), ..Fill::default() }));
        self.surface.set_stroke(pen.map(|pen| {
            let lengths = pen.dash.pattern().map(|pattern| pattern.map(|length| length as f32));
            let dash = lengths.map(|lengths| StrokeDash { array: lengths.to_vec(), offset: 0.0 });
            Stroke {
                paint: self.paint(pen.role),
                width: pen.width as f32,
                dash,
                ..Stroke::default()
            }
        }));
    }
}

impl Canvas for PdfCanvas<'_> {
    fn path(&mut self, segments: &[Segment], fill: Option<ColourRole>, pen: Option<Pen>) {
        let mut outline = PathSink(PathBuilder::new());
        trace(segments, &mut outline);
        self.choose(fill, pen);
        outline.0.finish().iter().for_each(|path| self.surface.draw_path(path));
    }

    fn glyphs(&mut self, run: &GlyphRun<'_>) {
        let font = self.embedded[run.font].clone();
        let glyphs = run.glyphs.iter().map(|(glyph, advance, bytes)| {
            KrillaGlyph::new(
                GlyphId::new(glyph.0.into()),
                *advance as f32,
                0.0,
                0.0,
                0.0,
                bytes.clone(),
                None,
            )
        });
        let (glyphs, start) =
            (glyphs.collect::<Vec<_>>(), Point::from_xy(run.start.x as f32, run.start.y as f32));
        self.choose(Some(run.role), None);
        self.surface.draw_glyphs(start, &glyphs, font, run.text, run.size as f32, false);
    }
}

outline_for!(PathBuilder);
