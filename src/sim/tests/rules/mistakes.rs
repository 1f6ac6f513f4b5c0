//! Mistakes in rules and scripts are reported at load, with their line and a remedy.

use super::game;
use crate::content::Names;

const DECLARED: [(&str, &str); 3] = [
    ("rules/base", "counters.flasks = 3\nstats.strength = 1\ndamage_types = ['holy']"),
    ("statuses/burning", "tags = ['ailment']"),
    ("items/ring", "slot = 'finger'"),
];

/// The mistake is on the last line of `text`.
#[track_caller]
fn assert_reported(path: &str, text: &str, message: &str) {
    let game = game(&[&DECLARED[..], &[(path, text)]].concat());
    let file = format!("data/{path}.{}", if path.starts_with("scripts") { "rhai" } else { "toml" });
    let place = format!("{file}:{}:", game.read(&file).lines().count());
    let loaded = game.try_load(Names::default());
    let problems: Vec<String> = loaded.problems.iter().map(ToString::to_string).collect();
    let is_right = |problem: &String| problem.contains(&place) && problem.contains(message);
    assert!(
        loaded.content.is_none() && problems.len() == 1 && is_right(&problems[0]),
        "{text}\n{}",
        problems.join("\n")
    );
}

#[test]
fn a_misspelt_name_in_a_rule_is_reported() {
    for (line, message) in [
        ("add.flask = 1", "did you mean `flasks`?"),
        ("run = 'damage(other)'", "`damage` also needs an amount"),
        ("run = 'add_status(it)'", "also needs the name of the status"),
        ("add.flasks = 'if self.hostile { 1 } else { 0 }'", "write `other.hostile`"),
        ("remove_pickups = 'coin'", "no pickup `coin`"),
        ("cost = { falsks = 1 }", "did you mean `flasks`?"),
        ("add_status = 'burnign'", "did you mean `burning`?"),
        ("remove_status = ['ailmnet']", "did you mean `ailment`?"),
        ("give = { rign = 2 }", "did you mean `ring`?"),
        ("start_move = 'cutt'", "did you mean `cut`?"),
        ("of = 'cutt'", "did you mean `cut`?"),
        ("for = 'playr'", "did you mean `player`?"),
        ("damage.type = 'holly'", "did you mean `holy`?"),
        ("spawn = { character = 'foe', marker = 'pit' }", "no marker `pit`"),
        ("offer = 'shop'", "no choice `shop`"),
        ("open = 'door'", "no gate or mover `door`"),
        ("say = 'You have {flask}.'", "did you mean `flasks`?"),
        ("add_staus = 'burning'", "did you mean `add_status`?"),
        ("do = [{ hael = 1 }]", "did you mean `heal`?"),
        ("heal = 40", "from 0 to 1"),
        ("run = 'heal(self, 40)'", "from 0 to 1"),
        ("run = \"damage(health / 2, 'firre')\"", "did you mean `fire`?"),
        ("banner = 'You have {flask}.'", "did you mean `flasks`?"),
        ("one_of = [{ if = 'alive', heal = 1, else.leap = 1 }]", "has no `else`"),
        ("multiply = 2", "before it lands"),
        ("weight = 2", "is for the entries of"),
        ("else.heal = 1", "can never happen"),
    ] {
        assert_reported(
            "rules/a",
            &format!("[[rules]]\non = 'hit_dealt'\nfill = 'mana'\n{line}"),
            message,
        );
    }
    assert_reported("rules/a", "[[rules]]\nheal = 1\non = 'kil'", "did you mean `kill`?");
    assert_reported("rules/a", "[[rules]]\nheal = 1\non = 'signal'\nof = 'boom'", "no signal");
    assert_reported("rules/a", "rules = [{ heal = 1 }]", "nothing sets this rule off");
}

#[test]
fn a_misspelt_name_in_an_expression_or_a_script_is_reported() {
    for (source, message) in [
        ("flask > 0", "did you mean `flasks`?"),
        ("self.strenght > 0", "did you mean `strength`?"),
        ("other.foe.helth > 0", "did you mean `health`?"),
        ("hit.from_behnd", "did you mean `from_behind`?"),
        ("hit.health > 0", "no field `health`"),
        ("has_staus('burning')", "did you mean `has_status`?"),
        ("other.has_status('burnin')", "did you mean `burning`?"),
        ("has_item(other, 'rng')", "did you mean `ring`?"),
        ("self.move == 'cutt'", "did you mean `cut`?"),
        ("hit.type != 'fier'", "did you mean `fire`?"),
        ("chance()", "takes 1 values, not 0"),
        ("flasks && alive", "compare it"),
        ("(alive and alert)", "write `&&`"),
    ] {
        assert_reported(
            "rules/a",
            &format!("[[rules]]\non = 'hit'\nheal = 1\nif = \"{source}\""),
            message,
        );
        assert_reported(
            "scripts/a",
            &format!("fn test() {{\n  let x = 1;\n  if false {{ {source} }} }}"),
            message,
        );
    }
    assert_reported(
        "rules/a",
        "[[rules]]\non = 'land'\nheal = 1\nif = 'hit.melee'",
        "there is no `hit` here",
    );
    assert_reported(
        "rules/a",
        "[[rules]]\non = 'land'\nheal = 1\nif = 'heal(1)'",
        "call it from `run`",
    );
    assert_reported(
        "rules/a",
        "[[rules]]\non = 'land'\nheal = 1\nif = 'flasks = 0'",
        "compare with `==`",
    );
    assert_reported("rules/a", "[[rules]]\non = 'land'\nrun = 'patern'", "no function `patern`");
    assert_reported(
        "rules/a",
        "[[rules]]\non = 'land'\nrun = '''\nheal(1);\ngive('rng')'''",
        "did you mean `ring`?",
    );
    assert_reported("scripts/a", "fn a() {}\nlet kept = 1;", "keeps no state");
    assert_reported("scripts/a", "fn a() {\nflasks += 1 }", "say whose");
    assert_reported("scripts/a", "fn a() {\nself.speed = 1 }", "can only be read");
}

#[test]
fn a_mistake_in_a_declaration_is_reported() {
    for (path, text, message) in [
        ("statuses/s", "modifiers.damage_delt.multiply = 2", "did you mean `damage_dealt`?"),
        ("statuses/s", "modifiers.max_flask.add = 2", "did you mean `max_flasks`?"),
        ("statuses/s", "grants = 'cutt'", "did you mean `cut`?"),
        ("characters/hero", "resist.holly = 1", "did you mean `holy`?"),
        ("characters/hero", "items.rng = 1", "did you mean `ring`?"),
        ("characters/hero", "counters.speed = 1", "already means something else"),
        ("characters/hero", "counters.ring = 1", "already means something else"),
        ("characters/hero", "counters.air-jumps = 1", "could not name"),
        ("characters/hero", "counters.rage = { start = 9, max = 3 }", "outside the bounds"),
        (
            "characters/hero",
            "[moves.a]\nclip = 'still'\ninput = 'jump'\ncost.flask = 1",
            "did you mean `flasks`?",
        ),
        ("levels/room", "things.a = { open = 'door' }", "no gate or mover `door`"),
    ] {
        assert_reported(path, text, message);
    }
}

#[test]
fn a_mistake_in_a_characters_variable_or_hud_part_is_reported() {
    for (line, message) in [
        ("variables.mark = { fighter = true, text = '' }", "give it one of"),
        ("variables.mark = { fighter = true, owner = 'game' }", "`owner` is for"),
        ("variables.flasks = { text = '' }", "already means"),
        ("hud = [{ name = 'stamina', remove = true }]", "cannot change another"),
        ("hud = [{ of = 'flaks' }]", "did you mean `flasks`?"),
    ] {
        assert_reported("characters/foe", line, message);
    }
}
