//! What a file is imported as, and which options go with each kind.

use serde::Serialize;

use super::ImportRequest;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum AssetKind {
    #[default]
    Character,
    Weapon,
    Shield,
    Piece,
}

impl AssetKind {
    pub const ALL: [Self; 4] = [Self::Character, Self::Weapon, Self::Shield, Self::Piece];

    pub fn name(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Weapon => "weapon",
            Self::Shield => "shield",
            Self::Piece => "piece",
        }
    }

    /// The first option of the request that would do nothing for this kind.
    pub(super) fn unused_option(self, request: &ImportRequest) -> Option<&'static str> {
        use AssetKind::*;
        let gear = &request.gear;
        let options: [(_, _, &[Self]); 13] = [
            ("--clips", !request.clips.is_empty(), &[Character]),
            ("--body", request.body.is_some(), &[Character]),
            ("--height", request.height.is_some(), &[Character, Piece]),
            ("--weapon", request.weapon.is_some(), &[Character, Weapon]),
            ("--node", gear.node.is_some(), &[Weapon, Shield, Piece]),
            ("--axis", gear.axis.is_some(), &[Weapon, Shield, Piece]),
            ("--for", gear.holder.is_some(), &[Weapon, Shield]),
            ("--length", gear.length.is_some(), &[Weapon, Shield]),
            ("--flip", gear.flip, &[Weapon, Shield]),
            ("--roll", gear.roll.is_some(), &[Weapon, Shield]),
            ("--class", gear.class.is_some(), &[Weapon]),
            ("--grip", gear.grip.is_some(), &[Weapon]),
            ("--scale", gear.scale.is_some(), &[Piece]),
        ];
        let mut unused = options.into_iter().filter(|(_, _, kinds)| !kinds.contains(&self));
        unused.find(|(_, is_given, _)| *is_given).map(|(name, ..)| name)
    }
}
