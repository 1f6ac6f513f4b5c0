//! The moves that need no weapon: jumping, dodging, guarding and reacting.

use toml::Value;

use super::kit::{figure, items};
use super::roles::Role;
use super::sheet::{Sheet, number, text};
use super::takes::Take;
use super::{Body, Kit, Report};
use crate::anim::StandIn;
use crate::math::FloatOps;

/// A role, the move that plays it, and that move's keys and timeline where the game has none.
type Template = (Role, &'static str, &'static [(&'static str, &'static str)], &'static str);

const STEP: &str = "{ to = 9, invulnerable = true }";
const TEMPLATES: [Template; 12] = [
    (
        Role::Jump,
        "jump",
        &[("input", "\"jump\""), ("root_motion", "false")],
        "{ at = 1, leap = 7.4 }, { walk = 1, turn = 600 }",
    ),
    (Role::Land, "land", &[("root_motion", "false")], "{ walk = 1, cancel = [\"any\", \"walk\"] }"),
    (
        Role::Roll,
        "roll",
        &[("input", "\"forward + dodge\""), ("face", "\"stick\""), ("cost", "15")],
        STEP,
    ),
    (Role::DodgeBack, "dodge_back", &[("input", "\"dodge\""), ("face", "\"view\"")], STEP),
    (Role::DodgeLeft, "dodge_left", &[("input", "\"left + dodge\""), ("face", "\"view\"")], STEP),
    (
        Role::DodgeRight,
        "dodge_right",
        &[("input", "\"right + dodge\""), ("face", "\"view\"")],
        STEP,
    ),
    (
        Role::Guard,
        "guard",
        &[("input", "\"hold guard\""), ("face", "\"target\"")],
        "{ guard = true, cancel = [\"attack\"] }",
    ),
    (Role::Blocked, "blocked", &[], "{ guard = true }"),
    (Role::Pain, "pain", &[], ""),
    (Role::PainHead, "pain_head", &[], ""),
    (Role::Death, "death", &[], ""),
    (Role::Victory, "victory", &[], "{ cancel = [\"any\", \"walk\"] }"),
];
pub const DODGES: [Role; 4] = [Role::Roll, Role::DodgeBack, Role::DodgeLeft, Role::DodgeRight];

pub fn write(
    sheet: &mut Sheet,
    (body, kit): (&Body, &Kit),
    takes: &[Take],
    root: Option<usize>,
    report: &mut Report,
) {
    let (mut borrowed, mut absent) = (Vec::new(), Vec::new());
    for (role, name, keys, timeline) in TEMPLATES {
        let (inherited, is_dodge) = (kit.inherited("moves", name), DODGES.contains(&role));
        let travel = |take: &Take| root.map_or(0.0, |root| take.film(body).drift(root).length());
        // A dodge that stays on the spot is worse than a borrowed one, unless its name hides that.
        let hidden = inherited.and_then(|data| data.get("clip")?.as_str()).unwrap_or(name);
        let is_fit = |take: &&Take| {
            !is_dodge || inherited.is_none() || travel(take) > 0.1 || take.clip.name == hidden
        };
        let Some(take) = role.cast(takes).filter(is_fit) else {
            match (inherited, stand_in(role)) {
                (Some(_), _) => borrowed.push(name),
                (None, Some(stand_in)) => {
                    sheet.table(&format!("moves.{name}")).key("clip", text(stand_in.name));
                    report.lack(format!("{name}, so `{}` stands in", stand_in.name));
                }
                (None, None) => absent.push(name),
            }
            continue;
        };
        report.guess(format!("{name}: `{}`", take.reference));
        sheet.table(&format!("moves.{name}")).key("clip", text(&take.reference));
        let speed = longest_seconds(role).map_or(1.0, |most| take.clip.duration / most);
        if speed > 1.1 {
            sheet.key("speed", number(speed));
        }
        if role == Role::Jump {
            sheet.key("until_landing", true);
        }
        let (distance, wanted) = (travel(take), if role == Role::Roll { 3.0 } else { 1.8 });
        if is_dodge && distance > 0.1 {
            sheet.key("travel", number(wanted / distance));
        }
        if inherited.is_none() {
            keys.iter().for_each(|(key, value)| _ = sheet.key(key, value));
        }
        let frames = 1.0 + take.clip.duration * kit.fps();
        if inherited.is_none_or(|data| last_frame(data) > frames) {
            let is_cut_short = timeline == STEP && frames < 9.0;
            let timeline = if is_cut_short { "{ invulnerable = true }" } else { timeline };
            if !timeline.is_empty() || inherited.is_some() {
                sheet.key("timeline", format!("[{timeline}]"));
            }
        }
    }
    if !borrowed.is_empty() {
        report.lack(format!("clips for {}, so it borrows the game's", borrowed.join(", ")));
    }
    if !absent.is_empty() {
        report.lack(format!("clips for {}, so it goes without", absent.join(", ")));
    }
}

fn stand_in(role: Role) -> Option<StandIn> {
    match role {
        Role::Pain => Some(StandIn::FLINCH),
        Role::Death => Some(StandIn::TOPPLE),
        _ => None,
    }
}

/// The longest that a player will wait for it.
fn longest_seconds(role: Role) -> Option<f32> {
    match role {
        Role::Pain | Role::PainHead | Role::Blocked => Some(0.5),
        _ => DODGES.contains(&role).then_some(0.9),
    }
}

/// The latest frame that a move's timeline names.
fn last_frame(data: &Value) -> f32 {
    let entries = items(data.get("timeline"));
    let frames = entries.flat_map(|entry| ["at", "from", "to"].map(|key| entry.get(key)));
    frames.flatten().filter_map(figure).fold(1.0, f32::at_least)
}
