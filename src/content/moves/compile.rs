//! Checks a move as written against the character and weapon that will play it.

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::entry::{EntryData, Frames};
use super::{Aim, Entry, Face, Move, Timeline, When};
use crate::anim::time::{Flicks, TICK, ticks};
use crate::content::character::{Clips, Rig};
use crate::content::damage::Rehit;
use crate::content::data::Name;
use crate::content::data::values::{Named, NonNegative, OneOrMany, Positive};
use crate::content::input::Rank;
use crate::content::library::Library;
use crate::content::weapon::Tracer;
use crate::content::{Id, Skill, unknown_name};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveData {
    /// Without one, the clip has the move's name.
    clip: Option<Name>,
    fps: Option<Positive>,
    input: Option<Spanned<OneOrMany<String>>>,
    double_tap: Option<Name>,
    #[serde(default)]
    chain: Named<Name>,
    pub group: Option<String>,
    #[serde(default)]
    when: When,
    root_motion: Option<bool>,
    #[serde(default)]
    root_lift: bool,
    #[serde(default)]
    upper_body: bool,
    #[serde(default)]
    until_landing: bool,
    then: Option<Name>,
    speed: Option<Positive>,
    travel: Option<f32>,
    gravity: Option<f32>,
    blend_in: Option<NonNegative>,
    blend_out: Option<NonNegative>,
    #[serde(default)]
    cost: NonNegative,
    #[serde(default)]
    cooldown: NonNegative,
    skill: Option<Name>,
    face: Option<Face>,
    #[serde(default)]
    aim: AimData,
    #[serde(default)]
    timeline: Vec<Spanned<EntryData>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AimData {
    angle: Option<NonNegative>,
    turn: Option<NonNegative>,
    distance: Option<NonNegative>,
    stretch: Option<NonNegative>,
    stop: Option<NonNegative>,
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
    pub moves: Vec<&'a str>,
    /// With any of the character's weapons. A chain or a cancel passes over those not in hand.
    pub all_moves: &'a [&'a str],
    pub groups: Vec<&'a str>,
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
                if !self.moves.contains(&action) {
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
        self.library.loader.refer("move", name, &self.moves)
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
            pattern.zip(workshop.library.loader.refer("move", next, workshop.all_moves))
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
            workshop
                .error(name.span(), format!("{keys} shape root motion; set `root_motion = true`"));
        }
        let aim = self.aim.over(workshop.aim);
        if self.upper_body && workshop.rig.upper_body.is_none() {
            let remedy = "name the joint where it starts in the character's `upper_body`";
            workshop.error(name.span(), format!("this move plays on the upper body; {remedy}"));
        }
        if (self.root_motion == Some(true) || self.root_lift || self.travel.is_some())
            && !motion.has_root()
        {
            let remedy = "name the joint that travels in the character's `root_joint`";
            workshop.error(name.span(), format!("this move has root motion; {remedy}"));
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
            place: workshop.library.loader.problem(name.span(), ""),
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
        if entries.len() > Timeline::MOST_ENTRIES {
            let most = Timeline::MOST_ENTRIES;
            workshop.error(
                name.span(),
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
