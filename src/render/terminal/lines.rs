//! Turns rows into indented lines, at close to the speed of copying them.

use std::ops::Range;

use super::{Glyphs, Labels};
use crate::render::NearPower;
use crate::render::outline::{Item, Row};
use crate::text::{Role, Styled, Stylesheet};
use crate::tree::{Call, CallTree};

/// With more distinct labels than this, few of them recur, and keeping them would only cost memory.
const MOST_KEPT_LABELS: usize = 1 << 15;
/// Each index has two places for its call, as a repeat and not, one for its text, and two for its frame.
const PLACES: usize = 5;

pub(super) struct Lines<'a> {
    tree: &'a CallTree,
    labels: Labels<'a>,
    glyphs: &'static Glyphs,
    sheet: Stylesheet,
    columns: usize,
    /// For each level that is indented: its branch, its last branch, and what stands below each.
    guides: Vec<[Vec<u8>; 4]>,
    /// The indentation below the last row, and where each level of it ends.
    prefix: Vec<u8>,
    prefix_ends: Vec<usize>,
    kept: Vec<u8>,
    /// Where each label lies in `kept`, and its width.
    places: Vec<Option<(Range<usize>, usize)>>,
    scratch: Styled,
    /// The last outermost call's long arguments were spelt out above it.
    has_preface: bool,
    last_digits: Range<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(
        tree: &'a CallTree,
        labels: Labels<'a>,
        glyphs: &'static Glyphs,
        sheet: Stylesheet,
        columns: usize,
    ) -> Self {
        // Past these levels, the depth is written as a number.
        let indented_levels = (columns.saturating_sub(40) / Glyphs::INDENT).clamp(4, 32);
        let guides = (0..indented_levels).map(|level| {
            let role = Role::Guide(level as u8);
            let pieces = [
                (role, glyphs.branch),
                (role, glyphs.last_branch),
                (role, glyphs.trunk),
                (Role::Plain, "   "),
            ];
            pieces.map(|(role, text)| {
                let mut bytes = Vec::new();
                sheet.write_span(role, text.as_bytes(), &mut bytes);
                bytes
            })
        });
        let (guides, scratch) = (guides.collect(), Styled::default());
        let (prefix, prefix_ends, kept, places) = (Vec::new(), vec![0], Vec::new(), Vec::new());
        Lines {
            tree,
            labels,
            glyphs,
            sheet,
            columns,
            guides,
            prefix,
            prefix_ends,
            kept,
            places,
            scratch,
            has_preface: false,
            last_digits: 0..0,
        }
    }

    /// The lines that must come before a row of the run itself.
    pub fn preface(&mut self, row: &Row) -> Vec<Styled> {
        let Item::Call { id, frame, .. } = row.item else { return Vec::new() };
        let call = self.tree.call(id).with_frame(frame);
        let has_detail = self.labels.view.labeller.uses_detail(call);
        let lines = if has_detail { self.labels.preface(call, self.columns) } else { Vec::new() };
        self.has_preface = !lines.is_empty();
        lines
    }

    /// Appends the row, without a newline, and returns its width.
    #[inline]
    pub fn write(&mut self, row: &Row, out: &mut Vec<u8>) -> usize {
        let mut width = self.indent(row, out);
        match &row.item {
            &Item::Call { id, frame, is_repeat, closed, .. } => {
                let call = self.tree.call(id).with_frame(frame);
                let omission = closed.and_then(|_| self.labels.omission(&row.item));
                let taken = width + omission.as_ref().map_or(0, |it| 2 + crate::text::width(it));
                let columns = self.columns.saturating_sub(taken);
                let has_preface = row.depth == 0 && self.has_preface;
                let fit = |labels: &Labels<'_>, line: &mut Styled| {
                    labels.fitted(call, is_repeat, has_preface, columns, line)
                };
                width += match self.labels.view.labeller.frame_of(call) {
                    // Only a label that is never shortened is the same at every depth.
                    Some(frame) if self.labels.is_whole => self.label(
                        Some(PLACES * frame.index() + 3 + usize::from(is_repeat)),
                        out,
                        fit,
                    ),
                    Some(_) => self.label(None, out, fit),
                    None => self.label_without_detail(call, is_repeat, out),
                };
                let Some(omission) = omission else { return width };
                out.extend_from_slice(b"  ");
                return width + 2 + self.faint(&omission, out);
            }
            Item::Line { text, .. } | Item::Echo { text, lines: 1 } => {
                let number = match &row.item {
                    Item::Line { number, .. } => number.as_ref(),
                    _ => None,
                };
                width += match number.map(|number| (number, number.to_u64())) {
                    Some((_, Some(small))) => self.number(itoa::Buffer::new().format(small), out),
                    Some((large, None)) => self.number(
                        &NearPower::text_for_huge(large).unwrap_or_else(|| large.to_string()),
                        out,
                    ),
                    None => self.faint(&format!("{} ", self.glyphs.outside), out),
                };
                return width
                    + self.label(Some(PLACES * text.index() + 2), out, |labels, line| {
                        labels.text(*text, line)
                    });
            }
            _ => {}
        }
        width + self.faint(&self.labels.omission(&row.item).unwrap_or_default(), out)
    }

    /// Whether a row this deep is still indented.
    pub fn indents(&self, depth: usize) -> bool {
        depth <= self.guides.len()
    }

    /// What every line inside the last row starts with.
    pub fn indentation(&self) -> &[u8] {
        &self.prefix
    }

    /// Where in the output the last line number was written.
    pub fn last_digits(&self) -> Range<usize> {
        self.last_digits.clone()
    }

    /// Appends a line that belongs under the last row, and returns its width.
    pub fn write_below(&self, line: &Styled, out: &mut Vec<u8>) -> usize {
        out.extend_from_slice(&self.prefix);
        self.sheet.write(line, out);
        (self.prefix_ends.len() - 1) * Glyphs::INDENT + line.width()
    }

    #[inline]
    fn indent(&mut self, row: &Row, out: &mut Vec<u8>) -> usize {
        let levels = row.depth.min(self.guides.len());
        let above = levels.saturating_sub(1);
        self.prefix_ends.truncate(above + 1);
        self.prefix.truncate(self.prefix_ends[above]);
        if levels == 0 {
            return 0;
        }
        out.extend_from_slice(&self.prefix);
        let is_too_deep = row.depth > levels;
        let guide = &self.guides[above];
        let is_last = usize::from(row.is_last);
        out.extend_from_slice(if is_too_deep { &guide[3] } else { &guide[is_last] });
        self.prefix.extend_from_slice(if is_too_deep { &guide[3] } else { &guide[2 + is_last] });
        self.prefix_ends.push(self.prefix.len());
        if !is_too_deep {
            return levels * Glyphs::INDENT;
        }
        // A line is at the depth of the call that printed it.
        let depth = row.callers + usize::from(!matches!(row.item, Item::Line { .. }));
        levels * Glyphs::INDENT + self.faint(&format!("[{depth}] "), out)
    }

    #[inline]
    fn label_without_detail(
        &mut self,
        call: Call<'_>,
        is_repeat: bool,
        out: &mut Vec<u8>,
    ) -> usize {
        let is_plain = self.sheet == Stylesheet::Plain && !is_repeat;
        if is_plain && let Some(width) = self.labels.write_if_bare(call, out) {
            return width;
        }
        let place = PLACES * call.id.index() + usize::from(is_repeat);
        self.label(Some(place), out, |labels, line| labels.call_and_outcome(call, is_repeat, line))
    }

    #[inline]
    fn label(
        &mut self,
        place: Option<usize>,
        out: &mut Vec<u8>,
        make: impl FnOnce(&Labels<'_>, &mut Styled),
    ) -> usize {
        if let Some(Some((bytes, width))) = place.and_then(|place| self.places.get(place)) {
            out.extend_from_slice(&self.kept[bytes.clone()]);
            return *width;
        }
        self.scratch.clear();
        make(&self.labels, &mut self.scratch);
        let (start, width) = (out.len(), self.scratch.width());
        self.sheet.write(&self.scratch, out);
        if let Some(place) = place.filter(|&place| place < PLACES * MOST_KEPT_LABELS) {
            self.places.resize(self.places.len().max(place + 1), None);
            self.places[place] =
                Some((self.kept.len()..self.kept.len() + out.len() - start, width));
            self.kept.extend_from_slice(&out[start..]);
        }
        width
    }

    #[inline]
    fn number(&mut self, digits: &str, out: &mut Vec<u8>) -> usize {
        self.sheet.write_with(Role::Faint, out, |out| {
            out.push(b'#');
            self.last_digits = out.len()..out.len() + digits.len();
            out.extend_from_slice(digits.as_bytes());
        });
        out.push(b' ');
        digits.len() + 2
    }

    fn faint(&self, text: &str, out: &mut Vec<u8>) -> usize {
        self.sheet.write_span(Role::Faint, text.as_bytes(), out);
        crate::text::width(text)
    }
}
