//! A PDF with a page for each frame, as large as the figure, with its fonts inside and its text selectable.

mod font;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use ttf_parser::OutlineBuilder;

use super::canvas::{Canvas, trace};
use super::fonts::{Fonts, GlyphRun, HANGUL_FONT, to_install};
use crate::error::{Error, Result};
use crate::render::figure::layout::Page;
use crate::render::figure::layout::scene::{Segment, rect};
use crate::render::figure::theme::{ColourRole, Pen, Theme};
use crate::text::{Message, msg};
use font::PdfFont;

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
    let embedded = fonts.files.iter().map(|(data, index)| PdfFont::new(data, *index));
    let mut embedded: Vec<_> = embedded.collect::<Option<_>>().ok_or_else(failure)?;
    let (mut pdf, mut free, mut sheets) = (Pdf::new(), Ref::new(1), Vec::new());
    let [catalog, tree, font_list] = std::array::from_fn(|_| free.bump());
    for frame in 0..page.frames {
        let mut canvas = PdfCanvas { content: Content::new(), theme, fonts: &mut embedded };
        // A scene is measured from the top, and a page from the bottom.
        canvas.content.transform([scale as f32, 0.0, 0.0, -scale as f32, 0.0, height]);
        let paper = rect(0.0, 0.0, scene.width, scene.height);
        canvas.path(&paper.outline(0.0), Some(ColourRole::Paper), None);
        canvas.shapes(scene.shapes_in(frame), &fonts);

        let [sheet, content] = std::array::from_fn(|_| free.bump());
        compressed_stream(&mut pdf, content, &canvas.content.finish(), None);
        let mut writer = pdf.page(sheet);
        writer.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
        writer.resources().pair(Name(b"Font"), font_list);
        sheets.push(sheet);
    }
    let mut used = Vec::new();
    for (index, font) in embedded.iter().enumerate().filter(|(_, font)| font.is_used()) {
        let id = free.bump();
        font.write(&mut pdf, id, &mut free).ok_or_else(failure)?;
        used.push((font_name(index), id));
    }
    pdf.indirect(font_list)
        .dict()
        .pairs(used.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    pdf.pages(tree).count(sheets.len() as i32).kids(sheets);
    pdf.catalog(catalog).pages(tree);
    Ok((pdf.finish(), fonts.warning()))
}

fn font_name(index: usize) -> String {
    format!("F{index}")
}

fn compressed_stream(pdf: &mut Pdf, id: Ref, data: &[u8], subtype: Option<Name<'_>>) {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let bytes = encoder.write_all(data).and_then(|()| encoder.finish());
    let bytes = bytes.expect("writing to memory cannot fail");
    let mut stream = pdf.stream(id, &bytes);
    stream.filter(Filter::FlateDecode).pairs(subtype.map(|name| (Name(b"Subtype"), name)));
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

struct PdfCanvas<'c, 'f> {
    content: Content,
    fonts: &'c mut [PdfFont<'f>],
    theme: Theme,
}

impl PdfCanvas<'_, '_> {
    fn choose(&mut self, fill: Option<ColourRole>, pen: Option<Pen>) {
        let channels = |role| self.theme.colour(role).channels().map(|it| f32::from(it) / 255.0);
        if let Some([red, green, blue]) = fill.map(channels) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some(pen) = pen {
            let [red, green, blue] = channels(pen.role);
            let dashes = pen.dash.pattern().into_iter().flatten().map(|length| length as f32);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(pen.width as f32);
            self.content.set_dash_pattern(dashes, 0.0);
        }
    }

    /// Such text cannot be selected.
    fn glyph_outlines(&mut self, run: &GlyphRun<'_>) {
        let face = &self.fonts[run.font].face;
        let (scale, mut x) = (run.size as f32 / f32::from(face.units_per_em()), run.start.x);
        for (glyph, advance, _) in &run.glyphs {
            let place = [scale, 0.0, 0.0, -scale, x as f32, run.start.y as f32];
            self.content.save_state().transform(place);
            if face.outline_glyph(*glyph, &mut PathSink(&mut self.content)).is_some() {
                self.content.fill_nonzero();
            }
            self.content.restore_state();
            x += advance * run.size;
        }
    }
}

impl Canvas for PdfCanvas<'_, '_> {
    fn path(&mut self, segments: &[Segment], fill: Option<ColourRole>, pen: Option<Pen>) {
        self.choose(fill, pen);
        trace(segments, &mut PathSink(&mut self.content));
        match (fill, pen) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, Some(_)) => self.content.stroke(),
            (None, None) => self.content.end_path(),
        };
    }

    fn glyphs(&mut self, run: &GlyphRun<'_>) {
        self.choose(Some(run.role), None);
        let font = &mut self.fonts[run.font];
        if !font.can_be_embedded() {
            return self.glyph_outlines(run);
        }
        let (mut shown, mut text, mut reads_right) = (Vec::new(), String::new(), true);
        for (glyph, advance, bytes) in &run.glyphs {
            let character = run.text[bytes.clone()].chars().next().unwrap_or_default();
            let (number, is_own) = font.add(*glyph, character);
            shown.push((number, font.width(*glyph) - (advance * 1000.0) as f32));
            text.push(character);
            reads_right &= is_own;
        }
        // One glyph stands in for every character that no font has.
        if !reads_right {
            let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(&text));
        }
        let (name, [x, y]) = (font_name(run.font), [run.start.x, run.start.y].map(|it| it as f32));
        self.content.begin_text().set_font(Name(name.as_bytes()), run.size as f32);
        let mut operation =
            self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show_positioned();
        let mut items = operation.items();
        for (number, excess) in shown {
            items.show(Str(&number.to_be_bytes())).adjust((excess * 100.0).round() / 100.0);
        }
        drop(items);
        drop(operation);
        self.content.end_text();
        if !reads_right {
            self.content.end_marked_content();
        }
    }
}

struct PathSink<'c>(&'c mut Content);

impl OutlineBuilder for PathSink<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("neither a scene nor a CFF2 font has quadratic curves");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
