//! A graph in layers, after Sugiyama: a long edge gets a bend in each layer that it passes, the
//! layers are sorted to avoid crossings, and then each is drawn towards its neighbours.

use tiny_sort::stable::sort_by;

use super::boxes;
use super::metrics::SIZE;
use super::rows::{Direction, LevelBand, rows};
use super::scene::{Anchor, Point, Scene, point, polyline};
use crate::render::figure::content::{Diagram, Edge};
use crate::render::figure::theme::ColourRole;

const SWEEPS: usize = 24;

/// The bends that a layout would need. Time and memory grow with them.
pub(in crate::render::figure) fn bends(diagram: &Diagram) -> usize {
    let level = |node: usize| diagram.nodes[node].level;
    diagram.edges.iter().map(|edge| level(edge.to) - level(edge.from) - 1).sum()
}

/// A box or a bend.
#[derive(Default)]
struct Vertex {
    level: usize,
    breadth: f64,
    centre: f64,
    above: Vec<usize>,
    below: Vec<usize>,
}

struct Layers {
    /// The diagram's nodes first, and then the bends.
    vertices: Vec<Vertex>,
    layers: Vec<Vec<usize>>,
    /// For each edge, the vertices that it goes through.
    ways: Vec<Vec<usize>>,
}

pub(super) fn layered(diagram: &Diagram, direction: Direction) -> Scene {
    let sizes: Vec<_> =
        diagram.nodes.iter().map(|node| direction.turn(boxes::size(node))).collect();
    let thicknesses = diagram.nodes.iter().zip(&sizes).map(|(node, size)| (node.level, size.1));
    let is_chain = diagram.edges.len() < diagram.nodes.last().map_or(0, |node| node.level + 1);
    let rows = rows(thicknesses, if is_chain { 16.0 } else { direction.pick(24.0, 32.0) });
    let mut layers = Layers::new(diagram, &sizes, rows.len());
    layers.sort();
    let breadth = layers.spread(direction.pick(16.0, 10.0));
    let (width, height) = direction.turn((breadth, rows.last().map_or(0.0, |row| row.end)));
    let mut scene = Scene::sized(width, height);
    for (edge, way) in diagram.edges.iter().zip(&layers.ways) {
        let points = layers.route(way, &rows, &sizes);
        let points: Vec<_> =
            points.into_iter().map(|(across, along)| direction.point(across, along)).collect();
        scene.during(edge.frames(&diagram.nodes), |scene| draw_edge(scene, diagram, edge, points));
    }
    for ((node, vertex), &size) in diagram.nodes.iter().zip(&layers.vertices).zip(&sizes) {
        boxes::draw(&mut scene, node, direction.rect(vertex.centre, rows[node.level].start, size));
    }
    scene
}

fn draw_edge(scene: &mut Scene, diagram: &Diagram, edge: &Edge, mut points: Vec<Point>) {
    let pen = diagram.nodes[edge.to].mark.edge();
    let (before, tip) = (points[points.len() - 2], points[points.len() - 1]);
    points.pop();
    points.push(tip.towards(before, 3.0));
    scene.stroke(polyline(&points, 10.0), pen);
    scene.arrowhead(before, tip, ColourRole::Edge);
    if let Some(label) = &edge.label {
        let middle = before.towards(tip, before.distance(tip) / 2.0);
        scene.write(point(middle.x + 3.0, middle.y - 4.0), Anchor::Start, SIZE, label);
    }
}

impl Layers {
    fn new(diagram: &Diagram, sizes: &[(f64, f64)], levels: usize) -> Self {
        let vertex = |level, breadth| Vertex { level, breadth, ..Vertex::default() };
        let boxes = diagram.nodes.iter().zip(sizes).map(|(node, size)| vertex(node.level, size.0));
        let (mut vertices, mut ways): (Vec<_>, _) = (boxes.collect(), Vec::new());
        for edge in &diagram.edges {
            let mut way = vec![edge.from];
            for level in vertices[edge.from].level + 1..vertices[edge.to].level {
                way.push(vertices.len());
                vertices.push(vertex(level, 0.0));
            }
            way.push(edge.to);
            for &[upper, lower] in way.array_windows() {
                vertices[upper].below.push(lower);
                vertices[lower].above.push(upper);
            }
            ways.push(way);
        }
        // The order of running is the order to start from.
        let (mut layers, mut is_placed) = (vec![Vec::new(); levels], vec![false; vertices.len()]);
        let mut waiting: Vec<_> = (0..diagram.nodes.len()).rev().collect();
        while let Some(next) = waiting.pop() {
            if !std::mem::replace(&mut is_placed[next], true) {
                layers[vertices[next].level].push(next);
                waiting.extend(vertices[next].below.iter().rev());
            }
        }
        Layers { vertices, layers, ways }
    }

    /// Puts each vertex at the mean place of its neighbours: those above, below, and above again.
    fn sort(&mut self) {
        let mut places = vec![0.0; self.vertices.len()];
        let number = |layer: &[usize], places: &mut [f64]| {
            layer.iter().zip(0..).for_each(|(&vertex, place)| places[vertex] = f64::from(place));
        };
        self.layers.iter().for_each(|layer| number(layer, &mut places));
        for is_downwards in [true, false, true] {
            for step in 0..self.layers.len() {
                let level = if is_downwards { step } else { self.layers.len() - 1 - step };
                let mean = |&vertex: &usize| {
                    let Vertex { above, below, .. } = &self.vertices[vertex];
                    match if is_downwards { above } else { below } {
                        others if others.is_empty() => places[vertex],
                        others => {
                            others.iter().map(|&other| places[other]).sum::<f64>()
                                / others.len() as f64
                        }
                    }
                };
                sort_by(&mut self.layers[level], |a, b| mean(a).total_cmp(&mean(b)));
                number(&self.layers[level], &mut places);
            }
        }
    }

    /// Sets the centres, and gives the breadth of the whole.
    fn spread(&mut self, gap: f64) -> f64 {
        let count = self.layers.len();
        for level in (0..SWEEPS).flat_map(|_| (0..count).chain((0..count).rev())) {
            self.settle(level, gap);
        }
        let sides = |vertex: &Vertex| [-0.5, 0.5].map(|side| vertex.centre + side * vertex.breadth);
        let start = self.vertices.iter().flat_map(sides).fold(f64::MAX, f64::min);
        self.vertices.iter_mut().for_each(|vertex| vertex.centre -= start);
        self.vertices.iter().flat_map(sides).fold(0.0, f64::max)
    }

    /// Moves a layer's vertices as near to their neighbours as their order allows, by pooling
    /// those that would overlap. Bends pull hardest, which keeps long edges straight.
    fn settle(&mut self, level: usize, gap: f64) {
        let is_bend = |vertex: &Vertex| vertex.breadth == 0.0;
        // For each pool: its vertices, its weight, and the weighted sum of the positions at which
        // its vertices would like the layer to start.
        let (mut pools, mut offsets, mut end) = (Vec::<(usize, f64, f64)>::new(), Vec::new(), 0.0);
        for vertex in self.layers[level].iter().map(|&index| &self.vertices[index]) {
            let room = vertex.breadth + if is_bend(vertex) { gap / 2.0 } else { gap };
            let offset = end + room / 2.0;
            end += room;
            offsets.push(offset);
            let mut pool = (1, 0.01, 0.01 * (vertex.centre - offset));
            for other in
                vertex.above.iter().chain(&vertex.below).map(|&other| &self.vertices[other])
            {
                let weight =
                    [1.0, 3.0, 9.0][usize::from(is_bend(vertex)) + usize::from(is_bend(other))];
                pool = (1, pool.1 + weight, pool.2 + weight * (other.centre - offset));
            }
            while let Some(last) = pools.pop_if(|last| last.2 / last.1 > pool.2 / pool.1) {
                pool = (pool.0 + last.0, pool.1 + last.1, pool.2 + last.2);
            }
            pools.push(pool);
        }
        let starts =
            pools.iter().flat_map(|&(count, weight, sum)| std::iter::repeat_n(sum / weight, count));
        for ((&vertex, offset), start) in self.layers[level].iter().zip(offsets).zip(starts) {
            self.vertices[vertex].centre = start + offset;
        }
    }

    /// An edge's corners, across and along. It slants only in the gaps between the layers.
    fn route(&self, way: &[usize], rows: &[LevelBand], sizes: &[(f64, f64)]) -> Vec<(f64, f64)> {
        let port = |own: &Vertex, other: &Vertex| {
            let reach = (own.breadth / 2.0 - 6.0).max(0.0);
            let share = if other.breadth == 0.0 { 0.6 } else { 0.25 };
            own.centre + ((other.centre - own.centre) * share).clamp(-reach, reach)
        };
        let mut points = Vec::new();
        for ends in way.array_windows::<2>() {
            let [upper, lower] = ends.map(|vertex| &self.vertices[vertex]);
            let (row, start) = (rows[upper.level], port(upper, lower));
            points.extend(sizes.get(ends[0]).map(|size| (start, row.start + size.1)));
            points.extend([(start, row.end), (port(lower, upper), rows[lower.level].start)]);
        }
        points
    }
}
