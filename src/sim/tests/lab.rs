//! A fight that a test can control and inspect.

use std::sync::Arc;

use glam::Vec3;

use super::game::expect_valid;
pub use super::game::{DEMO, Game, stick_figure};
use crate::content::Content;
use crate::content::input::Buttons;
use crate::sim::ai::Brain;
use crate::sim::combat::aim::AimContext;
use crate::sim::combat::hit::Hit;
use crate::sim::movement::body::Body;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{
    ButtonEdge, Event, EventKind, FighterId, FighterRef, Intent, SavePoint, Setup, Sim,
    StyleDisplay, moves,
};

/// Allocations are counted by thread, so a test of them needs just one.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

pub struct Lab {
    pub sim: Sim,
    /// What the hero does on the next tick. Its edges and request are used once.
    pub intent: Intent,
    /// Each with its tick, where the first tick stepped is 0.
    pub log: Vec<(u32, Event)>,
    held: Buttons,
}

impl Lab {
    pub fn new(content: Arc<Content>, level: &str) -> Self {
        let level = content.find("level", &content.levels, level).unwrap();
        let sim = Sim::new(content, Setup::of(level)).unwrap();
        Self {
            sim,
            intent: Intent { double_taps: true, ..Intent::default() },
            log: Vec::new(),
            held: Buttons::NONE,
        }
    }

    /// The demo's knight, alone in the courtyard.
    pub fn knight() -> Self {
        let mut lab = Self::new(DEMO.clone(), "training");
        while let Some(&other) = lab.sim.state.order.get(1) {
            lab.sim.state.despawn(other);
        }
        lab
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let (edges, request) =
                (std::mem::take(&mut self.intent.edges), self.intent.request.take());
            self.sim.step([Intent { edges, request, ..self.intent.clone() }]);
            let tick = self.sim.tick() - 1;
            self.log.extend(self.sim.report.events.iter().map(|event| (tick, event.clone())));
        }
        self
    }

    pub fn run_to(&mut self, tick: u32) -> &mut Self {
        self.run(tick - self.sim.tick())
    }

    pub fn request_move(&mut self, action: &str) -> &mut Self {
        self.intent.request = Some(self.sim.content.names.find(action).unwrap());
        self
    }

    /// From the next tick, exactly these buttons are down: such as "crouch + forward", or "".
    pub fn hold(&mut self, buttons: &str) -> &mut Self {
        let names = buttons.split('+').map(str::trim).filter(|name| !name.is_empty());
        let wanted = names.fold(Buttons::NONE, |all, name| {
            all | self.sim.content.bindings.names.find(name).unwrap()
        });
        self.intent.edges.extend((self.held - wanted).each().map(ButtonEdge::Up));
        self.intent.edges.extend((wanted - self.held).each().map(ButtonEdge::Down));
        self.held = wanted;
        self
    }

    pub fn tap(&mut self, buttons: &str) -> &mut Self {
        self.hold(buttons).run(1).hold("")
    }

    pub fn play(&mut self, masks: &[(u32, &str)]) -> &mut Self {
        for (tick, buttons) in masks {
            self.run_to(*tick).hold(buttons);
        }
        self.run(1)
    }

    pub fn goal(&self) -> Option<Vec3> {
        self.sim.goal(self.sim.first_player())
    }

    pub fn style(&self) -> StyleDisplay<'_> {
        self.sim.style_display(self.sim.first_player())
    }

    /// The hero is fighter 0.
    pub fn id_of(&self, fighter: u32) -> FighterId {
        *self.sim.state.order.iter().find(|id| id.serial == fighter).unwrap()
    }

    pub fn with_fighter<T>(&self, fighter: u32, look: impl FnOnce(FighterRef) -> T) -> T {
        look(self.sim.fighters().get(self.id_of(fighter)).unwrap())
    }

    pub fn fighter_mut(&mut self, fighter: u32) -> FighterMut<'_> {
        let id = self.id_of(fighter);
        self.sim.state.fighter_mut(&self.sim.content, id).unwrap()
    }

    /// Takes away a fighter's brain, and makes it start a move on the next tick.
    pub fn force_move(&mut self, fighter: u32, action: &str) -> &mut Self {
        self.sim.state.world.remove_one::<Brain>(self.id_of(fighter).entity).ok();
        let action = self.sim.content.names.find(action).unwrap();
        let mut fighter_mut = self.fighter_mut(fighter);
        fighter_mut.controls.get_mut().unwrap().intent =
            Intent { view: fighter_mut.controls.intent.view, ..Intent::default() };
        let id = fighter_mut.id;
        let Sim { state, content, grid, collision, .. } = &mut self.sim;
        let context = AimContext::new(state, content, grid, collision);
        let mut fighter_mut = state.fighter_mut(content, id).unwrap();
        let needs_target = fighter_mut.moveset.moves.get(action).is_some_and(|definition| {
            definition.skill.is_some() || fighter_mut.moveset.shot_kind.is_some()
        });
        if needs_target {
            fighter_mut.controls.get_mut().unwrap().intent.request = Some(action);
            self.run(1).fighter_mut(fighter).controls.get_mut().unwrap().intent.request = None;
        } else {
            let nowhere = SpatialQueries { grid: &Default::default(), ..context.spatial };
            moves::start(&mut fighter_mut, action, MoveCause::Input, nowhere, &mut Vec::new());
        }
        self
    }

    pub fn place(&mut self, fighter: u32, position: [f32; 3]) -> &mut Self {
        let fighter_mut = self.fighter_mut(fighter);
        *fighter_mut.body = Body::at(position.into(), fighter_mut.body.now.yaw);
        fighter_mut.identity.home = position.into();
        self.sim.rebuild_grid();
        self
    }

    pub fn despawn(&mut self, fighter: u32) {
        self.sim.state.despawn(self.id_of(fighter));
    }

    /// Lands on the next tick.
    pub fn queue_hit(&mut self, fighter: u32, damage: crate::content::damage::Damage) -> &mut Self {
        self.sim.hits.push(Hit::new(
            Default::default(),
            self.id_of(fighter),
            damage,
            Default::default(),
        ));
        self
    }

    pub fn reload(&mut self, game: &Game) -> &mut Self {
        self.sim.reload(expect_valid(game.try_load(self.sim.content.names.clone())));
        self.log
            .extend(self.sim.report.events.iter().map(|event| (self.sim.tick(), event.clone())));
        self
    }

    /// Starts again from the last checkpoint, by way of a save's text.
    pub fn resume_from_save(&mut self) -> &mut Self {
        let text = toml::to_string(&self.sim.save_point()).unwrap();
        let (saved, content) =
            (toml::from_str::<SavePoint>(&text).unwrap(), self.sim.content.clone());
        self.sim = Sim::new(content.clone(), saved.setup(&content).unwrap()).unwrap();
        self
    }

    pub fn position(&self, fighter: u32) -> Vec3 {
        self.with_fighter(fighter, |fighter_ref| fighter_ref.body.now.position)
    }

    pub fn current_move(&self, fighter: u32) -> String {
        self.with_fighter(fighter, |fighter_ref| {
            fighter_ref
                .playing()
                .map_or("", |playing| self.sim.content.name(playing.active.action))
                .into()
        })
    }

    /// Tick, victim and amount.
    pub fn hits(&self) -> Vec<(u32, u32, i32)> {
        let hit = |(tick, event): &(u32, Event)| match &event.kind {
            EventKind::Hit(impact) => Some((*tick, event.fighter.serial, impact.amount)),
            _ => None,
        };
        self.log.iter().filter_map(hit).collect()
    }

    pub fn victims(&self) -> Vec<u32> {
        self.hits().iter().map(|hit| hit.1).collect()
    }

    /// Each move that a fighter has started, and its tick.
    pub fn starts(&self, fighter: u32) -> Vec<(u32, &str)> {
        let events = self.log.iter().filter(|(_, event)| event.fighter.serial == fighter);
        events
            .filter_map(|(tick, event)| match event.kind {
                EventKind::MoveStarted(action) => Some((*tick, self.sim.content.name(action))),
                _ => None,
            })
            .collect()
    }

    pub fn moves(&self, fighter: u32) -> Vec<&str> {
        self.starts(fighter).into_iter().map(|(_, name)| name).collect()
    }

    pub fn ticks_of(&self, kind: &str) -> Vec<u32> {
        self.log.iter().filter(|(_, event)| event.key() == kind).map(|(tick, _)| *tick).collect()
    }
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: [f32; 3], within: f32) {
    assert!(
        found.distance(expected.into()) <= within,
        "{found} is not within {within} of {expected:?}"
    );
}
