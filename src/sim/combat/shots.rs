//! Aims a weapon's shots, and launches those that take time to arrive.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::aim::{AimContext, AimTarget};
use super::attack::{AttackDefinition, AttackSource, Instigator, MoveStamp};
use super::tracers::sweep::Blade;
use crate::content::projectile::Volley;
use crate::content::weapon::ShotKind;
use crate::math;
use crate::math::yaw_direction;
use crate::physics::Layers;
use crate::sim::moves::state::PlayingMove;
use crate::sim::projectiles::{Launch, ProjectileSource};
use crate::sim::skills::ScheduledAttack;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterId, FighterRef, Sim, projectiles};

/// A shot as it leaves the weapon.
pub struct ShotLine {
    pub from: Vec3,
    pub aim: AimTarget,
    /// The deviation from the aim, in radians leftwards and upwards.
    pub deviation: Vec2,
}

impl ShotLine {
    /// A shot goes to the reticle or the move's target, or else straight ahead at the view's pitch.
    pub fn of(
        fighter: &FighterRef,
        playing: PlayingMove,
        muzzle: &Blade,
        context: AimContext,
        random: &mut fastrand::Rng,
    ) -> Self {
        let (position, ahead) = (fighter.body.now.position, yaw_direction(fighter.body.now.yaw));
        let SpatialQueries { grid, collision } = context.spatial;
        let aim = if fighter.has_reticle() {
            context.through_sights(fighter)
        } else {
            let target = playing.active.target.and_then(|target| grid.find(target));
            let level =
                ahead + Vec3::Y * math::tan(fighter.controls.intent.view.pitch().clamp(0.0, 1.4));
            target.filter(|proxy| yaw_direction(proxy.yaw_from(position)).dot(ahead) > 0.7).map_or(
                AimTarget::at(muzzle.base + level.normalize() * muzzle.length),
                AimTarget::on,
            )
        };
        // Point blank, the muzzle is already past the target's middle, or through the wall.
        let target = aim.target.and_then(|target| grid.find(target));
        let is_past = target.is_some_and(|proxy| proxy.gap(muzzle.base) < 0.5)
            || collision.blocks_line(Layers::ATTACKS, fighter.chest(), muzzle.base);
        let from = if is_past { position.with_y(muzzle.base.y) } else { muzzle.base };
        Self { from, aim, deviation: Volley::random_in_disc(fighter.spread(), random) }
    }
}

/// The random generator for the spread of one timeline entry's shots.
pub fn random(sim: &Sim, id: FighterId, entry: usize) -> fastrand::Rng {
    fastrand::Rng::with_seed(sim.state.random(id, "spread").u64(..) ^ entry as u64)
}

pub fn run(sim: &mut Sim) {
    if sim.grid.strikers.is_empty() {
        return;
    }
    let mut fired: SmallVec<[_; 32]> = SmallVec::new();
    let (content, context) = (sim.content.clone(), sim.aim_context());
    sim.with_fighters(|fighters| {
        let strikers = sim.grid.strikers.iter().filter_map(|&id| fighters.get(id));
        for fighter_ref in strikers.filter(|fighter_ref| fighter_ref.moveset.shot_kind.is_some()) {
            let Some(playing) = fighter_ref.playing() else { continue };
            for (entry, shot) in playing.entries(playing.active.due) {
                let mut random = random(sim, fighter_ref.id, entry);
                for (tracer, muzzle) in shot.shoot.iter().flat_map(|shot| &shot.tracers).enumerate()
                {
                    let line = ShotLine::of(
                        &fighter_ref,
                        playing,
                        &Blade::of(&fighter_ref, muzzle, 1.0),
                        context,
                        &mut random,
                    );
                    let (character, weapon) =
                        (fighter_ref.identity.character, fighter_ref.identity.weapon);
                    let (action, entry, tracer) =
                        (playing.active.action, entry as u8, tracer as u8);
                    fired.push((
                        fighter_ref.id,
                        AttackDefinition::Weapon { character, weapon, action, entry, tracer },
                        MoveStamp::of(playing),
                        line,
                    ));
                }
            }
        }
    });
    for (id, attack_definition, stamp, ShotLine { from, aim, deviation }) in fired {
        let Some(mut fighter) = sim.state.fighter_mut(&content, id) else { continue };
        let Some(caster) = fighter.caster.get_mut() else { continue };
        let (attack, faction) = (caster.next_attack(), fighter.identity.faction);
        let attack_source = AttackSource { attack, definition: attack_definition, shot: 0 };
        if let AttackDefinition::Weapon { action, entry, .. } = attack_definition {
            let kind = EventKind::Shot { action, entry: entry.into(), from, to: aim.point };
            sim.report.events.push(Event { fighter: id, kind });
        }
        if let Some(ShotKind::Projectile(kind)) = fighter.moveset.shot_kind {
            let source = ProjectileSource::of(Instigator {
                fighter: Some(id),
                stamp: Some(stamp),
                attack: Some(attack_source),
            });
            projectiles::launch(
                sim,
                Launch { turn: deviation, ..Launch::new(kind, faction, from, aim, source) },
            );
        } else {
            let at = sim.state.tick;
            sim.state.schedule.attacks.push(ScheduledAttack {
                caster: id,
                faction,
                source: attack_source,
                stamp: Some(stamp),
                aim,
                at,
                is_by_companion: false,
            });
        }
    }
}
