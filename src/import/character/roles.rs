//! Matches clips to the roles that a character needs, by the names that animation packs give them.

use super::clips::ImportedClip;
use crate::anim::retarget::NameWords;

/// Each attack is sampled and measured, though only eight are used.
const MAX_ATTACKS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipRole {
    Idle,
    Walk,
    Run,
    WalkBack,
    StrafeLeft,
    StrafeRight,
    CrouchIdle,
    CrouchWalk,
    Fall,
    Jump,
    Land,
    Roll,
    DodgeBack,
    DodgeLeft,
    DodgeRight,
    Guard,
    Blocked,
    Pain,
    PainHead,
    Death,
    Victory,
    Hover,
    Fly,
    FlyFast,
    Swim,
    SwimFast,
}

const MOVING: &str = "walk walking run running jog jogging strafe strafing gallop trot sprint";
const BACK: &str = "back backward backwards bwd";
const TURNED: &str = "back backward backwards bwd left right l r strafe turn";
const CROUCHED: &str = "crouch crouching crouched sneak sneaking duck ducking";
const DODGE: &str = "dodge dodging roll rolling evade dash";
const GUARD: &str = "block blocking guard defend";
const HURT: &str = "hit hurt pain damage damaged flinch impact react reaction gethit \
    hitreact takedamage stagger";
const DEAD: &str = "death die dying dead defeat";
const AIRBORNE: &str = "jump jumping fall falling air land landing";
const LANDING: &str = "land landing touchdown jumpend jumptoidle groundimpact impactground \
    hitground groundhit fallimpact jumpimpact floorimpact";
const FLYING: &str = "fly flying flight flap flapping glide gliding soar";
const SWIMMING: &str = "swim swimming";
pub const FLYING_OR_SWIMMING: &str = "fly flying flight hover swim swimming";
const FAST: &str = "fast forward fwd impulse";
const ATTACK: &str = "attack attacking slash slice chop stab thrust swing strike smash slam punch \
    punching jab uppercut kick kicking bite claw swipe headbutt pounce melee atk biting peck gore sting stomp \
    scratch maul tackle whip combo";
/// Terms for unrelated clips, which fill no role.
const UNRELATED: &str = "sit sitting lie lying sleep wheelchair holding climb ladder talk talking drive driving \
    pose tpose enter exit to ranged shoot shooting reload aim aiming spell spellcast carry push";

/// What a clip's name must contain to fill a role. Each string is a list of alternative terms.
struct RoleTerms {
    /// The name must match one of these. Earlier ones are preferred.
    tiers: &'static [&'static str],
    /// It must match this too, unless this is empty.
    required: &'static str,
    /// It must match none of these.
    excluded: &'static [&'static str],
}

impl ClipRole {
    pub const FLYING: [Self; 3] = [Self::Hover, Self::Fly, Self::FlyFast];

    fn terms(self) -> RoleTerms {
        const NOT_FORWARD_GAIT: &[&str] =
            &[TURNED, CROUCHED, AIRBORNE, HURT, ATTACK, GUARD, DEAD, FLYING];
        const NOT_FLIGHT: &str = "land landing takeoff start end stop up down knock knockback";
        const NOT_STRAFE: &[&str] = &[CROUCHED, AIRBORNE, ATTACK, "turn"];
        let (tiers, required, excluded): (&[&str], &str, &[&str]) = match self {
            Self::Idle => (
                &["idle", "survey stand standing breathe breathing rest", "static"],
                "",
                &[MOVING, CROUCHED, AIRBORNE, HURT, GUARD, DEAD, FLYING_OR_SWIMMING, "attack up"],
            ),
            Self::Walk => {
                (&["walk walking", "move moving crawl crawling slither"], "", NOT_FORWARD_GAIT)
            }
            Self::Run => {
                (&["run running jog jogging gallop", "sprint trot canter"], "", NOT_FORWARD_GAIT)
            }
            Self::WalkBack => (&[MOVING], BACK, &[CROUCHED, AIRBORNE, "left right"]),
            Self::StrafeLeft => (&[MOVING], "left l", NOT_STRAFE),
            Self::StrafeRight => (&[MOVING], "right r", NOT_STRAFE),
            Self::CrouchIdle => (
                &[
                    "crouchidle crouchingidle crouchedidle idlecrouch sneakidle",
                    "crouch crouching crouched",
                ],
                "",
                &[
                    MOVING,
                    TURNED,
                    FAST,
                    AIRBORNE,
                    ATTACK,
                    HURT,
                    GUARD,
                    DEAD,
                    "start end up down stand",
                ],
            ),
            Self::CrouchWalk => (&[CROUCHED], "walk walking fwd forward", &[TURNED]),
            Self::Fall => {
                (&["fall falling inair", "jumpidle jumploop"], "", &[DEAD, LANDING, "down over"])
            }
            Self::Jump => (
                &["jumpstart jumpup", "jump jumping"],
                "",
                &["walk walking run running jog", ATTACK, LANDING, "idle loop end"],
            ),
            Self::Land => (&[LANDING], "", &[DEAD, ATTACK]),
            Self::Roll => (&[DODGE], "", &[TURNED, ATTACK]),
            Self::DodgeBack => (&[DODGE, "hop step"], BACK, &[]),
            Self::DodgeLeft => (&[DODGE], "left l", &[]),
            Self::DodgeRight => (&[DODGE], "right r", &[]),
            Self::Guard => (&["blocking blockidle blockloop", GUARD], "", &[HURT, ATTACK, "break"]),
            Self::Blocked => (&[GUARD], HURT, &[]),
            Self::Pain => (&[HURT], "", &[GUARD, ATTACK, DEAD, LANDING, "head"]),
            Self::PainHead => (&[HURT], "head", &[GUARD, ATTACK, DEAD]),
            Self::Death => (&[DEAD], "", &[]),
            Self::Victory => (&["victory win cheer celebrate", "thumbsup dance dancing"], "", &[]),
            Self::Hover => (
                &["flyidle flyingidle idlefly idleflying", "hover hovering float floating"],
                "",
                &[ATTACK, HURT, DEAD],
            ),
            Self::Fly => (&[FLYING], "", &[FAST, TURNED, ATTACK, HURT, DEAD, NOT_FLIGHT, "idle"]),
            Self::FlyFast => (&[FLYING], FAST, &[TURNED, ATTACK, HURT, DEAD, NOT_FLIGHT]),
            Self::Swim => (&[SWIMMING], "", &[FAST, TURNED, ATTACK, HURT, DEAD]),
            Self::SwimFast => (&[SWIMMING], FAST, &[TURNED, ATTACK, HURT, DEAD]),
        };
        RoleTerms { tiers, required, excluded }
    }

    /// The best match, preferring the shortest name. Root motion is preferred for a dodge, and
    /// avoided otherwise.
    pub fn find_clip(self, clips: &[ImportedClip]) -> Option<&ImportedClip> {
        let RoleTerms { tiers, required, excluded } = self.terms();
        let is_dodge = tiers.first() == Some(&DODGE);
        tiers.iter().find_map(|terms| {
            let fits = clips.iter().filter(|ImportedClip { words, clip, .. }| {
                words.has(terms)
                    && (required.is_empty() || words.has(required))
                    && !excluded.iter().any(|terms| words.has(terms))
                    && (!words.has(UNRELATED) || self == Self::Land && words.has("jumptoidle"))
                    && (clip.duration > 0.1 || matches!(self, Self::Idle | Self::CrouchIdle))
            });
            fits.min_by_key(|imported| {
                (has_root_motion(imported) != is_dodge, imported.words.list().len())
            })
        })
    }
}

/// The clip for keeping still, on the ground or in the air.
pub fn idle(clips: &[ImportedClip], flies: bool) -> Option<&ImportedClip> {
    use ClipRole::{Fly, FlyFast, Hover, Idle, Swim, SwimFast};
    let roles: &[_] = if flies { &[Hover, Fly, Idle, Swim, FlyFast, SwimFast] } else { &[Idle] };
    roles.iter().find_map(|role| role.find_clip(clips))
}

/// Whether the clip could serve as the idle of a character that has none.
pub fn may_idle(imported: &ImportedClip) -> bool {
    let unfit = [MOVING, ATTACK, HURT, DEAD, AIRBORNE, DODGE, GUARD, "pose tpose bind"];
    !unfit.iter().any(|terms| imported.words.has(terms))
}

/// An attack's name without the prefix that all of a pack's attacks share.
pub fn short_name(imported: &ImportedClip) -> String {
    let words = &imported.words;
    let start = words.list().iter().rposition(|word| word == "attack" || word == "melee");
    let rest = words.list()[start.map_or(0, |last| last + 1)..].join(" ");
    if NameWords::of(&rest).has(ATTACK) { rest } else { words.list().join(" ") }
}

fn has_root_motion(imported: &ImportedClip) -> bool {
    imported.words.has("rm rootmotion")
}

/// One set of melee clips. If a pack has several grips, or copies with root motion, the simplest
/// are used.
pub fn attacks(clips: &[ImportedClip]) -> Vec<&ImportedClip> {
    let is_attack = |ImportedClip { words, clip, .. }: &&ImportedClip| {
        let others = [UNRELATED, GUARD, DEAD, DODGE, "idle react reaction hurt"];
        let is_bare_weapon = words.has("sword weapon")
            && ![MOVING, AIRBORNE, HURT, CROUCHED, "draw sheath equip turn"]
                .iter()
                .any(|terms| words.has(terms));
        (words.has(ATTACK) || is_bare_weapon)
            && !others.iter().any(|terms| words.has(terms))
            && clip.duration > 0.1
    };
    let mut attacks: Vec<&ImportedClip> = clips.iter().filter(is_attack).collect();
    let is_copy = |imported: &ImportedClip| {
        has_root_motion(imported)
            && clips.iter().any(|other| {
                imported.title.strip_prefix(&other.title).is_some_and(|rest| rest.len() == 3)
            })
    };
    attacks.retain(|imported| !is_copy(imported));
    if attacks.iter().any(|imported| imported.words.has("1h onehanded")) {
        attacks.retain(|imported| !imported.words.has("2h twohanded dualwield"));
    }
    attacks.truncate(MAX_ATTACKS);
    attacks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::anim::{Clip, Skeleton};

    fn clips_named(names: &str) -> Vec<ImportedClip> {
        let skeleton = Skeleton::of(&[]);
        let clip =
            |name: &str| Clip::from_poses(name.into(), &skeleton, 1.0, |_| skeleton.rest().clone());
        let imported = |name: &str| ImportedClip::new(name.into(), name, clip(name), false);
        names.split(", ").map(imported).collect()
    }

    #[test]
    fn a_word_counts_only_in_its_own_sense() {
        let cases = [
            ("ground_impact", Some(ClipRole::Land)),
            ("Hit_Ground", Some(ClipRole::Land)),
            ("Armature|Jump_ToIdle", Some(ClipRole::Land)),
            ("Sword And Shield Impact", Some(ClipRole::Pain)),
            ("AnimalArmature|Idle_HitReact_Left", Some(ClipRole::Pain)),
            ("Crouch", Some(ClipRole::CrouchIdle)),
            ("Crouch_Walk", Some(ClipRole::CrouchWalk)),
            ("Crouch To Stand", None),
            ("Death_Knight|Walk|BaseLayer", Some(ClipRole::Walk)),
            ("Flying_Idle", Some(ClipRole::Hover)),
            ("Fast_Flying", Some(ClipRole::FlyFast)),
            ("Flying Back Death", Some(ClipRole::Death)),
            ("wheelchair-move-forward", None),
        ];
        use ClipRole::*;
        let roles = [
            Idle, Walk, Run, CrouchIdle, CrouchWalk, Fall, Jump, Land, Pain, Death, Hover, Fly,
            FlyFast,
        ];
        for (name, expected) in cases {
            let clips = clips_named(name);
            let filled: Vec<_> =
                roles.into_iter().filter(|it| it.find_clip(&clips).is_some()).collect();
            assert_eq!(filled, Vec::from_iter(expected), "{name}");
        }
    }

    #[test]
    fn only_the_first_attacks_of_a_huge_pack_are_measured() {
        assert_eq!(attacks(&clips_named(&["Attack"; 200].join(", "))).len(), MAX_ATTACKS);
    }

    #[test]
    fn names_from_different_packs_fill_the_same_roles() {
        let roles =
            [ClipRole::Idle, ClipRole::Run, ClipRole::StrafeLeft, ClipRole::Pain, ClipRole::Death];
        let packs = [
            (
                "Sword And Shield Idle, Running, Left Strafe Walking, Hit Reaction, Dying, Great Sword Slash",
                "Running Jump, Sitting Idle",
            ),
            (
                "Idle, Running_A, Running_Strafe_Left, Hit_A, Death_A, 1H_Melee_Attack_Chop",
                "2H_Melee_Idle, Block_Hit, Death_A_Pose, Block_Attack, 2H_Melee_Attack_Chop",
            ),
            (
                "Rig|Idle_Loop, Rig|Jog_Fwd_Loop, Rig|Run_Left, Rig|HitRecieve, Rig|Death01, Rig|Sword_Attack",
                "Rig|Crouch_Idle_Loop, Rig|Sword_Attack_RM, Rig|Punch_Enter, Rig|Run_Back",
            ),
        ];
        for (expected, decoys) in packs {
            let clips = clips_named(&format!("{decoys}, {expected}"));
            let matched =
                roles.iter().filter_map(|role| role.find_clip(&clips)).chain(attacks(&clips));
            assert_eq!(
                matched.map(|imported| imported.reference.as_str()).collect::<Vec<_>>().join(", "),
                expected
            );
        }
    }
}
