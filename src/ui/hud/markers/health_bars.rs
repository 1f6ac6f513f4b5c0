//! The health bars above other fighters.

use egui::{Align, Align2, Rect, vec2};
use glam::Vec3;

use crate::content::interface::{PartKind, PartPlace};
use crate::physics::Layers;
use crate::scene::{CROWD_THRESHOLD, nearest_fighters};
use crate::sim::{FighterId, FighterRef, Sim};
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::easing::fade_out;
use crate::ui::hud::health_trail::HealthTrails;
use crate::ui::hud::layout::HudLayout;
use crate::ui::hud::parts::{PartReader, PartStack};

/// Bars are shown within this many metres of the viewer.
const RANGE: f32 = 18.0;
/// How long a bar stays after its fighter takes damage.
const LINGER_TICKS: u32 = 240;
pub const MAX_BARS: usize = 8;
/// The most room that a fighter's HUD parts take above its bar, and below it.
const MAX_PARTS_HEIGHT: f32 = 48.0;
const PARTS_GAP: f32 = 6.0;

/// A bar that has been given a position on the canvas.
pub struct OverheadBar<'a> {
    pub fighter: FighterRef<'a>,
    pub rect: Rect,
    opacity: f32,
    /// Its rows of icons, which go above it, and its other parts, which go below.
    stacks: [(PartStack<'a>, Rect); 2],
}

/// The fighters whose health the HUD may show, in spawn order: the viewer, its target and those
/// nearest to it.
pub fn candidates(sim: &Sim, viewer: FighterId) -> Vec<FighterId> {
    let fighters = sim.fighters();
    let Some(viewer) = fighters.get(viewer) else { return Vec::new() };
    let mut ids = nearest_fighters(sim, viewer.body.now.position, (CROWD_THRESHOLD, RANGE), None);
    ids.extend(viewer.lock.target.into_iter().chain([viewer.id]));
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// Places the lock-on target's bar, and then those of the nearest fighters that are hurt, casting
/// or under a timed status that has an icon. Skips any bar that would overlap something.
pub fn lay_out_bars<'a>(
    canvas: &Canvas,
    layout: &HudLayout,
    reader: PartReader<'a>,
    alpha: f32,
    viewer: &FighterRef,
    others: impl Iterator<Item = FighterRef<'a>>,
) -> Vec<OverheadBar<'a>> {
    let sim = reader.wording.sim;
    let is_afflicted = |other: &FighterRef| {
        let (mut statuses, now) = (other.active_statuses(sim.content()), sim.rule_state().now);
        statuses.any(|(active, status)| status.icon.is_some() && active.time_left(now).is_some())
    };
    let is_locked = |other: &FighterRef| viewer.lock.target == Some(other.id);
    let distance = |other: &FighterRef| match is_locked(other) {
        true => 0.0,
        false => other.body.now.position.distance(viewer.body.now.position),
    };
    let opacity = |other: &FighterRef| match other.caster.progress(sim.tick()) {
        _ if is_locked(other) || sim.level().practice => 1.0,
        Some(_) => 1.0,
        None if is_afflicted(other) => 1.0,
        None if other.vitals.fraction() >= 1.0 => 0.0,
        None => fade_out(sim.tick().saturating_sub(other.vitals.damaged_at), LINGER_TICKS),
    };
    let is_wanted = |other: &FighterRef| {
        other.vitals.is_alive() && distance(other) < RANGE && opacity(other) > 0.0
    };
    let mut wanted: Vec<FighterRef> = others.filter(is_wanted).collect();
    wanted.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let (mut bars, mut occupied) = (Vec::new(), Vec::<Rect>::new());
    for fighter in wanted {
        let head = fighter.body.position_at(alpha) + Vec3::Y * (fighter.height() + 0.35);
        let Some(head) = canvas.project(head) else { continue };
        let (size, margin) = match is_locked(&fighter) {
            true => (vec2(92.0, 7.0), vec2(24.0, 22.0)),
            false => (vec2(56.0, 5.0), vec2(6.0, 8.0)),
        };
        let bar = Rect::from_center_size(head, size);
        let is_free = |bounds: Rect| {
            !layout.overlaps(bounds)
                && !occupied.iter().any(|other| other.intersects(bounds))
                && canvas.rect().contains_rect(bounds)
        };
        if bars.len() == MAX_BARS
            || !is_free(bar.expand2(margin))
            || sim.collision().blocks_line(Layers::SIGHT, viewer.chest(), fighter.chest())
        {
            continue;
        }
        let title_height = if is_locked(&fighter) { 17.0 } else { 0.0 };
        let mut stacks = place_parts(reader, &fighter, bar, title_height);
        let mut bounds = bar.expand2(margin);
        // Icons that have no room above the bar go beneath all else.
        if !is_free(stacks[0].1) {
            let top = stacks[1].1.bottom() + PARTS_GAP;
            stacks[0].1 = stacks[0].1.translate(vec2(0.0, top - stacks[0].1.top()));
        }
        // The bar matters more than its parts, so it stays where they have no room.
        for (stack, area) in &mut stacks {
            if !is_free(*area) {
                stack.parts.clear();
            }
            bounds |= if stack.parts.is_empty() { bar } else { *area };
        }
        occupied.push(bounds);
        bars.push(OverheadBar { rect: bar, opacity: opacity(&fighter), fighter, stacks });
    }
    bars
}

fn place_parts<'a>(
    reader: PartReader<'a>,
    fighter: &FighterRef,
    bar: Rect,
    title_height: f32,
) -> [(PartStack<'a>, Rect); 2] {
    let parts = reader.read(PartPlace::Overhead, fighter).into_iter();
    let (icons, gauges) = parts.partition(|part| part.definition.kind == PartKind::Icons);
    let above = bar.center_top() - vec2(0.0, title_height + 2.0);
    let below = bar.center_bottom() + vec2(0.0, PARTS_GAP);
    let places =
        [(icons, 12.0, above, Align2::CENTER_BOTTOM), (gauges, 0.0, below, Align2::CENTER_TOP)];
    places.map(|(parts, overhang, pos, anchor)| {
        let stack = PartStack { parts, width: bar.width() + overhang };
        let area = anchor.anchor_size(pos, vec2(stack.width, stack.height().min(MAX_PARTS_HEIGHT)));
        (stack, area)
    })
}

impl OverheadBar<'_> {
    pub fn draw(&self, canvas: &Canvas, trails: &HealthTrails, viewer: &FighterRef, tick: u32) {
        let (canvas, colors) = (&canvas.faded(self.opacity), canvas.colors);
        let (fighter, bar) = (&self.fighter, self.rect);
        let color = if fighter.is_hostile_to(viewer) { colors.danger } else { colors.friend };
        canvas.bar_frame(bar, colors.muted);
        canvas.bar(bar, &trails.health(fighter).fills(canvas, color));
        self.stacks.iter().for_each(|(stack, area)| stack.draw(canvas, *area, Align::Center));
        if let Some(progress) = fighter.caster.progress(tick) {
            let size = vec2(bar.width() * 0.7, 2.5);
            let drop = 7.0 + self.stacks[1].0.height().min(MAX_PARTS_HEIGHT);
            let cast_bar = Rect::from_center_size(bar.center_bottom() + vec2(0.0, drop), size);
            canvas.bar(cast_bar, &[(progress, colors.accent)]);
        }
        if viewer.lock.target == Some(fighter.id) {
            let style =
                TextStyle::heading(13.0, colors.text).outlined().shrink_to_fit(bar.width() + 44.0);
            let pos = bar.center_top() - vec2(0.0, 5.0);
            canvas.styled_text(
                pos,
                Align2::CENTER_BOTTOM,
                canvas.tr(&fighter.character.title),
                style,
            );
        }
    }
}
