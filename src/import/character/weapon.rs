//! Writes a character's own attacks as a weapon file, so that they do not clash with other weapons'
//! moves.

use glam::Vec3;
use toml::{Table, Value};

use super::attacks::{Attack, CREATURE_WIDTHS, aim_distance, choose_strike, needed_width, ram};
use super::defaults::as_f32;
use super::held_items::{HeldItem, HeldItemKind};
use super::hooks::{GRIPS, Grip, HookTable};
use super::strikers::{self, Striker};
use super::strikes::DetectedStrike;
use super::{GameDefaults, ImportReport, MeasuredBody, max_by, moves, roles};
use crate::anim::PlaceholderClip;
use crate::import::toml_writer::{TomlWriter, number, quoted, quoted_list, slug};
use crate::math::FloatOps;

const MAX_CHAIN_LENGTH: usize = 4;
/// In seconds. A slower wind-up is sped up.
const MAX_WIND_UP: f32 = 0.45;
/// In seconds. A creature's faster wind-up is slowed, so that a player can react to it.
const MIN_WIND_UP: f32 = 0.35;
/// A tracer is widened, within these limits, until it would hit.
const BLADE_WIDTHS: [f32; 2] = [0.08, 0.2];
const LIMB_WIDTHS: [f32; 2] = [0.16, 0.4];
/// A creature hits this many times as hard as the player's blade, as it has no combos.
const CREATURE_STRENGTH: f32 = 1.7;
const BLADE: &str = "blade";
const RIPOSTE: &str = "riposte";
const UNARMED: &str = "punch punching jab uppercut kick kicking unarmed headbutt";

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
        for imported in roles::attacks(&body.clips) {
            let strikers = match &blade {
                Some(blade) if !imported.words.has(UNARMED) => vec![blade.clone()],
                _ => strikers::of_body(body, imported),
            };
            let (clip, seconds) = (imported.reference.clone(), imported.clip.duration);
            let strikes = DetectedStrike::find_all(body, imported, &strikers, root);
            let Some(strike) = choose_strike(body, imported, strikes) else {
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

    /// The mean height at which its attacks land.
    pub fn strike_height(&self) -> f32 {
        self.attacks.iter().map(|it| it.strike.height()).sum::<f32>() / self.attacks.len() as f32
    }

    pub fn longest_aim(&self) -> f32 {
        self.attacks.iter().map(|it| aim_distance(self.body, &it.strike)).fold(0.0, f32::at_least)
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
        let usual = [("amount", 14), ("push", 2), ("hit_stop", 4)];
        let usual = || {
            Value::Table(usual.map(|(key, value)| (key.into(), value.into())).into_iter().collect())
        };
        let mut damage = defaults.damage.clone().unwrap_or_else(usual);
        if let Some(amount) = damage.get_mut("amount").filter(|_| body.humanoid.is_none()) {
            let scaled = as_f32(amount).unwrap_or(0.0) * CREATURE_STRENGTH;
            *amount = Value::Integer(scaled.ceil() as i64);
        }
        writer.key("damage", damage);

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
                let needed_widths = users.map(|attack| needed_width(body, &attack.strike));
                let [min_width, max_width] = match body.humanoid {
                    None => CREATURE_WIDTHS,
                    Some(_) if name == BLADE => BLADE_WIDTHS,
                    Some(_) => LIMB_WIDTHS,
                };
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
        let frames = |[start, stop]: [f32; 2]| {
            let from = (1.0 + start * fps).floor().at_most(end - 1.0).at_least(1.0);
            [from, (2.0 + stop * fps).ceil().at_most(end).at_least(from + 1.0)]
        };
        let windows = std::iter::once(&strike.window).chain(&strike.later_windows);
        let windows: Vec<[f32; 2]> = windows.copied().map(frames).collect();
        let (from, to) = (windows[0][0], windows[windows.len() - 1][1]);
        let speed = (strike.window[0] / MAX_WIND_UP).at_most(2.0);
        if speed > 1.1 {
            writer.key("speed", number(speed));
        }
        let (distance, is_creature) =
            (aim_distance(self.body, strike), self.body.humanoid.is_none());
        // A long body would otherwise carry its jaws past the foe.
        let stop = is_creature.then(|| format!(", stop = {}", number(0.9 * distance)));
        let (distance, stop) = (number(distance), stop.unwrap_or_default());
        let stretch = if is_creature { 1.2 } else { 0.8 };
        writer.key("aim", format!("{{ distance = {distance}{stop}, stretch = {stretch} }}"));
        let wind_up = (strike.window[0] / MIN_WIND_UP).at_least(0.3);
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
        let sound = self.defaults.swing_sound.as_ref();
        let mut lines =
            Vec::from_iter(sound.map(|it| format!("{{ at = {committed}, sound = {it} }}")));
        lines.extend(cancel_window(format!("to = {committed}")).filter(|_| committed > 1.0));
        for [from, to] in windows {
            lines.push(format!("{{ from = {from}, to = {to}, strike = {strike_table}{trail} }}"));
        }
        if is_creature && wind_up < 0.9 && from > 1.0 {
            lines.push(format!("{{ to = {from}, speed = {} }}", number(wind_up)));
        }
        lines.extend(match self.defaults.base {
            Some(_) => cancel_window(format!("from = {}", after(0.0))),
            None => Some(format!(
                "{{ from = {}, cancel = [{}] }}",
                after(0.0),
                quoted(moves::DODGE_BACK)
            )),
        });
        lines.push(format!("{{ from = {}, cancel = [\"chain\"] }}", after(0.05)));
        lines.push(format!("{{ from = {}, cancel = [\"any\", \"walk\"] }}", after(0.25)));
        writer.rows("timeline", &lines);
        [from, to]
    }
}
