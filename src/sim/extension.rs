//! The systems that a Rust program adds to its game, and the orders that they give.

use std::any::Any;

use super::ai::Brain;
use super::combat::hit::Hit;
use super::level::{has_room, make_room};
use super::moves::state::MoveCause;
use super::world::fighter::FighterMut;
use super::world::state::State;
use super::world::state_hash::StateHasher;
use super::{Event, EventKind, FighterId, Sim, moves};
use crate::content::damage::Damage;
use crate::content::level::{Faction, Spawn};
use crate::content::moves::Move;
use crate::content::{Character, Content, Id};

/// A system together with its state.
pub trait Extension: Any + Send + Sync {
    fn run(&mut self, sim: &Sim, orders: &mut Vec<Order>);
    fn copy(&self) -> Box<dyn Extension>;
    fn encode(&self) -> Vec<u8>;
}

impl Clone for Box<dyn Extension> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

#[derive(Clone, Default)]
pub struct Extensions {
    /// As they were added, for a fight that starts again.
    fresh: Vec<Box<dyn Extension>>,
    running: Vec<Box<dyn Extension>>,
    /// They wait for the next tick, so that every system sees all that comes of them.
    orders: Vec<Order>,
}

/// Fighters are named by their serials.
#[derive(Clone, Copy, serde::Serialize)]
pub enum Order {
    Hurt { fighter: u32, amount: u32 },
    Heal { fighter: u32, amount: u32 },
    StartMove { fighter: u32, action: Id<Move> },
    Spawn { character: Id<Character>, position: glam::Vec3, yaw: f32, faction: Faction },
}

impl Extensions {
    pub fn add(&mut self, extension: Box<dyn Extension>) {
        self.fresh.push(extension.clone());
        self.running.push(extension);
    }

    pub fn find<T: Extension>(&self) -> Option<&T> {
        self.running.iter().find_map(|own| (&**own as &dyn Any).downcast_ref())
    }

    /// For the next level, where serials name other fighters.
    pub(super) fn without_orders(&self) -> Self {
        Self { orders: Vec::new(), ..self.clone() }
    }

    fn afresh(&self) -> Self {
        Self { fresh: self.fresh.clone(), running: self.fresh.clone(), orders: Vec::new() }
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        self.running.iter().for_each(|extension| hasher.add(&extension.encode()));
        hasher.add(&self.orders);
    }
}

impl Sim {
    pub fn extensions(&self) -> &Extensions {
        &self.state.extensions
    }

    /// Gives the fight these systems, as they were first added.
    pub fn extend(&mut self, extensions: &Extensions) {
        self.state.extensions = extensions.afresh();
    }
}

pub(super) fn run(sim: &mut Sim) {
    let (mut running, mut orders) = (std::mem::take(&mut sim.state.extensions.running), Vec::new());
    running.iter_mut().for_each(|extension| extension.run(sim, &mut orders));
    (sim.state.extensions.running, sim.state.extensions.orders) = (running, orders);
}

pub(super) fn obey(sim: &mut Sim) {
    for order in std::mem::take(&mut sim.state.extensions.orders) {
        carry_out(sim, order);
    }
}

/// None if it has come to nothing, as when its fighter has died since.
fn carry_out(sim: &mut Sim, order: Order) -> Option<()> {
    let Sim { state, content, grid, hits, report, .. } = sim;
    let terrain = &*content.level(state.setup.level).terrain;
    match order {
        Order::Hurt { fighter, amount } => {
            let victim = living(state, content, fighter)?;
            let damage = Damage {
                amount: amount as f32,
                melee: false,
                unblockable: true,
                ..Damage::default()
            };
            let (origin, point) = (victim.body.now.position, victim.as_ref().chest());
            hits.push(Hit { is_exact: true, origin, point, ..Hit::on(victim.id, damage) });
        }
        Order::Heal { fighter, amount } => {
            let actor = living(state, content, fighter)?;
            let gained = actor.vitals.heal(amount.try_into().unwrap_or(i32::MAX));
            report.events.extend(
                (gained > 0)
                    .then_some(Event { fighter: actor.id, kind: EventKind::Healed(gained) }),
            );
        }
        Order::StartMove { fighter, action } => {
            let mut actor = living(state, content, fighter)?;
            moves::start(
                &mut actor,
                action,
                MoveCause::Circumstance,
                (grid, terrain),
                &mut report.events,
            );
        }
        Order::Spawn { character, position, yaw, faction } => {
            let spawn = Spawn { position, yaw, faction };
            let who = enlist(sim, character, spawn, Some(Brain::hunting(None)))?;
            sim.state.fighter_mut(&sim.content, who)?.identity.arrived = Some(sim.state.tick);
            sim.report.events.push(Event { fighter: who, kind: EventKind::Arrived });
            sim.rebuild_grid();
        }
    }
    Some(())
}

/// Spawns a fighter, if there is room for one more.
pub(super) fn enlist(
    sim: &mut Sim,
    character: Id<Character>,
    spawn: Spawn,
    brain: Option<Brain>,
) -> Option<FighterId> {
    make_room(sim, 1);
    has_room(sim).then_some(())?;
    sim.state.spawn(&sim.content, character, spawn, brain).ok()
}

pub(super) fn living<'a>(
    state: &'a mut State,
    content: &'a Content,
    serial: u32,
) -> Option<FighterMut<'a>> {
    let who = state.order[state.order.binary_search_by_key(&serial, |who| who.serial).ok()?];
    state.fighter_mut(content, who).filter(|actor| actor.vitals.is_alive())
}
