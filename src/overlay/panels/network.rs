//! The Network panel, which shows how a match's connections are doing, and can make them worse.

use std::time::Duration;

use egui::{Slider, Ui};

use super::Panel;
use crate::overlay::context::{NetworkStatus, PanelContext};
use crate::overlay::widgets::section;
use crate::session::net::{ClientStatistics, Conditions, Traffic};

#[derive(Default)]
pub struct NetworkPanel;

impl Panel for NetworkPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        match &context.network {
            NetworkStatus::Offline => {
                return drop(ui.label("Host or join a match to see it here."));
            }
            NetworkStatus::Host(guests) => {
                ui.label(format!("Guests: {}", guests.len()));
                for (slots, traffic) in guests {
                    let numbers: Vec<_> = slots.iter().map(|slot| (slot + 1).to_string()).collect();
                    ui.strong(match numbers.is_empty() {
                        true => "Spectator".into(),
                        false => format!("Player {}", numbers.join(", ")),
                    });
                    show_traffic(ui, traffic);
                }
            }
            NetworkStatus::Guest(statistics) => {
                let ClientStatistics { traffic, rollbacks, desyncs, predicted_ticks, input_delay } =
                    statistics;
                show_traffic(ui, traffic);
                ui.label(format!(
                    "{predicted_ticks} ticks predicted, {input_delay} of input delay"
                ));
                ui.label(format!("{rollbacks} rollbacks, {desyncs} desyncs"));
            }
        }
        ui.weak("In a match, the fight cannot be paused, slowed or rewound.");
        let Conditions { round_trip, jitter, loss } = &mut context.controls.conditions;
        section(ui, "Added", |ui| {
            for (time, most, label) in [(round_trip, 500, "round trip"), (jitter, 100, "jitter")] {
                let mut milliseconds = time.as_millis() as u64;
                ui.add(Slider::new(&mut milliseconds, 0..=most).suffix(" ms").text(label));
                *time = Duration::from_millis(milliseconds);
            }
            let mut percent = (*loss * 100.0).round() as u8;
            ui.add(Slider::new(&mut percent, 0..=50).suffix("%").text("loss"));
            *loss = f32::from(percent) / 100.0;
        });
    }
}

fn show_traffic(ui: &mut Ui, Traffic { round_trip, bytes_sent, bytes_received }: &Traffic) {
    let (sent, received) = (bytes_sent / 1000, bytes_received / 1000);
    let round_trip = match round_trip.is_zero() {
        true => "Unknown".into(),
        false => format!("{} ms", round_trip.as_millis()),
    };
    ui.label(format!("{round_trip} round trip; {sent} KB sent, {received} KB received"));
}
