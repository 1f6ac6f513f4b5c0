//! The script language, and what it cannot do.

use super::{Lab, game};
use crate::content::Names;
use crate::content::rulebook::NoticeKind;
use crate::content::scripting::api::{
    EventField, FUNCTIONS, FighterField, GameField, HitField, PURE_FUNCTIONS,
};

/// Runs `main` on every tick.
fn running(script: &str) -> super::Game {
    let rules = "counters = { n = { min = -999 }, ticks = 0 }\nrules = [{ every = 0.01, run = 'main' }, { every = 0.01, add.ticks = 1 }]";
    game(&[
        ("rules/a", rules),
        ("scripts/a", script),
        ("statuses/s", "stacks = 9"),
        ("items/key", "max = 9"),
    ])
}

fn first_failure(script: &str) -> (Lab, String) {
    let mut lab = running(script).start();
    let failure = lab.run(3).failures().pop().unwrap_or_else(|| panic!("{script} did not fail"));
    (lab, failure)
}

#[test]
fn expressions_have_one_kind_of_number() {
    let cases = [
        ("3 / 2", 1.5),
        ("[10, 20, 30][0.5 * 4] + [1, 2][health_fraction / 2 + 0.5] + [3, 4][2.5 % 1.5]", 36.0),
        ("{ let i = 0; i += 0.5; i *= 4; i -= 1.0; [5, 6][i] }", 6.0),
        ("first([7, 8]) + first([1, 2, 3], 2).len + first(foes_within(0)).health", 9.0),
        ("(fighters_near(self, 9).filter(|f| f.hostile).len)", 1.0),
        ("{ let l = [0.6, 0.4, 2, 0.5]; l.sort(|a, b| a - b); l[0] * 10 + l[3] }", 6.0),
        ("{ let l = [1, 3, 2.5]; l.sort(|a, b| a > b); l[1] }", 2.5),
        (
            "{ let l = [3, 0.5, 2]; l.sort(); let t = ['b', 'a']; t.sort(); l[0] + t.index_of('b') }",
            1.5,
        ),
        ("2 ** 0.5 * 2 ** 0.5", 2.0),
        ("[10, 20, 30][4 / 2] + [1, 2][floor(0.7)]", 31.0),
        ("{ let sum = 0; for i in 0..self.health / 250 { sum += i + 0.5 } sum }", 8.0),
        ("if `${health}` == '1000' && 'a' == \"a\" { 1 } else { 0 }", 1.0),
        ("clamp(lerp(0, 10, 0.5), 0, 4) + min(1, 0.5) + max(2, 3) + abs(-1)", 8.5),
        ("round(sin(30) * 10) + atan2(1, 1)", 50.0),
        ("(towards(90, 2) + point(1, 0, 0) * 3).x", 5.0),
        ("foes_within(5).filter(|f| f.health > 0).len + tagged('foe')[0].distance", 2.0),
        ("#{ cost: 4 }.cost + SIZES[1] + double(2)", 15.0),
        ("switch self.health { 1000 => 1, _ => 2 }", 1.0),
        ("other.health + other.distance_to(self) / 1000000", 1.0),
    ];
    let functions: String = cases
        .iter()
        .enumerate()
        .map(|(index, (text, _))| format!("fn case{index}() {{ {text} }}\n"))
        .collect();
    let calls: Vec<String> =
        (0..cases.len()).map(|index| format!("{index} => case{index}()")).collect();
    let script = format!(
        "const SIZES = [3, 7];\nfn double(x) {{ x * 2 }}\n{functions}fn main() {{ self.n = switch ticks {{ {}, _ => 0 }} }}",
        calls.join(", ")
    );
    let mut lab = running(&script).start();
    for (text, expected) in cases {
        let found = lab.run(1).count(0, "n");
        assert!((found - expected).abs() < 1e-3, "{text} gave {found}: {:?}", lab.failures());
    }
}

#[test]
fn a_script_sees_its_own_changes_at_once() {
    let script = r#"fn main() {
        if ticks > 0 { return }
        for i in 0..3 {
            let husk = spawn("foe", point(5 + i, 0, 5));
            husk.add_status("s", i + 1);
            give(husk, "key");
            game.n += husk.stacks("s") + husk.key;
        }
        say(`${n} and {n}`, "main()");
    }"#;
    let mut lab = running(script).start();
    assert_eq!(lab.run(2).count(0, "n"), 9.0, "{:?}", lab.failures());
    let speech = lab.sim.notice(NoticeKind::Speech).unwrap().item;
    assert_eq!(
        (lab.sim.fill_in(&speech.text, lab.id_of(0)), &*speech.detail),
        ("9 and 9".into(), "main()")
    );
}

#[test]
fn a_runaway_script_is_stopped_at_its_line_and_the_game_plays_on() {
    let nested =
        "let a = []; for i in 0..200 { a.push(0) } loop { a[random_int(0, 199)] = [a[0], a[1]] }";
    for (body, message) in [
        ("loop { self.n += 1 }", "too long"),
        ("if n < 1 { main() }", "too deeply"),
        ("let s = 'ab'; loop { s += s }", "too large"),
        ("let a = [1]; loop { a += a }", "too large"),
        ("let a = []; loop { a = [a, a] }", "too large"),
        ("let m = #{}; let i = 0; loop { i += 1; m[`${i}`] = i }", "too l"),
        ("let a = []; for i in 0..250 { a.push(i) } loop { a.sort(); a.reverse() }", "too long"),
        (nested, "too l"),
        ("loop { spawn('foe', point(9, 0, 9)) }", "too long"),
        ("self.n = 1 / (ticks - ticks)", "division by zero"),
        ("let name = 'z' + 'z'; add_status(name)", "no status `zz`"),
        ("[1][5]", "out of bounds"),
        ("[1][1 / 2]", "use `floor`"),
        ("let f = self; damage(f)", "`damage` also needs an amount"),
        ("teleport(point(1e30, 0, 0))", "from the origin"),
        ("throw 'oops'", "oops"),
        ("9223372036854775807 + 1", "overflow"),
    ] {
        let (lab, failure) = first_failure(&format!("// One line.\nfn main() {{\n{body}\n}}"));
        assert!(
            failure.starts_with("data/scripts/a.rhai:3: ") && failure.contains(message),
            "{body}: {failure}"
        );
        assert_eq!(lab.count(0, "ticks"), 3.0, "{body}");
    }
    // With no variable to stop at, it is the function's line.
    for body in ["loop { try { loop {} } catch {} }", "main()"] {
        let (_, failure) = first_failure(&format!("// One line.\nfn main() {{\n{body}\n}}"));
        assert!(failure.starts_with("data/scripts/a.rhai:2: "), "{failure}");
    }
    let (mut lab, _) = first_failure("fn main() { loop { self.n += 1 } }");
    let stopped_at = lab.count(0, "n");
    assert_eq!(lab.run(5).count(0, "n"), stopped_at);
    assert_eq!(lab.reload(&running("fn main() { self.n = 7 }")).run(1).count(0, "n"), 7.0);
}

#[test]
fn a_script_cannot_reach_a_file_the_clock_or_its_own_text() {
    for body in [
        "import \"std\" as s",
        "timestamp()",
        "sleep(100)",
        "eval(\"1\")",
        "Fn(\"sleep\").call(100)",
        "open_file(\"a\")",
        "blob(100000000)",
        "[].pad(200, 0)",
        "exp(1.5)",
        "loop { break sleep(9) }",
    ] {
        let loaded = running(&format!("fn main() {{\n{body}\n}}")).try_load(Names::default());
        let problem = loaded.problems.first().unwrap_or_else(|| panic!("{body} loaded"));
        assert!(
            loaded.content.is_none() && problem.to_string().contains("data/scripts/a.rhai:2:"),
            "{problem}"
        );
    }
}

#[test]
fn a_condition_cannot_change_the_fight() {
    let rules = "counters.n = 0\nrules = [{ every = 0.01, if = 'sly()', add.n = 5 }]";
    let mut lab =
        game(&[("rules/a", rules), ("scripts/a", "fn sly() { add('n', 1); true }")]).start();
    assert!(
        lab.run(2).failures()[0].contains("cannot change the fight") && lab.count(0, "n") == 0.0
    );
}

#[test]
fn items_that_use_one_another_do_not_overflow_the_stack() {
    let item = "consumed = false\nuse.run = 'deep(12)'";
    let script =
        "fn deep(n) { if n > 0 { deep(n - 1) } else { use_item('key'); use_item('key') } }";
    let hero = "items.key = 1\nrules = [{ after = 0, use_item = 'key' }]";
    let mut lab =
        game(&[("items/key", item), ("scripts/a", script), ("characters/hero", hero)]).start();
    assert!((2..100).contains(&lab.run(2).ticks_of("item_used").len()));
}

const EVERYTHING: &str = r#"const STEP = 30;
fn ring(count) { for i in 0..count { launch("dart", self, self.position + towards(i * STEP, 5)) } }
fn main() {
    let foes = foes_within(9).filter(|f| f.alive);
    for foe in shuffled(foes) { if chance(0.5) { foe.add_status("s", 2, 0.5) } else { damage(foe, random(1, 5), "fire") } }
    let table = #{ low: 1, high: [2, 3] };
    let i = 0;
    while i < table.high[1] { i += 1; self.n -= pow(i, 2) % 3 }
    switch ticks % 3 { 0 => ring(4), 1 => knock_back(pick(players), 3, point(1, 0, 1)), _ => teleport(ahead(1, 45), 90) }
    let made = spawn("foe", self.foe, "neutral"); give(made, "key", 2); leap(made, 4); despawn(made);
    banner(`Tick ${ticks}`, "{key}"); signal("tick", time); heal(0.1); checkpoint();
}"#;

#[test]
fn a_damaged_script_is_refused_or_stopped_but_never_crashes() {
    let game = running(EVERYTHING);
    game.write("data/projectiles/dart.toml", "straight.speed = 9");
    assert_eq!(game.start().run(6).failures(), [""; 0]);
    let tokens: Vec<&str> = EVERYTHING
        .split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .collect();
    let hostile = [
        "1e308 ",
        "-1 ",
        "0 ",
        "9999999999 ",
        "other ",
        "hit ",
        "() ",
        "[] ",
        "'' ",
        "loop ",
        "\0",
        "é",
    ];
    let mut loaded = 0;
    for seed in 0..300 {
        let (mut random, mut script) = (fastrand::Rng::with_seed(seed), tokens.clone());
        let at = random.usize(..script.len());
        let is_value = |token: &&str| token.starts_with(|letter: char| letter.is_ascii_digit());
        let numbers: Vec<usize> =
            (0..script.len()).filter(|&index| is_value(&script[index])).collect();
        let swapped;
        match random.u8(..4) {
            0 => drop(script.remove(at)),
            1 => script[at] = random.choice(&tokens).unwrap(),
            _ => {
                let at = *random.choice(&numbers).unwrap();
                let rest = script[at].trim_start_matches(|letter: char| letter.is_ascii_digit());
                swapped = format!("{}{rest}", random.choice(hostile).unwrap());
                script[at] = &swapped;
            }
        }
        game.write("data/scripts/a.rhai", script.concat());
        if let Some(content) = game.try_load(Names::default()).content {
            let mut lab = Lab::new(content.into(), "room");
            lab.run(6);
            assert!(
                lab.sim.fighters().iter().all(|fighter| fighter.body.now.position.is_finite()),
                "seed {seed}"
            );
            loaded += 1;
        }
    }
    assert!(loaded > 100, "{loaded}");
}

#[test]
fn the_manual_lists_every_field_and_function() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scripts.md")).unwrap();
    let fields = (FighterField::ALL.iter().map(|field| field.0))
        .chain(HitField::ALL.iter().map(|field| field.0))
        .chain(EventField::ALL.iter().map(|field| field.0))
        .chain(GameField::ALL.iter().map(|field| field.0));
    let functions = FUNCTIONS
        .iter()
        .map(|function| function.name)
        .chain(PURE_FUNCTIONS.iter().map(|function| function.0));
    let missing = fields.chain(functions).filter(|name| {
        !manual.contains(&format!("`{name}`")) && !manual.contains(&format!("`{name}("))
    });
    assert_eq!(missing.collect::<Vec<_>>(), [""; 0]);

    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md")).unwrap();
    let events = crate::content::rulebook::Trigger::KEYS
        .iter()
        .filter(|key| !manual.contains(&format!("`{key}`")));
    assert_eq!(events.collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn hostile_means_hostile_to_self_and_a_bare_one_asks_about_other() {
    let hero = "counters.n = 0
        rules = [{ on = 'hit_dealt', if = 'hostile', target = 'fighters_near(self, 9).filter(|f| f.hostile)', damage = 1 }]";
    assert_eq!(game(&[("characters/hero", hero)]).start().cut().victims(), [1, 1]);
}

#[test]
fn a_modifier_that_runs_away_is_stopped_until_a_reload() {
    let game = game(&[
        ("characters/hero", "status.modifiers.walk_speed.multiply = 'speed_now()'"),
        ("scripts/a", "fn speed_now() { loop { health; } }"),
    ]);
    let mut lab = game.start();
    let speed = |lab: &Lab| lab.with_fighter(0, |hero| hero.identity.traits.walk_speed);
    assert_eq!((lab.run(9).ticks_of("rule_failed").len(), speed(&lab)), (1, 1.0));
    game.write("data/scripts/a.rhai", "fn speed_now() { 2 }");
    assert_eq!(speed(lab.reload(&game).run(1)), 2.0);
}
