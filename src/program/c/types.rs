//! Describes C types to the runtime, which has no other way to know what a pointer points to.

use rustc_hash::FxHashMap;
use tiny_sort::stable::sort_by_key;
use tree_sitter::Node;

use super::declarators::{declarators, declared_name, layers};
use super::rewriting::if_included;
use crate::program::rewrite::{Instrumentation, Syntax, children, descendants_until, field};

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Pointer,
    /// A pointer to a record that is used alone, even if it is part of an array.
    PointerToOne,
    Array,
    Function,
}

#[derive(Clone, Copy, PartialEq)]
enum Base {
    /// The compiler is asked which.
    Scalar,
    Record(usize),
    Void,
    Unknown,
}

/// `int *a[3]` is an array of pointers to a scalar.
#[derive(Clone)]
pub(super) struct Shape {
    layers: Vec<Layer>,
    base: Base,
}

struct Record<'t> {
    name: &'t str,
    /// How C names it, such as `struct node`.
    spelling: String,
    body: Node<'t>,
}

pub(super) struct Types<'t> {
    syntax: &'t Syntax<'t>,
    instrumentation: Instrumentation,
    records: Vec<Record<'t>>,
    /// The shapes that a name stands for, each with the file that says so.
    aliases: FxHashMap<&'t str, Vec<(usize, Shape)>>,
}

impl Shape {
    pub const INT: Shape = Shape { layers: Vec::new(), base: Base::Scalar };

    pub fn is_void(&self) -> bool {
        self.layers.is_empty() && self.base == Base::Void
    }

    pub fn is_scalar(&self) -> bool {
        self.layers.is_empty() && self.base == Base::Scalar
    }

    /// A parameter that is declared as an array or a function is a pointer.
    pub fn decayed(mut self) -> Shape {
        match self.layers.first() {
            Some(Layer::Array) => self.layers[0] = Layer::Pointer,
            Some(Layer::Function) => self.layers.insert(0, Layer::Pointer),
            _ => {}
        }
        self
    }

    pub fn pointing_to_one(mut self) -> Shape {
        if self.layers == [Layer::Pointer] && matches!(self.base, Base::Record(_)) {
            self.layers[0] = Layer::PointerToOne;
        }
        self
    }

    /// What a function of this shape returns.
    pub fn result(mut self) -> Shape {
        self.layers.drain(..self.layers.len().min(1));
        self
    }
}

impl<'t> Types<'t> {
    pub fn read(syntax: &'t Syntax<'t>, instrumentation: Instrumentation) -> Types<'t> {
        let mut types =
            Types { syntax, instrumentation, records: Vec::new(), aliases: FxHashMap::default() };
        // One inside `#if` may not be compiled, and one inside a function cannot be named outside it.
        let is_closed =
            |node: Node| node.kind() == "compound_statement" || node.kind().starts_with("preproc");
        // A header comes before the files that include it, since they include more than it does.
        let mut roots: Vec<Node> = syntax.roots().collect();
        sort_by_key(&mut roots, |root| syntax.files[syntax.file_of(*root)].included.len());
        let outer: Vec<Node> =
            roots.into_iter().flat_map(|it| descendants_until(it, is_closed)).collect();
        if instrumentation >= Instrumentation::Full {
            types.records = outer.iter().filter_map(|node| Record::read(syntax, *node)).collect();
        }
        for &definition in
            outer.iter().filter(|node| syntax.field_text(**node, "value").trim() == "void")
        {
            let void = Shape { layers: Vec::new(), base: Base::Void };
            types.add_alias(syntax.field_text(definition, "name"), definition, void);
        }
        for &definition in outer.iter().filter(|node| node.kind() == "type_definition") {
            for declarator in declarators(definition) {
                let name = layers(declarator).last().map_or("", |name| syntax.text(name));
                types.add_alias(name, definition, types.shape(definition, declarator));
            }
        }
        types
    }

    fn add_alias(&mut self, name: &'t str, definition: Node, shape: Shape) {
        self.aliases.entry(name).or_default().insert(0, (self.syntax.file_of(definition), shape));
    }

    /// Of the things of one name, each with its file, that which is meant at a node.
    fn meant<T>(&self, node: Node, namesakes: impl Iterator<Item = (usize, T)>) -> Option<T> {
        let distance = |file: usize| {
            let mut seen = self.syntax.seen_from(self.syntax.file_of(node));
            seen.position(|it| it == file).unwrap_or(usize::MAX)
        };
        namesakes.min_by_key(|(file, _)| distance(*file)).map(|(_, thing)| thing)
    }

    pub fn shape(&self, declaration: Node, declarator: Node) -> Shape {
        let layer = |node: Node| match node.kind() {
            "pointer_declarator" => Some(Layer::Pointer),
            "array_declarator" => Some(Layer::Array),
            "function_declarator" => Some(Layer::Function),
            _ => None,
        };
        let mut own: Vec<Layer> = layers(declarator).filter_map(layer).collect();
        own.reverse();
        let named =
            field(declaration, "type").map_or(Shape::INT, |specifier| self.named(specifier));
        Shape { layers: [own, named.layers].concat(), base: named.base }
    }

    fn named(&self, specifier: Node) -> Shape {
        let text = self.syntax.text(specifier);
        let base = match (specifier.kind(), text) {
            (_, "void") => Base::Void,
            ("struct_specifier", _) => {
                let spelling = format!("struct {}", self.syntax.field_text(specifier, "name"));
                let is_it = |record: &Record| {
                    record.spelling == spelling || Some(record.body) == field(specifier, "body")
                };
                let records = self.records.iter().enumerate().filter(|(_, record)| is_it(record));
                let records = records.map(|(number, it)| (self.syntax.file_of(it.body), number));
                self.meant(specifier, records).map_or(Base::Unknown, Base::Record)
            }
            ("union_specifier", _) | (_, "FILE" | "DIR" | "va_list" | "jmp_buf") => Base::Unknown,
            _ => {
                let aliases = self.aliases.get(text).into_iter().flatten().cloned();
                return self.meant(specifier, aliases).unwrap_or(Shape::INT);
            }
        };
        Shape { layers: Vec::new(), base }
    }

    /// A C expression for the description of `value`, which has this shape.
    pub fn describe(&self, shape: &Shape, value: &str) -> String {
        self.spell(shape, value, &mut |fields| format!("RECURTRACE_TYPE({fields})"))
    }

    /// Declarations that describe a variable, and the expression for that description. They take no
    /// stack, unless the variable `is_automatic` and so may have an array whose length varies.
    pub fn declare(
        &self,
        shape: &Shape,
        value: &str,
        prefix: &str,
        is_automatic: bool,
    ) -> (String, String) {
        let storage =
            if is_automatic && shape.layers.contains(&Layer::Array) { "" } else { "static " };
        let (mut text, mut count) = (String::new(), 0);
        let described = self.spell(shape, value, &mut |fields| {
            count += 1;
            text +=
                &format!("{storage}const struct recurtrace_type {prefix}_{count} = {{{fields}}}; ");
            format!("&{prefix}_{count}")
        });
        (text, described)
    }

    /// `store` makes a description from its kind, its size and its inner description.
    fn spell(&self, shape: &Shape, value: &str, store: &mut dyn FnMut(String) -> String) -> String {
        let mut inner = || self.spell(&shape.clone().result(), &format!("{value}[0]"), store);
        let fields = match (shape.layers.first().filter(|_| shape.layers.len() < 16), shape.base) {
            (Some(Layer::Function), _) => "RECURTRACE_FUNCTION, 0, 0".to_owned(),
            (Some(Layer::Pointer), _) if self.instrumentation == Instrumentation::Plain => {
                "RECURTRACE_POINTER, sizeof(void *), 0".to_owned()
            }
            (Some(Layer::Pointer), _) => format!("RECURTRACE_POINTER, sizeof(void *), {}", inner()),
            (Some(Layer::PointerToOne), _) => {
                format!("RECURTRACE_POINTER_TO_ONE, sizeof(void *), {}", inner())
            }
            (Some(Layer::Array), _) => format!("RECURTRACE_ARRAY, sizeof({value}), {}", inner()),
            (None, Base::Scalar) => format!("RECURTRACE_KIND({value}), sizeof({value}), 0"),
            (None, Base::Record(number)) => return format!("&recurtrace_record_{number}"),
            (None, Base::Void | Base::Unknown) => "RECURTRACE_OTHER, 0, 0".to_owned(),
        };
        store(fields)
    }

    /// Goes before the file, so that any function can name a record's description.
    pub fn declarations(&self) -> String {
        let declare =
            |number| format!("static struct recurtrace_type recurtrace_record_{number};\n");
        (0..self.records.len()).map(declare).collect()
    }

    /// Goes after the file, where every record is complete. One that the file cannot see stays undescribed.
    pub fn definitions(&self) -> String {
        let define = |(number, record): (usize, &Record)| {
            let Record { name, spelling, body } = record;
            let members = self.members(record);
            let definition = format!(
                "static struct recurtrace_type recurtrace_record_{number} = {{RECURTRACE_RECORD, \
                 sizeof({spelling}), 0, \"{name}\", (const struct recurtrace_member[]){{{members}{{0}}}}}};"
            );
            if_included(self.syntax.file_of(*body), &definition)
        };
        self.records.iter().enumerate().map(define).collect()
    }

    fn members(&self, Record { spelling, body, .. }: &Record) -> String {
        let is_plain = |member: &Node| {
            let text = self.syntax.flat(*member, member.byte_range());
            // A bit-field has no address, and a flexible array no size.
            member.kind() == "field_declaration" && !text.contains(':') && !text.contains("[]")
        };
        let declarations = children(*body).into_iter().filter(is_plain);
        let members = declarations
            .flat_map(|member| declarators(member).into_iter().map(move |one| (member, one)));
        let describe = |(member, declarator)| {
            let name = self.syntax.text(declared_name(declarator)?);
            let described = self
                .describe(&self.shape(member, declarator), &format!("(({spelling} *)0)->{name}"));
            Some(format!("{{\"{name}\", __builtin_offsetof({spelling}, {name}), {described}}}, "))
        };
        members.filter_map(describe).collect()
    }
}

impl<'t> Record<'t> {
    fn read(syntax: &Syntax<'t>, node: Node<'t>) -> Option<Record<'t>> {
        let body = field(node, "body").filter(|_| node.kind() == "struct_specifier")?;
        let definition = node.parent().filter(|parent| parent.kind() == "type_definition");
        let aliases = definition.map(declarators).unwrap_or_default();
        let alias = aliases
            .into_iter()
            .find(|alias| alias.kind() == "type_identifier")
            .map(|alias| syntax.text(alias));
        let tag = field(node, "name").map(|tag| syntax.text(tag));
        let spelling = tag.map(|tag| format!("struct {tag}")).or(alias.map(str::to_owned))?;
        Some(Record { name: alias.or(tag)?, spelling, body })
    }
}
