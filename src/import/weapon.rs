//! A character's own attacks, as a weapon file, so that they do not clash with other weapons' moves.

use glam::Vec3;
use toml::{Table, Value};

use super::hooks::{GRIPS, Hooks};
use super::kit::figure;
use super::props::{Kind, Prop};
use super::sheet::{Sheet, number, slug, text, texts};
use super::strikes::{Blow, Striker};
use super::takes::Take;
use super::{Body, Kit, Report, most, roles};
use crate::anim::StandIn;
use crate::math::{Bounds, FloatOps};

const MAX_IN_A_CHAIN: usize = 4;
/// Seconds. A slower wind-up is sped up.
const LONGEST_WIND_UP: f32 = 0.45;
/// The radius of a usual foe's capsule, and of the thinner body within, in metres.
const FOE: [f32; 2] = [0.45, 0.12];
/// A tracer is widened within these until it would land.
const BLADE_WIDTHS: [f32; 2] = [0.08, 0.2];
const LIMB_WIDTHS: [f32; 2] = [0.16, 0.4];
const BLADE: &str = "blade";
const RIPOSTE: &str = "riposte";
const UNARMED: &str = "punch punching jab uppercut kick kicking unarmed headbutt";

struct Attack {
    name: String,
    clip: String,
    seconds: f32,
    blow: Blow,
}

pub struct Arsenal<'a> {
    body: &'a Body<'a>,
    kit: &'a Kit,
    own_blade: Option<&'a Prop>,
    attacks: Vec<Attack>,
}

impl<'a> Arsenal<'a> {
    /// `None` if it has no attacks of its own, and the game's weapon will do.
    pub fn gather(
        (body, kit): (&'a Body<'a>, &'a Kit),
        takes: &[Take],
        root: Option<usize>,
        hooks: &Hooks,
        report: &mut Report,
    ) -> Option<Self> {
        let blades = body.props.iter().filter(|prop| prop.kind == Kind::Blade);
        let own_blade = most(blades, |prop| prop.side as f32);
        let blade = own_blade.map(|prop| Striker {
            name: BLADE.into(),
            joint: Some(prop.joint),
            from: body.at(prop.joint),
            to: body.correction().transform_point3(prop.tip),
        });
        let blade = blade.or_else(|| {
            let length = figure(kit.weapon.as_ref()?.1.get("tracer")?.get("length")?)?;
            let (joint, from, turn) = hooks.grips?[1];
            Some(Striker {
                name: BLADE.into(),
                joint: Some(joint),
                from,
                to: from + turn * Vec3::Z * length,
            })
        });
        let (mut attacks, mut names) = (Vec::new(), vec![RIPOSTE.into()]);
        for take in roles::attacks(takes) {
            let strikers = match &blade {
                Some(blade) if !take.words.has(UNARMED) => vec![blade.clone()],
                _ => limbs(body, take),
            };
            let (clip, seconds) = (take.reference.clone(), take.clip.duration);
            let Some(blow) = Blow::find(body, take, &strikers, root) else {
                report.lack(format!("a blow to the front in `{clip}`, so it is left out"));
                continue;
            };
            attacks.push(Attack {
                name: slug(&roles::short_name(take), &mut names),
                clip,
                seconds,
                blow,
            });
        }
        if attacks.is_empty() && kit.weapon.is_some() {
            report.lack("attacks of its own, so it has only the game's");
            return None;
        }
        if attacks.is_empty() {
            report.lack(format!("an attack, so it rams with `{}`", StandIn::LUNGE.name));
            attacks.push(ram(body));
        }
        Some(Self { body, kit, own_blade, attacks })
    }

    pub fn write(&self, title: &str, hooks: &mut Hooks, report: &mut Report) -> Sheet {
        let Self { body, kit, .. } = *self;
        let (mut light, mut heavy): (Vec<&Attack>, Vec<&Attack>) =
            self.attacks.iter().partition(|attack| attack.blow.striker.name == BLADE);
        let is_armed = !light.is_empty();
        if !is_armed {
            std::mem::swap(&mut light, &mut heavy);
        }
        if heavy.is_empty() && light.len() > 1 {
            heavy.extend(light.pop());
        }
        light.truncate(MAX_IN_A_CHAIN);
        heavy.truncate(MAX_IN_A_CHAIN);

        let mut sheet = Sheet::default();
        sheet
            .comment(&format!("{title}'s own attacks. Each strike is open while its tip is fast."));
        sheet.key("title", text(title));
        let lent = kit.weapon.as_ref().filter(|_| is_armed && self.own_blade.is_none());
        if let Some(model) = lent.and_then(|(_, data)| data.get("model")) {
            sheet.key("model", model).key("hook", text(GRIPS[1]));
        }
        let is_free = |prop: &&Prop| self.own_blade.is_none_or(|blade| blade.side != prop.side);
        let shield = body.props.iter().filter(is_free).find(|prop| prop.kind == Kind::Shield);
        let shown: Vec<_> =
            self.own_blade.into_iter().chain(shield).map(|prop| body.name(prop.node)).collect();
        if !shown.is_empty() {
            report.guess(format!("it fights with its own {}", shown.join(" and ")));
            sheet.key("show", texts(shown));
        }
        let plain = || "{ amount = 14, push = 2, hit_stop = 4 }".into();
        sheet.key("damage", kit.damage.as_ref().map_or_else(plain, ToString::to_string));

        sheet.table("tracers");
        let mut written = Vec::new();
        for Attack { blow, .. } in light.iter().chain(&heavy) {
            let Striker { name, joint, from, to } = &blow.striker;
            if !written.contains(&name) {
                written.push(name);
                hooks.aim(name, *joint, *from, *to - *from);
                let length = number(from.distance(*to)).at_least(0.05);
                let users = light.iter().chain(&heavy).filter(|own| own.blow.striker.name == *name);
                let needs =
                    users.map(|own| own.blow.miss(self.distance(&own.blow) + FOE[0]) - FOE[1]);
                let [least, widest] = if name == BLADE { BLADE_WIDTHS } else { LIMB_WIDTHS };
                let width = number(needs.fold(least, f32::at_least).at_most(widest));
                let scenery = if name == BLADE { "" } else { ", scenery = false" };
                let keys =
                    format!("joint = {}, length = {length}, width = {width}{scenery}", text(name));
                sheet.key(name, format!("{{ {keys} }}"));
            }
        }
        for (button, chain) in [("primary", &light), ("secondary", &heavy)] {
            for (index, attack) in chain.iter().enumerate() {
                sheet.table(&format!("moves.{}", attack.name)).key("clip", text(&attack.clip));
                if index == 0 {
                    sheet.key("input", text(button));
                }
                if let Some(next) = chain.get(index + 1) {
                    sheet.key("chain", format!("{{ {button} = {} }}", text(&next.name)));
                }
                let [from, to] =
                    self.write_timing(&mut sheet, attack, Table::new(), lent.is_some());
                let Attack { name, clip, blow, .. } = attack;
                let tracer = &blow.striker.name;
                report.guess(format!("attack {name}: `{clip}`, {tracer}, frames {from} to {to}"));
            }
        }
        if let Some((strike, attack)) = kit.riposte.as_ref().zip(light.first()) {
            sheet.comment("Its first attack again, to punish a foe that has been parried.");
            sheet.table(&format!("moves.{RIPOSTE}")).key("clip", text(&attack.clip));
            sheet.key("input", text("primary")).key("when", text(RIPOSTE));
            self.write_timing(&mut sheet, attack, strike.clone(), lent.is_some());
        }
        sheet
    }

    /// From the fighter to a foe's skin, for the blow to land well.
    fn distance(&self, blow: &Blow) -> f32 {
        (blow.reach - FOE[0] - 0.2).at_least(self.body.radius())
    }

    /// Returns the frames of its strike.
    fn write_timing(
        &self,
        sheet: &mut Sheet,
        attack: &Attack,
        mut strike: Table,
        is_lent: bool,
    ) -> [f32; 2] {
        let Attack { seconds, blow, .. } = attack;
        let fps = self.kit.fps();
        let end = (1.0 + seconds * fps).floor();
        let from = (1.0 + blow.window[0] * fps).floor().at_most(end - 1.0).at_least(1.0);
        let to = (2.0 + blow.window[1] * fps).ceil().at_most(end).at_least(from + 1.0);
        let speed = (blow.window[0] / LONGEST_WIND_UP).at_most(2.0);
        if speed > 1.1 {
            sheet.key("speed", number(speed));
        }
        let distance = number(self.distance(blow));
        sheet.key("aim", format!("{{ distance = {distance}, stretch = 0.8 }}"));
        let tracer = &blow.striker.name;
        let after = |seconds: f32| (to + seconds * fps).round().at_most(end);
        // A trail finds its ends on the weapon that it was made for.
        let trail = self.kit.trail.as_ref().filter(|_| is_lent && tracer == BLADE);
        let trail = trail.map(|fx| format!(", fx = {fx}")).unwrap_or_default();
        let (committed, escapes) = ((from - 2.0).at_least(1.0), &self.kit.escapes);
        let escape = |window: String| {
            (!escapes.is_empty()).then(|| format!("{{ {window}, cancel = {} }}", texts(escapes)))
        };
        strike.insert("tracers".into(), vec![tracer.as_str()].into());
        let strike = Value::from(strike);
        let lines = [
            self.kit.swish.as_ref().map(|sound| format!("{{ at = {committed}, sound = {sound} }}")),
            escape(format!("to = {committed}")).filter(|_| committed > 1.0),
            Some(format!("{{ from = {from}, to = {to}, strike = {strike}{trail} }}")),
            escape(format!("from = {}", after(0.0))),
            Some(format!("{{ from = {}, cancel = [\"chain\"] }}", after(0.05))),
            Some(format!("{{ from = {}, cancel = [\"any\", \"walk\"] }}", after(0.25))),
        ];
        sheet.rows("timeline", &lines.into_iter().flatten().collect::<Vec<_>>());
        [from, to]
    }
}

/// What might strike in a clip, other than a blade.
fn limbs(body: &Body, take: &Take) -> Vec<Striker> {
    let tipped = |name: String, joint: usize, way: Vec3| {
        let from = body.at(joint);
        let tip =
            most(body.flesh_from(joint), |at| at.dot(way)).map_or(0.0, |at| (at - from).dot(way));
        Striker { name, joint: Some(joint), from, to: from + way * tip.at_least(0.1) }
    };
    let Some(parts) = &body.humanoid else {
        let head = body.head().map(|head| tipped("jaws".into(), head, Vec3::Z));
        if take.words.has("bite headbutt") && head.is_some() {
            return head.into_iter().collect();
        }
        let ends =
            (0..body.flesh.len()).filter(|&joint| !body.flesh[joint].is_empty()).map(|joint| {
                let way =
                    Bounds::around(body.flesh[joint].iter().copied()).centre() - body.at(joint);
                tipped(format!("limb_{joint}"), joint, way.normalize_or(Vec3::Z))
            });
        return head.into_iter().chain(ends).collect();
    };
    let (kind, limbs) =
        if take.words.has("kick kicking") { ("boot", parts.legs) } else { ("fist", parts.arms) };
    let striker = |([_, middle, end], side): ([usize; 3], &str)| {
        let way = (body.at(end) - body.at(middle)).normalize_or(Vec3::Z);
        tipped(format!("{kind}_{side}"), end, way)
    };
    limbs.into_iter().zip(["l", "r"]).map(striker).collect()
}

/// Throws the whole body forward.
fn ram(body: &Body) -> Attack {
    let from = Vec3::Y * (body.height() * 0.6).at_most(1.1);
    let to = from.with_z(body.bounds.max.z.at_least(body.radius()) + StandIn::LUNGE.reach());
    let striker = Striker { name: "front".into(), joint: None, from, to };
    let (clip, seconds) = (StandIn::LUNGE.name.into(), StandIn::LUNGE.duration());
    Attack { name: "ram".into(), clip, seconds, blow: Blow::fixed(striker, StandIn::LUNGE_SPAN) }
}
