//! Suggests the known name that an unknown one was probably meant to be.

use std::collections::HashSet;

const MAX_LISTED: usize = 12;
/// Edit distance takes time proportional to the product of the two lengths.
const MAX_COMPARED_BYTES: usize = 128;

/// Builds a message such as "no clip `slahs`; did you mean `slash`?". If no name is close, it lists
/// the choices.
pub fn unknown_name(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let mut unique = HashSet::new();
    let known = known.iter().map(AsRef::as_ref);
    let known: Vec<&str> =
        known.filter(|known| !known.is_empty() && unique.insert(*known)).collect();
    let suggestion = misspelling_of(name, known.iter().copied())
        .or_else(|| known.iter().copied().find(|known| is_short_for(name, known)));
    let fix = match (suggestion, known.split_at_checked(MAX_LISTED)) {
        (Some(suggestion), _) => format!("did you mean `{suggestion}`?"),
        _ if known.is_empty() => "there are none to choose from".to_owned(),
        (_, Some((listed, rest))) if !rest.is_empty() => {
            format!("choose from `{}` and {} more", listed.join("`, `"), rest.len())
        }
        _ => format!("choose from `{}`", known.join("`, `")),
    };
    format!("no {kind} `{name}`; {fix}")
}

/// The first of the closest names that `name` could be a typing mistake for.
pub fn misspelling_of<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = lowercase(name);
    let scored = known
        .into_iter()
        .filter_map(|known| Some((typo_distance(&name, &lowercase(known))?, known)));
    scored.min_by_key(|(distance, _)| *distance).map(|(_, known)| known)
}

fn lowercase(name: &str) -> String {
    name[..name.floor_char_boundary(MAX_COMPARED_BYTES)].to_lowercase()
}

/// The edit distance between two names, if it is small enough for a typing mistake.
fn typo_distance(a: &str, b: &str) -> Option<usize> {
    let (a_length, b_length) = (a.chars().count(), b.chars().count());
    // Only the differing words set the tolerance: `pain_left` is no closer to `pain_legs` than
    // `left` is to `legs`.
    let (a_words, b_words) = differing_words(a, b);
    let allowed = match a_words.chars().count().max(b_words.chars().count()) {
        ..7 => 1,
        7..12 => 2,
        _ => 3,
    };
    if a_length.abs_diff(b_length) > allowed {
        return None;
    }
    let distance = strsim::osa_distance(a, b);
    let is_too_short = a_length.max(b_length) < 3 && !a.chars().eq(b.chars().rev());
    (distance == 0 || distance <= allowed && !is_too_short).then_some(distance)
}

/// Strips the leading and trailing words that two names have in common.
pub fn differing_words<'a>(mut a: &'a str, mut b: &'a str) -> (&'a str, &'a str) {
    while let Some(((first, a_rest), (other, b_rest))) =
        a.split_once(is_separator).zip(b.split_once(is_separator))
        && first == other
    {
        (a, b) = (a_rest, b_rest);
    }
    while let Some(((a_rest, last), (b_rest, other))) =
        a.rsplit_once(is_separator).zip(b.rsplit_once(is_separator))
        && last == other
    {
        (a, b) = (a_rest, b_rest);
    }
    (a, b)
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric()
}

/// Whether `name` is `known` without its folder or namespace, or with another extension or none.
fn is_short_for(name: &str, known: &str) -> bool {
    fn stem(path: &str) -> String {
        let file = path.rsplit(['/', ':', '|']).next().unwrap_or(path);
        lowercase(file.rsplit_once('.').map_or(file, |(stem, _)| stem))
    }
    let wanted = stem(name);
    !wanted.is_empty() && wanted == stem(known)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_suggested(written: &str, known: &str) -> bool {
        unknown_name("thing", written, [known]).ends_with(&format!("did you mean `{known}`?"))
    }

    #[test]
    fn typing_mistakes_are_recognised() {
        for (written, known) in [
            ("hael", "heal"),
            ("hel", "heal"),
            ("heall", "heal"),
            ("HEAL", "heal"),
            ("ot", "to"),
            ("Nuetral", "neutral"),
            ("blendin", "blend_in"),
            ("invunerible", "invulnerable"),
            ("hihg_pian", "high_pain"),
            ("hand_x", "hand_l"),
            ("glint", "glint.fx"),
            ("heavy.fx", "hits/heavy.fx"),
            ("assets/knight.gltf", "assets/knight.glb"),
            ("Hips", "mixamorig:Hips"),
        ] {
            assert!(is_suggested(written, known), "{written} for {known}");
        }
    }

    #[test]
    fn other_words_are_not_suggested() {
        for (written, known) in [
            ("heal", "leap"),
            ("fire", "five_x"),
            ("wizard", "hazard"),
            ("x", "y"),
            ("up", "at"),
            ("pain_left", "pain_legs"),
            ("assets/models/orc.glb", "assets/models/urn.glb"),
        ] {
            assert!(!is_suggested(written, known), "{written} for {known}");
        }
    }

    #[test]
    fn the_closest_name_wins() {
        assert_eq!(misspelling_of("thresold", ["thresholds", "threshold"]), Some("threshold"));
    }

    #[test]
    fn a_name_like_no_other_gets_the_choices() {
        assert_eq!(
            unknown_name("zone", "x", ["head", "legs"]),
            "no zone `x`; choose from `head`, `legs`"
        );
        let many = unknown_name("clip", "heal", (1..=20).map(|number| format!("walk{number}")));
        assert!(many.ends_with("`walk11`, `walk12` and 8 more"), "{many}");
    }

    #[test]
    fn a_choice_that_is_known_twice_is_offered_once() {
        let message = unknown_name("move", "x", ["kick", "slash", "kick"]);
        assert_eq!(message, "no move `x`; choose from `kick`, `slash`");
    }
}
