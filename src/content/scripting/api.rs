//! Every field and function that an expression or a script can name.

use crate::content::Id;
use crate::content::rulebook::{NameKind, Resource, Stat, Variable};

/// What a field holds, or a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bool,
    Number,
    /// Text that a player reads.
    Text,
    Name(NameKind),
    Fighter,
    /// A point. A parameter also takes a fighter, or the name of a marker.
    Place,
    List,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Fighter(FighterField),
    Hit(HitField),
    Event(EventField),
    Game(GameField),
    /// A counter, or the count of an item.
    Resource(Id<Resource>),
    Stat(Stat),
    Variable(Id<Variable>),
}

/// The variables that name a fighter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// `self`
    Subject,
    Other,
    /// `it`: the fighter that an action is being applied to.
    Target,
}

use Kind::{Bool, Fighter, List, Name, Number, Place, Text};

macro_rules! fields {
    ($object:ident { $($variant:ident $name:literal $kind:expr,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $object {
            $($variant,)*
        }

        impl $object {
            pub const ALL: &[(&str, Self, Kind)] = &[$(($name, Self::$variant, $kind),)*];
        }
    };
}

fields!(FighterField {
    Exists "exists" Bool,
    Alive "alive" Bool,
    IsPlayer "is_player" Bool,
    Character "character" Name(NameKind::Character),
    Faction "faction" Name(NameKind::Faction),
    HealthFraction "health_fraction" Number,
    Weapon "weapon" Name(NameKind::Weapon),
    Move "move" Name(NameKind::Move),
    Frame "frame" Number,
    Attacking "attacking" Bool,
    Guarding "guarding" Bool,
    Staggered "staggered" Bool,
    Exposed "exposed" Bool,
    Held "held" Bool,
    Holding "holding" Bool,
    Invulnerable "invulnerable" Bool,
    Grounded "grounded" Bool,
    Airborne "airborne" Bool,
    Crouching "crouching" Bool,
    MovementMode "movement_mode" Name(NameKind::Mode),
    Alert "alert" Bool,
    AlertLevel "alert_level" Number,
    AlertState "alert_state" Name(NameKind::AlertState),
    Position "position" Place,
    Yaw "yaw" Number,
    Speed "speed" Number,
    Age "age" Number,
    SinceHurt "since_hurt" Number,
    StyleRank "style_rank" Number,
    ComboHits "combo_hits" Number,
    Foe "foe" Fighter,
    Attacker "attacker" Fighter,
    Distance "distance" Number,
    Bearing "bearing" Number,
    Height "height" Number,
    Hostile "hostile" Bool,
    Camera "camera" Name(NameKind::Camera),
    PlayerNumber "player_number" Number,
    RoundsWon "rounds_won" Number,
    ReviveProgress "revive_progress" Number,
});

fields!(HitField {
    Amount "amount" Number,
    Lost "lost" Number,
    Type "type" Name(NameKind::DamageType),
    Move "move" Name(NameKind::MoveOrSkill),
    Projectile "projectile" Name(NameKind::Projectile),
    Zone "zone" Name(NameKind::Zone),
    Melee "melee" Bool,
    Direct "direct" Bool,
    Critical "critical" Bool,
    FromBehind "from_behind" Bool,
    Blocked "blocked" Bool,
    Parried "parried" Bool,
    Lethal "lethal" Bool,
    Point "point" Place,
});

fields!(EventField {
    Name "name" Name(NameKind::Any),
    Amount "amount" Number,
    Point "point" Place,
});

fields!(GameField {
    Time "time" Number,
    Wave "wave" Number,
    FoesLeft "foes_left" Number,
    Level "level" Name(NameKind::Level),
    Difficulty "difficulty" Name(NameKind::Difficulty),
    Players "players" List,
    FallenPlayers "fallen_players" List,
    PlayerCount "player_count" Number,
    RoundNumber "round_number" Number,
    RoundTimeLeft "round_time_left" Number,
});

/// The variables that are always there, which no counter, item or stat can be named after.
pub const VARIABLES: [&str; 6] = ["self", "other", "it", "hit", "event", "game"];

pub fn is_built_in(name: &str) -> bool {
    VARIABLES.contains(&name)
        || FighterField::ALL.iter().any(|(known, ..)| *known == name)
        || GameField::ALL.iter().any(|(known, ..)| *known == name)
}

pub struct Signature {
    pub name: &'static str,
    pub function: Function,
    /// If the first is a fighter, it may be left out, and is then `self`.
    pub parameters: &'static [Kind],
    /// How many of the last parameters may be left out.
    pub optional: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Query(Query),
    Action(Action),
}

macro_rules! functions {
    ($($group:ident { $($variant:ident $name:literal [$($kind:expr),*] [$($optional:expr),*],)* })*) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub enum $group {
                $($variant,)*
            }
        )*

        pub const FUNCTIONS: &[Signature] = &[$($(Signature {
            name: $name,
            function: Function::$group($group::$variant),
            parameters: &[$($kind,)* $($optional,)*],
            optional: <[Kind]>::len(&[$($optional),*]),
        },)*)*];
    };
}

// Each has its required parameters, and then its optional ones.
functions! {
    Query {
        HasStatus "has_status" [Fighter, Name(NameKind::Status)] [],
        Stacks "stacks" [Fighter, Name(NameKind::Status)] [],
        TimeLeft "time_left" [Fighter, Name(NameKind::Status)] [],
        CooldownLeft "cooldown_left" [Fighter, Name(NameKind::MoveOrSkill)] [],
        SourceOf "source_of" [Fighter, Name(NameKind::Status)] [],
        HasItem "has_item" [Fighter, Name(NameKind::Item)] [],
        Count "count" [Fighter, Name(NameKind::Resource)] [],
        Wears "wears" [Fighter, Name(NameKind::Item)] [],
        HasTag "has_tag" [Fighter, Name(NameKind::Tag)] [],
        InArea "in_area" [Fighter, Name(NameKind::Area)] [],
        Holds "holds" [Fighter, Name(NameKind::Button)] [],
        DistanceTo "distance_to" [Fighter, Place] [],
        CanSee "can_see" [Fighter, Place] [],
        Ahead "ahead" [Fighter, Number] [Number],
        FoesWithin "foes_within" [Fighter, Number] [],
        AlliesWithin "allies_within" [Fighter, Number] [],
        FightersNear "fighters_near" [Place, Number] [],
        CorpsesNear "corpses_near" [Place, Number] [],
        PickupsNear "pickups_near" [Name(NameKind::Pickup), Place, Number] [],
        CountPickups "count_pickups" [Name(NameKind::Pickup)] [],
        ProjectilesWithin "projectiles_within" [Fighter, Number] [],
        Tagged "tagged" [Name(NameKind::Tag)] [],
        CountTagged "count_tagged" [Name(NameKind::Tag)] [],
        IsOpen "is_open" [Name(NameKind::Mover)] [],
        Marker "marker" [Place] [],
    }
    Action {
        Damage "damage" [Fighter, Number] [Name(NameKind::DamageType)],
        Heal "heal" [Fighter, Number] [],
        Add "add" [Fighter, Name(NameKind::Resource), Number] [],
        Set "set" [Fighter, Name(NameKind::Resource), Number] [],
        Fill "fill" [Fighter, Name(NameKind::Resource)] [],
        AddStatus "add_status" [Fighter, Name(NameKind::Status)] [Number, Number],
        RemoveStatus "remove_status" [Fighter, Name(NameKind::StatusOrTag)] [Number],
        Give "give" [Fighter, Name(NameKind::Item)] [Number],
        Take "take" [Fighter, Name(NameKind::Item)] [Number],
        Wear "wear" [Fighter, Name(NameKind::Item)] [],
        UseItem "use_item" [Fighter, Name(NameKind::Item)] [],
        StartMove "start_move" [Fighter, Name(NameKind::Move)] [],
        Equip "equip" [Fighter, Name(NameKind::Weapon)] [],
        SetCooldown "set_cooldown" [Fighter, Name(NameKind::MoveOrSkill), Number] [],
        SetTimeLeft "set_time_left" [Fighter, Name(NameKind::Status), Number] [],
        ResetCooldowns "reset_cooldowns" [Fighter] [],
        KnockBack "knock_back" [Fighter, Number] [Place],
        Leap "leap" [Fighter, Number] [],
        Teleport "teleport" [Fighter, Place] [Number],
        TeleportThroughWalls "teleport_through_walls" [Fighter, Place] [Number],
        SetFaction "set_faction" [Fighter, Name(NameKind::Faction)] [],
        Hunt "hunt" [Fighter, Fighter] [],
        Noise "noise" [Number, Place] [],
        Despawn "despawn" [Fighter] [],
        Revive "revive" [Fighter, Number] [],
        RemoveProjectiles "remove_projectiles" [Fighter, Number] [],
        ReflectProjectiles "reflect_projectiles" [Fighter, Number] [],
        Respawn "respawn" [Name(NameKind::Tag)] [],
        Launch "launch" [Name(NameKind::Projectile), Place, Place] [],
        Spawn "spawn" [Name(NameKind::Character), Place] [Name(NameKind::Faction)],
        Drop "drop" [Name(NameKind::Pickup), Place] [Number],
        RemovePickups "remove_pickups" [Name(NameKind::Pickup)] [Place, Number],
        Open "open" [Name(NameKind::Mover)] [],
        Shut "shut" [Name(NameKind::Mover)] [],
        Unlock "unlock" [Name(NameKind::Ability)] [],
        Sound "sound" [Name(NameKind::Sound)] [Place],
        Effect "fx" [Name(NameKind::Effect), Place] [],
        Music "music" [] [Name(NameKind::Sound)],
        SetCamera "set_camera" [Fighter] [Name(NameKind::Camera)],
        Say "say" [Text] [Text],
        Prompt "prompt" [Text] [],
        Banner "banner" [Text] [Text],
        Offer "offer" [Fighter, Name(NameKind::Choice)] [],
        Signal "signal" [Name(NameKind::Signal)] [Number],
        Checkpoint "checkpoint" [] [],
        GoTo "go_to" [Name(NameKind::Level)] [],
        Win "win" [] [],
        Lose "lose" [] [],
        Multiply "multiply" [Number] [],
        Bonus "bonus" [Number] [],
        Absorb "absorb" [Fighter, Name(NameKind::Counter)] [],
        Cancel "cancel" [] [],
    }
}

impl Signature {
    pub fn takes_fighter(&self) -> bool {
        self.parameters.first() == Some(&Fighter)
    }

    /// The mistake in a call of `count` arguments that starts with a fighter, if it ends too soon. Where
    /// the second parameter takes a fighter, it is `self` that has been left out.
    pub fn missing_argument(&self, count: usize) -> Option<String> {
        let required = &self.parameters[..self.parameters.len() - self.optional];
        let is_first = self.takes_fighter() && !matches!(required.get(1), Some(Fighter | Place));
        let wanted = match required.get(count).filter(|_| is_first)? {
            Name(kind) => format!("the name of the {}", kind.label()),
            _ => "an amount".into(),
        };
        Some(format!("`{}` also needs {wanted}; add it as value {}", self.name, count + 1))
    }

    /// The fewest and the most arguments that it takes.
    pub fn arity(&self) -> std::ops::RangeInclusive<usize> {
        let all = self.parameters.len();
        all - self.optional - usize::from(self.takes_fighter())..=all
    }
}

/// The functions that need no fight, with the fewest and the most arguments. A method's receiver
/// counts as one. Loading refuses a call to anything that is not here or in [`FUNCTIONS`].
pub const PURE_FUNCTIONS: &[(&str, usize, usize)] = &[
    ("abs", 1, 1),
    ("sign", 1, 1),
    ("min", 2, 2),
    ("max", 2, 2),
    ("clamp", 3, 3),
    ("lerp", 3, 3),
    ("floor", 1, 1),
    ("ceil", 1, 1),
    ("round", 1, 1),
    ("sqrt", 1, 1),
    ("pow", 2, 2),
    ("sin", 1, 1),
    ("cos", 1, 1),
    ("atan2", 2, 2),
    ("point", 3, 3),
    ("towards", 2, 2),
    ("chance", 1, 1),
    ("random", 2, 2),
    ("random_int", 2, 2),
    ("pick", 1, 1),
    ("first", 1, 2),
    ("shuffled", 1, 1),
    ("range", 2, 3),
    ("len", 1, 1),
    ("is_empty", 1, 1),
    ("contains", 2, 2),
    ("index_of", 2, 2),
    ("push", 2, 2),
    ("pop", 1, 1),
    ("insert", 3, 3),
    ("remove", 2, 2),
    ("reverse", 1, 1),
    ("truncate", 2, 2),
    ("sort", 1, 2),
    ("filter", 2, 2),
    ("map", 2, 2),
    ("some", 2, 2),
    ("all", 2, 2),
    ("keys", 1, 1),
    ("values", 1, 1),
    ("to_string", 1, 1),
    ("print", 1, 1),
];
