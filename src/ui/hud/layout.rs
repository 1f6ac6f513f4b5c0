//! Assigns each HUD panel an area of the canvas. No panel draws outside its area.

use egui::{Align2, Rangef, Rect, Vec2, pos2, vec2};

use super::panels::notices;

const MARGIN: f32 = 24.0;
const GAP: f32 = 8.0;
/// The boss bar and the prompt stay centred as long as that leaves them this much width.
const MIN_CENTRE_WIDTH: f32 = 420.0;
const MAX_CENTRE_WIDTH: f32 = 680.0;
/// The width of the HUD parts in a corner.
pub const CORNER_WIDTH: f32 = 168.0;
const MIN_VITALS_HEIGHT: f32 = 78.0;
const BANNER_HEIGHT: f32 = 76.0;
const PROMPT_HEIGHT: f32 = 72.0;
const MIN_HISTORY_HEIGHT: f32 = 48.0;

/// The optional panels that are visible, which the others must make room for.
#[derive(Clone, Copy, Debug, Default)]
pub struct VisiblePanels {
    pub skills_width: f32,
    pub has_boss: bool,
    pub has_wave_score: bool,
    pub has_notices: bool,
    pub has_prompt: bool,
    pub has_speech: bool,
    pub is_practice: bool,
    /// This and the next two are the heights that HUD parts ask for. A small canvas gives less.
    pub vitals_height: f32,
    pub boss_parts_height: f32,
    /// Top right, bottom left and bottom right.
    pub corner_heights: [f32; 3],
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
    pub boss_parts: Option<Rect>,
    /// Top right, bottom left and bottom right.
    pub corners: [Option<Rect>; 3],
    pub prompt: Option<Rect>,
    pub speech: Option<Rect>,
    pub cast_bar: Rect,
    /// The input history, and the move list.
    pub practice: Option<[Rect; 2]>,
}

fn row(x_range: Rangef, top: f32, height: f32) -> Rect {
    Rect::from_x_y_ranges(x_range, Rangef::new(top, top + height))
}

/// The panels along the foot of the canvas. They are placed first, and the rest get what is left.
struct Foot {
    skills: Rect,
    /// Left and right.
    corners: [Option<Rect>; 2],
    boss: Option<Rect>,
    boss_parts: Option<Rect>,
    prompt: Rect,
    cast_bar: Rect,
}

impl Foot {
    /// `columns` are those that the centre stack must stay between.
    fn new(safe: Rect, visible: VisiblePanels, columns: Option<[Rangef; 2]>) -> Self {
        let centred = |width: f32| Rangef::point(safe.center().x).expand(width / 2.0);
        let [_, left, right] = visible.corner_heights.map(|it| it.min(safe.height() * 0.22));
        let taken = if right > 0.0 { CORNER_WIDTH + GAP } else { 0.0 };
        let skills_size = vec2(visible.skills_width.min(safe.width() - taken), 62.0);
        let skills = Align2::LEFT_BOTTOM.anchor_size(safe.left_bottom(), skills_size);
        let left_foot = if skills.width() > 0.0 { skills.top() - GAP } else { safe.bottom() };
        let corners = [
            (left, Align2::LEFT_BOTTOM, pos2(safe.left() + GAP / 2.0, left_foot)),
            (right, Align2::RIGHT_BOTTOM, safe.right_bottom()),
        ];
        let corners = corners.map(|(height, anchor, pos)| {
            (height > 0.0).then(|| anchor.anchor_size(pos, vec2(CORNER_WIDTH, height)))
        });

        // The centre stack starts in the bottom row only if the skill bar leaves it enough width.
        let beside_skills = safe.width() - 2.0 * (skills.width() + 2.0 * GAP);
        let is_beside = beside_skills >= MIN_CENTRE_WIDTH;
        let margin = if left + right > 0.0 { CORNER_WIDTH + GAP } else { 0.0 };
        let width = if is_beside { beside_skills } else { safe.width() };
        let mut range = centred(width.min(MAX_CENTRE_WIDTH).min(safe.width() - 2.0 * margin));
        if let Some([left, right]) = columns {
            let between = Rangef::new(left.max, right.min).shrink(GAP);
            let symmetric = range.intersection(centred(2.0 * (between.max - safe.center().x)));
            let is_wide = symmetric.span() >= MIN_CENTRE_WIDTH;
            range = if is_wide { symmetric } else { range.intersection(between) };
        }
        let mut top = if is_beside { safe.bottom() - GAP } else { skills.top() - GAP / 2.0 };
        let mut stack = |height: f32| {
            top -= height + GAP / 2.0;
            row(range, top + GAP / 2.0, height)
        };
        let parts_height = visible.boss_parts_height.min((safe.height() - 350.0) * 0.25);
        let boss_parts = (visible.has_boss && parts_height > 0.0).then(|| stack(parts_height));
        let boss = visible.has_boss.then(|| stack(46.0));
        // The prompt's space is always reserved, so that the cast bar does not move when one
        // appears.
        let prompt = stack(PROMPT_HEIGHT);
        Self { skills, corners, boss, boss_parts, prompt, cast_bar: stack(34.0) }
    }
}

impl HudLayout {
    pub fn vitals_width(size: Vec2) -> f32 {
        (size.x * 0.32).clamp(310.0, 390.0)
    }

    pub fn new(size: Vec2, visible: VisiblePanels) -> Self {
        let safe = Rect::from_min_size(pos2(0.0, 0.0), size).shrink2(vec2(MARGIN, 18.0));
        let from_left = |width: f32| Rangef::new(safe.left(), safe.left() + width);
        let from_right = |width: f32| Rangef::new(safe.right() - width, safe.right());
        let columns = [from_left(160.0), from_right((size.x * 0.36).min(340.0))];
        let columns = visible.is_practice.then_some(columns);
        let Foot { skills, corners, boss, boss_parts, prompt, mut cast_bar } =
            Foot::new(safe, visible, columns);
        let [left_floor, right_floor] = corners
            .map(|corner| corner.map_or(skills.top(), |it| it.top().min(skills.top())) - GAP);

        let history_height = columns.map_or(0.0, |_| MIN_HISTORY_HEIGHT + GAP);
        let notices_floor = (left_floor - history_height).min(prompt.top() - GAP / 2.0);
        let banner_floor = cast_bar.top().min(notices_floor - notices::ROW_HEIGHT) - GAP;
        let room = (banner_floor - BANNER_HEIGHT - GAP - safe.top()).min(size.y * 0.4);
        let height = visible.vitals_height.min(room).max(MIN_VITALS_HEIGHT);
        let vitals = row(from_left(Self::vitals_width(size)), safe.top(), height);

        let scores_height = if visible.has_wave_score { 56.0 + GAP + 100.0 } else { 100.0 };
        let room = (cast_bar.top() - 2.0 * GAP - scores_height - safe.top()).min(size.y * 0.25);
        let mut top = safe.top();
        let mut stack = |width: f32, height: f32| {
            top += height + GAP;
            row(from_right(width), top - height - GAP, height)
        };
        let height = visible.corner_heights[0].min(room);
        let top_right = (height > 0.0).then(|| stack(CORNER_WIDTH, height));
        let wave_score = visible.has_wave_score.then(|| stack(176.0, 56.0));
        let style_meter = stack(176.0, 100.0);

        let banner_width = (size.x - 2.0 * (size.x - style_meter.left() + GAP)).min(900.0);
        let banner_range = Rangef::point(size.x / 2.0).expand(banner_width / 2.0);
        let banner = row(banner_range, (size.y * 0.16).max(vitals.bottom() + GAP), BANNER_HEIGHT);
        let rows = ((notices_floor - banner.bottom() - GAP) / notices::ROW_HEIGHT + 0.01).floor();
        let height = notices::ROW_HEIGHT * rows.clamp(1.0, notices::MAX_SHOWN as f32);
        let notices = row(from_left(270.0), banner.bottom() + GAP, height);
        let practice = columns.map(|[history, moves]| {
            let above_moves =
                if moves.min < banner.right() { banner.union(style_meter) } else { style_meter };
            [
                Rect::from_x_y_ranges(history, notices.bottom() + GAP..=left_floor),
                Rect::from_x_y_ranges(moves, above_moves.bottom() + GAP..=right_floor),
            ]
        });

        // Speech goes above a prompt. Where there is no room for both, it takes the prompt's place.
        let above =
            row(prompt.x_range(), cast_bar.top() - GAP / 2.0 - PROMPT_HEIGHT, PROMPT_HEIGHT);
        let has_both =
            visible.has_prompt && above.top() > notices.bottom().max(style_meter.bottom());
        let speech = visible.has_speech.then_some(if has_both { above } else { prompt });
        if cast_bar.intersects(notices) {
            cast_bar.min.x = notices.right() + GAP;
            cast_bar.max.x =
                cast_bar.max.x.min((size.x - cast_bar.min.x).max(cast_bar.min.x + 150.0));
        }
        Self {
            vitals,
            wave_score,
            style_meter,
            banner,
            notices: visible.has_notices.then_some(notices),
            skills,
            boss,
            boss_parts,
            corners: [top_right, corners[0], corners[1]],
            prompt: Some(prompt).filter(|_| visible.has_prompt && speech != Some(prompt)),
            speech,
            cast_bar,
            practice,
        }
    }

    /// The areas of the panels that world markers keep clear of.
    pub fn panels(&self) -> impl Iterator<Item = Rect> {
        let optional =
            [self.wave_score, self.prompt, self.speech, self.boss, self.boss_parts, self.notices];
        let optional = optional.into_iter().chain(self.corners).flatten();
        let always = [self.vitals, self.style_meter, self.skills];
        always.into_iter().chain(optional).chain(self.practice.into_iter().flatten())
    }

    /// Whether a world marker with these bounds would overlap a panel.
    pub fn overlaps(&self, marker: Rect) -> bool {
        self.panels().any(|panel| panel.intersects(marker))
    }
}
