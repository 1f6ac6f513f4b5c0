//! The AI of enemies and of the bot. It follows a character's `[ai]` table, and produces an intent.

mod bot_choices;
mod bot_errands;
mod bot_goals;
mod bot_rescue;
mod bot_stealth;
mod debug_info;
mod defence;
mod footing;
mod input_synthesis;
mod obstacles;
mod offence;
mod route;
mod scheduler;
mod steering;
mod threats;
mod traps;
mod uses;
mod watch;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use debug_info::AiDecision;
pub use scheduler::{AiScheduler, think};
pub use watch::alert::{Alert, Post, publish_alert};
pub use watch::noise::spread_noises;

use super::world::grid::Proxy;
use super::{FighterId, FighterRef, Fighters, Intent, PlayingMove, Sim, ViewAngles};
use crate::content::Id;
use crate::content::character::AiPhase;
use crate::content::moves::Move;
use crate::content::scripting::Expression;
use crate::math::FloatOps;
use crate::physics::Layers;
use crate::sim::RuleContext;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::world::state_hash::unless_default;
use bot_errands::Errands;
use bot_rescue::Rescue;
use bot_stealth::Stalking;
use defence::DefenceState;
use input_synthesis::InputSynthesis;
use obstacles::PropAvoidance;
use offence::Offence;
use scheduler::Requests;
use steering::Steering;
use traps::TrapAvoidance;
use watch::{Orders, Watch, senses};

/// The number of ticks between scans for a foe.
const SCAN_INTERVAL: u32 = 10;
/// In a crowd, a fighter that is more than this many metres from every player thinks only once in
/// this many ticks.
const CROWD_RANGE: f32 = 8.0;
const CROWD_THINKING_INTERVAL: u32 = 4;
/// The bot's minimum reaction time in seconds, which is about that of a person.
const HUMAN_REACTION: f32 = 0.25;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Brain {
    target: Option<FighterId>,
    /// The tick of the last hit that it has responded to.
    last_hit_tick: u32,
    input: InputSynthesis,
    offence: Offence,
    defence: DefenceState,
    steering: Steering,
    props: PropAvoidance,
    traps: TrapAvoidance,
    errands: Errands,
    stalking: Stalking,
    #[serde(serialize_with = "unless_default")]
    rescue: Rescue,
    /// Only a fighter that has `awareness`, a patrol or a leader has one.
    watch: Option<Box<Watch>>,
    /// What it has decided. The fighter's controls take it later in the tick.
    #[serde(skip)]
    pub(super) intent: Intent,
}

/// What one fighter's AI knows on one tick.
struct Perception<'a> {
    sim: &'a Sim,
    fighter: FighterRef<'a>,
    phase: &'a AiPhase,
    fighters: &'a Fighters<'a>,
    spatial: SpatialQueries<'a>,
    tick: u32,
    /// The seconds that it takes to notice another fighter's move.
    reaction: f32,
    random: fastrand::Rng,
    /// Multiplies the rest between attacks.
    pause: f32,
    /// Whether it has lately found no way to where it was going.
    is_cut_off: bool,
    requests: &'a mut Requests,
}

impl Perception<'_> {
    /// Whether a move could start against a foe, and the AI's own `if` for it is true.
    fn may_use(
        &self,
        id: Id<Move>,
        definition: &Move,
        condition: Option<&Expression>,
        foe: Option<FighterId>,
    ) -> bool {
        let context =
            || RuleContext::of(self.fighter.id, foe.or_else(|| self.sim.foe_of(&self.fighter)));
        let is_plain = condition.is_none() && self.fighter.moveset.conditional.is_empty();
        self.fighter.is_ready_for(id, definition)
            && (is_plain
                || self.sim.holds(condition, &context())
                    && self.sim.unmet_by(definition, &context()).is_none())
    }
}

impl Brain {
    pub fn hunting(target: Option<FighterId>) -> Self {
        Self { target, ..Self::default() }
    }

    pub(in crate::sim) fn target(&self) -> Option<FighterId> {
        self.target
    }

    /// Hits from before `tick` no longer turn it to their attacker.
    pub(in crate::sim) fn hunt(&mut self, target: Option<FighterId>, tick: u32) {
        (self.target, self.last_hit_tick) = (target, tick);
        if let Some(watch) = self.watch.as_mut().filter(|_| target.is_none()) {
            watch.calm_down();
        }
    }

    pub fn bot() -> Self {
        Self { input: InputSynthesis::with_buttons(), ..Self::default() }
    }

    /// A player's intent for the next tick.
    pub fn play(&mut self, sim: &Sim, player: FighterId) -> Intent {
        let mut requests = Requests::default();
        let intent =
            sim.with_fighters(|fighters| self.decide(player, sim, fighters, 1.0, &mut requests));
        requests.grant_all(self, sim);
        Intent { command: bot_choices::answer(sim, player).map(Box::new), ..intent }
    }

    /// The intent of a fighter in a crowd that carries on as it was, or `None` if it must think.
    #[inline]
    fn coast(&mut self, id: FighterId, sim: &Sim, fighters: &Fighters) -> Option<Intent> {
        let turn = sim.tick() + id.serial;
        let must_look = self.target.is_none() || self.watch.is_some();
        if turn.is_multiple_of(CROWD_THINKING_INTERVAL)
            || must_look && turn.is_multiple_of(SCAN_INTERVAL)
            || self.watch.is_some() && self.target.is_none()
            || self.steering.route.is_leaping(sim.tick())
        {
            return None;
        }
        let fighter = fighters.get(id)?;
        let mut players = sim.players().iter().filter_map(|player| sim.grid.find(player.fighter));
        if fighter.modes.is_flying()
            || fighter.modes.is_attached()
            || players.any(|player| player.gap(fighter.body.now.position) < CROWD_RANGE)
        {
            return None;
        }
        let Intent { movement, view, strafe, sprint, avoids_ladders, .. } = fighter.controls.intent;
        let mut intent = Intent {
            movement,
            view,
            strafe,
            sprint,
            avoids_ladders,
            double_taps: true,
            ..Intent::default()
        };
        if self.input.is_busy() {
            self.input.write_intent(&mut intent);
        }
        if let Some(watch) = &mut self.watch {
            watch.keep_time(&fighter);
        }
        Some(intent)
    }

    fn decide(
        &mut self,
        id: FighterId,
        sim: &Sim,
        fighters: &Fighters,
        pause: f32,
        requests: &mut Requests,
    ) -> Intent {
        let Some(fighter) = fighters.get(id) else { return Intent::default() };
        let mut intent =
            Intent { view: fighter.controls.intent.view, double_taps: true, ..Intent::default() };
        if !fighter.vitals.is_alive()
            || sim.is_held()
            || fighter.identity.is_player && sim.offer(id).is_some()
        {
            self.offence = Offence::default();
            return intent;
        }
        let (phase_index, phase) = fighter.character.behaviour.phase(fighter.vitals.fraction());
        let (spatial, random) =
            (SpatialQueries::new(&sim.grid, &sim.collision), sim.state.random(id, "brain"));
        let is_bot = self.input.uses_buttons();
        let reaction = fighter.character.behaviour.reaction.at_least(if is_bot {
            HUMAN_REACTION
        } else {
            0.0
        });
        let tick = sim.tick();
        let mut perception = Perception {
            sim,
            fighter,
            phase,
            fighters,
            spatial,
            tick,
            reaction,
            random,
            pause,
            is_cut_off: self.steering.route.is_cut_off(tick),
            requests,
        };
        let orders = if is_bot { None } else { self.update_orders(sim, &fighter) };
        let target = self.update_target(&mut perception, orders);
        let stalked = is_bot
            .then(|| self.stalking.destination(&perception, &mut self.input, target))
            .flatten();
        let target = target.or_else(|| is_bot.then(|| bot_goals::obstacle(&perception)).flatten());
        let destination = is_bot
            .then(|| {
                bot_goals::destination(
                    &perception,
                    &mut self.errands,
                    &mut self.rescue,
                    &mut self.input,
                    target.is_some() || stalked.is_some(),
                )
            })
            .flatten()
            .or(stalked);
        // An attack would stop it in the middle of its run-up.
        let is_leaping = self.steering.route.is_leaping(tick) || fighter.modes.is_attached();
        let target = target.filter(|_| destination.is_none() && !is_leaping);
        if fighter.grip().is_held() {
            defence::struggle(&perception, &mut self.input);
        }
        let is_defending = self.defence.defend(&mut perception, &mut self.input);
        let is_calling =
            self.watch.as_mut().is_some_and(|watch| watch.fight(&mut perception, &mut self.input));
        let is_occupied = is_defending
            || is_calling
            || !is_leaping
                && uses::start(&perception, &mut self.input, &mut self.offence, self.target);
        let wanted_gap = match target {
            Some(target) => self.offence.attack(
                &mut perception,
                &mut self.input,
                target,
                phase_index,
                is_occupied,
            ),
            None => self.offence.cancel_plan(),
        };
        let swooping = self.swoop(&perception, target);
        let duty = self.watch.as_mut().zip(orders).filter(|_| self.target.is_none() && !is_leaping);
        let stride = duty.map(|(watch, orders)| {
            watch.steer(&mut perception, orders, &mut self.steering.route, &mut self.input)
        });
        let may_rest = wanted_gap.is_none()
            && !is_occupied
            && fighter.pain.recovery == 0
            && self.watch.as_ref().is_none_or(|watch| watch.may_rest());
        let (mut steering, faces_target) = match destination {
            _ if is_leaping => (self.steering.route.leap(&perception), false),
            Some(position) => (self.steering.route.towards(&mut perception, position), false),
            None if let Some(stride) = stride => (stride.steering, stride.yaw.is_some()),
            None if let Some(steering) = swooping => (steering, true),
            None => {
                let home = self.watch.as_ref().map_or(fighter.identity.home, |it| it.anchor());
                self.steering.steer(&mut perception, target, wanted_gap, home)
            }
        };
        let route = &self.steering.route;
        if !is_leaping {
            steering = match is_bot {
                true => self.traps.steer(&perception, steering, route.uses_platform()),
                false => self.props.steer(&perception, steering),
            };
            if let Some(distance) = self.defence.coming_dodge(tick) {
                steering = perception.steer_clear_of_drops(steering, distance);
            }
        }
        let must_jump = route.must_jump(&perception) && !self.input.is_busy();
        let jump = must_jump.then(|| fighter.moveset.jump()).flatten();
        if let Some((jump, definition)) = jump {
            self.input.start(jump, definition, None);
        } else if may_rest {
            self.input.rest(&fighter, steering != Vec3::ZERO);
        }
        self.work_modes(&perception, steering, &mut intent);
        intent.avoids_ladders =
            fighter.character.modes.ladder.is_some() && !self.steering.route.is_ladder_next();

        if is_bot {
            intent.view = bot_goals::look(&perception, target, steering);
            let is_locked = fighter.lock.target.is_some();
            let is_aiming = fighter.moveset.has_sights || wanted_gap.is_some();
            let wants_lock = target.is_some_and(|target| {
                faces_target || (is_locked || is_aiming) && perception.can_see(target)
            });
            bot_goals::update_lock(&perception, &mut self.input, wants_lock);
        } else {
            let yaw_to_target = target.map(|target| target.yaw_from(fighter.body.now.position));
            let yaw = yaw_to_target.or_else(|| stride?.facing(&fighter));
            intent.view = ViewAngles::new(yaw.unwrap_or(fighter.body.now.yaw), 0.0);
            intent.strafe = faces_target;
        }
        intent.steer(steering, fighter.lock.yaw_to_target.unwrap_or(intent.view.yaw()));
        self.input.write_intent(&mut intent);
        intent
    }

    /// Gives it a watch if it needs one, and takes away one that a reload has left with nothing to do.
    #[inline]
    fn update_orders<'a>(&mut self, sim: &'a Sim, fighter: &FighterRef) -> Option<Orders<'a>> {
        // Most of a crowd is fighting, and need not look up its orders until that is over.
        let is_simple = fighter.character.behaviour.awareness.is_simple;
        if is_simple && self.target.is_some() && self.watch.is_none() {
            return None;
        }
        let orders = Orders::of(sim, fighter);
        self.watch = orders.map(|_| self.watch.take().unwrap_or_else(|| Watch::new(fighter)));
        orders
    }

    fn update_target<'a>(
        &mut self,
        perception: &mut Perception<'a>,
        orders: Option<Orders>,
    ) -> Option<&'a Proxy> {
        let Perception { fighter, spatial, tick, .. } = *perception;
        let before = self.target;
        let living =
            |id| spatial.grid.find(id).filter(|proxy| proxy.is_foe_of(fighter.identity.faction));
        if let Some((attacker, at)) =
            fighter.pain.attacker.filter(|(_, at)| *at > self.last_hit_tick)
        {
            self.last_hit_tick = at;
            self.target = living(attacker).map(|proxy| proxy.id).or(self.target);
        }
        let mut target = fighter.lock.target.or(self.target).and_then(living);
        let scans = (tick + fighter.id.serial).is_multiple_of(SCAN_INTERVAL);
        if scans && self.input.uses_buttons() && fighter.lock.target.is_none() {
            target = bot_goals::foe(perception);
        } else if let Some((watch, orders)) = self.watch.as_mut().zip(orders) {
            target = watch.update(perception, orders, &mut self.steering.route, target, scans);
        } else if scans && target.is_none() {
            target = senses::look(perception, |_| true).map(|sensed| sensed.foe);
        }
        self.target = target.map(|proxy| proxy.id);
        // Its attack token belonged to the previous target.
        if self.target != before && !self.input.uses_buttons() {
            self.offence.plan.take_if(|plan| !plan.is_started);
        }
        target
    }
}

impl Perception<'_> {
    /// The clock of its pauses and cooldowns, which follows its time scale.
    fn own_tick(&self) -> u32 {
        self.fighter.clock.scaled_tick(self.tick)
    }

    fn position(&self) -> Vec3 {
        self.fighter.body.now.position
    }

    /// The move that another fighter is playing, once the reaction time has passed.
    fn observed_move(&self, other: FighterId) -> Option<PlayingMove<'_>> {
        self.fighters.get(other)?.playing().filter(|PlayingMove { active, definition }| {
            self.reaction == 0.0
                || definition.timeline.seconds_between(0, active.step.upto) >= self.reaction
        })
    }

    fn can_see(&self, target: &Proxy) -> bool {
        !self.spatial.collision.blocks_line(Layers::SIGHT, self.fighter.chest(), target.chest())
    }
}
