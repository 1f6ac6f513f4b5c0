//! Parses inputs such as `"crouch, crouch, forward"`, and adds leniency for imprecise presses.

use smallvec::smallvec;

use super::{ButtonNames, ButtonTest, Buttons, InputPattern, InputPriority, PatternStage};
use crate::math::time::ticks;

const MAX_STEPS: usize = 16;

impl InputPattern {
    /// The words of the notation that are not the names of buttons.
    pub const KEYWORDS: [&str; 7] = ["hold", "for", "release", "after", "or", "any", "none"];

    pub fn parse(text: &str, names: &ButtonNames) -> Result<Self, String> {
        let steps = text.split(',').zip(1..).map(|(text, step)| parse_step(text, step, names));
        let steps = steps.collect::<Result<Vec<PatternStage>, String>>()?;
        if steps.len() > MAX_STEPS {
            return Err(format!("an input has at most {MAX_STEPS} steps"));
        }
        if steps.last().is_some_and(|last| last.optional) {
            return Err("the last step cannot be optional; take off its [ ]".into());
        }
        let is_timed = |step: &PatternStage| {
            step.any_of.iter().any(|test| matches!(test, ButtonTest::Held(..)))
        };
        if steps.iter().any(|step| is_timed(step) && (steps.len() > 1 || !step.ignores_timeout)) {
            return Err(
                "`for` belongs to a hold that stands alone, as in \"hold primary for 0.2s\"".into(),
            );
        }
        let (stages, priority) = match steps.as_slice() {
            [only] => single_step(only)?,
            _ => (with_leniency(&steps), InputPriority::Combo),
        };
        Ok(Self {
            text: text.trim().into(),
            stages,
            merged_stages: merge_last_two_steps(&steps).unwrap_or_default(),
            priority,
        })
    }

    pub fn double_tap(direction: &str, names: &ButtonNames) -> Result<Self, String> {
        names.find(direction)?;
        let pattern = Self::parse(&format!("{direction}, {direction}"), names)?;
        Ok(Self { priority: InputPriority::DoubleTap, ..pattern })
    }
}

fn parse_step(text: &str, step: usize, names: &ButtonNames) -> Result<PatternStage, String> {
    let text = text.trim();
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let spaced = inside.unwrap_or(text).replace('+', " + ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let held = words.strip_prefix(&["hold"]);
    let tests = held.unwrap_or(&words).split(|word| *word == "or");
    let any_of = tests.map(|words| parse_test(words, names)).collect::<Result<_, _>>()?;
    Ok(PatternStage {
        any_of,
        optional: inside.is_some(),
        ignores_timeout: held.is_some(),
        step,
        is_leniency: false,
    })
}

fn parse_test(words: &[&str], names: &ButtonNames) -> Result<ButtonTest, String> {
    let button = |name: &str| match names.find(name)? {
        button if Buttons::TARGETING.has(button) => {
            Err(format!("`{name}` only chooses targets; use another button"))
        }
        button => Ok(button),
    };
    let chord = |words: &[&str]| {
        words.split(|word| *word == "+").try_fold(Buttons::NONE, |chord, part| match part {
            [name] => Ok(chord | button(name)?),
            [] => {
                Err("a button is missing; write steps such as \"crouch, crouch + primary\"".into())
            }
            _ => Err(format!("cannot read `{}`; put `,` or `+` between buttons", part.join(" "))),
        })
    };
    match words {
        ["none"] => Ok(ButtonTest::Exact(Buttons::NONE)),
        ["release", name] => Ok(ButtonTest::Released(button(name)?, 0)),
        ["release", name, "after", time] => {
            Ok(ButtonTest::Released(button(name)?, parse_time(time)?))
        }
        ["release", ..] => Err("write a release as \"release secondary after 1s\"".into()),
        [buttons @ .., "for", time] => Ok(ButtonTest::Held(chord(buttons)?, parse_time(time)?)),
        [buttons @ .., "+", "any"] => chord(buttons).map(ButtonTest::Has),
        _ => chord(words).map(ButtonTest::Exact),
    }
}

fn parse_time(word: &str) -> Result<u32, String> {
    let seconds = word.strip_suffix('s').unwrap_or(word).parse::<f32>().ok();
    let seconds = seconds.filter(|seconds| (0.0..=60.0).contains(seconds));
    seconds.map(ticks).ok_or(format!("`{word}` is not a time from 0s to 60s"))
}

/// A single step must work while the fighter is running, so it ignores any other held buttons.
fn single_step(step: &PatternStage) -> Result<(Vec<PatternStage>, InputPriority), String> {
    let mut stage = step.clone();
    let mut priority =
        if step.ignores_timeout { InputPriority::Hold } else { InputPriority::Press };
    for test in &mut stage.any_of {
        match *test {
            ButtonTest::Exact(Buttons::NONE) => return Err("`none` alone is not an input".into()),
            ButtonTest::Exact(held) if held != held.without_opposites() => {
                return Err("opposite directions count as neither; take one out".into());
            }
            ButtonTest::Exact(held) | ButtonTest::Has(held) if step.ignores_timeout => {
                *test = ButtonTest::Held(held, 0)
            }
            ButtonTest::Held(..) => {}
            ButtonTest::Exact(held) | ButtonTest::Has(held) => {
                *test = ButtonTest::Pressed(held);
                if (held - Buttons::DIRECTIONS - Buttons::CROUCH).count() > 1 {
                    priority = InputPriority::Combo;
                }
            }
            _ if step.ignores_timeout => return Err("write either `hold` or `release`".into()),
            _ => priority = InputPriority::Combo,
        }
    }
    Ok((vec![stage], priority))
}

/// Inserts the stages that real hands pass through between steps, such as a release or a partly
/// pressed chord.
fn with_leniency(steps: &[PatternStage]) -> Vec<PatternStage> {
    let mut stages: Vec<PatternStage> = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let transition = |any_of, optional| PatternStage {
            any_of,
            optional,
            ignores_timeout: false,
            step: step.step,
            is_leniency: true,
        };
        let mut step = step.clone();
        let previous = index.checked_sub(1).and_then(|previous| plain_buttons(&steps[previous]));
        if let (Some(from), Some(to)) = (previous, plain_buttons(&step)) {
            let none = ButtonTest::Exact(Buttons::NONE);
            if from == to {
                stages.push(transition(smallvec![none], false));
            } else if !to.has(from) {
                stages.push(transition(smallvec![none, ButtonTest::Has(from | to)], true));
            }
            let extra_buttons = (to - from).count().saturating_sub(1) as usize;
            stages.extend(vec![transition(smallvec![ButtonTest::PartOf(to)], true); extra_buttons]);
            // Players rarely release the direction before they press the attack button.
            if is_direction_then_button(from, to) {
                step.any_of.push(ButtonTest::Exact(from | to));
            }
        }
        stages.push(step);
    }
    stages
}

/// If the steps end in a direction and then a button, returns a form with those two pressed
/// together.
fn merge_last_two_steps(steps: &[PatternStage]) -> Option<Vec<PatternStage>> {
    let (earlier, [direction_step, button_step]) =
        steps.split_last_chunk().filter(|(earlier, _)| !earlier.is_empty())?;
    let (direction, button) = plain_buttons(direction_step)
        .zip(plain_buttons(button_step))
        .filter(|&(from, to)| is_direction_then_button(from, to))?;
    let together = PatternStage {
        any_of: smallvec![ButtonTest::Exact(direction | button)],
        ..button_step.clone()
    };
    Some(with_leniency(&[earlier, &[together]].concat()))
}

fn is_direction_then_button(from: Buttons, to: Buttons) -> bool {
    Buttons::DIRECTIONS.has(from) && (to & Buttons::DIRECTIONS).is_empty()
}

/// The buttons of a step that consists only of buttons. Any other step gets no leniency.
fn plain_buttons(step: &PatternStage) -> Option<Buttons> {
    match step.any_of.as_slice() {
        [ButtonTest::Exact(held)] if !step.optional && !held.is_empty() => Some(*held),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<InputPattern, String> {
        InputPattern::parse(text, &ButtonNames::default())
    }

    #[test]
    fn inputs_are_ranked_by_their_shape() {
        let priorities = [
            ("primary", InputPriority::Press),
            ("left+primary", InputPriority::Press),
            ("crouch + primary", InputPriority::Press),
            ("primary + secondary", InputPriority::Combo),
            ("crouch, crouch", InputPriority::Combo),
            ("release secondary after 1s", InputPriority::Combo),
            ("hold guard", InputPriority::Hold),
        ];
        for (text, priority) in priorities {
            assert_eq!(parse(text).unwrap().priority, priority, "{text}");
        }
    }

    #[test]
    fn mistakes_are_explained() {
        let mistakes = [
            ("crouch, crouhc", "did you mean `crouch`?"),
            ("crouch,", "a button is missing"),
            ("", "a button is missing"),
            ("crouch forward", "put `,` or `+`"),
            ("crouch, [forward]", "cannot be optional"),
            ("release primary after soon", "is not a time"),
            ("release primary after nans", "is not a time"),
            ("hold release primary", "either"),
            ("lock_on", "only chooses targets"),
            ("none", "is not an input"),
            ("hold jump for 1s, jump", "stands alone"),
        ];
        for (text, expected) in mistakes {
            let error = parse(text).unwrap_err();
            assert!(error.contains(expected), "{text}: {error}");
        }
    }
}
