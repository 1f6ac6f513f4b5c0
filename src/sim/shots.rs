//! Aims a weapon's shots, and sends off those that take time to arrive.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::action::Playing;
use super::credit::{Credit, Recipe};
use super::projectiles::{Launch, Source};
use super::sight::{Outlook, Sight};
use super::skills::Attack;
use super::sweep::Blade;
use super::{Event, Seen, Sim, What, Who, projectiles};
use crate::anim::heading;
use crate::content::projectile::Volley;
use crate::content::weapon::Missile;
use crate::math;

/// A shot as it leaves the weapon.
pub struct Line {
    pub from: Vec3,
    pub sight: Sight,
    /// Radians leftwards and upwards.
    pub stray: Vec2,
}

impl Line {
    /// It goes to the reticle or the move's target, or else straight ahead and as high as the view.
    pub fn of(
        me: &Seen,
        playing: Playing,
        muzzle: &Blade,
        outlook: Outlook,
        random: &mut fastrand::Rng,
    ) -> Self {
        let (position, ahead) = (me.body.now.position, heading(me.body.now.yaw));
        let (grid, terrain) = outlook.around;
        let sight = if me.stance.has_sights && me.who == outlook.player {
            outlook.through_sights(me)
        } else {
            let target = playing.active.target.and_then(|target| grid.find(target));
            let level =
                ahead + Vec3::Y * math::tan(me.controls.intent.view.pitch().clamp(0.0, 1.4));
            target
                .filter(|spot| heading(spot.bearing(position)).dot(ahead) > 0.7)
                .map_or(Sight::at(muzzle.base + level.normalize() * muzzle.length), Sight::on)
        };
        // Point blank, the muzzle is already past the target's middle, or through the wall.
        let target = sight.target.and_then(|target| grid.find(target));
        let is_past = target.is_some_and(|spot| spot.gap(muzzle.base) < 0.5)
            || terrain.solid.is_between(me.chest(), muzzle.base);
        let from = if is_past { position.with_y(muzzle.base.y) } else { muzzle.base };
        Self { from, sight, stray: Volley::stray(me.spread(), random) }
    }
}

/// What spreads the shots of one timeline entry.
pub fn random(sim: &Sim, who: Who, entry: usize) -> fastrand::Rng {
    fastrand::Rng::with_seed(sim.state.random(who, "spread").u64(..) ^ entry as u64)
}

pub fn run(sim: &mut Sim) {
    if sim.grid.strikers.is_empty() {
        return;
    }
    let mut fired: SmallVec<[_; 32]> = SmallVec::new();
    let (content, outlook) = (sim.content.clone(), sim.outlook());
    sim.with_roster(|roster| {
        let strikers = sim.grid.strikers.iter().filter_map(|&who| roster.get(who));
        for me in strikers.filter(|me| me.stance.missile.is_some()) {
            let Some(playing) = me.playing() else { continue };
            for (entry, shot) in playing.entries(playing.active.due) {
                let mut random = random(sim, me.who, entry);
                for (tracer, muzzle) in shot.shoot.iter().flat_map(|shot| &shot.tracers).enumerate()
                {
                    let line =
                        Line::of(&me, playing, &Blade::of(&me, muzzle, 1.0), outlook, &mut random);
                    let (character, weapon) = (me.fighter.character, me.fighter.weapon);
                    let (action, entry, tracer) =
                        (playing.active.action, entry as u8, tracer as u8);
                    fired.push((
                        me.who,
                        Recipe::Weapon { character, weapon, action, entry, tracer },
                        line,
                    ));
                }
            }
        }
    });
    for (who, recipe, Line { from, sight, stray }) in fired {
        let Some(actor) = sim.state.actor(&content, who) else { continue };
        let (attack, faction) = (actor.caster.next_attack(), actor.fighter.faction);
        let credit = Credit { attack, recipe, shot: 0 };
        if let Recipe::Weapon { action, entry, .. } = recipe {
            let what = What::Shot { action, entry: entry.into(), from, to: sight.point };
            sim.report.events.push(Event { who, what });
        }
        if let Some(Missile::Projectile(kind)) = actor.stance.missile {
            let source =
                Source { instigator: Some(who), credit: Some(credit), ..Source::default() };
            projectiles::launch(
                sim,
                Launch { turn: stray, ..Launch::new(kind, faction, from, sight, source) },
            );
        } else {
            let at = sim.state.tick;
            sim.state.schedule.attacks.push(Attack {
                caster: who,
                faction,
                credit,
                sight,
                at,
                is_companions: false,
            });
        }
    }
}
