//! Aims a weapon's shots, and launches those that take time to arrive.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::aim::{AimContext, AimTarget};
use super::attack::{AttackDefinition, AttackSource, Instigator, MoveStamp};
use super::tracers::sweep::Blade;
use crate::content::projectile::Volley;
use crate::content::weapon::Missile;
use crate::math;
use crate::math::heading;
use crate::sim::moves::state::PlayingMove;
use crate::sim::projectiles::{Launch, ProjectileSource};
use crate::sim::skills::ScheduledAttack;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterId, FighterRef, Sim, projectiles};

/// A shot as it leaves the weapon.
pub struct ShotLine {
    pub from: Vec3,
    pub sight: AimTarget,
    /// The deviation from the aim, in radians leftwards and upwards.
    pub stray: Vec2,
}

impl ShotLine {
    /// A shot goes to the reticle or the move's target, or else straight ahead at the view's pitch.
    pub fn of(
        me: &FighterRef,
        playing: PlayingMove,
        muzzle: &Blade,
        context: AimContext,
        random: &mut fastrand::Rng,
    ) -> Self {
        let (position, ahead) = (me.body.now.position, heading(me.body.now.yaw));
        let SpatialQueries { grid, terrain } = context.around;
        let sight = if me.moveset.has_sights && me.identity.is_player {
            context.through_sights(me)
        } else {
            let target = playing.active.target.and_then(|target| grid.find(target));
            let level =
                ahead + Vec3::Y * math::tan(me.controls.intent.view.pitch().clamp(0.0, 1.4));
            target.filter(|proxy| heading(proxy.bearing(position)).dot(ahead) > 0.7).map_or(
                AimTarget::at(muzzle.base + level.normalize() * muzzle.length),
                AimTarget::on,
            )
        };
        // Point blank, the muzzle is already past the target's middle, or through the wall.
        let target = sight.target.and_then(|target| grid.find(target));
        let is_past = target.is_some_and(|proxy| proxy.gap(muzzle.base) < 0.5)
            || terrain.solid.is_between(me.chest(), muzzle.base);
        let from = if is_past { position.with_y(muzzle.base.y) } else { muzzle.base };
        Self { from, sight, stray: Volley::stray(me.spread(), random) }
    }
}

/// The random generator for the spread of one timeline entry's shots.
pub fn random(sim: &Sim, who: FighterId, entry: usize) -> fastrand::Rng {
    fastrand::Rng::with_seed(sim.state.random(who, "spread").u64(..) ^ entry as u64)
}

pub fn run(sim: &mut Sim) {
    if sim.grid.strikers.is_empty() {
        return;
    }
    let mut fired: SmallVec<[_; 32]> = SmallVec::new();
    let (content, context) = (sim.content.clone(), sim.aim_context());
    sim.with_fighters(|fighters| {
        let strikers = sim.grid.strikers.iter().filter_map(|&who| fighters.get(who));
        for me in strikers.filter(|me| me.moveset.missile.is_some()) {
            let Some(playing) = me.playing() else { continue };
            for (entry, shot) in playing.entries(playing.active.due) {
                let mut random = random(sim, me.id, entry);
                for (tracer, muzzle) in shot.shoot.iter().flat_map(|shot| &shot.tracers).enumerate()
                {
                    let line = ShotLine::of(
                        &me,
                        playing,
                        &Blade::of(&me, muzzle, 1.0),
                        context,
                        &mut random,
                    );
                    let (character, weapon) = (me.identity.character, me.identity.weapon);
                    let (action, entry, tracer) =
                        (playing.active.action, entry as u8, tracer as u8);
                    fired.push((
                        me.id,
                        AttackDefinition::Weapon { character, weapon, action, entry, tracer },
                        MoveStamp::of(playing),
                        line,
                    ));
                }
            }
        }
    });
    for (who, recipe, stamp, ShotLine { from, sight, stray }) in fired {
        let Some(actor) = sim.state.fighter_mut(&content, who) else { continue };
        let (attack, faction) = (actor.caster.next_attack(), actor.identity.faction);
        let credit = AttackSource { attack, recipe, shot: 0 };
        if let AttackDefinition::Weapon { action, entry, .. } = recipe {
            let what = EventKind::Shot { action, entry: entry.into(), from, to: sight.point };
            sim.report.events.push(Event { fighter: who, kind: what });
        }
        if let Some(Missile::Projectile(kind)) = actor.moveset.missile {
            let source = ProjectileSource::of(Instigator {
                fighter: Some(who),
                stamp: Some(stamp),
                attack: Some(credit),
            });
            projectiles::launch(
                sim,
                Launch { turn: stray, ..Launch::new(kind, faction, from, sight, source) },
            );
        } else {
            let at = sim.state.tick;
            sim.state.schedule.attacks.push(ScheduledAttack {
                caster: who,
                faction,
                credit,
                stamp: Some(stamp),
                sight,
                at,
                is_companions: false,
            });
        }
    }
}
