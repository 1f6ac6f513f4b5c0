//! Writes `[locomotion]` and `[movement]`, measuring each gait's speed and footfall from its feet.

use glam::Vec3;
use toml::Value;

use super::clips::ImportedClip;
use super::defaults::{as_f32, items};
use super::roles::ClipRole;
use super::{BodyPlan, GameDefaults, ImportReport, MeasuredBody, max_by, quantile, roles};
use crate::import::toml_writer::{TomlWriter, number, quoted};
use crate::math::{Bounds, FloatOps, yaw_direction};

struct GaitRole {
    role: ClipRole,
    /// In degrees from forward.
    direction: f32,
    /// The speed to assume if it cannot be measured.
    fallback_speed: f32,
}

const STANDING_GAITS: [GaitRole; 5] = [
    GaitRole { role: ClipRole::Walk, direction: 0.0, fallback_speed: 1.5 },
    GaitRole { role: ClipRole::Run, direction: 0.0, fallback_speed: 4.5 },
    GaitRole { role: ClipRole::StrafeLeft, direction: 90.0, fallback_speed: 2.0 },
    GaitRole { role: ClipRole::StrafeRight, direction: -90.0, fallback_speed: 2.0 },
    GaitRole { role: ClipRole::WalkBack, direction: 180.0, fallback_speed: 1.5 },
];
const MIN_SPEED: f32 = 0.2;
const FLYING_SPEED: f32 = 3.6;
/// A foot counts as planted while it is in this lowest fraction of its range of heights.
const PLANTED_FRACTION: f32 = 0.2;

struct GaitEntry {
    clip: String,
    speed: f32,
    direction: f32,
    footfall: f32,
}

impl GaitEntry {
    fn measure(body: &MeasuredBody, imported: &ImportedClip, direction: f32) -> Option<Self> {
        let (sampled, forward, feet) =
            (imported.sample(body), yaw_direction(direction.to_radians()), feet(body));
        let root_speed = sampled.displacement(feet.first()?.0).dot(forward)
            / imported.clip.duration.at_least(sampled.step);
        let paths: Vec<Vec<Vec3>> =
            feet.into_iter().map(|(foot, point)| sampled.path(body, foot, point)).collect();
        let foot_speeds = paths.iter().flat_map(|path| {
            let sweep = Bounds::from_points(path.iter().copied());
            let floor = sweep.min.y + PLANTED_FRACTION * sweep.size().y;
            let planted =
                path.windows(2).filter(move |pair| pair[0].y.at_least(pair[1].y) <= floor);
            planted.map(|pair| (pair[0] - pair[1]).dot(forward) / sampled.step)
        });
        let speed = if root_speed > MIN_SPEED { root_speed } else { quantile(foot_speeds, 0.6)? };
        let forward_offset = |&(frame, position): &(usize, &Vec3)| {
            position.dot(forward) - root_speed * frame as f32 * sampled.step
        };
        let (landing, _) = max_by(paths[0].iter().enumerate(), forward_offset)?;
        let footfall = landing as f32 / sampled.frames.len() as f32;
        (speed > MIN_SPEED).then(|| Self {
            clip: imported.reference.clone(),
            speed,
            direction,
            footfall,
        })
    }

    fn measure_or_guess(
        body: &MeasuredBody,
        imported: &ImportedClip,
        direction: f32,
        speed: f32,
        report: &mut ImportReport,
    ) -> Self {
        Self::measure(body, imported, direction).unwrap_or_else(|| {
            report.note_missing(format!(
                "planted feet in `{}`, so its speed is a guess",
                imported.reference
            ));
            Self { clip: imported.reference.clone(), speed, direction, footfall: 0.0 }
        })
    }

    /// The base character's gaits, with their speeds scaled to this body's leg length.
    fn inherited(body: &MeasuredBody, defaults: &GameDefaults, key: &str) -> Vec<Self> {
        let retarget = defaults.base.as_ref().and_then(|base| base.retarget(body));
        let stride = retarget.map_or(1.0, |retarget| retarget.stride_scale() * body.scale);
        let gait = |data: &Value| {
            let number = |key| data.get(key).and_then(as_f32).unwrap_or(0.0);
            Some(Self {
                clip: data.get("clip")?.as_str()?.into(),
                speed: number("speed") * stride,
                direction: number("direction"),
                footfall: number("footfall"),
            })
        };
        items(defaults.inherited("locomotion", key)).filter_map(gait).collect()
    }

    fn to_toml(&self) -> String {
        let mut keys =
            format!("clip = {}, speed = {}", quoted(&self.clip), number(self.speed).at_least(0.01));
        for (key, value) in [("direction", self.direction), ("footfall", number(self.footfall))] {
            keys.extend((value != 0.0).then(|| format!(", {key} = {value}")));
        }
        format!("{{ {keys} }}")
    }
}

/// Each foot's joint and a point on it, with a left foot first.
fn feet(body: &MeasuredBody) -> Vec<(usize, Vec3)> {
    if let Some(humanoid) = &body.humanoid {
        return humanoid.legs.map(|[.., foot]| (foot, body.position(foot))).into();
    }
    let sole = |&foot: &usize| {
        let bounds = Bounds::from_points(body.joint_vertices[foot].iter().copied());
        let is_low = |it: &&Vec3| it.y <= bounds.min.y + 0.25 * bounds.size().y;
        (
            foot,
            Bounds::from_points(body.joint_vertices[foot].iter().filter(is_low).copied()).centre(),
        )
    };
    body.anatomy.feet.iter().map(sole).collect()
}

/// The forward speed at which a clip's feet would not slide, if they stride at all.
pub fn speed_of(body: &MeasuredBody, imported: &ImportedClip) -> Option<f32> {
    Some(GaitEntry::measure(body, imported, 0.0)?.speed)
}

fn own_gaits(body: &MeasuredBody, report: &mut ImportReport) -> Vec<GaitEntry> {
    use ClipRole::{Fly, FlyFast, Swim, SwimFast};
    if body.plan == BodyPlan::Flier {
        let flight = [FlyFast, Fly, SwimFast, Swim].iter().find_map(|it| it.find_clip(&body.clips));
        let gait = |imported: &ImportedClip| GaitEntry {
            clip: imported.reference.clone(),
            speed: FLYING_SPEED,
            direction: 0.0,
            footfall: 0.0,
        };
        let is_idle = |it: &&ImportedClip| body.idle().is_some_and(|idle| std::ptr::eq(idle, *it));
        return flight.filter(|it| !is_idle(it)).map(gait).into_iter().collect();
    }
    let gait = |GaitRole { role, direction, fallback_speed }| {
        let imported = role.find_clip(&body.clips)?;
        Some(GaitEntry::measure_or_guess(body, imported, direction, fallback_speed, report))
    };
    STANDING_GAITS.into_iter().filter_map(gait).collect()
}

pub fn write(
    writer: &mut TomlWriter,
    body: &MeasuredBody,
    defaults: &GameDefaults,
    report: &mut ImportReport,
) {
    let (clips, mut gaits) = (&body.clips, own_gaits(body, report));
    for GaitEntry { clip, speed, direction, .. } in &gaits {
        report.note_guess(format!("gait at {direction} degrees: `{clip}`, {speed:.1} m/s"));
    }
    if gaits.is_empty() && defaults.base.is_none() && body.plan != BodyPlan::Flier {
        report.note_missing("a walk or a run, so it slides");
    }
    let is_spare = |imported: &&ImportedClip| {
        defaults.base.is_none()
            && roles::may_idle(imported)
            // Clips that were judged by their motion had none that was calm enough.
            && !clips.iter().any(|other| other.is_labelled)
            && gaits.iter().all(|gait| gait.clip != imported.reference)
    };
    let spare = clips.iter().find(is_spare);
    let is_new = |gait: &GaitEntry| {
        let has_same_direction = |other: &GaitEntry| other.direction == gait.direction;
        let fastest = gaits
            .iter()
            .filter(|other| has_same_direction(other))
            .map(|other| other.speed)
            .reduce(f32::at_least);
        // A character that only walks borrows a run.
        fastest.is_none_or(|speed| {
            ClipRole::Run.find_clip(clips).is_none() && gait.speed > 2.0 * speed
        })
    };
    let borrowed: Vec<GaitEntry> =
        GaitEntry::inherited(body, defaults, "gaits").into_iter().filter(is_new).collect();
    gaits.extend(borrowed);

    let fastest = gaits.iter().map(|gait| gait.speed).reduce(f32::at_least);
    // A slow walk that was played any faster would scurry.
    let speed =
        fastest.map_or(4.0, |speed| (speed * 1.25).clamp((speed * 2.5).clamp(2.0, 3.0), 5.5));
    writer.comment("In metres per second. Gaits speed up or slow down to match.").table("movement");
    writer.key("speed", number(speed)).key("strafe_speed", number(speed * 0.55));

    writer
        .comment("A gait's speed is the speed at which its feet do not slide.")
        .table("locomotion");
    let (idle, crouch) = (body.idle().or(spare), ClipRole::CrouchIdle.find_clip(clips));
    let fall = ClipRole::Fall.find_clip(clips).filter(|_| body.plan != BodyPlan::Flier);
    for (key, imported) in [("idle", idle), ("crouch_idle", crouch), ("fall", fall)] {
        if let Some(imported) = imported {
            report.note_guess(format!("{key}: `{}`", imported.reference));
            writer.key(key, quoted(&imported.reference));
        }
    }
    match idle {
        None if defaults.base.is_some() => report.note_missing("an idle, so it borrows the game's"),
        None => report.note_missing("an idle, so it stands in its rest pose"),
        Some(_) => {}
    }
    writer.rows("gaits", &gaits.iter().map(GaitEntry::to_toml).collect::<Vec<_>>());
    let crouched = match crouch.and(ClipRole::CrouchWalk.find_clip(clips)) {
        Some(imported) => vec![GaitEntry::measure_or_guess(body, imported, 0.0, 1.0, report)],
        None => GaitEntry::inherited(body, defaults, "crouch_gaits"),
    };
    if !crouched.is_empty() {
        writer.rows("crouch_gaits", &crouched.iter().map(GaitEntry::to_toml).collect::<Vec<_>>());
    }
}
