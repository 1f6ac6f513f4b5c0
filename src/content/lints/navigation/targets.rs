//! The places in a level that the player must be able to get to.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::coordinates;
use crate::content::character::CharacterRole;
use crate::content::data::OutlineNode;
use crate::content::level::{LevelEnding, ReachArea, SpawnGroup};
use crate::content::moves::Move;
use crate::content::{Character, Content, Id, Level};
use crate::math::FloatOps;
use crate::physics::CollisionWorld;
use crate::physics::navmesh::{Agent, Goal};

/// An entry of a level's file. `step` is an index into its plot.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Player,
    OtherPlayer(usize),
    Fighters(usize),
    Spawn { step: usize, index: usize },
    Pickup { step: usize, index: usize },
    Checkpoint { step: usize },
    Area { step: usize },
    PatrolPoint { span: [usize; 2] },
}

pub struct Target {
    pub subject: Subject,
    pub name: String,
    pub position: Vec3,
    /// The box that the player's feet must get into.
    pub goal: Goal,
    /// The height of a body that is put exactly at `position`.
    pub body_height: Option<f32>,
    /// A body that may come to the player instead.
    pub walker: Option<Agent>,
    /// Whether it is a mistake if the two can never meet.
    pub must_meet: bool,
}

pub struct TargetFinder<'a> {
    pub content: &'a Content,
    pub level: &'a Level,
    pub collision: &'a CollisionWorld,
    pub player: &'a Character,
    pub agent: Agent,
}

impl Subject {
    pub fn locate(self, document: OutlineNode, step_count: usize) -> Range<usize> {
        let plot = |step: usize| match step.checked_sub(step_count) {
            None => item(document, "steps", step),
            Some(trigger) => item(document, "triggers", trigger),
        };
        let key = |node: OutlineNode<'_>, key| node.locate(&[key]);
        let place = |node: OutlineNode<'_>| node.locate(&["position", "marker"]);
        let span = match self {
            Self::Player => document.select("player").pop().map(place),
            Self::OtherPlayer(index) => item(document, "other_players", index).map(place),
            Self::Fighters(index) => item(document, "fighters", index).map(place),
            Self::Spawn { step, index } => {
                plot(step).and_then(|step| item(step, "spawn", index)).map(place)
            }
            Self::Pickup { step, index } => {
                plot(step).and_then(|step| item(step, "pickups", index)).map(place)
            }
            Self::Checkpoint { step } => plot(step).map(|step| key(step, "checkpoint")),
            Self::PatrolPoint { span: [start, end] } => Some(start..end),
            Self::Area { step } => plot(step).map(|step| key(step, "when.reach")),
        };
        // The fighters that are not in the level's own list come from its prefabs.
        span.unwrap_or_else(|| key(document, "pieces"))
    }
}

fn item<'a>(node: OutlineNode<'a>, list: &str, index: usize) -> Option<OutlineNode<'a>> {
    node.select(list).pop()?.children().nth(index)
}

/// The character's body, with the best jump that any of its weapons allows.
pub fn best_agent(content: &Content, character: &Character) -> Agent {
    let first = character.agent(character.moveset(None), &content.rules);
    let agents = character.movesets().map(|moveset| character.agent(moveset, &content.rules));
    agents.fold(first, |best, agent| if agent.jump_speed > best.jump_speed { agent } else { best })
}

/// Where a body that is put at a point comes to rest.
pub fn landing(collision: &CollisionWorld, point: Vec3) -> Vec3 {
    collision.ground_below(point + Vec3::Y * 0.3, 1e4).unwrap_or(point)
}

fn is_ranged(action: &Move) -> bool {
    action.skill.is_some()
        || action.timeline.entries.iter().any(|entry| entry.fire || entry.shoot.is_some())
}

/// The longest range at which a character's AI attacks.
#[derive(Clone, Copy, PartialEq)]
enum AttackRange {
    None,
    Melee,
    Ranged,
}

impl AttackRange {
    fn of(character: &Character) -> Self {
        let behaviour = &character.behaviour;
        let moves = character
            .movesets()
            .flat_map(|moveset| behaviour.moves().filter_map(|id| moveset.moves.get(id)));
        let attacks: Vec<_> = moves.filter(|action| action.is_attack()).collect();
        match attacks.iter().any(|action| is_ranged(action)) {
            _ if attacks.is_empty() || !behaviour.is_enabled || behaviour.sight <= 0.0 => {
                Self::None
            }
            true => Self::Ranged,
            false => Self::Melee,
        }
    }
}

impl TargetFinder<'_> {
    /// Goals come first, since only the first few findings are explained.
    pub fn all(&self) -> Vec<Target> {
        let mut targets = Vec::new();
        (0..self.level.plot.len()).for_each(|step| self.add_step(step, &mut targets));
        for (index, start) in self.level.other_players.iter().enumerate() {
            let character = start.character.and_then(|id| self.content.characters.get(id));
            let agent =
                character.map_or(self.agent, |character| best_agent(self.content, character));
            let (subject, name) =
                (Subject::OtherPlayer(index), format!("the start of player {}", index + 2));
            let target = self.start(subject, name, start.spawn.position, Vec2::ZERO, agent);
            targets.push(Target { walker: Some(agent), ..target });
        }
        self.add_fighters(&mut targets);
        targets
    }

    fn add_step(&self, step: usize, targets: &mut Vec<Target>) {
        let (plot_step, label) = (&self.level.plot[step], self.level.step_label(step));
        // An area that loses the level is a pit or the like, which no path leads into.
        let area = plot_step.when.reach.filter(|_| plot_step.end != Some(LevelEnding::Lost));
        if let Some(ReachArea { centre, size }) = area {
            let half_size = Vec3::new(size.x / 2.0, ReachArea::VERTICAL_TOLERANCE, size.y / 2.0);
            let name = format!("the area of {label}");
            targets.push(self.volume(Subject::Area { step }, name, centre, half_size));
        }
        for (index, &(id, position)) in plot_step.pickups.iter().enumerate() {
            let Some(pickup) = self.content.pickups.get(id) else { continue };
            let name = format!("the pickup `{}` of {label}", self.content.name(id));
            let subject = Subject::Pickup { step, index };
            targets.push(self.volume(subject, name, position, Vec3::splat(pickup.radius)));
        }
        if let Some((position, _)) = plot_step.checkpoint {
            let (subject, name) =
                (Subject::Checkpoint { step }, format!("the checkpoint of {label}"));
            targets.push(self.start(subject, name, position, Vec2::ZERO, self.agent));
        }
    }

    fn add_fighters(&self, targets: &mut Vec<Target>) {
        let level = self.level;
        let initial = level.fighters.iter().enumerate();
        let initial = initial.map(|(index, group)| (Subject::Fighters(index), 0, group));
        let later = level.plot.iter().enumerate().flat_map(|(step, plot_step)| {
            let from = plot_step.active_range.start + usize::from(step < level.step_count);
            let groups = plot_step.spawns.iter().enumerate();
            groups.map(move |(index, group)| (Subject::Spawn { step, index }, from, group))
        });
        let mut moves = self.player.movesets().flat_map(|moveset| moveset.moves.iter());
        let can_shoot = moves.any(|(_, action)| is_ranged(action));
        let (needs, mut known) = (RequiredKills::of(level), HashMap::new());
        for (subject, from, group) in initial.chain(later) {
            let character = self.content.characters.get(group.character);
            let Some(character) = character.filter(|it| it.role != CharacterRole::Prop) else {
                continue;
            };
            let (agent, threat) = *known.entry(group.character).or_insert_with(|| {
                (best_agent(self.content, character), AttackRange::of(character))
            });
            let (position, is_fixed) = (group.spawn.position, character.body.fixed);
            let name =
                format!("`{}` at {}", self.content.name(group.character), coordinates(position));
            let is_useless = threat == AttackRange::Melee && !is_fixed;
            let start = self.start(subject, name, position, group.area, agent);
            targets.push(Target {
                body_height: start.body_height.filter(|_| !is_fixed),
                walker: (character.behaviour.is_enabled && !is_fixed).then_some(agent),
                must_meet: group.spawn.faction.opposes(level.player.faction)
                    && character.modes.fly.is_none()
                    && (is_useless || !can_shoot && needs.must_beat(group, from)),
                ..start
            });
        }
    }

    /// A box that the player may also jump into.
    fn volume(&self, subject: Subject, name: String, position: Vec3, half_size: Vec3) -> Target {
        let Agent { speed, jump_speed, gravity, .. } = self.agent;
        let seconds = jump_speed / gravity.at_least(0.1);
        let is_in_air = position.y - landing(self.collision, position).y > half_size.y;
        let leap = Vec3::splat(if is_in_air { speed * seconds } else { 0.0 });
        let half_rise = jump_speed * seconds / 4.0;
        let goal = Goal {
            centre: position - Vec3::Y * half_rise,
            half_size: half_size + leap.with_y(half_rise),
        };
        Target { subject, name, position, goal, body_height: None, walker: None, must_meet: true }
    }

    /// The place where a body starts, which the player must be able to stand beside.
    fn start(&self, subject: Subject, name: String, at: Vec3, area: Vec2, agent: Agent) -> Target {
        let (position, capsule) = (landing(self.collision, at), self.agent.capsule);
        let half = area.abs() / 2.0 + capsule.radius + agent.capsule.radius;
        let half_size = Vec3::new(half.x, 0.6 * capsule.height, half.y);
        let body_height = (area == Vec2::ZERO).then_some(agent.capsule.height);
        let goal = Goal { centre: position, half_size };
        Target { subject, name, position, goal, body_height, walker: None, must_meet: true }
    }
}

/// The enemies that must be beaten for the level to be won.
struct RequiredKills {
    /// Every enemy that arrives before this many steps have run.
    all_before: usize,
    /// The characters whose health the plot waits for.
    characters: Vec<Id<Character>>,
}

impl RequiredKills {
    fn of(level: &Level) -> Self {
        let is_won_by_clearing = !level.has_scripted_win() && !level.endless;
        let all_before = if is_won_by_clearing { usize::MAX } else { 0 };
        let mut needs = Self { all_before, characters: Vec::new() };
        for (index, step) in level.plot.iter().enumerate() {
            let holds_up_plot =
                index < level.step_count || step.is_wave || step.end == Some(LevelEnding::Won);
            if holds_up_plot && step.when.or_after == u32::MAX {
                if step.when.foes == Some(0) {
                    needs.all_before = needs.all_before.max(step.active_range.end);
                }
                needs.characters.extend(step.when.health.and_then(|(character, _)| character));
            }
        }
        if level.practice { Self { all_before: 0, characters: Vec::new() } } else { needs }
    }

    fn must_beat(&self, group: &SpawnGroup, steps_run: usize) -> bool {
        steps_run < self.all_before || self.characters.contains(&group.character)
    }
}
