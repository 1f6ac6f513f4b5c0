//! `data/items/NAME.toml`: something that a fighter carries, wears or uses.

use std::num::NonZeroU32;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Block, Branch, Keep, MAX_COUNT, NameKind, PartOwner, RuleList, RuleSet, Scope, Status,
    StatusData,
};
use crate::content::context::LoadContext;
use crate::content::data::values::ShortOr;
use crate::content::data::{Name, Spanned};
use crate::content::interface::HudPartList;
use crate::content::level::Pickup;
use crate::content::moves::Move;
use crate::content::{Id, Image};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Item")]
pub struct ItemData {
    /// The name shown to players. Default: the file's name, written as a label.
    title: Option<Name>,
    /// A line that explains it to players.
    about: Option<Name>,
    /// An image under `assets/`.
    icon: Option<Name>,
    /// The most that one fighter can carry. Default: no limit.
    max: Option<NonZeroU32>,
    /// The slot that it is worn in, with any name. It then works only while it is worn. It is put
    /// on as it is gained, if the slot has room.
    slot: Option<String>,
    /// The status that it gives while it is held or worn: a name, or the status's own table. It has
    /// a stack for each one held.
    status: Option<Spanned<ShortOr<String, StatusData>>>,
    /// A status that it gives for as long as it is carried, worn or not, such as its weight. It is
    /// written as `status` is.
    carried: Option<Spanned<ShortOr<String, StatusData>>>,
    /// The pickup that it becomes when it is dropped. Default: it cannot be dropped.
    pickup: Option<Name>,
    /// A move that using it starts.
    #[serde(rename = "move")]
    action: Option<Name>,
    /// What using it does.
    #[serde(rename = "use")]
    on_use: Option<Spanned<Branch>>,
    /// Whether using it takes one away, unless its move's `cost` already does. Default: true.
    consumed: Option<bool>,
    /// How long it is kept. Default: `run`.
    keep: Option<Keep>,
    /// Rules that hold for a fighter while it is held or worn.
    rules: RuleList,
    /// HUD parts that are shown for a fighter while it carries the item.
    hud: HudPartList,
}

pub struct Item {
    pub title: Arc<str>,
    pub about: Arc<str>,
    pub icon: Option<Arc<Image>>,
    pub max: u32,
    pub slot: Option<String>,
    pub status: Option<Id<Status>>,
    pub carried: Option<Id<Status>>,
    pub pickup: Option<Id<Pickup>>,
    pub action: Option<Id<Move>>,
    pub on_use: Option<Arc<Block>>,
    pub is_consumed: bool,
    pub keep: Keep,
    pub rules: RuleSet,
}

impl Item {
    pub(in crate::content) fn load(context: &mut LoadContext, name: &str) -> Option<Self> {
        let data: ItemData = context.loader.read_definition("items", name)?;
        let id = context.loader.names.intern(name);
        if ["health", "stamina", "mana"].contains(&name) {
            let message = format!("`{name}` is a counter; rename this item");
            let file = format!("data/items/{name}.toml");
            context.loader.problems.push(crate::content::Problem::error(&file, message));
        }
        let max = data.max.map_or(MAX_COUNT as u32, u32::from);
        context.add_owned_hud(&data.hud, PartOwner::Item(id));
        Some(Self {
            title: context.title(&data.title, name),
            about: context.optional_text(&data.about),
            icon: data.icon.as_ref().and_then(|file| context.loader.named_image(file)),
            max,
            status: data
                .status
                .as_ref()
                .map(|status| item_status(context, status, "item", name, max)),
            carried: data
                .carried
                .as_ref()
                .map(|status| item_status(context, status, "carried", name, max)),
            pickup: data.pickup.as_ref().map(|name| context.act_on(NameKind::Pickup, name)),
            slot: data.slot,
            action: data.action.as_ref().map(|name| context.act_on(NameKind::Move, name)),
            on_use: data.on_use.as_ref().map(|data| context.block(&data.get_ref().0.actions)),
            is_consumed: data.consumed.unwrap_or(true),
            keep: data.keep.unwrap_or(Keep::Run),
            rules: context.rule_set(&data.rules, Scope::Item(id)),
        })
    }

    pub fn can_be_used(&self) -> bool {
        self.action.is_some() || self.on_use.is_some()
    }
}

fn item_status(
    context: &mut LoadContext,
    data: &Spanned<ShortOr<String, StatusData>>,
    role: &str,
    item: &str,
    max: u32,
) -> Id<Status> {
    let table = match data.get_ref() {
        ShortOr::Short(name) => {
            return context.refer(NameKind::Status, &Name::new(data.span(), name.clone()));
        }
        ShortOr::Long(table) => table,
    };
    if table.has_duration() {
        let message = "this lasts as long as the item is held; remove `duration`";
        context.loader.error_in(data.span(), message);
    }
    let id = context.loader.names.intern(&format!("{role} {item}"));
    let mut status = table.compile(context, id, item);
    if !table.has_stacks() {
        status.max_stacks = max.min(u16::MAX.into());
    }
    context.rulebook.statuses.insert(id, status);
    id
}
