//! A character's `[costume]`: the textures for the models of effects that play on it.

use std::sync::Arc;

use super::CharacterData;
use crate::content::data::Name;
use crate::content::weapon::WEAPON_HANGER;
use crate::content::{Image, Loader};

const BODY: &str = "body";

/// Images, keyed by `body` or by the name of a hanger.
pub struct Costume(Vec<(String, Arc<Image>)>);

impl Costume {
    pub(super) fn load(loader: &mut Loader, data: &CharacterData) -> Self {
        let pieces: Vec<&str> =
            [BODY, WEAPON_HANGER].into_iter().chain(data.hangers.names()).collect();
        let load = |(piece, file): &(Name, Name)| {
            loader.index_of("piece", piece, &pieces)?;
            Some((piece.get_ref().clone(), loader.named_image(file)?))
        };
        Self(data.costume.0.iter().filter_map(load).collect())
    }

    #[cfg(feature = "client")]
    pub fn images(&self) -> impl Iterator<Item = &Arc<Image>> {
        self.0.iter().map(|(_, image)| image)
    }

    pub fn image_for(&self, hanger: Option<&str>) -> Option<&Arc<Image>> {
        self.0.iter().find(|(piece, _)| piece == hanger.unwrap_or(BODY)).map(|(_, image)| image)
    }
}
