//! Effects as the scene plays them in a real fight.

use glam::{Vec3, Vec4};

use super::assert_near;
use crate::scene::{CameraAngles, Frame, Scene};
use crate::sim::tests::lab::{DEMO, Game, Lab};

struct SceneFixture {
    lab: Lab,
    scene: Scene,
}

impl SceneFixture {
    /// The gallery, with another script on its player.
    fn of(script: &str) -> Self {
        let game = Game::copy_of_demo();
        game.write(
            "data/fx/gallery/show.fx",
            format!("FxInfo\n{}\nEnd", script.replace(';', "\n")),
        );
        Self { lab: Lab::new(game.load(), "gallery"), scene: Scene::default() }
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.scene.tick(&self.lab.run(1).sim));
        self
    }

    /// The names of all nodes that are alive at some time in the next `ticks` ticks.
    fn names(&mut self, ticks: u32) -> String {
        let mut names = std::collections::BTreeSet::new();
        for _ in 0..ticks {
            let nodes = self.run(1).scene.effects().nodes();
            names.extend(nodes.into_iter().filter_map(|(name, _)| name.map(str::to_owned)));
        }
        names
            .into_iter()
            .filter(|name| name.starts_with(char::is_uppercase))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn frame(&mut self) -> Frame {
        self.scene.frame(&self.lab.sim, 1.0, CameraAngles::default())
    }
}

#[test]
fn state_bits_follow_the_fighter_and_the_ground() {
    let bits = "AIR CROUCH MOVING FORWARD BACKWARD LEFT RIGHT STRIKE GUARDING INVULNERABLE REELING \
        LOCKED_ON DEAD ANIMAL_HEAD ROLL STONE GRASS";
    let probe = |bit| {
        format!(
            "Condition On TriggerBits; TriggerBits {bit}; DoMany; Event EName {bit}; LifeSpan 1; End End;"
        )
    };
    let mut fight = SceneFixture::of(&bits.split(' ').map(probe).collect::<String>());
    assert_eq!(fight.names(9), "STONE");
    fight.lab.intent.strafe = true;
    for (movement, way) in [([0, 127], "FORWARD"), ([0, -127], "BACKWARD"), ([-127, 0], "LEFT")] {
        fight.lab.intent.movement = movement;
        assert_eq!(fight.run(20).names(4), format!("{way} MOVING STONE"));
    }
    fight.lab.intent.movement = [0, 0];
    for (button, bit) in [
        ("crouch", "CROUCH"),
        ("guard", "GUARDING"),
        ("jump", "AIR"),
        ("primary", "STRIKE"),
        ("lock_on", "LOCKED_ON"),
    ] {
        assert_eq!(fight.run(90).names(2), "STONE");
        fight.lab.hold(button);
        assert!(fight.names(40).contains(bit), "{bit}");
        fight.lab.hold("");
    }
    fight.lab.place(0, [6.0, 0.0, -3.0]);
    assert_eq!(fight.run(9).names(2), "GRASS LOCKED_ON");
    fight.lab.request_move("roll");
    let rolling = fight.names(12);
    assert!(rolling.contains("INVULNERABLE") && rolling.contains("ROLL"), "{rolling}");
}

#[test]
fn a_script_sees_the_levels_hour_its_hosts_foe_and_its_hosts_weapon() {
    let mut fight = SceneFixture::of(
        "Condition On TimeOfDay; DayStart 19; Event EName Foe; At Target; WorldGroup External; End End",
    );
    let nodes = fight.run(1).scene.effects().nodes();
    let foe: Vec3 = nodes.iter().find(|(name, _)| *name == Some("Foe")).unwrap().1;
    assert_near(foe, fight.lab.position(1));
    let weapon = fight.lab.with_fighter(0, |hero| hero.moveset.rig.models[1].id);
    assert_eq!(
        fight.frame().instances.iter().filter(|instance| instance.model.id == weapon).count(),
        2
    );
}

#[test]
fn an_adopting_effect_hides_its_host_with_the_weapon_and_the_cape() {
    let mut fight = SceneFixture::of(
        "Condition Time 2; Event AdoptParentEntity; BhvrOverride Alpha 0; End End End",
    );
    let shown =
        |frame: Frame| frame.instances.iter().filter(|instance| instance.tint.w > 0.0).count();
    let before = shown(fight.run(1).frame());
    assert_eq!(fight.run(5).frame().effects.host_tints[0].body, Vec4::ONE.with_w(0.0));
    assert_eq!(shown(fight.frame()), before - 3);
}

#[test]
fn the_stress_level_holds_two_thousand_effects_and_a_million_particles() {
    let mut fight =
        SceneFixture { lab: Lab::new(DEMO.clone(), "stress_fx"), scene: Scene::default() };
    let counts = fight.run(80).scene.effects().counts();
    assert!(counts.effects >= 2000 && counts.particles > 1_020_000, "{counts:?}");
    assert_eq!(counts.dropped, Default::default());
}

#[test]
fn the_gallery_swings_every_trail_with_nobody_at_the_controls() {
    let mut fight =
        SceneFixture { lab: Lab::new(DEMO.clone(), "gallery"), scene: Scene::default() };
    let mut swept = std::collections::HashSet::new();
    fight.run(2970);
    for _ in 0..84 {
        let effects = fight.run(10).frame().effects;
        for ribbon in effects.quad_grids.iter().filter(|grid| !grid.is_decal) {
            // Every point of a still blade's ribbon lies along the blade.
            let points = &effects.quad_grid_vertices[ribbon.vertices.clone()];
            if points.iter().any(|point| point.position.distance(points[0].position) > 2.0) {
                swept.insert(std::sync::Arc::as_ptr(&ribbon.system));
            }
        }
    }
    assert_eq!(swept.len(), 8, "four trails, each with a body and an edge");
}

#[test]
fn each_brazier_crackles_in_a_loop_of_its_own() {
    let mut fight = SceneFixture::of("");
    let fire = fight.lab.sim.content().names.find("fire");
    let loops = fight.run(2).frame().effects.loops;
    assert_eq!(loops.iter().filter(|(_, sound)| Some(sound.cue) == fire).count(), 6);
}

#[test]
fn the_gallery_plays_with_no_warnings() {
    let mut fight =
        SceneFixture { lab: Lab::new(DEMO.clone(), "gallery"), scene: Scene::default() };
    assert_eq!(fight.run(4600).scene.effects().warnings(), []);
}

#[test]
fn a_geom_wears_the_costume_of_the_piece_that_it_is_on_unless_told_not_to() {
    let game = Game::copy_of_demo();
    let knight = "data/characters/knight.toml";
    let moves =
        "[costume]\nbody = 'fx/cape.png'\nweapon = 'fx/sigil.png'\n[moves.show]\nclip = 'idle'
        timeline = [{ fx = 'worn.fx' }, { fx = 'worn.fx', hook = 'tip' }, { fx = 'own.fx' }]";
    game.write(knight, game.read(knight) + moves);
    for (file, flags) in [("worn", ""), ("own", "Flags DontInheritTexFromCostume")] {
        game.write(
            &format!("data/fx/{file}.fx"),
            format!("FxInfo\n{flags}\nCondition\nEvent\nGeom box\nEnd\nEnd\nEnd"),
        );
    }
    let mut fight = SceneFixture { lab: Lab::new(game.load(), "duel"), scene: Scene::default() };
    fight.lab.request_move("show");
    let frame = fight.run(6).frame();
    let boxes = frame.instances.iter().filter(|prop| prop.model.skeleton.len() == 1);
    let worn: Vec<_> = boxes
        .map(|prop| prop.model.materials[0].base_color_map.as_ref().map(|map| map.image.id))
        .collect();
    let id = |file| {
        let bytes = std::fs::read(game.0.path().join(file)).unwrap();
        Some(crate::content::Image::open(&bytes, Default::default(), || None).unwrap().id)
    };
    assert_eq!(worn, [id("assets/fx/cape.png"), id("assets/fx/sigil.png"), None]);
}
