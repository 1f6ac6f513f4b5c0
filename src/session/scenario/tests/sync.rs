//! The sync test: every scenario and recipe is rolled back on every tick, as at a network client.

use std::sync::Arc;

use rayon::prelude::*;

use crate::content::Files;
use crate::content::files::Template;
use crate::session::launch::load_uncached;
use crate::session::scenario::failures_with;
use crate::sim::{ButtonEdge, Intent, Sim, ViewAngles};

/// Runs a few ticks that never happened, and comes back.
fn roll_back(sim: &mut Sim, random: &mut fastrand::Rng) {
    let (mut bytes, content) = (Vec::new(), sim.content().clone());
    sim.write_state(&mut bytes);
    for _ in 0..random.usize(1..=2) {
        let names = &content.bindings.names;
        let button = names.find(random.choice(Vec::from_iter(names.all())).unwrap()).unwrap();
        sim.predict([Intent {
            edges: [ButtonEdge::Down(button)].into_iter().collect(),
            movement: [random.i8(-127..), random.i8(-127..)],
            view: ViewAngles([random.i16(..), 0]),
            ..Intent::default()
        }]);
    }
    match random.u8(..30) {
        // A newcomer has none of the caches of a fight that has been running.
        0 => *sim = Sim::from_untrusted(content, &bytes).unwrap(),
        _ => sim.read_state(&bytes).unwrap(),
    }
}

#[test]
fn no_scenario_differs_when_it_is_rolled_back_on_every_tick() {
    let mut count = 0;
    for files in Template::all().map(Files::Template).chain([Files::Demo]) {
        let content = Arc::new(load_uncached(&files).content.unwrap());
        count += content.scenarios.0.len();
        content.scenarios.0.par_iter().for_each(|entry| {
            let (mut ticks, mut random) = (Vec::new(), fastrand::Rng::with_seed(1));
            let outcome = |sim: &Sim| (sim.state_hash(), sim.report().events.clone());
            failures_with(&content, entry, &mut |session| ticks.push(outcome(&session.sim)));
            let mut expected = ticks.into_iter();
            let failures = failures_with(&content, entry, &mut |session| {
                let (sim, name) = (&mut session.sim, &entry.name);
                assert_eq!(Some(outcome(sim)), expected.next(), "{name}, tick {}", sim.tick());
                roll_back(sim, &mut random);
            });
            assert_eq!((failures, expected.next()), (vec![], None), "{}", entry.name);
        });
    }
    assert!(count > 50, "{count}");
}
