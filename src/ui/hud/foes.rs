//! The bars over other fighters, and the lock-on mark.

use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Pos2, Rect, Vec2, vec2};
use glam::Vec3;

use super::layout::Layout;
use super::wounds::Wounds;
use crate::scene::{FEW, nearest};
use crate::sim::{FighterId, FighterRef, Sim};
use crate::ui::canvas::{Canvas, Pen};

/// Metres within which a bar shows.
const RANGE: f32 = 18.0;
/// Ticks for which a bar shows after a wound.
const LINGER: u32 = 240;
pub const MAX_BARS: usize = 8;

/// A bar that has found room.
pub struct Plate<'a> {
    pub fighter: FighterRef<'a>,
    pub bar: Rect,
    opacity: f32,
}

/// Those who may have a bar, in order of spawning: the player, its target, and the nearest.
pub fn watched(sim: &Sim) -> Vec<FighterId> {
    let fighters = sim.fighters();
    let Some(player) = fighters.get(sim.player()) else { return Vec::new() };
    let mut watched = nearest(sim, player.body.now.position, (FEW, RANGE), None);
    watched.extend(player.lock.target.into_iter().chain([player.id]));
    watched.sort_unstable();
    watched.dedup();
    watched
}

/// The locked target's bar, then those of the nearest who are hurt or casting, as far as there is room.
pub fn plates<'a>(
    canvas: &Canvas,
    layout: &Layout,
    (sim, alpha): (&Sim, f32),
    player: &FighterRef,
    others: impl Iterator<Item = FighterRef<'a>>,
) -> Vec<Plate<'a>> {
    let is_locked = |other: &FighterRef| player.lock.target == Some(other.id);
    let distance = |other: &FighterRef| match is_locked(other) {
        true => 0.0,
        false => other.body.now.position.distance(player.body.now.position),
    };
    let opacity = |other: &FighterRef| match other.caster.progress(sim.tick()) {
        _ if is_locked(other) || sim.level().practice => 1.0,
        Some(_) => 1.0,
        None if other.vitals.fraction() >= 1.0 => 0.0,
        None => super::fade_out(sim.tick().saturating_sub(other.vitals.damaged_at), LINGER),
    };
    let is_wanted =
        |own: &FighterRef| own.vitals.is_alive() && distance(own) < RANGE && opacity(own) > 0.0;
    let mut wanted: Vec<FighterRef> = others.filter(is_wanted).collect();
    wanted.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let (mut plates, mut taken) = (Vec::new(), Vec::<Rect>::new());
    for fighter in wanted {
        let head = fighter.body.position_at(alpha) + Vec3::Y * (fighter.height() + 0.35);
        let Some(head) = canvas.project(head) else { continue };
        let (size, room) = match is_locked(&fighter) {
            true => (vec2(92.0, 7.0), vec2(24.0, 22.0)),
            false => (vec2(56.0, 5.0), vec2(6.0, 8.0)),
        };
        let bar = Rect::from_center_size(head, size);
        let room = bar.expand2(room);
        let is_free = !layout.covers(room) && !taken.iter().any(|other| other.intersects(room));
        if plates.len() < MAX_BARS
            && is_free
            && canvas.rect().contains_rect(room)
            && !sim.level().terrain.solid.is_between(player.chest(), fighter.chest())
        {
            taken.push(room);
            plates.push(Plate { bar, opacity: opacity(&fighter), fighter });
        }
    }
    plates
}

impl Plate<'_> {
    pub fn draw(&self, canvas: &Canvas, wounds: &Wounds, player: &FighterRef, tick: u32) {
        let (canvas, colors, Self { fighter, bar, .. }) =
            (&canvas.faded(self.opacity), canvas.colors, self);
        let color = if fighter.is_hostile_to(player) { colors.danger } else { colors.friend };
        canvas.frame(*bar, colors.muted);
        canvas.bar(*bar, &wounds.health(fighter).fills(canvas, color));
        if let Some(progress) = fighter.caster.progress(tick) {
            let size = vec2(bar.width() * 0.7, 2.5);
            let under = Rect::from_center_size(bar.center_bottom() + vec2(0.0, 7.0), size);
            canvas.bar(under, &[(progress, colors.accent)]);
        }
        if player.lock.target == Some(fighter.id) {
            let pen = Pen::heading(13.0, colors.text).outlined().within(bar.width() + 44.0);
            let at = bar.center_top() - vec2(0.0, 5.0);
            canvas.write(at, Align2::CENTER_BOTTOM, &fighter.character.title, pen);
        }
    }
}

/// Four corners that close in as the lock takes hold. `thrill` falls from 1 to 0 as they do.
pub fn draw_lock(canvas: &Canvas, centre: Pos2, thrill: f32, is_exposed: bool) {
    let colors = canvas.colors;
    let color = if is_exposed { colors.danger } else { colors.text };
    let radius = 19.0 + 26.0 * thrill * thrill;
    canvas.faded(0.7).shade(Rect::from_center_size(centre, Vec2::splat(64.0)));
    for (edge, color) in [(1.2, colors.panel), (0.0, color)] {
        for way in (0..4).map(|quarter| Vec2::angled(FRAC_PI_2 * quarter as f32)) {
            let (tip, arm) = (centre + way * radius, 6.0 + edge * 0.7);
            let corner = [tip + (way.rot90() - way) * arm, tip, tip - (way.rot90() + way) * arm];
            canvas.line(corner, 2.6 + 2.0 * edge, color);
        }
        canvas.pip(centre, if is_exposed { 8.0 } else { 4.0 } + edge * 1.4, color);
    }
}
