//! Runs `quillon model` on third-party models, and compares the poses with another
//! implementation's.

#![expect(clippy::disallowed_methods, reason = "these only measure how far a pose is off")]

use std::collections::BTreeMap;
use std::path::PathBuf;

use assert_cmd::cargo::cargo_bin_cmd;
use glam::{Mat4, Vec3};
use rayon::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
struct PoseCase {
    model: String,
    clip: Option<usize>,
    time: Option<f32>,
    #[serde(flatten)]
    expected: ModelReport,
}

#[derive(Deserialize)]
struct ModelReport {
    nodes: BTreeMap<String, Mat4>,
    bounds: Option<Bounds>,
}

#[derive(Clone, Copy, Deserialize)]
struct Bounds {
    min: Vec3,
    max: Vec3,
}

fn corpus(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("QUILLON_CORPUS").unwrap()).join(name)
}

fn cases(name: &str) -> Vec<PoseCase> {
    #[derive(Deserialize)]
    struct File {
        cases: Vec<PoseCase>,
    }
    serde_json::from_slice::<File>(&std::fs::read(corpus(name)).unwrap()).unwrap().cases
}

fn model_command(case: &PoseCase) -> assert_cmd::Command {
    let mut command = cargo_bin_cmd!("quillon");
    command.arg("model").arg(corpus(&case.model));
    if let (Some(clip), Some(time)) = (case.clip, case.time) {
        command.args(["--clip", &clip.to_string(), "--time", &time.to_string()]);
    }
    command
}

#[derive(Default)]
struct PoseError {
    /// The largest error in a position, as a fraction of the model's size.
    position: f32,
    /// The largest error in an axis, as a fraction of the node's scale.
    axis: f32,
}

fn pose_error(case: &PoseCase, size: f32) -> PoseError {
    let output = model_command(case).arg("--json").assert().success();
    let report: ModelReport = serde_json::from_slice(&output.get_output().stdout).unwrap();
    let (mut position, mut axis) = (0.0_f32, 0.0_f32);
    if let Some(expected) = case.expected.bounds {
        let found = report.bounds.unwrap();
        position = found.min.distance(expected.min).max(found.max.distance(expected.max));
    }
    for (node, expected) in &case.expected.nodes {
        let found = report.nodes[node];
        position = position.max(found.w_axis.distance(expected.w_axis));
        let scale = (0..3).map(|column| expected.col(column).length()).fold(1e-9, f32::max);
        let axis_errors =
            (0..3).map(|column| found.col(column).distance(expected.col(column)) / scale);
        axis = axis_errors.fold(axis, f32::max);
    }
    PoseError { position: position / size, axis }
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn every_pose_matches_the_reference() {
    let (rest, posed) = (cases("rest.json"), cases("poses.json"));
    assert!(rest.len() >= 44 && posed.len() >= 119);
    let size = |model: &str| {
        let bounds = rest.iter().find(|case| case.model == model).unwrap().expected.bounds;
        bounds.map_or(1.0, |bounds| bounds.min.distance(bounds.max))
    };
    let check = |case: &PoseCase| {
        let PoseError { position, axis } = pose_error(case, size(&case.model));
        let name = format!("{} clip {:?} at {:?}", case.model, case.clip, case.time);
        assert!(position <= 0.002 && axis <= 0.005, "{name}: position {position}, axis {axis}");
        PoseError { position, axis }
    };
    let all = rest.par_iter().chain(&posed).map(check);
    let PoseError { position, axis } = all.reduce(PoseError::default, |a, b| PoseError {
        position: a.position.max(b.position),
        axis: a.axis.max(b.axis),
    });
    println!("worst position {position:e}, worst axis {axis:e}");
}

#[test]
#[cfg(feature = "client")]
#[ignore = "needs QUILLON_CORPUS"]
fn every_model_draws() {
    let folder = tempfile::tempdir().unwrap();
    cases("rest.json").par_iter().enumerate().for_each(|(index, case)| {
        let out = folder.path().join(format!("{index}.png"));
        let mut command = model_command(case);
        command.env("QUILLON_QUALITY", "low").args(["--size", "96x96", "--out"]).arg(&out);
        command.assert().success();
        // The backdrop is smooth, so only a model makes edges.
        let rendered = image::open(out).unwrap().into_rgb8();
        let pixels = rendered.as_raw().chunks(3);
        let is_edge = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 12);
        let edges = pixels.clone().zip(pixels.skip(96)).filter(is_edge).count();
        assert!(edges >= 12, "{} drew only {edges} pixels of edge", case.model);
    });
}

#[test]
#[cfg(feature = "client")]
#[ignore = "needs QUILLON_CORPUS"]
fn models_of_any_size_stand_side_by_side_equally_tall() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("row.png");
    let mut command = cargo_bin_cmd!("quillon");
    command.env("QUILLON_QUALITY", "low").arg("model").arg(corpus("models/RiggedFigure.glb"));
    command.arg("--beside").arg(corpus("models/Fox.glb@Survey"));
    command.args(["--turn", "25", "--size", "200x120", "--out"]).arg(&out).assert().success();
    let rendered = image::open(out).unwrap().into_rgb8();
    let height = |columns: std::ops::Range<u32>| {
        let is_edge =
            |x, y| (0..3).any(|c| rendered[(x, y)][c].abs_diff(rendered[(x + 1, y)][c]) > 12);
        (0..120).filter(|&y| columns.clone().any(|x| is_edge(x, y))).count()
    };
    let [left, right] = [0..100, 125..199].map(height);
    assert!(left > 70 && left.abs_diff(right) < left / 5, "{left} and {right}");
}
