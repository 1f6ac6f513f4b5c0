//! Puts the fighters in a frame. Of a crowd it takes only those who show, and it poses the distant
//! ones less often.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::cast::Cast;
use super::lens::{LONGEST_HOLD, Lens};
use super::nearby::is_crowded;
use super::paint::Painter;
use super::posing::{Sitting, pose_all};
use super::{Drift, Extra, Frame, Paint, Stills};
use crate::anim::Figure;
use crate::content::character::Weapon;
use crate::content::{Character, Id};
use crate::sim::{FighterId, FighterRef, Sim};

/// Pictures for which a pose can be kept.
const KEPT: usize = LONGEST_HOLD as usize + 1;
const FEWEST_TO_SHARE: usize = 256;

#[derive(Default)]
pub struct Troupe {
    pictures: usize,
    /// Each picture's take the place of the oldest.
    stills: [Arc<Stills>; KEPT],
    /// Those of the last picture's extras, in order of spawning.
    held: Vec<Held>,
    /// These are kept only for their storage.
    shown: Vec<FighterId>,
    calls: Vec<Option<Call>>,
}

/// A pose among the stills.
#[derive(Clone)]
struct Held {
    who: FighterId,
    outfit: (Id<Character>, Option<Id<Weapon>>),
    /// When it was made: in pictures, and in ticks.
    picture: usize,
    time: f64,
    /// Where the fighter then stood.
    place: Drift,
    instances: Range<usize>,
}

/// How one fighter is to be drawn.
struct Call {
    who: FighterId,
    paint: Paint,
    /// None if it is posed for this picture alone.
    far: Option<Far>,
}

struct Far {
    place: Drift,
    shadow: f32,
    /// None if it is due for a new pose.
    held: Option<Held>,
}

impl Troupe {
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        cast: &Cast,
        painter: &Painter,
        unseen: Option<FighterId>,
    ) {
        let Cast { sim, fighters, alpha, ref lens, limelight, .. } = *cast;
        let (is_thrifty, time) =
            (is_crowded(sim) && !sim.level().full_detail, f64::from(sim.tick()) + f64::from(alpha));
        self.pictures += 1;
        self.find_shown(sim, is_thrifty.then_some(lens));

        let (mut calls, effects) = (std::mem::take(&mut self.calls), &frame.effects);
        let call = |&who: &FighterId| {
            let seen = fighters.get(who).filter(|_| Some(who) != unseen)?;
            let paint = painter.paint((sim, alpha), effects, &seen, limelight.has(who))?;
            let may_wait = is_thrifty && who != sim.player();
            let far = may_wait.then(|| self.far(&seen, lens, alpha, time)).flatten();
            Some(Call { who, paint, far })
        };
        self.shown.par_iter().with_min_len(FEWEST_TO_SHARE).map(call).collect_into_vec(&mut calls);

        let newest = self.pictures % KEPT;
        let mut stills = Stills::renew(&mut self.stills[newest]);
        let mut near = Sitting::after(frame.joints.len(), frame.morph_weights.len());
        let mut distant = Sitting::after(0, 0);
        self.held.clear();
        for Call { who, paint, far } in calls.drain(..).flatten() {
            let Some(Far { place, shadow, held }) = far else {
                let pieces = fighters.get(who).map(|seen| near.add(seen, &mut frame.instances));
                let pieces = &mut frame.instances[pieces.unwrap_or_default()];
                for (piece, instance) in pieces.iter_mut().enumerate() {
                    if piece == Figure::BODY { paint } else { paint.of_hangers() }.apply(instance);
                    instance.gives_way = who != sim.player();
                }
                continue;
            };
            let pose_anew = || {
                let seen = fighters.get(who)?;
                let instances = distant.add(seen, &mut stills.instances);
                let (outfit, picture) = (outfit(&seen), self.pictures);
                Some(Held { who, outfit, picture, time, place, instances })
            };
            let Some(held) = held.or_else(pose_anew) else { continue };
            frame.extras.push(Extra {
                stills: held.picture % KEPT,
                instances: held.instances.clone(),
                drift: place.since(held.place),
                paint,
                feet: place.shift,
                shadow,
                lot: lot(who),
            });
            self.held.push(held);
        }
        self.calls = calls;

        let seats = near.seats(&mut frame.joints, &mut frame.morph_weights);
        let seats = seats.chain(distant.seats(&mut stills.joints, &mut stills.morph_weights));
        pose_all(seats.collect(), cast.poises, cast.tally, alpha);
        self.stills[newest] = Arc::new(stills);
        frame.stills = self.stills.to_vec();
    }

    /// With no lens, everyone.
    fn find_shown(&mut self, sim: &Sim, lens: Option<&Lens>) {
        self.shown.clear();
        let Some(lens) = lens else {
            return self.shown.extend(sim.fighters().order());
        };
        let spots = sim.grid().proxies.iter();
        let shown = spots.filter(|spot| {
            spot.id == sim.player() || lens.shows(spot.position, spot.height, spot.radius)
        });
        self.shown.extend(shown.map(|spot| spot.id));
    }

    fn far(&self, seen: &FighterRef, lens: &Lens, alpha: f32, time: f64) -> Option<Far> {
        let (feet, height) = (seen.body.now.position, seen.character.body.height.0);
        // A lamp lights what is round it, and only a frame's own instances have theirs lit.
        let has_no_lamp = |_: &f32| seen.moveset.rig.models.iter().all(|own| own.lamps.is_empty());
        let hold = f64::from(lens.hold(feet, height).filter(has_no_lamp)?);
        // Each has a beat of its own, so that every picture poses about as many.
        let beat = |time: f64| (time / hold + f64::from(lot(seen.id))) as u64;
        let found = self.held.binary_search_by_key(&seen.id.serial, |held| held.who.serial);
        let held = found.ok().map(|index| &self.held[index]).filter(|held| {
            self.pictures - held.picture < KEPT
                && held.outfit == outfit(seen)
                && beat(held.time) == beat(time)
        });
        Some(Far {
            place: Drift::of(&seen.body.matrix_at(alpha, seen.character.scale)),
            shadow: lens.shadow_share(feet, height),
            held: held.cloned(),
        })
    }
}

/// From 0 to 1, and evenly spread over any run of serials.
fn lot(who: FighterId) -> f32 {
    who.serial.wrapping_mul(0x9e37_79b9) as f32 / u32::MAX as f32
}

fn outfit(seen: &FighterRef) -> (Id<Character>, Option<Id<Weapon>>) {
    (seen.identity.character, seen.identity.weapon)
}
