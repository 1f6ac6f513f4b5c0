//! Finds what strikes in a clip, and when, from the speed of its tip.

use glam::Vec3;

use super::takes::Take;
use super::{Body, gap, most};
use crate::math::FloatOps;

/// A window is open while the tip has this share of its greatest speed.
const FAST: f32 = 0.35;
/// The most seconds that it is open before the blow's peak, and after.
const LEAD: f32 = 0.05;
const FOLLOW_THROUGH: f32 = 0.1;
/// Of two peaks the first is the blow, if it has this share of the other's force.
const RIVAL: f32 = 0.85;
/// A leap strikes in this many last metres of its travel.
const LANDING: f32 = 1.0;
/// In metres a second. Anything slower is no blow.
const FEEBLE: f32 = 0.8;

/// A blade, fist, foot or snout: a line on a joint, at rest in the character's space.
#[derive(Clone)]
pub struct Striker {
    pub name: String,
    /// Without one it stays put on the fighter.
    pub joint: Option<usize>,
    pub from: Vec3,
    pub to: Vec3,
}

pub struct Blow {
    pub striker: Striker,
    /// In seconds.
    pub window: [f32; 2],
    /// How far ahead of the fighter the tip gets.
    pub reach: f32,
    /// The striker's two ends, on each frame of the window.
    sweep: Vec<[Vec3; 2]>,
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
        let travel = match root.map(|root| film.path(body, root, body.at(root))) {
            Some(path) => path.iter().map(|at| (at - path[0]).with_y(0.0)).collect(),
            None => vec![Vec3::ZERO; film.frames.len()],
        };
        let in_place = |joint, point| -> Vec<Vec3> {
            film.path(body, joint, point).iter().zip(&travel).map(|(at, gone)| at - gone).collect()
        };
        let blows = strikers.iter().filter_map(|striker| {
            let [hilt, tip] =
                [striker.from, striker.to].map(|at| Some(in_place(striker.joint?, at)));
            Self::along(striker, [&hilt?, &tip?, &travel], film.step)
        });
        most(blows, |blow| blow.force)
    }

    /// One that is simply there for the window.
    pub fn fixed(striker: Striker, window: [f32; 2]) -> Self {
        let Striker { from, to, .. } = striker;
        Self { striker, window, reach: to.z, sweep: vec![[from, to]], force: 0.0 }
    }

    /// By how much it passes a post that stands this far ahead.
    pub fn miss(&self, ahead: f32) -> f32 {
        // A fast blade jumps the post between two frames.
        let between = |place: usize| {
            let (from, to) = (self.sweep[place / 8], self.sweep[place.div_ceil(8)]);
            [0, 1].map(|end| from[end].lerp(to[end], (place % 8) as f32 / 8.0).with_y(0.0))
        };
        let lines = (0..=8 * (self.sweep.len() - 1)).map(between);
        lines.map(|line| gap(Vec3::Z * ahead, line)).fold(f32::MAX, f32::at_most)
    }

    /// `hilt` and `path` leave out the fighter's `travel`, which adds to the speed of a lunge.
    fn along(striker: &Striker, [hilt, path, travel]: [&[Vec3]; 3], step: f32) -> Option<Self> {
        let farthest = path.iter().map(|at| at.z).fold(0.0, f32::at_least);
        let landing = travel.iter().map(|at| at.z).fold(0.0, f32::at_least) - LANDING;
        let stroke =
            |frame: usize| path[frame + 1] - path[frame] + travel[frame + 1] - travel[frame];
        let speed = |frame: usize| stroke(frame).length() / step;
        // Winding up happens behind or overhead, and recovering goes backwards or up.
        let force = |frame: usize| {
            let way = stroke(frame).normalize_or_zero();
            let short = (landing - travel[frame + 1].z).at_least(0.0);
            let ahead = ((path[frame + 1].z - short) / farthest).at_least(0.0);
            speed(frame) * ahead * (1.0 + way.z.at_most(0.0)) * (1.0 - 0.4 * way.y.at_least(0.0))
        };
        let end = path.len() - 1;
        let greatest = (0..end).map(force).fold(0.0, f32::at_least);
        let is_peak = |frame: usize| frame + 1 == end || force(frame) >= force(frame + 1);
        let peak = (0..end).find(|&frame| force(frame) >= RIVAL * greatest && is_peak(frame))?;
        let is_live = |&frame: &usize| {
            let is_withdrawing = -stroke(frame).z > 0.75 * speed(frame) * step;
            speed(frame) > FAST * speed(peak)
                && path[frame + 1].z > 0.2 * farthest
                && !is_withdrawing
        };
        let before = (0..peak).rev().take((LEAD / step).round().at_least(1.0) as usize);
        let first = before.take_while(is_live).last().unwrap_or(peak);
        let after = (peak..end).take(1 + (FOLLOW_THROUGH / step) as usize);
        let last = after.take_while(is_live).last().unwrap_or(peak) + 1;
        let reach = path[first..=last].iter().map(|at| at.z).fold(0.0, f32::at_least);
        (force(peak) > FEEBLE).then(|| Self {
            striker: striker.clone(),
            window: [first, last].map(|frame| frame as f32 * step),
            reach,
            sweep: (first..=last).map(|frame| [hilt[frame], path[frame]]).collect(),
            force: force(peak) * reach,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_is_the_way_out_even_if_the_way_back_is_faster() {
        let striker =
            Striker { name: String::new(), joint: None, from: Vec3::ZERO, to: Vec3::ZERO };
        let ahead = [0.2, -0.3, -0.3, 0.3, 0.6, 0.9, 0.9, 0.9, 0.4, 0.2];
        let (still, path) = (&[Vec3::ZERO; 10], &ahead.map(|z| Vec3::Z * z));
        let blow = Blow::along(&striker, [still, path, still], 0.125).unwrap();
        assert_eq!((blow.window, blow.reach), ([0.375, 0.625], 0.9));
        assert!(blow.miss(0.5) < 1e-6 && (blow.miss(1.0) - 0.1).abs() < 1e-6);
        assert!(Blow::along(&striker, [still, &[Vec3::Z; 10], still], 0.125).is_none());
    }
}
