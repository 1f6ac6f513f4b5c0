//! What a level's movers mean for navigation: walls, floors that come and go, and rides.

use super::schedule::Leg;
use super::{Mover, MoverBody};
use crate::content::Level;
use crate::math::time::TICK_SECONDS;
use crate::physics::Layers;
use crate::physics::collision::Instance;
use crate::physics::navmesh::{Layout, LayoutPart, Platform, Ride};

/// The number of places on its cycle at which a mover that never waits is taken to be.
const MOMENTS: usize = 8;

impl Level {
    /// `is_shut` answers for each mover by its index. If it gives `None`, the mover may be either
    /// open or shut, and is taken to be wherever it helps.
    pub fn layout(&self, is_shut: impl Fn(usize) -> Option<bool>) -> Layout {
        let ladders = self.ladders.iter().map(|placed| placed.ladder).collect();
        let mut layout = Layout { kill_plane: self.kill_plane(), ladders, ..Layout::default() };
        for (index, mover) in
            self.movers.iter().enumerate().filter(|(_, mover)| mover.layers.meets(Layers::BODIES))
        {
            let state = match mover.schedule.repeat {
                Some(_) if mover.stays_in_place => Some(true),
                Some(_) => is_shut(index).filter(|&is_shut| is_shut),
                None => is_shut(index),
            };
            match state {
                Some(is_shut) => {
                    let instances =
                        mover.instances(index, mover.schedule.initial_clock(is_shut), is_shut);
                    layout.parts.push(LayoutPart::new(mover.shape_id(), instances, None));
                }
                // Nobody would choose to ride a trap.
                None if mover.damage.is_some() => {}
                None => mover.add_platforms(index, &mover.schedule.stops(), &mut layout),
            }
        }
        layout
    }

    /// The layout in which each mover that the plot ever opens or shuts is wherever it helps.
    pub fn best_layout(&self) -> Layout {
        let mut states: Vec<_> = self
            .movers
            .iter()
            .map(|mover| Some(!mover.starts_open).filter(|_| !mover.is_worked_by_rule))
            .collect();
        for &(index, is_shut) in self.plot.iter().flat_map(|step| &step.movers) {
            states[index].take_if(|state| *state != is_shut);
        }
        let mut layout = self.layout(|index| states[index]);
        // A player can jump onto a mover that never waits, wherever it is.
        for (index, mover) in
            self.movers.iter().enumerate().filter(|&(index, _)| states[index] != Some(true))
        {
            if mover.schedule.stops().is_empty() && mover.damage.is_none() && !mover.stays_in_place
            {
                let moment = |at: usize| {
                    let clock = mover.schedule.duration() * at as f32 / MOMENTS as f32;
                    Leg { from: at, to: at, start: clock, end: clock }
                };
                mover.add_platforms(
                    index,
                    &(0..MOMENTS).map(moment).collect::<Vec<_>>(),
                    &mut layout,
                );
            }
        }
        layout
    }
}

impl Mover {
    fn shape_id(&self) -> u64 {
        match &self.body {
            MoverBody::Piece { model, .. } => model.id,
            MoverBody::Gate { size, .. } => bytemuck::cast(size.to_array()),
        }
    }

    fn add_platforms(&self, index: usize, stops: &[Leg], layout: &mut Layout) {
        for (at, (stop, next)) in stops.iter().zip(stops.iter().cycle().skip(1)).enumerate() {
            let platform = Platform { mover: index as u16, stop: stop.to as u16 };
            let instances = self.instances(index, stop.start, false);
            // A rider stands on the widest part that moves.
            let carry = |instance: &Instance| {
                Some(self.displacement(instance.mover?.joint, [stop.start, next.start]))
            };
            let moving = instances.iter().filter_map(|instance| {
                let carry = carry(instance)
                    .filter(|carry| !carry.abs_diff_eq(glam::Affine3A::IDENTITY, 1e-3))?;
                Some((instance.bounds.size().x * instance.bounds.size().z, carry))
            });
            let seconds = (next.start - stop.end).abs() * TICK_SECONDS;
            let widest = moving.max_by(|(a, _), (b, _)| a.total_cmp(b));
            layout.rides.extend(widest.map(|(_, carry)| Ride { from: platform, carry, seconds }));
            if stops[..at].iter().all(|earlier| earlier.to != stop.to) {
                layout.parts.push(LayoutPart::new(self.shape_id(), instances, Some(platform)));
            }
        }
    }
}
