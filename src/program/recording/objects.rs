//! How a user's own structs and objects are shown, in every language.
//!
//! A runtime writes one as byte 1, its type's name, each field as byte 5, a name, byte 6 and a
//! value, and then byte 2. It leaves out the fields of an object that it is already inside.
//!
//! A record reads `Point(1,2)`, a linked list `1→2→null`, and a tree's node `Node(8,…)`.

use crate::tree::detail::Linked;
use crate::tree::is_null_word;

const OPEN: char = '\u{1}';
const CLOSE: char = '\u{2}';
const FIELD: char = '\u{5}';
const VALUE: char = '\u{6}';
const MARKS: [char; 4] = [OPEN, CLOSE, FIELD, VALUE];
/// Runtimes stop well before this.
const DEEPEST: usize = 100;

const NEXT_FIELDS: [&str; 6] = ["next", "link", "nxt", "nextnode", "pnext", "rlink"];
const LINK_WORDS: [&str; 8] = ["left", "right", "child", "parent", "prev", "next", "link", "kids"];
/// The fields that a picture shows of a node, the likeliest first.
const KEY_FIELDS: [&str; 7] = ["key", "val", "value", "data", "item", "info", "element"];

#[derive(Default)]
pub(super) struct Shown {
    pub text: String,
    pub hides_something: bool,
    /// How many nodes a list or a tree has.
    pub nodes: Option<u64>,
    writes_whole_trees: bool,
}

enum Part<'a> {
    Text(&'a str),
    Object(Object<'a>),
}

struct Object<'a> {
    name: &'a str,
    fields: Vec<(&'a str, Vec<Part<'a>>)>,
}

pub(super) fn show(raw: &str) -> Shown {
    let parts = parse(&mut { raw }, 0);
    let mut shown = Shown::default();
    shown.write(&parts);
    if let [Part::Object(object)] = &parts[..] {
        shown.nodes = Some(count(&parts, object.name));
    }
    shown
}

/// The same text, but with each binary tree level by level, as `tree[3,9,20,null,null,15,7]`.
pub(super) fn with_whole_trees(raw: &str) -> String {
    let mut shown = Shown { writes_whole_trees: true, ..Shown::default() };
    shown.write(&parse(&mut { raw }, 0));
    shown.text
}

/// The name and the text of each field that holds data, if the value is one record or node.
pub(super) fn data_fields(raw: &str) -> Vec<(String, String)> {
    let [Part::Object(object)] = &parse(&mut { raw }, 0)[..] else { return Vec::new() };
    let describe = |(name, parts): &(&str, Vec<Part>)| {
        let mut shown = Shown::default();
        shown.write(parts);
        (name.to_string(), shown.text)
    };
    object.fields.iter().filter(|field| !object.is_link(field)).map(describe).collect()
}

/// All the nodes, if the value is a binary tree or a linked list that was written whole.
pub(super) fn linked(raw: &str) -> Option<Linked> {
    nodes_of(&parse(&mut { raw }, 0)).filter(Linked::is_sound)
}

fn nodes_of(parts: &[Part]) -> Option<Linked> {
    let [Part::Object(first)] = parts else { return None };
    let mut linked = Linked { links: first.onward_links()?.len(), nodes: Vec::new() };
    let mut waiting = vec![parts];
    while let Some(parts) = waiting.pop() {
        linked.nodes.push(match parts {
            [Part::Text(text)] if is_null_word(text) => None,
            [Part::Object(node)] if node.name == first.name => {
                let links = node.onward_links().filter(|links| links.len() == linked.links)?;
                waiting.extend(links.into_iter().rev());
                Some(node.key()?)
            }
            _ => return None,
        });
    }
    Some(linked)
}

fn parse<'a>(rest: &mut &'a str, depth: usize) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    loop {
        let text = take_text(rest);
        if !text.is_empty() {
            parts.push(Part::Text(text));
        }
        if depth > DEEPEST || !take(rest, OPEN) {
            return parts;
        }
        let mut object = Object { name: take_text(rest), fields: Vec::new() };
        while take(rest, FIELD) {
            let name = take_text(rest);
            take(rest, VALUE);
            object.fields.push((name, parse(rest, depth + 1)));
        }
        take(rest, CLOSE);
        parts.push(Part::Object(object));
    }
}

fn take_text<'a>(rest: &mut &'a str) -> &'a str {
    let text;
    (text, *rest) = rest.split_at(rest.find(MARKS).unwrap_or(rest.len()));
    text
}

fn take(rest: &mut &str, mark: char) -> bool {
    rest.strip_prefix(mark).map(|after| *rest = after).is_some()
}

fn objects<'p, 'a>(parts: &'p [Part<'a>]) -> impl Iterator<Item = &'p Object<'a>> {
    parts
        .iter()
        .filter_map(|part| if let Part::Object(object) = part { Some(object) } else { None })
}

fn count(parts: &[Part], name: &str) -> u64 {
    let inside =
        |object: &Object| object.fields.iter().map(|field| count(&field.1, name)).sum::<u64>();
    let is_node = |object: &Object| object.name == name && !object.fields.is_empty();
    objects(parts).map(|object| u64::from(is_node(object)) + inside(object)).sum()
}

impl<'a> Object<'a> {
    /// Whether a field leads to others of this type, or would if it were not empty.
    fn is_link(&self, (name, parts): &(&str, Vec<Part>)) -> bool {
        let name = name.to_lowercase();
        let is_named_so = name.len() == 1 || LINK_WORDS.iter().any(|word| name.contains(word));
        objects(parts).any(|object| object.name == self.name) || is_named_so && is_nothing(parts)
    }

    /// A list's one link, or a tree's left and right ones. Links that lead back are passed over.
    fn onward_links(&self) -> Option<Vec<&[Part<'a>]>> {
        let links = self.fields.iter().filter(|field| self.is_link(field));
        let links = links.map(|(name, parts)| (name.to_lowercase(), &parts[..]));
        let is_back = |name: &str| ["parent", "prev", "par"].iter().any(|it| name.contains(it));
        let onward: Vec<_> = links.filter(|(name, _)| !is_back(name)).collect();
        let side = |word: &str| {
            let is_it = |name: &str| name.contains(word) || name.starts_with(&word[..1]);
            Some(onward.iter().find(|(name, _)| is_it(name))?.1)
        };
        match onward.len() {
            1 => Some(vec![self.next()?]),
            2 => Some(vec![side("left")?, side("right")?]),
            _ => None,
        }
    }

    /// The field that is named as a key or, failing that, the only one that holds data.
    fn key(&self) -> Option<String> {
        let data: Vec<_> = self.fields.iter().filter(|field| !self.is_link(field)).collect();
        let named = |key: &&str| {
            data.iter().find(|(name, _)| name.trim_matches('_').eq_ignore_ascii_case(key))
        };
        let field =
            KEY_FIELDS.iter().find_map(named).or(data.first().filter(|_| data.len() == 1))?;
        let [Part::Text(text)] = field.1[..] else { return None };
        Some(text.to_owned())
    }

    /// The rest of the list, if this is a list's node.
    fn next(&self) -> Option<&[Part<'a>]> {
        let is_next = |name: &str| NEXT_FIELDS.contains(&name.to_lowercase().trim_matches('_'));
        let is_tree = |name: &str| name.contains("left") || name.contains("child");
        let next = self.fields.iter().find(|field| is_next(field.0) && self.is_link(field))?;
        (next.1.len() == 1 && !self.fields.iter().any(|field| is_tree(field.0))).then_some(&next.1)
    }
}

fn is_nothing(parts: &[Part]) -> bool {
    matches!(parts, [Part::Text(text)] if is_null_word(text) || matches!(*text, "[]" | "{}"))
}

impl Shown {
    fn write(&mut self, parts: &[Part]) {
        for part in parts {
            let tree = self.writes_whole_trees.then(|| nodes_of(std::slice::from_ref(part)));
            match (part, tree.flatten().filter(|linked| linked.links == 2)) {
                (_, Some(tree)) => {
                    let keys = tree.by_levels().into_iter().map(|key| key.unwrap_or("null"));
                    self.text += &format!("tree[{}]", Vec::from_iter(keys).join(","));
                }
                (Part::Text(text), _) => self.text.push_str(text),
                (Part::Object(object), _) => self.write_object(object),
            }
        }
    }

    fn write_object(&mut self, object: &Object) {
        let (links, data): (Vec<_>, Vec<_>) =
            object.fields.iter().partition(|field| object.is_link(field));
        let leads_on = links.iter().any(|link| !is_nothing(&link.1));
        self.hides_something |= !links.is_empty();
        let next = object.next().filter(|_| !data.is_empty());
        let is_bare = next.is_some() && data.len() == 1;
        if !is_bare {
            self.text.push_str(if next.is_some() { "" } else { object.name });
            self.text.push('(');
        }
        for (index, (_, value)) in data.iter().enumerate() {
            self.text.push_str(if index > 0 { "," } else { "" });
            self.write(value);
        }
        if next.is_none() && (leads_on || object.fields.is_empty()) {
            self.text.push_str(if data.is_empty() { "…" } else { ",…" });
        }
        self.text.push_str(if is_bare { "" } else { ")" });
        match next {
            Some([Part::Object(unseen)]) if unseen.fields.is_empty() => self.text.push_str("→…"),
            Some(rest) => {
                self.text.push('→');
                self.write(rest);
            }
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn raw(spelt: &str) -> String {
        let marks = ['<', '>', ' ', ':'].into_iter().zip(MARKS);
        marks.fold(spelt.to_owned(), |text, (from, to)| text.replace(from, &to.to_string()))
    }

    fn shown(spelt: &str) -> (String, Option<u64>) {
        let shown = show(&raw(spelt));
        (shown.text, shown.nodes)
    }

    #[test]
    fn only_whole_trees_and_lists_have_their_nodes_kept() {
        let nodes = |spelt: &str| {
            let keys = linked(&raw(spelt))?.nodes.into_iter();
            Some(keys.map(|key| key.unwrap_or("-".into())).collect::<String>())
        };
        let tree = "<T right:None h:2 key:8 left:<T right:None h:1 key:3 left:None parent:<T>>>";
        assert_eq!(nodes(tree).unwrap(), "83---");
        assert_eq!(nodes("<N v:1 next:<N v:2 prev:<N> next:NULL>>").unwrap(), "12-");
        assert_eq!(nodes("<N v:1 next:<N v:2 next:<N>>>"), None);
        assert_eq!(nodes("<T key:1 children:[<T key:2 children:[]>]>"), None);
    }

    #[test]
    fn records_lists_and_trees_read_as_on_a_blackboard() {
        assert_eq!(shown("[<P x:1 y:2>,<P x:3 y:4>]").0, "[P(1,2),P(3,4)]");
        assert_eq!(shown("<N v:1 next:<N v:2 next:NULL>>"), ("1→2→NULL".into(), Some(2)));
        assert_eq!(shown("<N v:1 next:<N>>").0, "1→…");
        let tree = "<T key:8 left:<T key:3 left:None right:None> right:None>";
        assert_eq!(shown(tree), ("T(8,…)".into(), Some(2)));
        assert_eq!(shown("<T key:3 left:None right:None>").0, "T(3)");
    }
}
