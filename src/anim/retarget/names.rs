//! Splits the names of joints and clips into words, so that they can be matched whichever tool
//! wrote them.

/// A name in lower-case words: `mixamorig:LeftUpLeg2` is `left`, `up`, `leg` and `2`.
#[derive(Clone, Debug)]
pub struct NameWords(Vec<String>);

impl NameWords {
    pub fn of(name: &str) -> Self {
        let letters: Vec<char> = name.chars().collect();
        let mut spaced = String::new();
        for (index, &letter) in letters.iter().enumerate() {
            let before = letters[index.saturating_sub(1)];
            let starts_word = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
            if letter.is_uppercase() && (before.is_lowercase() || starts_word)
                || letter.is_numeric() != before.is_numeric()
                || !letter.is_alphanumeric()
            {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphanumeric()));
        }
        Self(spaced.split_whitespace().map(Into::into).collect())
    }

    /// Whether the name contains any of these space-separated terms. A term may span words, as
    /// `upleg` does.
    pub fn has(&self, terms: &str) -> bool {
        let matches_at = |term: &str, from: usize| {
            let mut rest = term;
            for word in &self.0[from..] {
                match rest.strip_prefix(word.as_str()) {
                    Some("") => return true,
                    Some(more) => rest = more,
                    None => break,
                }
            }
            false
        };
        terms.split_whitespace().any(|term| (0..self.0.len()).any(|from| matches_at(term, from)))
    }

    /// 0 for left and 1 for right.
    pub fn side(&self) -> Option<usize> {
        ["l left", "r right"].into_iter().position(|terms| self.has(terms))
    }

    /// Whether it names a control or twist joint, which is not part of the body.
    pub fn is_helper(&self) -> bool {
        self.has(
            "ik fk pole target twist roll control ctrl ctl mch org vis tweak end nub helper share \
             aim copy rotate buffer driver goal effector locator corrective",
        )
    }

    /// The name without its first few words.
    pub fn without_prefix(&self, words: usize) -> Self {
        Self(self.0.iter().skip(words).cloned().collect())
    }

    pub fn list(&self) -> &[String] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_at_case_changes_digits_and_punctuation() {
        let words = NameWords::of("mixamorig1:LeftUpLeg_IKTarget.02");
        assert_eq!(words.list().join(" "), "mixamorig 1 left up leg ik target 02");
        assert!(words.has("thigh upleg") && !words.has("upl eg"));
    }
}
