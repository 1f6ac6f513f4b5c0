//! A level's `[movers]`, as they are written.

use std::ops::Range;

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::schedule::{Ease, PointTiming, Repeat, Schedule};
use super::{Blockable, Mover, MoverBody, MoverMotion, PathPoint};
use crate::content::context::FeedbackData;
use crate::content::damage::{Damage, DamageData};
use crate::content::data::values::{Fraction, NonNegative, Positive, vector};
use crate::content::data::{Name, Spanned};
use crate::content::defs::level::compiler::LevelCompiler;
use crate::content::defs::level::layout::{Shapes, with_piece_keys};
use crate::content::defs::level::model_collider::ModelCollider;
use crate::content::{Model, unknown_name};
use crate::math::Bounds;
use crate::math::FloatOps;
use crate::math::time::ticks;
use crate::physics::Layers;

const DEFAULT_SECONDS: f32 = 2.0;
const MAX_PATH_POINTS: usize = 64;
/// Beyond this the clock, which is an `f32`, would no longer count single ticks.
const MAX_CYCLE_HOURS: f32 = 24.0;

with_piece_keys! {
    #[derive(Deserialize, JsonSchema)]
    #[serde(deny_unknown_fields)]
    #[schemars(title = "Mover")]
    pub struct MoverData {
        /// The points that it moves through, starting at the first. With only one, it starts where
        /// it is placed.
        #[serde(default)]
        path: Vec<PathPointData>,
        /// An animation in its `model`, which it plays in place of a `path`.
        clip: Option<Name>,
        /// The point that a `path` rotates it about, in metres from its position. Default:
        /// `[0, 0, 0]`.
        #[serde(default, deserialize_with = "vector")]
        #[schemars(with = "[f32; 3]")]
        pivot: Vec3,
        /// Seconds from one point to the next. Default: 2, or the length of the `clip`.
        time: Option<Positive>,
        /// Seconds that it waits at each point. Fighters' paths use a repeating mover only if it
        /// waits. Default: 0.
        wait: Option<NonNegative>,
        /// How its speed varies between two points. Default: `smooth`, or `linear` for a `clip` or
        /// a `loop`.
        ease: Option<Ease>,
        /// Makes it run by itself. Without this key, it goes to the end of its path when a step
        /// `open`s it, and back when one `shut`s it.
        repeat: Option<Repeat>,
        /// With `repeat`: the fraction of its cycle at which it starts. Default: 0.
        phase: Option<Fraction>,
        /// Without `repeat`: the seconds that it takes to shut. Default: as long as it takes to open.
        shut_time: Option<Positive>,
        /// Whether it starts open: at the end of its path or, with `repeat`, running. Default:
        /// true with `repeat`, and otherwise false.
        open: Option<bool>,
        /// What it stops. Default: everything.
        blocks: Option<Vec<Blockable>>,
        /// Damage to each fighter that it touches while it moves, at most once a second.
        damage: Option<DamageData>,
        /// The damage that it deals, twice a second, to a fighter that it has pinned. It waits
        /// until the fighter is dead or has got out. Default: it only waits.
        crush: Option<Positive>,
        /// The sound and effect that play when it is opened or, with `repeat`, at the start of each
        /// journey along its path.
        #[serde(default)]
        opens: FeedbackData,
        /// The sound and effect that play when it is shut or, with `repeat`, at the start of each
        /// journey back.
        #[serde(default)]
        shuts: FeedbackData,
    }
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Path point")]
struct PathPointData {
    /// Metres from where the mover is placed, along its own axes.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// Degrees about the mover's own `[x, y, z]` axes, around its `pivot`. 360 is a whole turn.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    rotation: Vec3,
    /// Seconds from the point before to this one. Default: the mover's `time`.
    time: Option<Positive>,
    /// Seconds that it waits here. Default: the mover's `wait`.
    wait: Option<NonNegative>,
}

impl MoverData {
    fn mistake(&self) -> Option<String> {
        let (first, last) = (self.points()[0], self.path.last().copied().unwrap_or_default());
        let turns = (last.rotation - first.rotation) / 360.0;
        let is_closed = last.position.abs_diff_eq(first.position, 1e-3)
            && turns.abs_diff_eq(turns.round(), 1e-4);
        let repeats = self.repeat.is_some();
        let mistakes = [
            (
                self.path.is_empty() && self.clip.is_none(),
                "this does not move; give it a `path` or a `clip`, or make it one of the `pieces`",
            ),
            (
                !self.path.is_empty() && self.clip.is_some(),
                "this has both a `path` and a `clip`; keep one",
            ),
            (
                self.clip.is_some() && self.pivot != Vec3::ZERO,
                "a clip has its own pivots; remove `pivot`",
            ),
            (
                self.path.len() > 1 && first.time.is_some(),
                "nothing leads to the first point; move its `time` to the second",
            ),
            (
                self.repeat == Some(Repeat::Loop) && !is_closed,
                "a loop must end where it starts; add that point to `path`, or use `back_and_forth`",
            ),
            (
                !repeats && self.phase.is_some(),
                "only a mover that repeats has a `phase`; remove it, or add `repeat`",
            ),
            (
                !repeats && self.wait.is_some() && self.path.len() < 3,
                "this stays at each end until a step moves it; remove `wait`, or add `repeat`",
            ),
            (
                repeats && self.shut_time.is_some(),
                "a mover that repeats shuts by finishing its cycle; remove `shut_time`",
            ),
        ];
        let too_long = (self.path.len() > MAX_PATH_POINTS)
            .then(|| format!("a `path` has at most {MAX_PATH_POINTS} points"));
        mistakes
            .into_iter()
            .find(|(is_made, _)| *is_made)
            .map(|(_, message)| message.into())
            .or(too_long)
    }

    fn points(&self) -> Vec<PathPointData> {
        let implied = 2usize.saturating_sub(self.path.len());
        std::iter::repeat_n(PathPointData::default(), implied)
            .chain(self.path.iter().copied())
            .collect()
    }

    fn schedule(&self, default_seconds: f32) -> Schedule {
        let timing = |point: &PathPointData| PointTiming {
            travel: (ticks(point.time.or(self.time).map_or(default_seconds, |time| time.0)) as f32)
                .at_least(1.0),
            wait: ticks(point.wait.or(self.wait).map_or(0.0, |wait| wait.0)) as f32,
        };
        let is_steady = self.clip.is_some() || self.repeat == Some(Repeat::Loop);
        Schedule::new(
            &self.points().iter().map(timing).collect::<Vec<_>>(),
            self.repeat,
            self.ease.unwrap_or(if is_steady { Ease::Linear } else { Ease::Smooth }),
            self.shut_time.map(|time| ticks(time.0) as f32),
            self.phase.map_or(0.0, |phase| phase.0),
        )
    }
}

impl LevelCompiler<'_, '_> {
    pub(super) fn mover(
        &mut self,
        name: &Name,
        spanned: &Spanned<MoverData>,
        shapes: &mut Shapes,
    ) -> Option<Mover> {
        let (data, table) = (spanned.get_ref(), spanned.span());
        let (keys, loader) = (data.piece_keys(), &mut self.context.loader);
        let shape = shapes.compile(loader, table.clone(), &keys)?;
        let placement = keys.placement(loader, table.clone(), self.markers)?;
        if let Some(message) = data.mistake() {
            loader.error_in(table, message);
            return None;
        }
        let collider = ModelCollider::load(loader, &shape.model)?;
        let (motion, seconds) = self.motion(data, &shape.model, table.clone())?;
        let schedule = data.schedule(seconds);
        if schedule.duration() > ticks(MAX_CYCLE_HOURS * 3600.0) as f32 {
            let message = format!(
                "a mover's path takes at most {MAX_CYCLE_HOURS} hours; lower `time` or `wait`"
            );
            self.context.loader.error_in(table, message);
            return None;
        }
        // Nobody swings it, so there is nobody to parry.
        let hazard = Damage { melee: false, ..Damage::default() };
        Some(Mover {
            name: name.get_ref().clone(),
            placement,
            body: MoverBody::Piece {
                scale: Affine3A::from_scale(keys.scale() * shape.size),
                model: shape.model,
                roles: shape.roles,
                collider,
            },
            motion,
            swept_bounds: Bounds::EMPTY,
            stays_in_place: false,
            is_worked_by_rule: false,
            starts_open: data.open.unwrap_or(data.repeat.is_some()),
            schedule,
            layers: data.blocks.as_deref().map_or(Layers::ALL, Blockable::layers),
            damage: data.damage.as_ref().map(|damage| damage.merge_over(hazard, self.context)),
            crush: data.crush.map(|amount| amount.0),
            opens: data.opens.resolve(self.context),
            shuts: data.shuts.resolve(self.context),
        })
    }

    /// The motion, and the seconds that each part of it takes by default.
    fn motion(
        &mut self,
        data: &MoverData,
        model: &Model,
        table: Range<usize>,
    ) -> Option<(MoverMotion, f32)> {
        let Some(name) = &data.clip else {
            let point = |point: PathPointData| PathPoint {
                position: point.position,
                degrees: point.rotation,
            };
            let points = data.points().into_iter().map(point).collect();
            return Some((MoverMotion::Path { points, pivot: data.pivot }, DEFAULT_SECONDS));
        };
        let names = model.clips.iter().map(|clip| &clip.name);
        let clip = names.clone().position(|clip| clip == name.get_ref());
        let clip = self
            .context
            .loader
            .report(name, clip.ok_or_else(|| unknown_name("clip", name.get_ref(), names)))?;
        if model.parts.iter().any(|part| part.skin.is_some()) {
            let message = "the skinned parts of this model collide where they rest, whatever the clip does; parent a `collision…` mesh to each bone";
            self.context.loader.warn(table, message);
        }
        Some((MoverMotion::Clip(clip), model.clips[clip].duration))
    }
}
