//! The kinds of melee weapon that `import` tells apart, and what is usual for each.

use std::ops::RangeInclusive;

use crate::anim::retarget::NameWords;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum WeaponClass {
    Dagger,
    Sword,
    Greatsword,
    Axe,
    Hammer,
    Spear,
    Staff,
}

/// How a class fights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Quick,
    Balanced,
    Heavy,
    Long,
}

pub struct ClassTraits {
    pub name: &'static str,
    /// The words of a name that suggest it.
    terms: &'static str,
    /// A model of a length in this range, in metres, keeps its size.
    pub lengths: RangeInclusive<f32>,
    pub usual_length: f32,
    pub style: Style,
    /// Multipliers for the weapon whose moves it takes.
    pub speed: f32,
    pub damage: f32,
}

impl WeaponClass {
    /// In the order in which their names are tried.
    const ALL: [Self; 7] = {
        use WeaponClass::*;
        [Greatsword, Dagger, Spear, Axe, Hammer, Staff, Sword]
    };

    pub fn traits(self) -> ClassTraits {
        use Style::*;
        let (name, terms) = match self {
            Self::Dagger => ("dagger", "dagger knife dirk stiletto kunai tanto"),
            Self::Sword => (
                "sword",
                "sword longsword shortsword broadsword katana sabre saber scimitar rapier cutlass \
                 falchion machete gladius",
            ),
            Self::Greatsword => ("greatsword", "greatsword claymore zweihander flamberge nodachi"),
            Self::Axe => ("axe", "axe ax battleaxe greataxe hatchet tomahawk pickaxe"),
            Self::Hammer => {
                ("hammer", "hammer warhammer sledgehammer maul mallet mace morningstar club cudgel")
            }
            Self::Spear => (
                "spear",
                "spear lance pike javelin halberd glaive trident polearm poleaxe naginata scythe",
            ),
            Self::Staff => ("staff", "staff quarterstaff"),
        };
        let (lengths, usual_length, style, speed, damage) = match self {
            Self::Dagger => (0.3..=0.65, 0.5, Quick, 1.3, 0.7),
            Self::Sword => (0.8..=1.4, 1.25, Balanced, 1.0, 1.0),
            Self::Greatsword => (1.3..=1.8, 1.6, Heavy, 0.85, 1.4),
            Self::Axe => (0.65..=1.2, 1.0, Heavy, 0.9, 1.3),
            Self::Hammer => (0.65..=1.35, 1.1, Heavy, 0.8, 1.55),
            Self::Spear => (1.7..=2.4, 2.1, Long, 0.95, 1.05),
            Self::Staff => (1.5..=2.2, 1.8, Long, 1.05, 0.85),
        };
        ClassTraits { name, terms, lengths, usual_length, style, speed, damage }
    }

    pub fn from_name(words: &NameWords) -> Option<Self> {
        match Self::ALL.into_iter().find(|class| words.has(class.traits().terms))? {
            Self::Sword if words.has("2h 2handed twohanded great") => Some(Self::Greatsword),
            class => Some(class),
        }
    }

    /// Whether it is a blade on a hilt, as opposed to a head on a haft.
    pub fn is_hilted(self) -> bool {
        matches!(self, Self::Dagger | Self::Sword | Self::Greatsword)
    }
}

impl Style {
    pub fn name(self) -> &'static str {
        match self {
            Self::Quick => "quick",
            Self::Balanced => "balanced",
            Self::Heavy => "heavy",
            Self::Long => "long",
        }
    }
}
