//! Gives an action another control, so that no control comes to do two things.

use super::settings::Settings;
use crate::content::input::{Binding, Bindings};

/// The places that each action has for a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Key,
    OtherKey,
    Pad,
}

/// What became of the action that had the control before.
#[derive(Debug, PartialEq)]
pub enum Displaced {
    Swapped(String),
    Taken(String),
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Key, Self::OtherKey, Self::Pad];

    pub fn of(self, bound: &[Binding]) -> Option<&Binding> {
        bound.get(self.index_in(bound)?)
    }

    fn index_in(self, bound: &[Binding]) -> Option<usize> {
        let mut own = (0..bound.len()).filter(|&at| bound[at].is_on_pad() == (self == Self::Pad));
        own.nth(usize::from(self == Self::OtherKey))
    }
}

/// Whichever action had `control` gets what it replaces. `None` empties the slot.
pub fn rebind(
    settings: &mut Settings,
    game: &Bindings,
    (action, slot): (&str, Slot),
    control: Option<Binding>,
) -> Option<Displaced> {
    let bindings = settings.bindings(game);
    let (_, own) = bindings.actions().find(|(name, _)| name == action)?;
    let (index, replaced) = (slot.index_in(own), slot.of(own));
    let mut keep = |name: &str, bound: &[Binding]| {
        settings.controls.insert(name.into(), bound.iter().map(Binding::written).collect());
    };
    let mut changed = own.clone();
    let already = own.iter().position(|other| Some(other) == control.as_ref());
    match (index, already, &control) {
        (Some(index), Some(already), _) => changed.swap(index, already),
        (Some(index), None, _) => drop(changed.splice(index..=index, control.clone())),
        (None, None, Some(control)) => changed.push(control.clone()),
        (None, ..) => {}
    }
    keep(action, &changed);

    let control = control.filter(|_| already.is_none())?;
    let mut displaced = None;
    for (name, bound) in bindings.actions().filter(|(name, _)| name != action) {
        let at = bound.iter().position(|other| *other == control);
        if let Some(at) = at.filter(|_| !may_share(&control, action, &name)) {
            let given = replaced.filter(|given| displaced.is_none() && !bound.contains(given));
            let mut bound = bound.clone();
            bound.splice(at..=at, given.cloned());
            keep(&name, &bound);
            displaced.get_or_insert(match given {
                Some(_) => Displaced::Swapped(name),
                None => Displaced::Taken(name),
            });
        }
    }
    displaced
}

/// Under a lock the camera steers itself, which frees its stick to choose targets.
fn may_share(control: &Binding, one: &str, other: &str) -> bool {
    let is_pair = |a: &str, b: &str| a.starts_with("look_") && b.starts_with("target_");
    control.control.contains("_stick_") && (is_pair(one, other) || is_pair(other, one))
}
