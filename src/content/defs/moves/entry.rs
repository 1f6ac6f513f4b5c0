//! Validates and compiles one entry of a timeline.

use std::num::NonZeroU8;
use std::ops::Range;

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::camera_shot::CameraShot;
use super::compiler::MoveCompiler;
use super::pairing::ReleaseData;
use super::timeline::{Cancel, CancelTarget, HitOutcome, Strike, TimelineEntry};
use super::tracer::Tracer;
use crate::anim::{Anchor, Fallback, OffsetSpace};
use crate::content::damage::{Damage, DamageData, PainMode, StrikeData};
use crate::content::data::values::{NonNegative, OneOrMany, Positive, ShortOr};
use crate::content::data::{Name, Spanned};
use crate::content::defs::rig::Rig;
use crate::content::rulebook::ActionsData;
use crate::content::unknown_name;
use crate::math::FloatOps;
use crate::math::time::{Flicks, SECOND};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Timeline entry")]
pub struct EntryData {
    /// The frame of an instant (an animation event). Frames count from 1, and may be fractional.
    at: Option<Spanned<f32>>,
    /// The first frame of a window. Default: 1.
    from: Option<Spanned<f32>>,
    /// The frame on which a window ends. This frame is not part of the window. Default: the end of
    /// the move.
    to: Option<Spanned<f32>>,
    /// A condition. While it is false, the instant does not happen and the window is shut. `other` is
    /// the move's target.
    #[serde(rename = "if")]
    condition: Option<Name>,
    /// A sound cue. In a window, it plays when the window opens.
    sound: Option<Name>,
    /// A sound channel, with any name. The sound cuts off this fighter's previous sound on that
    /// channel.
    channel: Option<String>,
    /// An effect. In a window, it starts when the window opens and stops when it closes.
    fx: Option<Name>,
    /// The hook (socket) where the sound and the effect play.
    hook: Option<Name>,
    /// The offset from that hook, in metres.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Option<Vec3>,
    /// The coordinate space of `offset`. Default: `hook`.
    offset_space: Option<OffsetSpace>,
    /// Activates the tracers (hitboxes). In a window, they are tested on every tick. At an instant,
    /// they are tested once, unless a strike window is open.
    strike: Option<ShortOr<bool, StrikeData>>,
    /// Instant: fires a shot from its tracer, with the weapon's spread. If the weapon has no
    /// projectile, the shot is hitscan: it reaches the tracer's `length`, and stops at the first
    /// fighter. The `Target` of its `fx` is the shot's end point.
    shoot: Option<ShortOr<bool, StrikeData>>,
    /// Instant, in a paired move: hits the victim, with no tracer. It overrides the weapon's damage
    /// keys. The victim reacts and is thrown only if the same entry has `release`.
    hit: Option<DamageData>,
    /// Instant, in a paired move: lets the victim go. Otherwise that happens when the move ends.
    release: Option<ShortOr<bool, ReleaseData>>,
    /// Window, in a paired move: the victim breaks free if it presses this many buttons.
    escape: Option<NonZeroU8>,
    /// Instant: fires the skill section that is playing this move.
    fire: bool,
    /// Instant: sets the upward speed, in metres a second.
    leap: Option<f32>,
    /// Instant: switches to the next weapon.
    switch_weapon: bool,
    /// Window: lets other moves cancel this one. List moves, groups or these keywords: `chain` (its
    /// follow-ups, and a riposte), `attack` (any move that strikes, shoots or casts), `any`, and
    /// `walk` (movement input ends the move).
    cancel: Option<Vec<Name>>,
    /// Opens the `cancel` window only if the move's latest outcome is one of these.
    on: OneOrMany<HitOutcome>,
    /// Window: i-frames. Strikes and shots pass through the fighter.
    invulnerable: bool,
    /// Window: super armour. Hits deal damage, but only `pain = "force"` causes a flinch.
    armour: bool,
    /// Window: blocks hits within the guard's arc, at a cost in stamina. The guard breaks when
    /// stamina runs out.
    guard: bool,
    /// Window: deflects melee hits and staggers the attacker, reflects projectiles, and blocks
    /// anything else.
    parry: bool,
    /// Window: the fighter is open to a riposte.
    exposed: bool,
    /// Makes an upper-body move animate the legs too, from an instant onwards or within a window.
    override_legs: bool,
    /// Makes a dead fighter go limp from this frame on, or at once if it is in the air. It changes
    /// only what is drawn.
    ragdoll: bool,
    /// Window: a camera shot, which a player sees if it makes the move or is the move's target.
    shot: Option<CameraShot>,
    /// A multiplier for gravity, from an instant onwards or within a window. 0 also stops any fall.
    gravity: Option<f32>,
    /// The pain mode of the move's hits, from an instant onwards or within a window.
    pain: Option<PainMode>,
    /// Window: like the move's `speed`, but only for these frames.
    speed: Option<Positive>,
    /// Window: like the move's `travel`, but only for these frames.
    travel: Option<f32>,
    /// Window: the fighter can walk, at this fraction of its normal speed.
    walk: Option<NonNegative>,
    /// Window: the fighter can turn, at this rate in degrees a second.
    turn: Option<NonNegative>,
}

/// A clip's frame rate and length, for converting frame numbers to times.
#[derive(Clone, Copy)]
pub struct FrameClock {
    pub fps: f32,
    pub duration: Flicks,
}

impl FrameClock {
    pub fn time(fps: f32, frames_in: f64) -> Flicks {
        (frames_in * SECOND as f64 / f64::from(fps)).round() as Flicks
    }

    /// Converts a frame number to a time, and reports it if it is outside the clip. `extra_frames`
    /// is how many frames past the last are allowed.
    fn checked_time(
        self,
        compiler: &mut MoveCompiler,
        frame: &Spanned<f32>,
        extra_frames: f64,
    ) -> Flicks {
        let (number, fps) = (f64::from(*frame.get_ref()), self.fps);
        let last = 1.0 + self.duration as f64 / SECOND as f64 * f64::from(fps);
        if number < 1.0 || number > last.round().at_least(last) + extra_frames + 1e-3 {
            let fix = format!("at {fps} fps it has frames 1 to {}", last.round());
            compiler.error(frame.span(), format!("frame {number} is outside the clip; {fix}"));
        }
        Self::time(fps, number - 1.0).max(0)
    }
}

impl EntryData {
    /// A setting made `at` an instant lasts until the move ends, so one entry in the file can
    /// compile to two.
    pub fn compile(
        &self,
        actions: &ActionsData,
        compiler: &mut MoveCompiler,
        span: Range<usize>,
        frames: FrameClock,
    ) -> Vec<TimelineEntry> {
        if let Some(message) = self.validation_error() {
            compiler.error(span.clone(), message);
        }
        let start = self.at.as_ref().or(self.from.as_ref());
        let from =
            start.map_or(0, |frame| frames.checked_time(compiler, frame, 0.0)).min(frames.duration);
        let to =
            self.to.as_ref().map_or(Flicks::MAX, |frame| frames.checked_time(compiler, frame, 1.0));
        if to <= from {
            compiler.error(
                span.clone(),
                "`to` must be later than `from`; it is the first frame after the window",
            );
        }
        let condition = self.condition.as_ref().and_then(|text| compiler.context.condition(text));
        if !actions.is_empty() {
            compiler.context.rulebook.needs.timeline_actions = true;
        }
        let settings = TimelineEntry {
            condition: condition.clone(),
            from,
            to: Some(to),
            override_legs: self.override_legs,
            ragdoll: self.ragdoll,
            gravity: self.gravity,
            pain: self.pain,
            ..TimelineEntry::default()
        };
        let main = TimelineEntry {
            from,
            to: self.at.is_none().then_some(to),
            condition,
            actions: (!actions.is_empty()).then(|| compiler.context.block(actions)),
            feedback: compiler.context.feedback(&self.sound, &self.fx),
            channel: self.channel.as_ref().map(|name| xxh3_64(name.as_bytes())),
            anchor: self.anchor(compiler),
            strike: self.strike.as_ref().and_then(|data| compile_strike(compiler, data, &span)),
            shoot: self.shoot.as_ref().and_then(|data| compile_strike(compiler, data, &span)),
            hit: self.hit.as_ref().map(|data| self.compile_hit(compiler, data, &span).into()),
            release: self.release().map(|data| data.direction.to_radians()),
            escape: self.escape.map(NonZeroU8::get),
            fire: self.fire,
            shot: self.shot.map(Box::new),
            leap: self.leap,
            switch_weapon: self.switch_weapon,
            cancel: self.cancel.as_ref().map(|names| Cancel {
                into: names
                    .iter()
                    .filter_map(|name| compile_cancel_target(compiler, name))
                    .collect(),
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
            ..TimelineEntry::default()
        };
        let has_settings =
            self.override_legs || self.ragdoll || self.gravity.is_some() || self.pain.is_some();
        has_settings.then_some(settings).into_iter().chain([main]).collect()
    }

    fn release(&self) -> Option<ReleaseData> {
        self.release.as_ref()?.table()
    }

    fn compile_hit(
        &self,
        compiler: &mut MoveCompiler,
        data: &DamageData,
        span: &Range<usize>,
    ) -> Damage {
        let weapon = compiler.main_tracer.as_ref().map(|tracer| tracer.damage).unwrap_or_default();
        let still = Damage {
            push: 0.0,
            lift: 0.0,
            launch: 0.0,
            knockdown: false,
            grab: None,
            wall_bounce: 0.0,
            ground_bounce: 0.0,
            collision: 0.0,
            ..weapon
        };
        let damage = data.merge_over(Damage { unblockable: true, ..still }, compiler.context);
        let flight = [
            damage.push,
            damage.lift,
            damage.launch,
            damage.wall_bounce,
            damage.ground_bounce,
            damage.collision,
        ];
        let throws = damage.knockdown || damage.grab.is_some() || flight != [0.0; 6];
        if throws && self.release().is_none() {
            let message =
                "a victim that is still held cannot be pushed or thrown; add `release = true`";
            compiler.error(span.clone(), message);
        }
        damage
    }

    fn validation_error(&self) -> Option<String> {
        let first_used =
            |keys: &[(&'static str, bool)]| keys.iter().find(|key| key.1).map(|key| key.0);
        let instant = first_used(&[
            ("shoot", self.shoot.is_some()),
            ("hit", self.hit.is_some()),
            ("release", self.release.is_some()),
            ("fire", self.fire),
            ("leap", self.leap.is_some()),
            ("switch_weapon", self.switch_weapon),
        ]);
        let window = first_used(&[
            ("from", self.from.is_some()),
            ("to", self.to.is_some()),
            ("cancel", self.cancel.is_some()),
            ("invulnerable", self.invulnerable),
            ("armour", self.armour),
            ("shot", self.shot.is_some()),
            ("guard", self.guard),
            ("parry", self.parry),
            ("exposed", self.exposed),
            ("escape", self.escape.is_some()),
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
            _ if self.condition.is_some() && (self.speed.is_some() || self.travel.is_some() || self.fire) => {
                Some("`if` cannot go with `speed`, `travel` or `fire`; put those in an entry of their own".into())
            }
            _ if self.hit.is_none() && self.release().is_some_and(|it| it.direction != 0.0) => {
                Some("`direction` is the way that a `hit` throws the victim; add one".into())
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

    fn anchor(&self, compiler: &mut MoveCompiler) -> Option<Anchor> {
        let name = self.hook.as_ref()?;
        let hierarchy = &compiler.rig.hierarchy;
        let hook = Rig::hook(compiler.context, hierarchy, name)?;
        Some(Anchor {
            hook: Some(name.get_ref().clone()),
            hanger: hierarchy.hanger(hook.piece).map(|hanger| hanger.name.clone()),
            offset: self.offset.unwrap_or_default(),
            space: self.offset_space.unwrap_or_default(),
            fallback: Fallback::Centre,
        })
    }
}

fn compile_strike(
    compiler: &mut MoveCompiler,
    data: &ShortOr<bool, StrikeData>,
    span: &Range<usize>,
) -> Option<Strike> {
    let data = data.table()?;
    let mut tracers: Vec<Tracer> = match &data.tracers {
        None => compiler.main_tracer.iter().cloned().collect(),
        Some(names) => names.iter().filter_map(|name| compiler.tracer(name)).collect(),
    };
    if tracers.is_empty() && data.tracers.as_ref().is_none_or(Vec::is_empty) {
        let fix = "give the weapon a `tracer`, or name some in `tracers`";
        compiler.error(span.clone(), format!("there is nothing to strike with; {fix}"));
    }
    for tracer in &mut tracers {
        tracer.damage = data.merge_over(tracer.damage, compiler.context);
    }
    let mult = data.mult.map_or(1.0, |mult| mult.0);
    Some(Strike { tracers, mult, rehit: data.rehit.unwrap_or(compiler.rehit) })
}

fn compile_cancel_target(compiler: &mut MoveCompiler, name: &Name) -> Option<CancelTarget> {
    let keywords = [
        ("any", CancelTarget::Any),
        ("chain", CancelTarget::Chain),
        ("walk", CancelTarget::Walk),
        ("attack", CancelTarget::Attack),
    ];
    let (text, loader) = (name.get_ref().as_str(), &mut compiler.context.loader);
    if let Some((_, target)) = keywords.iter().find(|(word, _)| *word == text) {
        Some(*target)
    } else if compiler.groups.contains(text) {
        Some(CancelTarget::Group(loader.names.intern(text)))
    } else if compiler.all_moves.contains(text) {
        Some(CancelTarget::Move(loader.names.intern(text)))
    } else {
        let known =
            keywords.iter().map(|(word, _)| word).chain(&compiler.groups).chain(&compiler.moves);
        loader.report(name, Err(unknown_name("move or group", text, known)))
    }
}
