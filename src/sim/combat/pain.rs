//! Decides whether a hit makes a fighter flinch, and how badly. Other games call this poise.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::content::Id;
use crate::content::character::{PainRules, Zone};
use crate::content::damage::PainMode;
use crate::math::time::ticks;
use crate::sim::FighterId;
use crate::sim::world::timer::Timer;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pain {
    /// The pain gauge of each zone. Gauges at zero are left out.
    gauges: SmallVec<[(Id<Zone>, f32); 2]>,
    /// While it runs, only melee causes pain.
    delay: Timer,
    flinched_at: Option<u32>,
    /// Who last struck this fighter, and on which tick.
    pub attacker: Option<(FighterId, u32)>,
    /// Ticks, from the end of the flinch, in which an AI only defends.
    pub recovery: u32,
}

pub struct PainHit<'a> {
    pub amount: i32,
    /// The victim's `pain_threshold` stat.
    pub threshold_scale: f32,
    pub zone: Option<&'a Zone>,
    pub is_melee: bool,
    pub mode: PainMode,
    /// An armour window, high pain or a knockdown keeps any flinch from starting.
    pub has_super_armour: bool,
    /// A launch, a knockdown or a rule's hit does not wait for the gap between flinches, or no combo
    /// could end in one.
    pub ignores_gap: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct PainResponse {
    /// Whether the fighter cries out, which plays its `pain` feedback.
    pub cries: bool,
    /// `Some` if the fighter flinches, with `true` for high pain.
    pub flinch: Option<bool>,
    /// Whether this hit has taken its zone's gauge past the threshold.
    pub breaks_zone: bool,
}

impl Pain {
    pub fn gauge(&self, zone: &Zone) -> f32 {
        self.gauges.iter().find(|(name, _)| *name == zone.name).map_or(0.0, |(_, level)| *level)
    }

    pub fn drain(&mut self, zones: &[Zone]) {
        self.gauges.retain(|(name, level)| {
            *level -=
                zones.iter().find(|zone| zone.name == *name).map_or(*level, |zone| zone.drain);
            *level > 0.0
        });
    }

    pub fn take_hit(&mut self, rules: &PainRules, hit: &PainHit, now: u32) -> PainResponse {
        let is_over = |pain: &Self| {
            hit.zone.is_some_and(|zone| {
                zone.threshold > 0.0 && pain.gauge(zone) > zone.threshold * hit.threshold_scale
            })
        };
        let was_over = is_over(self);
        hit.zone.inspect(|zone| self.fill(zone, hit.amount));
        let overflows = is_over(self);
        let (cries, flinch) = self.respond(rules, hit, overflows, now);
        PainResponse { cries, flinch, breaks_zone: overflows && !was_over }
    }

    /// Whether it cries out, and its flinch.
    fn respond(
        &mut self,
        rules: &PainRules,
        hit: &PainHit,
        overflows: bool,
        now: u32,
    ) -> (bool, Option<bool>) {
        let is_high = hit.mode == PainMode::Force || hit.mode == PainMode::Allow && overflows;
        if hit.amount <= 0 {
            return (false, None);
        }
        if is_high && self.flinched_at == Some(now) && !hit.has_super_armour {
            self.gauges.clear();
            return (false, Some(true));
        }
        if !hit.is_melee && !self.delay.is_finished(now) {
            return (false, None);
        }
        self.delay = Timer::start(now, ticks(rules.delay.0));
        let is_slight = !hit.is_melee
            && (hit.amount as f32) < rules.threshold.0 * hit.threshold_scale
            || !is_high && !rules.flinches;
        let is_too_soon =
            self.flinched_at.is_some_and(|at| now - at < ticks(rules.min_gap.0).max(1));
        if !rules.enabled || hit.has_super_armour || is_slight || is_too_soon && !hit.ignores_gap {
            return (true, None);
        }
        self.flinched_at = Some(now);
        if is_high {
            self.gauges.clear();
        }
        (true, Some(is_high))
    }

    fn fill(&mut self, zone: &Zone, amount: i32) {
        if zone.threshold <= 0.0 {
            return;
        }
        let level = self.gauge(zone) + amount as f32;
        self.gauges.retain(|(name, _)| *name != zone.name);
        self.gauges.push((zone.name, level));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Names;

    struct Victim {
        pain: Pain,
        zones: [Zone; 2],
        now: u32,
    }

    impl Victim {
        fn new() -> Self {
            let mut names = Names::default();
            let zones =
                ["head", "legs"].map(|name| Zone::new(names.intern(name), 1.0, 180.0, Some(12.0)));
            Self { pain: Pain::default(), zones, now: 0 }
        }

        fn wait(&mut self, ticks: u32) {
            (0..ticks).for_each(|_| self.pain.drain(&self.zones));
            self.now += ticks;
        }

        fn hit(
            &mut self,
            zone: usize,
            amount: i32,
            is_melee: bool,
            mode: PainMode,
        ) -> Option<bool> {
            let hit = PainHit {
                amount,
                zone: Some(&self.zones[zone]),
                is_melee,
                mode,
                has_super_armour: false,
                ignores_gap: false,
                threshold_scale: 1.0,
            };
            self.pain.take_hit(&PainRules::default(), &hit, self.now).flinch
        }

        fn melee(&mut self, amount: i32) -> Option<bool> {
            self.hit(0, amount, true, PainMode::Allow)
        }

        fn gauges(&self) -> [f32; 2] {
            self.zones.each_ref().map(|zone| self.pain.gauge(zone))
        }
    }

    #[test]
    fn pain_is_high_only_above_the_threshold_and_then_empties_every_gauge() {
        for (further, flinch, gauges) in [(95, false, [180.0, 35.0]), (96, true, [0.0, 0.0])] {
            let mut victim = Victim::new();
            victim.melee(100);
            victim.hit(1, 50, true, PainMode::Allow);
            victim.wait(60);
            assert_eq!(victim.gauges(), [85.0, 35.0]);
            assert_eq!(victim.melee(further), Some(flinch));
            assert_eq!(victim.gauges(), gauges);
        }
    }

    #[test]
    fn a_denied_blow_still_fills_the_gauge() {
        let mut victim = Victim::new();
        assert_eq!(victim.hit(0, 200, true, PainMode::Deny), Some(false));
        assert_eq!(victim.gauges()[0], 200.0);
        victim.wait(12);
        assert_eq!(victim.gauges()[0], 197.0);
        assert_eq!(victim.melee(1), Some(true));
    }

    #[test]
    fn bullets_wait_for_the_pain_delay_and_melee_only_for_the_gap() {
        let reactions = |hits: &[(u32, bool)]| {
            let mut victim = Victim::new();
            let reacts = |&(tick, is_melee): &(u32, bool)| {
                victim.wait(tick - victim.now);
                victim.hit(0, 5, is_melee, PainMode::Allow).map(|_| tick)
            };
            hits.iter().filter_map(reacts).collect::<Vec<_>>()
        };
        assert_eq!(reactions(&[(0, false), (30, false), (60, false)]), [0, 60]);
        assert_eq!(
            reactions(&[(0, true), (3, true), (30, true), (89, false), (90, false)]),
            [0, 30, 90]
        );
    }

    #[test]
    fn a_later_high_blow_in_the_tick_upgrades_the_flinch() {
        let mut victim = Victim::new();
        assert_eq!(victim.melee(5), Some(false));
        assert_eq!(victim.melee(5), None);
        assert_eq!(victim.hit(0, 1, false, PainMode::Force), Some(true));
    }

    #[test]
    fn high_pain_that_is_stopped_empties_nothing() {
        let mut victim = Victim::new();
        victim.melee(5);
        victim.wait(4);
        assert_eq!(victim.melee(300), None);
        assert_eq!(victim.gauges()[0], 304.0);
    }

    #[test]
    fn a_gauge_drains_at_once_with_no_time_and_never_with_none_given() {
        let name = Names::default().intern("head");
        assert_eq!(
            [Some(0.0), None].map(|time| Zone::new(name, 1.0, 180.0, time).drain),
            [180.0, 0.0]
        );
    }
}
