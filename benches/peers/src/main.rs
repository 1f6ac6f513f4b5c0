//! Times Quillon beside Bevy and parry, and prints a table. `scripts/bench` builds and runs it.

mod bevy_crowd;
mod ours;
mod parry_volley;

use std::error::Error;
use std::process::{Command, ExitCode};
use std::time::Instant;

use Bound::{AtLeast, AtMost};
use ours::Run;

/// The same allocator as Quillon's, so that it does not affect the ratios.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The benchmarks are interleaved, so that a busy spell on the machine slows both sides of a ratio.
const ROUNDS: usize = 5;
/// The systems that do the work of each peer.
const POSING: [&str; 2] = ["animation", "pose"];
const SWEEPS: [&str; 2] = ["grid", "projectiles"];

struct Round {
    bevy: f64,
    parry: f64,
    siege: Run,
    horde: Run,
    horde_on_hills: Run,
    horde_with_rules: Run,
    small_horde: Run,
    crowd: Run,
    darts: Run,
    bolts: Run,
    posed_volley: Run,
    small_volley: Run,
    crush: Run,
    small_crush: Run,
    rollback: Run,
    guest: Run,
    /// The demo, loaded and stepped once.
    start: Run,
}

#[derive(Clone, Copy)]
enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

/// A name, how to measure it, the required value and the target value.
type Row = (&'static str, fn(&Round) -> f64, Option<Bound>, Option<Bound>);

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("Bevy's crowd, ms", |r| r.bevy, None, None),
    ("`stress_siege` whole tick, ms", |r| r.siege.tick(), None, None),
    ("Its p99, ms", |r| r.siege.slow_tick(), None, None),
    ("As a share of Bevy's crowd", |r| r.siege.tick() / r.bevy, Some(AtMost(0.65)), Some(AtMost(0.4))),
    ("Its p99 as a share", |r| r.siege.slow_tick() / r.bevy, Some(AtMost(0.85)), Some(AtMost(0.5))),
    ("Its fighters, with the dead", |r| r.siege.number("/mean/actors"), Some(AtLeast(10_000.0)), None),
    ("Of them, mid-attack", |r| r.siege.number("/mean/attacking"), Some(AtLeast(1000.0)), None),
    ("Its blade hits a tick", |r| r.siege.number("/mean/blade_hits"), Some(AtLeast(30.0)), None),
    ("Its arrows shot a tick", |r| r.siege.each_tick("/events/shot"), Some(AtLeast(3.0)), None),
    ("Its arrows in flight", |r| r.siege.number("/mean/projectiles"), None, None),
    ("Its deaths a tick", |r| r.siege.each_tick("/events/death"), None, None),
    ("Its peak memory, MB", |r| r.siege.megabytes, Some(AtMost(500.0)), None),
    ("`stress_horde_hills` whole tick, ms", |r| r.horde_on_hills.tick(), None, None),
    ("Its p99, ms", |r| r.horde_on_hills.slow_tick(), None, None),
    ("As a share of Bevy's crowd", |r| r.horde_on_hills.tick() / r.bevy, Some(AtMost(0.65)), Some(AtMost(0.4))),
    ("Its p99 as a share", |r| r.horde_on_hills.slow_tick() / r.bevy, Some(AtMost(0.85)), Some(AtMost(0.5))),
    ("Its fighters, with the dead", |r| r.horde_on_hills.number("/mean/actors"), Some(AtLeast(10_000.0)), None),
    ("Of them, mid-attack", |r| r.horde_on_hills.number("/mean/attacking"), Some(AtLeast(1000.0)), None),
    ("Its blade hits a tick", |r| r.horde_on_hills.number("/mean/blade_hits"), Some(AtLeast(30.0)), None),
    ("Its projectiles in flight", |r| r.horde_on_hills.number("/mean/projectiles"), Some(AtLeast(10_000.0)), None),
    ("`stress_horde`, on a plain, ms", |r| r.horde.tick(), None, None),
    ("Its p99, ms", |r| r.horde.slow_tick(), None, None),
    ("As a share of Bevy's crowd", |r| r.horde.tick() / r.bevy, Some(AtMost(0.65)), Some(AtMost(0.4))),
    ("With a status and a rule each: time", |r| r.horde_with_rules.tick() / r.horde.tick(), Some(AtMost(1.15)), None),
    ("Ten times the fighters: time", |r| r.horde.tick() / r.small_horde.tick(), Some(AtMost(12.0)), None),
    ("`stress_crowd` posing, ms", |r| r.crowd.time(POSING), None, None),
    ("Its p99, ms", |r| r.crowd.slow_time(POSING), None, None),
    ("Its poses a tick", |r| r.crowd.number("/mean/poses"), Some(AtLeast(1000.0)), None),
    ("Times as fast as Bevy", |r| r.bevy / r.crowd.time(POSING), Some(AtLeast(28.0)), Some(AtLeast(40.0))),
    ("parry's volley, ms", |r| r.parry, None, None),
    ("`stress_volley` sweeps, ms", |r| r.darts.time(SWEEPS), None, None),
    ("Its p99, ms", |r| r.darts.slow_time(SWEEPS), None, None),
    ("Its projectiles in flight", |r| r.darts.number("/mean/projectiles"), Some(AtLeast(100_000.0)), None),
    ("Its hits a tick", |r| r.darts.each_tick("/events/hit"), Some(AtLeast(5000.0)), None),
    ("Times as fast as parry", |r| r.parry / r.darts.time(SWEEPS), Some(AtLeast(10.0)), Some(AtLeast(15.0))),
    ("Ten times the projectiles: time", |r| r.darts.tick() / r.small_volley.tick(), Some(AtMost(12.0)), None),
    ("`stress_volley_bolts` sweeps, ms", |r| r.bolts.time(SWEEPS), None, None),
    ("Its p99, ms", |r| r.bolts.slow_time(SWEEPS), None, None),
    ("Its hits a tick", |r| r.bolts.each_tick("/events/hit"), Some(AtLeast(3000.0)), None),
    ("Times as fast as parry", |r| r.parry / r.bolts.time(SWEEPS), Some(AtLeast(10.0)), Some(AtLeast(15.0))),
    ("`stress_volley_hills` sweeps, ms", |r| r.posed_volley.time(SWEEPS), None, None),
    ("Its p99, ms", |r| r.posed_volley.slow_time(SWEEPS), None, None),
    ("Its hits a tick", |r| r.posed_volley.each_tick("/events/hit"), Some(AtLeast(3000.0)), None),
    ("Times as fast as parry", |r| r.parry / r.posed_volley.time(SWEEPS), Some(AtLeast(7.0)), Some(AtLeast(10.0))),
    ("`stress_crush` whole tick, ms", |r| r.crush.tick(), None, None),
    ("Its p99, ms", |r| r.crush.slow_tick(), None, None),
    ("Over a tenth as many in the hall", |r| r.crush.tick() / r.small_crush.tick(), Some(AtMost(14.0)), Some(AtMost(10.0))),
    ("`stress_rollback` of 8 ticks, ms", |r| r.rollback.number("/system_ms/rollback"), None, None),
    ("As a share of Bevy's crowd", |r| r.rollback.number("/system_ms/rollback") / r.bevy, Some(AtMost(0.25)), Some(AtMost(0.1))),
    ("Its fighters", |r| r.rollback.number("/mean/actors"), Some(AtLeast(108.0)), None),
    ("What a guest receives, kbit/s", |r| r.guest.each_tick("/net/bytes_received") * 60.0 * 8.0 / 1e3, Some(AtMost(100.0)), None),
    ("Loading the demo, MB", |r| r.start.megabytes, None, None),
    ("Loading the demo, s", |r| r.start.seconds, Some(AtMost(1.0)), None),
];

impl Round {
    fn measure(quillon: &str) -> Result<Self, Box<dyn Error>> {
        let run = |arguments, ticks| Run::of(quillon, arguments, ticks);
        Ok(Self {
            siege: run("--level stress_siege", 1200)?,
            bevy: peer("bevy")?,
            crowd: run("--level stress_crowd --scene", 300)?,
            horde_on_hills: run("--level stress_horde_hills", 1200)?,
            horde: run("--level stress_horde", 1200)?,
            horde_with_rules: run("--level stress_horde_rules", 1200)?,
            small_horde: run("--level stress_horde_tenth", 1200)?,
            darts: run("--level stress_volley", 200)?,
            parry: peer("parry")?,
            bolts: run("--level stress_volley_bolts", 200)?,
            posed_volley: run("--level stress_volley_hills", 200)?,
            small_volley: run("--level stress_volley_tenth", 1200)?,
            crush: run("--level stress_crush", 400)?,
            small_crush: run("--level stress_crush_tenth", 400)?,
            rollback: run("--level stress_rollback --players 8 --bot --rollback 8", 900)?,
            guest: Run::of_guest(quillon, "stress_rollback", 900)?,
            start: run("", 1)?,
        })
    }
}

impl Bound {
    fn holds(self, value: f64) -> bool {
        match self {
            AtLeast(min) => value >= min,
            AtMost(max) => value <= max,
        }
    }

    fn judge(self, value: f64) -> String {
        let suffix = if self.holds(value) { "" } else { ": missed" };
        match self {
            AtLeast(min) => format!("{min} or more{suffix}"),
            AtMost(max) => format!("{max} or less{suffix}"),
        }
    }
}

/// Runs a peer in its own process, as Quillon is run, so that no idle threads are left behind.
fn peer(name: &str) -> Result<f64, Box<dyn Error>> {
    let output = Command::new(std::env::current_exe()?).args(["--peer", name]).output()?;
    let failure = |_| format!("{name}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).trim().parse().map_err(failure)?)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn median_milliseconds(ticks: usize, mut step: impl FnMut(usize)) -> f64 {
    median((0..ticks).map(|tick| {
        let start = Instant::now();
        step(tick);
        start.elapsed().as_secs_f64() * 1e3
    }))
}

fn compare(quillon: &str, count: usize) -> Result<bool, Box<dyn Error>> {
    let measure = |round| {
        eprintln!("round {round} of {count}");
        Round::measure(quillon)
    };
    let rounds: Vec<Round> = (1..=count).map(measure).collect::<Result<_, _>>()?;
    println!(
        "| {:<36} | {:>8} | {:<22} | {:<19} |\n|---|--:|---|---|",
        "", "Median", "Must", "Aim"
    );
    let mut all_hold = true;
    for &(name, measure, must, aim) in ROWS {
        if rounds.iter().map(measure).any(f64::is_nan) {
            return Err(format!("a run gave no figure for: {name}").into());
        }
        let value = median(rounds.iter().map(measure));
        all_hold &= must.is_none_or(|must| must.holds(value));
        let [must, aim] =
            [must, aim].map(|bound| bound.map(|bound| bound.judge(value)).unwrap_or_default());
        let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
        println!("| {name:<36} | {value:>8.decimals$} | {must:<22} | {aim:<19} |");
    }
    Ok(all_hold)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--peer", "bevy"] => println!("{}", bevy_crowd::run()),
        ["--peer", "parry"] => println!("{}", parry_volley::run()),
        [quillon, ref rest @ ..] if rest.len() <= 1 => {
            let rounds = rest.first().map_or(Ok(ROUNDS), |rounds| rounds.parse())?.max(1);
            return Ok(ExitCode::from(u8::from(!compare(quillon, rounds)?)));
        }
        _ => return Err("usage: peers PATH_OF_QUILLON [ROUNDS]".into()),
    }
    Ok(ExitCode::SUCCESS)
}
