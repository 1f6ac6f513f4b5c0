//! Rewords TOML and serde errors for people who do not know Rust.

use crate::content::unknown_name;

pub const DECIMAL_COMMA_HINT: &str = "; if that is a decimal comma, write a point, as in 1.5";
/// The end of a message that says that a table with fixed keys was expected.
pub const EXPECTED_TABLE: &str = "a table in { }";

/// A hint for a line that looks correct but is not, such as one with a word processor's curly
/// quotes or a decimal comma.
pub fn syntax_hint(line: &str) -> Option<&'static str> {
    let odd_character = line.chars().find_map(|character| match character {
        '“' | '”' | '„' | '‘' | '’' => {
            Some("; this line has curly quotes, so type them again")
        }
        '−' | '–' => Some("; this line has a dash for a minus sign, so type it again"),
        '\u{200b}' | '\u{feff}' => Some("; this line has an invisible character, so type it again"),
        '\\' => Some("; in a path, write / in place of each \\"),
        _ if character.is_whitespace() && !character.is_ascii() => {
            Some("; this line has a special space, so type it again")
        }
        _ => None,
    });
    odd_character.or(has_decimal_comma(line).then_some(DECIMAL_COMMA_HINT))
}

pub fn has_decimal_comma(line: &str) -> bool {
    line.as_bytes().windows(3).any(|window| matches!(window, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// The words between backticks in a message.
pub fn quoted_words(message: &str) -> Vec<String> {
    message.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

/// Replaces the Rust and serde terms in an error message with those of the manual.
pub fn reword_serde_error(message: &str) -> String {
    match quoted_words(message).as_slice() {
        [name, known @ ..] if message.starts_with("unknown field") => {
            unknown_name("key", name, known)
        }
        [name, known @ ..] if message.starts_with("unknown variant") => {
            unknown_name("choice", name, known)
        }
        [name] if message.starts_with("missing field") => {
            format!("the key `{name}` is missing; add it")
        }
        _ => {
            let replacements = [
                ("invalid type: ", "found "),
                ("invalid value: ", "found "),
                ("floating point", "the number"),
                ("expected f32", "expected a number"),
                ("expected a nonzero u8", "expected a whole number from 1 to 255"),
                ("expected a nonzero u16", "expected a whole number from 1 to 65535"),
                ("expected a nonzero u32", "expected a whole number, 1 or more"),
                ("expected u8", "expected a whole number from 0 to 255"),
                ("expected u32", "expected a whole number, 0 or more"),
                ("expected i32", "expected a whole number"),
                ("expected a boolean", "expected true or false"),
                ("a sequence", "a list in [ ]"),
                ("found sequence", "found a list"),
                ("found map", "found a table"),
            ];
            let reworded = replacements
                .iter()
                .fold(message.to_owned(), |text, (from, to)| text.replace(from, to));
            match reworded.split_once("expected struct") {
                Some((found, _)) => format!("{found}expected {EXPECTED_TABLE}"),
                None => reworded,
            }
        }
    }
}

/// Appends a table's valid keys to a message.
pub fn with_keys(message: String, keys: &[String]) -> String {
    const MAX_LISTED: usize = 12;
    match keys {
        [] => message,
        [only] => format!("{message}; its key is `{only}`"),
        _ if keys.len() <= MAX_LISTED => {
            format!("{message}; its keys are `{}`", keys.join("`, `"))
        }
        _ => format!("{message}; its keys include `{}`", keys[..MAX_LISTED].join("`, `")),
    }
}
