//! SVG, with plain attributes and no stylesheet, which is what every editor and viewer reads.

use super::markup::push_number;
use crate::render::figure::layout::Page;
use crate::render::figure::layout::metrics::SIZE;
use crate::render::figure::layout::scene::{Anchor, Rect, Segment, Shape, Text, rect};
use crate::render::figure::line::{Face, Span};
use crate::render::figure::theme::{ColourRole, Pen, Theme};
use crate::text::push_xml_content;

/// No fallback is wider than the font that the layout measured.
const CODE_FONTS: &str = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono'";
const PROSE_FONTS: &str = "'DejaVu Sans','Segoe UI',Helvetica,Arial";
const MATH_FONTS: &str = "'DejaVu Serif',Cambria,'Times New Roman'";
const KOREAN_FONTS: &str = "NanumGothic,'Noto Sans CJK KR','Apple SD Gothic Neo','Malgun Gothic'";

pub(in crate::render::figure) fn write(page: &Page, theme: Theme) -> String {
    let scene = &page.scene;
    let mut svg = Svg { out: String::with_capacity(180 * scene.shapes.len()), theme };
    let [width, height] = [scene.width, scene.height].map(|length| length * page.scale);
    svg.out += &format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.1}pt\" height=\"{height:.1}pt\" \
         viewBox=\"0 0 {} {}\" font-family=\"{CODE_FONTS},{KOREAN_FONTS},monospace\" \
         font-size=\"{SIZE}\" text-rendering=\"geometricPrecision\" \
         style=\"font-variant-ligatures:none\">\n",
        scene.width, scene.height
    );
    svg.rect(rect(0.0, 0.0, scene.width, scene.height), 0.0);
    svg.paint(Some(ColourRole::Paper), None);
    for shape in &scene.shapes {
        match shape {
            Shape::Box { rect, radius, fill, pen } => {
                svg.rect(*rect, *radius);
                svg.paint(*fill, *pen);
            }
            Shape::Path { segments, fill, pen } => {
                svg.path(segments);
                svg.paint(*fill, *pen);
            }
            Shape::Text(text) => svg.text(text),
            Shape::Name { .. } | Shape::During(_) => {}
        }
    }
    svg.out + "</svg>\n"
}

struct Svg {
    out: String,
    theme: Theme,
}

impl Svg {
    #[inline(always)]
    fn open_attribute(&mut self, name: &str) {
        self.out.push(' ');
        self.out.push_str(name);
        self.out.push_str("=\"");
    }

    fn number(&mut self, name: &str, value: f64) {
        self.open_attribute(name);
        push_number(value, &mut self.out);
        self.out.push('"');
    }

    fn colour(&mut self, name: &str, role: ColourRole) {
        self.open_attribute(name);
        self.out.push('#');
        self.theme.colour(role).push_digits(&mut self.out);
        self.out.push('"');
    }

    fn rect(&mut self, rect: Rect, radius: f64) {
        self.out.push_str("<rect");
        let Rect { x, y, width, height } = rect;
        for (name, value) in
            [("x", x), ("y", y), ("width", width), ("height", height), ("rx", radius)]
        {
            self.number(name, value);
        }
    }

    fn path(&mut self, segments: &[Segment]) {
        self.out.push_str("<path d=\"");
        for segment in segments {
            self.out.push(match segment {
                Segment::Move(_) => 'M',
                Segment::Line(_) => 'L',
                Segment::Curve(_) => 'C',
                Segment::Close => 'Z',
            });
            for (index, number) in segment.points().iter().flat_map(|at| [at.x, at.y]).enumerate() {
                if index > 0 {
                    self.out.push(' ');
                }
                push_number(number, &mut self.out);
            }
        }
        self.out.push('"');
    }

    /// Also ends the element.
    fn paint(&mut self, fill: Option<ColourRole>, pen: Option<Pen>) {
        match fill {
            Some(role) => self.colour("fill", role),
            None => self.out.push_str(" fill=\"none\""),
        }
        if let Some(pen) = pen {
            self.colour("stroke", pen.role);
            self.number("stroke-width", pen.width);
            if let Some([on, off]) = pen.dash.pattern() {
                self.number("stroke-dasharray", on);
                self.out.pop();
                self.out.push(' ');
                push_number(off, &mut self.out);
                self.out.push('"');
            }
        }
        self.out.push_str("/>\n");
    }

    fn text(&mut self, text: &Text) {
        let spans = text.line.spans();
        self.out.push_str("<text");
        self.number("x", text.at.x);
        self.number("y", text.at.y);
        self.out.push_str(match text.anchor {
            Anchor::Start => "",
            Anchor::Middle => " text-anchor=\"middle\"",
            Anchor::End => " text-anchor=\"end\"",
        });
        // Browsers do not inherit this from the root.
        if spans.iter().any(|span| span.text.contains(' ')) {
            self.out.push_str(" xml:space=\"preserve\"");
        }
        if text.size != SIZE {
            self.number("font-size", text.size);
        }
        self.colour("fill", spans[0].role);
        self.family(spans[0].face, Face::Code);
        self.out.push('>');
        let mut drop = 0.0;
        for span in spans {
            drop = self.span(span, &spans[0], text.size, drop);
        }
        self.out.push_str("</text>\n");
    }

    fn family(&mut self, face: Face, inherited: Face) {
        let fonts = |face| match face {
            Face::Code | Face::BoldCode => (CODE_FONTS, "monospace"),
            Face::Prose => (PROSE_FONTS, "sans-serif"),
            Face::Math | Face::Variable => (MATH_FONTS, "serif"),
        };
        if fonts(face).1 != fonts(inherited).1 {
            self.out.extend([
                " font-family=\"",
                fonts(face).0,
                ",",
                KOREAN_FONTS,
                ",",
                fonts(face).1,
                "\"",
            ]);
        }
    }

    /// Takes and gives how far the baseline has dropped: `dy` lasts beyond its own span.
    fn span(&mut self, span: &Span, first: &Span, size: f64, drop_before: f64) -> f64 {
        let ((scale, drop), start) = (span.script.scale_and_drop(), self.out.len());
        self.out.push_str("<tspan");
        self.family(span.face, first.face);
        self.out.push_str(match span.face {
            Face::BoldCode => " font-weight=\"bold\"",
            Face::Variable => " font-style=\"italic\"",
            _ => "",
        });
        if span.role != first.role {
            self.colour("fill", span.role);
        }
        if scale != 1.0 {
            self.number("font-size", scale * size);
        }
        if drop != drop_before {
            self.number("dy", (drop - drop_before) * size);
        }
        let is_plain = self.out.ends_with("<tspan");
        if is_plain {
            self.out.truncate(start)
        } else {
            self.out.push('>')
        }
        push_xml_content(&span.text, &mut self.out);
        self.out.push_str(if is_plain { "" } else { "</tspan>" });
        drop
    }
}
