//! A level's areas, and the things in it that a player can use, such as a lever or a merchant.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::rule::OnceData;
use super::{Block, Limits, NameKind, WithActions};
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{NamedTable, NonNegative, Numbers, Positive, vector};
use crate::content::defs::level::{LevelCompiler, ReachArea};
use crate::content::fx::Script;
use crate::content::input::Buttons;
use crate::content::{CameraRig, Id};
use crate::math::FloatOps;

const DEFAULT_BUTTON: &str = "interact";

pub type ThingData = WithActions<UseData>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Thing")]
pub struct UseData {
    /// The words that are shown beside the button, such as "Open". Default: "Use".
    label: Option<Name>,
    /// The button that uses it. Default: `interact`.
    button: Option<Name>,
    /// The distance within which it can be used, in metres. Default: 2.
    radius: Option<Positive>,
    /// Only in a level: the name of a marker, which gives its position.
    marker: Option<Name>,
    /// Only in a level: its position in metres, relative to the marker, or to the origin if there
    /// is no marker.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Option<Vec3>,
    /// Only in a level: an effect that marks its place, until it is used up.
    look: Option<Name>,
    /// Seconds after it is used before it can be used again.
    cooldown: NonNegative,
    /// Whether it can be used only once: `true` for once in a level, or `run` or `profile`.
    once: Option<OnceData>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Level area")]
pub struct AreaData {
    /// The name of a marker, which gives the position.
    marker: Option<Name>,
    /// Its centre in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// Its size, as `[x, z]` in metres. It reaches 3 m up and down. Default: `[4, 4]`.
    area: Option<Numbers<2>>,
    /// The name of the camera for a player who is in it. Where areas overlap, the last one wins.
    camera: Option<Name>,
}

#[derive(Clone)]
pub struct Thing {
    pub name: Id<Thing>,
    pub label: Arc<str>,
    pub button: Buttons,
    pub radius: f32,
    /// In the level. A character that can be used is wherever it stands.
    pub position: Vec3,
    pub look: Option<Id<Script>>,
    pub limits: Limits,
    pub block: Arc<Block>,
}

#[derive(Clone)]
pub struct Area {
    pub name: Id<Area>,
    pub bounds: ReachArea,
    pub camera: Option<Id<CameraRig>>,
}

impl LoadContext<'_> {
    /// A character's `use`.
    pub fn usable_character(&mut self, name: &str, span: Range<usize>, data: &ThingData) -> Thing {
        let UseData { marker, position, look, .. } = &data.keys;
        if marker.is_some() || position.is_some() || look.is_some() {
            let message =
                "a character is used where it stands; remove `marker`, `position` and `look`";
            self.loader.error_in(span.clone(), message);
        }
        let thing = self.thing(&Name::new(span, name.into()), data);
        self.rulebook.needs.use_radius = self.rulebook.needs.use_radius.at_least(thing.radius);
        thing
    }

    fn thing(&mut self, name: &Name, WithActions { keys: data, actions }: &ThingData) -> Thing {
        let button = match &data.button {
            Some(button) => self.loader.report(button, self.buttons.find(button.get_ref())),
            None => {
                let fix = format!(
                    "add `{DEFAULT_BUTTON}` to the `[new_buttons]` of input.toml, or name a `button`"
                );
                let found = self.buttons.find(DEFAULT_BUTTON);
                self.loader.report(name, found.map_err(|_| format!("no button uses this; {fix}")))
            }
        };
        let owner = self.rulebook.mention.level.map_or("", |level| self.loader.names.text(level));
        let key = format!("thing {owner} {}", name.get_ref());
        let label = data.label.clone().unwrap_or_else(|| Name::new(name.span(), "Use".into()));
        Thing {
            name: self.declare(NameKind::Thing, name.get_ref()),
            label: self.text(&label),
            button: button.unwrap_or_default(),
            radius: data.radius.map_or(2.0, |radius| radius.0),
            position: Vec3::ZERO,
            look: data.look.as_ref().and_then(|name| self.script(name)),
            limits: self.limits(&key, data.once, data.cooldown),
            block: self.block(actions),
        }
    }
}

impl LevelCompiler<'_, '_> {
    pub fn things(&mut self, table: &NamedTable<ThingData>) -> Vec<Thing> {
        let thing = |(name, data): &(Name, ThingData)| {
            let position = self.point(&data.keys.marker, data.keys.position.unwrap_or_default());
            let thing = self.context.thing(name, data);
            Some(Thing { position: position?, ..thing })
        };
        table.0.iter().filter_map(thing).collect()
    }

    pub fn areas(&mut self, table: &NamedTable<AreaData>) -> Vec<Area> {
        let area = |(name, data): &(Name, AreaData)| {
            let size = data.area.as_ref().map_or(Vec2::splat(4.0), |size| size.0.into());
            let bounds = self.reach_area(name.span(), &data.marker, data.position, size)?;
            let camera = data.camera.as_ref().map(|it| self.context.refer(NameKind::Camera, it));
            Some(Area {
                name: self.context.declare(NameKind::Area, name.get_ref()),
                bounds,
                camera,
            })
        };
        table.0.iter().filter_map(area).collect()
    }
}
