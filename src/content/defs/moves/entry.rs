//! Checks and compiles one line of a timeline.

use std::ops::Range;

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{Cancel, Entry, Exit, HitOutcome, Strike, Workshop};
use crate::anim::{Anchor, Fallback, Figure, OffsetSpace};
use crate::content::character::Rig;
use crate::content::damage::{PainMode, StrikeData};
use crate::content::data::values::{NonNegative, OneOrMany, Positive, ShortOr};
use crate::content::data::{Name, Spanned};
use crate::content::unknown_name;
use crate::content::weapon::Tracer;
use crate::math::FloatOps;
use crate::math::time::{Flicks, SECOND};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Timeline entry")]
pub struct EntryData {
    /// The frame of an instant. Frames count from 1, and may have fractions.
    at: Option<Spanned<f32>>,
    /// The first frame of a window. Default: 1.
    from: Option<Spanned<f32>>,
    /// The first frame that a window leaves out. Default: the end.
    to: Option<Spanned<f32>>,
    /// A cue. In a window it plays as that opens.
    sound: Option<Name>,
    /// Any name. The sound cuts off the same fighter's last sound on that channel.
    channel: Option<String>,
    /// An effect. In a window it plays as that opens, and stops as it closes.
    fx: Option<Name>,
    /// Where the sound and the effect play.
    hook: Option<Name>,
    /// Metres from that hook.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Option<Vec3>,
    /// What `offset` turns with. Default: `hook`.
    offset_space: Option<OffsetSpace>,
    /// In a window, traces on every tick. At an instant, traces once, unless a strike window is
    /// open.
    strike: Option<ShortOr<bool, StrikeData>>,
    /// Instant: a shot from its tracer, with the weapon's spread. With no projectile it goes as far
    /// as the tracer's `length`, and stops at the first body. Its `fx` has the far end as `Target`.
    shoot: Option<ShortOr<bool, StrikeData>>,
    /// Instant: a skill's section that plays this move fires.
    fire: bool,
    /// Instant: sets the upward speed, in metres a second.
    leap: Option<f32>,
    /// Instant: takes up the next weapon.
    switch_weapon: bool,
    /// Window: lets other moves start. It lists moves, groups and these words: `chain` (its
    /// follow-ups, and a riposte), `attack` (any move that strikes, shoots or casts), `any`, and
    /// `walk` (steering ends the move).
    cancel: Option<Vec<Name>>,
    /// The `cancel` window is open only if the latest thing to come of the move is one of these.
    on: OneOrMany<HitOutcome>,
    /// Window: blades and shots pass through.
    invulnerable: bool,
    /// Window: hits hurt, and only `pain = "force"` causes a flinch.
    armour: bool,
    /// Window: blocks within the guard's arc, for stamina. With none left the guard breaks.
    guard: bool,
    /// Window: turns melee aside and staggers the attacker, sends projectiles back, and blocks the
    /// rest.
    parry: bool,
    /// Window: open to a riposte.
    exposed: bool,
    /// An upper-body move takes the legs, from an instant on or within a window.
    override_legs: bool,
    /// Scales gravity, from an instant on or within a window. 0 also stops any fall.
    gravity: Option<f32>,
    /// The pain mode of its blows, from an instant on or within a window.
    pain: Option<PainMode>,
    /// Window: as the move's `speed`, for this span.
    speed: Option<Positive>,
    /// Window: as the move's `travel`, for this span.
    travel: Option<f32>,
    /// Window: the fighter may be steered at this share of its speed.
    walk: Option<NonNegative>,
    /// Window: the fighter may be turned at these degrees a second.
    turn: Option<NonNegative>,
}

/// A clip's length and rate, which give frame numbers their meaning.
#[derive(Clone, Copy)]
pub struct Frames {
    pub fps: f32,
    pub duration: Flicks,
}

impl Frames {
    pub fn time(fps: f32, frames_in: f64) -> Flicks {
        (frames_in * SECOND as f64 / f64::from(fps)).round() as Flicks
    }

    /// `spare` is how many frames past the last are allowed.
    fn moment(self, workshop: &mut Workshop, frame: &Spanned<f32>, spare: f64) -> Flicks {
        let (number, fps) = (f64::from(*frame.get_ref()), self.fps);
        let last = 1.0 + self.duration as f64 / SECOND as f64 * f64::from(fps);
        if number < 1.0 || number > last.round().at_least(last) + spare + 1e-3 {
            let remedy = format!("at {fps} fps it has frames 1 to {}", last.round());
            workshop.error(frame.span(), format!("frame {number} is outside the clip; {remedy}"));
        }
        Self::time(fps, number - 1.0).max(0)
    }
}

impl EntryData {
    /// A setting made `at` an instant lasts to the move's end, so one line can give two entries.
    pub fn compile(
        &self,
        workshop: &mut Workshop,
        span: Range<usize>,
        frames: Frames,
    ) -> Vec<Entry> {
        if let Some(misuse) = self.misuse() {
            workshop.error(span.clone(), misuse);
        }
        let start = self.at.as_ref().or(self.from.as_ref());
        let from =
            start.map_or(0, |frame| frames.moment(workshop, frame, 0.0)).min(frames.duration);
        let to = self.to.as_ref().map_or(Flicks::MAX, |frame| frames.moment(workshop, frame, 1.0));
        if to <= from {
            workshop.error(
                span.clone(),
                "`to` must be later than `from`; it is the first frame left out",
            );
        }
        let settings = Entry {
            from,
            to: Some(to),
            override_legs: self.override_legs,
            gravity: self.gravity,
            pain: self.pain,
            ..Entry::default()
        };
        let own = Entry {
            from,
            to: self.at.is_none().then_some(to),
            show: workshop.library.show(&self.sound, &self.fx),
            channel: self.channel.as_ref().map(|name| xxh3_64(name.as_bytes())),
            anchor: self.anchor(workshop),
            strike: self.strike.as_ref().and_then(|data| strike(workshop, data, &span)),
            shoot: self.shoot.as_ref().and_then(|data| strike(workshop, data, &span)),
            fire: self.fire,
            leap: self.leap,
            switch_weapon: self.switch_weapon,
            cancel: self.cancel.as_ref().map(|names| Cancel {
                into: names.iter().filter_map(|name| exit(workshop, name)).collect(),
                on: self.on.0.clone(),
            }),
            invulnerable: self.invulnerable,
            armour: self.armour,
            guard: self.guard,
            parry: self.parry,
            exposed: self.exposed,
            speed: self.speed.map(|speed| speed.0),
            travel: self.travel,
            walk: self.walk.map(|walk| walk.0),
            turn: self.turn.map(|turn| turn.0.to_radians()),
            ..Entry::default()
        };
        let has_settings = self.override_legs || self.gravity.is_some() || self.pain.is_some();
        has_settings.then_some(settings).into_iter().chain([own]).collect()
    }

    fn misuse(&self) -> Option<String> {
        let used = |keys: &[(&'static str, bool)]| keys.iter().find(|key| key.1).map(|key| key.0);
        let instant = used(&[
            ("shoot", self.shoot.is_some()),
            ("fire", self.fire),
            ("leap", self.leap.is_some()),
            ("switch_weapon", self.switch_weapon),
        ]);
        let window = used(&[
            ("from", self.from.is_some()),
            ("to", self.to.is_some()),
            ("cancel", self.cancel.is_some()),
            ("invulnerable", self.invulnerable),
            ("armour", self.armour),
            ("guard", self.guard),
            ("parry", self.parry),
            ("exposed", self.exposed),
            ("speed", self.speed.is_some()),
            ("travel", self.travel.is_some()),
            ("walk", self.walk.is_some()),
            ("turn", self.turn.is_some()),
        ]);
        let is_offset = self.offset.is_some() || self.offset_space.is_some();
        match (self.at.is_some(), instant, window) {
            (true, _, Some(key)) => {
                Some(format!("`{key}` belongs to a window; use `from` and `to`, not `at`"))
            }
            (false, Some(key), _) => {
                Some(format!("`{key}` happens at an instant; give its frame with `at`"))
            }
            _ if !self.on.0.is_empty() && self.cancel.is_none() => {
                Some("`on` is the condition of a `cancel`; add one".into())
            }
            _ if self.hook.is_some() && self.sound.is_none() && self.fx.is_none() => {
                Some("`hook` places a `sound` or an `fx`; add one".into())
            }
            _ if self.channel.is_some() && self.sound.is_none() => {
                Some("`channel` needs a `sound`; add one".into())
            }
            _ if is_offset && self.hook.is_none() => {
                Some("`offset` needs a `hook`; add one".into())
            }
            _ => None,
        }
    }

    fn anchor(&self, workshop: &mut Workshop) -> Option<Anchor> {
        let name = self.hook.as_ref()?;
        let figure: &Figure = &workshop.rig.figure;
        let hook = Rig::hook(workshop.library, figure, name)?;
        Some(Anchor {
            hook: Some(name.get_ref().clone()),
            hanger: figure.hanger(hook.piece).map(|hanger| hanger.name.clone()),
            offset: self.offset.unwrap_or_default(),
            space: self.offset_space.unwrap_or_default(),
            fallback: Fallback::Centre,
        })
    }
}

fn strike(
    workshop: &mut Workshop,
    data: &ShortOr<bool, StrikeData>,
    span: &Range<usize>,
) -> Option<Strike> {
    let data = data.table()?;
    let mut tracers: Vec<Tracer> = match &data.tracers {
        None => workshop.main_tracer.iter().cloned().collect(),
        Some(names) => names.iter().filter_map(|name| workshop.tracer(name)).collect(),
    };
    if tracers.is_empty() && data.tracers.as_ref().is_none_or(Vec::is_empty) {
        let remedy = "give the weapon a `tracer`, or name some in `tracers`";
        workshop.error(span.clone(), format!("there is nothing to strike with; {remedy}"));
    }
    for tracer in &mut tracers {
        tracer.damage = data.over(tracer.damage, workshop.library);
    }
    let mult = data.mult.map_or(1.0, |mult| mult.0);
    Some(Strike { tracers, mult, rehit: data.rehit.unwrap_or(workshop.rehit) })
}

fn exit(workshop: &mut Workshop, name: &Name) -> Option<Exit> {
    let words = [
        ("any", Exit::Any),
        ("chain", Exit::Chain),
        ("walk", Exit::Walk),
        ("attack", Exit::Attack),
    ];
    let (text, loader) = (name.get_ref().as_str(), &mut workshop.library.loader);
    if let Some((_, exit)) = words.iter().find(|(word, _)| *word == text) {
        Some(*exit)
    } else if workshop.groups.contains(text) {
        Some(Exit::Group(loader.names.intern(text)))
    } else if workshop.all_moves.contains(text) {
        Some(Exit::Move(loader.names.intern(text)))
    } else {
        let known =
            words.iter().map(|(word, _)| word).chain(&workshop.groups).chain(&workshop.moves);
        loader.report(name, Err(unknown_name("move or group", text, known)))
    }
}
