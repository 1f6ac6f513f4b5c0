//! Matches clips to what a character needs, by the names that animation packs give them.

use super::takes::Take;
use crate::anim::retarget::Words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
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
}

const MOVING: &str = "walk walking run running jog jogging strafe strafing";
const BACK: &str = "back backward backwards bwd";
const TURNED: &str = "back backward backwards bwd left right l r strafe turn";
const CROUCHED: &str = "crouch crouching crouched sneak sneaking";
const DODGE: &str = "dodge dodging roll rolling evade dash";
const GUARD: &str = "block blocking guard defend";
const HURT: &str = "hit hurt pain damage damaged flinch impact react reaction gethit";
const DEAD: &str = "death die dying dead defeat";
const AIRBORNE: &str = "jump jumping fall falling air land landing";
const ATTACK: &str = "attack attacking slash slice chop stab thrust swing strike smash slam punch \
    punching jab uppercut kick kicking bite claw swipe headbutt pounce melee";
/// Clips of other business, which fill no role.
const ASIDE: &str = "sit sitting lie lying swim swimming climb ladder talk talking drive driving \
    pose tpose enter exit to ranged shoot shooting reload aim aiming spell spellcast carry push";

impl Role {
    /// The terms of which a name must have one, best first; terms of which it must also have one;
    /// and those that it must not have.
    fn terms(self) -> (&'static [&'static str], &'static str, &'static [&'static str]) {
        const PLAIN: &[&str] = &[TURNED, CROUCHED, AIRBORNE, HURT, ATTACK, GUARD, DEAD];
        const SIDEWAYS: &[&str] = &[CROUCHED, AIRBORNE, ATTACK, "turn"];
        match self {
            Self::Idle => (
                &["idle", "survey stand standing breathe breathing rest hover static"],
                "",
                &[MOVING, CROUCHED, AIRBORNE, HURT, GUARD, DEAD, "attack up"],
            ),
            Self::Walk => (&["walk walking", "move moving crawl slither"], "", PLAIN),
            Self::Run => (&["run running jog jogging gallop", "sprint trot fly flying"], "", PLAIN),
            Self::WalkBack => (&[MOVING], BACK, &[CROUCHED, AIRBORNE, "left right"]),
            Self::StrafeLeft => (&[MOVING], "left l", SIDEWAYS),
            Self::StrafeRight => (&[MOVING], "right r", SIDEWAYS),
            Self::CrouchIdle => (&[CROUCHED], "idle", &[]),
            Self::CrouchWalk => (&[CROUCHED], "walk walking fwd forward", &[TURNED]),
            Self::Fall => (
                &["fall falling inair", "jumpidle jumploop"],
                "",
                &[DEAD, "land landing down over"],
            ),
            Self::Jump => {
                (&["jumpstart jumpup", "jump jumping"], "", &[MOVING, ATTACK, "idle loop land end"])
            }
            Self::Land => (&["land landing jumpend"], "", &[]),
            Self::Roll => (&[DODGE], "", &[TURNED, ATTACK]),
            Self::DodgeBack => (&[DODGE, "hop step"], BACK, &[]),
            Self::DodgeLeft => (&[DODGE], "left l", &[]),
            Self::DodgeRight => (&[DODGE], "right r", &[]),
            Self::Guard => (&["blocking blockidle blockloop", GUARD], "", &[HURT, ATTACK, "break"]),
            Self::Blocked => (&[GUARD], HURT, &[]),
            Self::Pain => (&[HURT], "", &[GUARD, ATTACK, DEAD, "head"]),
            Self::PainHead => (&[HURT], "head", &[GUARD, ATTACK, DEAD]),
            Self::Death => (&[DEAD], "", &[]),
            Self::Victory => (&["victory win cheer celebrate", "thumbsup dance dancing"], "", &[]),
        }
    }

    /// The plainest of the best matches. A dodge is better if it travels.
    pub fn cast(self, takes: &[Take]) -> Option<&Take> {
        let (tiers, also, never) = self.terms();
        let is_dodge = tiers.first() == Some(&DODGE);
        tiers.iter().find_map(|terms| {
            let fits = takes.iter().filter(|Take { words, clip, .. }| {
                words.has(terms)
                    && (also.is_empty() || words.has(also))
                    && !never.iter().chain([&ASIDE]).any(|terms| words.has(terms))
                    && (clip.duration > 0.1 || self == Self::Idle)
            });
            fits.min_by_key(|take| (has_root_motion(take) != is_dodge, take.words.list().len()))
        })
    }
}

/// Whether it might serve a character that has no idle.
pub fn may_idle(take: &Take) -> bool {
    let unfit = [MOVING, ATTACK, HURT, DEAD, AIRBORNE, DODGE, GUARD, "pose tpose"];
    !unfit.iter().any(|terms| take.words.has(terms))
}

/// What is left of an attack's name without the words that a whole pack's share.
pub fn short_name(take: &Take) -> String {
    let title = take.title.rsplit('|').next().unwrap_or_default();
    let words = Words::of(title);
    let start = words.list().iter().rposition(|word| word == "attack" || word == "melee");
    let rest = words.list()[start.map_or(0, |last| last + 1)..].join(" ");
    if Words::of(&rest).has(ATTACK) { rest } else { title.into() }
}

fn has_root_motion(take: &Take) -> bool {
    take.words.has("rm rootmotion")
}

/// One set of melee clips: where a pack has several grips, or travelling copies, the plainest.
pub fn attacks(takes: &[Take]) -> Vec<&Take> {
    let is_attack = |Take { words, clip, .. }: &&Take| {
        let others = [ASIDE, GUARD, DEAD, DODGE, "idle react reaction hurt"];
        let is_bare_weapon = words.has("sword weapon")
            && ![MOVING, AIRBORNE, HURT, CROUCHED, "draw sheath equip turn"]
                .iter()
                .any(|terms| words.has(terms));
        (words.has(ATTACK) || is_bare_weapon)
            && !others.iter().any(|terms| words.has(terms))
            && clip.duration > 0.1
    };
    let mut attacks: Vec<&Take> = takes.iter().filter(is_attack).collect();
    let is_copy = |take: &Take| {
        has_root_motion(take)
            && takes.iter().any(|other| {
                take.title.strip_prefix(&other.title).is_some_and(|rest| rest.len() == 3)
            })
    };
    attacks.retain(|take| !is_copy(take));
    if attacks.iter().any(|take| take.words.has("1h onehanded")) {
        attacks.retain(|take| !take.words.has("2h twohanded dualwield"));
    }
    attacks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::anim::{Clip, Skeleton};

    fn takes(names: &str) -> Vec<Take> {
        let skeleton = Skeleton::of(&[]);
        let clip =
            |name: &str| Clip::bake(name.into(), &skeleton, 1.0, |_| skeleton.rest().clone());
        let take = |name: &str| Take::new(name.into(), name, clip(name), false);
        names.split(", ").map(take).collect()
    }

    #[test]
    fn each_packs_names_fill_the_same_roles() {
        let roles = [Role::Idle, Role::Run, Role::StrafeLeft, Role::Pain, Role::Death];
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
        for (wanted, decoys) in packs {
            let takes = takes(&format!("{decoys}, {wanted}"));
            let cast = roles.iter().filter_map(|role| role.cast(&takes)).chain(attacks(&takes));
            assert_eq!(cast.map(|take| take.title.as_str()).collect::<Vec<_>>().join(", "), wanted);
        }
    }
}
