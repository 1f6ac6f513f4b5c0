//! Carries out a scenario's `input`: its buttons, its actions and its answers to choices.

use crate::content::Content;
use crate::content::input::Buttons;
use crate::content::rulebook::ChoiceOption;
use crate::content::scenario::{Answer, Scenario, ScriptedInput};
use crate::sim::{AimOffset, ButtonEdge, Command, FighterId, Intent, Sim};

/// How an entry's actions or its answer have gone so far.
#[derive(Clone, Default)]
pub enum Progress {
    #[default]
    NotDue,
    /// There was nobody to act on, or nothing to answer. A repeat may do better.
    Waiting(String),
    Done,
    Failed(String),
}

/// Gives every other fighter its scripted intent for a tick, and returns the player's.
pub fn steer(sim: &mut Sim, scenario: &Scenario, tick: u32) -> Intent {
    let (player, double_taps) = (sim.first_player(), sim.content().bindings.double_tap_dodge);
    let views: Vec<_> = sim
        .fighters()
        .iter()
        .map(|fighter| (fighter.id, fighter.controls.intent.view, fighter.chest()))
        .collect();
    let mut players = Intent::default();
    for (id, view, chest) in views {
        let cues = scenario.inputs.iter();
        let cues = cues.filter(|cue| cue.fighter == id.serial && cue.action.is_some());
        if id != player && scenario.has_ai && cues.clone().next().is_none() {
            continue;
        }
        let idle =
            if id == player { sim.idle_intent(id) } else { Intent { view, ..Intent::default() } };
        let point = cues.clone().filter_map(|cue| cue.aim(tick)).next_back();
        let aim = point.map(|point| AimOffset::new(point - chest)).or(idle.aim);
        let intent = Intent { view: idle.view, aim, double_taps, ..scripted(cues, tick) };
        match id == player {
            true => players = intent,
            false => sim.override_intent(id, intent),
        }
    }
    players
}

fn scripted<'a>(mut cues: impl Iterator<Item = &'a ScriptedInput> + Clone, tick: u32) -> Intent {
    let held = |tick| cues.clone().fold(Buttons::NONE, |all, cue| all | cue.held(tick));
    let (before, now) = (held(tick - 1), held(tick));
    let edges = (before - now)
        .each()
        .map(ButtonEdge::Up)
        .chain((now - before).each().map(ButtonEdge::Down));
    let request = cues.find_map(|cue| cue.request(tick));
    let mut intent = Intent { edges: edges.collect(), request, ..Intent::default() };
    intent.steer_by(now);
    intent
}

/// Does the actions and gives the answers that are due on the tick that is starting.
pub fn act(sim: &mut Sim, scenario: &Scenario, progress: &mut [Progress]) {
    let tick = sim.tick();
    for (cue, progress) in scenario.inputs.iter().zip(progress) {
        if cue.starts_on(tick) && (cue.block.is_some() || cue.answer.is_some()) {
            match (carry_out(sim, cue), &*progress) {
                (_, Progress::Failed(_)) | (Progress::Waiting(_), Progress::Done) => {}
                (latest, _) => *progress = latest,
            }
        }
    }
}

fn carry_out(sim: &mut Sim, cue: &ScriptedInput) -> Progress {
    let (serial, tick) = (cue.fighter, sim.tick());
    let Some(fighter) = find(sim, serial) else {
        return Progress::Waiting(format!("fighter {serial} was not there on tick {tick}"));
    };
    if let Some(block) = &cue.block {
        sim.perform(block, fighter);
    }
    let Some(answer) = &cue.answer else { return Progress::Done };
    let Some(offer) = sim.offer(fighter) else {
        return Progress::Waiting(format!("no choice was open on tick {tick}"));
    };
    let content = sim.content();
    let found = match answer {
        Answer::Leave => None,
        Answer::Numbered(number) => offer.options.get(usize::from(number.get()) - 1),
        Answer::Named(name) => offer
            .options
            .iter()
            .find(|shown| names(shown.option, content).any(|known| known == name)),
    };
    let option = match (answer, found) {
        (Answer::Leave, _) if offer.can_leave => Ok(None),
        (Answer::Leave, _) => Err("could not be left".into()),
        (_, Some(shown)) if shown.can_pay => Ok(Some(shown.index)),
        (_, Some(_)) => Err(format!("had this option, but fighter {serial} could not pay for it")),
        (_, None) if offer.options.is_empty() => Err("had no options; use `leave`".into()),
        (_, None) => {
            let shown =
                offer.options.iter().filter_map(|shown| names(shown.option, content).next());
            Err(format!("offered only `{}`", shown.collect::<Vec<_>>().join("`, `")))
        }
    };
    // A misspelt option would be refused too.
    let exists = match answer {
        Answer::Named(name) => {
            offer.choice.options.iter().flat_map(|it| names(it, content)).any(|known| known == name)
        }
        Answer::Numbered(number) => usize::from(number.get()) <= offer.choice.options.len(),
        Answer::Leave => true,
    };
    let reason = match (option, cue.is_refused) {
        (Ok(option), false) => {
            sim.execute(Command::Choose { fighter: serial, option });
            return Progress::Done;
        }
        (Ok(_), true) => "would have taken this answer".to_owned(),
        (Err(_), true) if exists => return Progress::Done,
        (Err(_), true) => "has no such option, shown or hidden".to_owned(),
        (Err(reason), false) => reason,
    };
    Progress::Failed(format!("on tick {tick}, `{}` {reason}", content.name(offer.id)))
}

/// What `choose` can call an option: its text, and its item's name and title.
fn names<'a>(option: &'a ChoiceOption, content: &'a Content) -> impl Iterator<Item = &'a str> {
    let item = option.item;
    let title = item.and_then(|id| content.rulebook.items.get(id)).map(|item| &*item.title);
    let names = [Some(&*option.text), item.map(|id| content.name(id)), title];
    names.into_iter().flatten().filter(|name| !name.is_empty())
}

pub fn find(sim: &Sim, serial: u32) -> Option<FighterId> {
    sim.fighters().iter().map(|fighter| fighter.id).find(|id| id.serial == serial)
}
