//! A font inside a PDF: only the glyphs that were drawn, and the character that each stands for.

use std::hash::BuildHasher;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Pdf, Rect, Ref, Str};
use rustc_hash::FxBuildHasher;
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId, name_id};

use super::compressed_stream;

/// Text gives each glyph by its number in the subset.
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct PdfFont<'a> {
    pub face: Face<'a>,
    /// The font's file, and its place in a collection.
    file: (&'a [u8], u32),
    subset: GlyphRemapper,
    /// For each glyph of the subset, the first character that it was drawn for.
    characters: Vec<char>,
}

impl<'a> PdfFont<'a> {
    pub fn new(data: &'a [u8], index: u32) -> Option<Self> {
        let (face, subset) = (Face::parse(data, index).ok()?, GlyphRemapper::new());
        // Every subset starts with the glyph for a missing character.
        Some(PdfFont { face, file: (data, index), subset, characters: vec!['\u{fffd}'] })
    }

    /// A PDF has no place for the outlines of a variable CFF2 font.
    pub fn can_be_embedded(&self) -> bool {
        self.face.tables().glyf.is_some() || self.face.tables().cff.is_some()
    }

    pub fn is_used(&self) -> bool {
        self.characters.len() > 1
    }

    /// The glyph's number in the subset, and whether a reader will take it for `character`.
    pub fn add(&mut self, glyph: GlyphId, character: char) -> (u16, bool) {
        let number = self.subset.remap(glyph.0);
        if usize::from(number) == self.characters.len() {
            self.characters.push(character);
        }
        (number, self.characters[usize::from(number)] == character)
    }

    /// In thousandths of an em, as are all lengths of a PDF's font.
    pub fn width(&self, glyph: GlyphId) -> f32 {
        self.length(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }

    fn length(&self, units: impl Into<f32>) -> f32 {
        (units.into() * 1000.0 / f32::from(self.face.units_per_em())).round()
    }

    /// A subset's name starts with six capitals, which tell it from other subsets of its font.
    fn name(&self) -> String {
        let hash = FxBuildHasher.hash_one(&self.characters).to_le_bytes();
        let tag: String = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        let names = self.face.names().into_iter();
        let own = names
            .filter(|it| it.name_id == name_id::POST_SCRIPT_NAME)
            .find_map(|it| it.to_string());
        format!("{tag}+{}", own.as_deref().unwrap_or("Font"))
    }

    /// `None` if the font's file is damaged.
    pub fn write(&self, pdf: &mut Pdf, id: Ref, free: &mut Ref) -> Option<()> {
        let [glyphs, descriptor, program, characters] = std::array::from_fn(|_| free.bump());
        let (name, is_true_type) = (self.name(), self.face.tables().glyf.is_some());
        let name = Name(name.as_bytes());
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(characters);

        let mut font = pdf.cid_font(glyphs);
        font.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
        font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        font.widths().consecutive(0, self.subset.remapped_gids().map(|it| self.width(GlyphId(it))));
        if is_true_type {
            font.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        drop(font);

        let ttf_parser::Rect { x_min, y_min, x_max, y_max } = self.face.global_bounding_box();
        let [left, bottom, right, top] = [x_min, y_min, x_max, y_max].map(|it| self.length(it));
        let mut metrics = pdf.font_descriptor(descriptor);
        metrics.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top));
        metrics.italic_angle(self.face.italic_angle()).stem_v(80.0);
        metrics
            .ascent(self.length(self.face.ascender()))
            .descent(self.length(self.face.descender()));
        metrics.cap_height(self.length(self.face.capital_height().unwrap_or(self.face.ascender())));
        metrics.pair(Name(if is_true_type { b"FontFile2" } else { b"FontFile3" }), program);
        drop(metrics);

        let subset = subsetter::subset(self.file.0, self.file.1, &self.subset).ok()?;
        if is_true_type {
            compressed_stream(pdf, program, &subset, None);
        } else {
            let outlines = ttf_parser::RawFace::parse(&subset, 0).ok()?;
            let outlines = outlines.table(ttf_parser::Tag::from_bytes(b"CFF "))?;
            compressed_stream(pdf, program, outlines, Some(Name(b"CIDFontType0C")));
        }

        let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        (0..).zip(&self.characters).for_each(|(number, &character)| map.pair(number, character));
        compressed_stream(pdf, characters, &map.finish(), None);
        Some(())
    }
}
