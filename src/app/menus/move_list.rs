//! The move list. It shows the moves that the player has unlocked, with the player's bindings.

use super::{Menu, MenuContext, RowAction};
use crate::content::Id;
use crate::content::character::Moveset;
use crate::content::input::{Buttons, InputPattern, InputPriority};
use crate::content::menus::label_from_name;
use crate::content::moves::{Move, MoveRequirement};
use crate::math::time::TICK_SECONDS;
use crate::sim::{FighterRef, RuleContext};
use crate::ui::ControlScheme;
use crate::ui::menu::{InputToken, PageLayout, Row, RowValue};

/// A move, and the inputs that lead to it from idle. The first input starts `opener`.
struct ComboRoute<'a> {
    id: Id<Move>,
    definition: &'a Move,
    opener: &'a Move,
    inputs: Vec<&'a InputPattern>,
}

struct MoveListBuilder<'a> {
    context: &'a MenuContext<'a>,
    controls: ControlScheme<'a>,
}

pub fn menu(context: &MenuContext, tab: usize) -> Menu {
    let (bindings, fighters) = (context.bindings(), context.sim.fighters());
    let controls = ControlScheme { bindings: &bindings, is_on_pad: context.is_on_pad };
    let builder = MoveListBuilder { context, controls };
    let mut tabs =
        fighters.get(context.fighter()).map(|player| builder.tabs(&player)).unwrap_or_default();
    tabs.retain(|(_, rows)| !rows.is_empty());
    let mut menu = Menu::new(PageLayout::Table, &context.text().moves);
    menu.page.tabs = tabs.iter().map(|(title, _)| title.clone()).collect();
    for row in tabs.into_iter().nth(tab).into_iter().flat_map(|(_, rows)| rows) {
        menu.add(row, RowAction::Nothing);
    }
    menu
}

impl MoveListBuilder<'_> {
    fn tabs(&self, player: &FighterRef) -> Vec<(String, Vec<Row>)> {
        let text = self.context.text();
        let rows = |moveset: &Moveset, is_wanted: &dyn Fn(Id<Move>, &Move) -> bool| -> Vec<Row> {
            let routes = routes(moveset, self.controls.bindings.double_tap_dodge).into_iter();
            let wanted = routes.filter(|route| is_wanted(route.id, route.definition));
            wanted
                .filter(|route| !player.identity.is_locked_out_of(route.id, route.definition))
                .map(|route| self.row(&route))
                .collect()
        };
        let is_shared =
            |id| player.character.movesets().all(|moveset| moveset.moves.get(id).is_some());
        let mut basics = self.basic_control_rows();
        basics.extend(rows(player.moveset, &|id, definition| {
            !definition.is_attack() && is_shared(id)
        }));
        let mut tabs = vec![(text.basics.clone(), basics)];
        for moveset in player.character.movesets() {
            if moveset.weapon.is_none_or(|id| !player.identity.locked.contains(&id.cast())) {
                let title = if moveset.title.is_empty() {
                    &text.attacks
                } else {
                    self.context.tr(&moveset.title)
                };
                let attacks = rows(moveset, &|_, definition| {
                    definition.is_attack() && definition.skill.is_none()
                });
                tabs.push((title.into(), attacks));
            }
        }
        tabs.push((
            text.skills.clone(),
            rows(player.moveset, &|_, definition| definition.skill.is_some()),
        ));
        tabs
    }

    /// Rows for the controls that start no move: walking and targeting.
    fn basic_control_rows(&self) -> Vec<Row> {
        let text = self.context.text();
        let directions = [Buttons::FORWARD, Buttons::LEFT, Buttons::BACKWARD, Buttons::RIGHT];
        let rows = [
            (&text.walk, directions.into()),
            (&text.lock_on, vec![Buttons::LOCK_ON]),
            (&text.change_target, (Buttons::TARGETING - Buttons::LOCK_ON).each().collect()),
        ];
        let row = |(label, buttons): (&String, Vec<Buttons>)| {
            let caps = buttons.into_iter().map(|button| self.keycap(button));
            Row::new(label).with_value(RowValue::Input(caps.collect()))
        };
        rows.map(row).into()
    }

    fn row(&self, ComboRoute { id, definition, opener, inputs }: &ComboRoute) -> Row {
        let (content, text) = (self.context.content(), self.context.text());
        let (caption, skill) = (content.menus.moves.get(content.name(*id)), &definition.skill);
        let title = caption.and_then(|caption| caption.title.clone());
        let title = title.or(skill.as_ref().map(|skill| skill.title.clone()));
        let mut tokens = match opener.when {
            MoveRequirement::Air => vec![InputToken::Word(text.in_air.clone())],
            MoveRequirement::Riposte => vec![InputToken::Word(text.riposte.clone())],
            MoveRequirement::Ground | MoveRequirement::Anywhere => Vec::new(),
        };
        let steps: Vec<_> = inputs.iter().flat_map(|input| self.steps(input)).collect();
        tokens.extend(steps.join(&InputToken::Separator));
        let mana = skill.as_ref().map_or(0.0, |skill| skill.mana);
        let costs = [(definition.cost, &text.stamina), (mana, &text.mana)].into_iter();
        let costs = costs.filter(|(cost, _)| *cost > 0.0);
        let costs = costs.map(|(cost, text)| text.replace("{}", &cost.to_string()));
        let wording = self.context.wording(self.controls.bindings);
        let context = RuleContext::of(wording.viewer, None);
        let payment = wording.sim.quote(&definition.other_costs, &context).unwrap_or_default();
        let costs =
            costs.chain(wording.prices(&payment).into_iter().map(|price| {
                text.cost.replace("{}", &format!("{} {}", price.amount, price.title))
            }));
        let about = caption
            .map(|caption| self.context.tr(&caption.about).to_owned())
            .into_iter()
            .chain(costs);
        let icon = skill.as_ref().and_then(|skill| skill.icon.clone());
        let title = title.unwrap_or_else(|| label_from_name(content.name(*id)));
        Row { icon, ..Row::new(self.context.tr(&title)) }
            .about(about.collect::<Vec<_>>().join(" ").trim())
            .with_value(RowValue::Input(tokens))
    }

    fn steps(&self, input: &InputPattern) -> Vec<Vec<InputToken>> {
        let text = self.context.text();
        let held = input.ideal_inputs().into_iter().filter(|(buttons, _)| !buttons.is_empty());
        let chord = |(buttons, _): (Buttons, u32)| {
            let caps: Vec<_> = buttons.each().map(|button| vec![self.keycap(button)]).collect();
            caps.join(&InputToken::Word("+".into()))
        };
        let mut steps: Vec<_> = held.map(chord).collect();
        if let Some(last) =
            steps.last_mut().filter(|_| input.priority == InputPriority::Hold || input.is_release())
        {
            last.insert(0, InputToken::Word(text.hold.clone()));
            let seconds = (input.hold_ticks() as f32 * TICK_SECONDS * 10.0).round() / 10.0;
            last.extend(
                (seconds > 0.0)
                    .then(|| InputToken::Word(text.seconds.replace("{}", &seconds.to_string()))),
            );
        }
        steps.extend(input.is_release().then(|| vec![InputToken::Word(text.release.clone())]));
        steps
    }

    /// An unbound button is shown by name, so that the player can find it in the settings.
    fn keycap(&self, button: Buttons) -> InputToken {
        let name = self.controls.bindings.names.describe(button);
        let unbound = || InputToken::Word(self.context.control(&name));
        self.controls.binding_for(button).cloned().map_or_else(unbound, InputToken::Icon)
    }
}

/// Every move that input can reach, each followed by the moves that it chains into. Single presses
/// come first and chains keep their written order, so a cycle of swings is shown as one button
/// pressed repeatedly.
fn routes(moveset: &Moveset, has_double_taps: bool) -> Vec<ComboRoute<'_>> {
    let opener = |(id, definition): (Id<Move>, _)| {
        let definition: &Move = definition;
        let is_enabled =
            |input: &&InputPattern| has_double_taps || input.priority != InputPriority::DoubleTap;
        let inputs = vec![definition.inputs.iter().find(is_enabled)?];
        Some(ComboRoute { id, definition, opener: definition, inputs })
    };
    let mut openers: Vec<_> = moveset.moves.iter().filter_map(opener).collect();
    openers.sort_by_key(|ComboRoute { definition, inputs, .. }| {
        let is_special =
            matches!(inputs[0].priority, InputPriority::Combo | InputPriority::DoubleTap);
        let is_chord = inputs[0].last_buttons().count() > 1;
        (definition.is_attack() && definition.skill.is_none()).then_some((
            definition.when != MoveRequirement::Ground,
            is_special,
            is_chord,
        ))
    });
    let mut found: Vec<ComboRoute> = Vec::new();
    // A move that one button starts is listed with that button, not as the end of a chain.
    let has_single_button_input = |definition: &Move| {
        definition.inputs.first().is_some_and(|input| input.last_buttons().count() == 1)
    };
    for opener in openers {
        let mut pending = vec![opener];
        while let Some(route) = pending.pop() {
            if found.iter().any(|earlier| earlier.id == route.id) {
                continue;
            }
            for (input, id) in route.definition.chain.iter().rev() {
                if let Some(definition) =
                    moveset.moves.get(*id).filter(|definition| !has_single_button_input(definition))
                {
                    let inputs = [&route.inputs[..], &[input]].concat();
                    pending.push(ComboRoute { id: *id, definition, opener: route.opener, inputs });
                }
            }
            found.push(route);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::storage::profile::Profile;
    use crate::sim::tests::lab::{DEMO, Lab};

    /// Returns the number of tabs, and each row of one tab as "label: controls".
    fn tab_rows(
        level: &str,
        tab: usize,
        profile: &Profile,
        is_on_pad: bool,
    ) -> (usize, Vec<String>) {
        let lab = Lab::new(DEMO.clone(), level);
        let page =
            menu(&MenuContext { sim: &lab.sim, profile, user: Default::default(), is_on_pad }, tab)
                .page;
        let word = |token: &InputToken| match token {
            InputToken::Icon(binding) => binding.to_notation(),
            InputToken::Word(word) => word.clone(),
            InputToken::Separator => ">".into(),
        };
        let line = |row: &Row| {
            let RowValue::Input(tokens) = &row.value else { panic!("{} has no input", row.label) };
            format!("{}: {}", row.label, tokens.iter().map(word).collect::<Vec<_>>().join(" "))
        };
        (page.tabs.len(), page.rows.iter().map(line).collect())
    }

    #[test]
    fn it_shows_chains_and_combos_in_the_players_own_controls() {
        let mut profile = Profile::default();
        profile.settings.controls.insert("primary".into(), vec!["p".into(), "pad_rt".into()]);
        let expected = [
            (false, "Overhead cut: p > p > p"),
            (false, "Air slash: c > c > w > p"),
            (true, "Thrust: pad_rt > pad_north"),
            (true, "Slam: hold pad_north 1 s > release"),
        ];
        for (is_on_pad, line) in expected {
            let (_, rows) = tab_rows("training", 1, &profile, is_on_pad);
            assert!(rows.iter().any(|row| row == line), "no {line} in {rows:#?}");
        }
    }

    #[test]
    fn it_leaves_out_weapons_and_skills_that_are_yet_to_be_found() {
        let tabs = |level| tab_rows(level, 0, &Profile::default(), false).0;
        assert_eq!(["training", "story"].map(tabs), [5, 2]);
    }
}
