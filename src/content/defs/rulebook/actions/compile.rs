//! Compiles the action keys of a table into a [`Block`].

use std::ops::Range;
use std::sync::Arc;

use super::keys::{ActionData, Amounts, Counted};
use super::{Action, ActionsData, Block, Branch, Cost, Target};
use crate::content::Id;
use crate::content::context::LoadContext;
use crate::content::damage::Damage;
use crate::content::data::values::{OneOrMany, ShortOr};
use crate::content::data::{Name, Spanned};
use crate::content::rulebook::{MAX_COUNT, NameKind};
use crate::content::scripting::{Amount, AmountData, Purpose};

/// Stamina, or an amount of each counter or item.
pub type CostData = ShortOr<f32, Amounts>;

impl LoadContext<'_> {
    pub fn block(&mut self, data: &ActionsData) -> Arc<Block> {
        self.block_after(Vec::new(), data, false)
    }

    /// The block of a step or a pickup.
    pub fn plot_block(&mut self, actions: Vec<Action>, data: &ActionsData) -> Arc<Block> {
        let is_plain = data.0.iter().all(|(key, _)| !["do", "one_of", "else", "run"].contains(key));
        self.rulebook.mention.is_in_plot = is_plain;
        let block = self.block_after(actions, data, false);
        self.rulebook.mention.is_in_plot = false;
        block
    }

    pub(in crate::content) fn branches(
        &mut self,
        list: &[Branch],
        are_weighted: bool,
    ) -> Vec<Arc<Block>> {
        list.iter()
            .map(|branch| self.block_after(Vec::new(), &branch.0.actions, are_weighted))
            .collect()
    }

    /// A block that starts with the actions which other keys of its table stand for.
    pub fn block_after(
        &mut self,
        actions: Vec<Action>,
        data: &ActionsData,
        is_weighted: bool,
    ) -> Arc<Block> {
        let (mut block, outside) = (Block { actions, ..Block::default() }, self.rulebook.mention);
        self.rulebook.mention.can_change_hit &= data.0.iter().all(|(key, _)| *key != "delay");
        for (key, entry) in &data.0 {
            match *key {
                "multiply" | "bonus" | "absorb" | "cancel" | "change" => {
                    self.require_unsettled_hit(entry.span(), key)
                }
                "else" if is_weighted => {
                    let message = "an entry that is left out has no `else`; add another entry";
                    self.loader.error(entry.span(), message);
                }
                "weight" if !is_weighted => {
                    let message =
                        "`weight` is for the entries of `one_of`, `loot` or `options`; remove it";
                    self.loader.error(entry.span(), message);
                }
                _ => {}
            }
            block.keys.push(key);
            self.add_key(&mut block, entry.span(), entry.get_ref());
        }
        if let Some((_, entry)) = data.0.iter().find(|(key, _)| *key == "else")
            && data.0.iter().all(|(key, _)| !["if", "cost"].contains(key))
        {
            self.loader.error(entry.span(), "this can never happen; add an `if` or a `cost`, and in a timeline entry put both inside a `do`");
        }
        self.rulebook.mention = outside;
        let saves = |action: &Action| matches!(action, Action::Checkpoint | Action::GoTo(_));
        self.rulebook.needs.checkpoints |= block.actions.iter().any(saves);
        self.rulebook.needs.detours |= block.actions.iter().any(|it| matches!(it, Action::GoTo(_)));
        let block = Arc::new(block);
        if let Some((_, id)) = block.delay {
            self.rulebook.delayed.insert(id, block.clone());
        }
        block
    }

    pub fn cost(&mut self, span: Range<usize>, data: &CostData) -> Cost {
        let cost = Cost(match data {
            ShortOr::Short(stamina) => {
                vec![(self.loader.names.intern("stamina"), Amount::Constant(*stamina))]
            }
            ShortOr::Long(table) => self.amounts(NameKind::Resource, table),
        });
        if cost.0.iter().any(|(_, amount)| matches!(amount, Amount::Constant(..0.0))) {
            self.loader.error(span, "a cost is out of range; use a number of 0 or more");
        }
        cost
    }

    fn amounts<T>(&mut self, kind: NameKind, table: &Amounts) -> Vec<(Id<T>, Amount)> {
        table.0.iter().map(|(name, amount)| (self.refer(kind, name), self.amount(amount))).collect()
    }

    fn set(&mut self, name: &Name, data: &Spanned<AmountData>) -> Option<Action> {
        let variable = self.rulebook.vocabulary.get::<()>(NameKind::Variable, name.get_ref());
        match (variable, self.amount(data)) {
            (_, value @ Amount::Expression(_)) => {
                Some(Action::Set(self.refer(NameKind::ResourceOrVariable, name), value))
            }
            (None, amount) => Some(Action::Set(self.refer(NameKind::Resource, name), amount)),
            (Some(_), Amount::Constant(_)) => {
                let message =
                    "a variable holds text, a point or a fighter; give it an expression in quotes";
                self.loader.error(data.span(), message);
                None
            }
        }
    }

    /// A plain name has the count `usual`.
    fn counted<T>(
        &mut self,
        kind: NameKind,
        span: &Range<usize>,
        data: &Counted,
        usual: f32,
    ) -> Vec<(Id<T>, Amount)> {
        let entries = data.0.iter().flat_map(|entry| match entry {
            ShortOr::Short(name) => {
                vec![(
                    self.refer(kind, &Name::new(span.clone(), name.clone())),
                    Amount::Constant(usual),
                )]
            }
            ShortOr::Long(table) => self.amounts(kind, table),
        });
        entries.collect()
    }

    fn add_key(&mut self, block: &mut Block, span: Range<usize>, data: &ActionData) {
        let name = |text: &String| Name::new(span.clone(), text.clone());
        match data {
            ActionData::If(text) => block.condition = self.condition(&name(text)),
            ActionData::Cost(cost) => block.cost = self.cost(span, cost),
            ActionData::Else(branch) => block.otherwise = Some(self.block(&branch.0.actions)),
            ActionData::Target(text) => {
                block.target = match text.trim() {
                    "self" => Some(Target::Subject),
                    "other" => Some(Target::Other),
                    _ => self.expression(&name(text), Purpose::Value).map(Target::Expression),
                };
            }
            ActionData::By(text) => block.by = self.expression(&name(text), Purpose::Value),
            ActionData::Delay(seconds) => {
                let (file, offset) = self.loader.sources.origin(&span);
                let id = self.loader.names.intern(&format!("{file} at {offset}"));
                block.delay = Some((self.amount_at(span, seconds), id));
            }
            ActionData::Weight(weight) => block.weight = Some(self.amount_at(span, weight)),
            _ => block.actions.extend(self.actions(span, data)),
        }
    }

    fn actions(&mut self, span: Range<usize>, data: &ActionData) -> Vec<Action> {
        use {ActionData as Key, NameKind as Kind};
        let name = |text: &String| Name::new(span.clone(), text.clone());
        let names = |list: &OneOrMany<String>| list.0.iter().map(name).collect::<Vec<_>>();
        let only_if = |is_on: &bool, action| is_on.then_some(action).into_iter().collect();
        fn each<T>(
            entries: Vec<(Id<T>, Amount)>,
            action: fn(Id<T>, Amount) -> Action,
        ) -> Vec<Action> {
            entries.into_iter().map(|(id, amount)| action(id, amount)).collect()
        }
        let one = match data {
            Key::If(_)
            | Key::Cost(_)
            | Key::Else(_)
            | Key::Target(_)
            | Key::By(_)
            | Key::Delay(_)
            | Key::Weight(_) => {
                return Vec::new();
            }
            Key::Do(list) => Action::Do(self.branches(list, false)),
            Key::OneOf(list) => Action::OneOf(self.branches(list, true)),
            Key::Damage(ShortOr::Short(amount)) => {
                Action::Damage(Damage::of_rule().into(), self.amount_at(span, amount))
            }
            Key::Damage(ShortOr::Long(table)) => {
                let (damage, amount) = table.compile_for_rule(self);
                Action::Damage(damage.into(), amount)
            }
            Key::Heal(fraction) => Action::Heal(self.heal(span, fraction)),
            Key::Add(table) => return each(self.amounts(Kind::Resource, table), Action::Add),
            Key::Set(table) => {
                return table.0.iter().filter_map(|(name, value)| self.set(name, value)).collect();
            }
            Key::Fill(list) => {
                let fill = |name| {
                    Action::Set(self.refer(Kind::Resource, name), Amount::Constant(MAX_COUNT))
                };
                return names(list).iter().map(fill).collect();
            }
            Key::AddStatus(list) => {
                return each(self.counted(Kind::Status, &span, list, 1.0), Action::AddStatus);
            }
            Key::RemoveStatus(list) => {
                return each(
                    self.counted(Kind::StatusOrTag, &span, list, MAX_COUNT),
                    Action::RemoveStatus,
                );
            }
            Key::Give(list) => {
                return each(self.counted(Kind::Item, &span, list, 1.0), Action::Add);
            }
            Key::Take(list) => {
                return each(self.counted(Kind::Item, &span, list, 1.0), Action::Take);
            }
            Key::Wear(list) => {
                return names(list)
                    .iter()
                    .map(|name| Action::Wear(self.refer(Kind::Item, name)))
                    .collect();
            }
            Key::UseItem(text) => Action::UseItem(self.refer(Kind::Item, &name(text))),
            Key::DropItem(text) => Action::DropItem(self.refer(Kind::Item, &name(text))),
            Key::StartMove(text) => Action::StartMove(self.act_on(Kind::Move, &name(text))),
            Key::Equip(text) => Action::Equip(self.refer(Kind::Weapon, &name(text))),
            Key::ResetCooldowns(is_on) => return only_if(is_on, Action::ResetCooldowns),
            Key::SetCooldown(table) => {
                return each(self.amounts(Kind::MoveOrSkill, table), Action::SetCooldown);
            }
            Key::SetTimeLeft(table) => {
                return each(self.amounts(Kind::Status, table), Action::SetTimeLeft);
            }
            Key::KnockBack(speed) => Action::KnockBack(self.amount_at(span, speed)),
            Key::Leap(speed) => Action::Leap(self.amount_at(span, speed)),
            Key::Teleport(place) => self.teleport(&span, place),
            Key::TimeScale(data) => self.time_scale(span, data),
            Key::Faction(text) => Action::SetFaction(self.act_on(Kind::Faction, &name(text))),
            Key::Hunt(text) => {
                return self
                    .expression(&name(text), Purpose::Value)
                    .map(Action::Hunt)
                    .into_iter()
                    .collect();
            }
            Key::Noise(data) => self.noise(span, data),
            Key::Respawn(list) => {
                return names(list)
                    .iter()
                    .map(|name| Action::Respawn(self.refer(Kind::Tag, name)))
                    .collect();
            }
            Key::Despawn(is_on) => return only_if(is_on, Action::Despawn),
            Key::Revive(fraction) => Action::Revive(self.heal(span, fraction)),
            Key::RemoveProjectiles(radius) | Key::ReflectProjectiles(radius) => {
                Action::StopProjectiles {
                    radius: self.amount_at(span, radius),
                    reflects: matches!(data, Key::ReflectProjectiles(_)),
                }
            }
            Key::RemovePickups(list) => {
                return list.0.iter().map(|data| self.removal(&span, data)).collect();
            }
            Key::Offer(text) => Action::Offer(self.refer(Kind::Choice, &name(text))),
            Key::Launch(list) => {
                return list.0.iter().filter_map(|data| self.salvo(&span, data)).collect();
            }
            Key::Spawn(list) => {
                return list.0.iter().map(|data| self.summons(&span, data)).collect();
            }
            Key::Drop(list) => return list.0.iter().map(|data| self.drop(&span, data)).collect(),
            Key::Open(list) | Key::Shut(list) => {
                let is_shut = matches!(data, Key::Shut(_));
                let set =
                    |name| Action::SetMover { mover: self.act_on(Kind::Mover, name), is_shut };
                return names(list).iter().map(set).collect();
            }
            Key::Unlock(list) => {
                let unlock = |name| Action::Unlock(self.act_on(Kind::Ability, name));
                return names(list).iter().map(unlock).collect();
            }
            Key::Sound(text) => Action::Sound(self.refer(Kind::Sound, &name(text))),
            Key::Effect(data) => self.effect(&span, data),
            Key::Music(text) => {
                Action::Music((!text.is_empty()).then(|| self.refer(Kind::Sound, &name(text))))
            }
            Key::Camera(text) => {
                Action::SetCamera((!text.is_empty()).then(|| self.refer(Kind::Camera, &name(text))))
            }
            Key::Say(data) => Action::Show(self.notice(span, data)),
            Key::Prompt(data) => Action::Show(self.notice(span, data)),
            Key::Banner(data) => Action::Show(self.notice(span, data)),
            Key::Signal(list) => {
                return names(list)
                    .iter()
                    .map(|name| Action::Signal(self.act_on(Kind::Signal, name)))
                    .collect();
            }
            Key::Checkpoint(is_on) => return only_if(is_on, Action::Checkpoint),
            Key::GoTo(text) => Action::GoTo(self.act_on(Kind::Level, &name(text))),
            Key::End(ending) => Action::End(*ending),
            Key::Run(text) => {
                return self
                    .expression(&name(text), Purpose::Action)
                    .map(Action::Run)
                    .into_iter()
                    .collect();
            }
            Key::Multiply(factor) => Action::Multiply(self.amount_at(span, factor)),
            Key::Bonus(amount) => Action::Bonus(self.amount_at(span, amount)),
            Key::Absorb(text) => Action::Absorb(self.refer(Kind::Counter, &name(text))),
            Key::Cancel(is_on) => return only_if(is_on, Action::Cancel),
            Key::Change(table) => Action::Change(table.compile(self).into()),
        };
        vec![one]
    }

    fn heal(&mut self, span: Range<usize>, data: &AmountData) -> Amount {
        let amount = self.amount_at(span.clone(), data);
        if let Amount::Constant(fraction) = amount
            && !(0.0..=1.0).contains(&fraction)
        {
            let fix = "use a number from 0 to 1, or `add = { health = … }` for points";
            self.loader.error(span, format!("{fraction} is out of range; {fix}"));
        }
        amount
    }
}
