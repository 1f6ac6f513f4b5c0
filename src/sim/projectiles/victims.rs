//! Which fighters a projectile may hit, unless they are invulnerable.

use super::components::{Flight, Ignored, ProjectileSource};
use crate::content::Projectile;
use crate::content::projectile::{Area, HitFilter};
use crate::sim::multiplayer::balance::FriendlyFire;
use crate::sim::world::grid::Proxy;

#[derive(Clone, Copy)]
pub struct Victims<'a> {
    pub flight: &'a Flight,
    pub ignored: &'a Ignored,
    pub source: &'a ProjectileSource,
    pub friendly_fire: FriendlyFire<'a>,
}

impl Victims<'_> {
    #[inline]
    pub fn of_hitbox(self, definition: &Projectile, proxy: &Proxy) -> bool {
        self.include(proxy, definition.hits, false)
    }

    #[inline]
    pub fn of_area(self, area: &Area, proxy: &Proxy) -> bool {
        self.include(proxy, area.hits, area.hits_launcher)
    }

    #[inline]
    fn include(self, proxy: &Proxy, filter: HitFilter, hits_launcher: bool) -> bool {
        let (Self { flight, ignored, source, friendly_fire }, serial) = (self, proxy.id.serial);
        let is_allowed = match source.instigator.fighter == Some(proxy.id) {
            true => hits_launcher,
            false => {
                filter.allows(flight.faction, proxy.faction)
                    || filter == HitFilter::Foes
                        && (source.target == Some(proxy.id)
                            || friendly_fire.allows(source.instigator.fighter, proxy))
            }
        };
        proxy.is_alive
            && is_allowed
            && !(flight.is_ignoring && ignored.0.contains(&serial))
            && !source.excluded.contains(&serial)
    }
}
