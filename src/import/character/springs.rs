//! Writes an avatar's spring bones as the character's `springs`.

use std::collections::HashMap;

use super::MeasuredBody;
use crate::import::toml_writer::{TomlWriter, number};
use crate::import::{GltfFile, ImportReport};

/// No more joints than this can swing.
const MAX_CHAINS: usize = 256;

pub fn write(
    writer: &mut TomlWriter,
    body: &MeasuredBody,
    file: &GltfFile,
    report: &mut ImportReport,
) {
    let chains = &file.notes.springs[..file.notes.springs.len().min(MAX_CHAINS)];
    if chains.is_empty() {
        return;
    }
    report.note_guess(format!("{} chains of spring bones, from the file's own", chains.len()));
    writer.comment("Hair and clothes that swing.").table("springs");
    let joints: HashMap<usize, usize> = file.model.node_indices.iter().copied().zip(0..).collect();
    for chain in chains {
        let Some(&joint) = joints.get(&chain.node) else { continue };
        let [frequency, damping, gravity, angle] =
            [chain.frequency, chain.damping, chain.gravity, chain.angle].map(number);
        writer.key(
            &toml_edit::Key::new(body.joint_name(joint)).display_repr(),
            format!("{{ frequency = {frequency}, damping = {damping}, gravity = {gravity}, angle = {angle} }}"),
        );
    }
}
