//! A fighter's components, and the views that gather them with its character and weapon.

use hecs::{Entity, PreparedView, ViewBorrow, World};
use serde::{Serialize, Serializer};

use super::Sim;
use super::action::{Action, Playing};
use super::afflictions::Afflictions;
use super::aim::Lock;
use super::animation::Animation;
use super::body::Body;
use super::brain::Brain;
use super::controls::Controls;
use super::pain::Pain;
use super::prefetch::prefetch_beyond;
use super::skills::Caster;
use super::state::State;
use super::vitals::Vitals;
use crate::content::character::{Role, Stance, Weapon};
use crate::content::level::{Ability, Faction, Pickup, Spawn};
use crate::content::moves::Move;
use crate::content::{Character, Content, Id};

/// A fighter. The handle stays safe to use after it is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Who {
    /// Its place in the order of spawning, which settles every tie.
    pub serial: u32,
    pub(super) entity: Entity,
}

impl Who {
    pub const NOBODY: Self = Self { serial: u32::MAX, entity: Entity::DANGLING };
}

impl Serialize for Who {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.serial)
    }
}

#[derive(Clone, Serialize)]
pub struct Fighter {
    pub(super) serial: u32,
    pub character: Id<Character>,
    pub weapon: Option<Id<Weapon>>,
    pub faction: Faction,
    /// Where it started.
    pub home: glam::Vec3,
    /// The tick, if it was not there from the start.
    pub arrived: Option<u32>,
    pub drops: Option<Id<Pickup>>,
    /// Which of the level's spawn groups it came from, if any.
    pub group: Option<u32>,
    /// Weapons and skills that it cannot use yet.
    pub withheld: Vec<Id<Ability>>,
}

impl Fighter {
    /// Whether the move casts a skill that is withheld.
    pub fn lacks(&self, wanted: &Move) -> bool {
        wanted.skill.as_ref().is_some_and(|skill| self.withheld.contains(&skill.id.cast()))
    }
}

/// A fighter's own time, which hit-stop pauses. Moves, buffers and input history run on it.
#[derive(Clone, Default, Serialize)]
pub struct Clock {
    pub now: u32,
    /// Ticks of hit-stop still to come.
    pub hit_stop: u32,
    /// Whether this tick is one of them.
    pub is_stopped: bool,
}

pub(super) enum Columns<'a> {
    Fresh(ViewBorrow<'a, SeenParts>),
    Kept(PreparedView<'a, SeenParts>),
}

macro_rules! views {
    ($($name:ident: $component:ty),*) => {
        pub(super) type Parts<'a> = (Entity, &'a mut Fighter, Option<&'a mut Brain>, $(&'a mut $component,)*);
        pub(super) type SeenParts = (&'static Fighter, $(&'static $component,)*);

        /// One fighter, to change.
        pub struct Actor<'a> {
            pub who: Who,
            pub character: &'a Character,
            pub stance: &'a Stance,
            pub fighter: &'a mut Fighter,
            pub brain: Option<&'a mut Brain>,
            $(pub $name: &'a mut $component,)*
        }

        /// One fighter, to look at.
        #[derive(Clone, Copy)]
        pub struct Seen<'a> {
            pub who: Who,
            pub character: &'a Character,
            pub stance: &'a Stance,
            pub fighter: &'a Fighter,
            $(pub $name: &'a $component,)*
        }

        /// Every fighter, to look at.
        pub struct Roster<'a> {
            columns: Columns<'a>,
            order: &'a [Who],
            content: &'a Content,
        }

        impl<'a> Actor<'a> {
            pub(super) fn new(world: &'a mut World, content: &'a Content, who: Who) -> Option<Self> {
                Self::of(world.query_one_mut::<Parts>(who.entity).ok()?, content)
            }

            #[inline(always)]
            pub(super) fn of(parts: Parts<'a>, content: &'a Content) -> Option<Self> {
                let (entity, fighter, brain, $($name,)*) = parts;
                let (who, character) = (Who { serial: fighter.serial, entity }, content.characters.get(fighter.character)?);
                Some(Self { who, character, stance: character.stance(fighter.weapon), fighter, brain, $($name,)* })
            }

            #[inline(always)]
            pub fn seen(&self) -> Seen<'_> {
                let Self { who, character, stance, fighter, $($name,)* .. } = self;
                Seen { who: *who, character, stance, fighter, $($name,)* }
            }
        }

        impl Roster<'_> {
            #[inline(always)]
            pub fn get(&self, who: Who) -> Option<Seen<'_>> {
                let (fighter, $($name,)*) = match &self.columns {
                    Columns::Fresh(view) => view.get(who.entity),
                    Columns::Kept(view) => view.get(who.entity),
                }?;
                let character = self.content.characters.get(fighter.character)?;
                Some(Seen { who, character, stance: character.stance(fighter.weapon), fighter, $($name,)* })
            }
        }
    };
}

views!(
    clock: Clock,
    body: Body,
    controls: Controls,
    action: Action,
    animation: Animation,
    vitals: Vitals,
    pain: Pain,
    lock: Lock,
    caster: Caster,
    afflictions: Afflictions
);

impl<'a> Roster<'a> {
    pub(super) fn over(columns: Columns<'a>, state: &'a State, content: &'a Content) -> Self {
        Self { columns, order: &state.order, content }
    }

    /// Everyone, in the order that they were spawned.
    pub fn order(&self) -> &'a [Who] {
        self.order
    }

    pub fn iter(&self) -> impl Iterator<Item = Seen<'_>> {
        self.order.iter().filter_map(|&who| self.get(who))
    }
}

impl<'a> Seen<'a> {
    pub fn playing(&self) -> Option<Playing<'a>> {
        Playing::of(self.action, self.stance)
    }

    pub fn height(&self) -> f32 {
        self.character.body.height(self.body.is_crouching)
    }

    pub fn chest(&self) -> glam::Vec3 {
        self.body.now.position + glam::Vec3::Y * self.height() * 0.7
    }

    pub fn is_invulnerable(&self) -> bool {
        self.playing().is_some_and(|playing| playing.is_in(|entry| entry.invulnerable))
    }

    pub fn is_exposed(&self) -> bool {
        self.playing().is_some_and(|playing| playing.is_in(|entry| entry.exposed))
    }

    pub fn is_hostile_to(&self, other: &Seen) -> bool {
        self.fighter.faction.opposes(other.fighter.faction)
            && self.character.role != Role::Prop
            && other.character.role != Role::Prop
    }
}

pub(super) fn components(
    serial: u32,
    id: Id<Character>,
    character: &Character,
    spawn: Spawn,
) -> impl hecs::DynamicBundle {
    let weapon = character.stance(None).weapon;
    (
        Fighter {
            serial,
            character: id,
            weapon,
            faction: spawn.faction,
            home: spawn.position,
            arrived: None,
            drops: None,
            group: None,
            withheld: Vec::new(),
        },
        Clock::default(),
        Body::at(spawn.position, spawn.yaw),
        Controls::facing(spawn.yaw),
        Action::default(),
        Animation::staggered(serial),
        Vitals::full(character),
        Pain::default(),
        Lock::default(),
        Caster::new(&character.mana),
        Afflictions::default(),
    )
}

/// Starts the tick: what was now becomes the last, and whatever runs on time alone runs.
pub(super) fn advance_clocks(sim: &mut Sim) {
    sim.state.all(&sim.content, &mut sim.report.events, |actor, _| {
        prefetch_beyond(actor.animation);
        prefetch_beyond(actor.action);
        actor.body.last = actor.body.now;
        actor.animation.start_tick();
        actor.pain.drain(&actor.character.zones);
        actor.caster.recover(&actor.character.mana);
        actor.clock.is_stopped = actor.clock.hit_stop > 0;
        if actor.clock.is_stopped {
            actor.clock.hit_stop -= 1;
            return;
        }
        actor.clock.now += 1;
        actor.vitals.recover(&actor.character.stamina);
        if !actor.action.is_reeling() {
            actor.pain.recovery = actor.pain.recovery.saturating_sub(1);
        }
    });
}
