//! Diagnostics: what is wrong with a file, where, and how to fix it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

/// Limits how much of a line a problem stores, because a whole file may be on one line.
const MAX_QUOTED_BYTES: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The game does not load.
    Error,
    Warning,
}

/// A position in a text file. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct SourceLocation {
    pub line: usize,
    pub column: usize,
    #[serde(skip)]
    excerpt: Excerpt,
    /// The text of the line, cut off after `MAX_QUOTED_BYTES`.
    pub source: String,
}

/// The part of a line around a problem, and the byte range in it to underline.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Excerpt {
    start: usize,
    end: usize,
    text: String,
}

impl Excerpt {
    fn new(line: &str, span: Range<usize>) -> Self {
        let first = line.floor_char_boundary(span.start.saturating_sub(MAX_QUOTED_BYTES / 2));
        let text = quote(&line[first..]);
        let [start, end] = [span.start, span.end].map(|at| (at - first).min(text.len()));
        Self { start, end, text }
    }
}

fn quote(line: &str) -> String {
    line[..line.floor_char_boundary(MAX_QUOTED_BYTES)].replace('\t', " ")
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub severity: Severity,
    pub file: String,
    #[serde(flatten)]
    pub location: Option<SourceLocation>,
    /// What is wrong and, after a semicolon, how to fix it.
    pub message: String,
    /// For a problem in a shared or extended file, the definitions that were being loaded from it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub users: Vec<String>,
}

impl Problem {
    pub fn error(file: &str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            file: file.into(),
            location: None,
            message: message.into(),
            users: Vec::new(),
        }
    }

    pub fn warning(file: &str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(file, message) }
    }

    /// Points at the bytes `span` of the file's `text`.
    pub fn at(self, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let end = text.floor_char_boundary(span.end).clamp(start, line_end);
        let line = text[line_start..line_end].trim_end();
        let place = SourceLocation {
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: Excerpt::new(line, start - line_start..end - line_start),
            source: quote(line),
        };
        Self { location: Some(place), ..self }
    }

    /// Sorts problems, and merges those that differ only in their users.
    pub fn sort_and_merge(problems: &mut Vec<Self>) {
        problems.sort();
        problems.dedup();
        problems.dedup_by(|later, kept| {
            let is_same = (&later.file, &later.location, &later.message)
                == (&kept.file, &kept.location, &kept.message);
            if is_same {
                kept.users.append(&mut later.users);
            }
            is_same
        });
    }

    /// Prints the problems on standard error.
    pub fn report(problems: &[Self]) {
        use std::io::Write;
        problems.iter().for_each(|problem| drop(writeln!(std::io::stderr(), "{problem}")));
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    fn users_label(&self) -> Option<String> {
        match self.users.as_slice() {
            [] => None,
            [only] => Some(format!("for {only}")),
            [first, others @ ..] => Some(format!("for {first}, and {} more", others.len())),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (severity, level) = match self.severity {
            Severity::Error => ("error", Level::ERROR),
            Severity::Warning => ("warning", Level::WARNING),
        };
        let Some(SourceLocation { line, column, excerpt, .. }) = &self.location else {
            return write!(f, "{severity}: {}: {}", self.file, self.message);
        };
        // The position and the message share one line, so that editors and `grep` find both.
        writeln!(f, "{severity}: {}:{line}:{column}: {}", self.file, self.message)?;
        let carets = AnnotationKind::Primary.span(excerpt.start..excerpt.end);
        let snippet = Snippet::source(&excerpt.text)
            .line_start(*line)
            .annotation(carets.label(self.users_label()));
        f.write_str(&Renderer::plain().render(&[Group::with_level(level).element(snippet)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::unknown_name;

    #[test]
    fn a_problem_shows_its_line_and_points_by_characters() {
        let text = "a = 1\r\né = \"slahs\"\r\n";
        let message = unknown_name("clip", "slahs", ["idle", "slash"]);
        let shown = Problem::error("data/x.toml", message).at(text, 12..19).to_string();
        let expected = [
            "error: data/x.toml:2:5: no clip `slahs`; did you mean `slash`?",
            "  |",
            "2 | é = \"slahs\"",
            "  |     ^^^^^^^",
        ];
        assert_eq!(shown, expected.join("\n"));
    }

    #[test]
    fn the_users_of_a_shared_file_follow_the_carets() {
        let text = "\n".repeat(26) + "clip = \"chop\"";
        let mut problem = Problem::error("a.toml", "no clip").at(&text, 33..39);
        problem.users = vec!["`raider`".into(), "`knight`".into()];
        let expected = [
            "error: a.toml:27:8: no clip",
            "   |",
            "27 | clip = \"chop\"",
            "   |        ^^^^^^ for `raider`, and 1 more",
        ];
        assert_eq!(problem.to_string(), expected.join("\n"));
    }

    #[test]
    fn a_very_long_line_is_trimmed_around_the_problem() {
        let text = format!("{0}WRONG{0}", "é, ".repeat(100_000));
        let shown = Problem::error("a.toml", "bad").at(&text, 400_000..400_005).to_string();
        assert!(shown.starts_with("error: a.toml:1:300001: bad\n") && shown.len() < 500, "{shown}");
        let column_of = |mark| shown.lines().find_map(|line| line.chars().position(|c| c == mark));
        assert_eq!(column_of('W').unwrap(), column_of('^').unwrap(), "{shown}");

        let whole_line = Problem::error("a.toml", "bad").at(&text, 0..text.len()).to_string();
        assert!(whole_line.len() < 3 * MAX_QUOTED_BYTES, "{whole_line}");
    }

    #[test]
    fn any_span_of_any_text_is_rendered() {
        let pieces =
            ["a", " ", "\t", "\r", "\n", "\0", "é", "剣", "\u{301}", "\u{200d}", "\u{3000}"];
        for seed in 0..5_000 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut text = String::new();
            for _ in 0..random.usize(..6) {
                let max_repeats = if random.bool() { 3 } else { 400 };
                text += &random.choice(pieces).unwrap().repeat(random.usize(..max_repeats));
            }
            let start = random.usize(..text.len() + 2);
            let max_length = if random.bool() { 3 } else { 2_000 };
            let span = start..start + random.usize(..max_length);
            let mut problem = Problem::error("a.toml", "bad").at(&text, span);
            problem.users.extend(random.bool().then(|| "`raider`".into()));
            assert!(problem.to_string().starts_with("error: a.toml:"), "seed {seed}");
        }
    }
}
