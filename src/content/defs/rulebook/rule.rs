//! A rule: an event, a condition and actions.

use std::collections::HashMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Action, Block, Branch, Item, Keep, NameKind, Status, Tag, Trigger, Triggers, WithActions,
};
use crate::content::context::LoadContext;
use crate::content::data::values::{NonNegative, OneOrMany, Positive};
use crate::content::data::{Name, Spanned};
use crate::content::moves::Move;
use crate::content::{Id, Problem, Projectile, Skill, unknown_name};
use crate::math::time::ticks;

pub type RuleList = Vec<Spanned<WithActions<RuleData>>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Rule")]
pub struct RuleData {
    /// A name for the debugger. Saves also know a rule by it. Default: its file and line.
    name: Option<String>,
    /// The event that sets it off, or a list of events. With no `on`, `every` or `after`, it runs
    /// each time that its `if` becomes true.
    on: Option<Spanned<OneOrMany<String>>>,
    /// Only events with this name, or one of these: the move, counter, status, item, area, thing or
    /// signal that the event is about.
    of: Option<Spanned<OneOrMany<String>>>,
    /// Only fighters that have one of these tags. `player`, `boss`, `prop`, `fighter` and each
    /// character's name are tags. A timer in a level or a rule file then runs for each of them.
    #[serde(rename = "for")]
    audience: Option<Spanned<OneOrMany<String>>>,
    /// A timer: it runs at this interval, in seconds.
    every: Option<Positive>,
    /// A timer: it runs this many seconds after its level, fighter or status began.
    after: Option<NonNegative>,
    /// Seconds after it has run before it can run again.
    cooldown: NonNegative,
    /// Whether it runs only once: `true` for once in a level, or `run` or `profile`.
    once: Option<OnceData>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, \"life\", \"level\", \"run\" or \"profile\"")]
pub enum OnceData {
    Flag(bool),
    Kept(Keep),
}

/// The definition that a rule stands in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Game,
    Level,
    /// A character or a weapon.
    Fighter,
    Move(Id<Move>, Option<Id<Skill>>),
    Projectile(Id<Projectile>),
    Status(Id<Status>),
    Item(Id<Item>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// Only its events set it off.
    Events,
    /// Ticks from the start of its owner, and then between runs.
    Timer { first: u32, interval: Option<u32> },
    /// It runs each time that its condition becomes true.
    Watch,
}

/// How often a rule, a thing or an option can run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// What a fight and a save remember it by.
    pub id: Id<Rule>,
    pub once: Option<Keep>,
    /// Ticks.
    pub cooldown: u32,
}

#[derive(Debug)]
pub struct Rule {
    /// Its name, or else its file and line.
    pub label: Arc<str>,
    /// Its file and line, for a message.
    pub site: Problem,
    pub scope: Scope,
    pub on: Triggers,
    pub of: Vec<Id<()>>,
    pub audience: Vec<Id<Tag>>,
    pub timing: Timing,
    pub limits: Limits,
    pub block: Arc<Block>,
}

/// The rules of one definition, in the order in which they are written.
#[derive(Clone, Debug, Default)]
pub struct RuleSet {
    pub rules: Vec<Arc<Rule>>,
    /// The events that any of them is `on`.
    pub triggers: Triggers,
    /// Whether any has a timer, or watches its condition.
    pub is_timed: bool,
}

/// The keys that saves know the entries of one list by, each with how often it has been used.
#[derive(Default)]
pub(super) struct SaveKeys(HashMap<String, u32>);

impl SaveKeys {
    /// Numbers the second use of a key, and each after it.
    pub fn unique(&mut self, key: String) -> String {
        match *self.0.entry(key.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => key,
            uses => format!("{key} ({uses})"),
        }
    }
}

impl RuleSet {
    fn push(&mut self, rule: Arc<Rule>) {
        self.triggers.extend(rule.on);
        self.is_timed |= rule.timing != Timing::Events;
        self.rules.push(rule);
    }

    pub fn extend(&mut self, other: Self) {
        other.rules.into_iter().for_each(|rule| self.push(rule));
    }
}

impl Scope {
    /// Whether each fighter has the rule as its own.
    pub fn is_owned(self) -> bool {
        !matches!(self, Self::Game | Self::Level)
    }
}

impl Timing {
    /// The first age from `age` on at which it is due.
    pub fn next(self, age: u32) -> Option<u32> {
        match self {
            Self::Events => None,
            Self::Watch => Some(age),
            Self::Timer { first, .. } if age <= first => Some(first),
            Self::Timer { first, interval } => {
                first.checked_add((age - first).checked_next_multiple_of(interval?)?)
            }
        }
    }
}

impl LoadContext<'_> {
    pub fn rule_set(&mut self, list: &RuleList, scope: Scope) -> RuleSet {
        let (mut set, mut keys) = (RuleSet::default(), SaveKeys::default());
        for entry in list {
            // Saves know a rule by what it waits for, so that adding another above it changes nothing.
            let key = keys.unique(self.rule_key(entry, scope));
            let rule = self.rule(entry, scope, &key);
            set.push(rule.into());
        }
        self.rulebook.needs.timers |= set.is_timed;
        set
    }

    /// A character's `loot`, which is a rule that picks one entry when it dies.
    pub fn loot(&mut self, entries: &Spanned<Vec<Branch>>) -> RuleSet {
        let on = Some(Spanned::new(entries.span(), OneOrMany(vec!["death".to_owned()])));
        let data = WithActions {
            keys: RuleData { on, ..RuleData::default() },
            actions: Default::default(),
        };
        let actions = vec![Action::OneOf(self.branches(entries.get_ref(), true))];
        let block = Arc::new(Block { actions, ..Block::default() });
        let rule =
            self.rule_with(&Spanned::new(entries.span(), data), Scope::Fighter, "loot", |_| block);
        let mut set = RuleSet::default();
        set.push(rule.into());
        set
    }

    fn rule_key(&self, entry: &Spanned<WithActions<RuleData>>, scope: Scope) -> String {
        let (WithActions { keys, actions }, span) = (entry.get_ref(), entry.span());
        let mut words = vec![self.loader.sources.origin(&span).0];
        if let Scope::Move(action, _) = scope {
            words.push(self.loader.names.text(action));
        }
        match &keys.name {
            Some(name) => words.push(name),
            None => {
                let lists = [&keys.on, &keys.of].into_iter().flatten();
                words.extend(lists.flat_map(|list| &list.get_ref().0).map(String::as_str));
                words.extend(actions.condition());
            }
        }
        words.join(" ")
    }

    fn rule(&mut self, entry: &Spanned<WithActions<RuleData>>, scope: Scope, key: &str) -> Rule {
        let rule =
            self.rule_with(entry, scope, key, |context| context.block(&entry.get_ref().actions));
        if rule.block.actions.is_empty()
            && rule.block.cost.0.is_empty()
            && rule.block.otherwise.is_none()
        {
            self.loader.warn(entry.span(), "this rule does nothing; give it an action");
        }
        if rule.timing == Timing::Watch && entry.get_ref().actions.condition().is_none() {
            let message = "nothing sets this rule off; give it `on`, `every`, `after` or `if`";
            self.loader.error(entry.span(), message);
        }
        rule
    }

    fn rule_with(
        &mut self,
        entry: &Spanned<WithActions<RuleData>>,
        scope: Scope,
        key: &str,
        compile: impl FnOnce(&mut Self) -> Arc<Block>,
    ) -> Rule {
        let data = &entry.get_ref().keys;
        let (on, of) = self.events(&data.on, &data.of);
        let interval = data.every.map(|seconds| ticks(seconds.0).max(1));
        let timing = match data.after.map(|seconds| ticks(seconds.0).max(1)).or(interval) {
            Some(first) => Timing::Timer { first, interval },
            None if data.on.is_some() => Timing::Events,
            None => Timing::Watch,
        };
        if data.on.is_some() && timing != Timing::Events {
            let fix = "to wait after an event use `delay`, and to run less often use `cooldown`";
            let message = format!("a rule with `on` takes no `after` or `every`; {fix}");
            self.loader.error_in(entry.span(), message);
        }
        if data.after.is_some() && matches!(scope, Scope::Move(..) | Scope::Item(_)) {
            let fix = "use a timeline entry, or `on` with a `delay`";
            self.loader
                .error_in(entry.span(), format!("a move or an item has no age for `after`; {fix}"));
        }
        let is_own_event = |trigger: &Trigger| {
            trigger.is_attack() || trigger.name_kind() == Some(NameKind::Projectile)
        };
        if matches!(scope, Scope::Projectile(_)) && (on.is_empty() || !on.iter().all(is_own_event))
        {
            let fix = "use `before_hit_dealt`, `hit_dealt`, `kill`, `projectile_hit` or `projectile_death`";
            let message = format!("a projectile's rule must be `on` one of its own events; {fix}");
            self.loader.error_in(entry.span(), message);
        }
        let block = self.during(&on, compile);
        let site = self.loader.problem(entry.span(), "");
        let needs = &mut self.rulebook.needs;
        let line = site.location.as_ref().map_or(0, |place| place.line);
        let mut triggers = Triggers::default();
        on.iter().for_each(|&trigger| triggers.add(trigger));
        needs.triggers.extend(triggers);
        match scope {
            Scope::Game | Scope::Level => {}
            Scope::Projectile(_) => needs.projectile_triggers.extend(triggers),
            _ => needs.fighter_triggers.extend(triggers),
        }
        Rule {
            label: data.name.clone().unwrap_or_else(|| format!("{}:{line}", site.file)).into(),
            site,
            scope,
            on: triggers,
            of,
            audience: self.refer_to_all(NameKind::Tag, &data.audience),
            timing,
            limits: self.limits(key, data.once, data.cooldown),
            block,
        }
    }

    /// A hidden rule that counts events towards the `when` of a step.
    pub fn counting_rule(
        &mut self,
        [on, of]: [&Option<Spanned<OneOrMany<String>>>; 2],
        condition: Option<&Name>,
        step: usize,
    ) -> RuleSet {
        let mut set = RuleSet::default();
        let Some(span) = on.as_ref().or(of.as_ref()).map(Spanned::span) else { return set };
        let keys = RuleData { on: on.clone(), of: of.clone(), ..RuleData::default() };
        let entry = Spanned::new(span, WithActions { keys, actions: Default::default() });
        let rule = self.rule_with(&entry, Scope::Level, &format!("step {step}"), |context| {
            let condition = condition.and_then(|text| context.condition(text));
            Arc::new(Block { condition, actions: vec![Action::CountFor(step)], ..Block::default() })
        });
        set.push(rule.into());
        set
    }

    pub(super) fn limits(
        &mut self,
        key: &str,
        once: Option<OnceData>,
        cooldown: NonNegative,
    ) -> Limits {
        let once = once.and_then(|once| match once {
            OnceData::Flag(is_once) => is_once.then_some(Keep::Level),
            OnceData::Kept(keep) => Some(keep),
        });
        Limits { id: self.loader.names.intern(key), once, cooldown: ticks(cooldown.0) }
    }

    /// Compiles something that runs during one of these events.
    fn during<T>(&mut self, on: &[Trigger], compile: impl FnOnce(&mut Self) -> T) -> T {
        let outside = self.rulebook.mention;
        self.rulebook.mention.has_hit = on.iter().any(|trigger| trigger.has_hit());
        self.rulebook.mention.can_change_hit =
            !on.is_empty() && on.iter().all(|trigger| trigger.is_before_hit());
        let compiled = compile(self);
        self.rulebook.mention = outside;
        compiled
    }

    fn events(
        &mut self,
        on: &Option<Spanned<OneOrMany<String>>>,
        of: &Option<Spanned<OneOrMany<String>>>,
    ) -> (Vec<Trigger>, Vec<Id<()>>) {
        let find = |name: Name| {
            let unknown = || unknown_name("event", name.get_ref(), Trigger::KEYS);
            self.loader.report(&name, Trigger::from_key(name.get_ref()).ok_or_else(unknown))
        };
        let triggers: Vec<Trigger> =
            on.iter().flat_map(OneOrMany::names).filter_map(find).collect();
        if let Some(list) = on.as_ref().filter(|list| list.get_ref().0.is_empty()) {
            self.loader.error(list.span(), "this list is empty; name an event");
        }
        let Some(names) = of else { return (triggers, Vec::new()) };
        let nameless = triggers.iter().find(|trigger| trigger.name_kind().is_none());
        if let Some(trigger) = nameless {
            let message =
                format!("the event `{}` has no name to pick by; use `for` or `if`", trigger.key());
            self.loader.error(names.span(), message);
        } else if on.is_none() {
            self.loader.error(names.span(), "`of` picks among events; add `on`");
        }
        let kinds: Vec<NameKind> =
            triggers.iter().filter_map(|trigger| trigger.name_kind()).collect();
        let kind = match kinds.first() {
            Some(&first) if kinds.iter().all(|&kind| kind == first) => first,
            _ if kinds.iter().all(|kind| {
                matches!(kind, NameKind::Counter | NameKind::Status | NameKind::CounterOrStatus)
            }) =>
            {
                NameKind::CounterOrStatus
            }
            _ if kinds.iter().all(|kind| {
                matches!(kind, NameKind::Move | NameKind::Skill | NameKind::MoveOrSkill)
            }) =>
            {
                NameKind::MoveOrSkill
            }
            _ => {
                let message =
                    "these events are about different kinds of thing; give each its own rule";
                self.loader.error(names.span(), message);
                NameKind::Any
            }
        };
        (triggers, self.refer_to_all(kind, of))
    }
}
