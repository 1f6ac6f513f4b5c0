//! Evaluates expressions and scripts against the fight, within a budget.

mod calls;
mod fields;
mod queries;

use std::cell::{Cell, RefCell};

use xxhash_rust::xxh3::xxh3_64;

use super::actions::Payment;
use super::context::RuleContext;
use crate::content::Id;
use crate::content::rulebook::{Cost, MAX_COUNT, Variable};
use crate::content::scripting::api::{Field, Function, Role};
use crate::content::scripting::{Amount, Arguments, Expression, Failure, Host, Purpose, Value};
use crate::sim::{FighterId, Sim};

/// The most operations of one run of an expression or a script.
pub const MAX_OPERATIONS: u32 = 100_000;
/// The most operations of all the runs of one tick, beyond the first [`FREE_OPERATIONS`] of each.
const MAX_TICK_OPERATIONS: u32 = 400_000;
const FREE_OPERATIONS: u32 = 60;
/// The most operations of a condition that only reads the fight, such as a move's. Those run on
/// several threads, so they cannot share the tick's budget.
const MAX_READING_OPERATIONS: u32 = 2_000;
/// What an action counts as, in operations.
const ACTION_OPERATIONS: u32 = 20;
/// What a script counts as, in the nesting of blocks. It takes far more of the stack than one.
const SCRIPT_NESTING: u32 = 8;

const ONLY_READS: &str = "a condition or an amount cannot change the fight; do this from `run`";

enum Access<'a> {
    Read(&'a Sim),
    Write(RefCell<&'a mut Sim>),
}

/// One run of one expression.
struct Evaluation<'a> {
    access: Access<'a>,
    context: &'a RuleContext,
    may_act: bool,
    /// Operations left. It is negative once they have run out.
    fuel: Cell<i64>,
    random: RefCell<fastrand::Rng>,
    readings: Option<RefCell<Vec<String>>>,
}

impl Evaluation<'_> {
    fn read<R>(&self, read: impl FnOnce(&Sim) -> R) -> R {
        match &self.access {
            Access::Read(sim) => read(sim),
            Access::Write(sim) => read(&sim.borrow()),
        }
    }
}

impl Host for Evaluation<'_> {
    fn fighter(&self, role: Role) -> u32 {
        match role {
            Role::Subject => self.context.subject.serial,
            Role::Other => self.context.other.serial,
            Role::Target => self.context.target().serial,
        }
    }

    fn get(&self, fighter: u32, field: Field) -> Value {
        let (value, operations) = self.read(|sim| fields::get(sim, self.context, fighter, field));
        self.spend(operations);
        value
    }

    fn call(&self, function: Function, arguments: &Arguments) -> Result<Value, String> {
        match (function, &self.access) {
            (Function::Query(query), _) => {
                let (value, operations) =
                    self.read(|sim| queries::answer(sim, self.context, query, arguments))?;
                self.spend(operations);
                Ok(value)
            }
            (Function::Action(action), Access::Write(sim)) if self.may_act => {
                let sim = &mut sim.borrow_mut();
                let before = sim.report.rules.work;
                let result = calls::perform(sim, self.context, action, arguments);
                // At twice the price, a runaway leaves half of the tick's work to the other rules.
                let work = sim.report.rules.work.saturating_sub(before).saturating_mul(2);
                self.spend(work.max(ACTION_OPERATIONS));
                result
            }
            _ => Err(ONLY_READS.into()),
        }
    }

    fn assign(&self, fighter: u32, variable: Id<Variable>, value: Value) -> Result<(), String> {
        // Rhai writes a field back after calling a method on it, even in a condition.
        if self.get(fighter, Field::Variable(variable)) == value {
            return Ok(());
        }
        self.spend(ACTION_OPERATIONS);
        match &self.access {
            Access::Write(sim) if self.may_act => sim.borrow_mut().assign(fighter, variable, value),
            _ => Err(ONLY_READS.into()),
        }
    }

    fn random(&self) -> f64 {
        self.random.borrow_mut().f64()
    }

    fn spend(&self, operations: u32) -> i64 {
        self.fuel.set(self.fuel.get() - i64::from(operations));
        self.fuel.get()
    }

    fn note(&self, reading: &dyn Fn() -> String) {
        const MAX_READINGS: usize = 24;
        if let Some(readings) =
            self.readings.as_ref().filter(|all| all.borrow().len() < MAX_READINGS)
        {
            let reading = reading();
            readings.borrow_mut().push(reading);
        }
    }
}

/// `None` if it has failed, which is reported.
pub fn evaluate(sim: &mut Sim, expression: &Expression, context: &RuleContext) -> Option<Value> {
    let content = sim.content.clone();
    let interpreter = content.rulebook.interpreter.as_ref()?;
    if sim.state.rules.stopped.contains(&expression.hash()) {
        return None;
    }
    let shared = MAX_TICK_OPERATIONS.saturating_sub(sim.report.rules.operations);
    let allowed = MAX_OPERATIONS.min(FREE_OPERATIONS + shared);
    sim.report.rules.nesting += SCRIPT_NESTING;
    let evaluation = Evaluation {
        context,
        may_act: expression.purpose() == Purpose::Action,
        fuel: Cell::new(allowed.into()),
        random: sim.next_random(context).into(),
        readings: sim.report.rules.readings.take().map(RefCell::new),
        access: Access::Write(RefCell::new(sim)),
    };
    let result = interpreter.evaluate(expression, &evaluation);
    let Evaluation { fuel, readings, .. } = evaluation;
    let (report, used) = (&mut sim.report.rules, (i64::from(allowed) - fuel.get()) as u32);
    report.nesting -= SCRIPT_NESTING;
    report.operations = report.operations.saturating_add(used.saturating_sub(FREE_OPERATIONS));
    report.readings = readings.map(RefCell::into_inner);
    let failure = match result {
        Ok(value) => return Some(value),
        Err(failure) => failure,
    };
    // One that only ran out of what others had left gets another turn.
    if failure.has_run_away && allowed == MAX_OPERATIONS {
        sim.state.rules.stopped.push(expression.hash());
    }
    sim.fail(failure.problem);
    None
}

pub fn is_true(sim: &mut Sim, condition: &Expression, context: &RuleContext) -> bool {
    let value = evaluate(sim, condition, context);
    sim.as_truth(condition, value)
}

fn truth(value: Value) -> Result<bool, &'static str> {
    match value {
        Value::Bool(truth) => Ok(truth),
        Value::Number(number) => Ok(number != 0.0),
        _ => Err("a condition must be true or false; compare this with something"),
    }
}

pub fn amount(sim: &mut Sim, amount: &Amount, context: &RuleContext) -> Option<f32> {
    match amount {
        Amount::Constant(number) => Some(*number),
        Amount::Expression(expression) => {
            let value = evaluate(sim, expression, context);
            sim.as_number(expression, value)
        }
    }
}

impl Sim {
    /// A generator that no other rule of this tick gets.
    pub(super) fn next_random(&mut self, context: &RuleContext) -> fastrand::Rng {
        self.report.rules.evaluations = self.report.rules.evaluations.wrapping_add(1);
        self.random_for(context, self.report.rules.evaluations.into())
    }

    fn random_for(&self, context: &RuleContext, key: u64) -> fastrand::Rng {
        let seed = self.state.random(context.subject, "rules").get_seed();
        fastrand::Rng::with_seed(xxh3_64([seed, key].map(u64::to_le_bytes).as_flattened()))
    }

    /// Evaluates an expression that only reads the fight. It gives the same result throughout a tick.
    fn peek(&self, expression: &Expression, context: &RuleContext) -> Option<Value> {
        self.try_peek(expression, context).map_err(|failure| self.fail(failure.problem)).ok()
    }

    fn try_peek(
        &self,
        expression: &Expression,
        context: &RuleContext,
    ) -> Result<Value, Box<Failure>> {
        let evaluation = Evaluation {
            access: Access::Read(self),
            context,
            may_act: false,
            fuel: Cell::new(MAX_READING_OPERATIONS.into()),
            random: self.random_for(context, expression.hash()).into(),
            readings: None,
        };
        let interpreter = self.content.rulebook.interpreter.as_ref();
        interpreter.map_or(Ok(Value::Nothing), |it| it.evaluate(expression, &evaluation))
    }

    /// As [`Self::amount_of`], but one that runs away is added to `stopped`, and is not tried again.
    pub(super) fn modifier_amount(
        &self,
        amount: &Amount,
        context: &RuleContext,
        stopped: &RefCell<Vec<u64>>,
    ) -> Option<f32> {
        let Amount::Expression(expression) = amount else { return self.amount_of(amount, context) };
        // A rule has more operations, so the same text may still run there.
        let key = !expression.hash();
        if stopped.borrow().contains(&key) {
            return None;
        }
        let value = self.try_peek(expression, context).map_err(|failure| {
            stopped.borrow_mut().extend(failure.has_run_away.then_some(key));
            self.fail(failure.problem);
        });
        self.as_number(expression, value.ok())
    }

    /// Whether a condition is true of a fighter, and each value that it read. It leaves no trace in
    /// the fight, even if it fails.
    pub fn explain(
        &self,
        condition: &Expression,
        fighter: FighterId,
    ) -> Result<(bool, Vec<String>), String> {
        let context = &self.context_from_outside(fighter);
        let evaluation = Evaluation {
            access: Access::Read(self),
            context,
            may_act: false,
            fuel: Cell::new(MAX_OPERATIONS.into()),
            random: self.random_for(context, condition.hash()).into(),
            readings: Some(RefCell::default()),
        };
        let Some(interpreter) = &self.content.rulebook.interpreter else {
            return Err("this is from another load of the game".into());
        };
        let value = interpreter
            .evaluate(condition, &evaluation)
            .map_err(|failure| failure.problem.message)?;
        Ok((truth(value)?, evaluation.readings.unwrap_or_default().into_inner()))
    }

    /// Whether a condition is true, or there is none.
    #[inline]
    pub fn holds(&self, condition: Option<&Expression>, context: &RuleContext) -> bool {
        condition.is_none_or(|condition| self.as_truth(condition, self.peek(condition, context)))
    }

    /// `None` if it has failed.
    pub fn amount_of(&self, amount: &Amount, context: &RuleContext) -> Option<f32> {
        match amount {
            Amount::Constant(number) => Some(*number),
            Amount::Expression(expression) => {
                self.as_number(expression, self.peek(expression, context))
            }
        }
    }

    /// What a cost comes to now.
    pub fn quote(&self, cost: &Cost, context: &RuleContext) -> Option<Payment> {
        let amounts = cost.0.iter().map(|(id, each)| Some((*id, self.amount_of(each, context)?)));
        Some(self.discounted(context.subject, amounts.collect::<Option<_>>()?))
    }

    fn as_truth(&self, condition: &Expression, value: Option<Value>) -> bool {
        let truth = value.map_or(Ok(false), truth);
        truth.map_err(|message| self.fail(condition.problem(message.into()))).unwrap_or(false)
    }

    fn as_number(&self, expression: &Expression, value: Option<Value>) -> Option<f32> {
        let Value::Number(number) = value? else {
            self.fail(expression.problem("an amount must be a number".into()));
            return None;
        };
        Some((number as f32).clamp(-MAX_COUNT, MAX_COUNT))
    }
}
