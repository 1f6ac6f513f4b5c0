//! Sums up a fight that ran with no window.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use crate::cli::print;
use crate::content::Content;
use crate::sim::{CounterState, EventKind, MAX_PLAYERS, Sim};

#[derive(Default)]
pub struct RunStatistics {
    events: BTreeMap<&'static str, u64>,
    pub ticks: Vec<Duration>,
    pub systems: BTreeMap<&'static str, Vec<Duration>>,
    ticks_added: u32,
    fighters: usize,
    attacking: usize,
    blade_hits: usize,
    projectiles: usize,
    pub poses: usize,
    /// By slot.
    hits: [HitCounts; MAX_PLAYERS],
}

#[derive(Clone, Copy, Default, serde::Serialize)]
struct HitCounts {
    hits_dealt: u64,
    hits_taken: u64,
}

pub fn print_summary(summary: &Value, is_json: bool) {
    if is_json {
        return print(summary);
    }
    let text = |key: &str| summary[key].as_str().unwrap_or_default();
    let Value::Object(events) = &summary["events"] else { return };
    let events: Vec<String> =
        events.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    print(format_args!(
        "{} after {} ticks; state {}",
        text("outcome"),
        summary["ticks"],
        text("state_hash")
    ));
    let players = summary["players"].as_array().map_or(&[][..], Vec::as_slice);
    for (number, counts) in players.iter().enumerate() {
        let name =
            if players.len() == 1 { "the player".into() } else { format!("player {number}") };
        let (dealt, taken) = (&counts["hits_dealt"], &counts["hits_taken"]);
        print(format_args!("{name} dealt {dealt} hits and took {taken}"));
    }
    if players.len() > 1 && summary["winner"].is_string() {
        print(format_args!("the faction `{}` won", text("winner")));
    }
    print(format_args!("events: {}", events.join(", ")));
    if let Some(net) = summary.get("net") {
        print(format_args!(
            "{} rollbacks and {} desyncs, with a round trip of {} ms",
            net["rollbacks"], net["desyncs"], net["round_trip_ms"]
        ));
    }
    let Some(replay) = summary.get("replay") else { return };
    print(match (&replay["differs_at"], &replay["matched_until"]) {
        _ if replay["hashes"] == 0 => {
            "the replay holds no state hashes, so this may not be the fight that was recorded"
                .into()
        }
        (Value::Null, tick) => format!("it matches the replay up to tick {tick}"),
        (tick, _) => format!("it differs from the replay at tick {tick}"),
    });
}

impl RunStatistics {
    pub fn add(&mut self, sim: &Sim) {
        self.ticks_added += 1;
        let report = sim.report();
        for event in &report.events {
            *self.events.entry(event.key()).or_default() += 1;
            if let EventKind::Hit(hit) = &event.kind {
                if let Some(slot) = hit.attacker.and_then(|attacker| sim.slot_of(attacker)) {
                    self.hits[slot].hits_dealt += 1;
                }
                if let Some(slot) = sim.slot_of(event.fighter) {
                    self.hits[slot].hits_taken += 1;
                }
                let is_direct = !hit.has_attack_source && !hit.is_over_time;
                self.blade_hits += usize::from(is_direct && hit.attacker.is_some());
            }
        }
        for &(system, time) in &report.timings {
            self.systems.entry(system).or_default().push(time);
        }
        let fighters = sim.fighters();
        self.fighters += fighters.order().len();
        let playing = fighters.iter().filter_map(|fighter| fighter.playing());
        self.attacking += playing.filter(|playing| playing.definition.is_attack()).count();
        self.projectiles += sim.projectile_count() as usize;
        self.poses += report.poses;
    }

    pub fn summary(&mut self, sim: &Sim) -> Value {
        let count = f64::from(self.ticks_added.max(1));
        let mean = |total: usize| total as f64 / count;
        let players: Vec<_> = (0..sim.players().len()).map(|slot| self.player(sim, slot)).collect();
        let [systems, slow_systems] = [50, 99].map(|percent| -> BTreeMap<_, _> {
            self.systems
                .iter_mut()
                .map(|(name, times)| (*name, percentile(times, percent)))
                .collect()
        });
        json!({
            "ticks": sim.tick(),
            "outcome": sim.outcome(),
            "state_hash": format!("{:016x}", sim.state_hash()),
            "level": sim.content().name(sim.setup().level),
            "score": sim.score(),
            "events": self.events,
            "tick_ms": { "p50": percentile(&mut self.ticks, 50), "p99": percentile(&mut self.ticks, 99) },
            "system_ms": systems,
            "system_p99_ms": slow_systems,
            "mean": {
                "actors": mean(self.fighters),
                "attacking": mean(self.attacking),
                "blade_hits": mean(self.blade_hits),
                "projectiles": mean(self.projectiles),
                "poses": mean(self.poses),
            },
            "winner": sim.winner().map(|faction| sim.content().name(faction.name)),
            "player": players[0],
            "players": players,
            "counters": counters(sim.rule_state().counters.all(), sim.content()),
            "player_scores": sim.players().iter().map(|player| player.score).collect::<Vec<_>>(),
        })
    }

    fn player(&self, sim: &Sim, slot: usize) -> Value {
        let (content, fighters) = (sim.content(), sim.fighters());
        let mut player = json!(self.hits[slot]);
        let Some(fighter) = fighters.get(sim.players()[slot].fighter) else { return player };
        let (statuses, items) = (fighter.statuses, fighter.inventory.all().iter());
        let worn = items.clone().filter(|held| held.is_worn);
        player["counters"] = counters(fighter.counters.all(), content);
        player["statuses"] =
            statuses.named(content).map(|id| (content.name(id), statuses.stacks(id))).collect();
        player["items"] = items.map(|held| (content.name(held.item), held.count)).collect();
        player["worn"] = worn.map(|held| content.name(held.item)).collect();
        player
    }
}

fn counters(all: &[CounterState], content: &Content) -> Value {
    // By way of its shortest decimal form, a counter that was set to 0.1 is printed as 0.1.
    let number = |value: f32| value.to_string().parse().unwrap_or(Value::Null);
    all.iter().map(|counter| (content.name(counter.id), number(counter.value))).collect()
}

/// In milliseconds.
fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    times.get(times.len() * percent / 100).map_or(0.0, |time| time.as_secs_f64() * 1e3)
}
