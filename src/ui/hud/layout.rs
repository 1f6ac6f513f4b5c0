//! Where each fixed part of the HUD goes. Every part keeps within its place.

use egui::{Rangef, Rect, Vec2, pos2, vec2};

const MARGIN: f32 = 24.0;
const GAP: f32 = 8.0;
/// The least width of the boss bar and the prompt, for which they stay centred.
const MIN_MIDDLE: f32 = 420.0;
const MAX_MIDDLE: f32 = 680.0;

/// What is on show, of the things that others make way for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    pub skills_width: f32,
    pub has_boss: bool,
    pub has_tally: bool,
    pub has_notices: bool,
    pub has_prompt: bool,
    pub is_practice: bool,
}

/// A part that is not on show has `None`.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub vitals: Rect,
    pub tally: Option<Rect>,
    pub flair: Rect,
    pub banner: Rect,
    pub notices: Option<Rect>,
    pub skills: Rect,
    pub boss: Option<Rect>,
    pub prompt: Option<Rect>,
    pub cast: Rect,
    /// The input history, and the move list.
    pub practice: Option<[Rect; 2]>,
}

impl Layout {
    pub fn new(size: Vec2, needs: Needs) -> Self {
        let safe = Rect::from_min_size(pos2(0.0, 0.0), size).shrink2(vec2(MARGIN, 18.0));
        let row = |across: Rangef, top: f32, height: f32| {
            Rect::from_x_y_ranges(across, Rangef::new(top, top + height))
        };
        let from_left = |width: f32| Rangef::new(safe.left(), safe.left() + width);
        let from_right = |width: f32| Rangef::new(safe.right() - width, safe.right());
        let centred = |width: f32| Rangef::point(size.x / 2.0).expand(width / 2.0);

        let vitals = row(from_left((size.x * 0.32).clamp(310.0, 390.0)), safe.top(), 78.0);
        let tally = needs.has_tally.then(|| row(from_right(176.0), safe.top(), 56.0));
        let flair_top = tally.map_or(safe.top(), |tally| tally.bottom() + GAP);
        let flair = row(from_right(176.0), flair_top, 100.0);
        let skills =
            row(from_left(needs.skills_width.min(safe.width())), safe.bottom() - 62.0, 62.0);

        let below_vitals = vitals.bottom() + GAP;
        let banner_width = (size.x - 2.0 * (size.x - flair.left() + GAP)).min(900.0);
        let banner = row(centred(banner_width), (size.y * 0.16).max(below_vitals), 76.0);
        let notices = row(from_left(270.0), banner.bottom() + GAP, 78.0);
        let practice = needs.is_practice.then(|| {
            let down = |above: Rect| Rangef::new(above.bottom() + GAP, skills.top() - GAP);
            let moves = from_right((size.x * 0.36).min(340.0));
            let above_moves = if moves.min < banner.right() { banner.union(flair) } else { flair };
            [
                Rect::from_x_y_ranges(from_left(160.0), down(notices)),
                Rect::from_x_y_ranges(moves, down(above_moves)),
            ]
        });

        // The bottom row has room for the middle's lowest part only if the skills leave enough.
        let beside_skills = size.x - 2.0 * (skills.right() + 2.0 * GAP);
        let is_beside = beside_skills >= MIN_MIDDLE;
        let mut middle =
            centred(if is_beside { beside_skills } else { safe.width() }.min(MAX_MIDDLE));
        if let Some([history, moves]) = practice {
            let between = Rangef::new(history.right(), moves.left()).shrink(GAP);
            let even = middle.intersection(centred(2.0 * (between.max - size.x / 2.0)));
            middle = if even.span() >= MIN_MIDDLE { even } else { middle.intersection(between) };
        }
        let mut floor = if is_beside { safe.bottom() - GAP } else { skills.top() - GAP / 2.0 };
        let mut stack = |height: f32| {
            floor -= height + GAP / 2.0;
            row(middle, floor + GAP / 2.0, height)
        };
        let boss = needs.has_boss.then(|| stack(46.0));
        // Its room is kept, so that the cast bar stays put as prompts come and go.
        let prompt = Some(stack(72.0)).filter(|_| needs.has_prompt);
        let mut cast = stack(34.0);
        if cast.intersects(notices) {
            cast.min.x = notices.right() + GAP;
            cast.max.x = cast.max.x.min((size.x - cast.min.x).max(cast.min.x + 150.0));
        }
        let notices = needs.has_notices.then_some(notices);
        Self { vitals, tally, flair, banner, notices, skills, boss, prompt, cast, practice }
    }

    /// Whether a mark that follows something in the world would be in the way of a part.
    pub fn covers(&self, mark: Rect) -> bool {
        let parts =
            [self.vitals, self.flair, self.skills].into_iter().chain(self.tally).chain(self.prompt);
        let mut parts =
            parts.chain(self.boss).chain(self.notices).chain(self.practice.into_iter().flatten());
        parts.any(|part| part.intersects(mark))
    }
}
