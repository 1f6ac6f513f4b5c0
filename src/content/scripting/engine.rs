//! The Rhai engine: its syntax, its limits, and the functions that need no fight.
//!
//! It has none of Rhai's packages that sleep, read the clock or use the system's maths.

use std::any::TypeId;
use std::sync::{Arc, LazyLock};

use glam::Vec3;
use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage,
    BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, EvalAltResult, LexError, Module, OptimizationLevel, Token};

use crate::math::{FloatOps, yaw_direction};

/// It counts the items of lists within a list too.
pub const MAX_LIST_LENGTH: usize = 256;
pub const MAX_TEXT_BYTES: usize = 2_000;
pub const MAX_CALL_DEPTH: usize = 16;
const MAX_NESTING: usize = 48;
const MAX_VARIABLES: usize = 128;
const MAX_FUNCTIONS_IN_FILE: usize = 1_000;
/// Beyond this, a float no longer holds every whole number.
const MAX_WHOLE: f64 = (1u64 << 53) as f64;

pub type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// An engine that can parse, but has no functions to run.
pub static PARSER: LazyLock<Engine> = LazyLock::new(configured);

static PACKAGES: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let mut module = Module::new();
    ArithmeticPackage::init(&mut module);
    LogicPackage::init(&mut module);
    BasicStringPackage::init(&mut module);
    MoreStringPackage::init(&mut module);
    BasicIteratorPackage::init(&mut module);
    BasicArrayPackage::init(&mut module);
    BasicMapPackage::init(&mut module);
    // Otherwise every call would search a list of the packages' functions.
    module.register_lazy_functions();
    module.build_index();
    Arc::new(module)
});

fn configured() -> Engine {
    let mut engine = Engine::new_raw();
    // The optimiser and the fast operators would use Rhai's own `/` and `**`.
    engine.set_optimization_level(OptimizationLevel::None).set_fast_operators(false);
    // Rhai forgets where a script was when it passes one of these. So they only back up the limits
    // that are checked as a variable is read, which keep the line.
    engine.set_max_array_size(3 * MAX_LIST_LENGTH).set_max_map_size(3 * MAX_LIST_LENGTH);
    engine.set_max_string_size(3 * MAX_TEXT_BYTES).set_max_call_levels(MAX_CALL_DEPTH + 2);
    engine.set_max_variables(MAX_VARIABLES).set_max_expr_depths(MAX_NESTING, MAX_NESTING);
    engine.set_max_functions(MAX_FUNCTIONS_IN_FILE);
    engine.set_fail_on_invalid_map_property(true);
    // These would run text as code, or keep data where the size limits do not see it.
    for word in ["eval", "Fn", "curry"] {
        engine.disable_symbol(word);
    }
    // Rhai marks this as deprecated only to say that it may change.
    #[allow(deprecated)]
    engine.on_parse_token(|token, _, _| friendlier(token));
    engine
}

/// An expression is written inside TOML's double quotes, so single quotes make text too.
fn friendlier(token: Token) -> Token {
    let text = |text: &str| Token::StringConstant(Box::new(text.into()));
    match token {
        Token::CharConstant(letter) => text(&letter.to_string()),
        Token::LexError(error) => match &*error {
            LexError::MalformedChar(letters) => text(letters),
            _ => Token::LexError(error),
        },
        Token::Reserved(word) if word.as_str() == "spawn" => Token::Identifier(word),
        other => other,
    }
}

/// Rhai's lexer takes the second quote of `''` for the start of a text, so it is given `""`.
pub fn respell_empty_texts(source: &str) -> String {
    let (mut respelt, mut rest) = (String::new(), source);
    while let Some(first) = rest.chars().next() {
        let up_to = |end: &str| rest[1..].find(end).map_or(rest.len(), |at| 1 + at + end.len());
        let length = match first {
            '\'' | '"' | '`' => {
                let mut is_escaped = false;
                let end = rest[1..].find(|letter| {
                    let was_escaped = is_escaped;
                    is_escaped = !was_escaped && letter == '\\';
                    letter == first && !was_escaped
                });
                end.map_or(rest.len(), |at| at + 2)
            }
            '/' if rest.starts_with("//") => up_to("\n"),
            '/' if rest.starts_with("/*") => up_to("*/"),
            _ => first.len_utf8(),
        };
        let (token, later) = rest.split_at(length);
        respelt.push_str(if token == "''" { "\"\"" } else { token });
        rest = later;
    }
    respelt
}

pub fn with_pure_functions() -> Engine {
    let mut engine = configured();
    engine.register_global_module(PACKAGES.clone());
    engine.on_print(|text| tracing::info!("script: {text:?}"));
    register_maths(&mut engine);
    super::sorting::register(&mut engine);
    register_arithmetic(&mut engine);
    register_points(&mut engine);
    engine
}

/// A script sees one kind of number: whole ones can index a list, and print with no decimals.
pub fn number(value: f64) -> Dynamic {
    if value.fract() == 0.0 && value.abs() < MAX_WHOLE {
        (value as i64).into()
    } else {
        value.into()
    }
}

pub fn as_number(value: &Dynamic) -> Outcome<f64> {
    let found = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    match found {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(_) => Err("this number is infinite or undefined; check for a division by zero".into()),
        Err(_) => Err(format!("a number is needed here, not {}", describe(value)).into()),
    }
}

pub fn describe(value: &Dynamic) -> &'static str {
    match () {
        _ if value.is_unit() => "nothing",
        _ if value.is_bool() => "true or false",
        _ if value.is_int() || value.is_float() => "a number",
        _ if value.is_string() => "text",
        _ if value.is_array() => "a list",
        _ if value.is_map() => "a map",
        _ if value.is::<Vec3>() => "a point",
        _ => "a fighter or other object",
    }
}

fn register_maths(engine: &mut Engine) {
    type Unary = fn(f64) -> f64;
    type Binary = fn(f64, f64) -> f64;
    let unary: [(&str, Unary); 6] = [
        ("floor", f64::floor),
        ("ceil", f64::ceil),
        ("round", f64::round),
        ("sqrt", f64::sqrt),
        ("sin", |degrees| libm::sin(degrees.to_radians())),
        ("cos", |degrees| libm::cos(degrees.to_radians())),
    ];
    for (name, function) in unary {
        engine.register_fn(name, move |x: Dynamic| -> Outcome {
            Ok(number(function(as_number(&x)?)))
        });
    }
    // Each pair of types is named, so that these are found before Rhai's own. Division is never
    // rounded, because nobody who writes `3 / 2` in a rule means 1.
    let binary: [(&str, Binary); 6] = [
        ("/", |a, b| a / b),
        ("**", libm::pow),
        ("pow", libm::pow),
        ("min", f64::at_most),
        ("max", f64::at_least),
        ("atan2", |y, x| libm::atan2(y + 0.0, x + 0.0).to_degrees()),
    ];
    for (name, function) in binary {
        engine.register_fn(name, move |a: i64, b: i64| number(function(a as f64, b as f64)));
        engine.register_fn(name, move |a: i64, b: f64| number(function(a as f64, b)));
        engine.register_fn(name, move |a: f64, b: i64| number(function(a, b as f64)));
        engine.register_fn(name, move |a: f64, b: f64| number(function(a, b)));
    }
    engine.register_fn("clamp", |x: Dynamic, low: Dynamic, high: Dynamic| -> Outcome {
        Ok(number(as_number(&x)?.at_most(as_number(&high)?).at_least(as_number(&low)?)))
    });
    engine.register_fn("lerp", |from: Dynamic, to: Dynamic, fraction: Dynamic| -> Outcome {
        let from = as_number(&from)?;
        Ok(number(from + (as_number(&to)? - from) * as_number(&fraction)?))
    });
}

/// Rhai's own operators would leave a whole result as a float, which cannot index a list.
fn register_arithmetic(engine: &mut Engine) {
    type Binary = fn(f64, f64) -> f64;
    let operators: [(&str, Binary); 4] =
        [("+", |a, b| a + b), ("-", |a, b| a - b), ("*", |a, b| a * b), ("%", |a, b| a % b)];
    let (whole, fraction) = (TypeId::of::<i64>(), TypeId::of::<f64>());
    for (name, function) in operators {
        engine.register_fn(name, move |a: i64, b: f64| number(function(a as f64, b)));
        engine.register_fn(name, move |a: f64, b: i64| number(function(a, b as f64)));
        engine.register_fn(name, move |a: f64, b: f64| number(function(a, b)));
        for types in [[whole, fraction], [fraction, whole], [fraction, fraction]] {
            engine.register_raw_fn(format!("{name}="), types, move |_, given| -> Outcome<()> {
                *given[0] = number(function(as_number(given[0])?, as_number(given[1])?));
                Ok(())
            });
        }
    }
}

fn register_points(engine: &mut Engine) {
    engine.register_type_with_name::<Vec3>("point");
    engine.register_fn("point", |x: Dynamic, y: Dynamic, z: Dynamic| -> Outcome<Vec3> {
        Ok(glam::dvec3(as_number(&x)?, as_number(&y)?, as_number(&z)?).as_vec3())
    });
    engine.register_fn("towards", |degrees: Dynamic, metres: Dynamic| -> Outcome<Vec3> {
        Ok(yaw_direction(as_number(&degrees)?.to_radians() as f32) * as_number(&metres)? as f32)
    });
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        engine.register_get(name, move |point: &mut Vec3| number(point[axis].into()));
    }
    engine.register_fn("+", |a: Vec3, b: Vec3| a + b);
    engine.register_fn("-", |a: Vec3, b: Vec3| a - b);
    engine.register_fn("*", |point: Vec3, scale: i64| point * scale as f32);
    engine.register_fn("*", |point: Vec3, scale: f64| point * scale as f32);
    engine.register_fn("to_string", |point: &mut Vec3| point.to_string());
}
