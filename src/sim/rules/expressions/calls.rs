//! The functions that change the fight. Each gives the command that the action of its name does.

use super::fields::find;
use crate::content::damage::Damage;
use crate::content::level::{LevelEnding, Pickup};
use crate::content::projectile::Volley;
use crate::content::rulebook::{MAX_COUNT, Notice, NoticeKind};
use crate::content::scripting::api::Action;
use crate::content::scripting::{Arguments, NOBODY, Value};
use crate::content::{Feedback, Id};
use crate::math::time::ticks;
use crate::sim::command::HitChange;
use crate::sim::rules::context::RuleContext;
use crate::sim::rules::places::{self, Spot};
use crate::sim::{Command, Sim};

pub fn perform(
    sim: &mut Sim,
    context: &RuleContext,
    action: Action,
    arguments: &Arguments,
) -> Result<Value, String> {
    let mut spots = [None; 3];
    for (index, spot) in spots.iter_mut().enumerate().skip(1) {
        let takes_place = matches!(
            (action, index),
            (Action::KnockBack, 2)
                | (Action::Launch, _)
                | (
                    Action::Teleport
                        | Action::TeleportThroughWalls
                        | Action::Spawn
                        | Action::Drop
                        | Action::RemovePickups
                        | Action::Noise
                        | Action::Sound
                        | Action::Effect,
                    1
                )
        );
        if takes_place && *arguments.get(index) != Value::Nothing {
            *spot = sim.spot(arguments.get(index))?;
        }
    }
    if action == Action::Spawn {
        let wanted = arguments.name(0).zip(spots[1]);
        let spawned = wanted.and_then(|(character, spot)| {
            sim.spawn_at(context, character, spot, arguments.name(2))
        });
        return Ok(Value::Fighter(spawned.map_or(NOBODY, |id| id.serial)));
    }
    if let Some(command) = command(sim, context, action, arguments, spots) {
        sim.apply(command);
    }
    Ok(Value::Nothing)
}

/// `spots` has the place of each argument that is one.
fn command(
    sim: &mut Sim,
    context: &RuleContext,
    action: Action,
    arguments: &Arguments,
    spots: [Option<Spot>; 3],
) -> Option<Command> {
    let (fighter, subject) = (arguments.fighter(), context.subject.serial);
    let number = |index| arguments.number(index).map(|number| number.clamp(-MAX_COUNT, MAX_COUNT));
    let count = |index, usual: f32| number(index).unwrap_or(usual).round() as u32;
    let notice =
        |kind| Command::Show(Notice::new(kind, arguments.text(0), arguments.text(1), None));
    Some(match action {
        Action::Damage => {
            let kind = arguments.name(2).unwrap_or(Id::NONE);
            context.damage(fighter, Damage { amount: number(1)?, kind, ..Damage::of_rule() })
        }
        Action::Heal => sim.heal_by_fraction(fighter, number(1)?)?,
        Action::Add => Command::Add { fighter, resource: arguments.name(1)?, amount: number(2)? },
        Action::Give => {
            Command::Add { fighter, resource: arguments.name(1)?, amount: number(2).unwrap_or(1.0) }
        }
        Action::Take => Command::Add {
            fighter,
            resource: arguments.name(1)?,
            amount: -number(2).unwrap_or(1.0),
        },
        Action::Set => Command::Set { fighter, resource: arguments.name(1)?, amount: number(2)? },
        Action::Fill => Command::Set { fighter, resource: arguments.name(1)?, amount: MAX_COUNT },
        Action::AddStatus => Command::AddStatus {
            fighter,
            status: arguments.name(1)?,
            stacks: count(2, 1.0),
            duration: number(3).map(|seconds| ticks(seconds.clamp(0.0, 1e6))),
            by: context.instigator(fighter),
        },
        Action::RemoveStatus => {
            Command::RemoveStatus { fighter, name: arguments.name(1)?, stacks: count(2, MAX_COUNT) }
        }
        Action::Wear => Command::Wear { fighter, item: arguments.name(1)?, is_worn: true },
        Action::UseItem => Command::UseItem { fighter, item: arguments.name(1)? },
        Action::StartMove => Command::StartMove { fighter, action: arguments.name(1)? },
        Action::Equip => Command::Equip { fighter, weapon: arguments.name(1)? },
        Action::SetCooldown => {
            Command::SetCooldown { fighter, name: arguments.name(1)?, ticks: ticks(number(2)?) }
        }
        Action::SetTimeLeft => {
            Command::SetTimeLeft { fighter, status: arguments.name(1)?, ticks: ticks(number(2)?) }
        }
        Action::ResetCooldowns => Command::ResetCooldowns(fighter),
        Action::KnockBack => places::knock_back(
            sim,
            context,
            fighter,
            number(1)?,
            spots[2].map(|spot| spot.position),
        )?,
        Action::Leap => Command::Leap { fighter, speed: number(1)? },
        Action::Teleport | Action::TeleportThroughWalls => {
            let yaw = number(2).map(f32::to_radians).or(spots[1]?.yaw);
            let through_walls = (action == Action::TeleportThroughWalls).then_some(true);
            sim.teleport_to(find(sim, context, fighter), Spot { yaw, ..spots[1]? }, through_walls)?
        }
        Action::SetFaction => Command::SetFaction {
            fighter,
            faction: sim.content.rulebook.faction(arguments.name(1)?),
        },
        Action::Hunt => {
            let Value::Fighter(quarry) = *arguments.get(1) else { return None };
            Command::Hunt { fighter, quarry }
        }
        Action::Noise => Command::Noise { position: spots[1]?.position, radius: number(0)? },
        Action::Respawn => Command::Respawn(arguments.name(0)?),
        Action::Despawn => Command::Remove(fighter),
        Action::Launch => {
            let (by, faction) = sim.launcher(context);
            let (from, at) = (sim.aim_point(spots[1]?), sim.aim_point(spots[2]?));
            let target = spots[2]?.fighter.map(|id| id.serial);
            Command::Launch {
                volley: Volley::single(arguments.name(0)?),
                faction,
                from,
                at,
                target,
                by,
            }
        }
        Action::Spawn => return None,
        Action::Drop => sim.drop_at(
            context,
            arguments.name(0)?,
            spots[1]?,
            number(2).unwrap_or(Pickup::USUAL_AMOUNT),
        ),
        Action::RemovePickups => {
            let near = match arguments.get(1) {
                Value::Nothing => None,
                _ => Some((spots[1]?.position, number(2).unwrap_or(0.0))),
            };
            Command::RemovePickups { kind: arguments.name(0)?, near }
        }
        Action::Revive => Command::Revive { fighter, fraction: number(1)? },
        Action::RemoveProjectiles | Action::ReflectProjectiles => Command::StopProjectiles {
            fighter,
            radius: number(1)?,
            reflects: action == Action::ReflectProjectiles,
        },
        Action::Open | Action::Shut => {
            sim.set_mover_named::<()>(arguments.name(0)?, action == Action::Shut, context)?
        }
        Action::Unlock => Command::Unlock(arguments.name(0)?),
        Action::Sound => match spots[1] {
            Some(spot) => spot.play(Feedback { sound: arguments.name(0), fx: None }),
            None => places::sound(sim, context, arguments.name(0)?),
        },
        Action::Effect => spots[1]?.play(Feedback { sound: None, fx: arguments.name(0) }),
        Action::Music => Command::Music(arguments.name(0)),
        Action::SetCamera => Command::SetCamera { fighter, camera: arguments.name(1) },
        Action::Say => notice(NoticeKind::Speech),
        Action::Prompt => notice(NoticeKind::Prompt),
        Action::Banner => notice(NoticeKind::Banner),
        Action::Offer => context.offer(fighter, arguments.name(1)?),
        Action::Signal => Command::Signal {
            name: arguments.name(0)?,
            amount: number(1).unwrap_or(0.0),
            from: subject,
        },
        Action::Checkpoint => Command::Checkpoint(subject),
        Action::GoTo => Command::GoTo(arguments.name(0)?),
        Action::Win => Command::End { ending: LevelEnding::Won, by: subject },
        Action::Lose => Command::End { ending: LevelEnding::Lost, by: subject },
        Action::Multiply => Command::ChangeHit(HitChange::Multiply(number(0)?)),
        Action::Bonus => Command::ChangeHit(HitChange::Bonus(number(0)?)),
        Action::Absorb => {
            Command::ChangeHit(HitChange::Absorb { fighter, counter: arguments.name(1)? })
        }
        Action::Cancel => Command::ChangeHit(HitChange::Cancel),
    })
}
