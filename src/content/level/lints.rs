//! Warns of plots that load, but cannot run as they were surely meant to.

use glam::Vec3;

use super::{Beat, Ending, Level};
use crate::content::{Loader, Problem};

pub fn check(loader: &mut Loader, name: &str, level: &Level) {
    let mut warn = |message: String| {
        loader.problems.push(Problem::warning(&format!("data/levels/{name}.toml"), message));
    };
    for (index, beat) in level.beats.iter().enumerate() {
        slips(level, beat).for_each(|slip| warn(format!("{} {slip}", level.beat_label(index))));
    }
    let has_end = level.beats.iter().any(|beat| beat.end == Some(Ending::Won));
    let has_foes = level.bands().any(|band| band.spawn.faction.opposes(level.player.faction));
    if level.next.is_some() && !has_end && (!has_foes || level.endless || level.practice) {
        warn("nothing wins this level, so `next` is never reached; add `end = \"won\"`".into());
    }
    if level.player.position.y <= level.abyss() {
        warn("the player starts under `falls.below`, and so falls for ever; lower it".into());
    }
    if level.par.as_ref().is_some_and(|par| par.is_reversed()) {
        warn("`grades` reward a worse run; write the best mark first and the worst second".into());
    }
}

fn slips(level: &Level, beat: &Beat) -> impl Iterator<Item = &'static str> {
    let when = &beat.when;
    let waits = when.after > 0 || when.times > 0;
    let watches = when.reach.is_some() || when.health.is_some() || when.taken.is_some();
    let is_in_space = |centre: Vec3| {
        level.terrain.walls.cast_ray(centre + Vec3::Y * 3.0, Vec3::NEG_Y, 6.0).is_none()
    };
    [
        (
            when.or_after != u32::MAX && !waits && !watches && when.foes.is_none(),
            "has nothing to wait for, so it runs at once; use `after` in place of `or_after`",
        ),
        (
            beat.repeats && !waits && when.foes.is_none(),
            "runs again on every tick that its `when` holds; give it an `after`",
        ),
        (
            when.reach.is_some_and(|area| is_in_space(area.centre)),
            "has no ground at the middle of its `reach`; move that onto the level",
        ),
        (
            beat.bands.iter().any(|band| band.count_in(0) == 0)
                && !level.beats.iter().any(|other| other.is_wave),
            "spawns by the wave, but there are no waves; add `wave = true`",
        ),
    ]
    .into_iter()
    .filter_map(|(is_made, slip)| is_made.then_some(slip))
}
