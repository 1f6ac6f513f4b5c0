//! Sees blows coming, and answers some of them.

use serde::Serialize;

use super::Senses;
use super::hands::Hands;
use crate::anim::time::{Flicks, TICK_SECONDS};
use crate::content::character::Defence;
use crate::sim::{Seen, Who};

/// Metres within which attackers are watched.
const WATCH: f32 = 6.0;
/// Metres beyond a move's reach at which it still seems dangerous.
const MARGIN: f32 = 0.6;
/// The spread of its timing, as a share of its reaction time.
const ERROR: f32 = 0.4;

#[derive(Clone, Default, Serialize)]
pub struct Wariness {
    /// The last blow that it made up its mind about: whose, in which move, and when in it.
    seen: Option<(Who, u32, Flicks)>,
    /// In the phase's defences.
    answer: Option<usize>,
    /// Seconds by which it is going to be early.
    error: f32,
}

impl Wariness {
    /// Returns whether a defence is in hand, so that no attack spoils it.
    pub fn defend(&mut self, senses: &mut Senses, hands: &mut Hands) -> bool {
        let (me, defences) = (senses.me, &senses.phase.defences);
        let Some((blow, seconds)) = (!defences.is_empty()).then(|| next_blow(senses)).flatten()
        else {
            self.answer = None;
            return false;
        };
        if self.seen != Some(blow) {
            self.seen = Some(blow);
            let mut roll = senses.random.f32();
            self.answer = defences.iter().position(|defence| {
                roll -= defence.chance;
                roll < 0.0
            });
            self.error = (senses.random.f32() - 0.5) * senses.reaction * ERROR;
        }
        let Some(defence) = self.answer.and_then(|answer| defences.get(answer)) else {
            return false;
        };
        let Some(definition) =
            me.stance.moves.get(defence.action).filter(|own| hands.can_start(own))
        else {
            return false;
        };
        let is_time = seconds
            <= (defence.lead + self.error).max(0.0) + hands.delay(definition) as f32 * TICK_SECONDS;
        if is_time && may_use(&me, defence) && me.is_ready_for(defence.action, definition) {
            hands.start(defence.action, definition, None);
            self.answer = None;
        }
        true
    }
}

fn may_use(me: &Seen, defence: &Defence) -> bool {
    !me.action.is_reeling() && (me.pain.recovery == 0 || defence.while_recovering)
}

/// The soonest blow aimed at this fighter, and the seconds until it starts.
fn next_blow(senses: &Senses) -> Option<((Who, u32, Flicks), f32)> {
    let me = &senses.me;
    let near = senses.around.0.near(senses.position(), WATCH).into_iter();
    let blows = near.filter_map(|spot| {
        let playing =
            senses.watch(spot.who).filter(|playing| playing.active.target == Some(me.who))?;
        let gap = senses.around.0.find(me.who)?.gap(spot.position);
        let (timeline, now) = (&playing.definition.timeline, playing.active.step.upto);
        let blow =
            timeline.next_blow(now).filter(|_| gap <= playing.definition.reach() + MARGIN)?;
        Some(((spot.who, playing.active.serial, blow), timeline.seconds_between(now, blow)))
    });
    blows.min_by(|a, b| a.1.total_cmp(&b.1))
}
