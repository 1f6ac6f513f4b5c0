//! Chooses the joints that move each vertex.

use super::mesh::{ExtraInfluences, Vertex};

const MAX_INFLUENCES: usize = 8;

/// The joints and the weights of `JOINTS_n` and `WEIGHTS_n`, with a row for each vertex.
pub(super) type WeightSet = (Vec<[f32; 4]>, Vec<[f32; 4]>);

/// Gives each vertex its four strongest influences, and returns the next four of each, if any
/// vertex has more.
pub(super) fn assign(
    sets: &[WeightSet],
    vertices: &mut [Vertex],
    warn: &mut dyn FnMut(&str),
) -> Vec<ExtraInfluences> {
    let Some((first_joints, _)) = sets.first() else { return Vec::new() };
    let (mut has_too_many, mut has_unweighted) = (false, false);
    let (count, mut influences, mut extras) = (vertices.len(), Vec::new(), Vec::new());
    for (index, vertex) in vertices.iter_mut().enumerate() {
        influences.clear();
        influences.extend(
            sets.iter().flat_map(|(joints, weights)| joints[index].into_iter().zip(weights[index])),
        );
        influences.retain(|(_, weight)| *weight > 0.0);
        influences.sort_by(|a, b| b.1.total_cmp(&a.1));
        has_too_many |= influences.len() > MAX_INFLUENCES;
        influences.truncate(MAX_INFLUENCES);
        if influences.is_empty() {
            has_unweighted = true;
            influences.push((first_joints[index][0], 1.0));
        }
        let sum = |of: &[(f32, f32)]| of.iter().map(|(_, weight)| weight).sum::<f32>();
        let (strongest, others) = influences.split_at(influences.len().min(4));
        (vertex.joints, vertex.weights) = packed(strongest, sum(strongest));
        if !others.is_empty() {
            extras.resize(count, ExtraInfluences::default());
            let (joints, weights) = packed(others, sum(&influences));
            extras[index] = ExtraInfluences { joints, weights };
        }
    }
    if has_too_many {
        warn(
            "has vertices with more than eight joints, and the weakest are dropped; limit weights to eight when exporting",
        );
    }
    if has_unweighted {
        warn("has vertices with no weight, which follow their first joint; paint them a weight");
    }
    extras
}

fn packed(influences: &[(f32, f32)], total: f32) -> ([u16; 4], [f32; 4]) {
    let (mut joints, mut weights) = ([0; 4], [0.0; 4]);
    for (slot, (joint, weight)) in influences.iter().enumerate() {
        (joints[slot], weights[slot]) = (*joint as u16, weight / total);
    }
    (joints, weights)
}
