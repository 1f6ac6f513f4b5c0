//! Gizmos: debug lines that show the shapes that the simulation really tests.

use egui::Color32;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::debug_draw::DebugDraw;
use crate::anim::{Hook, HookRef, RigHierarchy};
use crate::content::level::MoverBody;
use crate::content::rulebook::Area;
use crate::fx::{DebugTreeItem, Effects};
use crate::physics::collision::bounds_of;
use crate::scene::Camera;
use crate::sim::{FighterId, FighterRef, Posed, Sim, hurt_capsules};
use crate::ui::Canvas;

/// The limit for each of fighters, projectiles and effects. More would be unreadable and slow.
pub const MAX_DRAWN: usize = 200;

/// Which gizmos are switched on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gizmos {
    pub volumes: bool,
    pub blades: bool,
    pub projectiles: bool,
    pub skeletons: bool,
    pub hooks: bool,
    pub bodies: bool,
    pub grid: bool,
    pub navmesh: bool,
    pub senses: bool,
    pub plot: bool,
    pub areas: bool,
    pub effects: bool,
}

impl Default for Gizmos {
    fn default() -> Self {
        Self {
            volumes: true,
            blades: true,
            projectiles: true,
            skeletons: false,
            hooks: false,
            bodies: false,
            grid: false,
            navmesh: false,
            senses: true,
            plot: false,
            areas: false,
            effects: false,
        }
    }
}

pub fn zone_color(zone: Option<usize>) -> Color32 {
    use Color32 as C;
    const COLORS: [C; 6] =
        [C::YELLOW, C::LIGHT_GREEN, C::LIGHT_BLUE, C::ORANGE, C::MAGENTA, C::CYAN];
    zone.map_or(C::WHITE, |zone| COLORS[zone % COLORS.len()])
}

impl Gizmos {
    pub fn show_checkboxes(&mut self, ui: &mut egui::Ui) {
        let switches = [
            (&mut self.volumes, "Hurt volumes"),
            (&mut self.blades, "Swept blades"),
            (&mut self.projectiles, "Projectile paths"),
            (&mut self.skeletons, "Skeletons"),
            (&mut self.hooks, "Hooks"),
            (&mut self.bodies, "Bodies"),
            (&mut self.grid, "Grid"),
            (&mut self.navmesh, "Navmesh"),
            (&mut self.senses, "Senses and patrols"),
            (&mut self.plot, "Gates and triggers"),
            (&mut self.areas, "Areas and things"),
            (&mut self.effects, "Effect nodes"),
        ];
        for (is_on, label) in switches {
            ui.checkbox(is_on, label);
        }
    }

    /// Draws the gizmos that need only the simulation's current state.
    pub fn draw(&self, canvas: &Canvas, camera: &Camera, sim: &Sim, viewer: FighterId, alpha: f32) {
        let debug = DebugDraw::new(canvas, camera);
        if self.grid {
            draw_grid(&debug, sim, viewer);
        }
        if self.plot {
            draw_gates_and_triggers(&debug, sim);
        }
        if self.areas {
            draw_areas_and_things(&debug, sim, viewer);
        }
        let fighters = sim.fighters();
        for fighter in
            fighters.iter().filter(|fighter| debug.is_in_range(fighter.chest())).take(MAX_DRAWN)
        {
            self.draw_fighter(&debug, &fighter, alpha);
            if self.senses {
                super::senses::draw(&debug, sim, &fighter, alpha);
            }
        }
        if self.projectiles {
            draw_projectiles(&debug, sim, alpha);
        }
        for blade in sim.report().blades.iter().filter(|_| self.blades) {
            debug.capsule([blade.base, blade.tip()], blade.width, Color32::RED);
        }
    }

    pub(in crate::overlay) fn draw_effects(&self, debug: &DebugDraw, effects: &Effects) {
        if self.effects {
            for effect in effects
                .debug_tree()
                .filter(|effect| debug.is_in_range(effect.position))
                .take(MAX_DRAWN)
            {
                debug.label(effect.position, &effect.name, Color32::from_rgb(255, 170, 255));
                draw_effect_node(debug, &effect);
            }
        }
    }

    fn draw_fighter(&self, debug: &DebugDraw, fighter: &FighterRef, alpha: f32) {
        if self.bodies {
            let (feet, radius) = (fighter.body.position_at(alpha), fighter.character.body.radius.0);
            let ends = [radius, fighter.height() - radius].map(|y| feet + Vec3::Y * y);
            debug.capsule(ends, radius, Color32::GRAY);
        }
        if !(self.volumes || self.skeletons || self.hooks) {
            return;
        }
        let posed = fighter.pose(alpha);
        if self.volumes && fighter.vitals.is_alive() {
            let opacity = if fighter.is_invulnerable() { 0.15 } else { 0.6 };
            let volumes = fighter.character.volumes.iter().zip(hurt_capsules(fighter, &posed));
            for (_, (volume, capsule)) in
                volumes.enumerate().filter(|(index, _)| fighter.has_volume(*index))
            {
                let color = zone_color(volume.zone).gamma_multiply(opacity);
                debug.capsule([capsule.segment.a, capsule.segment.b], capsule.radius, color);
            }
        }
        if self.skeletons {
            draw_skeleton(debug, fighter, &posed);
        }
        if self.hooks {
            draw_hooks(debug, fighter, &posed);
        }
    }
}

fn draw_skeleton(debug: &DebugDraw, fighter: &FighterRef, posed: &Posed) {
    let hierarchy = &fighter.moveset.rig.hierarchy;
    let (skeleton, joints) = (
        hierarchy.skeleton(RigHierarchy::BODY),
        hierarchy.joints(&posed.world, RigHierarchy::BODY),
    );
    for (joint, transform) in joints.iter().enumerate() {
        debug.dot(transform.translation.into(), 1.8, Color32::WHITE);
        if let Some(parent) = skeleton.parent(joint).and_then(|parent| joints.get(parent)) {
            debug.path(
                &[parent.translation.into(), transform.translation.into()],
                1.3,
                Color32::WHITE,
            );
        }
    }
}

/// Every joint is a hook, but only declared hooks and the joints of attachments are labelled.
/// Labelling them all would be unreadable.
fn draw_hooks(debug: &DebugDraw, fighter: &FighterRef, posed: &Posed) {
    let hierarchy = &fighter.moveset.rig.hierarchy;
    for piece in 0..hierarchy.piece_count() {
        let joints = hierarchy.skeleton(piece).names().iter().enumerate().map(|(joint, name)| {
            (
                if piece == RigHierarchy::BODY { "" } else { name },
                HookRef { piece, hook: Hook::on(Some(joint)) },
            )
        });
        for (name, hook) in joints.chain(hierarchy.declared_hooks(piece)) {
            let transform = hierarchy.hook_world(&posed.world, hook);
            debug.axes(&transform);
            debug.label(transform.translation.into(), name, Color32::WHITE);
        }
    }
}

fn draw_projectiles(debug: &DebugDraw, sim: &Sim, alpha: f32) {
    let mut drawn = 0;
    sim.for_each_projectile(|projectile| {
        let position = projectile.positions[0].lerp(projectile.positions[1], alpha);
        if drawn < MAX_DRAWN && debug.is_in_range(position) {
            drawn += 1;
            debug.capsule(projectile.positions, projectile.definition.radius, Color32::RED);
            if let Some(area) = projectile.definition.area {
                let (from, span) = area.shape.world_axis(position, projectile.rotations[1]);
                debug.capsule([from, from + span], area.radius, Color32::MAGENTA);
            }
        }
    });
}

/// The spatial grid is 2D, so it is drawn at the height of the viewer's feet.
fn draw_grid(debug: &DebugDraw, sim: &Sim, viewer: FighterId) {
    let height = sim.fighters().get(viewer).map_or(0.0, |viewer| viewer.body.now.position.y);
    for ([min, max], count) in sim.grid().cells() {
        let midpoint = min.midpoint(max);
        let centre = Vec3::new(midpoint.x, height, midpoint.y);
        if debug.is_in_range(centre) {
            let (width, opacity) = if count > 0 { (2.0, 1.0) } else { (1.0, 0.35) };
            debug.horizontal_rect(
                centre,
                max - min,
                width,
                Color32::LIGHT_GREEN.gamma_multiply(opacity),
            );
            if count > 0 {
                debug.label(centre, &count.to_string(), Color32::LIGHT_GREEN);
            }
        }
    }
}

fn draw_gates_and_triggers(debug: &DebugDraw, sim: &Sim) {
    let (level, progress) = (sim.level(), sim.progress());
    for (index, (mover, state)) in level.movers.iter().zip(&progress.movers).enumerate() {
        let (color, status) = match state.is_shut {
            true => (Color32::LIGHT_RED, "shut"),
            false => (Color32::LIGHT_GREEN, "open"),
        };
        let centre = |clock: f32| bounds_of(&mover.instances(index, clock, true)).centre();
        if let MoverBody::Gate { size, .. } = mover.body {
            let corners = [[-0.5, 0.0], [-0.5, 1.0], [0.5, 1.0], [0.5, 0.0]];
            let corner = |[x, y]: [f32; 2]| {
                mover.placement.transform_point3(Vec3::new(x * size.x, y * size.y, 0.0))
            };
            debug.outline(corners.map(corner), 2.0, color);
        } else {
            let clocks = (0..=32).map(|sample| mover.schedule.duration() * sample as f32 / 32.0);
            debug.path(&clocks.map(centre).collect::<Vec<_>>(), 2.0, color);
        }
        debug.label(centre(state.clock), &format!("{}, {status}", mover.name), color);
    }
    for (index, (step, wait)) in level.plot.iter().zip(&progress.waits).enumerate() {
        let Some(area) = step.when.reach else { continue };
        let color = if step.is_active(progress.steps_run, wait.runs) {
            Color32::GOLD
        } else {
            Color32::GRAY
        };
        let name = step.name.map_or("", |name| sim.content().name(name));
        debug.horizontal_rect(area.centre, area.size, 2.0, color);
        debug.label(area.centre, &format!("{} {name}", level.step_label(index)), color);
    }
}

fn draw_areas_and_things(debug: &DebugDraw, sim: &Sim, viewer: FighterId) {
    let (level, content) = (sim.level(), sim.content());
    for Area { name, bounds, .. } in &level.areas {
        let count = sim.rule_state().count_inside(*name);
        let color = if count > 0 { Color32::GOLD } else { Color32::LIGHT_BLUE };
        debug.horizontal_rect(bounds.centre, bounds.size, 2.0, color);
        debug.label(bounds.centre, &format!("area {}, {count} inside", content.name(*name)), color);
    }
    let usable = sim.usable(viewer).map(|usable| usable.thing.name);
    for thing in &level.things {
        let (color, state) = match () {
            _ if usable == Some(thing.name) => (Color32::GOLD, ", usable"),
            _ if sim.is_used_up(thing) => (Color32::GRAY, ", used up"),
            _ => (Color32::LIGHT_GREEN, ""),
        };
        debug.ring(thing.position, thing.radius, color);
        debug.dot(thing.position, 3.0, color);
        debug.label(thing.position, &format!("thing {}{state}", content.name(thing.name)), color);
    }
}

fn draw_effect_node(debug: &DebugDraw, parent: &DebugTreeItem) {
    for branch in &parent.children {
        debug.path(&[parent.position, branch.position], 1.0, Color32::MAGENTA.gamma_multiply(0.5));
        debug.dot(branch.position, 3.0, Color32::MAGENTA);
        draw_effect_node(debug, branch);
    }
}
