//! Finds where rich text may wrap.

use super::TextSpan;

/// Punctuation that must not start a line of Chinese or Japanese, and that must not end one.
const CLOSERS: &str = "、。，．！？：；）」』】〉》ー々っゃゅょッャュョ…,.!?:;)";
const OPENERS: &str = "（「『【〈《(";

/// Spans that stay on one line, such as an icon and the full stop that follows it.
#[derive(Default)]
pub struct Run<'a> {
    pub follows_space: bool,
    pub spans: Vec<TextSpan<'a>>,
}

/// Lines break at white space, and between the letters of scripts that are written without it.
pub fn unbreakable_runs<'a>(spans: &[TextSpan<'a>]) -> impl Iterator<Item = Run<'a>> {
    let (mut runs, mut run) = (Vec::new(), Run::default());
    let mut finish = |run: &mut Run<'a>, follows_space| {
        runs.push(std::mem::replace(run, Run { follows_space, spans: Vec::new() }));
    };
    let word = |text: &'a str| Some(TextSpan::Text(text)).filter(|_| !text.is_empty());
    for &span in spans {
        let TextSpan::Text(text) = span else {
            run.spans.push(span);
            continue;
        };
        let (mut start, mut previous) = (0, None);
        for (at, letter) in text.char_indices() {
            let is_space = letter.is_whitespace() && !matches!(letter, '\u{A0}' | '\u{202F}');
            if is_space || previous.is_some_and(|previous| may_break_between(previous, letter)) {
                run.spans.extend(word(&text[start..at]));
                finish(&mut run, is_space);
                start = if is_space { at + letter.len_utf8() } else { at };
            }
            previous = Some(letter).filter(|_| !is_space);
        }
        run.spans.extend(word(&text[start..]));
    }
    finish(&mut run, false);
    runs.into_iter().filter(|run| !run.spans.is_empty())
}

fn may_break_between(before: char, after: char) -> bool {
    let is_unspaced = |letter| matches!(letter, '\u{3001}'..='\u{3098}' | '\u{309B}'..='\u{9FFF}' | '\u{FF01}'..='\u{FF60}');
    is_unspaced(before)
        && is_unspaced(after)
        && !OPENERS.contains(before)
        && !CLOSERS.contains(after)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Shows a break at a space as `_`, and any other as `|`.
    fn breaks(text: &str) -> String {
        let show = |run: Run| {
            let [TextSpan::Text(word)] = run.spans[..] else { panic!("{:?}", run.spans) };
            format!("{}{word}", if run.follows_space { '_' } else { '|' })
        };
        unbreakable_runs(&[TextSpan::Text(text)]).map(show).collect()
    }

    #[test]
    fn lines_break_at_spaces_and_between_ideographs() {
        assert_eq!(breaks("Hold  fast, now"), "|Hold_fast,_now");
        assert_eq!(breaks("Prêt\u{A0}? Oui"), "|Prêt\u{A0}?_Oui");
        assert_eq!(breaks("門を「開く」。 次"), "|門|を|「開|く」。_次");
    }
}
