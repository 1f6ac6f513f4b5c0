//! `[locomotion]` and `[movement]`: each gait's speed and footfall, measured from its feet.

use glam::Vec3;
use toml::Value;

use super::kit::{figure, items};
use super::roles::Role;
use super::sheet::{Sheet, number, text};
use super::takes::{Take, is_nameless};
use super::{Body, Kit, Report, most, quantile, roles};
use crate::math::{Bounds, FloatOps, heading};

/// With their directions, and the speeds taken where the feet tell nothing.
const STANDING: [(Role, f32, f32); 5] = [
    (Role::Walk, 0.0, 1.5),
    (Role::Run, 0.0, 4.5),
    (Role::StrafeLeft, 90.0, 2.0),
    (Role::StrafeRight, -90.0, 2.0),
    (Role::WalkBack, 180.0, 1.5),
];
const SLOWEST: f32 = 0.2;
/// A foot is down while it is within this share of its whole lift.
const PLANTED: f32 = 0.2;

struct Gait {
    clip: String,
    speed: f32,
    direction: f32,
    footfall: f32,
}

impl Gait {
    fn measure(body: &Body, take: &Take, direction: f32) -> Option<Self> {
        let (film, way, feet) = (take.film(body), heading(direction.to_radians()), feet(body));
        let carried = film.drift(feet[0]?).dot(way) / take.clip.duration.at_least(film.step);
        let paths: Vec<Vec<Vec3>> =
            feet.into_iter().flatten().map(|foot| film.path(body, foot, body.at(foot))).collect();
        let slides = paths.iter().flat_map(|path| {
            let sweep = Bounds::around(path.iter().copied());
            let floor = sweep.min.y + PLANTED * sweep.size().y;
            let planted =
                path.windows(2).filter(move |pair| pair[0].y.at_least(pair[1].y) <= floor);
            planted.map(|pair| (pair[0] - pair[1]).dot(way) / film.step)
        });
        let speed = if carried > SLOWEST { carried } else { quantile(slides, 0.6)? };
        let ahead =
            |&(frame, at): &(usize, &Vec3)| at.dot(way) - carried * frame as f32 * film.step;
        let (landing, _) = most(paths[0].iter().enumerate(), ahead)?;
        let footfall = landing as f32 / film.frames.len() as f32;
        (speed > SLOWEST).then(|| Self { clip: take.reference.clone(), speed, direction, footfall })
    }

    fn of(body: &Body, take: &Take, direction: f32, speed: f32, report: &mut Report) -> Self {
        Self::measure(body, take, direction).unwrap_or_else(|| {
            report.lack(format!("planted feet in `{}`, so its speed is a guess", take.reference));
            Self { clip: take.reference.clone(), speed, direction, footfall: 0.0 }
        })
    }

    /// The base's, with strides as long as this body's legs make them.
    fn inherited(body: &Body, kit: &Kit, key: &str) -> Vec<Self> {
        let retarget = kit.base.as_ref().and_then(|base| base.retarget(body));
        let stride = retarget.map_or(1.0, |retarget| retarget.stride() * body.scale);
        let gait = |data: &Value| {
            let number = |key| data.get(key).and_then(figure).unwrap_or(0.0);
            Some(Self {
                clip: data.get("clip")?.as_str()?.into(),
                speed: number("speed") * stride,
                direction: number("direction"),
                footfall: number("footfall"),
            })
        };
        items(kit.inherited("locomotion", key)).filter_map(gait).collect()
    }

    fn row(&self) -> String {
        let mut keys =
            format!("clip = {}, speed = {}", text(&self.clip), number(self.speed).at_least(0.01));
        for (key, value) in [("direction", self.direction), ("footfall", number(self.footfall))] {
            keys.extend((value != 0.0).then(|| format!(", {key} = {value}")));
        }
        format!("{{ {keys} }}")
    }
}

/// The left, then the right. For a creature they are the lowest joints that move any flesh.
fn feet(body: &Body) -> [Option<usize>; 2] {
    if let Some(parts) = &body.humanoid {
        return parts.legs.map(|[.., foot]| Some(foot));
    }
    [1.0, -1.0].map(|side| {
        let fleshed = (0..body.flesh.len()).filter(|&joint| !body.flesh[joint].is_empty());
        most(fleshed.filter(|&joint| body.at(joint).x * side > 0.0), |&joint| -body.at(joint).y)
    })
}

pub fn write(sheet: &mut Sheet, body: &Body, takes: &[Take], kit: &Kit, report: &mut Report) {
    let mut gaits = Vec::new();
    for (role, direction, usual) in STANDING {
        gaits.extend(role.cast(takes).map(|take| Gait::of(body, take, direction, usual, report)));
    }
    let nameless = takes.iter().filter(|take| is_nameless(&take.title));
    if gaits.is_empty() {
        let mut strides = nameless.filter_map(|take| Gait::measure(body, take, 0.0));
        gaits.extend(strides.find(|gait| gait.speed > 0.5));
    }
    for Gait { clip, speed, direction, .. } in &gaits {
        report.guess(format!("gait at {direction} degrees: `{clip}`, {speed:.1} m/s"));
    }
    if gaits.is_empty() && kit.base.is_none() {
        report.lack("a walk or a run, so it slides");
    }
    let is_spare = |take: &&Take| {
        kit.base.is_none()
            && roles::may_idle(take)
            && gaits.iter().all(|gait| gait.clip != take.reference)
    };
    let spare = takes.iter().find(is_spare);
    let is_new = |gait: &Gait| {
        let is_like = |own: &Gait| own.direction == gait.direction;
        let fastest =
            gaits.iter().filter(|own| is_like(own)).map(|own| own.speed).reduce(f32::at_least);
        // A character that only walks borrows a run.
        fastest.is_none_or(|speed| Role::Run.cast(takes).is_none() && gait.speed > 2.0 * speed)
    };
    let borrowed: Vec<Gait> =
        Gait::inherited(body, kit, "gaits").into_iter().filter(is_new).collect();
    gaits.extend(borrowed);

    let fastest = gaits.iter().map(|gait| gait.speed).reduce(f32::at_least);
    let speed = fastest.map_or(4.0, |speed| (speed * 1.25).clamp(3.0, 5.5));
    sheet.comment("Metres a second. Gaits speed up or slow down to match.").table("movement");
    sheet.key("speed", number(speed)).key("strafe_speed", number(speed * 0.55));

    sheet.comment("A gait's speed is that at which its feet do not slide.").table("locomotion");
    let (idle, crouch) = (Role::Idle.cast(takes).or(spare), Role::CrouchIdle.cast(takes));
    for (key, take) in [("idle", idle), ("crouch_idle", crouch), ("fall", Role::Fall.cast(takes))] {
        if let Some(take) = take {
            report.guess(format!("{key}: `{}`", take.reference));
            sheet.key(key, text(&take.reference));
        }
    }
    match idle {
        None if kit.base.is_some() => report.lack("an idle, so it borrows the game's"),
        None => report.lack("an idle, so it stands in its rest pose"),
        Some(_) => {}
    }
    sheet.rows("gaits", &gaits.iter().map(Gait::row).collect::<Vec<_>>());
    let crouched = match crouch.and(Role::CrouchWalk.cast(takes)) {
        Some(take) => vec![Gait::of(body, take, 0.0, 1.0, report)],
        None => Gait::inherited(body, kit, "crouch_gaits"),
    };
    if !crouched.is_empty() {
        sheet.rows("crouch_gaits", &crouched.iter().map(Gait::row).collect::<Vec<_>>());
    }
}
