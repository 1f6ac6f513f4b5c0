//! Reports fighters that enter and leave the level's areas.

use crate::content::Id;
use crate::content::rulebook::{Area, Trigger};
use crate::sim::{Event, FighterId, Sim};

pub fn run(sim: &mut Sim) {
    let Sim { state, content, grid, report, .. } = sim;
    let areas = &content.level(state.setup.level).areas;
    let inside = &mut state.rules.inside;
    inside.retain(|(name, _)| areas.iter().any(|area| area.name == *name));
    for Area { name, bounds, .. } in areas {
        let near = grid.within(bounds.centre, bounds.size.length() / 2.0);
        let present = near.filter(|proxy| proxy.is_alive && bounds.contains(proxy.position));
        let mut now: Vec<FighterId> = present.map(|proxy| proxy.id).collect();
        now.sort_unstable();
        let index = inside.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            inside.push((*name, Vec::new()));
            inside.len() - 1
        });
        let before = &mut inside[index].1;
        for (trigger, these, those) in
            [(Trigger::AreaLeft, &*before, &now), (Trigger::AreaEntered, &now, &*before)]
        {
            let changed = these.iter().filter(|id| those.binary_search(id).is_err());
            report.events.extend(changed.map(|&id| Event::of_rule(id, trigger, *name, 0.0)));
        }
        *before = now;
    }
}

impl Sim {
    pub(super) fn is_in_area(&self, name: Id<Area>, position: glam::Vec3) -> bool {
        self.level().areas.iter().any(|area| area.name == name && area.bounds.contains(position))
    }
}
