//! Decodes images and sounds before a fight needs them, so that it does not stall.

use std::collections::HashSet;
use std::sync::{Arc, Weak};

use crate::content::model::Texture;
use crate::content::{Character, Content, Id, SoundFile};
use crate::scene::Preload;
use crate::sim::Sim;

/// A longer sound is always streamed.
const MAX_SOUND_SECONDS: usize = 10;
/// Sounds are preloaded, shortest first, up to this size in all. The rest are streamed.
const MAX_SOUND_BYTES: u64 = 128_000_000;
/// The most sprites, and the most icons, that are preloaded. Others are decoded when first drawn.
const MAX_IMAGES: usize = 256;

#[derive(Default)]
pub struct Preloader {
    content: Weak<Content>,
    preload: Option<Arc<Preload>>,
}

impl Preloader {
    /// Returns the textures that the level may need later. After each load, it also starts to decode
    /// the game's small media in the background.
    pub fn update(&mut self, sim: &Sim) -> Option<Arc<Preload>> {
        let content = Arc::downgrade(sim.content());
        if !self.content.ptr_eq(&content) {
            (self.content, self.preload) = (content.clone(), None);
            // If there is no thread, everything is decoded when it is first needed.
            let thread = std::thread::Builder::new().name("preload".into());
            thread.spawn(move || decode_small_media(&content)).ok();
        }
        let level = sim.setup().level;
        if self.preload.as_ref().is_none_or(|preload| preload.level != level) {
            self.preload = Some(Arc::new(Preload { level, textures: later_textures(sim) }));
        }
        self.preload.clone()
    }
}

/// Stops early if a reload replaces the content.
fn decode_small_media(content: &Weak<Content>) {
    let Some(loaded) = content.upgrade() else { return };
    let (sounds, sprites) = (short_sounds(&loaded), loaded.sprites.clone());
    let icons: Vec<_> = loaded.icons().cloned().collect();
    drop(loaded);
    let is_current = || content.strong_count() > 0;
    sounds.iter().take_while(|_| is_current()).for_each(|sound| sound.preload());
    for sprite in sprites.iter().take(MAX_IMAGES).take_while(|_| is_current()) {
        sprite.mip_levels();
    }
    for icon in icons.iter().take(MAX_IMAGES).take_while(|_| is_current()) {
        icon.icon();
    }
}

fn short_sounds(content: &Content) -> Vec<Arc<SoundFile>> {
    let (mut seen, mut total) = (HashSet::new(), 0);
    let takes = content.cues.iter().flat_map(|(_, cue)| &cue.variations);
    let mut sounds: Vec<_> = takes
        .filter(|take| take.format.frames <= MAX_SOUND_SECONDS * take.format.rate as usize)
        .filter(|take| seen.insert(Arc::as_ptr(take)))
        .cloned()
        .collect();
    sounds.sort_by_key(|sound| sound.footprint().on_demand);
    sounds.retain(|sound| {
        total += sound.footprint().on_demand;
        total <= MAX_SOUND_BYTES
    });
    sounds
}

/// The textures of the level's characters, whether or not they have arrived yet, and of projectiles.
/// The scenery is drawn, and so uploaded, from the first frame.
fn later_textures(sim: &Sim) -> Vec<Texture> {
    let (content, fighters) = (sim.content(), sim.fighters());
    let present = fighters.iter().map(|fighter| fighter.identity.character);
    let to_come = sim.level().spawn_groups().map(|group| group.character);
    let ids: HashSet<Id<Character>> = present.chain(to_come).collect();
    let characters = content.characters.iter().filter(|(id, _)| ids.contains(id));
    let (mut textures, mut models) = (Vec::new(), Vec::new());
    for (_, character) in characters {
        models.extend(character.movesets().flat_map(|moveset| &moveset.rig.models));
        let costume = character.costume.images().cloned();
        textures.extend(costume.map(|image| Texture { image, is_srgb: true }));
    }
    models.extend(content.projectiles.iter().flat_map(|(_, projectile)| &projectile.look.model));
    textures.extend(models.iter().flat_map(|model| model.textures()));
    textures
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::tests::{media, textured};
    use crate::sim::tests::lab::Game;

    #[test]
    fn short_sounds_are_preloaded_and_long_ones_are_left_to_stream() {
        let game = Game::new("");
        game.write("assets/tap.wav", media::wav());
        game.write("assets/theme.flac", media::flac(15));
        game.write("data/sounds.toml", "tap.files = ['tap.wav', 'theme.flac']");
        let content = game.load();
        let preloaded = || -> Vec<_> {
            let takes = content.cues.iter().flat_map(|(_, cue)| &cue.variations);
            takes.map(|take| take.preloaded().is_some()).collect()
        };
        assert_eq!(preloaded(), [false, false]);
        decode_small_media(&Arc::downgrade(&content));
        assert_eq!(preloaded(), [true, false]);
    }

    #[test]
    fn a_level_preloads_the_textures_of_a_later_wave_but_not_of_absent_characters() {
        let game = Game::new("");
        for name in ["boss", "absent"] {
            let model = textured(&game.read("assets/rig.gltf"), &format!("{name}.png"));
            game.write(&format!("assets/{name}.gltf"), model);
            game.write(&format!("assets/{name}.png"), media::header_only_png(4));
            let file = format!("extends = '_base'\nmodel = '{name}.gltf'");
            game.write(&format!("data/characters/{name}.toml"), file);
        }
        let wave = "\n[[steps]]\nwhen.after = 60\nspawn = [{ character = 'boss' }]";
        game.write("data/levels/room.toml", game.read("data/levels/room.toml") + wave);
        let textures = later_textures(&game.start().sim);
        let files: HashSet<_> = textures.iter().map(|it| it.image.name.file.as_str()).collect();
        assert_eq!(files, ["assets/boss.png"].into());
    }
}
