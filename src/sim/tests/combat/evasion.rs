//! Every kind of attack reports, once, an invulnerable fighter that it would have hit.

use crate::sim::EventKind;
use crate::sim::tests::lab::{Game, Lab};

const SHOOT: &str = "timeline = [{ at = 3, shoot = true }]";
const SWING: &str = "timeline = [{ from = 3, to = 50, strike = true }]";
const SKILL: &str = "skill = 'art'\ntimeline = [{ at = 3, fire = true }]";
const LAST_ONLY: &str = "timeline = [{ from = 3, to = 50, strike.rehit = 'last_only' }]";
const DART: &str = "projectile = 'dart'";
const LAUNCH: &str = "launch.projectile = 'dart'";
const FIELD: &str = "life = 0.7\nhits = 'nobody'\napply_on = ['every_tick']";

/// The weapon's keys, the move's keys, the skill's section and the projectile.
type Attack<'a> = [&'a str; 4];

/// Each foe that is listed in `dodgers` is invulnerable for the first `frames` ticks of the attack.
fn fight(attack: Attack, foes: &[[f32; 2]], dodgers: &[u32], frames: u32) -> Lab {
    let [weapon, keys, section, dart] = attack;
    let game = Game::new(&format!(
        "spread.degrees = 0\n{weapon}\n[moves.attack]\nclip = 'still'\nfps = 60\ninput = 'primary'\n{keys}"
    ));
    game.write("data/projectiles/dart.toml", dart);
    game.write("data/skills/art.toml", format!("[[sections]]\n{section}"));
    let dodge = format!(
        "moves.dodge = {{ clip = 'still', fps = 60, timeline = [{{ to = {frames}, invulnerable = true }}] }}"
    );
    // A shot rises towards its target's chest, so it needs a tall hurtbox to hit whoever is behind.
    let foe =
        format!("zones.body.volumes = [{{ from = 'core', to = 'head', radius = 0.3 }}]\n{dodge}");
    let mut lab = game.with("characters/foe", &foe).with_foes(foes).start();
    lab.run(20);
    dodgers.iter().for_each(|&dodger| _ = lab.force_move(dodger, "dodge"));
    lab.tap("primary");
    lab
}

/// The victim, the attacker and the move of each evasion.
fn evasions(lab: &Lab) -> Vec<(u32, Option<u32>, Option<&str>)> {
    let events = lab.log.iter().filter_map(|(_, event)| match event.kind {
        EventKind::Evaded { attacker, by } => Some((
            event.fighter.serial,
            attacker.map(|id| id.serial),
            by.map(|by| lab.sim.content().name(by)),
        )),
        _ => None,
    });
    events.collect()
}

fn evaders(lab: &Lab) -> Vec<u32> {
    evasions(lab).iter().map(|evasion| evasion.0).collect()
}

#[test]
fn each_kind_of_attack_is_evaded_once_where_it_would_have_hit() {
    let radial = format!("{FIELD}\nradial.radius = 3");
    let beam = format!("{FIELD}\nbeam = {{ radius = 1, length = 5 }}");
    let attacks: [(Attack, &str); 11] = [
        (["", SWING, "", "life = 1"], "attack"),
        (["", LAST_ONLY, "", "life = 1"], "attack"),
        (["", "timeline = [{ at = 3, strike = true }]", "", "life = 1"], "attack"),
        (["", SHOOT, "", "life = 1"], "attack"),
        (["projectile.damage_delay = 0.1", SHOOT, "", "life = 1"], "attack"),
        ([DART, SHOOT, "", "straight.speed = 4\nlife = 0.7"], "attack"),
        (
            [
                DART,
                SHOOT,
                "",
                "straight.speed = 9\nlife = 0.5\nradial.radius = 3\napply_on = ['hit_agent', 'life_expired']",
            ],
            "attack",
        ),
        (["", SKILL, "damage_delay = 0.1\ndamage.amount = 10", "life = 1"], "art"),
        (["", SKILL, LAUNCH, "straight.speed = 4\nlife = 0.7"], "art"),
        (["", SKILL, LAUNCH, &radial], "art"),
        (["", SKILL, LAUNCH, &beam], "art"),
    ];
    for (attack, by) in attacks {
        let mut lab = fight(attack, &[[0.0, 1.4]], &[], 58);
        assert_eq!((lab.run(70).victims(), evaders(&lab)), (vec![1], vec![]), "{attack:?}");
        let mut lab = fight(attack, &[[0.0, 1.4]], &[1], 58);
        assert_eq!(lab.run(70).victims(), [0; 0], "{attack:?}");
        assert_eq!(evasions(&lab), [(1, Some(0), Some(by))], "{attack:?}");
        assert_eq!(lab.sim.state.projectiles.evasions.count(), 0, "{attack:?}");
        lab.force_move(1, "dodge").tap("primary").run(70);
        assert_eq!(evaders(&lab), [1, 1], "again: {attack:?}");
    }
}

#[test]
fn what_lingers_still_hits_when_the_dodge_ends_and_a_snapshot_remembers_the_evasion() {
    let field = format!("{FIELD}\nradial.radius = 3");
    for attack in [["", SWING, "", "life = 1"], ["", SKILL, LAUNCH, &field]] {
        let mut lab = fight(attack, &[[0.0, 1.4]], &[1], 30);
        assert_eq!((lab.run(15).victims(), evaders(&lab)), (vec![], vec![1]));
        lab.sim = lab.sim.fork();
        assert_eq!((lab.run(50).victims(), evaders(&lab)), (vec![1], vec![1]));
    }
}

#[test]
fn a_dodger_shields_nobody_and_one_who_is_shielded_evades_nothing() {
    let attacks: [Attack; 3] = [
        ["", LAST_ONLY, "", "life = 1"],
        ["", SHOOT, "", "life = 1"],
        [DART, SHOOT, "", "straight.speed = 600"],
    ];
    for attack in attacks {
        for (dodger, victim, evaded) in [(1, 2, vec![1]), (2, 1, vec![])] {
            let mut lab = fight(attack, &[[0.0, 0.7], [0.0, 1.4]], &[dodger], 58);
            assert_eq!(
                (lab.run(40).victims(), evaders(&lab)),
                (vec![victim], evaded),
                "{attack:?}"
            );
        }
    }
}

#[test]
fn what_would_not_have_hurt_is_not_evaded() {
    for dart in [
        "straight.speed = 9\nhits = 'allies'",
        "straight.speed = 9\napply_on = ['hit_obstacle']",
        "straight.speed = 9\nrepetition = 'none'",
        "straight.speed = 9\nradial = { radius = 2, hits = 'allies' }",
        &format!("{FIELD}\nradial.radius = 0.2"),
    ] {
        let mut lab = fight(["", SKILL, LAUNCH, dart], &[[0.0, 1.4]], &[1], 58);
        assert_eq!(evaders(lab.run(50)), [0; 0], "{dart}");
    }
    let mut lab = fight(["", SWING, "", "life = 1"], &[[0.0, 1.4], [0.0, -1.4]], &[2], 58);
    lab.run(20).force_move(1, "dodge").run(20);
    assert_eq!((lab.victims(), evaders(&lab)), (vec![1], vec![]));
}

#[test]
fn a_trap_is_evaded_once_and_hurts_if_the_dodge_ends_inside_it() {
    for (damage, frames, victims, evaded) in [
        ("damage.amount = 10,", 58, vec![], 1),
        ("damage.amount = 10,", 25, vec![0], 1),
        ("", 58, vec![], 0),
    ] {
        let game = Game::new(&format!(
            "moves.dodge = {{ clip = 'still', fps = 60, timeline = [{{ to = {frames}, invulnerable = true }}] }}"
        ));
        game.write(
            "data/levels/room.toml",
            format!(
                "model = 'room.gltf'\nplayer = {{}}\nsteps = [{{ open = 'saw' }}]
                movers.saw = {{ {damage} box = [2, 1, 1], position = [-2, 0.5, 0], path = [{{ position = [4, 0, 0] }}], time = 0.9, blocks = [] }}"
            ),
        );
        let mut lab = game.start();
        assert_eq!(lab.request_move("dodge").run(70).victims(), victims);
        assert_eq!(evasions(&lab), vec![(0, None, None); evaded]);
    }
}
