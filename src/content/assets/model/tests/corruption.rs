//! Real files that are corrupted at random must load or be rejected, and never panic.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use glam::Affine3A;
use serde_json::Value;

use crate::content::Model;
use crate::content::tests::mutation::{corrupt_bytes, corrupt_json};

fn corrupted(file: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = file.to_vec();
    if random.u8(..4) == 0 {
        corrupt_bytes(&mut bytes, random);
        return bytes;
    }
    let glb = gltf::Glb::from_slice(file).ok();
    let mut tree = serde_json::from_slice(glb.as_ref().map_or(file, |glb| &glb.json)).unwrap();
    corrupt_json(&mut tree, random);
    let json = tree.to_string().into_bytes();
    match glb {
        Some(glb) => gltf::Glb { json: json.into(), ..glb }.to_vec().unwrap(),
        None => json,
    }
}

/// Loads and poses corrupted copies of a file, and returns how many were rejected.
fn count_rejected(path: &Path, copies: u64) -> u64 {
    let file = std::fs::read(path).unwrap();
    let is_rejected = |seed: &u64| {
        let mut random = Rng::with_seed(*seed);
        let parsed = Model::parse(&corrupted(&file, &mut random), &mut |name| {
            let mut bytes =
                std::fs::read(path.with_file_name(name)).map_err(|error| error.to_string())?;
            if random.u8(..4) == 0 {
                corrupt_bytes(&mut bytes, &mut random);
            }
            Ok(bytes.into())
        });
        let Ok(model) = parsed else { return true };
        let (mut pose, mut joints) = (model.skeleton.rest().clone(), Vec::new());
        for clip in &model.clips {
            clip.sample(&model.skeleton, clip.duration * random.f32(), &mut pose);
        }
        model.skeleton.append_matrices(&pose, &Affine3A::IDENTITY, &mut joints);
        std::hint::black_box(model.bounds(&joints, &pose.morph_weights));
        false
    };
    (0..copies).filter(is_rejected).count() as u64
}

#[test]
fn a_corrupted_demo_model_never_panics() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/models/knight.glb");
    assert!((50..250).contains(&count_rejected(&path, 300)));
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn a_corrupted_corpus_model_never_panics() {
    let corpus = PathBuf::from(std::env::var_os("QUILLON_CORPUS").unwrap());
    let rest: Value =
        serde_json::from_slice(&std::fs::read(corpus.join("rest.json")).unwrap()).unwrap();
    let rejected = |case: &Value| {
        let path = corpus.join(case["model"].as_str().unwrap());
        count_rejected(&path, if path.metadata().unwrap().len() < 50_000 { 60 } else { 4 })
    };
    assert!(rest["cases"].as_array().unwrap().iter().map(rejected).sum::<u64>() > 500);
}
