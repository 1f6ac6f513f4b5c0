//! The debugger's panels. To add one, implement [`Panel`] and list it in [`tabs`].

mod components;
mod effects;
mod entities;
mod events;
pub mod files;
mod input;
mod inspector;
mod network;
mod profiler;
mod rewind;
mod rig;
mod rules;
mod spawner;
mod stats;
mod tick_log;
mod timeline;
mod voices;

use super::context::{PanelContext, TickContext};
use super::docking::DockSide::{Bottom, Left, Right};
use super::docking::Tab;
use super::viewport::debug_draw::DebugDraw;
use crate::sim::Sim;

/// Every panel, with its title and its default placement.
pub fn tabs() -> Vec<Tab> {
    vec![
        Tab::new::<entities::EntitiesPanel>("Entities", Left.open()),
        Tab::new::<spawner::SpawnPanel>("Spawn", Left.closed()),
        Tab::new::<effects::EffectsPanel>("Effects", Left.closed()),
        Tab::new::<voices::VoicesPanel>("Voices", Left.closed()),
        Tab::new::<inspector::InspectorPanel>("Inspector", Right.open()),
        Tab::new::<stats::StatsPanel>("Stats", Right.closed()),
        Tab::new::<rig::RigPanel>("Rig", Right.closed()),
        Tab::new::<input::InputPanel>("Input", Right.closed()),
        Tab::new::<profiler::ProfilePanel>("Profile", Right.closed()),
        Tab::new::<network::NetworkPanel>("Network", Right.closed()),
        Tab::new::<events::EventsPanel>("Events", Bottom.open()),
        Tab::new::<rules::RulesPanel>("Rules", Bottom.closed()),
        Tab::new::<rewind::RewindPanel>("Rewind", Bottom.closed()),
        Tab::new::<timeline::TimelinePanel>("Timeline", Bottom.closed()),
        Tab::new::<files::FilesPanel>("Files", Bottom.closed()),
    ]
}

pub trait Panel {
    fn ui(&mut self, ui: &mut egui::Ui, context: &mut PanelContext);

    /// Called after every tick, even while the debugger is closed, so it must be fast.
    fn tick(&mut self, _tick: &TickContext) {}

    /// Draws over the fight or the move preview, while the panel is open.
    fn draw_gizmos(&self, _debug: &DebugDraw, _sim: &Sim, _alpha: f32) {}

    /// Whether the dock should put the panel in a scroll area. One that scrolls itself returns false.
    fn needs_scroll_area(&self) -> bool {
        true
    }
}
