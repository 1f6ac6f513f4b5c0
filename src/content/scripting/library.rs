//! `data/scripts/*.rhai`: the functions and constants that every expression can use.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use rhai::{AST, Dynamic, Position, Stmt};

use super::api::{FUNCTIONS, PURE_FUNCTIONS};
use super::engine::PARSER;
use super::expression::parse;
use crate::content::{Loader, Problem};

const FOLDER: &str = "data/scripts";

#[derive(Default)]
pub struct Library {
    pub(super) files: Vec<ScriptFile>,
    /// By name.
    pub(super) functions: BTreeMap<String, Definition>,
    pub(super) constants: HashMap<String, Dynamic>,
}

pub(super) struct ScriptFile {
    pub path: String,
    pub text: String,
    pub ast: AST,
    /// Where its text is among the sources of the load.
    pub span: Range<usize>,
}

pub(super) struct Definition {
    /// An index into the library's files.
    pub file: usize,
    pub start: Position,
    /// The numbers of parameters that it is defined with.
    pub arities: Vec<usize>,
}

impl Library {
    pub fn load(loader: &mut Loader) -> Self {
        let mut library = Self::default();
        let names = loader.files.list(FOLDER);
        for name in names.iter().filter(|name| name.to_ascii_lowercase().ends_with(".rhai")) {
            let path = format!("{FOLDER}/{name}");
            match loader.text(&path) {
                Ok(text) => library.add(loader, path, text),
                Err(error) => loader.problems.push(Problem::error(&path, error)),
            }
        }
        library
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    fn add(&mut self, loader: &mut Loader, path: String, text: String) {
        let span = loader.sources.add_file(&path, &text);
        let ast = match parse(&text, |text| PARSER.compile(text)) {
            Ok(ast) => ast,
            Err((line, message)) => {
                return loader.error(loader.sources.line_within(&span, line), message);
            }
        };
        for statement in ast.statements() {
            if let Err(message) = self.add_constant(statement) {
                let line = statement.position().line().unwrap_or(1);
                loader.error(loader.sources.line_within(&span, line), message);
            }
        }
        for function in ast.iter_functions() {
            let (name, file) = (function.name, self.files.len());
            let name_span = loader.sources.word_within(&span, &format!("fn {name}"));
            let line = text[..name_span.start - span.start].matches('\n').count() + 1;
            let start = Position::new(line.try_into().unwrap_or(u16::MAX), 1);
            let definition = Definition { file, start, arities: Vec::new() };
            let definition = self.functions.entry(name.into()).or_insert(definition);
            definition.arities.push(function.params.len());
            let is_built_in = FUNCTIONS.iter().any(|known| known.name == name)
                || PURE_FUNCTIONS.iter().any(|(known, ..)| *known == name);
            // Rhai names an anonymous function after its text, with a `$`.
            let owner = match self.files.get(definition.file) {
                _ if is_built_in => "Quillon",
                Some(other) if !name.contains('$') => &other.path,
                _ => continue,
            };
            let message = format!("{owner} already has a function `{name}`; rename this one");
            loader.error(name_span, message);
        }
        self.files.push(ScriptFile { path, text, ast, span });
    }

    fn add_constant(&mut self, statement: &Stmt) -> Result<(), String> {
        let constant = match statement {
            Stmt::Noop(_) => return Ok(()),
            Stmt::Var(parts, flags, _) if flags.contains(rhai::ASTFlags::CONSTANT) => {
                parts.1.get_literal_value(None).map(|value| (parts.0.name.to_string(), value))
            }
            _ => None,
        };
        let (name, value) = constant.ok_or(
            "a script keeps no state, so only `fn` and a `const` with a plain value can stand here; move this into a function, or use a counter",
        )?;
        match self.constants.insert(name.clone(), value) {
            Some(_) => Err(format!("there is already a constant `{name}`; rename this one")),
            None => Ok(()),
        }
    }
}

impl ScriptFile {
    pub fn problem(&self, position: Position, message: String) -> Problem {
        let before = self.text.split_inclusive('\n').take(position.line().unwrap_or(1) - 1);
        let start: usize = before.map(str::len).sum();
        let column = self.text[start..].char_indices().nth(position.position().unwrap_or(1) - 1);
        let start = start + column.map_or(0, |(offset, _)| offset);
        Problem::error(&self.path, message).at(&self.text, start..start + 1)
    }
}
