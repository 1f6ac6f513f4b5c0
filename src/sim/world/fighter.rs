//! A fighter's components, and the views that gather them with its character and weapon.

use hecs::{Entity, PreparedView, ViewBorrow, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::clock::Clock;
use super::optional::{Optional, OptionalComponent};
use super::state::State;
use crate::content::character::{CharacterRole, Moveset, Weapon};
use crate::content::level::{Ability, Faction, Pickup, Spawn};
use crate::content::moves::{Move, StartFacing};
use crate::content::{Character, Content, Id};
use crate::sim::ai::Brain;
use crate::sim::combat::pain::Pain;
use crate::sim::combat::targeting::Lock;
use crate::sim::combat::vitals::Vitals;
use crate::sim::input::controls::Controls;
use crate::sim::movement::body::Body;
use crate::sim::movement::modes::ModeState;
use crate::sim::moves::animation::Animation;
use crate::sim::moves::state::{MoveState, PlayingMove};
use crate::sim::rules::holdings::{Counters, Inventory, Statuses, Traits};
use crate::sim::skills::Caster;

/// A fighter. The handle stays safe to use after it is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FighterId {
    /// Its number in spawn order, which breaks every tie.
    pub serial: u32,
    pub(in crate::sim) entity: Entity,
}

impl FighterId {
    pub const NOBODY: Self = Self { serial: u32::MAX, entity: Entity::DANGLING };
}

/// JSON and the state hash have only the serial. A snapshot has the entity too.
impl Serialize for FighterId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.serialize_u32(self.serial),
            false => (self.serial, self.entity).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for FighterId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(serial, entity)| Self { serial, entity })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Identity {
    pub(in crate::sim) serial: u32,
    pub character: Id<Character>,
    pub weapon: Option<Id<Weapon>>,
    pub faction: Faction,
    /// It is in a player slot, so it aims through a camera.
    pub is_player: bool,
    /// The position where it started.
    pub home: glam::Vec3,
    /// The tick on which it spawned, if it was not there from the start.
    pub arrived: Option<u32>,
    pub drops: Option<Id<Pickup>>,
    /// Which of the level's spawn groups it came from, if any.
    pub group: Option<u32>,
    /// When it spawned, on the rules' clock.
    pub born: u32,
    /// The moves, move groups, weapons and skills that it cannot use now. Like `traits`, this follows
    /// from its statuses.
    pub locked: Vec<Id<Ability>>,
    pub traits: Traits,
}

impl Identity {
    pub fn is_locked_out_of(&self, id: Id<Move>, wanted: &Move) -> bool {
        self.locked.iter().any(|&name| wanted.is_named_by(id, name))
    }
}

pub(in crate::sim) enum QueryView<'a> {
    Fresh(ViewBorrow<'a, ReadQuery>),
    Cached(PreparedView<'a, ReadQuery>),
}

macro_rules! views {
    ($($name:ident: $component:ty),*; optional $($extra:ident: $optional:ty),*) => {
        // The optional ones are nested, because a query holds at most 15 items.
        pub(in crate::sim) type Parts<'a> = (Entity, &'a mut Identity, Option<&'a mut Brain>, $(&'a mut $component,)* ($(Option<&'a mut $optional>,)*));
        pub(in crate::sim) type ReadQuery = (&'static Identity, $(&'static $component,)* ($(Option<&'static $optional>,)*));

        /// Mutable access to one fighter's components.
        pub struct FighterMut<'a> {
            pub id: FighterId,
            pub character: &'a Character,
            pub moveset: &'a Moveset,
            pub identity: &'a mut Identity,
            pub brain: Option<&'a mut Brain>,
            $(pub $name: &'a mut $component,)*
            $(pub $extra: Optional<'a, $optional>,)*
        }

        /// Read-only access to one fighter's components.
        #[derive(Clone, Copy)]
        pub struct FighterRef<'a> {
            pub id: FighterId,
            pub character: &'a Character,
            pub moveset: &'a Moveset,
            pub identity: &'a Identity,
            $(pub $name: &'a $component,)*
            $(pub $extra: &'a $optional,)*
        }

        /// Read-only access to every fighter.
        pub struct Fighters<'a> {
            view: QueryView<'a>,
            order: &'a [FighterId],
            content: &'a Content,
        }

        impl<'a> FighterMut<'a> {
            pub(in crate::sim) fn new(world: &'a mut World, content: &'a Content, id: FighterId) -> Option<Self> {
                Self::of(world.query_one_mut::<Parts>(id.entity).ok()?, content)
            }

            #[inline(always)]
            pub(in crate::sim) fn of(parts: Parts<'a>, content: &'a Content) -> Option<Self> {
                let (entity, identity, brain, $($name,)* ($($extra,)*)) = parts;
                let (id, character) = (FighterId { serial: identity.serial, entity }, content.characters.get(identity.character)?);
                Some(Self { id, character, moveset: character.moveset(identity.weapon), identity, brain, $($name,)* $($extra: Optional($extra),)* })
            }

            #[inline(always)]
            pub fn as_ref(&self) -> FighterRef<'_> {
                let Self { id, character, moveset, identity, $($name,)* $($extra,)* .. } = self;
                FighterRef { id: *id, character, moveset, identity, $($name,)* $($extra,)* }
            }
        }

        impl State {
            /// Reads a fighter whose identity is kept apart from it.
            pub(in crate::sim) fn with_absent_fighter<R>(&self, content: &Content, id: FighterId, identity: &Identity, read: impl FnOnce(&FighterRef) -> R) -> Option<R> {
                let view = self.world.view::<($(&$component,)* ($(Option<&$optional>,)*))>();
                let ($($name,)* ($($extra,)*)) = view.get(id.entity)?;
                let character = content.characters.get(identity.character)?;
                Some(read(&FighterRef { id, character, moveset: character.moveset(identity.weapon), identity, $($name,)* $($extra: $extra.unwrap_or_else(|| OptionalComponent::absent()),)* }))
            }
        }

        impl Fighters<'_> {
            #[inline(always)]
            pub fn get(&self, id: FighterId) -> Option<FighterRef<'_>> {
                let (identity, $($name,)* ($($extra,)*)) = match &self.view {
                    QueryView::Fresh(view) => view.get(id.entity),
                    QueryView::Cached(view) => view.get(id.entity),
                }?;
                let character = self.content.characters.get(identity.character)?;
                Some(FighterRef { id, character, moveset: character.moveset(identity.weapon), identity, $($name,)* $($extra: $extra.unwrap_or_else(|| OptionalComponent::absent()),)* })
            }
        }
    };
}

views!(
    clock: Clock,
    body: Body,
    move_state: MoveState,
    animation: Animation,
    vitals: Vitals,
    pain: Pain,
    counters: Counters,
    statuses: Statuses,
    inventory: Inventory;
    optional controls: Controls,
    lock: Lock,
    caster: Caster,
    modes: ModeState
);

impl<'a> Fighters<'a> {
    pub(in crate::sim) fn new(view: QueryView<'a>, state: &'a State, content: &'a Content) -> Self {
        Self { view, order: &state.order, content }
    }

    /// Every fighter, in spawn order.
    pub fn order(&self) -> &'a [FighterId] {
        self.order
    }

    pub fn iter(&self) -> impl Iterator<Item = FighterRef<'_>> {
        self.order.iter().filter_map(|&id| self.get(id))
    }
}

impl<'a> FighterRef<'a> {
    pub fn playing(&self) -> Option<PlayingMove<'a>> {
        PlayingMove::of(self.move_state, self.moveset)
    }

    pub fn height(&self) -> f32 {
        self.character.body.height(self.body.is_crouching)
    }

    pub fn chest(&self) -> glam::Vec3 {
        self.body.now.position + glam::Vec3::Y * self.height() * 0.7
    }

    pub fn is_invulnerable(&self) -> bool {
        self.identity.traits.is_invulnerable
            || self.playing().is_some_and(|playing| playing.is_in(|entry| entry.invulnerable))
    }

    pub fn is_exposed(&self) -> bool {
        self.identity.traits.is_exposed
            || self.playing().is_some_and(|playing| playing.is_in(|entry| entry.exposed))
    }

    pub fn is_hostile_to(&self, other: &FighterRef) -> bool {
        self.identity.faction.opposes(other.identity.faction)
            && self.character.role != CharacterRole::Prop
            && other.character.role != CharacterRole::Prop
    }
}

/// Whether a character needs [`control_components`] even if nobody steers it. Only a prop that
/// neither attacks nor faces its view does not.
pub(in crate::sim) fn can_act(character: &Character) -> bool {
    let takes_aim =
        |definition: &Move| definition.is_attack() || definition.face == StartFacing::View;
    let mut moves = character.movesets().flat_map(|moveset| moveset.moves.iter());
    character.role != CharacterRole::Prop || moves.any(|(_, definition)| takes_aim(definition))
}

/// The components of a fighter that takes intents, locks on and casts.
pub(in crate::sim) fn control_components(yaw: f32) -> (Controls, Lock, Caster) {
    (Controls::facing(yaw), Lock::default(), Caster::default())
}

/// The components that every fighter has.
pub(in crate::sim) fn components(
    serial: u32,
    id: Id<Character>,
    character: &Character,
    spawn: Spawn,
    born: u32,
) -> impl hecs::DynamicBundle {
    let weapon = character.moveset(None).weapon;
    (
        Identity {
            serial,
            character: id,
            weapon,
            faction: spawn.faction,
            is_player: false,
            home: spawn.position,
            arrived: None,
            drops: None,
            group: None,
            born,
            locked: Vec::new(),
            traits: Traits::PLAIN,
        },
        Clock::default(),
        Body::at(spawn.position, spawn.yaw),
        MoveState::default(),
        Animation::staggered(serial),
        Vitals::full(character),
        Pain::default(),
        Counters::default(),
        Statuses::default(),
        Inventory::default(),
    )
}
