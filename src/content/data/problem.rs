//! What is wrong with a file, where, and how to mend it.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// Bytes of a line that are quoted. A whole file may be on one line.
const LONGEST_QUOTE: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The game does not load.
    Error,
    Warning,
}

/// A stretch of one line of a text file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    #[serde(skip)]
    pub width: usize,
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub severity: Severity,
    pub file: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    /// What is wrong and, after a semicolon, the remedy.
    pub message: String,
    /// The things that were being loaded, where it lies in a file that they share or extend.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub users: Vec<String>,
}

impl Problem {
    pub fn error(file: &str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            file: file.into(),
            place: None,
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
        let place = Place {
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            width: text[start..end].chars().count().max(1),
            source: line[..line.floor_char_boundary(LONGEST_QUOTE)].replace('\t', " "),
        };
        Self { place: Some(place), ..self }
    }

    /// Sorts problems, and makes one of those that differ only in their users.
    pub fn tidy(problems: &mut Vec<Self>) {
        problems.sort();
        problems.dedup();
        problems.dedup_by(|later, kept| {
            let is_same = (&later.file, &later.place, &later.message)
                == (&kept.file, &kept.place, &kept.message);
            if is_same {
                kept.users.append(&mut later.users);
            }
            is_same
        });
    }

    /// On standard error.
    pub fn report(problems: &[Self]) {
        use std::io::Write;
        problems.iter().for_each(|problem| drop(writeln!(std::io::stderr(), "{problem}")));
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error() { "error" } else { "warning" };
        let Some(Place { line, column, width, source }) = &self.place else {
            return write!(f, "{severity}: {}: {}", self.file, self.message);
        };
        writeln!(f, "{severity}: {}:{line}:{column}: {}", self.file, self.message)?;
        writeln!(f, "{line:>5} | {source}")?;
        let [gap, width] = [column - 1, *width].map(|count| count.min(LONGEST_QUOTE));
        write!(f, "      | {}{}", " ".repeat(gap), "^".repeat(width))?;
        match self.users.as_slice() {
            [] => Ok(()),
            [only] => write!(f, " for {only}"),
            [first, others @ ..] => write!(f, " for {first}, and {} more", others.len()),
        }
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
            "    2 | é = \"slahs\"",
            "      |     ^^^^^^^",
        ];
        assert_eq!(shown, expected.join("\n"));
    }
}
