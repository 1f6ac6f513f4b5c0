//! The choices that players are being offered. The fight waits only while every player has one open.

use serde::{Deserialize, Serialize};

use super::actions::{self, Payment};
use super::context::RuleContext;
use super::expressions::is_true;
use crate::content::rulebook::{Choice, ChoiceOption, ChoiceStyle, Trigger};
use crate::content::{Content, Id};
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::world::players::Player;
use crate::sim::{Event, FighterId, RoundPhase, Sim};

/// The most offers that can wait for one player. Further ones are left out.
const MAX_WAITING: usize = 16;
/// The ticks for which a player who is choosing cannot be hurt while the others play on. With no
/// limit, one who never answered would keep a fight from ever being lost.
const MAX_SHELTER: u32 = 30 * TICKS_PER_SECOND;

#[derive(Clone, Serialize, Deserialize)]
pub struct Offer {
    choice: Id<Choice>,
    /// Whoever is offering it.
    other: FighterId,
    /// The tick on which it was opened, once it has come to the front.
    opened: Option<u32>,
    /// An index into the choice's options for each that is shown, with its cost.
    options: Vec<(u16, Payment)>,
}

/// An offer, as a player sees it.
pub struct OpenOffer<'a> {
    pub id: Id<Choice>,
    pub choice: &'a Choice,
    /// The tick on which it was opened, which tells one offer of a choice from the next.
    pub opened: u32,
    pub options: Vec<OfferedOption<'a>>,
    /// Whether `Command::Choose` may name no option.
    pub can_leave: bool,
}

impl OpenOffer<'_> {
    /// The ticks that the bot takes over each line, and for which an onlooker sees it.
    pub const READING_TIME: u32 = 45;

    /// The offer's age in ticks when an onlooker comes to its last line.
    pub fn last_line_at(&self) -> u32 {
        (self.choice.lines.len().saturating_sub(1) as u32).saturating_mul(Self::READING_TIME)
    }
}

pub struct OfferedOption<'a> {
    /// What `Command::Choose` names it by.
    pub index: u16,
    pub option: &'a ChoiceOption,
    pub cost: &'a Payment,
    pub can_pay: bool,
}

impl Sim {
    /// Whether every player who is present has a choice open.
    pub fn is_choosing(&self) -> bool {
        !self.is_deserted() && self.present_players().all(|player| !player.offers.is_empty())
    }

    /// Whether anybody has a choice open that is still worth waiting for.
    pub(in crate::sim) fn awaits_choice(&self) -> bool {
        self.is_choosing() || self.players().iter().any(Player::is_sheltered)
    }

    /// Whether the AI, the steps and all harm to the players have stopped.
    pub fn is_held(&self) -> bool {
        self.is_paused()
            || matches!(self.round_phase(), Some(RoundPhase::Countdown | RoundPhase::Over(_)))
    }

    /// Whether a cutscene, a choice or a lack of players holds the fight.
    pub(in crate::sim) fn is_paused(&self) -> bool {
        self.cutscene().is_some() || self.is_choosing() || self.is_deserted()
    }

    pub fn offer(&self, player: FighterId) -> Option<OpenOffer<'_>> {
        let offer = self.players()[self.slot_of(player)?].offers.front()?;
        let choice = self.content.rulebook.choices.get(offer.choice)?;
        let options = offer.options.iter().filter_map(|(index, cost)| {
            let option = choice.options.get(usize::from(*index))?;
            Some(OfferedOption { index: *index, option, cost, can_pay: self.can_pay(player, cost) })
        });
        let options: Vec<_> = options.collect();
        let can_leave = choice.can_leave || options.iter().all(|option| !option.can_pay);
        Some(OpenOffer { id: offer.choice, choice, opened: offer.opened?, options, can_leave })
    }
}

impl Player {
    /// Whether a choice keeps it from harm.
    pub(in crate::sim) fn is_sheltered(&self) -> bool {
        !self.offers.is_empty() && self.choosing_time < MAX_SHELTER
    }
}

/// Closes the choices of the dead, and counts how long the others have kept the fight waiting.
pub fn run(sim: &mut Sim) {
    let is_running = !sim.is_held();
    for slot in 0..sim.players().len() {
        let is_dead = |player: &Player| !player.offers.is_empty() && !sim.is_standing(player);
        if is_dead(&sim.players()[slot]) {
            sim.state.players[slot].offers.clear();
        }
        let player = &mut sim.state.players[slot];
        player.choosing_time = match player.offers.is_empty() {
            true => 0,
            false => player.choosing_time.saturating_add(is_running.into()),
        };
    }
}

pub fn add(sim: &mut Sim, slot: usize, choice: Id<Choice>, other: FighterId) {
    let offers = &mut sim.state.players[slot].offers;
    if offers.len() < MAX_WAITING {
        offers.push_back(Offer { choice, other, opened: None, options: Vec::new() });
        open_next(sim, slot);
    }
}

/// Lists the options of the offer at the front. One that has nothing to show is passed over.
fn open_next(sim: &mut Sim, slot: usize) {
    let (content, player) = (sim.content.clone(), sim.players()[slot].fighter);
    while let Some(mut offer) = sim.state.players[slot].offers.pop_front() {
        let Some(choice) = content.rulebook.choices.get(offer.choice) else { continue };
        let is_new = offer.opened.is_none();
        if is_new || choice.style == ChoiceStyle::Shop {
            offer.options = list(sim, &content, player, &offer);
        }
        if offer.options.is_empty()
            && choice.lines.is_empty()
            && (choice.style != ChoiceStyle::Shop || !is_new)
        {
            continue;
        }
        offer.opened.get_or_insert(sim.tick());
        if is_new {
            let event =
                Event::of_rule(player, Trigger::Offered, offer.choice, offer.options.len() as f32);
            sim.report.events.push(event.with_other(offer.other));
        }
        return sim.state.players[slot].offers.push_front(offer);
    }
}

fn list(sim: &mut Sim, content: &Content, player: FighterId, offer: &Offer) -> Vec<(u16, Payment)> {
    let Some(choice) = content.rulebook.choices.get(offer.choice) else { return Vec::new() };
    let context = RuleContext { other: offer.other, ..RuleContext::of_level(player) };
    // What was drawn stays drawn.
    let is_drawn = choice.pick.is_some() && offer.opened.is_some();
    let mut candidates = Vec::new();
    for (index, ChoiceOption { block, limits, item, .. }) in (0u16..).zip(&choice.options) {
        let has_room = item.is_none_or(|id| {
            let max = content.rulebook.items.get(id).map_or(0, |item| item.max);
            sim.count_of(player, id.cast()) < max as f32
        });
        let is_shown = has_room
            && (!is_drawn || offer.options.iter().any(|(drawn, _)| *drawn == index))
            && sim.check_limits(limits, player).is_ok()
            && block.condition.as_ref().is_none_or(|condition| is_true(sim, condition, &context));
        if let Some(cost) = is_shown.then(|| actions::price(sim, &block.cost, &context)).flatten() {
            candidates.push((actions::weight(sim, block, &context), (index, cost)));
        }
    }
    let Some(count) = choice.pick.filter(|_| !is_drawn) else {
        return candidates.into_iter().map(|(_, option)| option).collect();
    };
    let mut random = sim.next_random(&context);
    let mut drawn: Vec<_> =
        (0..count).map_while(|_| actions::draw(&mut candidates, &mut random)).collect();
    drawn.sort_by_key(|(index, _)| *index);
    drawn
}

/// Takes an option or, with none, leaves. It does nothing if that is not allowed.
pub fn choose(sim: &mut Sim, slot: usize, index: Option<u16>) -> Option<()> {
    let (content, player) = (sim.content.clone(), sim.players()[slot].fighter);
    let open = sim.offer(player)?;
    let chosen = match index {
        Some(index) => Some(
            open.options
                .iter()
                .find(|option| option.index == index && option.can_pay)?
                .cost
                .clone(),
        ),
        None => open.can_leave.then_some(None)?,
    };
    // What the option offers comes before what was already waiting.
    let mut waiting = std::mem::take(&mut sim.state.players[slot].offers);
    let offer = waiting.pop_front()?;
    let choice = content.rulebook.choices.get(offer.choice)?;
    let number = index.map_or(0.0, |index| f32::from(index) + 1.0);
    sim.report.events.push(
        Event::of_rule(player, Trigger::Chosen, offer.choice, number).with_other(offer.other),
    );
    if let Some((option, payment)) =
        index.and_then(|index| choice.options.get(usize::from(index))).zip(chosen)
    {
        let context = RuleContext { other: offer.other, ..RuleContext::of_level(player) };
        sim.note_run(&option.limits, player, None);
        actions::commit(sim, &option.block, &payment, &context);
        if choice.style == ChoiceStyle::Shop {
            waiting.push_front(offer);
        }
    }
    let offers = &mut sim.state.players[slot].offers;
    offers.append(&mut waiting);
    offers.truncate(MAX_WAITING);
    open_next(sim, slot);
    Some(())
}

/// Lists each open offer again, after the game's files have changed.
pub fn reconcile(sim: &mut Sim) {
    let content = sim.content.clone();
    for slot in 0..sim.players().len() {
        if let Some(offer) = sim.players()[slot].offers.front().cloned() {
            let options = list(sim, &content, sim.players()[slot].fighter, &offer);
            sim.state.players[slot].offers[0].options = options;
            open_next(sim, slot);
        }
    }
}
