//! Real files, damaged at random, must load or be refused, and never panic.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use glam::Affine3A;
use serde_json::Value;

use super::Model;
use crate::content::tests::mutation::{damage_bytes, damage_json};

fn damaged(file: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = file.to_vec();
    if random.u8(..4) == 0 {
        damage_bytes(&mut bytes, random);
        return bytes;
    }
    let glb = gltf::Glb::from_slice(file).ok();
    let mut tree = serde_json::from_slice(glb.as_ref().map_or(file, |glb| &glb.json)).unwrap();
    damage_json(&mut tree, random);
    let json = tree.to_string().into_bytes();
    match glb {
        Some(glb) => gltf::Glb { json: json.into(), ..glb }.to_vec().unwrap(),
        None => json,
    }
}

/// Loads and poses damaged copies of a file, and returns how many were refused.
fn refusals(path: &Path, copies: u64) -> u64 {
    let file = std::fs::read(path).unwrap();
    let is_refused = |seed: &u64| {
        let mut random = Rng::with_seed(*seed);
        let parsed = Model::parse(&damaged(&file, &mut random), &mut |name| {
            let mut bytes = std::fs::read(path.with_file_name(name)).map_err(|e| e.to_string())?;
            if random.u8(..4) == 0 {
                damage_bytes(&mut bytes, &mut random);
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
    (0..copies).filter(is_refused).count() as u64
}

#[test]
fn our_own_model_may_be_damaged_anywhere() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/models/knight.glb");
    assert!((50..250).contains(&refusals(&path, 300)));
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn any_model_of_the_corpus_may_be_damaged_anywhere() {
    let corpus = PathBuf::from(std::env::var_os("QUILLON_CORPUS").unwrap());
    let rest: Value =
        serde_json::from_slice(&std::fs::read(corpus.join("rest.json")).unwrap()).unwrap();
    let refused = |case: &Value| {
        let path = corpus.join(case["model"].as_str().unwrap());
        refusals(&path, if path.metadata().unwrap().len() < 50_000 { 60 } else { 4 })
    };
    assert!(rest["cases"].as_array().unwrap().iter().map(refused).sum::<u64>() > 500);
}
