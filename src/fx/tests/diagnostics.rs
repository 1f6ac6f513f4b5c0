//! What the compiler accepts, what it refuses, and what it says.

use super::{EffectFixture, play};
use crate::content::fx::Scripts;
use crate::content::{Files, Problem, Severity};

fn problems_of(shorthand: &str) -> Vec<Problem> {
    std::mem::take(&mut EffectFixture::new().save("a.fx", shorthand).problems)
}

fn text(text: &str) -> EffectFixture {
    let mut fixture = EffectFixture::new();
    fixture.write("data/fx/a.fx", text);
    fixture.load(&Files::Folder(fixture.folder.path().into()));
    fixture
}

#[track_caller]
fn assert_says(problems: &[Problem], severity: Severity, line: usize, words: &str) {
    let [problem] = problems else { panic!("{words}: {problems:#?}") };
    assert!(problem.message.contains(words), "{problem}");
    assert_eq!(
        (problem.severity, problem.location.as_ref().unwrap().line),
        (severity, line),
        "{problem}"
    );
}

#[test]
fn each_broken_rule_is_an_error_at_its_line() {
    for (shorthand, line, words) in [
        ("C{On Cycle}", 3, "`On`: a `Cycle` needs a period"),
        ("C{On Cycle; Time 0}", 3, "needs a period"),
        ("C{RepeatJitter 1.5}", 3, "`RepeatJitter`: 1.5 is not allowed"),
        ("C{RepeatJitter 256}", 3, "from 0 to 255"),
        ("C{RepeatJitter -1}", 3, "from 0 to 255"),
        ("End", 3, "`End`: `FxInfo` is already closed"),
        ("E{}", 2, "belongs in `Condition`, not in `FxInfo`"),
        ("C{C{}}", 3, "belongs in `FxInfo`"),
        ("C{B{}}", 3, "belongs in `Event`"),
        ("C{On Cylce}", 3, "did you mean `Cycle`?"),
        ("C{E{Type Locl}}", 4, "did you mean `Local`?"),
        ("C{E{Inherit Position Rotaton}}", 4, "did you mean `Rotation`?"),
        ("C{E{B{Blend Multiply}}}", 5, "`Blend`: no choice `Multiply`"),
        ("LifeSpan", 2, "a number is missing"),
        ("ClampMinScale 1 2", 2, "give it 1 or 3"),
        ("LifeSpan 1x; LifeSpan 2", 2, "`1x` is not a finite number"),
        ("LifeSpan nan", 2, "not a finite number"),
        ("LifeSpan 1e99", 2, "not a finite number"),
        ("C{Repeat 1001}", 3, "from 0 to 1000"),
        ("C{Repeat -1}", 3, "from 0 to 1000"),
        ("C{Time -1}", 3, "cannot be negative"),
        ("C{Chance -.5}", 3, "cannot be negative"),
        ("C{E{Power 5 4}}", 4, "put the lower power first"),
        ("C{E{Type Destroy}}", 4, "add an `EName`"),
        ("C{E{Flag OneAtATime}}", 4, "add an `EName`"),
        ("C{On TriggerBits}", 3, "no bits to test"),
        ("C{On TriggerBits; TriggerBits}", 4, "the value is missing"),
        ("C{E{ChildFX b.fx}}", 4, "no file `data/fx/b.fx`"),
        ("C{E{Bhvr b.bhvr}}", 4, "no file `data/fx/b.bhvr`"),
        ("C{E{Part3 b.part}}", 4, "`Part3`: no file"),
        ("C{E{Cape b.cape}}", 4, "no file"),
        ("C{E{Part ../sounds.toml}}", 4, "leaves the effects' folder"),
        ("C{E{Part :../x.part}}", 4, "leaves the effects' folder"),
        ("C{E{EName \"a}}", 4, "this quote is open"),
        ("C{E{Part part{Burst 1; End; Burst 2}}}", 3, "follows the file's `End`"),
        ("C{E{Part part{Behavior}}}", 1, "holds one `System` block"),
    ] {
        assert_says(&problems_of(shorthand), Severity::Error, line, words);
    }
    assert!(problems_of("C{On Cycle; Time -2}").iter().all(Problem::is_error));
    assert_says(&text("# none\nCondition\nEnd").problems, Severity::Error, 2, "no `FxInfo`");
    assert_says(&text("").problems, Severity::Error, 1, "no `FxInfo`");
}

#[test]
fn each_doubtful_line_is_a_warning_and_the_script_still_plays() {
    for (shorthand, line, words) in [
        ("LifSpan 3", 2, "no key `LifSpan`; did you mean `LifeSpan`?"),
        ("Flags IsArmor InheritAlfa", 2, "did you mean `InheritAlpha`?"),
        ("Flag SoundOnly", 2, "obsolete"),
        ("PowerLoopingSound", 2, "obsolete"),
        ("C{E{NoReticle}}", 4, "obsolete"),
        ("PerformanceRadius 4", 2, "obsolete"),
        ("C{E{Lighting 1}}", 4, "obsolete"),
        ("LifeSpan 3 4", 2, "the rest of this line is ignored"),
        ("C{Chance 2}", 3, "above 1 is certain"),
        ("C{E{Geom spere}}", 4, "did you mean `sphere`?"),
        ("C{E{Anim ghost}}", 4, "no model `ghost`"),
        ("C{E{Sound boom}}", 4, "no sound `boom`"),
        ("C{E{Part part{TextureName x.png}}}", 1, "no file"),
        ("C{E{Type Local; Update None}}", 5, "only `Type Create`"),
        ("C{E{B{FadeIn 3}}}", 5, "cannot be overridden"),
        ("C{E{B{Drag 2}}}", 5, "1 is used"),
        ("C{On Cycle; Time 2; E{}}", 5, "nothing ends the nodes"),
        ("C{On Death; E{}}", 4, "alive forever"),
    ] {
        let fixture = play(shorthand);
        assert_says(&fixture.problems, Severity::Warning, line, words);
        assert_eq!(fixture.effects.running_count(), 1);
    }
    assert_eq!(play("C{E{Geom spere}}").visuals(1.0).models.len(), 1);
}

#[test]
fn the_fifty_first_event_is_one_too_many() {
    let script = |count| text(&format!("FxInfo\n{}End", "Condition Event End End\n".repeat(count)));
    assert_eq!(script(50).problems, []);
    assert_says(&script(51).problems, Severity::Error, 52, "at most 50 events");
}

#[test]
fn a_chain_may_not_circle_or_be_over_eight_files_deep() {
    for link in ["ChildFX", "CEvent", "JEvent"] {
        let mut fixture = EffectFixture::new();
        fixture.save("b.fx", &format!("C{{E{{{link} A.fx}}}}")).save("a.fx", "C{E{ChildFX b.fx}}");
        assert_says(&fixture.problems, Severity::Error, 4, "a.fx -> b.fx -> a.fx");
    }
    assert_says(&problems_of("C{E{ChildFX a.fx}}"), Severity::Error, 4, "(a.fx -> a.fx)");
    // Files compile in order of name, so the chain is met from either end.
    for names in [
        ["a", "b", "c", "d", "e", "f", "g", "h", "i"],
        ["i", "h", "g", "f", "e", "d", "c", "b", "a"],
    ] {
        let mut fixture = EffectFixture::new();
        fixture.save(&format!("{}.fx", names[8]), "");
        for pair in names.windows(2).rev() {
            assert_eq!(fixture.problems, []);
            fixture.save(&format!("{}.fx", pair[0]), &format!("C{{E{{ChildFX {}.fx}}}}", pair[1]));
        }
        assert_says(&fixture.problems, Severity::Error, 4, &names.join(".fx -> "));
    }
}

#[test]
fn excess_nodes_and_particles_are_not_made_and_warn_once() {
    let mut fixture = play(
        "C{Repeat 599; E{}} C{On Cycle; Time 1; E{LifeSpan 99; ChildFX fx{C{Repeat 299; E{}}}}}",
    );
    let counts = fixture.frames(5).effects.counts();
    assert_eq!((counts.nodes, counts.dropped.nodes), (1024, 600 + 2 * 301 - 1024 + 3));
    assert_eq!(fixture.effects.warnings().len(), 1);

    let mut fixture = play("C{E{Part part{Burst 4000; NewPerFrame 100}}}");
    let counts = fixture.frames(5).effects.counts();
    assert_eq!((counts.particles, counts.dropped.particles), (4096, 4500 - 4096));
    assert_says(fixture.effects.warnings(), Severity::Warning, 3, "at most 4096 particles");
}

#[test]
fn no_rate_of_emission_gets_past_the_limit() {
    let mut fixture = play("C{E{Part part{NewPerFrame 1e9}}}");
    assert_eq!(fixture.frames(5).effects.counts().particles, 4096);
    assert_says(fixture.effects.warnings(), Severity::Warning, 3, "at most 4096 particles");
}

#[test]
fn events_past_the_limit_of_a_frame_do_not_run_and_the_next_frame_starts_afresh() {
    // Each of the two children would run 49,000 events before it made its node.
    let child = format!("C{{Repeat 999; {}}} C{{E{{EName last}}}}", "E{Type SetState} ".repeat(49));
    let mut fixture =
        play(&format!("C{{Repeat 1; E{{ChildFX fx{{{child}}}}}}} C{{Time 1; E{{EName later}}}}"));
    fixture.frames(1);
    assert_eq!(["last", "later"].map(|name| fixture.positions_of(name).len()), [1, 1]);
    let [warning] = fixture.effects.warnings() else { panic!("{:#?}", fixture.effects.warnings()) };
    assert!(warning.message.contains("at most 65536 events a frame"), "{warning}");
}

#[test]
fn repeats_within_children_cannot_hang_the_game() {
    let nest = |inner: String, _| {
        format!("C{{Repeat 1000; E{{EName a; ChildFX fx{{{inner}}}}} E{{Type Destroy; EName a}}}}")
    };
    let mut fixture = play(&(0..7).fold(String::new(), nest));
    assert!(!fixture.effects.warnings().is_empty());
    assert_eq!(fixture.frames(2).effects.counts().nodes, 0);
}

#[test]
fn syntax_is_forgiving() {
    let mut fixture = EffectFixture::new();
    fixture.write("data/fx/Sub/My Move.bhvr", "behavior positionoffset .5,2.,1e-1 // three\r\nend");
    let script = "\u{feff}fxinfo # note\r\ncondition\ttime 0.5\r\nevent ename \"a #1\"\r\n\
        BHVR \":..\\SUB\\my move.bhvr\"\r\nbhvroverride behavior\r\nscale 2\r\nend\r\n";
    fixture.write("data/fx/sub2/a.fx", script);
    fixture.load(&Files::Folder(fixture.folder.path().into())).play_file("sub2/a.fx");
    assert_eq!(fixture.problems.len(), 3, "one warning for each open block");
    assert_eq!(fixture.positions_of("a #1"), []);
    super::assert_near(fixture.frames(1).position_of("a #1"), [0.5, 2.0, 0.1]);
}

#[test]
fn other_files_find_scripts_whatever_the_case_and_slash() {
    let (mut cache, files) = (Default::default(), Files::Demo);
    let mut loader = crate::content::Loader::new(&files, Default::default(), &mut cache);
    let scripts = Scripts::load(&mut loader, &Default::default());
    let id = scripts.find(&mut loader, "Hits\\STEEL.fx").unwrap();
    assert!(scripts.table.get(id).is_some());
    assert!(scripts.find(&mut loader, "hits/stel.fx").unwrap_err().ends_with("`hits/steel.fx`?"));
}

/// Whatever compiles is also played.
#[test]
fn mutated_and_truncated_files_never_panic() {
    let mut fixture = EffectFixture::on_hero();
    fixture.save("a.fx", super::keys::EVERYTHING);
    let folder = fixture.folder.path().to_owned();
    let mut paths: Vec<_> = std::fs::read_dir(folder.join("data/fx"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    paths.sort();
    let words = [
        "End", "Event", "\"", "-1", "0", "1e38", "-1e9", "1e-30", "é", "\n", "#", ":", "All", "T_",
        "a.fx",
    ];
    let (mut random, mut played) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..600 {
        let path = random.choice(&paths).unwrap();
        let original = std::fs::read_to_string(path).unwrap();
        let mut parts: Vec<_> = original.split_inclusive([' ', '\n']).map(str::to_owned).collect();
        for _ in 0..random.usize(1..4) {
            let (at, word) = (random.usize(..parts.len()), random.choice(words).unwrap());
            let numbers = (0..parts.len()).filter(|at| parts[*at].trim().parse::<f32>().is_ok());
            match (random.u8(..8), random.choice(numbers.collect::<Vec<_>>())) {
                (0, _) => parts[at].clear(),
                (1, _) => parts[at] = format!("{word} "),
                (2, _) => parts[at] = random.choice(&parts).unwrap().clone(),
                (_, Some(at)) => {
                    parts[at] = parts[at].replace(parts[at].trim(), words[random.usize(3..8)])
                }
                (_, None) => {}
            }
        }
        let mut bytes = parts.concat().into_bytes();
        if random.u8(..5) == 0 {
            bytes.truncate(random.usize(..=bytes.len()));
        }
        std::fs::write(path, bytes).unwrap();
        fixture.load(&Files::Folder(folder.clone()));
        fixture
            .problems
            .iter()
            .for_each(|problem| assert!(problem.to_string().contains("data/fx/")));
        if !fixture.problems.iter().any(Problem::is_error) {
            fixture.effects.reset();
            fixture.play_file("a.fx");
            (0..6).for_each(|_| drop(fixture.ticks(3).visuals(0.5)));
            played += 1;
        }
        std::fs::write(path, original).unwrap();
    }
    assert!((150..550).contains(&played), "{played}");
}
