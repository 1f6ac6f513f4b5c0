//! Tests of which assets a reload reuses.

use std::sync::Arc;

use super::{media, small_game};
use crate::content::{AssetCache, Content, Names};

/// The address of each decoded asset: sound, icon, sprite, character model, clip, level and
/// terrain.
fn asset_addresses(content: &Content) -> [usize; 7] {
    let (_, cue) = content.cues.iter().next().unwrap();
    let (_, script) = content.scripts.iter().next().unwrap();
    let (hero, level) = (content.characters.get(content.player), content.level(content.start));
    [
        Arc::as_ptr(&cue.variations[0]).addr(),
        Arc::as_ptr(content.identity.icon.as_ref().unwrap()).addr(),
        Arc::as_ptr(&script.conditions[0].events[0].attachments.emitters[0].sprite).addr(),
        Arc::as_ptr(&hero.unwrap().moveset(None).rig.models[0]).addr(),
        Arc::as_ptr(&hero.unwrap().moveset(None).moves.iter().next().unwrap().1.motion).addr(),
        Arc::as_ptr(&level.pieces[0].model).addr(),
        Arc::as_ptr(&level.terrain).addr(),
    ]
}

#[test]
fn a_reload_decodes_only_the_assets_that_changed() {
    let (game, mut cache) = (small_game(), AssetCache::default());
    let mut load = || Content::load(&game.files(), Names::default(), &mut cache).content;
    let first = load().unwrap();

    game.write("data/characters/hero.toml", "extends = '_base'\nhealth = ");
    assert!(load().is_none());
    game.write("data/characters/hero.toml", "extends = '_base'\nmodel = './RIG.gltf'");
    assert_eq!(asset_addresses(&load().unwrap()), asset_addresses(&first));

    game.write("assets/bruits d'épée/tap.wav", media::flac(1));
    let (before, after) = (asset_addresses(&first), asset_addresses(&load().unwrap()));
    assert!(before[0] != after[0] && before[1..] == after[1..]);
}

#[test]
fn a_cues_files_stay_in_the_order_written() {
    let game = small_game();
    game.write("assets/long.flac", media::flac(1));
    game.write("data/sounds.toml", "tap.files = ['long.flac', \"bruits d'épée/tap.wav\"]");
    let content = game.load();
    let takes = content.cues.iter().flat_map(|(_, cue)| &cue.variations);
    assert_eq!(takes.map(|take| take.format.frames).collect::<Vec<_>>(), [32_768, 128]);
}
