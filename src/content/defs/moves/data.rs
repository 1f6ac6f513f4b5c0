//! A move as it is written in a file, and how it is compiled for one character and weapon.

use schemars::JsonSchema;
use serde::Deserialize;

use super::aim::{Aim, AimData};
use super::compiler::MoveCompiler;
use super::entry::{EntryData, FrameClock};
use super::pairing::PairData;
use super::timeline::{Timeline, TimelineEntry};
use super::{Move, MoveRequirement, StartFacing};
use crate::content::data::values::{NamedTable, NonNegative, OneOrMany, Positive};
use crate::content::data::{Name, Spanned};
use crate::content::defs::rig::Rig;
use crate::content::input::{InputPattern, InputPriority};
use crate::content::rulebook::{CostData, RuleList, Scope, WithActions};
use crate::content::scripting::Amount;
use crate::math::time::{Flicks, TICK, ticks};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Move")]
pub struct MoveData {
    /// The animation clip that the move plays. Default: the move's name.
    clip: Option<Name>,
    /// The frame rate that its timeline's frame numbers use. Default: the character's.
    fps: Option<Positive>,
    /// The input that starts the move, or a list of inputs. With `hold`, the move repeats while its
    /// buttons are down.
    input: Option<Spanned<OneOrMany<String>>>,
    /// A direction that starts the move when it is tapped twice, if `double_tap_dodge` is on.
    double_tap: Option<Name>,
    /// Follow-up moves, as `{ INPUT = "move" }`. They are tried before other presses. A follow-up
    /// that the held weapon lacks is skipped.
    #[serde(default)]
    chain: NamedTable<Name>,
    /// A group name that `cancel` windows can refer to. The moves of a group share their cooldown.
    pub group: Option<String>,
    /// The state that the fighter must be in for input to start the move. Default: `ground`.
    #[serde(default)]
    when: MoveRequirement,
    /// Whether the clip's root motion moves the fighter, sliding along walls and climbing stairs.
    /// Default: true, unless `upper_body`.
    root_motion: Option<bool>,
    /// Whether the root's vertical motion also moves the fighter, with gravity added. Otherwise it
    /// only affects the pose.
    #[serde(default)]
    root_lift: bool,
    /// Whether the move plays only on the upper body, so that the legs keep walking.
    #[serde(default)]
    upper_body: bool,
    /// Whether the move ends on landing, once any `leap` has happened. It holds its last frame
    /// until then.
    #[serde(default)]
    until_landing: bool,
    /// A move that starts automatically when this one ends.
    then: Option<Name>,
    /// The playback speed, which applies to the animation, the timeline and the root motion.
    /// Default: 1.
    speed: Option<Positive>,
    /// A multiplier for the root motion. Default: 1.
    travel: Option<f32>,
    /// A multiplier for gravity during the move. Default: 1.
    gravity: Option<f32>,
    /// The blend-in time, in seconds. Default: the length of two frames.
    blend_in: Option<NonNegative>,
    /// The blend-out time, in seconds. Default: 0.15.
    blend_out: Option<NonNegative>,
    /// A condition that must be true for input or the AI to start the move. `other` is its target.
    #[serde(rename = "if")]
    condition: Option<Name>,
    /// What it costs, by counter or item, as in `{ flasks = 1 }`. A plain number is stamina.
    cost: Option<Spanned<CostData>>,
    /// Seconds after the move ends before it can start again.
    #[serde(default)]
    cooldown: NonNegative,
    /// A skill that is cast when the move starts.
    skill: Option<Name>,
    /// Makes it a paired move, such as a throw or a finisher, which seizes a victim.
    pair: Option<PairData>,
    /// For the victim's move of a pair: the hook (socket) or joint by which it is held. Default: the
    /// middle of its chest.
    held_at: Option<Name>,
    /// Which way the fighter turns when the move starts. Default: `target` if it strikes or seizes,
    /// else `ahead`.
    face: Option<StartFacing>,
    /// How the move picks a target, turns to it and closes the distance (soft lock and motion
    /// warping). It overrides keys of the weapon's `aim`.
    #[serde(default)]
    aim: AimData,
    /// The move's instants and windows, such as active frames and i-frames. There can be up to 64
    /// entries.
    #[serde(default)]
    timeline: Vec<Spanned<WithActions<EntryData>>>,
    /// Rules for the move's own hits, and for what happens while it plays.
    #[serde(default)]
    rules: RuleList,
}

impl MoveData {
    pub fn compile(&self, name: &Name, compiler: &mut MoveCompiler) -> Option<Move> {
        let input_texts = self.input.iter().flat_map(OneOrMany::names);
        let mut inputs: Vec<_> =
            input_texts.filter_map(|text| compiler.context.pattern(&text)).collect();
        inputs.extend(self.double_tap.as_ref().and_then(|tap| compiler.context.double_tap(tap)));
        let link = |(input, next): &(Name, Name)| {
            let pattern = compiler.context.pattern(input);
            if pattern.as_ref().is_some_and(|pattern| pattern.priority == InputPriority::Hold) {
                compiler.error(
                    input.span(),
                    "a chain cannot use a hold; give the move this `input`, and name it in a `cancel`",
                );
            }
            pattern.zip(compiler.context.loader.resolve_in_set("move", next, compiler.all_moves))
        };
        let chain = self.chain.0.iter().filter_map(link).collect();
        let then = self.then.as_ref().and_then(|next| compiler.find_move(next));

        let motion = compiler.clips.find(compiler.context, self.clip.as_ref().unwrap_or(name))?;
        let motion =
            if self.root_lift { compiler.clips.with_vertical_travel(&motion) } else { motion };
        let root_motion = self.root_motion.unwrap_or(!self.upper_body);
        let adjusts_travel = self.root_lift || self.travel.is_some() || self.aim.adjusts_travel();
        if adjusts_travel && !root_motion {
            let keys = "`travel`, `root_lift` and the aim's `stretch` and `stop`";
            let message = format!("{keys} only affect root motion; set `root_motion = true`");
            let off = if self.root_motion.is_some() { "root_motion" } else { "upper_body" };
            let causes = ["travel", "root_lift", "aim.stretch", "aim.stop", off];
            compiler.error_at_keys(name, &causes, message);
        }
        let aim = self.aim.merge_over(compiler.aim, compiler.scale);
        if self.upper_body && compiler.rig.upper_body.is_none() {
            let fix = "name the joint where it starts in the character's `upper_body`";
            let message = format!("this move plays on the upper body; {fix}");
            compiler.error_at_keys(name, &["upper_body"], message);
        }
        if (self.root_motion == Some(true) || self.root_lift || self.travel.is_some())
            && !motion.has_root()
        {
            let fix = "name the joint that travels in the character's `root_joint`";
            let message = format!("this move has root motion; {fix}");
            compiler.error_at_keys(name, &["root_motion", "root_lift", "travel"], message);
        }
        let fps = self.fps.map_or(compiler.fps, |fps| fps.0);
        let timeline = self.timeline(name, compiler, fps, motion.clip.duration);
        let skill = self.skill.as_ref().and_then(|name| compiler.skill(name));
        let is_attack = timeline.first_attack_time().is_some() || self.pair.is_some();
        self.check_pairing(name, &timeline, &inputs, compiler);
        let pair = self.pair.as_ref().and_then(|pair| pair.compile(compiler));
        let held_at = self.held_at.as_ref();
        let held_at =
            held_at.and_then(|hook| Rig::hook(compiler.context, &compiler.rig.hierarchy, hook));
        let cost =
            self.cost.as_ref().map(|cost| compiler.context.cost(cost.span(), cost.get_ref()));
        let (mut other_costs, mut cost) = (cost.unwrap_or_default(), 0.0);
        let (stamina, id) = (
            compiler.context.loader.names.intern("stamina"),
            compiler.context.loader.names.intern(name.get_ref()),
        );
        other_costs.0.retain(|entry| match *entry {
            (resource, Amount::Constant(amount)) if resource == stamina => {
                cost = amount;
                false
            }
            _ => true,
        });
        Some(Move {
            condition: self.condition.as_ref().and_then(|text| compiler.context.condition(text)),
            rules: compiler
                .context
                .rule_set(&self.rules, Scope::Move(id, skill.as_ref().map(|skill| skill.id))),
            motion,
            fps,
            timeline,
            inputs,
            chain,
            group: self.group.as_ref().map(|group| compiler.context.loader.names.intern(group)),
            when: self.when,
            root_motion,
            upper_body: self.upper_body,
            until_landing: self.until_landing,
            then,
            blend_in: self.blend_in.map_or(2.0 / fps, |seconds| seconds.0),
            blend_out: self.blend_out.map_or(0.15, |seconds| seconds.0),
            cost,
            other_costs,
            cooldown: ticks(self.cooldown.0),
            skill,
            pair,
            held_at,
            face: self.face.unwrap_or(if is_attack {
                StartFacing::Target
            } else {
                StartFacing::Ahead
            }),
            aim: Aim { stretch: if root_motion { aim.stretch } else { 0.0 }, ..aim },
            span: name.span(),
            scale: compiler.scale,
            wind_up_travel: Default::default(),
            blows: Default::default(),
        })
    }

    fn check_pairing(
        &self,
        name: &Name,
        timeline: &Timeline,
        inputs: &[InputPattern],
        compiler: &mut MoveCompiler,
    ) {
        let acts_on_victim = |entry: &TimelineEntry| {
            entry.hit.is_some() || entry.release.is_some() || entry.escape.is_some()
        };
        let release = timeline
            .entries
            .iter()
            .position(|entry| entry.release.is_some() && entry.condition.is_none());
        let later = release.map_or(&[][..], |index| &timeline.entries[index + 1..]);
        let repeats = inputs.iter().any(|input| input.priority == InputPriority::Hold);
        let (keys, message): (&[&str], _) = match self.pair {
            None if timeline.entries.iter().any(acts_on_victim) => (
                &["timeline"],
                "`hit`, `release` and `escape` act on a seized victim; give the move a `pair`",
            ),
            Some(_) if later.iter().any(acts_on_victim) => (
                &["timeline"],
                "an entry after `release` has no victim to act on; move it earlier, or into the same entry",
            ),
            Some(_) if repeats || self.until_landing || self.skill.is_some() => (
                &["pair", "input", "until_landing", "skill"],
                "a paired move lasts as long as its clip; remove its `hold` input, `until_landing` or `skill`",
            ),
            _ => return,
        };
        compiler.error_at_keys(name, keys, message);
    }

    fn timeline(
        &self,
        name: &Name,
        compiler: &mut MoveCompiler,
        fps: f32,
        seconds: f32,
    ) -> Timeline {
        // Files store times as floats. Rounding recovers the whole number of frames that was
        // intended.
        let frame_count = (f64::from(seconds) * f64::from(fps) * 1000.0).round() / 1000.0;
        let frames = FrameClock { fps, duration: FrameClock::time(fps, frame_count).max(TICK) };
        let throughout = |gravity| TimelineEntry {
            to: Some(Flicks::MAX),
            gravity: Some(gravity),
            ..TimelineEntry::default()
        };
        let mut entries: Vec<TimelineEntry> = self.gravity.map(throughout).into_iter().collect();
        for entry in &self.timeline {
            let WithActions { keys, actions } = entry.get_ref();
            entries.extend(keys.compile(actions, compiler, entry.span(), frames));
        }
        if entries.len() > Timeline::MAX_ENTRIES {
            let max = Timeline::MAX_ENTRIES;
            compiler.error_at_keys(
                name,
                &["timeline"],
                format!("a timeline holds at most {max} entries; split the move with `then`"),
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
