//! `data/input.toml`: the keys, mouse buttons and pad controls that are bound to each button.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ButtonNames, Buttons, OTHER_ACTIONS};
use crate::content::data::Name;
use crate::content::data::values::{Fraction, NamedTable, Positive};
use crate::content::{Loader, unknown_name};
use crate::math::FloatOps;

/// Keys are named by their position on a US keyboard. Letters, digits and F2 to F12 are valid too.
const CONTROLS: &str = "space tab enter backspace caps_lock shift_left shift_right control_left \
    control_right alt_left alt_right arrow_up arrow_down arrow_left arrow_right insert delete home \
    end page_up page_down backquote minus equal bracket_left bracket_right backslash semicolon \
    quote comma period slash numpad_add numpad_subtract numpad_multiply numpad_divide \
    numpad_decimal numpad_enter mouse_left mouse_right mouse_middle mouse_back mouse_forward \
    wheel_up wheel_down pad_south pad_east pad_west pad_north pad_lb pad_rb pad_lt pad_rt \
    pad_select pad_start pad_l3 pad_r3 pad_up pad_down pad_left pad_right left_stick_up \
    left_stick_down left_stick_left left_stick_right right_stick_up right_stick_down \
    right_stick_left right_stick_right";

#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Input")]
pub struct InputData {
    /// Whether `double_tap` inputs are enabled.
    double_tap_dodge: bool,
    /// The camera's rotation for each count of mouse movement, in degrees.
    mouse_sensitivity: Positive,
    /// How fast a stick or a key turns the camera, in degrees a second.
    look_speed: Positive,
    /// Whether vertical look is inverted.
    invert_look: bool,
    /// The radial dead zone of both sticks. It is limited to 0.9.
    dead_zone: Fraction,
    /// The list of controls for each built-in button.
    buttons: NamedTable<Vec<Name>>,
    /// The list of controls for each button that the game adds. A game can add up to 44.
    new_buttons: NamedTable<Vec<Name>>,
    /// Controls that turn the camera. The mouse always does.
    look: LookControlsData,
    /// Controls that act outside the fight. Escape pauses the game, and so do Start and
    /// `mouse_back` unless they are bound to something else.
    shell: ShellControlsData,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Look controls")]
struct LookControlsData {
    /// Controls that look left.
    left: Vec<Name>,
    /// Controls that look right.
    right: Vec<Name>,
    /// Controls that look up.
    up: Vec<Name>,
    /// Controls that look down.
    down: Vec<Name>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Shell controls")]
struct ShellControlsData {
    /// Controls that open the move list.
    help: Vec<Name>,
    /// Controls that restart the fight.
    retry: Vec<Name>,
}

impl Default for InputData {
    fn default() -> Self {
        Self {
            double_tap_dodge: true,
            mouse_sensitivity: Positive(0.14),
            look_speed: Positive(190.0),
            invert_look: false,
            dead_zone: Fraction(0.18),
            buttons: NamedTable::default(),
            new_buttons: NamedTable::default(),
            look: LookControlsData::default(),
            shell: ShellControlsData::default(),
        }
    }
}

/// A control, with an optional modifier that must be held first.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub control: String,
    pub modifier: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Bindings {
    pub names: ButtonNames,
    pub buttons: Vec<(Buttons, Vec<Binding>)>,
    /// Left, right, up, down.
    pub look: [Vec<Binding>; 4],
    pub help: Vec<Binding>,
    pub retry: Vec<Binding>,
    pub double_tap_dodge: bool,
    /// Radians for each count of mouse movement.
    pub mouse_sensitivity: f32,
    /// Radians a second, for keys and a stick at full tilt.
    pub look_speed: f32,
    /// Horizontal, then vertical.
    pub invert_look: [bool; 2],
    /// The left stick, then the right.
    pub dead_zones: [f32; 2],
}

impl Bindings {
    pub fn load(loader: &mut Loader) -> Self {
        let data = loader.read_toml::<InputData>("input").unwrap_or_default();
        let mut names = ButtonNames::default();
        let mut buttons = Vec::new();
        for (name, controls) in &data.buttons.0 {
            let hint = |error| format!("{error} (a button of your own goes under [new_buttons])");
            let button = loader.report(name, names.find(name.get_ref()).map_err(hint));
            buttons.extend(button.zip(Some(bind(loader, controls))));
        }
        for (name, controls) in &data.new_buttons.0 {
            let button = loader.report(name, names.declare(name.get_ref()));
            buttons.extend(button.zip(Some(bind(loader, controls))));
        }
        let lists = data.buttons.0.iter().chain(&data.new_buttons.0).map(|(_, controls)| controls);
        let bound: Vec<&Name> =
            lists.chain([&data.shell.help, &data.shell.retry]).flatten().collect();
        for (index, control) in bound.iter().enumerate() {
            if bound[..index]
                .iter()
                .any(|other| other.get_ref().eq_ignore_ascii_case(control.get_ref()))
            {
                loader.warn(
                    control.span(),
                    "this control is bound twice, and will do both things at once",
                );
            }
        }
        let LookControlsData { left, right, up, down } = &data.look;
        Self {
            names,
            buttons,
            look: [left, right, up, down].map(|controls| bind(loader, controls)),
            help: bind(loader, &data.shell.help),
            retry: bind(loader, &data.shell.retry),
            double_tap_dodge: data.double_tap_dodge,
            mouse_sensitivity: data.mouse_sensitivity.0.to_radians(),
            look_speed: data.look_speed.0.to_radians(),
            invert_look: [false, data.invert_look],
            dead_zones: [data.dead_zone.0.at_most(0.9); 2],
        }
    }

    /// Every action that controls can be bound to, by name: the buttons, and then
    /// [`OTHER_ACTIONS`].
    pub fn actions(&self) -> impl Iterator<Item = (String, &Vec<Binding>)> {
        let buttons =
            self.buttons.iter().map(|(button, bound)| (self.names.describe(*button), bound));
        let others = self.look.iter().chain([&self.help, &self.retry]);
        buttons.chain(OTHER_ACTIONS.map(String::from).into_iter().zip(others))
    }

    pub fn action_mut(&mut self, name: &str) -> Option<&mut Vec<Binding>> {
        let index = self.actions().position(|(action, _)| action == name)?;
        let buttons = self.buttons.iter_mut().map(|(_, bound)| bound);
        buttons.chain(&mut self.look).chain([&mut self.help, &mut self.retry]).nth(index)
    }
}

impl Binding {
    pub fn parse(text: &str) -> Result<Self, String> {
        let control = |name: &str| match name.trim().to_lowercase() {
            name if known_controls().any(|known| known == name) => Ok(name),
            name if name == "f1" || name == "escape" => Err(format!(
                "`{name}` is reserved for the debugger and the pause menu; choose another"
            )),
            name => Err(unknown_name("control", &name, known_controls())),
        };
        match text.split_once('+') {
            Some((first, then)) => {
                Ok(Self { modifier: Some(control(first)?), control: control(then)? })
            }
            None => Ok(Self { modifier: None, control: control(text)? }),
        }
    }

    /// The text form that [`Self::parse`] reads.
    pub fn to_notation(&self) -> String {
        self.modifier.iter().map(|first| format!("{first} + ")).collect::<String>() + &*self.control
    }

    pub fn is_on_pad(&self) -> bool {
        Self::is_pad_control(&self.control)
    }

    pub fn is_pad_control(control: &str) -> bool {
        control.starts_with("pad_") || control.contains("_stick_")
    }
}

/// The label shown to players, such as "Shift left" or "LT + West".
impl std::fmt::Display for Binding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let label = |control: &String| {
            let bare = control.trim_start_matches("pad_").replace('_', " ");
            let (capitals, rest) =
                bare.split_at(if bare.len() == 2 && bare != "up" { 2 } else { 1 });
            capitals.to_uppercase() + rest
        };
        let labels: Vec<String> = self.modifier.iter().chain([&self.control]).map(label).collect();
        f.write_str(&labels.join(" + "))
    }
}

fn bind(loader: &mut Loader, controls: &[Name]) -> Vec<Binding> {
    controls.iter().filter_map(|name| loader.report(name, Binding::parse(name.get_ref()))).collect()
}

pub(super) fn known_controls() -> impl Iterator<Item = String> {
    let characters = ('a'..='z').chain('0'..='9').map(String::from);
    let numbered = (2..=12).map(|n| format!("f{n}")).chain((0..=9).map(|n| format!("numpad{n}")));
    characters.chain(numbered).chain(CONTROLS.split_whitespace().map(String::from))
}
