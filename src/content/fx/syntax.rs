//! Tokenises an effect file into lines, and groups the lines into blocks.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use crate::content::{Problem, Severity};

/// A file that is not a script at all would otherwise get a problem for every line.
const MAX_PROBLEMS: usize = 100;

/// One effect file, and the problems found in it.
pub struct ScriptFile {
    /// The path shown in messages.
    pub file: String,
    /// The path relative to the effects' root folder.
    pub path: String,
    pub text: String,
    pub problems: RefCell<Vec<Problem>>,
}

#[derive(Clone)]
pub struct Token {
    pub text: String,
    span: Range<usize>,
}

#[derive(Clone)]
pub struct ScriptLine {
    pub source: Rc<ScriptFile>,
    pub key: Token,
    pub values: Vec<Token>,
}

pub struct Block {
    pub kind: &'static str,
    pub opening: ScriptLine,
    pub lines: Vec<ScriptLine>,
    pub blocks: Vec<Block>,
}

/// Each block of a script, and the block that it belongs in.
const NESTING: [(&str, Option<&str>); 5] = [
    ("FxInfo", None),
    ("Input", Some("FxInfo")),
    ("Condition", Some("FxInfo")),
    ("Event", Some("Condition")),
    ("BhvrOverride", Some("Event")),
];
const SINGLE_BLOCK_KINDS: [&str; 3] = ["Behavior", "System", "Cape"];

impl ScriptFile {
    fn report(&self, severity: Severity, span: Range<usize>, message: String) {
        let mut problems = self.problems.borrow_mut();
        if problems.iter().filter(|problem| problem.severity == severity).count() < MAX_PROBLEMS {
            let problem = Problem::error(&self.file, message).at(&self.text, span);
            let problem = Problem { severity, ..problem };
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
    }
}

impl Token {
    pub fn is(&self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }
}

impl ScriptLine {
    pub fn error(&self, message: impl AsRef<str>) {
        self.report(Severity::Error, self.values.first().unwrap_or(&self.key), message);
    }

    pub fn warn(&self, message: impl AsRef<str>) {
        self.report(Severity::Warning, self.values.first().unwrap_or(&self.key), message);
    }

    /// Reports a problem at one of the line's tokens, with the key before the message.
    pub fn report(&self, severity: Severity, token: &Token, message: impl AsRef<str>) {
        let message = format!("`{}`: {}", self.key.text, message.as_ref());
        self.source.report(severity, token.span.clone(), message);
    }

    pub fn warn_at_key(&self, message: String) {
        self.source.report(Severity::Warning, self.key.span.clone(), message);
    }

    /// A warning located at this line. Its message is filled in if something goes wrong at run
    /// time.
    pub fn site(&self) -> Problem {
        Problem::warning(&self.source.file, "").at(&self.source.text, self.key.span.clone())
    }

    /// The first value like `1,5`, which could be one number or two. A longer run like `1,0,0` is a
    /// list.
    pub fn decimal_comma(&self) -> Option<&str> {
        let text = &self.source.text;
        let are_joined = |a: &Token, b: &Token| &text[a.span.end..b.span.start] == ",";
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
        self.values.chunk_by(are_joined).find_map(|run| match run {
            [integer, decimals]
                if is_digits(integer.text.trim_start_matches('-')) && is_digits(&decimals.text) =>
            {
                Some(&text[integer.span.start..decimals.span.end])
            }
            _ => None,
        })
    }

    /// Splits a block keyword from any key and values that follow it on the same line.
    fn split_after_key(mut self) -> (Self, Option<Self>) {
        let mut tokens = std::mem::take(&mut self.values).into_iter();
        let source = self.source.clone();
        (self, tokens.next().map(|key| Self { source, key, values: tokens.collect() }))
    }
}

impl Block {
    pub fn children(&self, kind: &str) -> impl Iterator<Item = &Self> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }
}

fn tokenise(source: &ScriptFile, start: usize, line: &str) -> Vec<Token> {
    let is_separator = |c: char| c.is_whitespace() || c == ',';
    let is_comment = |text: &str| text.starts_with('#') || text.starts_with("//");
    let mut tokens = Vec::new();
    let mut rest = line.trim_start_matches(is_separator);
    while !rest.is_empty() && !is_comment(rest) {
        let from = start + line.len() - rest.len();
        let mut is_quoted = false;
        let end = rest.char_indices().find(|&(at, c)| {
            is_quoted ^= c == '"';
            !is_quoted && (is_separator(c) || is_comment(&rest[at..]))
        });
        let (text, after) = rest.split_at(end.map_or(rest.trim_end().len(), |(at, _)| at));
        let span = from..from + text.len();
        if is_quoted {
            source.report(Severity::Error, span.clone(), "this quote is open; close it".into());
        }
        if text.starts_with(['“', '”', '„', '‘', '’']) {
            let message = "these are curly quotes; type them again as straight ones";
            source.report(Severity::Error, span.clone(), message.into());
        }
        tokens.push(Token { text: text.replace('"', ""), span });
        rest = after.trim_start_matches(is_separator);
    }
    tokens
}

/// The file's non-empty lines in reverse order, for use as a stack.
fn reversed_lines(source: &Rc<ScriptFile>) -> Vec<ScriptLine> {
    let mut start = 0;
    let mut lines = Vec::new();
    for text in source.text.split_inclusive('\n') {
        let mut tokens = tokenise(source, start, text).into_iter();
        if let Some(key) = tokens.next() {
            lines.push(ScriptLine { source: source.clone(), key, values: tokens.collect() });
        }
        start += text.len();
    }
    lines.reverse();
    lines
}

/// Parses the `FxInfo` block of a script. Returns `None` if its blocks are nested incorrectly.
pub fn parse_script(source: &Rc<ScriptFile>) -> Option<Block> {
    let mut lines = reversed_lines(source);
    if !lines.last().is_some_and(|line| line.key.is("FxInfo")) {
        let span = lines.last().map_or(0..0, |line| line.key.span.clone());
        source.report(Severity::Error, span, "no `FxInfo`; open the file with that word".into());
        return None;
    }
    let mut open_blocks: Vec<Block> = Vec::new();
    let mut root = None;
    while let Some(line) = lines.pop() {
        let Some(inside) =
            open_blocks.last().map(|block| block.kind).or(root.is_none().then_some(""))
        else {
            return misplaced(&line, "`FxInfo` is already closed; remove an `End`");
        };
        if let Some(&(kind, parent)) = NESTING.iter().find(|(kind, _)| line.key.is(kind)) {
            if parent.unwrap_or("") != inside {
                let expected =
                    parent.map_or("at the top".into(), |parent| format!("in `{parent}`"));
                let message = format!("this block belongs {expected}, not in `{inside}`");
                return misplaced(&line, &format!("{message}; check each `End` above it"));
            }
            let (opening, rest) = line.split_after_key();
            lines.extend(rest);
            open_blocks.push(Block { kind, opening, lines: Vec::new(), blocks: Vec::new() });
        } else if line.key.is("End") {
            lines.extend(line.split_after_key().1);
            root = close(&mut open_blocks);
        } else if line.key.is("Behavior") {
            if inside != "BhvrOverride" {
                return misplaced(&line, "this word belongs in `BhvrOverride`; open one first");
            }
            lines.extend(line.split_after_key().1);
        } else {
            open_blocks.last_mut()?.lines.push(line);
        }
    }
    while let Some(block) = open_blocks.last() {
        block.opening.warn("this block is still open where the file ends; add an `End`");
        root = close(&mut open_blocks);
    }
    root
}

/// Closes the innermost block, and returns it if it was the outermost.
fn close(open_blocks: &mut Vec<Block>) -> Option<Block> {
    let block = open_blocks.pop()?;
    let Some(parent) = open_blocks.last_mut() else { return Some(block) };
    parent.blocks.push(block);
    None
}

fn misplaced<T>(line: &ScriptLine, message: &str) -> Option<T> {
    line.report(Severity::Error, &line.key, message);
    None
}

/// Parses a file that holds one block, whose keyword and `End` are both optional.
pub fn parse_single_block(source: &Rc<ScriptFile>, kind: &str) -> Option<Vec<ScriptLine>> {
    let mut lines = reversed_lines(source);
    if lines.is_empty() {
        source.report(Severity::Warning, 0..0, format!("the file is empty; give it a `{kind}`"));
    }
    let opening = lines.pop_if(|line| line.key.is(kind));
    lines.extend(opening.and_then(|line| line.split_after_key().1));
    let mut keys = Vec::new();
    while let Some(line) = lines.pop() {
        let mut blocks = NESTING.iter().map(|(kind, _)| kind).chain(&SINGLE_BLOCK_KINDS);
        if blocks.any(|kind| line.key.is(kind)) {
            return misplaced(&line, &format!("this file holds one `{kind}` block; remove this"));
        }
        if line.key.is("End") {
            return match line.split_after_key().1.or(lines.pop()) {
                Some(extra) => misplaced(&extra, "this follows the file's `End`; move it above"),
                None => Some(keys),
            };
        }
        keys.push(line);
    }
    Some(keys)
}
