//! An animated GIF. Each frame holds only the pixels that differ from the last.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tiny_sort::stable::sort_by_key;

use super::fonts::Fonts;
use super::raster::Raster;
use crate::error::Result;
use crate::render::figure::layout::Page;
use crate::render::figure::theme::Theme;
use crate::text::Message;

/// Pixels for each point, which is sharp on a screen.
const FINEST: f64 = 2.0;
/// A whole frame is held in memory, unlike a PNG.
const MOST_PIXELS: f64 = 16.5e6;
/// How long a frame stays, and the last before the animation starts again, in hundredths of a second.
const DELAY: u16 = 90;
const LAST_DELAY: u16 = 400;
/// The index that stands for a pixel which is as it was.
const UNCHANGED: u8 = u8::MAX;

type Pixel = [u8; 3];

pub(in crate::render::figure) fn write(
    page: &Page,
    theme: Theme,
) -> Result<(Vec<u8>, Option<Message>)> {
    let fonts = Fonts::for_scene(&page.scene);
    let raster = Raster::new(page, &fonts, theme, FINEST, MOST_PIXELS)?;
    let paint = |frame| raster.paint(page.scene.shapes_in(frame), 0..raster.height);
    let (width, last) = (raster.width as usize, page.frames - 1);
    let exact = page.scene.shapes.iter().flat_map(|shape| shape.roles());
    let exact = exact.map(|role| theme.colour(role).channels());
    let mut palette = Palette::new(exact, &[paint(last / 2)?, paint(last)?]);
    let mut colours = palette.colours.clone();
    colours.resize(256, [0; 3]);
    let mut encoder =
        gif::Encoder::new(Vec::new(), width as u16, raster.height as u16, colours.as_flattened())
            .map_err(|_| raster.failure())?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(|_| raster.failure())?;
    let mut shown: Vec<Pixel> = Vec::new();
    for frame in 0..=last {
        let pixels = paint(frame)?;
        let is_new = |row: &usize| {
            let range = row * width..(row + 1) * width;
            shown.get(range.clone()) != Some(&pixels[range])
        };
        let mut new_rows = (0..raster.height as usize).filter(is_new);
        let top = new_rows.next().unwrap_or(0);
        let bottom = new_rows.next_back().unwrap_or(top) + 1;
        let index = |at: usize| match shown.get(at) == Some(&pixels[at]) {
            true => UNCHANGED,
            false => palette.index_of(pixels[at]),
        };
        let frame = gif::Frame {
            delay: if frame == last { LAST_DELAY } else { DELAY },
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer: (top * width..bottom * width).map(index).collect(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(|_| raster.failure())?;
        shown = pixels;
    }
    Ok((encoder.into_inner().map_err(|_| raster.failure())?, fonts.warning()))
}

struct Palette {
    colours: Vec<Pixel>,
    nearest: FxHashMap<Pixel, u8>,
}

fn distance(one: Pixel, other: Pixel) -> u32 {
    one.iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

impl Palette {
    /// The theme's own colours, and then the commonest of the blends at the edges of shapes.
    fn new(exact: impl Iterator<Item = Pixel>, samples: &[Vec<Pixel>]) -> Self {
        /// Blends that are nearer to each other than this look the same.
        const ALIKE: u32 = 300;
        let mut counts = FxHashMap::<Pixel, usize>::default();
        for run in samples.iter().flat_map(|pixels| pixels.chunk_by(|one, next| one == next)) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut blends = Vec::from_iter(counts);
        sort_by_key(&mut blends, |&(pixel, count)| (Reverse(count), pixel));
        let blends = blends.into_iter().enumerate();
        // The commonest of all is the paper, which no shape need name.
        let blends = blends.map(|(rank, (pixel, _))| (pixel, if rank == 0 { 1 } else { ALIKE }));
        let mut colours = Vec::new();
        for (pixel, least) in exact.map(|pixel| (pixel, 1)).chain(blends) {
            let is_new = colours.iter().all(|&known| distance(known, pixel) >= least);
            if is_new && colours.len() < usize::from(UNCHANGED) {
                colours.push(pixel);
            }
        }
        Palette { colours, nearest: FxHashMap::default() }
    }

    fn index_of(&mut self, pixel: Pixel) -> u8 {
        *self.nearest.entry(pixel).or_insert_with(|| {
            let colours = self.colours.iter().zip(0..);
            colours.min_by_key(|&(&colour, _)| distance(colour, pixel)).map_or(0, |it| it.1)
        })
    }
}
