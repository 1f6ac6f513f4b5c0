//! Controls the player for `--move`: it walks up to the nearest enemy and performs one move.

use glam::Vec3Swizzles;

use crate::content::input::Buttons;
use crate::content::moves::{Move, MoveRequirement};
use crate::content::{Id, unknown_name};
use crate::math::time::TICKS_PER_SECOND;
use crate::math::{FloatOps, yaw_direction, yaw_of};
use crate::sim::{ButtonEdge, EventKind, Intent, Sim, ViewAngles};

const TIMEOUT_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// Skills and weapons with sights lock on first. After this tick, the move is tried without a lock.
const LOCK_ON_TIMEOUT_TICKS: u32 = TIMEOUT_TICKS / 2;
/// Distances are in metres from the enemy's capsule. This one limits shots and other long attacks.
const MAX_ATTACK_DISTANCE: f32 = 3.0;
/// The player gets this close for a move in the air, and never needs to get closer.
const MIN_DISTANCE: f32 = 0.6;
/// A player too wide to get that close stops with this much room between the two capsules.
const MIN_CLEARANCE: f32 = 0.1;
const MAX_SKILL_DISTANCE: f32 = 7.0;
/// How many ticks to keep capturing after a skill's move ends.
const SKILL_TAIL_TICKS: u32 = 70;

pub struct MoveDemo {
    action: Id<Move>,
    has_started: bool,
    /// Roughly how long the move lasts.
    pub ticks: u32,
    /// The camera angle round the player that shows the move best, in degrees.
    pub orbit: i32,
}

impl MoveDemo {
    pub fn new(sim: &Sim, name: &str) -> Result<Self, String> {
        let (fighters, content) = (sim.fighters(), sim.content());
        let player = fighters.get(sim.first_player()).ok_or("there is no player")?;
        let moves = player.character.movesets().flat_map(|moveset| moveset.moves.iter());
        let found = moves.clone().find(|(id, _)| content.name(*id) == name);
        let (action, definition) = found
            .ok_or_else(|| unknown_name("move", name, moves.map(|(id, _)| content.name(id))))?;
        if definition.when == MoveRequirement::Riposte {
            return Err(format!(
                "`{name}` needs an exposed enemy; capture it from the bot's fight or a replay"
            ));
        }
        let seconds = definition.timeline.seconds_between(0, definition.duration());
        let tail_ticks = definition
            .skill
            .as_ref()
            .map_or(8, |skill| skill.cast_time.min(TIMEOUT_TICKS) + SKILL_TAIL_TICKS);
        Ok(Self {
            orbit: if definition.skill.is_some() { 22 } else { 70 },
            action,
            has_started: false,
            ticks: ((seconds * TICKS_PER_SECOND as f32) as u32).min(TIMEOUT_TICKS) + tail_ticks,
        })
    }

    pub fn has_started(&mut self, sim: &Sim) -> bool {
        let mut events =
            sim.report().events.iter().filter(|event| event.fighter == sim.first_player());
        self.has_started |= events.any(|event| event.kind == EventKind::MoveStarted(self.action));
        self.has_started
    }

    pub fn intent(&self, sim: &Sim) -> Result<Intent, String> {
        let fighters = sim.fighters();
        let player = fighters.get(sim.first_player()).ok_or("there is no player")?;
        let mut intent = Intent { view: player.controls.intent.view, ..Intent::default() };
        if self.has_started {
            return Ok(intent);
        }
        if sim.tick() > TIMEOUT_TICKS {
            return Err("the move never became possible; it may need a weapon switch that this character lacks, more stamina, or a level where nothing attacks the player".into());
        }
        let Some(definition) = player.moveset.moves.get(self.action) else {
            let switch =
                player.moveset.moves.iter().find(|(_, definition)| definition.switches_weapon());
            intent.request = switch.map(|(id, _)| id).filter(|_| player.playing().is_none());
            return Ok(intent);
        };
        let position = player.body.now.position;
        let enemies =
            fighters.iter().filter(|other| other.vitals.is_alive() && other.is_hostile_to(&player));
        let gaps = enemies.map(|enemy| {
            let offset = enemy.body.now.position - position;
            (yaw_of(offset), offset.xz().length() - enemy.character.body.radius.0)
        });
        let (yaw, gap) =
            gaps.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((player.body.now.yaw, 0.0));
        intent.view = ViewAngles::new(yaw, ViewAngles::RESTING_PITCH);
        let wanted_gap = if definition.when == MoveRequirement::Air {
            MIN_DISTANCE
        } else if definition.skill.is_some() {
            definition.reach().at_most(MAX_SKILL_DISTANCE)
        } else {
            (definition.reach() - definition.aim.stretch).at_most(MAX_ATTACK_DISTANCE)
        };
        let nearest = MIN_DISTANCE.at_least(player.character.body.radius.0 + MIN_CLEARANCE);
        if gap > wanted_gap.at_least(nearest) {
            intent.steer(yaw_direction(yaw) * 0.6, yaw);
        } else if (definition.skill.is_some() || player.moveset.has_sights)
            && player.lock.target.is_none()
            && sim.tick() < LOCK_ON_TIMEOUT_TICKS
        {
            intent
                .edges
                .extend([ButtonEdge::Down(Buttons::LOCK_ON), ButtonEdge::Up(Buttons::LOCK_ON)]);
        } else if definition.when == MoveRequirement::Air && player.body.is_grounded {
            intent.request = player.moveset.jump().map(|(id, _)| id);
        } else if player.body.velocity.xz().length() < 0.1 && player.body.velocity.y <= 5.0 {
            intent.request = Some(self.action);
            let held = definition.held_input().map(|input| input.last_buttons());
            intent.edges.extend(held.unwrap_or_default().each().map(ButtonEdge::Down));
        }
        Ok(intent)
    }
}
