//! Writes a character's own attacks as a weapon file, so that they do not clash with other weapons'
//! moves.

use glam::Vec3;
use toml::{Table, Value};

use super::clips::ImportedClip;
use super::defaults::as_f32;
use super::held_items::{HeldItem, HeldItemKind};
use super::hooks::{GRIPS, Grip, HookTable};
use super::strikes::{DetectedStrike, Striker};
use super::{GameDefaults, ImportReport, MeasuredBody, max_by, roles};
use crate::anim::PlaceholderClip;
use crate::import::toml_writer::{TomlWriter, number, quoted, quoted_list, slug};
use crate::math::{Bounds, FloatOps};

const MAX_CHAIN_LENGTH: usize = 4;
/// In seconds. A slower wind-up is sped up.
const MAX_WIND_UP: f32 = 0.45;
/// The radii of a typical enemy's capsule and of the thinner body inside it, in metres.
const ENEMY_CAPSULE_RADIUS: f32 = 0.45;
const ENEMY_BODY_RADIUS: f32 = 0.12;
/// A tracer is widened, within these limits, until it would hit.
const BLADE_WIDTHS: [f32; 2] = [0.08, 0.2];
const LIMB_WIDTHS: [f32; 2] = [0.16, 0.4];
const BLADE: &str = "blade";
const RIPOSTE: &str = "riposte";
const UNARMED: &str = "punch punching jab uppercut kick kicking unarmed headbutt";

struct Attack {
    name: String,
    clip: String,
    seconds: f32,
    strike: DetectedStrike,
}

pub struct GeneratedWeapon<'a> {
    body: &'a MeasuredBody<'a>,
    defaults: &'a GameDefaults,
    held_blade: Option<&'a HeldItem>,
    attacks: Vec<Attack>,
}

impl<'a> GeneratedWeapon<'a> {
    /// `None` if the character has no attacks of its own and can use the game's weapon.
    pub fn gather(
        body: &'a MeasuredBody<'a>,
        defaults: &'a GameDefaults,
        clips: &[ImportedClip],
        root: Option<usize>,
        hooks: &HookTable,
        report: &mut ImportReport,
    ) -> Option<Self> {
        let blades = body.held_items.iter().filter(|item| item.kind == HeldItemKind::Blade);
        let held_blade = max_by(blades, |item| item.side as f32);
        let blade = held_blade.map(|item| Striker {
            name: BLADE.into(),
            joint: Some(item.joint),
            from: body.position(item.joint),
            to: body.correction().transform_point3(item.tip),
        });
        let blade = blade.or_else(|| {
            let length = as_f32(defaults.weapon.as_ref()?.data.get("tracer")?.get("length")?)?;
            let Grip { joint, position: from, orientation } = hooks.grips?[1];
            Some(Striker {
                name: BLADE.into(),
                joint: Some(joint),
                from,
                to: from + orientation * Vec3::Z * length,
            })
        });
        let (mut attacks, mut names) = (Vec::new(), vec![RIPOSTE.into()]);
        for imported in roles::attacks(clips) {
            let strikers = match &blade {
                Some(blade) if !imported.words.has(UNARMED) => vec![blade.clone()],
                _ => limb_strikers(body, imported),
            };
            let (clip, seconds) = (imported.reference.clone(), imported.clip.duration);
            let Some(strike) = DetectedStrike::find(body, imported, &strikers, root) else {
                report.note_missing(format!("a forward strike in `{clip}`, so it is left out"));
                continue;
            };
            attacks.push(Attack {
                name: slug(&roles::short_name(imported), &mut names),
                clip,
                seconds,
                strike,
            });
        }
        if attacks.is_empty() && defaults.weapon.is_some() {
            report.note_missing("attacks of its own, so it has only the game's");
            return None;
        }
        if attacks.is_empty() {
            report.note_missing(format!(
                "an attack, so it rams with `{}`",
                PlaceholderClip::LUNGE.name
            ));
            attacks.push(ram(body));
        }
        Some(Self { body, defaults, held_blade, attacks })
    }

    pub fn write(
        &self,
        title: &str,
        hooks: &mut HookTable,
        report: &mut ImportReport,
    ) -> TomlWriter {
        let Self { body, defaults, .. } = *self;
        let (mut light, mut heavy): (Vec<&Attack>, Vec<&Attack>) =
            self.attacks.iter().partition(|attack| attack.strike.striker.name == BLADE);
        let is_armed = !light.is_empty();
        if !is_armed {
            std::mem::swap(&mut light, &mut heavy);
        }
        if heavy.is_empty() && light.len() > 1 {
            heavy.extend(light.pop());
        }
        light.truncate(MAX_CHAIN_LENGTH);
        heavy.truncate(MAX_CHAIN_LENGTH);

        let mut writer = TomlWriter::default();
        writer
            .comment(&format!("{title}'s own attacks. Each strike is open while its tip is fast."));
        writer.key("title", quoted(title));
        let borrowed = defaults.weapon.as_ref().filter(|_| is_armed && self.held_blade.is_none());
        if let Some(model) = borrowed.and_then(|weapon| weapon.data.get("model")) {
            writer.key("model", model).key("hook", quoted(GRIPS[1]));
        }
        let is_free =
            |item: &&HeldItem| self.held_blade.is_none_or(|blade| blade.side != item.side);
        let shield =
            body.held_items.iter().filter(is_free).find(|item| item.kind == HeldItemKind::Shield);
        let shown: Vec<_> = self
            .held_blade
            .into_iter()
            .chain(shield)
            .map(|item| body.joint_name(item.node))
            .collect();
        if !shown.is_empty() {
            report.note_guess(format!("it fights with its own {}", shown.join(" and ")));
            writer.key("show", quoted_list(shown));
        }
        let default_damage = || "{ amount = 14, push = 2, hit_stop = 4 }".into();
        writer.key(
            "damage",
            defaults.damage.as_ref().map_or_else(default_damage, ToString::to_string),
        );

        writer.table("tracers");
        let mut written = Vec::new();
        for Attack { strike, .. } in light.iter().chain(&heavy) {
            let Striker { name, joint, from, to } = &strike.striker;
            if !written.contains(&name) {
                written.push(name);
                hooks.add_pointing(name, *joint, *from, *to - *from);
                let length = number(from.distance(*to)).at_least(0.05);
                let users =
                    light.iter().chain(&heavy).filter(|attack| attack.strike.striker.name == *name);
                let needed_widths = users.map(|attack| {
                    attack
                        .strike
                        .miss_distance(self.aim_distance(&attack.strike) + ENEMY_CAPSULE_RADIUS)
                        - ENEMY_BODY_RADIUS
                });
                let [min_width, max_width] = if name == BLADE { BLADE_WIDTHS } else { LIMB_WIDTHS };
                let width = number(needed_widths.fold(min_width, f32::at_least).at_most(max_width));
                let scenery = if name == BLADE { "" } else { ", scenery = false" };
                let keys = format!(
                    "joint = {}, length = {length}, width = {width}{scenery}",
                    quoted(name)
                );
                writer.key(name, format!("{{ {keys} }}"));
            }
        }
        for (button, chain) in [("primary", &light), ("secondary", &heavy)] {
            for (index, attack) in chain.iter().enumerate() {
                writer.table(&format!("moves.{}", attack.name)).key("clip", quoted(&attack.clip));
                if index == 0 {
                    writer.key("input", quoted(button));
                }
                if let Some(next) = chain.get(index + 1) {
                    writer.key("chain", format!("{{ {button} = {} }}", quoted(&next.name)));
                }
                let [from, to] =
                    self.write_timing(&mut writer, attack, Table::new(), borrowed.is_some());
                let Attack { name, clip, strike, .. } = attack;
                let tracer = &strike.striker.name;
                report.note_guess(format!(
                    "attack {name}: `{clip}`, {tracer}, frames {from} to {to}"
                ));
            }
        }
        if let Some((strike_table, attack)) = defaults.riposte.as_ref().zip(light.first()) {
            writer.comment("Its first attack again, to punish a foe that has been parried.");
            writer.table(&format!("moves.{RIPOSTE}")).key("clip", quoted(&attack.clip));
            writer.key("input", quoted("primary")).key("when", quoted(RIPOSTE));
            self.write_timing(&mut writer, attack, strike_table.clone(), borrowed.is_some());
        }
        writer
    }

    /// The distance from the fighter to an enemy's capsule at which the strike lands well.
    fn aim_distance(&self, strike: &DetectedStrike) -> f32 {
        (strike.reach - ENEMY_CAPSULE_RADIUS - 0.2).at_least(self.body.radius())
    }

    /// Writes a move's speed, aim and timeline. Returns the first and last frames of its strike.
    fn write_timing(
        &self,
        writer: &mut TomlWriter,
        attack: &Attack,
        mut strike_table: Table,
        is_borrowed: bool,
    ) -> [f32; 2] {
        let Attack { seconds, strike, .. } = attack;
        let fps = self.defaults.fps();
        let end = (1.0 + seconds * fps).floor();
        let from = (1.0 + strike.window[0] * fps).floor().at_most(end - 1.0).at_least(1.0);
        let to = (2.0 + strike.window[1] * fps).ceil().at_most(end).at_least(from + 1.0);
        let speed = (strike.window[0] / MAX_WIND_UP).at_most(2.0);
        if speed > 1.1 {
            writer.key("speed", number(speed));
        }
        let distance = number(self.aim_distance(strike));
        writer.key("aim", format!("{{ distance = {distance}, stretch = 0.8 }}"));
        let tracer = &strike.striker.name;
        let after = |seconds: f32| (to + seconds * fps).round().at_most(end);
        // A trail effect looks for its end points on the weapon that it was made for.
        let trail = self.defaults.trail.as_ref().filter(|_| is_borrowed && tracer == BLADE);
        let trail = trail.map(|fx| format!(", fx = {fx}")).unwrap_or_default();
        let (committed, cancels) = ((from - 2.0).at_least(1.0), &self.defaults.cancels);
        let cancel_window = |window: String| {
            (!cancels.is_empty())
                .then(|| format!("{{ {window}, cancel = {} }}", quoted_list(cancels)))
        };
        strike_table.insert("tracers".into(), vec![tracer.as_str()].into());
        let strike_table = Value::from(strike_table);
        let lines = [
            self.defaults
                .swing_sound
                .as_ref()
                .map(|sound| format!("{{ at = {committed}, sound = {sound} }}")),
            cancel_window(format!("to = {committed}")).filter(|_| committed > 1.0),
            Some(format!("{{ from = {from}, to = {to}, strike = {strike_table}{trail} }}")),
            cancel_window(format!("from = {}", after(0.0))),
            Some(format!("{{ from = {}, cancel = [\"chain\"] }}", after(0.05))),
            Some(format!("{{ from = {}, cancel = [\"any\", \"walk\"] }}", after(0.25))),
        ];
        writer.rows("timeline", &lines.into_iter().flatten().collect::<Vec<_>>());
        [from, to]
    }
}

/// The body parts that might strike in a clip.
fn limb_strikers(body: &MeasuredBody, imported: &ImportedClip) -> Vec<Striker> {
    let striker_on = |name: String, joint: usize, direction: Vec3| {
        let from = body.position(joint);
        let tip = max_by(body.subtree_vertices(joint), |position| position.dot(direction))
            .map_or(0.0, |position| (position - from).dot(direction));
        Striker { name, joint: Some(joint), from, to: from + direction * tip.at_least(0.1) }
    };
    let Some(humanoid) = &body.humanoid else {
        let head = body.head().map(|head| striker_on("jaws".into(), head, Vec3::Z));
        if imported.words.has("bite headbutt") && head.is_some() {
            return head.into_iter().collect();
        }
        let ends = (0..body.joint_vertices.len())
            .filter(|&joint| !body.joint_vertices[joint].is_empty())
            .map(|joint| {
                let direction = Bounds::from_points(body.joint_vertices[joint].iter().copied())
                    .centre()
                    - body.position(joint);
                striker_on(format!("limb_{joint}"), joint, direction.normalize_or(Vec3::Z))
            });
        return head.into_iter().chain(ends).collect();
    };
    let (kind, limbs) = if imported.words.has("kick kicking") {
        ("boot", humanoid.legs)
    } else {
        ("fist", humanoid.arms)
    };
    let striker = |([_, middle, end], side): ([usize; 3], &str)| {
        let direction = (body.position(end) - body.position(middle)).normalize_or(Vec3::Z);
        striker_on(format!("{kind}_{side}"), end, direction)
    };
    limbs.into_iter().zip(["l", "r"]).map(striker).collect()
}

/// A placeholder attack that throws the whole body forward.
fn ram(body: &MeasuredBody) -> Attack {
    let from = Vec3::Y * (body.height() * 0.6).at_most(1.1);
    let to =
        from.with_z(body.bounds.max.z.at_least(body.radius()) + PlaceholderClip::LUNGE.reach());
    let striker = Striker { name: "front".into(), joint: None, from, to };
    let (clip, seconds) = (PlaceholderClip::LUNGE.name.into(), PlaceholderClip::LUNGE.duration());
    Attack {
        name: "ram".into(),
        clip,
        seconds,
        strike: DetectedStrike::fixed(striker, PlaceholderClip::LUNGE_SPAN),
    }
}
