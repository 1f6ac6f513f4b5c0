//! Tests of patching text in every layout.

use super::*;

fn path(dotted: &str) -> KeyPath {
    dotted.split('.').map(|key| key.parse().map_or(key.into(), PathSegment::Index)).collect()
}

/// Each case is also tried with CRLF line endings.
#[track_caller]
fn assert_patches(patch: &Patch, before: &str, after: &str) {
    assert_eq!(patch.apply(before).as_deref(), Some(after), "from {before:?}");
    if before.contains('\n') {
        let [before, after] = [before, after].map(|text| text.replace('\n', "\r\n"));
        assert_eq!(patch.apply(&before), Some(after));
    }
}

#[test]
fn a_value_is_set_in_any_layout() {
    for (key, before, after) in [
        ("p.a", "[p]\na = [ 1.0,  0 ] # why\n", "[p]\na = [ 1.0,  2 ] # why\n"),
        ("p.a", "[p]\na = 'x' # why\n", "[p]\na = [1, 2] # why\n"),
        ("p.a", "[p]\n  b = 1 # why\n\n[q]\n", "[p]\n  b = 1 # why\n  a = [1, 2]\n\n[q]\n"),
        ("p.a", "[p] # why\n[p.q]\n", "[p] # why\na = [1, 2]\n[p.q]\n"),
        ("p.a", "[p.q]\nb = 1\n", "[p.q]\nb = 1\n\n[p]\na = [1, 2]\n"),
        ("p.a", "p = {}", "p = { a = [1, 2] }"),
        ("p.a", "p.b = 1\nq = 1\n", "p.b = 1\np.a = [1, 2]\nq = 1\n"),
        ("p.a", "q = 1\n# end\n", "q = 1\n# end\n\n[p]\na = [1, 2]\n"),
        ("a", "[p]\n", "a = [1, 2]\n[p]\n"),
        ("t.0.w.r.a", "t = [{ w.r.b = 1, c = 2 }]", "t = [{ w.r.b = 1, w.r.a = [1, 2], c = 2 }]"),
        ("t.1.w.a", "[[t]]\n[[t]]\nw = { b = 1 }\n", "[[t]]\n[[t]]\nw = { b = 1, a = [1, 2] }\n"),
        ("m.a b.a", "[m.x]\n[n]\n", "[m.x]\n\n[m.\"a b\"]\na = [1, 2]\n[n]\n"),
    ] {
        let set = vec![(path(key), vec![1, 2].into())];
        assert_patches(&Patch { set, ..Patch::default() }, before, after);
    }
}

#[test]
fn a_table_is_appended_in_the_style_of_its_list() {
    for (list, before, after) in [
        ("t", "x = 1\n", "x = 1\n\n[[t]]\na = 1\n"),
        (
            "t",
            "[[t]]\n[t.g]\nb = 1 # why\n\n# Next\n[u]\n",
            "[[t]]\n[t.g]\nb = 1 # why\n\n[[t]]\na = 1\n\n# Next\n[u]\n",
        ),
        ("t", "t = []\n", "t = [\n  { a = 1 },\n]\n"),
        ("t", "t = [ # why\n]\n", "t = [ # why\n  { a = 1 },\n]\n"),
        ("t", "t = [{}] # why\n", "t = [{}, { a = 1 }] # why\n"),
        ("t", "t = [\n\t{}, # why\n]\n", "t = [\n\t{}, # why\n\t{ a = 1 },\n]\n"),
        ("t", "t = [\n  {} # why\n]\n", "t = [\n  {}, # why\n  { a = 1 },\n]\n"),
        ("s.0.t", "[[s]]\n[[s.t]]\n[[s]]\n", "[[s]]\n[[s.t]]\n\n[[s.t]]\na = 1\n[[s]]\n"),
    ] {
        let append = [(path(list), vec!["{ a = 1 }".parse().unwrap()])].into();
        assert_patches(&Patch { append, ..Patch::default() }, before, after);
    }
}

#[test]
fn removing_takes_only_what_belongs_to_the_entry() {
    for (keys, before, after) in [
        ("t.0", "x = 1\n\n[[t]]\n# in\na = 1\n\n[[t]]\n", "x = 1\n\n[[t]]\n"),
        ("t.0", "# Walls\n[[t]]\n[t.g]\nb = 1\n\n[[t]]\n", "# Walls\n\n[[t]]\n"),
        (
            "t.0",
            "t = [\n  # Walls\n  {}, # own\n  {}, # other\n]\n",
            "t = [\n  # Walls\n  {}, # other\n]\n",
        ),
        ("t.0", "t = [1, 2, 3]", "t = [2, 3]"),
        ("t.1 t.2", "t = [1, 2, 3] # why", "t = [1] # why"),
        ("t.0 t.1", "t = [1, 2]", "t = []"),
        ("t.1", "t = [1, # why\n 2]", "t = [1, # why\n ]"),
        ("m.a", "[m]\na.x = 1\nb = 2 # why\na.y = 3\n", "[m]\nb = 2 # why\n"),
        ("t.0.w.r", "t = [{ w.r.a = 1, e = 2, w.r.b = 3 }]", "t = [{ e = 2 }]"),
        ("t.0 t.0.s.0", "t = [{ s = [1] }, {}]", "t = [{}]"),
    ] {
        let remove = keys.split(' ').map(path).collect();
        assert_patches(&Patch { remove, ..Patch::default() }, before, after);
    }
}

#[test]
fn what_cannot_be_spliced_is_refused() {
    let set = vec![(path("p"), 1.into())];
    assert_eq!(Patch { set, ..Patch::default() }.apply("[p]\na = 1"), None);
    let remove = [path("t.3")].into();
    assert_eq!(Patch { remove, ..Patch::default() }.apply("t = [1]"), None);
}

#[test]
fn random_patches_always_apply_and_keep_the_comments_of_the_rest() {
    let layouts = [
        "# kept\nt = [\n  # kept\n  { a = 1 }, # own\n  { g.b = 2 }, {},\n  { a = [\n1] }\n]\n# kept\n[u]",
        "t = [{ a = 1 }, {}, { g = { b = 2 } }] # kept",
        "# kept\n[[t]] # own\na = 1\n[t.g]\nb = 2\n\n# kept\n[u]\n[[t]]\ng.b = 1\n  [[t]]\n[t.g.h]",
    ];
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let original = layouts[seed as usize % layouts.len()];
        let mut text = original.replace('\n', if random.bool() { "\n" } else { "\r\n" });
        for _ in 0..6 {
            let (data, mut patch) = (text.parse::<Table>().unwrap(), Patch::default());
            let count = data.get("t").map_or(0, |list| list.as_array().unwrap().len());
            for index in 0..count {
                for key in ["a", "g.b", "g.c", "n"] {
                    let value = (path(&format!("t.{index}.{key}")), random.i32(0..9).into());
                    patch.set.extend((random.u8(..4) == 0).then_some(value));
                }
                patch.remove.extend((random.u8(..3) == 0).then(|| path(&format!("t.{index}"))));
            }
            for _ in 0..random.usize(..3) {
                let item = "{ a = 1.5, g = { b = 'a, {b' } }".parse().unwrap();
                patch.append.entry(path("t")).or_default().push(item);
            }
            text = patch.apply(&text).unwrap_or_else(|| panic!("seed {seed}:\n{text}"));
        }
        assert_eq!(text.matches("# kept").count(), original.matches("# kept").count(), "{text}");
    }
}
