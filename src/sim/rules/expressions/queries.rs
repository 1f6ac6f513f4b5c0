//! The functions that read the fight.

use glam::Vec3;

use super::fields::{FAR, find, seconds};
use crate::content::Id;
use crate::content::scripting::api::Query;
use crate::content::scripting::{Arguments, MAX_LIST_LENGTH, Value};
use crate::math::yaw_direction;
use crate::physics::Layers;
use crate::sim::rules::context::RuleContext;
use crate::sim::world::grid::Proxy;
use crate::sim::{FighterId, FighterRef, Sim};

/// A function's result, and the further operations that it counts as.
pub fn answer(
    sim: &Sim,
    context: &RuleContext,
    query: Query,
    arguments: &Arguments,
) -> Result<(Value, u32), String> {
    let (content, id) = (&*sim.content, find(sim, context, arguments.fighter()));
    let name: Id<()> = arguments.name(0).or(arguments.name(1)).unwrap_or(Id::NONE);
    let number = |index| arguments.number(index).unwrap_or(0.0).clamp(-FAR, FAR);
    let read = |read: &dyn Fn(&FighterRef) -> Value, absent: Value| {
        sim.with_fighters(|fighters| fighters.get(id).map_or(absent, |fighter| read(&fighter)))
    };
    let test =
        |test: &dyn Fn(&FighterRef) -> bool| read(&|fighter| test(fighter).into(), false.into());
    let value = match query {
        Query::HasStatus => test(&|fighter| fighter.statuses.stacks(name.cast()) > 0),
        Query::Stacks => read(&|fighter| fighter.statuses.stacks(name.cast()).into(), 0.into()),
        Query::CooldownLeft => read(&|fighter| seconds(fighter.cooldown_of(name.cast())), 0.into()),
        Query::SourceOf => {
            let source = |fighter: &FighterRef| {
                let latest = fighter.statuses.all().iter().rfind(|it| it.status == name.cast());
                latest.and_then(|active| active.source.fighter).unwrap_or(FighterId::NOBODY)
            };
            read(
                &|fighter| Value::Fighter(source(fighter).serial),
                Value::Fighter(FighterId::NOBODY.serial),
            )
        }
        Query::TimeLeft => {
            let left =
                |fighter: &FighterRef| fighter.statuses.time_left(name.cast(), sim.state.rules.now);
            read(&|fighter| seconds(left(fighter).unwrap_or(0)), 0.into())
        }
        Query::HasItem => (sim.count_of(id, name.cast()) > 0.0).into(),
        Query::Count => sim.count_of(id, name.cast()).into(),
        Query::Wears => {
            test(&|fighter| fighter.inventory.get(name.cast()).is_some_and(|held| held.is_worn))
        }
        Query::HasTag => test(&|fighter| fighter.has_tag(content, name.cast())),
        Query::InArea => test(&|fighter| sim.is_in_area(name.cast(), fighter.body.now.position)),
        Query::Holds => {
            let button = content.bindings.names.get(content.name(name));
            test(&|fighter| {
                button.is_some_and(|button| fighter.controls.history.held().has(button))
            })
        }
        Query::DistanceTo => {
            let ends = sim.stance(id).zip(sim.spot(arguments.get(1))?);
            ends.map_or(FAR, |((feet, _), spot)| feet.distance(spot.position)).into()
        }
        Query::CanSee => {
            let point = sim.spot(arguments.get(1))?.map(|spot| sim.aim_point(spot));
            let sees = |fighter: &FighterRef| {
                point.is_some_and(|to| {
                    !sim.collision.blocks_line(Layers::SIGHT, fighter.chest(), to)
                })
            };
            return Ok((test(&sees), 10));
        }
        Query::Ahead => {
            let (feet, yaw) = sim.stance(id).unwrap_or_default();
            Value::Point(feet + yaw_direction(yaw + number(2).to_radians()) * number(1))
        }
        Query::FoesWithin | Query::AlliesWithin => {
            let Some(own) = sim.with_fighters(|fighters| {
                fighters
                    .get(id)
                    .map(|fighter| (fighter.body.now.position, fighter.identity.faction))
            }) else {
                return Ok((Value::Fighters(Vec::new()), 0));
            };
            let is_meant = |proxy: &Proxy| match query {
                Query::FoesWithin => proxy.is_foe_of(own.1),
                _ => proxy.is_alive && proxy.faction == own.1 && proxy.id != id && !proxy.is_prop,
            };
            return Ok(nearest_first(sim, own.0, number(1), is_meant));
        }
        Query::FightersNear => match sim.spot(arguments.get(0))? {
            Some(spot) => {
                return Ok(nearest_first(sim, spot.position, number(1), |proxy| proxy.is_alive));
            }
            None => Value::Fighters(Vec::new()),
        },
        Query::CorpsesNear => {
            // The grid may not have heard of this tick's deaths.
            let is_corpse = |proxy: &Proxy| !proxy.is_prop && sim.is_corpse(proxy.id);
            match sim.spot(arguments.get(0))? {
                Some(spot) => return Ok(nearest_first(sim, spot.position, number(1), is_corpse)),
                None => Value::Fighters(Vec::new()),
            }
        }
        Query::CountPickups | Query::PickupsNear => {
            let all = &sim.progress().pickups;
            let points = all.iter().filter(|it| it.kind == name.cast()).map(|it| it.position);
            let value = match query {
                Query::CountPickups => (points.count() as u32).into(),
                _ => Value::Points(match sim.spot(arguments.get(1))? {
                    Some(spot) => nearest_points(points, spot.position, number(2)),
                    None => Vec::new(),
                }),
            };
            return Ok((value, all.len() as u32 / 16));
        }
        Query::ProjectilesWithin => {
            let near = sim.projectiles_near(id, number(1));
            let points = near.iter().take(MAX_LIST_LENGTH).map(|(_, flight)| flight.position);
            return Ok((Value::Points(points.collect()), sim.projectile_count() / 16));
        }
        Query::Tagged | Query::CountTagged => {
            let value = sim.with_fighters(|fighters| {
                let all = fighters
                    .iter()
                    .filter(|it| it.vitals.is_alive() && it.has_tag(content, name.cast()));
                match query {
                    Query::Tagged => {
                        Value::Fighters(all.take(MAX_LIST_LENGTH).map(|it| it.id.serial).collect())
                    }
                    _ => (all.count() as u32).into(),
                }
            });
            return Ok((value, sim.state.order.len() as u32 / 8));
        }
        Query::IsOpen => {
            sim.mover_named(name).is_some_and(|index| !sim.progress().movers[index].is_shut).into()
        }
        Query::Marker => {
            Value::Point(sim.spot(arguments.get(0))?.map_or(Vec3::ZERO, |spot| spot.position))
        }
    };
    Ok((value, 0))
}

/// The fighters that any part of lies within `range` of a point.
fn nearest_first(
    sim: &Sim,
    centre: Vec3,
    range: f32,
    is_meant: impl Fn(&Proxy) -> bool,
) -> (Value, u32) {
    let mut looked_at = 0;
    let near =
        sim.grid.within(centre, range.clamp(0.0, FAR)).inspect(|_| looked_at += 1).filter_map(
            |proxy| {
                let level = proxy
                    .position
                    .with_y(centre.y.clamp(proxy.position.y, proxy.position.y + proxy.height));
                let distance = level.distance(centre) - proxy.radius;
                (distance <= range && is_meant(proxy)).then_some((distance, proxy.id.serial))
            },
        );
    let mut near: Vec<(f32, u32)> = near.collect();
    near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let serials = near.into_iter().take(MAX_LIST_LENGTH).map(|(_, serial)| serial);
    (Value::Fighters(serials.collect()), looked_at / 2)
}

fn nearest_points(points: impl Iterator<Item = Vec3>, centre: Vec3, range: f32) -> Vec<Vec3> {
    let mut near: Vec<Vec3> = points.filter(|point| point.distance(centre) <= range).collect();
    near.sort_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
    near.truncate(MAX_LIST_LENGTH);
    near
}
