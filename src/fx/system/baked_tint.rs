//! Works out the tint that an effect gives its host, for hosts on which it is not worth playing.

use super::effects::Effects;
use crate::content::fx::Script;
use crate::content::{Id, Table};
use crate::fx::util::FULL_POWER;
use crate::fx::visuals::{HostTint, Visuals};
use crate::fx::world::{EffectWorld, HostId, Origin, PlayRequest};

/// A tint is assumed to have faded in after this many ticks.
const WARM_UP_TICKS: u32 = 60;

/// Plays the script on `host` in a private effect system, and returns the tint. Any host will do.
pub fn bake_tint(
    script: Id<Script>,
    host: HostId,
    scripts: &Table<Script>,
    world: &dyn EffectWorld,
) -> HostTint {
    let (mut effects, mut visuals) = (Effects::default(), Visuals::default());
    effects.shared.warnings.is_muted = true;
    let origin = Origin::Host(host, None);
    effects.play(
        PlayRequest { script, origin, target: None, power: FULL_POWER, seed: 0 },
        scripts,
        world,
    );
    (0..WARM_UP_TICKS).for_each(|_| effects.tick(scripts, world));
    effects.extract(1.0, world, &mut visuals);
    visuals.tint_of(host)
}
