//! Records where each key was written, after `extends` has merged a document's files.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::TomlTree;

/// The keys, spans and strings of every document of one load. A document is named by its path
/// under `data/`, without the extension: `game`, or `levels/duel`.
#[derive(Default)]
pub struct Outline {
    entries: Vec<OutlineEntry>,
    documents: BTreeMap<String, usize>,
    /// Finds a table or list by the span of its key or of its value.
    by_span: HashMap<Range<usize>, usize>,
}

#[derive(Default)]
struct OutlineEntry {
    /// Empty for a document, and for an item of a list.
    key: String,
    key_span: Range<usize>,
    span: Range<usize>,
    text: Option<String>,
    children: Vec<usize>,
}

/// A table, a list or a plain value in a document.
#[derive(Clone, Copy)]
pub struct OutlineNode<'a> {
    outline: &'a Outline,
    entry: &'a OutlineEntry,
}

impl Outline {
    pub fn add_document(&mut self, name: &str, tree: &TomlTree) {
        let children = self.add_table(tree.get_ref());
        let root =
            self.add(OutlineEntry { span: tree.span(), children, ..OutlineEntry::default() });
        self.documents.insert(name.into(), root);
    }

    fn add_table(&mut self, table: &DeTable) -> Vec<usize> {
        table.iter().map(|(key, value)| self.add_value(key.get_ref(), key.span(), value)).collect()
    }

    fn add_value(
        &mut self,
        key: &str,
        key_span: Range<usize>,
        value: &toml::Spanned<DeValue>,
    ) -> usize {
        let children = match value.get_ref() {
            DeValue::Table(table) => self.add_table(table),
            DeValue::Array(items) => {
                items.iter().map(|item| self.add_value("", item.span(), item)).collect()
            }
            _ => Vec::new(),
        };
        let text = value.get_ref().as_str().map(str::to_owned);
        self.add(OutlineEntry { key: key.into(), key_span, span: value.span(), text, children })
    }

    fn add(&mut self, entry: OutlineEntry) -> usize {
        let index = self.entries.len();
        if !entry.children.is_empty() {
            // A `[[list]]` shares the span of its first table, which is added first and keeps it.
            for span in [&entry.key_span, &entry.span] {
                self.by_span.entry(span.clone()).or_insert(index);
            }
        }
        self.entries.push(entry);
        index
    }

    fn node(&self, index: usize) -> OutlineNode<'_> {
        OutlineNode { outline: self, entry: &self.entries[index] }
    }

    pub fn document(&self, name: &str) -> Option<OutlineNode<'_>> {
        self.documents.get(name).map(|&index| self.node(index))
    }

    /// Each document in a folder of `data/`, with its name in that folder.
    pub fn documents_in(&self, folder: &str) -> impl Iterator<Item = (&str, OutlineNode<'_>)> {
        self.documents.iter().filter_map(move |(name, &index)| {
            Some((name.strip_prefix(folder)?.strip_prefix('/')?, self.node(index)))
        })
    }

    /// As [`OutlineNode::locate`], for the table whose name or value has the span `table`.
    pub fn locate(&self, table: Range<usize>, paths: &[impl AsRef<str>]) -> Range<usize> {
        let found =
            self.by_span.get(&table).and_then(|&index| self.node(index).find_most_derived(paths));
        found.unwrap_or(table)
    }
}

impl<'a> OutlineNode<'a> {
    pub fn key(self) -> &'a str {
        &self.entry.key
    }

    /// The key's span, in the file that introduced the key.
    pub fn key_span(self) -> Range<usize> {
        self.entry.key_span.clone()
    }

    /// The value's span, in the last file to set it.
    pub fn span(self) -> Range<usize> {
        self.entry.span.clone()
    }

    pub fn text(self) -> Option<&'a str> {
        self.entry.text.as_deref()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.entry.children.iter().map(move |&index| self.outline.node(index))
    }

    /// Every node at a dotted path, in which `*` stands for each key of a table or item of a list.
    pub fn select(self, path: &str) -> Vec<Self> {
        path.split('.').fold(vec![self], |nodes, step| {
            let children = nodes.into_iter().flat_map(Self::children);
            children.filter(|child| step == "*" || child.key() == step).collect()
        })
    }

    /// The string at a path, or each string of the list there.
    pub fn strings(self, path: &str) -> Vec<(&'a str, Range<usize>)> {
        let nodes = self.select(path).into_iter();
        let nodes = nodes.flat_map(|node| std::iter::once(node).chain(node.children()));
        nodes.filter_map(|node| Some((node.text()?, node.span()))).collect()
    }

    /// Where to report a problem with the keys at `paths`, or this node if it has none of them. Of
    /// several keys that conflict, the one in the most derived file is taken to be the cause.
    pub fn locate(self, paths: &[impl AsRef<str>]) -> Range<usize> {
        self.find_most_derived(paths).unwrap_or(self.span())
    }

    fn find_most_derived(self, paths: &[impl AsRef<str>]) -> Option<Range<usize>> {
        most_derived(paths.iter().flat_map(|path| self.select(path.as_ref())).map(Self::span))
    }
}

/// Picks the span in the most derived file, from spans of one document.
pub fn most_derived(spans: impl IntoIterator<Item = Range<usize>>) -> Option<Range<usize>> {
    // A file is parsed before the one that it extends, so its spans come first.
    spans.into_iter().min_by_key(|span| span.start)
}
