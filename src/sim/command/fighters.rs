//! The commands that change one living fighter.

use super::Command;
use crate::content::Id;
use crate::content::damage::PainMode;
use crate::content::level::Pickup;
use crate::content::rulebook::{Item, MAX_COUNT, Trigger};
use crate::math::FloatOps;
use crate::sim::combat::attack::Instigator;
use crate::sim::combat::hit::{Hit, HitGeometry};
use crate::sim::input::controls::BufferedMove;
use crate::sim::movement::modes;
use crate::sim::moves::state::{MoveCause, cooldown_key};
use crate::sim::rules::holdings::statuses::{self, Addition};
use crate::sim::rules::holdings::{inventory, refresh};
use crate::sim::rules::{RuleContext, actions, things};
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, Sim, moves};

/// The fastest that a command throws a fighter, in metres a second.
const MAX_SPEED: f32 = 100.0;

pub fn apply(sim: &mut Sim, serial: u32, command: Command) -> Option<()> {
    let by = match command {
        Command::Damage { by, .. } | Command::AddStatus { by, .. } => {
            by.and_then(|serial| sim.state.find(serial))
        }
        _ => None,
    };
    let (instigator, origin) =
        (Instigator { fighter: by, ..Instigator::default() }, by.and_then(|id| sim.grid.find(id)));
    let origin = origin.map(|proxy| proxy.position);
    let Sim { state, content, grid, collision, hits, report, is_grid_stale, .. } = sim;
    let tick = state.tick;
    let (id, now, events) = (state.find(serial)?, state.rules.now, &mut report.events);
    let mut fighter = state.fighter_mut(content, id).filter(|fighter| fighter.vitals.is_alive())?;
    let (feet, point) = (fighter.body.now.position, fighter.as_ref().chest());
    let geometry = HitGeometry { origin: feet, point, ..HitGeometry::default() };
    match command {
        Command::Restore(_) => {
            statuses::clear_timed(&mut fighter);
            refresh(&mut fighter, content, now, events);
            fighter.vitals.health = fighter.vitals.full_health;
            for counter in [content.rulebook.ids.stamina, content.rulebook.ids.mana] {
                fighter.counters.set(counter, MAX_COUNT, id, events);
            }
            sim.apply(Command::ResetCooldowns(serial));
        }
        Command::ResetCooldowns(_) => {
            fighter.move_state.cooldowns.clear();
            fighter.move_state.active.iter_mut().for_each(|active| active.cooldown = Some(0));
            fighter.caster.get_mut()?.clear_cooldowns();
        }
        Command::SetCooldown { name, ticks, .. } => {
            let playing =
                fighter.as_ref().playing().map(|it| cooldown_key(it.active.action, it.definition));
            let named = fighter.moveset.moves.iter().filter(|(id, it)| it.is_named_by(*id, name));
            for (action, definition) in named {
                let skill = definition.skill.as_ref().filter(|skill| skill.cooldown > 0);
                if skill.is_none() || definition.cooldown > 0 {
                    let key = cooldown_key(action, definition);
                    match fighter.move_state.active.as_mut().filter(|_| playing == Some(key)) {
                        Some(active) => active.cooldown = Some(ticks),
                        None => fighter.move_state.cooldowns.set(key, fighter.clock.now, ticks),
                    }
                }
                if let Some((skill, caster)) = skill.zip(fighter.caster.get_mut()) {
                    caster.set_cooldown(skill, ticks);
                }
            }
        }
        Command::SetTimeLeft { status, ticks, .. } => {
            fighter.statuses.set_time_left(status, now, ticks);
            refresh(&mut fighter, content, now, events);
        }
        Command::Hurt { amount, .. } => hits.push(Hit::exact(id, amount as f32, geometry)),
        Command::Lose { amount, .. } => {
            if crate::sim::combat::damage::deduct(&mut fighter, amount, tick) {
                return Some(());
            }
            let mut hit = Hit::exact(id, amount as f32, geometry);
            hit.damage.pain = PainMode::None;
            hits.push(hit);
        }
        Command::Damage { mut damage, can_be_evaded, .. } => {
            if can_be_evaded && fighter.as_ref().is_invulnerable() {
                events.push(Event {
                    fighter: id,
                    kind: EventKind::Evaded { attacker: by, by: None },
                });
                return None;
            }
            // With no attacker it comes from in front, so that knockback has a direction.
            let origin = origin.unwrap_or(feet + crate::math::yaw_direction(fighter.body.now.yaw));
            let (normal, direction) = (origin - feet, (feet - origin).normalize_or_zero());
            damage.amount = damage.amount.at_least(0.0);
            let hit = Hit::new(
                instigator,
                id,
                *damage,
                HitGeometry { origin, normal, direction, ..geometry },
            );
            hits.push(Hit { is_from_rule: true, ..hit });
        }
        Command::Heal { amount, .. } => {
            let amount = fighter.as_ref().healing(amount.try_into().unwrap_or(i32::MAX));
            let gained = fighter.vitals.heal(amount);
            events.extend(
                (gained > 0).then_some(Event { fighter: id, kind: EventKind::Healed(gained) }),
            );
        }
        Command::AddStatus { status, stacks, duration, .. } => {
            let addition =
                Addition { stacks, duration, source: instigator, ..Addition::of(status) };
            statuses::add(&mut fighter, content, now, addition, events).then_some(())?;
            refresh(&mut fighter, content, now, events);
        }
        Command::RemoveStatus { name, stacks, .. } => {
            statuses::remove(&mut fighter, content, name, stacks, events);
            refresh(&mut fighter, content, now, events);
        }
        Command::Wear { item, is_worn, .. } => {
            inventory::wear(&mut fighter, content, item, is_worn)?;
            refresh(&mut fighter, content, now, events);
        }
        Command::StartMove { action, .. } => {
            moves::start(
                &mut fighter,
                action,
                MoveCause::Circumstance,
                SpatialQueries::new(grid, collision),
                events,
            );
        }
        Command::Equip { weapon, .. } => {
            fighter.character.movesets().find(|moveset| moveset.weapon == Some(weapon))?;
            moves::take_up(&mut fighter, Some(weapon), events);
        }
        Command::KnockBack { velocity, .. } => {
            fighter.body.knockback = velocity.clamp_length_max(MAX_SPEED)
        }
        Command::Leap { speed, .. } if !fighter.character.body.fixed => {
            fighter.body.leap(speed.clamp(-MAX_SPEED, MAX_SPEED))
        }
        Command::Teleport { position, yaw, .. } => {
            let facing = yaw.unwrap_or(fighter.body.now.yaw);
            modes::relocate(&mut fighter, position, facing, events);
            // A move that tracks its target would otherwise turn back the way that it started.
            if let Some((active, yaw)) = fighter.move_state.active.as_mut().zip(yaw) {
                active.start_yaw = yaw;
            }
            fighter.brain.iter_mut().for_each(|brain| brain.forget_route());
            *is_grid_stale = true;
        }
        Command::Hunt { quarry, .. } => {
            let quarry = grid.with_serial(quarry).map(|proxy| proxy.id);
            fighter.brain.as_mut()?.hunt(quarry, tick);
            fighter.lock.get_mut()?.target = None;
        }
        Command::SetFaction { faction, .. } => {
            fighter.identity.faction = faction;
            if let Some(slot) = sim.slot_of(id) {
                sim.state.players[slot].faction = faction;
            }
            sim.is_grid_stale = true;
        }
        _ => {}
    }
    Some(())
}

/// Unlike healing, it is exact.
pub fn set_health(sim: &mut Sim, serial: u32, health: f32) -> Option<()> {
    let id = sim.state.find(serial)?;
    let fighter =
        sim.state.fighter_mut(&sim.content, id).filter(|fighter| fighter.vitals.is_alive())?;
    let change = (health.round() as i32).saturating_sub(fighter.vitals.health);
    if change < 0 {
        return apply(
            sim,
            serial,
            Command::Lose { fighter: serial, amount: change.unsigned_abs() },
        );
    }
    let gained = fighter.vitals.heal(change);
    sim.report
        .events
        .extend((gained > 0).then_some(Event { fighter: id, kind: EventKind::Healed(gained) }));
    Some(())
}

pub fn drop_item(sim: &mut Sim, serial: u32, item: Id<Item>) -> Option<()> {
    let (kind, id) = (sim.content.rulebook.items.get(item)?.pickup?, sim.state.find(serial)?);
    let fighter = sim.state.fighter_mut(&sim.content, id)?;
    (fighter.vitals.is_alive() && fighter.inventory.count(item) > 0).then_some(())?;
    let placing =
        sim.drop_at(&RuleContext::of(id, None), kind, sim.spot_of(id)?, Pickup::USUAL_AMOUNT);
    // With no room for another pickup, the item must not be lost.
    super::level::apply(sim, placing)?;
    sim.change_resource(serial, item.cast(), |count| count - 1.0)
}

/// An item that starts a move can be used only when that move could start.
pub fn use_item(sim: &mut Sim, serial: u32, id: Id<Item>) -> Option<()> {
    let (content, user) = (sim.content.clone(), sim.state.find(serial)?);
    let item = content.rulebook.items.get(id).filter(|item| item.can_be_used())?;
    let (context, is_paid_by_move) = sim.with_fighters(|fighters| {
        let fighter =
            fighters.get(user).filter(|it| it.vitals.is_alive() && it.inventory.count(id) > 0)?;
        let context =
            RuleContext { name: id.cast(), ..RuleContext::of(user, sim.foe_of(&fighter)) };
        let Some(action) = item.action else { return Some((context, false)) };
        let (definition, buffered) =
            (fighter.moveset.moves.get(action)?, BufferedMove { action, is_combo: false });
        let is_blocked = fighter
            .blocked_reason(buffered, sim.aim_context().spatial)
            .or(sim.unmet_by(definition, &context));
        (is_blocked.is_none() && things::is_free(&fighter)).then_some(())?;
        Some((context, definition.other_costs.0.iter().any(|(resource, _)| *resource == id.cast())))
    })?;
    let payment = match &item.on_use {
        Some(block) => match actions::check(sim, block, &context) {
            Ok(payment) => Some((block, payment)),
            Err(_) => {
                return block
                    .otherwise
                    .as_ref()
                    .map(|otherwise| _ = actions::run(sim, otherwise, &context));
            }
        },
        None => None,
    };
    sim.report.events.push(Event::of_rule(user, Trigger::ItemUsed, id, 1.0));
    if item.is_consumed && !is_paid_by_move {
        sim.apply(Command::Add { fighter: serial, resource: id.cast(), amount: -1.0 });
    }
    if let Some(action) = item.action {
        let spatial = SpatialQueries::new(&sim.grid, &sim.collision);
        let mut fighter = sim.state.fighter_mut(&content, user)?;
        moves::start(&mut fighter, action, MoveCause::Input, spatial, &mut sim.report.events);
    }
    payment.map(|(block, payment)| actions::commit(sim, block, &payment, &context))
}
