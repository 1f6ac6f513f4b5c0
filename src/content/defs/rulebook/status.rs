//! `data/statuses/NAME.toml`: something that a fighter has for a time, such as a buff or a burn.

use std::num::NonZeroU16;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::stat::ModifierData;
use super::{Keep, Modifier, NameKind, PartOwner, RuleList, RuleSet, Scope, Stat, Tag, looks};
use crate::anim::Anchor;
use crate::content::context::LoadContext;
use crate::content::damage::DamageType;
use crate::content::data::values::{NamedTable, NonNegative, OneOrMany, Positive};
use crate::content::data::{Name, Spanned};
use crate::content::defs::weapon::{Ability, Weapon};
use crate::content::fx::Script;
use crate::content::interface::HudPartList;

use crate::content::moves::Move;
use crate::content::scripting::Amount;
use crate::content::{Id, Image};
use crate::math::time::ticks;

/// How many of one `over_time` or `slow` a fighter can have. A further one replaces the oldest.
const MAX_FROM_HITS: u32 = 16;

type NameList = Option<Spanned<OneOrMany<String>>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Status")]
pub struct StatusData {
    /// The name shown to players. Default: the file's name, written as a label.
    title: Option<Name>,
    /// A line that explains it to players.
    about: Option<Name>,
    /// An image under `assets/`. The HUD shows only the statuses that have one.
    icon: Option<Name>,
    /// An effect that plays on the fighter for as long as it lasts.
    fx: Option<Name>,
    /// The hook (socket) or joint on which `fx` plays. On a fighter that lacks it, the effect plays
    /// at the chest. Default: the feet.
    hook: Option<Name>,
    /// The hanger (attachment) that has the `hook`, such as `weapon`. Default: the body.
    hanger: Option<Name>,
    /// Hangers, `weapon` or nodes of the model that are drawn only on a fighter that has a status
    /// that shows them.
    show: NameList,
    /// Hangers, `weapon` or nodes of the model that are not drawn while it lasts.
    hide: NameList,
    /// Seconds that it lasts. Default: until it is removed.
    duration: Option<Positive>,
    /// The most stacks that a fighter can have. Reaching it is the event `full`. Default: 1.
    stacks: Option<NonZeroU16>,
    /// What becomes of its timer when it is added again. Default: `refresh`.
    stacking: Stacking,
    /// Changes to the fighter's stats, by stat.
    modifiers: NamedTable<ModifierData>,
    /// Damage that it deals at intervals, with no flinch.
    over_time: Option<OverTimeData>,
    /// Any words. The fighter has these tags while it lasts, and `remove_status` and `immune` can
    /// name it by them.
    tags: Vec<String>,
    /// Statuses, or tags of statuses, that cannot be added while it lasts.
    immune: NameList,
    /// Moves, move groups, weapons or skills that a fighter can use only while it has a status that
    /// grants them.
    grants: NameList,
    /// Moves, move groups, weapons or skills that the fighter cannot use while it lasts, or the
    /// keywords `attack` and `any`. A forbidden move that is playing ends.
    forbids: NameList,
    /// Moves that play in place of others while it lasts, as in `{ roll = "heavy_roll" }`. The input
    /// and the cancel windows are those of the old move, and all else is the new one's.
    replaces: NamedTable<Name>,
    /// One of the character's `weapons`, which it holds while the status lasts and at no other time.
    weapon: Option<Name>,
    /// Whether attacks pass through the fighter, and no hit but a fall's can damage it.
    invulnerable: bool,
    /// Whether the fighter has super armour, so that only `pain = "force"` causes a flinch.
    armour: bool,
    /// Whether the fighter is open to a riposte.
    exposed: bool,
    /// How long it can last, besides its `duration`. Default: `run`.
    keep: Option<Keep>,
    /// Rules that hold for a fighter while it has the status.
    rules: RuleList,
    /// HUD parts that are shown for a fighter while it has the status.
    hud: HudPartList,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Status damage")]
struct OverTimeData {
    /// The damage of each part, for each stack.
    amount: NonNegative,
    /// Seconds before each part, including the first. Default: 0.5.
    interval: Option<Positive>,
    /// The damage type. A fighter that resists all of it cannot get the status. Default: `normal`.
    #[serde(rename = "type")]
    kind: Option<Name>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stacking {
    /// The timer starts again, unless more than the new duration is left.
    #[default]
    Refresh,
    /// The duration is added to what is left.
    Extend,
    /// The timer runs on.
    Keep,
    /// The timer starts again, and each time that it runs out only one stack is lost.
    Decay,
    /// Each stack has its own timer. At the limit, a new one replaces the oldest.
    Separate,
}

#[derive(Clone, Copy, Debug)]
pub struct OverTime {
    pub amount: f32,
    /// Ticks.
    pub interval: u32,
    pub kind: Id<DamageType>,
}

pub struct Status {
    pub title: Arc<str>,
    pub about: Arc<str>,
    pub icon: Option<Arc<Image>>,
    pub fx: Option<Id<Script>>,
    /// Where its effect plays. With none, it is at the feet.
    pub anchor: Option<Anchor>,
    /// Ticks.
    pub duration: Option<u32>,
    pub max_stacks: u32,
    pub stacking: Stacking,
    pub modifiers: Vec<Modifier>,
    pub over_time: Option<OverTime>,
    pub tags: Vec<Id<Tag>>,
    pub immune: Vec<Id<Tag>>,
    pub grants: Vec<Id<Ability>>,
    pub forbids: Vec<Id<Ability>>,
    /// Each move, and the one that plays in its place.
    pub replaces: Vec<[Id<Move>; 2]>,
    pub forbids_attacks: bool,
    pub forbids_all: bool,
    pub weapon: Option<Id<Weapon>>,
    pub invulnerable: bool,
    pub armour: bool,
    pub exposed: bool,
    pub keep: Keep,
    pub rules: RuleSet,
    /// It stands for a hit's `over_time` or `slow`, or for an unlock, and events do not name it.
    pub is_anonymous: bool,
}

impl Status {
    pub(in crate::content) fn load(context: &mut LoadContext, name: &str) -> Option<Self> {
        let data: StatusData = context.loader.read_definition("statuses", name)?;
        let id = context.loader.names.intern(name);
        Some(data.compile(context, id, name))
    }

    /// Whether a name in `remove_status` or `immune` means this status.
    pub fn is_named_by(&self, id: Id<Self>, name: Id<Tag>) -> bool {
        id == name.cast() || self.tags.contains(&name)
    }

    /// Adds a status that has no file. Its name says all that it does, so equal ones are shared.
    pub(super) fn add_anonymous(
        context: &mut LoadContext,
        name: &str,
        change: impl FnOnce(&mut Self),
    ) -> Id<Self> {
        let id = context.loader.names.intern(name);
        let mut status = StatusData::default().compile(context, id, name);
        status.is_anonymous = true;
        change(&mut status);
        context.rulebook.statuses.insert(id, status);
        id
    }

    pub(super) fn add_unlock(context: &mut LoadContext, ability: Id<Ability>) {
        let name = format!("unlocked {}", context.loader.names.text(ability));
        let id = Self::add_anonymous(context, &name, |status| status.grants = vec![ability]);
        context.rulebook.unlocks.push((ability, id));
    }

    /// The status that a hit's `over_time` stands for.
    pub fn add_over_time(
        context: &mut LoadContext,
        over_time: OverTime,
        parts: u32,
        fx: Option<Id<Script>>,
    ) -> Id<Self> {
        let OverTime { amount, interval, kind } = over_time;
        let kind = DamageType::name(kind, &context.loader.names);
        let name = format!("{amount} {kind} damage every {interval} ticks, {parts} times");
        Self::add_from_hit(
            context,
            ("over_time", name),
            parts.saturating_mul(interval),
            fx,
            |status| {
                (status.over_time, status.anchor) = (Some(over_time), Some(Anchor::default()));
            },
        )
    }

    /// The status that a hit's `slow` stands for.
    pub fn add_slow(
        context: &mut LoadContext,
        strength: f32,
        ticks: u32,
        fx: Option<Id<Script>>,
    ) -> Id<Self> {
        let name = format!("slowed by {strength} for {ticks} ticks");
        Self::add_from_hit(context, ("slow", name), ticks, fx, |status| {
            let amount = Amount::Constant(1.0 - strength);
            status.modifiers.push(Modifier { stat: Stat::WalkSpeed, is_multiplier: true, amount });
        })
    }

    fn add_from_hit(
        context: &mut LoadContext,
        (tag, mut name): (&str, String),
        duration: u32,
        fx: Option<Id<Script>>,
        change: impl FnOnce(&mut Self),
    ) -> Id<Self> {
        name.extend(fx.map(|fx| format!(", with {}", context.loader.names.text(fx))));
        let tag = context.declare(NameKind::Tag, tag);
        Self::add_anonymous(context, &name, |status| {
            (status.duration, status.fx, status.keep) = (Some(duration), fx, Keep::Life);
            (status.max_stacks, status.stacking) = (MAX_FROM_HITS, Stacking::Separate);
            status.tags.push(tag);
            change(status);
        })
    }
}

impl StatusData {
    pub(super) fn compile(&self, context: &mut LoadContext, id: Id<Status>, name: &str) -> Status {
        let forbidden: Vec<Name> = self.forbids.iter().flat_map(OneOrMany::names).collect();
        let (keywords, forbidden): (Vec<_>, Vec<_>) =
            forbidden.iter().partition(|name| ["any", "attack"].contains(&name.get_ref().as_str()));
        let weapon = self.weapon.as_ref().map(|name| context.refer(NameKind::Weapon, name));
        let mut grants = context.refer_to_all(NameKind::Grantable, &self.grants);
        grants.extend(weapon.map(Id::cast));
        context.rulebook.granted.extend(&grants);
        let forbids: Vec<_> =
            forbidden.iter().map(|name| context.refer(NameKind::Grantable, name)).collect();
        context.rulebook.switched.extend(grants.iter().chain(&forbids));
        for (parts, shows) in [(&self.show, true), (&self.hide, false)] {
            let names = parts.iter().flat_map(OneOrMany::names);
            context.rulebook.looks.parts.extend(names.map(|name| (id, name, shows)));
        }
        context.add_owned_hud(&self.hud, PartOwner::Status(id));
        Status {
            title: context.title(&self.title, name),
            about: context.optional_text(&self.about),
            icon: self.icon.as_ref().and_then(|file| context.loader.named_image(file)),
            fx: self.fx.as_ref().and_then(|name| context.script(name)),
            anchor: self.anchor(context),
            duration: self.duration.map(|seconds| ticks(seconds.0).max(1)),
            max_stacks: self.stacks.map_or(1, |stacks| stacks.get().into()),
            stacking: self.stacking,
            modifiers: context.modifiers(&self.modifiers),
            over_time: self.over_time.as_ref().map(|data| OverTime {
                amount: data.amount.0,
                interval: ticks(data.interval.map_or(0.5, |seconds| seconds.0)).max(1),
                kind: data
                    .kind
                    .as_ref()
                    .map_or(Id::NONE, |name| context.refer(NameKind::DamageType, name)),
            }),
            tags: self.tags.iter().map(|tag| context.declare(NameKind::Tag, tag)).collect(),
            immune: context.refer_to_all(NameKind::StatusOrTag, &self.immune),
            grants,
            forbids,
            replaces: self
                .replaces
                .0
                .iter()
                .map(|(old, new)| {
                    [context.refer(NameKind::Move, old), context.act_on(NameKind::Move, new)]
                })
                .collect(),
            forbids_attacks: !keywords.is_empty(),
            forbids_all: keywords.iter().any(|word| word.get_ref() == "any"),
            weapon,
            invulnerable: self.invulnerable,
            armour: self.armour,
            exposed: self.exposed,
            keep: self.keep.unwrap_or(Keep::Run),
            rules: context.rule_set(&self.rules, Scope::Status(id)),
            is_anonymous: false,
        }
    }

    fn anchor(&self, context: &mut LoadContext) -> Option<Anchor> {
        match (&self.hook, &self.hanger) {
            (None, None) => {}
            (None, Some(hanger)) => {
                context.loader.error(hanger.span(), "`hanger` needs a `hook`; add one")
            }
            (Some(hook), _) if self.fx.is_none() => {
                context.loader.error(hook.span(), "`hook` says where an effect plays; add `fx`");
            }
            (Some(hook), hanger) => {
                context.rulebook.looks.hooks.push((hook.clone(), hanger.clone()))
            }
        }
        self.hook.as_ref().map(|hook| looks::anchor(hook, self.hanger.as_ref()))
    }

    pub(super) fn has_stacks(&self) -> bool {
        self.stacks.is_some()
    }

    pub(super) fn has_duration(&self) -> bool {
        self.duration.is_some()
    }
}

impl LoadContext<'_> {
    /// The status that is written in a character. It is not saved, since the fighter spawns with it.
    pub fn character_status(&mut self, character: &str, data: &StatusData) -> Id<Status> {
        let id = self.loader.names.intern(&format!("character {character}"));
        let status =
            Status { keep: data.keep.unwrap_or(Keep::Life), ..data.compile(self, id, character) };
        self.rulebook.statuses.insert(id, status);
        id
    }

    pub fn refer_to_all<T>(&mut self, kind: NameKind, names: &NameList) -> Vec<Id<T>> {
        names.iter().flat_map(OneOrMany::names).map(|name| self.refer(kind, &name)).collect()
    }
}
