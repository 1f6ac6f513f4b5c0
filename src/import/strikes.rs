//! Finds what strikes in a clip, and when, from the speed of its tip.

use glam::Vec3;

use super::takes::Take;
use super::{Body, most};

/// A window is open while the tip has this share of its greatest speed.
const FAST: f32 = 0.35;
/// In metres a second. Anything slower is no blow.
const FEEBLE: f32 = 0.8;

/// A blade, fist, foot or snout: a line on a joint, at rest in the character's space.
#[derive(Clone)]
pub struct Striker {
    pub name: String,
    pub joint: usize,
    pub from: Vec3,
    pub to: Vec3,
}

pub struct Blow {
    pub striker: Striker,
    /// In seconds.
    pub window: [f32; 2],
    /// How far ahead of the fighter the tip gets.
    pub reach: f32,
    force: f32,
}

impl Blow {
    /// Of whichever strikes hardest. `root` is the joint whose travel moves the fighter.
    pub fn find(
        body: &Body,
        take: &Take,
        strikers: &[Striker],
        root: Option<usize>,
    ) -> Option<Self> {
        let film = take.film(body);
        let travel = root.map(|root| film.path(body, root, body.at(root)));
        let blows = strikers.iter().filter_map(|striker| {
            let mut path = film.path(body, striker.joint, striker.to);
            for (at, moved) in
                path.iter_mut().zip(travel.iter().flat_map(|own| own.iter().map(|at| *at - own[0])))
            {
                *at -= moved.with_y(0.0);
            }
            Self::along(striker, &path, film.step)
        });
        most(blows, |blow| blow.force)
    }

    fn along(striker: &Striker, path: &[Vec3], step: f32) -> Option<Self> {
        let farthest = path.iter().map(|at| at.z).fold(0.0, f32::max);
        let speed = |frame: usize| path[frame].distance(path[frame + 1]) / step;
        // Winding up happens behind or overhead, and recovering goes backwards or up.
        let force = |frame: usize| {
            let way = (path[frame + 1] - path[frame]).normalize_or_zero();
            let ahead = (path[frame + 1].z / farthest).max(0.0);
            speed(frame) * ahead * (1.0 + way.z.min(0.0)) * (1.0 - 0.4 * way.y.max(0.0))
        };
        let peak = most(0..path.len() - 1, |&frame| force(frame))?;
        let is_live = |&frame: &usize| {
            speed(frame) > FAST * speed(peak) && path[frame + 1].z > 0.2 * farthest
        };
        let first = (0..peak).rev().take_while(is_live).last().unwrap_or(peak);
        let last = (peak..path.len() - 1).take_while(is_live).last().unwrap_or(peak) + 1;
        let reach = path[first..=last].iter().map(|at| at.z).fold(0.0, f32::max);
        (force(peak) > FEEBLE).then(|| Self {
            striker: striker.clone(),
            window: [first, last].map(|frame| frame as f32 * step),
            reach,
            force: force(peak) * reach,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_is_the_way_out_even_if_the_way_back_is_faster() {
        let striker = Striker { name: String::new(), joint: 0, from: Vec3::ZERO, to: Vec3::ZERO };
        let ahead = [0.2, -0.3, -0.3, 0.3, 0.6, 0.9, 0.9, 0.9, 0.4, 0.2];
        let blow = Blow::along(&striker, &ahead.map(|z| Vec3::Z * z), 0.125).unwrap();
        assert_eq!((blow.window, blow.reach), ([0.25, 0.625], 0.9));
        assert!(Blow::along(&striker, &[Vec3::Z; 9], 0.125).is_none());
    }
}
