//! Checks a move as written against the character and weapon that will play it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::entry::{EntryData, Frames};
use super::{Aim, Entry, Face, Move, Timeline, When};
use crate::content::character::{Clips, Rig};
use crate::content::context::Library;
use crate::content::damage::Rehit;
use crate::content::data::values::{Named, NonNegative, OneOrMany, Positive};
use crate::content::data::{Name, Spanned};
use crate::content::input::Rank;
use crate::content::weapon::Tracer;
use crate::content::{Id, Skill, unknown_name};
use crate::math::time::{Flicks, TICK, ticks};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Move")]
pub struct MoveData {
    /// The character's clip that it plays. Default: the move's name.
    clip: Option<Name>,
    /// The rate at which its timeline counts frames. Default: the character's.
    fps: Option<Positive>,
    /// What starts it: one input, or a list. With `hold`, the move repeats while its buttons are
    /// down.
    input: Option<Spanned<OneOrMany<String>>>,
    /// A direction that starts it when tapped twice, if `double_tap_dodge` is on.
    double_tap: Option<Name>,
    /// Follow-ups, as `{ INPUT = "move" }`. They are tried before other presses. One that the held
    /// weapon lacks is passed over.
    #[serde(default)]
    chain: Named<Name>,
    /// A name for cancel windows. A group shares its cooldown.
    pub group: Option<String>,
    /// Where the fighter must be for input to start it. Default: `ground`.
    #[serde(default)]
    when: When,
    /// Whether the clip's travel moves the fighter, sliding along walls and up stairs.
    /// Default: true, unless `upper_body`.
    root_motion: Option<bool>,
    /// Whether the root's rise and fall move the fighter too, with gravity on top. Otherwise they
    /// stay in the pose.
    #[serde(default)]
    root_lift: bool,
    /// Whether the legs go on walking.
    #[serde(default)]
    upper_body: bool,
    /// It ends on touching the ground, once any `leap` is past, and waits on its last frame until
    /// then.
    #[serde(default)]
    until_landing: bool,
    /// A move that follows by itself.
    then: Option<Name>,
    /// Retimes the pose, the timeline and the root motion together. Default: 1.
    speed: Option<Positive>,
    /// Scales the root motion. Default: 1.
    travel: Option<f32>,
    /// Scales gravity. Default: 1.
    gravity: Option<f32>,
    /// Seconds over which it fades in. Default: as long as two frames.
    blend_in: Option<NonNegative>,
    /// Seconds over which it fades out. Default: 0.15.
    blend_out: Option<NonNegative>,
    /// The stamina that it takes.
    #[serde(default)]
    cost: NonNegative,
    /// Seconds from its end until it can start again.
    #[serde(default)]
    cooldown: NonNegative,
    /// A skill that starting it casts.
    skill: Option<Name>,
    /// Which way the fighter turns as it starts. Default: `target` if it strikes, else `ahead`.
    face: Option<Face>,
    /// How it picks a foe, turns to it and closes in. Laid over the weapon's.
    #[serde(default)]
    aim: AimData,
    /// What happens on which frames: up to 64 entries.
    #[serde(default)]
    timeline: Vec<Spanned<EntryData>>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Aim")]
pub struct AimData {
    /// The most that it bends to either side, in degrees. Default: 60.
    angle: Option<NonNegative>,
    /// Degrees a second. A low rate makes an attack easy to step round. Default: 1080.
    turn: Option<NonNegative>,
    /// Metres from the foe's skin at which the blow lands best. Default: 0.9.
    distance: Option<NonNegative>,
    /// Metres that it may add to its wind-up, or take off, to get to `distance`. Default: 0.
    stretch: Option<NonNegative>,
    /// It travels no nearer than this many metres. Default: 0.
    stop: Option<NonNegative>,
    /// Metres within which a foe is picked without a lock. Default: 4, or its reach if longer.
    range: Option<NonNegative>,
}

impl AimData {
    fn over(self, weapon: Self) -> Aim {
        let pick =
            |own: Option<NonNegative>, shared, default| own.or(shared).map_or(default, |v| v.0);
        Aim {
            angle: pick(self.angle, weapon.angle, 60.0).to_radians(),
            turn: pick(self.turn, weapon.turn, 1080.0).to_radians(),
            distance: pick(self.distance, weapon.distance, 0.9),
            stretch: pick(self.stretch, weapon.stretch, 0.0),
            stop: pick(self.stop, weapon.stop, 0.0),
            range: pick(self.range, weapon.range, 4.0),
        }
    }
}

/// All that the moves of one character, holding one weapon, may refer to.
pub struct Workshop<'a, 'b> {
    pub library: &'a mut Library<'b>,
    pub rig: &'a Rig,
    pub clips: &'a mut Clips,
    pub moves: BTreeSet<&'a str>,
    /// With any of the character's weapons. A chain or a cancel passes over those not in hand.
    pub all_moves: &'a BTreeSet<&'a str>,
    pub groups: BTreeSet<&'a str>,
    pub main_tracer: Option<Tracer>,
    pub tracers: Vec<(&'a str, Tracer)>,
    pub rehit: Rehit,
    pub aim: AimData,
    pub fps: f32,
}

impl Workshop<'_, '_> {
    pub fn error(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.library.loader.error(span, message);
    }

    /// Reports an error at those of a move's `keys` that cause it.
    pub fn error_at_keys(&mut self, name: &Name, keys: &[&str], message: impl Into<String>) {
        self.error(self.library.loader.locate(name.span(), keys), message);
    }

    pub(super) fn tracer(&mut self, name: &Name) -> Option<Tracer> {
        let known: Vec<&str> = self.tracers.iter().map(|(name, _)| *name).collect();
        let index = self.library.loader.choose("tracer", name, &known)?;
        Some(self.tracers[index].1.clone())
    }

    /// Skills are shared between characters, so what they ask of this one is checked here.
    fn skill(&mut self, name: &Name) -> Option<Arc<Skill>> {
        let id = self.library.loader.refer_in("skills", "skill", name)?;
        let skill = self.library.skills.get(id)?.clone();
        for section in &skill.sections {
            if let Some(action) = section.action {
                let action = self.library.loader.names.text(action);
                if !self.moves.contains(action) {
                    let unknown = unknown_name("move", action, &self.moves);
                    self.error(
                        name.span(),
                        format!("this skill has a section that plays {unknown}"),
                    );
                }
            }
            let composer = &section.composer;
            let anchor = if composer.reverse { &composer.fly_end } else { &composer.fly_start };
            if let Some(hook) =
                anchor.hook.as_ref().filter(|_| anchor.find(&self.rig.figure).is_none())
            {
                let remedy = "mend the name, or say which `hanger` it is on";
                let message = format!("this skill needs a hook `{hook}` on its caster; {remedy}");
                self.library.loader.warn(name.span(), message);
            }
        }
        Some(skill)
    }

    pub fn refer(&mut self, name: &Name) -> Option<Id<Move>> {
        self.library.loader.refer_among("move", name, &self.moves)
    }
}

impl MoveData {
    pub fn compile(&self, name: &Name, workshop: &mut Workshop) -> Option<Move> {
        let written = self.input.iter().flat_map(OneOrMany::names);
        let mut inputs: Vec<_> =
            written.filter_map(|text| workshop.library.pattern(&text)).collect();
        inputs.extend(self.double_tap.as_ref().and_then(|tap| workshop.library.double_tap(tap)));
        let link = |(input, next): &(Name, Name)| {
            let pattern = workshop.library.pattern(input);
            if pattern.as_ref().is_some_and(|pattern| pattern.rank == Rank::Hold) {
                workshop.error(
                    input.span(),
                    "a chain takes presses; give the move this `input`, and name it in a `cancel`",
                );
            }
            pattern.zip(workshop.library.loader.refer_among("move", next, workshop.all_moves))
        };
        let chain = self.chain.0.iter().filter_map(link).collect();
        let then = self.then.as_ref().and_then(|next| workshop.refer(next));

        let motion = workshop.clips.find(workshop.library, self.clip.as_ref().unwrap_or(name))?;
        let motion = if self.root_lift { workshop.clips.lifted(&motion) } else { motion };
        let root_motion = self.root_motion.unwrap_or(!self.upper_body);
        let shapes_travel =
            self.root_lift || self.travel.is_some() || self.aim.stretch.or(self.aim.stop).is_some();
        if shapes_travel && !root_motion {
            let keys = "`travel`, `root_lift` and the aim's `stretch` and `stop`";
            let message = format!("{keys} shape root motion; set `root_motion = true`");
            let off = if self.root_motion.is_some() { "root_motion" } else { "upper_body" };
            let causes = ["travel", "root_lift", "aim.stretch", "aim.stop", off];
            workshop.error_at_keys(name, &causes, message);
        }
        let aim = self.aim.over(workshop.aim);
        if self.upper_body && workshop.rig.upper_body.is_none() {
            let remedy = "name the joint where it starts in the character's `upper_body`";
            let message = format!("this move plays on the upper body; {remedy}");
            workshop.error_at_keys(name, &["upper_body"], message);
        }
        if (self.root_motion == Some(true) || self.root_lift || self.travel.is_some())
            && !motion.has_root()
        {
            let remedy = "name the joint that travels in the character's `root_joint`";
            let message = format!("this move has root motion; {remedy}");
            workshop.error_at_keys(name, &["root_motion", "root_lift", "travel"], message);
        }
        let fps = self.fps.map_or(workshop.fps, |fps| fps.0);
        let timeline = self.timeline(name, workshop, fps, motion.clip.duration);
        let skill = self.skill.as_ref().and_then(|name| workshop.skill(name));
        let is_attack = timeline.first_blow().is_some();
        Some(Move {
            motion,
            fps,
            timeline,
            inputs,
            chain,
            group: self.group.as_ref().map(|group| workshop.library.loader.names.intern(group)),
            when: self.when,
            root_motion,
            upper_body: self.upper_body,
            until_landing: self.until_landing,
            then,
            blend_in: self.blend_in.map_or(2.0 / fps, |seconds| seconds.0),
            blend_out: self.blend_out.map_or(0.15, |seconds| seconds.0),
            cost: self.cost.0,
            cooldown: ticks(self.cooldown.0),
            skill,
            face: self.face.unwrap_or(if is_attack { Face::Target } else { Face::Ahead }),
            aim: Aim { stretch: if root_motion { aim.stretch } else { 0.0 }, ..aim },
            span: name.span(),
            wind_up_travel: Default::default(),
        })
    }

    fn timeline(&self, name: &Name, workshop: &mut Workshop, fps: f32, seconds: f32) -> Timeline {
        // Files hold times as floats; snapping brings back the whole frames that were meant.
        let frames_long = (f64::from(seconds) * f64::from(fps) * 1000.0).round() / 1000.0;
        let frames = Frames { fps, duration: Frames::time(fps, frames_long).max(TICK) };
        let throughout =
            |gravity| Entry { to: Some(Flicks::MAX), gravity: Some(gravity), ..Entry::default() };
        let mut entries: Vec<Entry> = self.gravity.map(throughout).into_iter().collect();
        for entry in &self.timeline {
            entries.extend(entry.get_ref().compile(workshop, entry.span(), frames));
        }
        if entries.len() > Timeline::MAX_ENTRIES {
            let most = Timeline::MAX_ENTRIES;
            workshop.error_at_keys(
                name,
                &["timeline"],
                format!("a timeline holds {most} entries; split the move with `then`"),
            );
        }
        entries.sort_by_key(|entry| entry.from);
        Timeline {
            duration: frames.duration,
            entries,
            speed: self.speed.map_or(1.0, |speed| speed.0),
            travel: self.travel.unwrap_or(1.0),
        }
    }
}
