//! The tint that an effect gives its host, for hosts on which it is not worth playing.

use super::{Effects, HostId, HostTint, Origin, Play, Stage, Visuals};
use crate::content::fx::Script;
use crate::content::{Id, Table};

/// Ticks in which a tint is taken to have faded in.
const SETTLING: u32 = 60;

impl Effects {
    /// Plays it aside, on any host.
    pub fn dye(
        script: Id<Script>,
        host: HostId,
        scripts: &Table<Script>,
        stage: &dyn Stage,
    ) -> HostTint {
        let (mut effects, mut visuals) = (Self::default(), Visuals::default());
        effects.shared.is_aside = true;
        let origin = Origin::Host(host, None);
        effects.play(Play { script, origin, target: None, power: 10.0, seed: 0 }, scripts, stage);
        (0..SETTLING).for_each(|_| effects.tick(scripts, stage));
        effects.frame(1.0, stage, &mut visuals);
        visuals.tint_of(host)
    }
}
