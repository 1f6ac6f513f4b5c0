//! How the bot answers dialogue, cards and shops.

use crate::content::rulebook::ChoiceStyle;
use crate::sim::{Command, FighterId, OpenOffer, Sim};

/// The chance that it leaves a shop where it could still buy something.
const THRIFT: f32 = 0.3;

/// It picks at random among the options that it can pay for.
pub fn answer(sim: &Sim, player: FighterId) -> Option<Command> {
    let offer = sim.offer(player)?;
    let age = sim.tick().saturating_sub(offer.opened);
    (age > offer.last_line_at() && age.is_multiple_of(OpenOffer::READING_TIME)).then_some(())?;
    let mut random = sim.state.random(player, "choice");
    let open: Vec<u16> = offer.options.iter().filter(|it| it.can_pay).map(|it| it.index).collect();
    let leaves =
        offer.can_leave && offer.choice.style == ChoiceStyle::Shop && random.f32() < THRIFT;
    let option =
        (!leaves && !open.is_empty()).then(|| open[random.u32(..open.len() as u32) as usize]);
    Some(Command::Choose { fighter: player.serial, option })
}
