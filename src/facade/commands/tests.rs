//! The effect of each command that a program could not see through the facade alone.

use super::Commands;
use crate::content::rulebook::NoticeKind;
use crate::facade::{Error, FighterId, Variable, World};
use crate::sim::Outcome;
use crate::sim::tests::lab::Lab;
use crate::sim::tests::rules::game;

const HERO: FighterId = FighterId(0);
const FOE: FighterId = FighterId(1);

fn start() -> Lab {
    let level = "fighters = [{ character = 'foe', position = [0, 0, 9] }, { character = 'foe', position = [9, 0, 9] }]
        locked = ['club']
        gates.door = { position = [-9, 0, 0], width = 2 }";
    let hero = "weapons = ['stick', 'axe', 'club']\nvariables.mark.fighter = true
        moves.hop = { clip = 'stride', root_motion = false, input = 'secondary', cooldown = 99 }";
    let game = game(&[
        ("levels/room", level),
        ("characters/hero", hero),
        ("weapons/axe", ""),
        ("weapons/club", ""),
        ("items/ring", "slot = 'finger'"),
        ("pickups/coin", "fx = 'glow.fx'"),
        ("projectiles/dart", "straight.speed = 1"),
        ("rules/a", "choices.gift.options = [{ item = 'ring' }]"),
    ]);
    game.write(
        "assets/tune.ogg",
        include_bytes!("../../../tests/frozen/1/game/assets/sounds/hum.ogg"),
    );
    game.write("data/sounds.toml", "tune.files = ['tune.ogg']");
    game.start()
}

/// Gives commands, and runs the tick that carries them out.
fn give<T>(lab: &mut Lab, give: impl FnOnce(&mut Commands) -> T) -> &mut Lab {
    let mut queue = Vec::new();
    give(&mut Commands { sim: &lab.sim, queue: &mut queue });
    assert!(!queue.is_empty(), "the command was refused");
    queue.into_iter().for_each(|command| lab.sim.enqueue(command));
    lab.run(1)
}

#[test]
fn commands_change_a_fighter() -> Result<(), Error> {
    let lab = &mut start();
    give(lab, |it| it.hurt(HERO, 100));
    assert_eq!(give(lab, |it| it.heal(HERO, 30)).count(0, "health"), 930.0);

    lab.tap("secondary").run(60).tap("secondary").run(60);
    assert_eq!(lab.moves(0).iter().filter(|name| **name == "hop").count(), 1);
    give(lab, |it| it.reset_cooldowns(HERO)).tap("secondary").run(60);
    assert_eq!(lab.moves(0).iter().filter(|name| **name == "hop").count(), 2);

    give(lab, |it| it.equip(HERO, "axe"));
    assert_eq!(World(&lab.sim).fighter(HERO).unwrap().weapon, Some("axe"));
    assert!(give(lab, |it| it.knock_back(HERO, [9.0, 0.0, 0.0])).run(20).position(0).x > 0.5);

    let quarry = |lab: &Lab| lab.with_fighter(1, |foe| foe.controls.hunted.map(|id| id.serial));
    assert_eq!(quarry(lab), None);
    assert_eq!(quarry(give(lab, |it| it.hunt(FOE, Some(HERO))).run(9)), Some(0));

    give(lab, |it| it.set_variable_of(HERO, "mark", Variable::Fighter(Some(FOE))));
    assert_eq!(World(&lab.sim).variable_of(HERO, "mark")?, Variable::Fighter(Some(FOE)));
    assert!(World(&lab.sim).variable("mark").is_err());

    give(lab, |it| it.offer("gift"));
    give(lab, |it| it.choose(Some(0)));
    give(lab, |it| it.wear(HERO, "ring", false));
    assert_eq!(
        World(&lab.sim).items(HERO).map(|it| (it.name, it.is_worn)).collect::<Vec<_>>(),
        [("ring", false)]
    );

    give(lab, |it| it.hurt(FOE, 5000));
    assert_eq!(give(lab, |it| it.revive(FOE, 0.25)).count(1, "health"), 250.0);
    Ok(())
}

#[test]
fn commands_change_the_level() {
    let lab = &mut start();
    give(lab, |it| it.hurt(FOE, 5000));
    assert_eq!((lab.sim.foes_left(), give(lab, |it| it.respawn("foe")).sim.foes_left()), (1, 2));

    let coins =
        |lab: &Lab| lab.sim.progress().pickups.iter().map(|it| it.position.x).collect::<Vec<_>>();
    assert_eq!(
        coins(give(lab, |it| [4.0, 8.0].map(|x| it.drop_pickup("coin", [x, 0.0, 0.0])))),
        [4.0, 8.0]
    );
    assert_eq!(
        coins(give(lab, |it| it.remove_pickups("coin", Some(([9.0, 0.0, 0.0], 2.0))))),
        [4.0]
    );

    let launch = |it: &mut Commands| it.launch("dart", [3.0, 1.0, 0.0], [0.0, 1.0, 0.0], None);
    assert_eq!(give(lab, launch).run(2).sim.projectile_count(), 1);
    assert_eq!(give(lab, |it| it.remove_projectiles(HERO, 4.0)).sim.projectile_count(), 0);
    give(lab, launch).run(2);
    assert_eq!(give(lab, |it| it.reflect_projectiles(HERO, 4.0)).ticks_of("reflected").len(), 1);

    assert!(!give(lab, |it| it.open("door")).sim.progress().movers[0].is_shut);
    assert!(give(lab, |it| it.shut("door")).sim.progress().movers[0].is_shut);

    let locks = |lab: &Lab| lab.with_fighter(0, |hero| hero.identity.locked.len());
    assert_eq!((locks(lab), locks(give(lab, |it| it.unlock("club")))), (1, 0));
    assert_eq!(give(lab, |it| it.win()).sim.outcome(), Outcome::Won);
}

#[test]
fn commands_change_what_the_player_sees_and_hears() {
    let lab = &mut start();
    give(lab, |it| it.prompt("Run"));
    give(lab, |it| it.banner("Dawn", "Day two"));
    let [prompt, banner] =
        [NoticeKind::Prompt, NoticeKind::Banner].map(|kind| lab.sim.notice(kind).unwrap().item);
    assert_eq!([&prompt.text, &banner.text, &banner.detail], ["Run", "Dawn", "Day two"]);

    assert_eq!(give(lab, |it| it.music(Some("tune"))).sim.music(), Some(lab.id("tune")));
    assert_eq!(give(lab, |it| it.music(None)).sim.music(), None);
}
