//! Writes an avatar's spring bones as the character's `springs`.

use std::collections::{BTreeSet, HashMap};

use super::MeasuredBody;
use crate::anim::Skeleton;
use crate::import::toml_writer::{TomlWriter, number};
use crate::import::{GltfFile, ImportReport};

/// A character with more swinging joints than this does not load.
const MAX_JOINTS: usize = 256;

pub fn write(
    writer: &mut TomlWriter,
    body: &MeasuredBody,
    file: &GltfFile,
    report: &mut ImportReport,
) {
    let joints: HashMap<usize, usize> = file.model.node_indices.iter().copied().zip(0..).collect();
    let chains =
        file.notes.springs.iter().filter_map(|chain| Some((*joints.get(&chain.node)?, chain)));
    let all = Vec::from_iter(chains.filter(|&(first, _)| has_length(body.skeleton(), first)));
    let chains = within_limit(body.skeleton(), all.iter().copied());
    if chains.len() < all.len() {
        let count = all.len() - chains.len();
        report.note_missing(format!(
            "{count} chains of spring bones, as only {MAX_JOINTS} joints can swing"
        ));
    }
    if chains.is_empty() {
        return;
    }
    report.note_guess(format!("{} chains of spring bones, from the file's own", chains.len()));
    writer.comment("Hair and clothes that swing.").table("springs");
    for (joint, chain) in chains {
        let [frequency, damping, gravity, angle] =
            [chain.frequency, chain.damping, chain.gravity, chain.angle].map(number);
        writer.key(
            &toml_edit::Key::new(body.joint_name(joint)).display_repr(),
            format!("{{ frequency = {frequency}, damping = {damping}, gravity = {gravity}, angle = {angle} }}"),
        );
    }
}

/// Whether a chain's first or last bone has a length. One with nothing to swing does not load.
fn has_length(skeleton: &Skeleton, first: usize) -> bool {
    let last = skeleton.subtree(first).end - 1;
    let is_offset = |joint| skeleton.rest().local(joint).translation.length() > 1e-5;
    is_offset((first + 1).min(last)) || is_offset(last)
}

/// Keeps each chain, given with its first joint, for as long as all of its joints fit.
fn within_limit<T>(
    skeleton: &Skeleton,
    chains: impl Iterator<Item = (usize, T)>,
) -> Vec<(usize, T)> {
    let mut swinging = BTreeSet::new();
    let fits = |(first, _): &(usize, T)| {
        let added = skeleton.subtree(*first).filter(|joint| !swinging.contains(joint)).count();
        let fits = swinging.len() + added <= MAX_JOINTS;
        if fits {
            swinging.extend(skeleton.subtree(*first));
        }
        fits
    };
    chains.filter(fits).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chains_that_would_not_load_are_left_out() {
        let parent = |joint: usize| (!joint.is_multiple_of(100)).then(|| joint - 1);
        let skeleton = Skeleton::of(&Vec::from_iter((0..350).map(|joint| ("", parent(joint)))));
        let kept = within_limit(&skeleton, [0, 50, 100, 200, 300].into_iter().zip("abcde".chars()));
        assert_eq!(kept, [(0, 'a'), (50, 'b'), (100, 'c'), (300, 'e')]);
        assert!(!has_length(&skeleton, 0));
    }
}
