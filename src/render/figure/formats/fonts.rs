//! Text as glyphs, for the formats that carry their own. What the built-in fonts lack is looked
//! for among the system's, and is fitted into the room that the layout gave it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ttf_parser::GlyphId;

use crate::render::figure::layout::metrics::{self, FONTS};
use crate::render::figure::layout::scene::{Point, Scene, Text, point};
use crate::render::figure::line::Face;
use crate::render::figure::theme::ColourRole;
use crate::text::{Message, is_hangul, msg};

/// Tried before the other installed fonts, so that Hangul looks alike wherever it can.
const PREFERRED: [&str; 6] = [
    "NanumGothic",
    "Noto Sans CJK KR",
    "Noto Sans KR",
    "Apple SD Gothic Neo",
    "Malgun Gothic",
    "UnDotum",
];

pub(super) const HANGUL_FONT: (&str, &str) = ("NanumGothic", "fonts-nanum");

/// A font's name, with its Debian package where that is of use.
pub(super) fn to_install((name, package): (&str, &str)) -> String {
    if cfg!(target_os = "linux") { format!("{name} ({package})") } else { name.to_owned() }
}

pub(super) struct Fonts {
    /// Each font's bytes and its place in a collection. The built-in ones come first.
    pub files: Vec<(Cow<'static, [u8]>, u32)>,
    /// The font, glyph and advance in ems of each character that the system supplies.
    borrowed: BTreeMap<char, (usize, GlyphId, f64)>,
    missing: BTreeSet<char>,
}

/// Neighbouring glyphs of one font, size and colour.
pub(super) struct GlyphRun<'t> {
    pub font: usize,
    pub size: f64,
    pub role: ColourRole,
    pub start: Point,
    pub text: &'t str,
    /// Each glyph with its advance in ems and its bytes in `text`.
    pub glyphs: Vec<(GlyphId, f64, Range<usize>)>,
}

impl Fonts {
    pub fn for_scene(scene: &Scene) -> Self {
        let spans =
            scene.texts().flat_map(|text| text.line.spans()).filter(|span| !span.text.is_ascii());
        let characters =
            spans.flat_map(|span| span.text.chars().map(|character| (span.face, character)));
        let lacking =
            characters.filter(|&(face, character)| metrics::font_for(face, character).is_none());
        let mut fonts = Fonts {
            files: FONTS.iter().map(|font| (font.data.into(), 0)).collect(),
            borrowed: BTreeMap::new(),
            missing: lacking.map(|(_, character)| character).collect(),
        };
        if !fonts.missing.is_empty() {
            fonts.search_the_system();
        }
        fonts
    }

    fn search_the_system(&mut self) {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> =
            database.faces().filter(|face| face.style == fontdb::Style::Normal).collect();
        faces.sort_by_cached_key(|face| {
            let rank = PREFERRED
                .iter()
                .position(|name| face.families.iter().any(|family| family.0 == *name));
            (
                rank.unwrap_or(PREFERRED.len()),
                face.weight.0.abs_diff(400),
                face.post_script_name.clone(),
            )
        });
        for face in faces {
            database.with_face_data(face.id, |data, index| self.borrow_from(data, index));
            if self.missing.is_empty() {
                break;
            }
        }
    }

    fn borrow_from(&mut self, data: &[u8], index: u32) {
        let Ok(tables) = ttf_parser::Face::parse(data, index) else { return };
        let (font, before) = (self.files.len(), self.missing.len());
        self.missing.retain(|&character| {
            // A colour emoji font has pictures and no outlines, which would come out blank.
            let is_drawn = |glyph: &GlyphId| {
                character.is_whitespace() || tables.glyph_bounding_box(*glyph).is_some()
            };
            let Some(glyph) = tables.glyph_index(character).filter(is_drawn) else { return true };
            let advance = f64::from(tables.glyph_hor_advance(glyph).unwrap_or(0));
            self.borrowed
                .insert(character, (font, glyph, advance / f64::from(tables.units_per_em())));
            false
        });
        if self.missing.len() < before {
            self.files.push((data.to_vec().into(), index));
        }
    }

    /// Names the characters that no font has, and a font to install.
    pub fn warning(&self) -> Option<Message> {
        let first = *self.missing.first()?;
        let font = match first {
            _ if self.missing.iter().copied().any(is_hangul) => HANGUL_FONT,
            '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{ffef}' => {
                ("Noto Sans CJK", "fonts-noto-cjk")
            }
            '\u{2300}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' => ("Symbola", "fonts-symbola"),
            _ => ("Noto Sans", "fonts-noto-core"),
        };
        let (font, characters) = (to_install(font), listed(&self.missing));
        Some(msg!(
            "no installed font can draw {characters}, so � stands in its place; install {font}, or draw an .svg",
            "{characters} 글자를 그릴 글꼴이 없어 �로 표시했습니다. {font} 글꼴을 설치하거나 .svg로 그리세요"
        ))
    }

    /// The font, the glyph, and how much it must shrink to fit its room.
    fn glyph(&self, face: Face, character: char) -> (usize, GlyphId, f64) {
        if let Some(&(font, glyph, advance)) = self.borrowed.get(&character) {
            let room = metrics::advance(face, character);
            return (font, glyph, if room > 0.0 { (room / advance).min(1.0) } else { 1.0 });
        }
        let found = metrics::font_for(face, character)
            .or_else(|| metrics::font_for(Face::Code, '\u{fffd}'));
        let (font, glyph) = found.unwrap_or_default();
        (font, glyph, 1.0)
    }

    pub fn runs<'t>(&self, text: &'t Text) -> Vec<GlyphRun<'t>> {
        let (mut runs, mut x) = (Vec::<GlyphRun<'t>>::new(), text.left());
        for span in text.line.spans() {
            let ((scale, drop), first_run) = (span.script.scale_and_drop(), runs.len());
            for (offset, character) in span.text.char_indices() {
                let (font, glyph, shrink) = self.glyph(span.face, character);
                let (size, room) =
                    (text.size * scale * shrink, metrics::advance(span.face, character));
                if runs[first_run..].last().is_none_or(|run| (run.font, run.size) != (font, size)) {
                    let start = point(x, text.at.y + drop * text.size);
                    runs.push(GlyphRun {
                        font,
                        size,
                        role: span.role,
                        start,
                        text: &span.text,
                        glyphs: Vec::new(),
                    });
                }
                let bytes = offset..offset + character.len_utf8();
                runs.last_mut()
                    .into_iter()
                    .for_each(|run| run.glyphs.push((glyph, room / shrink, bytes.clone())));
                x += room * text.size * scale;
            }
        }
        runs
    }
}

/// The first few, each with its code: `원 (U+C6D0), …`.
pub(super) fn listed(characters: &BTreeSet<char>) -> String {
    let named = characters
        .iter()
        .take(3)
        .map(|&character| format!("{character} (U+{:04X})", u32::from(character)));
    named.chain((characters.len() > 3).then(|| "…".to_owned())).collect::<Vec<_>>().join(", ")
}
