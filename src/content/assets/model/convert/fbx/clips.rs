//! Turns each take into a clip of linear keys.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde_json::{Value, json};
use ufbx::{AnimStack, BakeOpts, BakedAnim, BakedVec3, Node, Scene};

use super::meshes::blend_channels;
use super::nodes::{is_alike, saved_transform};
use super::writer::GltfWriter;
use super::{allocator, describe, index_of, rotation, vector};
use crate::content::model::document::limits::{self, Limit};
use crate::math::{FloatOps, Transform};

const TAKES: Limit = Limit::new(1_024, "takes");
const LAYERS: Limit = Limit::new(32, "layers in one take");
const KEYS: Limit = Limit::new(16_000_000, "keys in its takes, counting each once for each layer");

pub fn write_all(
    scene: &Scene,
    rest: &[Transform],
    shown: &[&Node],
    writer: &mut GltfWriter,
) -> Result<(), String> {
    TAKES.check(scene.anim_stacks.len())?;
    let (mut source_keys, mut baked_keys) = (0_usize, 0);
    for take in &scene.anim_stacks {
        let layers = take.layers.len();
        LAYERS.check(layers)?;
        for curve in curves(take) {
            source_keys = source_keys.saturating_add(curve.keyframes.len() * layers);
            // A baked key stands for up to three curves.
            KEYS.check(source_keys / 3)?;
        }
        let Some(range) = time_range(take) else { continue };
        let options = BakeOpts {
            temp_allocator: allocator(),
            result_allocator: allocator(),
            resample_rate: frame_rate(scene),
            ..Default::default()
        };
        let baked =
            ufbx::bake_anim(scene, &take.anim, options).map_err(|error| describe(&error))?;
        baked_keys += layers * key_count(&baked);
        KEYS.check(baked_keys)?;
        let mut clip = ClipWriter { range, tracks: Vec::new(), differs_from_rest: false };
        clip.add_transforms(scene, &baked, rest);
        clip.add_morphs(&baked, shown, writer)?;
        // A character with no animation often comes with a take that only holds its rest pose.
        if clip.differs_from_rest {
            let name = &*take.element.name;
            clip.write(name, writer).map_err(|error| format!("take `{name}`: {error}"))?;
        }
    }
    Ok(())
}

fn curves(take: &AnimStack) -> impl Iterator<Item = &ufbx::AnimCurve> {
    let properties = (&take.layers).into_iter().flat_map(|layer| layer.anim_props.iter());
    properties.flat_map(|property| property.anim_value.curves.iter().filter_map(Option::as_deref))
}

/// The part of a take's stated range in which it has keys. `None` if it has no keys.
fn time_range(take: &AnimStack) -> Option<[f64; 2]> {
    let spans =
        curves(take).filter_map(|it| Some([it.keyframes.first()?.time, it.keyframes.last()?.time]));
    let [first, last] = spans.reduce(|a, b| [a[0].at_most(b[0]), a[1].at_least(b[1])])?;
    let [begin, end] = [take.time_begin.at_least(first), take.time_end.at_most(last)];
    Some(if begin < end { [begin, end] } else { [first, last.at_least(first)] })
}

/// A multiple of the file's rate, so that its frames are among the samples of a curve.
fn frame_rate(scene: &Scene) -> f64 {
    match scene.settings.frames_per_second {
        rate if (1.0..=120.0).contains(&rate) => rate * (30.0 / rate).ceil(),
        _ => 30.0,
    }
}

fn key_count(baked: &BakedAnim) -> usize {
    let nodes = baked.nodes.iter();
    let nodes =
        nodes.map(|it| it.translation_keys.len() + it.rotation_keys.len() + it.scale_keys.len());
    let properties = baked.elements.iter().flat_map(|element| element.props.iter());
    nodes.chain(properties.map(|property| property.keys.len())).sum()
}

struct Track {
    node: usize,
    path: &'static str,
    times: Vec<f32>,
    values: Vec<f32>,
}

struct ClipWriter {
    /// In seconds, on the file's own time axis.
    range: [f64; 2],
    tracks: Vec<Track>,
    differs_from_rest: bool,
}

impl ClipWriter {
    fn add_transforms(&mut self, scene: &Scene, baked: &BakedAnim, rest: &[Transform]) {
        let mut animated = vec![None; rest.len()];
        for node in &baked.nodes {
            animated[node.typed_id as usize] = Some(node);
        }
        for (index, (node, &rest)) in scene.nodes.iter().zip(rest).enumerate() {
            let moved = |translation| is_alike(rest, Transform { translation, ..rest });
            let turned = |rotation| is_alike(rest, Transform { rotation, ..rest });
            let scaled = |scale| is_alike(rest, Transform { scale, ..rest });
            let Some(keys) = animated[index] else {
                // The rest pose may be the bind pose, which the take knows nothing of.
                let saved = saved_transform(node);
                if !is_alike(rest, saved) {
                    self.add(index, "translation", &[], |_| saved.translation, moved);
                    self.add(index, "rotation", &[], |_| saved.rotation, turned);
                }
                continue;
            };
            let times = |keys: &[BakedVec3]| Vec::from_iter(keys.iter().map(|key| key.time));
            let (moves, turns, scales) =
                (&keys.translation_keys, &keys.rotation_keys, &keys.scale_keys);
            self.add(index, "translation", &times(moves), |time| sample(moves, time), moved);
            let turn_times = Vec::from_iter(turns.iter().map(|key| key.time));
            let turn =
                |time| -> Quat { rotation(ufbx::evaluate_baked_quat(turns, time)).as_quat() };
            self.add(index, "rotation", &turn_times, turn, turned);
            self.add(index, "scale", &times(scales), |time| sample(scales, time), scaled);
        }
    }

    /// Adds a track, unless it only repeats the rest pose. Rotations are kept even then, because
    /// the clip may be played on a rig that rests differently.
    fn add<T: Copy + AsRef<[f32; N]>, const N: usize>(
        &mut self,
        node: usize,
        path: &'static str,
        key_times: &[f64],
        value_at: impl Fn(f64) -> T,
        is_at_rest: impl Fn(T) -> bool,
    ) {
        let times = self.times(key_times);
        let values = Vec::from_iter(times.iter().map(|&time| value_at(time)));
        let differs = !values.iter().all(|&value| is_at_rest(value));
        self.differs_from_rest |= differs;
        if differs || path == "rotation" {
            let values = Vec::from_iter(values.iter().flat_map(|value| *value.as_ref()));
            self.push(node, path, &times, &values);
        }
    }

    fn add_morphs(
        &mut self,
        baked: &BakedAnim,
        shown: &[&Node],
        writer: &mut GltfWriter,
    ) -> Result<(), String> {
        let percents = baked.elements.iter().filter_map(|element| {
            let property = element.props.iter().find(|it| it.name == "DeformPercent")?;
            Some((element.element_id, &*property.keys)).filter(|(_, keys)| !keys.is_empty())
        });
        let percents = BTreeMap::from_iter(percents);
        for &node in shown.iter().filter(|_| !percents.is_empty()) {
            let Some(mesh) = node.mesh.as_deref().filter(|it| it.num_triangles > 0) else {
                continue;
            };
            let channels = Vec::from_iter(blend_channels(mesh).map(|(channel, _)| {
                (channel.weight, percents.get(&channel.element.element_id).copied())
            }));
            let keys = channels.iter().filter_map(|(_, keys)| *keys).flatten();
            let mut key_times = Vec::from_iter(keys.map(|key| key.time));
            writer.count_numbers(channels.len() + key_times.len())?;
            if key_times.is_empty() {
                continue;
            }
            key_times.sort_by(f64::total_cmp);
            let times = self.times(&key_times);
            limits::NUMBERS.check(times.len().saturating_mul(channels.len()))?;
            let mut values = Vec::new();
            for &time in &times {
                for &(rest, keys) in &channels {
                    let weight = keys.map_or(rest as f32, |keys| sample(keys, time).x / 100.0);
                    self.differs_from_rest |= weight != rest as f32;
                    values.push(weight);
                }
            }
            writer.count_numbers(values.len())?;
            self.push(index_of(node), "weights", &times, &values);
        }
        Ok(())
    }

    /// The ends of the clip and the key times between them, which stay distinct as `f32`.
    fn times(&self, key_times: &[f64]) -> Vec<f64> {
        let [begin, end] = self.range;
        let inside = key_times.iter().copied().filter(|time| (begin..end).contains(time));
        let mut times = Vec::from_iter([begin].into_iter().chain(inside).chain([end]));
        times.dedup_by(|next, previous| *next as f32 <= *previous as f32);
        times
    }

    /// Leaves out each key that equals both of its neighbours.
    fn push(&mut self, node: usize, path: &'static str, times: &[f64], values: &[f32]) {
        let rows = Vec::from_iter(values.chunks_exact(values.len() / times.len()));
        let is_needed = |&key: &usize| {
            key == 0 || rows[key - 1] != rows[key] || rows.get(key + 1) != Some(&rows[key])
        };
        let kept = Vec::from_iter((0..times.len()).filter(is_needed));
        let times = kept.iter().map(|&key| times[key] as f32).collect();
        let values = kept.iter().flat_map(|&key| rows[key]).copied().collect();
        self.tracks.push(Track { node, path, times, values });
    }

    fn write(self, name: &str, writer: &mut GltfWriter) -> Result<(), String> {
        let (mut samplers, mut channels) = (Vec::<Value>::new(), Vec::<Value>::new());
        // Most tracks have the same times, and share them.
        let mut inputs = BTreeMap::<Vec<u32>, usize>::new();
        for Track { node, path, times, values } in self.tracks {
            let key = Vec::from_iter(times.iter().map(|time| time.to_bits()));
            let input = match inputs.get(&key) {
                Some(&input) => input,
                None => *inputs.entry(key).or_insert(writer.bounded_floats(&times, 1)?),
            };
            let width = if path == "weights" { 1 } else { values.len() / times.len() };
            let target = json!({ "node": node, "path": path });
            channels.push(json!({ "sampler": samplers.len(), "target": target }));
            samplers.push(json!({ "input": input, "output": writer.floats(&values, width)? }));
        }
        let clip = json!({ "name": name, "samplers": samplers, "channels": channels });
        writer.push("animations", clip).map(drop)
    }
}

fn sample(keys: &[BakedVec3], time: f64) -> Vec3 {
    vector(ufbx::evaluate_baked_vec3(keys, time)).as_vec3()
}
