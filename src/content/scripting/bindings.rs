//! Connects Rhai's variables, properties and calls to the [`Host`] that is running them.

use std::any::TypeId;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::Vec3;
use rhai::{Array, Dynamic, Engine, FuncRegistration, Map};
use scoped_tls_hkt::scoped_thread_local;

use super::api::{
    Action, EventField, FUNCTIONS, Field, FighterField, Function, GameField, HitField, Kind, Role,
    Signature,
};
use super::engine::{
    MAX_CALL_DEPTH, MAX_LIST_LENGTH, MAX_TEXT_BYTES, Outcome, as_number, describe, number,
};
use super::host::{Arguments, Host, NOBODY, Value};
use crate::content::rulebook::{NameKind, Vocabulary};

/// Reading a list or a text costs one operation for this many of its items or bytes, because the
/// functions that copy, search and sort it count as only one.
const ITEMS_PER_OPERATION: usize = 8;
/// A script that has run out is stopped at the next variable or call, where its line is known. If it
/// comes to none within this many operations, or catches the error, Rhai stops it.
const GRACE_OPERATIONS: i64 = 200;

pub const TOO_LONG: &str =
    "this ran for too long, and was stopped; check that its loops end, or do less on each tick";
pub const TOO_DEEP: &str = "functions call one another too deeply; use a loop";
pub const TOO_LARGE: &str = "a list, a map or a text has grown too large; keep less in it";

// Rhai's values cannot borrow, so the fight is lent to its callbacks for the length of a run.
scoped_thread_local!(pub(super) static HOST: for<'a> &'a (dyn Host + 'a));

/// Something that has fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Object {
    Fighter(u32),
    Hit,
    Event,
    Game,
}

/// What one name means as a field of each kind of [`Object`].
#[derive(Clone, Copy, Default)]
pub struct Meanings {
    pub fighter: Option<(Field, Kind)>,
    pub hit: Option<(Field, Kind)>,
    pub event: Option<(Field, Kind)>,
    pub game: Option<(Field, Kind)>,
}

impl Meanings {
    pub fn of(&self, object: Object) -> Option<(Field, Kind)> {
        match object {
            Object::Fighter(_) => self.fighter,
            Object::Hit => self.hit,
            Object::Event => self.event,
            Object::Game => self.game,
        }
    }

    /// A name with no object before it is a field of `self`, or else of `game`.
    pub fn bare(&self) -> Option<(Field, Kind)> {
        self.fighter.or(self.game)
    }
}

pub type Fields = BTreeMap<String, Meanings>;

/// The built-in fields, and one for each counter, item, stat and variable of the game.
pub fn fields(vocabulary: &Vocabulary) -> Fields {
    let mut all = Fields::new();
    for (name, stat) in vocabulary.stats() {
        all.entry(name).or_default().fighter = Some((Field::Stat(stat), Kind::Number));
    }
    for (name, id) in vocabulary.all(NameKind::Resource) {
        all.entry(name.into()).or_default().fighter = Some((Field::Resource(id), Kind::Number));
    }
    all.values_mut().for_each(|meanings| meanings.game = meanings.fighter);
    for (name, id) in vocabulary.all(NameKind::Variable) {
        let (meanings, meaning) =
            (all.entry(name.into()).or_default(), Some((Field::Variable(id), Kind::Text)));
        (meanings.fighter, meanings.game) = (meaning, meaning);
    }
    for &(name, field, kind) in FighterField::ALL {
        all.entry(name.into()).or_default().fighter = Some((Field::Fighter(field), kind));
    }
    for &(name, field, kind) in HitField::ALL {
        all.entry(name.into()).or_default().hit = Some((Field::Hit(field), kind));
    }
    for &(name, field, kind) in EventField::ALL {
        all.entry(name.into()).or_default().event = Some((Field::Event(field), kind));
    }
    for &(name, field, kind) in GameField::ALL {
        let meanings = all.entry(name.into()).or_default();
        (meanings.game, meanings.fighter) = (Some((Field::Game(field), kind)), None);
    }
    all
}

pub fn register(
    engine: &mut Engine,
    vocabulary: &Arc<Vocabulary>,
    fields: &Fields,
    constants: HashMap<String, Dynamic>,
) {
    engine.register_type_with_name::<Object>("fighter");
    engine.register_fn("==", |a: Object, b: Object| a == b);
    engine.register_fn("!=", |a: Object, b: Object| a != b);
    engine.register_fn("to_string", |object: &mut Object| label(*object));
    engine.on_progress(|_| {
        (HOST.with(|host| host.spend(1)) < -GRACE_OPERATIONS).then_some(Dynamic::UNIT)
    });
    register_variables(engine, fields, constants);
    for (name, &meanings) in fields {
        register_field(engine, name, meanings);
    }
    for signature in FUNCTIONS {
        for count in signature.arity() {
            let (types, vocabulary) = (vec![TypeId::of::<Dynamic>(); count], vocabulary.clone());
            engine.register_raw_fn(signature.name, types, move |_, given| {
                HOST.with(|host| call(host, signature, given, &vocabulary))
            });
        }
    }
    register_chance(engine);
    register_first(engine);
}

fn label(object: Object) -> String {
    match object {
        Object::Fighter(serial) => HOST.with(|host| match serial {
            NOBODY => "nobody".into(),
            _ if serial == host.fighter(Role::Subject) => "self".into(),
            _ if serial == host.fighter(Role::Other) => "other".into(),
            _ => format!("fighter {serial}"),
        }),
        Object::Hit => "hit".into(),
        Object::Event => "event".into(),
        Object::Game => "game".into(),
    }
}

/// A value as the debugger and scenarios report it. Text is in quotes, since it may be empty.
fn reading(value: &Dynamic) -> String {
    if let Some(object) = value.read_lock::<Object>() {
        return label(*object);
    }
    if let Some(list) = value.read_lock::<Array>() {
        return format!("[{}]", list.iter().map(reading).collect::<Vec<_>>().join(", "));
    }
    match value.read_lock::<Vec3>() {
        Some(point) => point.to_string(),
        None if value.is_string() => format!("\"{value}\""),
        None => value.to_string(),
    }
}

fn register_variables(engine: &mut Engine, fields: &Fields, constants: HashMap<String, Dynamic>) {
    let bare =
        fields.iter().filter_map(|(name, meanings)| Some((name.clone(), meanings.bare()?.0)));
    let bare: HashMap<String, Field> = bare.collect();
    // Rhai marks this as deprecated only to say that it may change.
    #[allow(deprecated)]
    engine.on_var(move |name, index, context| {
        HOST.with(|host| {
            let fighter = |role| Dynamic::from(Object::Fighter(host.fighter(role)));
            if context.call_level() > MAX_CALL_DEPTH {
                return Err(TOO_DEEP.into());
            }
            spend(host, 0)?;
            Ok(Some(match name {
                _ if index > 0 => {
                    return context.scope().get(name).map_or(Ok(()), charge).map(|()| None);
                }
                "self" => fighter(Role::Subject),
                "other" => fighter(Role::Other),
                "it" => fighter(Role::Target),
                "hit" => Dynamic::from(Object::Hit),
                "event" => Dynamic::from(Object::Event),
                "game" => Dynamic::from(Object::Game),
                _ => match (constants.get(name), bare.get(name)) {
                    (Some(constant), _) => charge(constant).map(|()| constant.clone())?,
                    (_, Some(&field)) => {
                        // Nobody is hostile to itself, so the bare name asks about `other`.
                        let is_of_other = field == Field::Fighter(FighterField::Hostile);
                        let role = if is_of_other { Role::Other } else { Role::Subject };
                        let value = dynamic(host.get(host.fighter(role), field));
                        host.note(&|| format!("{name} = {}", reading(&value)));
                        value
                    }
                    _ => return Ok(None),
                },
            }))
        })
    });
}

fn spend(host: &dyn Host, operations: usize) -> Outcome<()> {
    if host.spend(operations as u32) < 0 { Err(TOO_LONG.into()) } else { Ok(()) }
}

/// Checks the size of a value that is being read, and pays for it.
fn charge(value: &Dynamic) -> Outcome<()> {
    fn measure(value: &Dynamic, items: &mut usize, bytes: &mut usize) {
        if let Some(list) = value.read_lock::<Array>() {
            *items += list.len();
            list.iter().for_each(|item| measure(item, items, bytes));
        } else if let Some(map) = value.read_lock::<Map>() {
            (*items, *bytes) =
                (*items + map.len(), *bytes + map.keys().map(|key| key.len()).sum::<usize>());
            map.values().for_each(|item| measure(item, items, bytes));
        } else {
            *bytes += value.as_immutable_string_ref().map_or(0, |text| text.len());
        }
    }
    let (mut items, mut bytes) = (0, 0);
    measure(value, &mut items, &mut bytes);
    if items > MAX_LIST_LENGTH || bytes > MAX_TEXT_BYTES {
        return Err(TOO_LARGE.into());
    }
    HOST.with(|host| spend(host, (items + bytes) / ITEMS_PER_OPERATION))
}

fn register_field(engine: &mut Engine, name: &str, meanings: Meanings) {
    let serial = |object| if let Object::Fighter(serial) = object { serial } else { NOBODY };
    let key = name.to_owned();
    engine.register_get(name, move |object: &mut Object| -> Outcome {
        let missing = || format!("{} has no field `{key}`", label(*object));
        let (field, _) = meanings.of(*object).ok_or_else(missing)?;
        HOST.with(|host| {
            let value = dynamic(host.get(serial(*object), field));
            host.note(&|| format!("{}.{key} = {}", label(*object), reading(&value)));
            Ok(value)
        })
    });
    // It changes the fight and not the handle, so it is allowed on a constant such as `self`.
    let setter = FuncRegistration::new_setter(name).with_purity(true);
    if let Some((Field::Variable(id), _)) = meanings.game {
        setter.register_into_engine(
            engine,
            move |object: &mut Object, given: Dynamic| -> Outcome<()> {
                let given = value(&given)?;
                Ok(HOST.with(|host| host.assign(serial(*object), id, given))?)
            },
        );
        return;
    }
    let Some((Field::Resource(id), _)) = meanings.fighter else { return };
    setter.register_into_engine(
        engine,
        move |object: &mut Object, value: Dynamic| -> Outcome<()> {
            let (fighter, amount) =
                (Value::Fighter(serial(*object)), Value::Number(as_number(&value)?));
            let arguments =
                Arguments([fighter, Value::Name(id.cast()), amount].into_iter().collect());
            Ok(HOST.with(|host| host.call(Function::Action(Action::Set), &arguments)).map(drop)?)
        },
    );
}

fn call(
    host: &dyn Host,
    signature: &Signature,
    given: &[&mut Dynamic],
    vocabulary: &Vocabulary,
) -> Outcome {
    spend(host, 0)?;
    let mut arguments = Arguments::default();
    let required = signature.parameters.len() - signature.optional;
    let starts_with_fighter = given.first().is_some_and(|first| first.is::<Object>());
    if starts_with_fighter && let Some(message) = signature.missing_argument(given.len()) {
        return Err(message.into());
    }
    let names_fighter =
        given.len() == signature.parameters.len() || starts_with_fighter && given.len() >= required;
    if signature.takes_fighter() && !names_fighter {
        arguments.0.push(Value::Fighter(host.fighter(Role::Subject)));
    }
    for (value, &kind) in given.iter().zip(&signature.parameters[arguments.0.len()..]) {
        arguments.0.push(argument(value, kind, vocabulary)?);
    }
    let result = dynamic(host.call(signature.function, &arguments)?);
    host.note(&|| {
        let shown = |value: &&mut Dynamic| {
            if value.is_string() { value.to_string() } else { reading(value) }
        };
        let given: Vec<String> = given.iter().map(shown).collect();
        format!("{}({}) = {}", signature.name, given.join(", "), reading(&result))
    });
    Ok(result)
}

fn argument(given: &Dynamic, kind: Kind, vocabulary: &Vocabulary) -> Outcome<Value> {
    Ok(match (kind, value(given)?) {
        (Kind::Name(kind), Value::Text(name)) => Value::Name(vocabulary.find(kind, &name)?),
        (Kind::Text, Value::Number(_)) => Value::Text(given.to_string()),
        (Kind::Number, value @ Value::Number(_))
        | (Kind::Text | Kind::Place, value @ Value::Text(_))
        | (Kind::Fighter | Kind::Place, value @ Value::Fighter(_))
        | (Kind::Place, value @ Value::Point(_)) => value,
        _ => {
            let wanted = match kind {
                Kind::Number => "a number",
                Kind::Fighter => "a fighter",
                Kind::Place => "a point, a fighter or a marker's name",
                _ => "text in quotes",
            };
            return Err(format!("{wanted} is needed here, not {}", describe(given)).into());
        }
    })
}

/// A list is a value only if it holds fighters, and anything else reads as nothing.
pub fn value(given: &Dynamic) -> Outcome<Value> {
    let fighter = |given: &Dynamic| match given.read_lock::<Object>().as_deref() {
        Some(Object::Fighter(serial)) => Some(*serial),
        _ => None,
    };
    if given.is_int() || given.is_float() {
        return as_number(given).map(Value::Number);
    }
    let list = || given.read_lock::<Array>()?.iter().map(fighter).collect::<Option<Vec<_>>>();
    let found = (given.as_bool().ok().map(Value::Bool))
        .or_else(|| Some(given.as_immutable_string_ref().ok()?.as_str().into()))
        .or_else(|| fighter(given).map(Value::Fighter))
        .or_else(|| given.read_lock::<Vec3>().map(|point| Value::Point(*point)))
        .or_else(|| list().map(Value::Fighters));
    Ok(found.unwrap_or_default())
}

fn dynamic(value: Value) -> Dynamic {
    let fighter = |serial| Dynamic::from(Object::Fighter(serial));
    match value {
        Value::Nothing | Value::Name(_) => Dynamic::UNIT,
        Value::Bool(truth) => truth.into(),
        Value::Number(amount) => number(amount),
        Value::Text(text) => text.into(),
        Value::Fighter(serial) => fighter(serial),
        Value::Fighters(serials) => Dynamic::from_array(serials.into_iter().map(fighter).collect()),
        Value::Point(point) => Dynamic::from(point),
        Value::Points(points) => {
            Dynamic::from_array(points.into_iter().map(Dynamic::from).collect())
        }
    }
}

/// Unlike indexing, it does not fail on a list that is too short, so it suits a `target`.
fn register_first(engine: &mut Engine) {
    engine.register_fn("first", |list: Array| {
        list.into_iter().next().unwrap_or_else(|| Dynamic::from(Object::Fighter(NOBODY)))
    });
    engine.register_fn("first", |mut list: Array, count: Dynamic| -> Outcome<Array> {
        list.truncate(as_number(&count)? as usize);
        Ok(list)
    });
}

fn register_chance(engine: &mut Engine) {
    let roll = || HOST.with(|host| host.random());
    let below = move |count: usize| (roll() * count as f64) as usize;
    engine.register_fn("chance", move |odds: Dynamic| -> Outcome<bool> {
        let is_met = roll() < as_number(&odds)?;
        HOST.with(|host| host.note(&|| format!("chance({odds}) = {is_met}")));
        Ok(is_met)
    });
    engine.register_fn("random", move |low: Dynamic, high: Dynamic| -> Outcome {
        let low = as_number(&low)?;
        Ok(number(low + (as_number(&high)? - low) * roll()))
    });
    engine.register_fn("random_int", move |low: Dynamic, high: Dynamic| -> Outcome {
        let (low, high) = (as_number(&low)?.ceil(), as_number(&high)?.floor());
        Ok(number((low + (high + 1.0 - low) * roll()).floor()))
    });
    engine.register_fn("pick", move |list: Array| -> Outcome {
        Ok(list.get(below(list.len())).cloned().ok_or("there is nothing to pick from this list")?)
    });
    engine.register_fn("shuffled", move |mut list: Array| {
        (1..list.len()).rev().for_each(|last| list.swap(last, below(last + 1)));
        list
    });
}
