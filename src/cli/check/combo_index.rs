//! An index that finds the combos matching an input history without testing every one.

use std::collections::{HashMap, HashSet};

use crate::content::input::{ButtonTest, Buttons, InputPattern, InputPriority, PatternStage};
use crate::sim::InputHistory;

/// A trie of input patterns, keyed from the last step backwards, which is how the game matches
/// them. A pattern matches only if all its suffixes do, so one failed suffix rules out a branch.
pub struct ComboIndex {
    nodes: Vec<Node>,
    /// Maps a parent, and the stages that a child prepends to it, to that child.
    children: HashMap<(usize, Vec<PatternStage>), usize>,
    /// How many times the game's matcher has been called.
    pub comparisons: usize,
}

struct Node {
    suffix: InputPattern,
    /// The children, keyed by the buttons that must have been held together for each to match.
    children: HashMap<Buttons, Vec<usize>>,
}

impl Node {
    fn new(stages: Vec<PatternStage>) -> Self {
        let suffix = InputPattern {
            text: String::new(),
            stages,
            merged_stages: Vec::new(),
            priority: InputPriority::Combo,
        };
        Self { suffix, children: HashMap::new() }
    }
}

impl ComboIndex {
    pub fn new() -> Self {
        Self { nodes: vec![Node::new(Vec::new())], children: HashMap::new(), comparisons: 0 }
    }

    /// Adds a pattern, and returns the node that [`Self::matches`] reports whenever it matches.
    pub fn insert(&mut self, stages: &[PatternStage]) -> usize {
        let (mut node, mut added) = (0, Vec::new());
        // Optional stages are grouped with the required stage before them. Leading optional stages
        // never affect a match.
        for stage in stages.iter().rev() {
            added.insert(0, PatternStage { step: 0, is_leniency: false, ..stage.clone() });
            if !stage.optional {
                node = self.child(node, std::mem::take(&mut added), needed_buttons(stage));
            }
        }
        node
    }

    fn child(&mut self, parent: usize, added: Vec<PatternStage>, needed: Buttons) -> usize {
        *self.children.entry((parent, added)).or_insert_with_key(|(_, added)| {
            let child = self.nodes.len();
            self.nodes.push(Node::new([&added[..], &self.nodes[parent].suffix.stages].concat()));
            self.nodes[parent].children.entry(needed).or_default().push(child);
            child
        })
    }

    pub fn matches(&mut self, history: &InputHistory, timeout: u32) -> Vec<usize> {
        let chords: HashSet<Buttons> = history.entries().iter().map(|entry| entry.held).collect();
        let subset_count = |chord: &Buttons| 2usize.saturating_pow(chord.count());
        let lookups = chords.iter().map(subset_count).fold(0, usize::saturating_add);
        let (mut matched, mut pending) = (Vec::new(), vec![0]);
        while let Some(node) = pending.pop() {
            let children = &self.nodes[node].children;
            let keys: HashSet<Buttons> = match lookups < children.len() {
                true => chords.iter().flat_map(|&chord| subsets(chord)).collect(),
                false => {
                    let was_held = |needed: &Buttons| chords.iter().any(|held| held.has(*needed));
                    children.keys().copied().filter(was_held).collect()
                }
            };
            for &child in keys.iter().filter_map(|needed| children.get(needed)).flatten() {
                self.comparisons += 1;
                if history.matches(&self.nodes[child].suffix, timeout) {
                    matched.push(child);
                    pending.push(child);
                }
            }
        }
        matched
    }
}

/// The buttons that must be down for any of the stage's tests to pass.
fn needed_buttons(stage: &PatternStage) -> Buttons {
    let needed = stage.any_of.iter().map(|test| match *test {
        ButtonTest::Exact(held)
        | ButtonTest::Has(held)
        | ButtonTest::Pressed(held)
        | ButtonTest::Held(held, _) => held,
        ButtonTest::PartOf(_) | ButtonTest::Released(..) => Buttons::NONE,
    });
    needed.reduce(|a, b| a & b).unwrap_or_default()
}

fn subsets(chord: Buttons) -> Vec<Buttons> {
    chord.each().fold(vec![Buttons::NONE], |subsets, button| {
        subsets.into_iter().flat_map(|subset| [subset, subset | button]).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::input::ButtonNames;

    fn random_inputs(count: usize, steps: &[&str], lengths: [usize; 2]) -> Vec<InputPattern> {
        let (mut random, names) = (fastrand::Rng::with_seed(5), ButtonNames::default());
        let inputs = std::iter::repeat_with(|| {
            let length = random.usize(lengths[0]..=lengths[1]);
            let steps: Vec<_> = (0..length).map(|_| steps[random.usize(..steps.len())]).collect();
            InputPattern::parse(&steps.join(", "), &names).ok()
        });
        inputs.flatten().take(count).collect()
    }

    /// Calls `inspect` after each step of each input.
    fn play(inputs: &[InputPattern], mut inspect: impl FnMut(&InputHistory)) {
        for input in inputs {
            let (mut history, mut now) = (InputHistory::default(), 0);
            for (held, duration) in input.ideal_inputs() {
                history.record(held, now, 64);
                now += duration;
                inspect(&history);
            }
        }
    }

    #[test]
    fn it_finds_exactly_what_trying_every_input_finds() {
        let steps = [
            "forward",
            "left",
            "primary",
            "jump",
            "primary + jump",
            "forward + primary",
            "[left]",
            "none",
            "hold jump",
            "primary or jump",
            "jump + any",
            "release primary after 0.5s",
        ];
        let (inputs, mut index) = (random_inputs(300, &steps, [1, 4]), ComboIndex::new());
        let nodes = inputs.iter().map(|input| {
            let forms =
                [&input.stages, &input.merged_stages].into_iter().filter(|form| !form.is_empty());
            forms.map(|stages| index.insert(stages)).collect()
        });
        let (nodes, mut matches): (Vec<Vec<usize>>, _) = (nodes.collect(), 0);
        play(&inputs, |history| {
            let found = index.matches(history, 15);
            for (input, nodes) in inputs.iter().zip(&nodes) {
                let is_found = nodes.iter().any(|node| found.contains(node));
                assert_eq!(is_found, history.matches(input, 15), "{}", input.text);
                matches += usize::from(is_found);
            }
        });
        assert!(matches > inputs.len());
    }

    #[test]
    fn the_work_for_each_combo_does_not_grow_with_their_number() {
        let steps = ["forward", "backward", "left", "right", "crouch", "primary", "jump", "guard"];
        let per_combo = |count| {
            let (inputs, mut index) = (random_inputs(count, &steps, [5, 5]), ComboIndex::new());
            inputs.iter().for_each(|input| _ = index.insert(&input.stages));
            play(&inputs, |history| _ = index.matches(history, 15));
            index.comparisons / count
        };
        let (few, many) = (per_combo(300), per_combo(3000));
        assert!(many < few * 2, "{few} comparisons a combo, and then {many}");
    }
}
