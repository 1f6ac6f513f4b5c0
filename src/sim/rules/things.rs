//! Finds what a player can use, and uses it when its button is pressed.

use glam::Vec3;

use super::actions::{self, Payment};
use super::context::RuleContext;
use crate::content::Content;
use crate::content::input::Buttons;
use crate::content::moves::CancelTarget;
use crate::content::rulebook::{Thing, Trigger};
use crate::sim::input::controls::Controls;
use crate::sim::{ButtonEdge, Event, FighterId, FighterRef, Outcome, Sim};

/// Something within a player's reach.
pub struct Usable<'a> {
    pub thing: &'a Thing,
    /// The character that it is, or else nobody.
    pub fighter: FighterId,
    pub position: Vec3,
    pub cost: Payment,
    pub can_pay: bool,
}

impl Sim {
    /// The nearest thing that a player can use now.
    pub fn usable(&self, player: FighterId) -> Option<Usable<'_>> {
        nearest_usable(self, &self.content, player, None)
    }

    /// Whether there may be anything to use in this level.
    pub(in crate::sim) fn has_things(&self) -> bool {
        !self.level().things.is_empty() || self.content.rulebook.needs.use_radius > 0.0
    }

    /// Whether a thing's own actions would run, if a player were near enough to use it.
    pub(in crate::sim) fn would_work(
        &self,
        thing: &Thing,
        player: FighterId,
        fighter: FighterId,
        position: Vec3,
    ) -> bool {
        let (block, context) = (&thing.block, context_of(player, fighter, position));
        self.check_limits(&thing.limits, fighter).is_ok()
            && self.holds(block.condition.as_ref(), &context)
            && self.quote(&block.cost, &context).is_some_and(|cost| self.can_pay(player, &cost))
    }

    /// Whether one of the level's things can never be used again.
    pub fn is_used_up(&self, thing: &Thing) -> bool {
        self.check_limits(&thing.limits, FighterId::NOBODY) == Err(super::Verdict::UsedUp)
    }
}

fn context_of(player: FighterId, fighter: FighterId, position: Vec3) -> RuleContext {
    RuleContext { other: fighter, ..RuleContext::of_level(player).at(position) }
}

fn nearest_usable<'a>(
    sim: &Sim,
    content: &'a Content,
    player: FighterId,
    button: Option<Buttons>,
) -> Option<Usable<'a>> {
    let (things, radius) =
        (&content.level(sim.setup().level).things, content.rulebook.needs.use_radius);
    if things.is_empty() && radius == 0.0 || sim.is_held() || sim.outcome() != Outcome::Running {
        return None;
    }
    let mut near: Vec<(f32, &Thing, FighterId, Vec3)> = sim.with_fighters(|fighters| {
        let user = fighters.get(player).filter(is_free)?;
        let feet = user.body.now.position;
        let characters = sim
            .grid
            .near(feet, radius)
            .into_iter()
            .filter(|proxy| proxy.is_alive && proxy.id != player);
        let characters = characters.filter_map(|proxy| {
            let character = content.characters.get(fighters.get(proxy.id)?.identity.character)?;
            Some((character.thing.as_ref()?, proxy.id, proxy.position, proxy.radius))
        });
        let all = things
            .iter()
            .map(|thing| (thing, FighterId::NOBODY, thing.position, 0.0))
            .chain(characters);
        // Something on a wall is as near as the part of the body that is level with it.
        let distance =
            |to: Vec3| feet.with_y(to.y.clamp(feet.y, feet.y + user.height())).distance(to);
        Some(
            all.map(|(thing, id, position, radius)| {
                (distance(position) - radius, thing, id, position)
            })
            .collect(),
        )
    })?;
    near.retain(|(distance, thing, ..)| {
        *distance <= thing.radius && button.is_none_or(|button| button == thing.button)
    });
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    near.into_iter().find_map(|(_, thing, fighter, position)| {
        let (block, context) = (&thing.block, context_of(player, fighter, position));
        sim.check_limits(&thing.limits, fighter).ok()?;
        (block.otherwise.is_some() || sim.holds(block.condition.as_ref(), &context))
            .then_some(())?;
        let cost = sim.quote(&block.cost, &context)?;
        Some(Usable { thing, fighter, position, can_pay: sim.can_pay(player, &cost), cost })
    })
}

pub(in crate::sim) fn is_free(fighter: &FighterRef) -> bool {
    let can_stop = |target| matches!(target, CancelTarget::Any | CancelTarget::Walk);
    fighter.vitals.is_alive()
        && !fighter.identity.traits.cannot_act
        && fighter.playing().is_none_or(|playing| playing.has_cancel_window(can_stop))
}

pub fn run(sim: &mut Sim) {
    if !sim.has_things() {
        return;
    }
    let content = sim.content.clone();
    for slot in 0..sim.players().len() {
        let player = sim.players()[slot].fighter;
        let edges = sim
            .state
            .world
            .get::<&Controls>(player.entity)
            .map(|controls| controls.intent.edges.clone());
        let pressed = edges.into_iter().flatten().find_map(|edge| match edge {
            ButtonEdge::Down(button) => {
                Some((edge, nearest_usable(sim, &content, player, Some(button))?))
            }
            _ => None,
        });
        let Some((press, Usable { thing, fighter, position, .. })) = pressed else { continue };
        // The press is spent, so that it does not also start a move that has the same button.
        if let Ok(controls) = sim.state.world.query_one_mut::<&mut Controls>(player.entity) {
            controls.intent.edges.retain(|edge| *edge != press);
        }
        let context =
            RuleContext { name: thing.name.cast(), ..context_of(player, fighter, position) };
        if actions::run(sim, &thing.block, &context) {
            sim.note_run(&thing.limits, fighter, None);
            sim.report
                .events
                .push(Event::of_rule(player, Trigger::Used, thing.name, 0.0).with_other(fighter));
        }
    }
    sim.refresh_grid();
}
