//! Speeds up a very long trace: the lines inside a small call are rendered once, and then only
//! copied, with another indentation and other line numbers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::Lines;
use crate::render::View;
use crate::render::outline::{Item, Row, Rows};
use crate::tree::CallId;
use crate::tree::detail::FrameId;

/// How many rows a call must have inside it to be worth caching.
const ROWS: std::ops::RangeInclusive<u64> = 8..=512;
const MOST_SUBTREES: usize = 256;
/// Copying this much, whatever the length, is a few instructions and no call to `memcpy`.
const STRIDE: usize = 48;

/// The cache is right only for an outline that hides nothing.
pub(super) struct SubtreeCache<'t> {
    view: &'t View<'t>,
    /// A call's first run is not like the others, in which everything is a repeat.
    has_run: Vec<bool>,
    /// The same for calls whose labels use detail. Only a built-in runs one frame twice.
    run_frames: FxHashSet<FrameId>,
    /// By call, frame and depth, since the guides' colours depend on the depth.
    known: FxHashMap<(CallId, Option<FrameId>, usize), RenderedSubtree>,
}

#[derive(Default)]
struct RenderedSubtree {
    /// The pieces of text end to end, and a stride of padding.
    text: Vec<u8>,
    /// Each piece's length, and whether a line number comes before it and not the indentation.
    pieces: Vec<(usize, bool)>,
    numbers: usize,
}

impl<'t> SubtreeCache<'t> {
    pub fn new(view: &'t View<'t>) -> Self {
        let has_run = vec![false; view.analysis.tree.calls().len()];
        SubtreeCache {
            view,
            has_run,
            run_frames: FxHashSet::default(),
            known: FxHashMap::default(),
        }
    }

    /// Appends the lines inside `row`, which was just written, if they can come from the cache.
    #[inline]
    pub fn write_inside(
        &mut self,
        row: &Row,
        rows: &mut Rows<'_>,
        lines: &mut Lines<'_>,
        out: &mut Vec<u8>,
    ) {
        let Item::Call { id, frame, .. } = row.item else { return };
        let call = self.view.analysis.tree.call(id).with_frame(frame);
        let frame = self.view.labeller.frame_of(call);
        let (key, totals) = ((id, frame, row.depth), call.totals());
        let is_new_call = !std::mem::replace(&mut self.has_run[id.index()], true);
        let is_new_frame = frame.is_some_and(|frame| self.run_frames.insert(frame));
        if is_new_call || is_new_frame || !lines.indents(row.depth + totals.depth as usize) {
            return;
        }
        let inside = (&totals.calls + &totals.prints)
            .to_u64()
            .map(|rows| rows - 1)
            .filter(|rows| ROWS.contains(rows));
        let lines_before = rows.lines_so_far().to_u64().filter(|&lines| lines < u64::MAX / 2);
        let Some((inside, lines_before)) = inside.zip(lines_before) else { return };
        let mut indentation = lines.indentation().to_vec();
        let width = indentation.len();
        if self.known.contains_key(&key) {
            rows.skip_inside();
        } else if self.known.len() < MOST_SUBTREES {
            self.known
                .insert(key, RenderedSubtree::render(rows.take(inside as usize), lines, width));
        } else {
            return;
        }
        indentation.resize(width + STRIDE, 0);
        self.known[&key].print(&indentation, width, lines_before, out);
    }
}

impl RenderedSubtree {
    fn render(
        rows: impl Iterator<Item = Row>,
        lines: &mut Lines<'_>,
        indentation: usize,
    ) -> RenderedSubtree {
        let (mut subtree, mut line) = (RenderedSubtree::default(), Vec::new());
        for row in rows {
            line.clear();
            lines.write(&row, &mut line);
            line.push(b'\n');
            if let Item::Line { .. } = row.item {
                let digits = lines.last_digits();
                subtree.add(&line[indentation..digits.start], false);
                subtree.add(&line[digits.end..], true);
            } else {
                subtree.add(&line[indentation..], false);
            }
        }
        subtree.text.resize(subtree.text.len() + STRIDE, 0);
        subtree
    }

    fn add(&mut self, text: &[u8], follows_number: bool) {
        self.text.extend_from_slice(text);
        self.numbers += usize::from(follows_number);
        self.pieces.push((text.len(), follows_number));
    }

    fn print(&self, indentation: &[u8], width: usize, lines_before: u64, out: &mut Vec<u8>) {
        let (mut tens, mut units) = (lines_before / 10, (lines_before % 10) as u8);
        let mut digits = [0; STRIDE];
        let mut digit_count = write_tens(tens, &mut digits);
        let (mut text, mut end) = (&self.text[..], out.len());
        let longest_number = 1 + (lines_before + ROWS.end()).ilog10() as usize;
        let lines = self.pieces.len() - self.numbers;
        out.resize(end + lines * width + self.numbers * longest_number + text.len(), 0);
        let room = &mut out[..];
        for &(length, follows_number) in &self.pieces {
            if follows_number {
                units += 1;
                if units == 10 {
                    (tens, units) = (tens + 1, 0);
                    digit_count = write_tens(tens, &mut digits);
                }
                end += copy(&digits, digit_count, &mut room[end..]);
                room[end] = b'0' + units;
                end += 1;
            } else {
                end += copy(indentation, width, &mut room[end..]);
            }
            end += copy(text, length, &mut room[end..]);
            text = &text[length..];
        }
        out.truncate(end);
    }
}

/// Writes all digits of a number but its last, and gives how many there are.
fn write_tens(tens: u64, digits: &mut [u8]) -> usize {
    let mut buffer = itoa::Buffer::new();
    let text = if tens == 0 { "" } else { buffer.format(tens) };
    digits[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// Copies at least `length` bytes, in whole strides, and gives `length` back.
#[inline]
fn copy(from: &[u8], length: usize, to: &mut [u8]) -> usize {
    let mut done = 0;
    loop {
        let padded = "both sides end in a stride of padding";
        *to[done..].first_chunk_mut::<STRIDE>().expect(padded) =
            *from[done..].first_chunk().expect(padded);
        done += STRIDE;
        if done >= length {
            return length;
        }
    }
}
