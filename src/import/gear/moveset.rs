//! Adapts the moves of one of the game's weapons to a new weapon's weight and reach.

use toml::{Table, Value};

use super::armoury::{BaseWeapon, items, number, strings};
use super::class::{ClassTraits, Style};
use crate::anim::retarget::NameWords;
use crate::import::max_by;
use crate::math::FloatOps;

const PRIMARY: &str = "primary";
const THRUST_TERMS: &str = "thrust stab poke pierce jab";
/// The fraction of any extra reach by which a fighter stays further from its target.
const STANDOFF: f32 = 0.8;
/// In metres. A fighter does not aim to stand closer than this.
const MIN_DISTANCE: f32 = 0.35;
const DEFAULT_DISTANCE: f32 = 0.9;

/// The keys that differ from the base weapon's.
#[derive(Default)]
pub struct AdaptedMoves {
    pub unset: Vec<String>,
    pub damage: Table,
    pub aim: Table,
    pub moves: Table,
    /// The move that `primary` now starts, if it has changed.
    pub opener: Option<String>,
}

impl AdaptedMoves {
    /// Without `traits`, only the distances change. `reach` is in metres from the grip.
    pub fn new(base: &BaseWeapon, reach: f32, traits: Option<&ClassTraits>) -> Self {
        let shift = (reach - base.reach) * STANDOFF;
        let shifted = |aim: Option<&Value>| -> Table {
            let shift_key = |key: &str| {
                let metres = number(aim?.get(key)).filter(|metres| *metres > 0.0)?;
                Some((key.into(), rounded((metres + shift).at_least(MIN_DISTANCE))))
            };
            ["distance", "stop"].into_iter().filter_map(shift_key).collect()
        };
        let mut adapted = Self { aim: shifted(base.data.get("aim")), ..Self::default() };
        let default = rounded((DEFAULT_DISTANCE + shift).at_least(MIN_DISTANCE));
        adapted.aim.entry("distance").or_insert(default);

        let moves = base.data.get("moves").and_then(Value::as_table).cloned().unwrap_or_default();
        for (name, data) in moves.iter().filter(|(_, data)| strikes(data).next().is_some()) {
            if let Some(speed) = traits.map(|traits| traits.speed).filter(|speed| *speed != 1.0) {
                adapted.set(
                    name,
                    "speed",
                    rounded(number(data.get("speed")).unwrap_or(1.0) * speed),
                );
            }
            let aim = shifted(data.get("aim"));
            if !aim.is_empty() {
                adapted.set(name, "aim", aim.into());
            }
        }
        if let Some(traits) = traits.filter(|traits| traits.style != Style::Balanced) {
            adapted.scale_damage(base.data.get("damage"), traits.damage);
            adapted.change_opener(&moves, traits.style);
        }
        adapted
    }

    fn set(&mut self, action: &str, key: &str, value: Value) {
        if let Value::Table(keys) = self.moves.entry(action).or_insert(Table::new().into()) {
            keys.insert(key.into(), value);
        }
    }

    fn scale_damage(&mut self, damage: Option<&Value>, factor: f32) {
        for key in ["amount", "push", "hit_stop"] {
            let Some(value) = number(damage.and_then(|damage| damage.get(key))) else { continue };
            let scaled = value * factor;
            let scaled =
                if key == "push" { scaled } else { scaled.round().at_least(value.at_most(1.0)) };
            self.damage.insert(key.into(), rounded(scaled));
        }
    }

    /// A heavy weapon opens with the hardest swing of the basic chain, and a long one with a thrust.
    fn change_opener(&mut self, moves: &Table, style: Style) -> Option<()> {
        let is_grounded = |data: &Value| data.get("when").is_none() && data.get("if").is_none();
        let (first, first_data) = moves
            .iter()
            .find(|(_, data)| is_grounded(data) && strings(data.get("input")).contains(&PRIMARY))?;
        let next = |data: &Value| moves.get_key_value(data.get("chain")?.get(PRIMARY)?.as_str()?);
        // Only a move that chains can lead back to the one that it replaces.
        let may_open = |(_, data): &(&String, &Value)| {
            is_grounded(data) && next(data).is_some() && strikes(data).next().is_some()
        };
        let (name, data) = match style {
            Style::Heavy => {
                let chain = std::iter::successors(Some((first, first_data)), |(_, it)| next(it));
                max_by(chain.take(moves.len()).filter(may_open), |(_, data)| {
                    strikes(data).filter_map(|it| number(it.get("mult"))).fold(1.0, f32::at_least)
                })?
            }
            Style::Long => moves.iter().filter(may_open).find(|(name, data)| {
                let clip = data.get("clip").and_then(Value::as_str).unwrap_or_default();
                NameWords::of(&format!("{name} {clip}")).has(THRUST_TERMS)
            })?,
            Style::Quick | Style::Balanced => return None,
        };
        if style == Style::Heavy {
            for key in ["sound", "fx"] {
                let value = strikes(data).find_map(|strike| strike.get(key));
                self.damage.extend(value.map(|value| (key.into(), value.clone())));
            }
        }
        (name != first).then_some(())?;
        self.set(name, "input", [vec![PRIMARY], strings(data.get("input"))].concat().into());
        if next(data).is_none_or(|(follower, _)| follower != first) {
            let chain = Table::from_iter([(PRIMARY.to_owned(), first.as_str().into())]);
            self.set(name, "chain", chain.into());
        }
        let mut inputs = strings(first_data.get("input"));
        inputs.retain(|input| *input != PRIMARY);
        match inputs.is_empty() {
            true => self.unset.push(format!("moves.{}.input", toml_edit::Key::new(first))),
            false => self.set(first, "input", inputs.into()),
        }
        self.opener = Some(name.clone());
        Some(())
    }
}

/// The `strike` of each entry of a move's timeline that has one.
fn strikes(data: &Value) -> impl Iterator<Item = &Value> {
    items(data.get("timeline")).iter().filter_map(|entry| entry.get("strike"))
}

/// A number as a person would write it.
fn rounded(number: f32) -> Value {
    let number = (f64::from(number) * 100.0).round() / 100.0;
    if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) }
}
