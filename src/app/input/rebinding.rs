//! Rebinds an action, and resolves conflicts so that no control triggers two actions.

use crate::app::storage::settings::Settings;
use crate::content::input::{Binding, Bindings};

/// The binding columns of the controls screen. Each action has one of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BindingSlot {
    Key,
    OtherKey,
    Pad,
}

/// What happened to the action that previously had the control. Each variant holds its name.
#[derive(Debug, PartialEq)]
pub enum DisplacedAction {
    /// It received the control that was replaced.
    Swapped(String),
    /// It lost the control and received nothing.
    Taken(String),
}

impl BindingSlot {
    pub const ALL: [Self; 3] = [Self::Key, Self::OtherKey, Self::Pad];

    pub fn binding_in(self, bound: &[Binding]) -> Option<&Binding> {
        bound.get(self.index_in(bound)?)
    }

    fn index_in(self, bound: &[Binding]) -> Option<usize> {
        let mut indices =
            (0..bound.len()).filter(|&index| bound[index].is_on_pad() == (self == Self::Pad));
        indices.nth(usize::from(self == Self::OtherKey))
    }
}

/// Binds `control` to one slot of an action, or clears the slot if it is `None`. Any action that
/// had the control receives the replaced one.
pub fn rebind(
    settings: &mut Settings,
    game: &Bindings,
    action: &str,
    slot: BindingSlot,
    control: Option<Binding>,
) -> Option<DisplacedAction> {
    let bindings = settings.bindings(game);
    let (_, current) = bindings.actions().find(|(name, _)| name == action)?;
    let (index, replaced) = (slot.index_in(current), slot.binding_in(current));
    let mut store = |name: &str, bound: &[Binding]| {
        settings.controls.insert(name.into(), bound.iter().map(Binding::to_notation).collect());
    };
    let mut changed = current.clone();
    let existing_index = current.iter().position(|other| Some(other) == control.as_ref());
    match (index, existing_index, &control) {
        (Some(index), Some(existing_index), _) => changed.swap(index, existing_index),
        (Some(index), None, _) => drop(changed.splice(index..=index, control.clone())),
        (None, None, Some(control)) => changed.push(control.clone()),
        (None, ..) => {}
    }
    store(action, &changed);

    let control = control.filter(|_| existing_index.is_none())?;
    let mut displaced = None;
    for (name, bound) in bindings.actions().filter(|(name, _)| name != action) {
        let index = bound.iter().position(|other| *other == control);
        if let Some(index) = index.filter(|_| !may_share(&control, action, &name)) {
            let given = replaced.filter(|given| displaced.is_none() && !bound.contains(given));
            let mut bound = bound.clone();
            bound.splice(index..=index, given.cloned());
            store(&name, &bound);
            displaced.get_or_insert(match given {
                Some(_) => DisplacedAction::Swapped(name),
                None => DisplacedAction::Taken(name),
            });
        }
    }
    displaced
}

/// One stick may both turn the camera and switch targets, because lock-on takes over the camera.
fn may_share(control: &Binding, one: &str, other: &str) -> bool {
    let is_pair = |a: &str, b: &str| a.starts_with("look_") && b.starts_with("target_");
    control.control.contains("_stick_") && (is_pair(one, other) || is_pair(other, one))
}
