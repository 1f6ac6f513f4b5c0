//! Reports problems at their source spans, including references to unknown names.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::ops::Range;

use super::Loader;
use crate::content::data::{self, Name};
use crate::content::{Id, Problem, Severity, unknown_name};

/// Finding a column in a long line is slow. After this many problems, those on long lines report
/// only their file.
const MAX_LOCATED_PROBLEMS: usize = 2_000;
const LONG_LINE_BYTES: usize = 1_000;

impl Loader<'_> {
    /// Builds an error without reporting it, for a problem that can be detected only after loading.
    pub fn problem(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        let is_short = self.sources.line_length(&span) < LONG_LINE_BYTES;
        match is_short || self.problems.len() < MAX_LOCATED_PROBLEMS {
            true => self.sources.problem(span, message),
            false => Problem::error(self.sources.origin(&span).0, message),
        }
    }

    pub fn error(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.problems.push(self.problem(span, message));
    }

    pub fn warn(&mut self, span: Range<usize>, message: impl Into<String>) {
        let problem = self.problem(span, message);
        self.problems.push(Problem { severity: Severity::Warning, ..problem });
    }

    /// Where to report a problem with some keys of a table, which `extends` may have merged from
    /// several files. `table` is the span of the table's name or value.
    pub fn locate(&self, table: Range<usize>, keys: &[impl AsRef<str>]) -> Range<usize> {
        self.sources.outline.locate(table, keys)
    }

    /// Reports an error in a table at the key that its message quotes.
    pub fn error_in(&mut self, table: Range<usize>, message: impl Into<String>) {
        let message = message.into();
        self.error(self.locate(table, &data::quoted_words(&message)), message);
    }

    /// Reports a warning at some keys of `data/FOLDER/NAME.toml`, in whichever file set them.
    pub fn warn_at_keys(&mut self, folder: &str, name: &str, keys: &[&str], message: &str) {
        let document = self.sources.outline.document(&format!("{folder}/{name}"));
        if let Some(span) = document.map(|document| document.locate(keys)) {
            self.warn(span, message);
        }
    }

    /// Whether a definition has some keys from a more distant ancestor than it has some others.
    pub fn inherits_before(&self, folder: &str, name: &str, keys: [&[&str]; 2]) -> bool {
        let [first, second] = keys.map(|keys| {
            let span = self.sources.outline.document(&format!("{folder}/{name}"))?.locate(keys);
            let file = self.sources.origin(&span).0;
            let mut ancestry = self.ancestry(folder, name).iter();
            ancestry.position(|ancestor| file == format!("data/{folder}/{ancestor}.toml"))
        });
        first > second
    }

    /// Adds `user` to each problem from index `first` on that lies outside `user_file` and has no
    /// user yet.
    pub fn attribute_problems(&mut self, first: usize, user_file: &str, user: &str) {
        for problem in self.problems.iter_mut().skip(first) {
            if problem.users.is_empty() && problem.file != user_file && problem.location.is_some() {
                problem.users.push(user.into());
            }
        }
    }

    /// Reports an error result at the name that caused it.
    pub fn report<T>(&mut self, name: &Name, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.error(name.span(), message)).ok()
    }

    /// The index of `name` in `known`. If it is absent, reports an error that suggests the closest.
    pub fn index_of(
        &mut self,
        kind: &str,
        name: &Name,
        known: &[impl AsRef<str>],
    ) -> Option<usize> {
        let index = known.iter().position(|known| known.as_ref() == name.get_ref());
        self.report(name, index.ok_or_else(|| unknown_name(kind, name.get_ref(), known)))
    }

    /// The id of `name`, if it is among `known`.
    pub fn resolve<T>(
        &mut self,
        kind: &str,
        name: &Name,
        known: &[impl AsRef<str>],
    ) -> Option<Id<T>> {
        self.index_of(kind, name, known).map(|_| self.names.intern(name.get_ref()))
    }

    /// As [`Self::resolve`], for a set that may be large.
    pub fn resolve_in_set<T>(
        &mut self,
        kind: &str,
        name: &Name,
        known: &BTreeSet<impl Borrow<str> + AsRef<str> + Ord>,
    ) -> Option<Id<T>> {
        let text = name.get_ref().as_str();
        let id = known.contains(text).then(|| self.names.intern(text));
        self.report(name, id.ok_or_else(|| unknown_name(kind, text, known)))
    }
}
