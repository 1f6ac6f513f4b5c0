//! Tests the demo's skills, with their effects, sounds and HUD.

use std::collections::BTreeSet;

use crate::content::projectile::{AreaShape, Mover};
use crate::scene::{CameraAngles, Scene};
use crate::sim::tests::lab::{DEMO, Lab};
use crate::ui::Hud;

struct CastingTest {
    lab: Lab,
    scene: Scene,
    hud: Hud,
}

impl CastingTest {
    /// Starts locked on to a dummy 7 m away.
    fn new() -> Self {
        let mut lab = Lab::new(DEMO.clone(), "training");
        [2, 3].into_iter().for_each(|other| lab.despawn(other));
        lab.place(0, [0.0, 0.0, -6.0]).tap("lock_on");
        Self { lab, scene: Scene::default(), hud: Hud::default() }
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.scene.tick(&self.lab.run(1).sim);
            self.hud.tick(&self.lab.sim, self.lab.sim.first_player());
        }
        self
    }

    fn press(&mut self, button: &str, ticks: u32) -> &mut Self {
        self.lab.hold(button);
        self.run(ticks).lab.hold("");
        self
    }

    fn sounds(&mut self) -> Vec<&'static str> {
        let frame = self.scene.frame(&self.lab.sim, 1.0, CameraAngles::default());
        frame.sounds.iter().map(|sound| DEMO.name(sound.cue)).collect()
    }
}

#[test]
fn every_skill_hurts_a_foe_and_leaves_nothing_running() {
    for slot in 1..=7 {
        let mut test = CastingTest::new();
        let before = test.run(2).scene.effects().running_count();
        test.press(&format!("skill_{slot}"), 40).run(if slot == 7 { 1200 } else { 700 });
        assert!(test.lab.hits().iter().any(|hit| hit.1 == 1 && hit.2 > 0), "skill {slot}");
        assert_eq!(
            (test.scene.effects().running_count(), test.lab.sim.projectile_count()),
            (before, 0),
            "skill {slot}"
        );
        assert_eq!(test.scene.effects().warnings(), [], "skill {slot}");
    }
}

#[test]
fn number_flinch_sound_and_effect_arrive_on_one_tick() {
    for (button, sound) in [("skill_1", "fireball_burst"), ("skill_3", "meteor_burst")] {
        let mut test = CastingTest::new();
        test.press(button, 1);
        let mut nodes = 0;
        while test.lab.hits().is_empty() {
            assert!(!test.sounds().contains(&sound) && test.hud.damage_numbers.texts().is_empty());
            assert_eq!(test.lab.current_move(1), "");
            nodes = test.scene.effects().counts().nodes;
            test.run(1);
        }
        assert!(
            test.sounds().contains(&sound) && test.hud.damage_numbers.texts().len() == 1,
            "{button}"
        );
        assert!(test.lab.with_fighter(1, |dummy| dummy.move_state.is_in_hitstun()), "{button}");
        assert!(test.scene.effects().counts().nodes > nodes, "{button}");
    }
}

#[test]
fn a_ground_skill_shows_its_area_while_its_button_is_down() {
    let mut test = CastingTest::new();
    let before = test.run(2).scene.effects().running_count();
    test.lab.hold("skill_6");
    assert_eq!(test.run(5).scene.effects().running_count(), before + 1);
    assert!(test.lab.ticks_of("cast_started").is_empty());
}

#[test]
fn a_refusal_is_shown_and_heard() {
    let mut test = CastingTest::new();
    let hero = test.lab.fighter_mut(0);
    hero.counters.spend_mana(1e6, hero.id, &mut Vec::new());
    assert_eq!(
        test.press("skill_1", 1).hud.cast_bar.refusal().as_deref(),
        Some("Fireball: not enough mana")
    );
    assert_eq!(test.sounds(), ["refused"]);
}

#[test]
fn enemies_show_what_is_coming_and_hit_only_those_who_stand_still() {
    for (enemy, attack) in [(1, "loose"), (1, "arrow_rain"), (2, "hex"), (2, "eruption")] {
        let hurt = |moves: bool| {
            let mut lab = Lab::new(DEMO.clone(), "skirmish");
            lab.despawn(3 - enemy);
            lab.place(0, [0.0, 0.0, -5.0]).place(enemy, [0.0, 0.0, 5.0]).force_move(enemy, attack);
            while lab.ticks_of("shot").is_empty() && lab.ticks_of("attack_released").is_empty() {
                // The player leaves a ground marker as soon as it appears, but dodges a shot only
                // once it is fired.
                lab.intent.movement = [if moves && attack == "eruption" { 127 } else { 0 }, 0];
                lab.run(1);
            }
            lab.run(if attack == "hex" { 50 } else { 0 }).intent.movement =
                [if moves { 127 } else { 0 }, 0];
            lab.run(260).ticks_of("hit").first().copied()
        };
        assert!(hurt(false).is_some_and(|tick| tick >= 48), "{attack}: {:?}", hurt(false));
        assert_eq!(hurt(true), None, "{attack}");
    }
}

#[test]
fn the_heros_skills_use_every_mover_shape_and_path() {
    let moves = DEMO.characters.get(DEMO.player).unwrap().moveset(None).moves.iter();
    let mut skills: Vec<_> =
        moves.filter_map(|(_, definition)| definition.skill.as_deref()).collect();
    let casts = skills
        .iter()
        .flat_map(|skill| &skill.sections)
        .flat_map(|section| &section.companion)
        .flat_map(|companion| &companion.casts);
    skills.extend(casts.filter_map(|id| DEMO.skill(*id)).collect::<Vec<_>>());
    let sections = skills.iter().flat_map(|skill| &skill.sections);
    let flown = sections
        .clone()
        .filter(|section| section.launch.is_none() && section.composer.fly_fx.is_some());
    let word = |debug: String| debug.split([' ', '(']).next().unwrap().to_owned();
    assert_eq!(
        flown
            .map(|section| word(format!("{:?}", section.composer.path)))
            .collect::<BTreeSet<_>>()
            .len(),
        7
    );

    let mut pending: Vec<_> = sections
        .flat_map(|section| section.launch.iter().chain(&section.on_impact))
        .map(|launch| launch.projectile)
        .collect();
    let (mut movers, mut shapes) = (BTreeSet::new(), BTreeSet::new());
    while let Some(projectile) = pending.pop().and_then(|id| DEMO.projectiles.get(id)) {
        pending.extend(projectile.children());
        movers.extend(
            (!matches!(projectile.mover, Mover::Straight(_) | Mover::Carried))
                .then(|| word(format!("{:?}", projectile.mover))),
        );
        shapes.insert(projectile.area.map(|area| matches!(area.shape, AreaShape::Radial)));
    }
    assert_eq!((movers.len(), shapes.len()), (4, 3));
}

#[test]
fn a_meteor_that_is_falling_at_a_rewind_is_still_seen_to_land() {
    let mut test = CastingTest::new();
    test.press("skill_3", 1).run(90).scene.reset();
    assert!(test.run(60).sounds().contains(&"meteor_burst"));
}
