//! Compiles actions and expressions that use the game's names but are no part of the game, as a
//! scenario's are.

use super::Mention;
use crate::content::context::LoadContext;
use crate::content::{Level, Table};

impl LoadContext<'_> {
    /// Runs `compile`, and checks the names that it has mentioned. It declares nothing, calls for
    /// no work in the simulation, and has no text to translate. [`Self::check_rulebook`] comes first.
    pub(in crate::content) fn aside<T>(
        &mut self,
        levels: &Table<Level>,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (needs, sources) = (self.rulebook.needs, &self.loader.sources);
        let (texts, headings) = (sources.shown_texts.len(), sources.shown_headings.len());
        self.rulebook.mention = Mention { is_aside: true, ..Mention::default() };
        let compiled = compile(self);
        let expressions = std::mem::take(&mut self.rulebook.expressions);
        if !expressions.is_empty() {
            let library = std::mem::take(&mut self.rulebook.library);
            library.check_expressions(self, &expressions);
            (self.rulebook.library, self.rulebook.has_expressions) = (library, true);
        }
        self.check_references(levels);
        (self.rulebook.needs, self.rulebook.mention) = (needs, Mention::default());
        self.loader.sources.shown_texts.truncate(texts);
        self.loader.sources.shown_headings.truncate(headings);
        compiled
    }
}
