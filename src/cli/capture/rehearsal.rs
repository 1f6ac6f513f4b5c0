//! Plays the hero just well enough to show one move on the nearest foe.

use glam::Vec3Swizzles;

use crate::content::input::Buttons;
use crate::content::moves::{Move, When};
use crate::content::{Id, unknown_name};
use crate::math::time::TICKS_PER_SECOND;
use crate::math::{FloatOps, heading, yaw_of};
use crate::sim::{ButtonEdge, EventKind, Intent, Sim, ViewAngles};

const PATIENCE: u32 = 30 * TICKS_PER_SECOND;
/// The tick after which it gives up locking on, for a skill or a weapon with sights.
const LOCKING: u32 = PATIENCE / 2;
/// Metres from the foe's skin: for shots, for moves made in the air, and for skills.
const FARTHEST: f32 = 3.0;
const NEAREST: f32 = 0.6;
const CASTING: f32 = 7.0;
/// Ticks for which a skill is watched after its move.
const AFTERMATH: u32 = 70;

pub struct Rehearsal {
    action: Id<Move>,
    has_started: bool,
    /// About how long the move lasts.
    pub ticks: u32,
    /// Degrees round the player from which it shows best.
    pub orbit: i32,
}

impl Rehearsal {
    pub fn new(sim: &Sim, name: &str) -> Result<Self, String> {
        let (fighters, content) = (sim.fighters(), sim.content());
        let player = fighters.get(sim.player()).ok_or("there is no player")?;
        let moves = player.character.movesets().flat_map(|moveset| moveset.moves.iter());
        let found = moves.clone().find(|(id, _)| content.name(*id) == name);
        let (action, own) = found
            .ok_or_else(|| unknown_name("move", name, moves.map(|(id, _)| content.name(id))))?;
        if own.when == When::Riposte {
            return Err(format!(
                "`{name}` needs an exposed foe; capture it from the bot's fight or a replay"
            ));
        }
        let seconds = own.timeline.seconds_between(0, own.duration());
        let aftermath =
            own.skill.as_ref().map_or(8, |skill| skill.cast_time.min(PATIENCE) + AFTERMATH);
        Ok(Self {
            orbit: if own.skill.is_some() { 22 } else { 70 },
            action,
            has_started: false,
            ticks: ((seconds * TICKS_PER_SECOND as f32) as u32).min(PATIENCE) + aftermath,
        })
    }

    pub fn has_started(&mut self, sim: &Sim) -> bool {
        let mut events = sim.report().events.iter().filter(|event| event.fighter == sim.player());
        self.has_started |= events.any(|event| event.kind == EventKind::MoveStarted(self.action));
        self.has_started
    }

    pub fn intent(&self, sim: &Sim) -> Result<Intent, String> {
        let fighters = sim.fighters();
        let me = fighters.get(sim.player()).ok_or("there is no player")?;
        let mut intent = Intent { view: me.controls.intent.view, ..Intent::default() };
        if self.has_started {
            return Ok(intent);
        }
        if sim.tick() > PATIENCE {
            return Err("the move never became possible; it may need a weapon switch that this character lacks, more stamina, or a level where the player is left in peace".into());
        }
        let Some(definition) = me.moveset.moves.get(self.action) else {
            let switch = me.moveset.moves.iter().find(|(_, own)| own.switches_weapon());
            intent.request = switch.map(|(id, _)| id).filter(|_| me.playing().is_none());
            return Ok(intent);
        };
        let position = me.body.now.position;
        let foes =
            fighters.iter().filter(|other| other.vitals.is_alive() && other.is_hostile_to(&me));
        let gaps = foes.map(|foe| {
            let way = foe.body.now.position - position;
            (yaw_of(way), way.xz().length() - foe.character.body.radius.0)
        });
        let (bearing, gap) =
            gaps.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((me.body.now.yaw, 0.0));
        intent.view = ViewAngles::new(bearing, ViewAngles::RESTING_PITCH);
        let wanted = if definition.when == When::Air {
            NEAREST
        } else if definition.skill.is_some() {
            definition.reach().at_most(CASTING)
        } else {
            (definition.reach() - definition.aim.stretch).at_most(FARTHEST)
        };
        if gap > wanted.at_least(NEAREST) {
            intent.steer(heading(bearing) * 0.6, bearing);
        } else if (definition.skill.is_some() || me.moveset.has_sights)
            && me.lock.target.is_none()
            && sim.tick() < LOCKING
        {
            intent
                .edges
                .extend([ButtonEdge::Down(Buttons::LOCK_ON), ButtonEdge::Up(Buttons::LOCK_ON)]);
        } else if definition.when == When::Air && me.body.is_grounded {
            intent.request = me.moveset.jump().map(|(id, _)| id);
        } else if me.body.velocity.xz().length() < 0.1 && me.body.velocity.y <= 5.0 {
            intent.request = Some(self.action);
            let held = definition.held_input().map(|input| input.last_buttons());
            intent.edges.extend(held.unwrap_or_default().each().map(ButtonEdge::Down));
        }
        Ok(intent)
    }
}
