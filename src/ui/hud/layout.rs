//! Assigns each HUD panel an area of the canvas. No panel draws outside its area.

use egui::{Rangef, Rect, Vec2, pos2, vec2};

const MARGIN: f32 = 24.0;
const GAP: f32 = 8.0;
/// The boss bar and the prompt stay centred as long as that leaves them this much width.
const MIN_CENTRE_WIDTH: f32 = 420.0;
const MAX_CENTRE_WIDTH: f32 = 680.0;

/// The optional panels that are visible, which the others must make room for.
#[derive(Clone, Copy, Debug, Default)]
pub struct VisiblePanels {
    pub skills_width: f32,
    pub has_boss: bool,
    pub has_wave_score: bool,
    pub has_notices: bool,
    pub has_prompt: bool,
    pub is_practice: bool,
}

/// A panel that is hidden has `None`.
#[derive(Clone, Copy, Debug)]
pub struct HudLayout {
    pub vitals: Rect,
    pub wave_score: Option<Rect>,
    pub style_meter: Rect,
    pub banner: Rect,
    pub notices: Option<Rect>,
    pub skills: Rect,
    pub boss: Option<Rect>,
    pub prompt: Option<Rect>,
    pub cast_bar: Rect,
    /// The input history, and the move list.
    pub practice: Option<[Rect; 2]>,
}

impl HudLayout {
    pub fn new(size: Vec2, visible: VisiblePanels) -> Self {
        let safe = Rect::from_min_size(pos2(0.0, 0.0), size).shrink2(vec2(MARGIN, 18.0));
        let row = |x_range: Rangef, top: f32, height: f32| {
            Rect::from_x_y_ranges(x_range, Rangef::new(top, top + height))
        };
        let from_left = |width: f32| Rangef::new(safe.left(), safe.left() + width);
        let from_right = |width: f32| Rangef::new(safe.right() - width, safe.right());
        let centred = |width: f32| Rangef::point(size.x / 2.0).expand(width / 2.0);

        let vitals = row(from_left((size.x * 0.32).clamp(310.0, 390.0)), safe.top(), 78.0);
        let wave_score = visible.has_wave_score.then(|| row(from_right(176.0), safe.top(), 56.0));
        let style_meter_top = wave_score.map_or(safe.top(), |wave_score| wave_score.bottom() + GAP);
        let style_meter = row(from_right(176.0), style_meter_top, 100.0);
        let skills =
            row(from_left(visible.skills_width.min(safe.width())), safe.bottom() - 62.0, 62.0);

        let below_vitals = vitals.bottom() + GAP;
        let banner_width = (size.x - 2.0 * (size.x - style_meter.left() + GAP)).min(900.0);
        let banner = row(centred(banner_width), (size.y * 0.16).max(below_vitals), 76.0);
        let notices = row(from_left(270.0), banner.bottom() + GAP, 78.0);
        let practice = visible.is_practice.then(|| {
            let y_range_below = |above: Rect| Rangef::new(above.bottom() + GAP, skills.top() - GAP);
            let moves = from_right((size.x * 0.36).min(340.0));
            let above_moves =
                if moves.min < banner.right() { banner.union(style_meter) } else { style_meter };
            [
                Rect::from_x_y_ranges(from_left(160.0), y_range_below(notices)),
                Rect::from_x_y_ranges(moves, y_range_below(above_moves)),
            ]
        });

        // The centre stack starts in the bottom row only if the skill bar leaves it enough width.
        let beside_skills = size.x - 2.0 * (skills.right() + 2.0 * GAP);
        let is_beside = beside_skills >= MIN_CENTRE_WIDTH;
        let mut centre_range =
            centred(if is_beside { beside_skills } else { safe.width() }.min(MAX_CENTRE_WIDTH));
        if let Some([history, moves]) = practice {
            let between = Rangef::new(history.right(), moves.left()).shrink(GAP);
            let symmetric = centre_range.intersection(centred(2.0 * (between.max - size.x / 2.0)));
            centre_range = if symmetric.span() >= MIN_CENTRE_WIDTH {
                symmetric
            } else {
                centre_range.intersection(between)
            };
        }
        let mut stack_top = if is_beside { safe.bottom() - GAP } else { skills.top() - GAP / 2.0 };
        let mut stack = |height: f32| {
            stack_top -= height + GAP / 2.0;
            row(centre_range, stack_top + GAP / 2.0, height)
        };
        let boss = visible.has_boss.then(|| stack(46.0));
        // The prompt's space is always reserved, so that the cast bar does not move when one
        // appears.
        let prompt = Some(stack(72.0)).filter(|_| visible.has_prompt);
        let mut cast_bar = stack(34.0);
        if cast_bar.intersects(notices) {
            cast_bar.min.x = notices.right() + GAP;
            cast_bar.max.x =
                cast_bar.max.x.min((size.x - cast_bar.min.x).max(cast_bar.min.x + 150.0));
        }
        let notices = visible.has_notices.then_some(notices);
        Self {
            vitals,
            wave_score,
            style_meter,
            banner,
            notices,
            skills,
            boss,
            prompt,
            cast_bar,
            practice,
        }
    }

    /// Whether a world marker with these bounds would overlap a panel.
    pub fn overlaps(&self, marker: Rect) -> bool {
        let panels = [self.vitals, self.style_meter, self.skills]
            .into_iter()
            .chain(self.wave_score)
            .chain(self.prompt);
        let mut panels =
            panels.chain(self.boss).chain(self.notices).chain(self.practice.into_iter().flatten());
        panels.any(|panel| panel.intersects(marker))
    }
}
