//! Writes the moves that need no weapon: jumps, dodges, guards and hit reactions.

use toml::Value;

use super::clips::ImportedClip;
use super::defaults::{as_f32, items};
use super::roles::ClipRole;
use super::{BodyPlan, GameDefaults, ImportReport, MeasuredBody};
use crate::anim::PlaceholderClip;
use crate::import::toml_writer::{TomlWriter, number, quoted};
use crate::math::FloatOps;

/// A move that is written when a clip fills its role.
struct MoveTemplate {
    role: ClipRole,
    name: &'static str,
    /// The keys and timeline to write if the base character has no such move.
    keys: &'static [(&'static str, &'static str)],
    timeline: &'static str,
}

pub const DODGE_BACK: &str = "dodge_back";
/// The seconds for which a parry leaves it open.
const PARRIED_SECONDS: f32 = 0.9;
const DODGE_TIMELINE: &str = "{ to = 9, invulnerable = true }";
const PAIN_TIMELINE: &str = "{ from = 3, cancel = [\"dodge_back\"] }";
const DEATH_TIMELINE: &str = "{ at = 8, ragdoll = true }";
const TEMPLATES: [MoveTemplate; 12] = [
    MoveTemplate {
        role: ClipRole::Jump,
        name: "jump",
        keys: &[("input", "\"jump\""), ("root_motion", "false")],
        timeline: "{ at = 1, leap = 7.4 }, { walk = 1, turn = 600 }",
    },
    MoveTemplate {
        role: ClipRole::Land,
        name: "land",
        keys: &[("root_motion", "false")],
        timeline: "{ walk = 1, cancel = [\"any\", \"walk\"] }",
    },
    MoveTemplate {
        role: ClipRole::Roll,
        name: "roll",
        keys: &[("input", "\"forward + dodge\""), ("face", "\"stick\""), ("cost", "15")],
        timeline: DODGE_TIMELINE,
    },
    MoveTemplate {
        role: ClipRole::DodgeBack,
        name: DODGE_BACK,
        keys: &[("input", "\"dodge\""), ("face", "\"view\"")],
        timeline: DODGE_TIMELINE,
    },
    MoveTemplate {
        role: ClipRole::DodgeLeft,
        name: "dodge_left",
        keys: &[("input", "\"left + dodge\""), ("face", "\"view\"")],
        timeline: DODGE_TIMELINE,
    },
    MoveTemplate {
        role: ClipRole::DodgeRight,
        name: "dodge_right",
        keys: &[("input", "\"right + dodge\""), ("face", "\"view\"")],
        timeline: DODGE_TIMELINE,
    },
    MoveTemplate {
        role: ClipRole::Guard,
        name: "guard",
        keys: &[("input", "\"hold guard\""), ("face", "\"target\"")],
        timeline: "{ guard = true, cancel = [\"attack\"] }",
    },
    MoveTemplate {
        role: ClipRole::Blocked,
        name: "blocked",
        keys: &[],
        timeline: "{ guard = true }",
    },
    MoveTemplate { role: ClipRole::Pain, name: "pain", keys: &[], timeline: "" },
    MoveTemplate { role: ClipRole::PainHead, name: "pain_head", keys: &[], timeline: "" },
    MoveTemplate { role: ClipRole::Death, name: "death", keys: &[], timeline: DEATH_TIMELINE },
    MoveTemplate {
        role: ClipRole::Victory,
        name: "victory",
        keys: &[],
        timeline: "{ cancel = [\"any\", \"walk\"] }",
    },
];
pub const DODGES: [ClipRole; 4] =
    [ClipRole::Roll, ClipRole::DodgeBack, ClipRole::DodgeLeft, ClipRole::DodgeRight];

pub fn write(
    writer: &mut TomlWriter,
    body: &MeasuredBody,
    defaults: &GameDefaults,
    root: Option<usize>,
    report: &mut ImportReport,
) {
    let (clips, mut borrowed, mut absent) = (&body.clips, Vec::new(), Vec::new());
    for MoveTemplate { role, name, keys, timeline } in TEMPLATES {
        if body.plan == BodyPlan::Flier && matches!(role, ClipRole::Jump | ClipRole::Land) {
            continue;
        }
        let (inherited, is_dodge) = (defaults.inherited("moves", name), DODGES.contains(&role));
        let travel = |imported: &ImportedClip| {
            root.map_or(0.0, |root| imported.sample(body).displacement(root).length())
        };
        // A dodge without root motion is worse than a borrowed one, unless its name shadows the
        // borrowed clip anyway.
        let borrowed_clip = inherited.and_then(|data| data.get("clip")?.as_str()).unwrap_or(name);
        let is_usable = |imported: &&ImportedClip| {
            !is_dodge
                || inherited.is_none()
                || travel(imported) > 0.1
                || imported.clip.name == borrowed_clip
        };
        let Some(imported) = role.find_clip(clips).filter(is_usable) else {
            match (inherited, placeholder_for(role)) {
                (Some(_), _) => borrowed.push(name),
                (None, Some(placeholder)) => {
                    writer.table(&format!("moves.{name}")).key("clip", quoted(placeholder.name));
                    if is_dodge {
                        keys.iter().for_each(|(key, value)| _ = writer.key(key, value));
                        let to = (1.0 + 0.33 * defaults.fps()).round();
                        let timeline = format!(
                            "[{{ at = 1, knock_back = 6 }}, {{ to = {to}, invulnerable = true }}]"
                        );
                        writer.key("cooldown", 0.4).key("timeline", timeline);
                    }
                    report.note_missing(format!(
                        "{name}, so the placeholder `{}` is used",
                        placeholder.name
                    ));
                }
                (None, None) => absent.push(name),
            }
            continue;
        };
        report.note_guess(format!("{name}: `{}`", imported.reference));
        writer.table(&format!("moves.{name}")).key("clip", quoted(&imported.reference));
        let speed =
            max_duration(role).map_or(1.0, |max_seconds| imported.clip.duration / max_seconds);
        if speed > 1.1 {
            writer.key("speed", number(speed));
        }
        if role == ClipRole::Jump {
            writer.key("until_landing", true);
        }
        let (distance, desired) =
            (travel(imported), if role == ClipRole::Roll { 3.0 } else { 1.8 });
        if is_dodge && distance > 0.1 {
            writer.key("travel", number(desired / distance));
        }
        if inherited.is_none() {
            keys.iter().for_each(|(key, value)| _ = writer.key(key, value));
        }
        let frames = 1.0 + imported.clip.duration * defaults.fps();
        if inherited.is_none_or(|data| last_frame(data) > frames) {
            let timeline = match timeline {
                DODGE_TIMELINE if frames < 9.0 => "{ invulnerable = true }",
                // A creature's own death shows more than a ragdoll would.
                DEATH_TIMELINE if body.humanoid.is_none() => "",
                "" if role == ClipRole::Pain && defaults.base.is_none() => PAIN_TIMELINE,
                DEATH_TIMELINE if frames < 9.0 => "{ ragdoll = true }",
                _ => timeline,
            };
            if !timeline.is_empty() || inherited.is_some() {
                writer.key("timeline", format!("[{timeline}]"));
            }
        }
    }
    if defaults.base.is_none() {
        write_parried(writer, ClipRole::Pain.find_clip(clips));
    }
    if !borrowed.is_empty() {
        report.note_missing(format!("clips for {}, so it borrows the game's", borrowed.join(", ")));
    }
    if !absent.is_empty() {
        report.note_missing(format!("clips for {}, so it lacks those moves", absent.join(", ")));
    }
}

/// Its flinch, drawn out, so that a parry earns a riposte.
fn write_parried(writer: &mut TomlWriter, pain: Option<&ImportedClip>) {
    let flinch = (PlaceholderClip::FLINCH.name, PlaceholderClip::FLINCH.duration());
    let (clip, seconds) = pain.map_or(flinch, |it| (it.reference.as_str(), it.clip.duration));
    writer.table("moves.parried").key("clip", quoted(clip));
    writer.key("speed", number(seconds / PARRIED_SECONDS)).key("timeline", "[{ exposed = true }]");
}

fn placeholder_for(role: ClipRole) -> Option<PlaceholderClip> {
    match role {
        ClipRole::Pain => Some(PlaceholderClip::FLINCH),
        ClipRole::DodgeBack => Some(PlaceholderClip::RECOIL),
        ClipRole::Death => Some(PlaceholderClip::TOPPLE),
        _ => None,
    }
}

/// The longest that the move may last before it feels unresponsive.
fn max_duration(role: ClipRole) -> Option<f32> {
    match role {
        ClipRole::Pain | ClipRole::PainHead | ClipRole::Blocked => Some(0.5),
        _ => DODGES.contains(&role).then_some(0.9),
    }
}

/// The latest frame that a move's timeline mentions.
fn last_frame(data: &Value) -> f32 {
    let entries = items(data.get("timeline"));
    let frames = entries.flat_map(|entry| ["at", "from", "to"].map(|key| entry.get(key)));
    frames.flatten().filter_map(as_f32).fold(1.0, f32::at_least)
}
