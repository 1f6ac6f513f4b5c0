//! Cuts a file into lines of words, and groups the lines into blocks.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use crate::content::{Problem, Severity};

/// A file that is not a script at all would otherwise get a problem for every line.
const MAX_PROBLEMS: usize = 100;

/// One file, and what has been found wrong with it.
pub struct Source {
    /// As messages name it.
    pub file: String,
    /// From the effects' root.
    pub path: String,
    pub text: String,
    pub problems: RefCell<Vec<Problem>>,
}

#[derive(Clone)]
pub struct Word {
    pub text: String,
    span: Range<usize>,
}

#[derive(Clone)]
pub struct Line {
    pub source: Rc<Source>,
    pub key: Word,
    pub values: Vec<Word>,
}

pub struct Block {
    pub kind: &'static str,
    pub opening: Line,
    pub lines: Vec<Line>,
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
const COMPANIONS: [&str; 3] = ["Behavior", "System", "Cape"];

impl Source {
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

impl Word {
    pub fn is(&self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }
}

impl Line {
    pub fn error(&self, message: impl AsRef<str>) {
        self.report(Severity::Error, self.values.first().unwrap_or(&self.key), message);
    }

    pub fn warn(&self, message: impl AsRef<str>) {
        self.report(Severity::Warning, self.values.first().unwrap_or(&self.key), message);
    }

    /// Points at one of the line's words, and puts the key before the message.
    pub fn report(&self, severity: Severity, word: &Word, message: impl AsRef<str>) {
        let message = format!("`{}`: {}", self.key.text, message.as_ref());
        self.source.report(severity, word.span.clone(), message);
    }

    pub fn warn_of_key(&self, message: String) {
        self.source.report(Severity::Warning, self.key.span.clone(), message);
    }

    /// A warning at this line, whose message is filled in if something goes wrong in play.
    pub fn site(&self) -> Problem {
        Problem::warning(&self.source.file, "").at(&self.source.text, self.key.span.clone())
    }

    /// Its first value such as `1,5`, which may be one number or two. A run such as `1,0,0` is a list.
    pub fn decimal_comma(&self) -> Option<&str> {
        let text = &self.source.text;
        let are_joined = |a: &Word, b: &Word| &text[a.span.end..b.span.start] == ",";
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
        self.values.chunk_by(are_joined).find_map(|run| match run {
            [whole, part]
                if is_digits(whole.text.trim_start_matches('-')) && is_digits(&part.text) =>
            {
                Some(&text[whole.span.start..part.span.end])
            }
            _ => None,
        })
    }

    /// Parts a block's word from the key that may share its line.
    fn split(mut self) -> (Self, Option<Self>) {
        let mut words = std::mem::take(&mut self.values).into_iter();
        let source = self.source.clone();
        (self, words.next().map(|key| Self { source, key, values: words.collect() }))
    }
}

impl Block {
    pub fn inner(&self, kind: &str) -> impl Iterator<Item = &Self> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }
}

fn words(source: &Source, start: usize, line: &str) -> Vec<Word> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let is_comment = |text: &str| text.starts_with('#') || text.starts_with("//");
    let mut words = Vec::new();
    let mut rest = line.trim_start_matches(is_gap);
    while !rest.is_empty() && !is_comment(rest) {
        let from = start + line.len() - rest.len();
        let mut is_quoted = false;
        let end = rest.char_indices().find(|&(at, c)| {
            is_quoted ^= c == '"';
            !is_quoted && (is_gap(c) || is_comment(&rest[at..]))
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
        words.push(Word { text: text.replace('"', ""), span });
        rest = after.trim_start_matches(is_gap);
    }
    words
}

/// The file's lines, last first.
fn lines_to_read(source: &Rc<Source>) -> Vec<Line> {
    let mut start = 0;
    let mut lines = Vec::new();
    for text in source.text.split_inclusive('\n') {
        let mut words = words(source, start, text).into_iter();
        if let Some(key) = words.next() {
            lines.push(Line { source: source.clone(), key, values: words.collect() });
        }
        start += text.len();
    }
    lines.reverse();
    lines
}

/// The `FxInfo` block of a script, or none if its blocks do not nest.
pub fn script(source: &Rc<Source>) -> Option<Block> {
    let mut lines = lines_to_read(source);
    if !lines.last().is_some_and(|line| line.key.is("FxInfo")) {
        let span = lines.last().map_or(0..0, |line| line.key.span.clone());
        source.report(Severity::Error, span, "no `FxInfo`; open the file with that word".into());
        return None;
    }
    let mut open: Vec<Block> = Vec::new();
    let mut whole = None;
    while let Some(line) = lines.pop() {
        let Some(inside) = open.last().map(|block| block.kind).or(whole.is_none().then_some(""))
        else {
            return misplaced(&line, "`FxInfo` is already closed; remove an `End`");
        };
        if let Some(&(kind, parent)) = NESTING.iter().find(|(kind, _)| line.key.is(kind)) {
            if parent.unwrap_or("") != inside {
                let home = parent.map_or("at the top".into(), |parent| format!("in `{parent}`"));
                let message = format!("this block belongs {home}, not in `{inside}`");
                return misplaced(&line, &format!("{message}; check each `End` above it"));
            }
            let (opening, rest) = line.split();
            lines.extend(rest);
            open.push(Block { kind, opening, lines: Vec::new(), blocks: Vec::new() });
        } else if line.key.is("End") {
            lines.extend(line.split().1);
            whole = close(&mut open);
        } else if line.key.is("Behavior") {
            if inside != "BhvrOverride" {
                return misplaced(&line, "this word belongs in `BhvrOverride`; open one first");
            }
            lines.extend(line.split().1);
        } else {
            open.last_mut()?.lines.push(line);
        }
    }
    while let Some(block) = open.last() {
        block.opening.warn("this block is still open where the file ends; add an `End`");
        whole = close(&mut open);
    }
    whole
}

/// Closes the innermost block, and returns it if it was the outermost.
fn close(open: &mut Vec<Block>) -> Option<Block> {
    let block = open.pop()?;
    let Some(parent) = open.last_mut() else { return Some(block) };
    parent.blocks.push(block);
    None
}

fn misplaced<T>(line: &Line, message: &str) -> Option<T> {
    line.report(Severity::Error, &line.key, message);
    None
}

/// The keys of a file that holds one block, whose opening word and `End` are both optional.
pub fn companion(source: &Rc<Source>, kind: &str) -> Option<Vec<Line>> {
    let mut lines = lines_to_read(source);
    if lines.is_empty() {
        source.report(Severity::Warning, 0..0, format!("the file is empty; give it a `{kind}`"));
    }
    let opening = lines.pop_if(|line| line.key.is(kind));
    lines.extend(opening.and_then(|line| line.split().1));
    let mut keys = Vec::new();
    while let Some(line) = lines.pop() {
        let mut blocks = NESTING.iter().map(|(kind, _)| kind).chain(&COMPANIONS);
        if blocks.any(|kind| line.key.is(kind)) {
            return misplaced(&line, &format!("this file holds one `{kind}` block; remove this"));
        }
        if line.key.is("End") {
            return match line.split().1.or(lines.pop()) {
                Some(extra) => misplaced(&extra, "this follows the file's `End`; move it above"),
                None => Some(keys),
            };
        }
        keys.push(line);
    }
    Some(keys)
}
