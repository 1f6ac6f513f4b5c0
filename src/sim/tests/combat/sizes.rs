//! Strikes between fighters of different sizes, and on different ground.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde_json::json;

use crate::content::Content;
use crate::content::model::fixture::GltfFixture;
use crate::sim::tests::lab::{Game, Lab};
use crate::sim::{EventKind, Setup, Sim};

const SCALES: [f32; 6] = [0.5, 0.75, 1.0, 1.5, 2.5, 3.0];
/// Each attacker's name, and the keys that make it from one of the demo's characters.
const ATTACKERS: [(&str, &str); 6] = [
    ("cleaver", "extends = 'revenant'"),
    ("mace", "extends = 'shield_bearer'"),
    ("hound", "extends = 'hound'"),
    (
        "sword",
        "extends = 'knight'\nai.attacks = [{ move = 'slash' }, { move = 'heavy' }, { move = 'lunge', range = [1.6, 3.4] }]",
    ),
    (
        "saw",
        "extends = 'knight'\nweapons = ['sawblade', 'crossbow']\nai.attacks = [{ move = 'hew' }]",
    ),
    ("boot", "extends = 'archer'\nai.attacks = [{ move = 'kick' }]\nai.spacing = 2"),
];
/// The height of the ground at the origin, and of that beyond the foot or the head of the stairs.
const RISES: [f32; 2] = [0.72, -0.72];

/// The demo, with each attacker and a `victim` at every scale. A level is named for the attacker,
/// its scale and the rise of the stairs that the player stands at the end of.
static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let game = Game::copy_of_demo();
    for rise in [0.0].into_iter().chain(RISES) {
        game.write(&format!("assets/{}.gltf", name("stairs", rise)), stairs(rise).bytes());
    }
    for scale in SCALES {
        let victim = "extends = 'dummy'\nresist.push = 1\npain.unyielding = true";
        for (attacker, keys) in ATTACKERS.into_iter().chain([("victim", victim)]) {
            let character = name(attacker, scale);
            game.write(
                &format!("data/characters/{character}.toml"),
                format!("{keys}\nscale = {scale}"),
            );
            for rise in [0.0].into_iter().chain(RISES.into_iter().filter(|_| scale == 1.0)) {
                let level = format!(
                    "model = '{}.gltf'\npractice = true\nplayer = {{ position = [0, {rise}, 0] }}\n\
                     fighters = [{{ character = '{character}', position = [0, 0, 7], yaw = 180 }}]",
                    name("stairs", rise)
                );
                game.write(&format!("data/levels/{}.toml", name(&character, rise)), level);
            }
        }
    }
    game.load()
});

fn name(base: &str, number: f32) -> String {
    format!("{base}_{}", (number * 100.0).round()).replace('-', "down")
}

/// Ground at height `rise` round the origin, and four steps that lead to height 0 along +Z.
fn stairs(rise: f32) -> GltfFixture {
    let mut profile = vec![[-30.0, rise]];
    for step in 0..4 {
        let z = 0.5 + 0.28 * step as f32;
        profile.extend([step, step + 1].map(|step| [z, rise * (1.0 - step as f32 / 4.0)]));
    }
    profile.push([30.0, 0.0]);
    profile.dedup();
    let quads = profile.windows(2).flat_map(|pair| {
        let corner = |x: f32, end: usize| [x, pair[end][1], pair[end][0]];
        let [a, b, c, d] = [corner(-30.0, 0), corner(-30.0, 1), corner(30.0, 1), corner(30.0, 0)];
        [a, b, c, a, c, d]
    });
    let mut model = GltfFixture::new(json!([{ "name": "stairs", "mesh": 0 }]));
    model.mesh(&quads.collect::<Vec<_>>());
    model
}

fn fight(attacker: &str, [scale, victim_scale]: [f32; 2], rise: f32) -> Lab {
    let content = &*CONTENT;
    let mut lab = Lab::new(content.clone(), &name(&name(attacker, scale), rise));
    let player = content.find("character", &content.characters, &name("victim", victim_scale));
    let setup = Setup { player: Some(player.unwrap()), ..lab.sim.setup().clone() };
    lab.sim = Sim::new(content.clone(), setup).unwrap();
    lab
}

/// For each attack that the AI has made and finished, how often it hit and how often it was made.
fn tally(lab: &Lab) -> BTreeMap<&str, [u32; 2]> {
    let (mut tally, mut has_hit) = (BTreeMap::<_, [u32; 2]>::new(), false);
    for (_, event) in &lab.log {
        match event.kind {
            EventKind::Hit(_) => has_hit = true,
            EventKind::MoveEnded { action, .. } if event.fighter.serial == 1 => {
                let is_attack =
                    lab.with_fighter(1, |foe| foe.moveset.moves.get(action).unwrap().is_attack());
                if is_attack {
                    let [hits, swings] = tally.entry(CONTENT.name(action)).or_default();
                    (*hits, *swings) = (*hits + u32::from(has_hit), *swings + 1);
                }
                has_hit = false;
            }
            _ => {}
        }
    }
    tally
}

/// Each fight is an attacker, its scale and its victim's, and the rise of the stairs.
#[track_caller]
fn assert_nearly_all_hit<'a>(fights: impl IntoIterator<Item = (&'a str, [f32; 2], f32)>) {
    let mut failures = String::new();
    for (attacker, scales, rise) in fights {
        let mut lab = fight(attacker, scales, rise);
        let tally = tally(lab.run(1800));
        let [hits, swings] = [0, 1].map(|index| tally.values().map(|row| row[index]).sum::<u32>());
        if swings < 6 || hits * 10 < swings * 9 {
            failures += &format!("{attacker} at {scales:?}, rise {rise}: {tally:?}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

fn every_attacker(scales: impl Fn(f32) -> [f32; 2]) -> Vec<(&'static str, [f32; 2], f32)> {
    ATTACKERS.iter().flat_map(|(name, _)| SCALES.map(|scale| (*name, scales(scale), 0.0))).collect()
}

#[test]
fn an_attacker_of_any_scale_hits_a_target_of_the_usual_size() {
    assert_nearly_all_hit(every_attacker(|scale| [scale, 1.0]));
}

#[test]
fn an_attacker_of_the_usual_size_hits_a_target_of_any_scale() {
    assert_nearly_all_hit(every_attacker(|scale| [1.0, scale]));
}

#[test]
fn a_target_up_or_down_some_stairs_is_hit() {
    assert_nearly_all_hit(
        ATTACKERS.iter().flat_map(|(name, _)| RISES.map(|rise| (*name, [1.0; 2], rise))),
    );
}

#[test]
fn fighters_of_one_size_on_level_ground_play_their_clips_unchanged() {
    for scale in [0.5, 1.0, 3.0] {
        let mut lab = fight("cleaver", [scale; 2], 0.0);
        for _ in 0..900 {
            let warp = lab.run(1).with_fighter(1, |foe| foe.playing().map(|now| now.active.warp));
            assert_eq!(warp.unwrap_or_default(), Default::default());
        }
        assert!(lab.hits().len() >= 4, "{scale}: {:?}", tally(&lab));
    }
}

/// The stick's level sweep is 1 m high, and its victim has only its capsule to be hit.
fn stick_duel(scale: f32) -> Lab {
    let wave = "aim.distance = 1\n[moves.wave]\ninput = 'primary'\nspeed = 0.5\n\
                timeline = [{ from = 5, to = 10, strike = true }]";
    let game = Game::new(wave).with_foes(&[[0.0, scale]]);
    let base = game.read("data/characters/_base.toml");
    let base = base.replace("zones.body.volumes = [{ from = \"core\", radius = 0.3 }]", "");
    game.write("data/characters/_base.toml", base);
    let hero = "body.crouch_height = 0.8\nlocomotion.crouch_idle = 'still'";
    let foe = format!("scale = {scale}\nai = {{ sight = 20, attacks = [{{ move = 'wave' }}] }}");
    game.with("characters/hero", hero).with("characters/foe", &foe).start()
}

#[test]
fn a_giant_aims_at_its_target_as_it_would_stand_so_a_jump_still_evades() {
    let mut standing = stick_duel(3.0);
    let (hit_tick, ..) = standing.run(120).hits()[0];
    let pitch_at_hit = |lab: &mut Lab| {
        lab.run_to(hit_tick).with_fighter(1, |foe| foe.playing().unwrap().active.warp.pitch)
    };
    let pitch = pitch_at_hit(&mut stick_duel(3.0));
    assert!(pitch < -0.3, "{pitch}");

    let mut jumping = stick_duel(3.0);
    jumping.run_to(hit_tick - 20).fighter_mut(0).body.leap(9.0);
    assert_eq!(pitch_at_hit(&mut jumping), pitch);
    assert_eq!(jumping.run(15).hits(), []);

    let mut crouching = stick_duel(3.0);
    assert_eq!(pitch_at_hit(crouching.hold("crouch")), pitch);
    assert!(crouching.with_fighter(0, |hero| hero.body.is_crouching));
}
