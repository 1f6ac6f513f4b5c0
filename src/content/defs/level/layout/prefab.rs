//! Compiles the level files that a level places as prefabs. Each is compiled once, however often it
//! is placed.

use std::collections::HashMap;
use std::rc::Rc;

use glam::Affine3A;

use super::budget::Cost;
use super::{Layout, LayoutBuilder};
use crate::content::data::Name;
use crate::content::level::LevelData;
use crate::content::level::spawn::PrefabStart;

const MAX_DEPTH: usize = 16;
/// The keys of a level's file that come along when it is placed.
const PLACED_KEYS: [&str; 8] =
    ["model", "pieces", "decor", "lights", "ladders", "markers", "effects", "fighters"];

pub struct Prefabs {
    compiled: HashMap<String, Rc<Layout>>,
    /// The level, and then the prefabs that are being compiled, each inside the one before.
    chain: Vec<String>,
}

impl Prefabs {
    pub fn within(level: &str) -> Self {
        Self { compiled: HashMap::new(), chain: vec![level.into()] }
    }
}

impl LayoutBuilder<'_, '_> {
    pub(super) fn prefab(&mut self, name: &Name) -> Option<Rc<Layout>> {
        let layout = self.find_or_compile_prefab(name);
        self.has_given_up |= layout.is_none();
        layout
    }

    fn find_or_compile_prefab(&mut self, name: &Name) -> Option<Rc<Layout>> {
        let loader = &mut self.context.loader;
        let file = loader.find_definition("levels", "prefab", name, |_| true)?;
        let (chain, compiled) = (&self.prefabs.chain, self.prefabs.compiled.get(&file));
        if chain.contains(&file) {
            let cycle = chain.join(" -> ");
            loader.error(
                name.span(),
                format!("prefabs form a cycle ({cycle} -> {file}); remove one"),
            );
            return None;
        }
        if chain.len() - 1 + compiled.map_or(1, |layout| layout.depth) > MAX_DEPTH {
            loader.error(name.span(), format!("prefabs are over {MAX_DEPTH} deep; merge some"));
            return None;
        }
        if let Some(layout) = compiled {
            return Some(layout.clone());
        }
        let data: LevelData = loader.read_definition("levels", &file)?;
        self.warn_of_keys_left_behind(name, &file);
        self.prefabs.chain.push(file.clone());
        let layout = self.compile_prefab(data);
        self.prefabs.chain.pop();
        let layout = Rc::new(layout?);
        self.prefabs.compiled.insert(file, layout.clone());
        Some(layout)
    }

    fn compile_prefab(&mut self, data: LevelData) -> Option<Layout> {
        let mut layout = self.build(&data)?;
        for mut start in data.fighters {
            let cost = Cost::of_things(start.get_ref().point_count());
            self.spend(&mut layout, cost, 1, start.span())?;
            start.get_mut().resolve_patrol(&mut self.context.loader, &layout.markers);
            let placement = start.get_ref().placement(&mut self.context.loader, &layout.markers);
            layout.fighters.extend(placement.map(|placement| PrefabStart {
                data: Rc::new(start),
                local: placement.matrix(),
                prefab: Affine3A::IDENTITY,
            }));
        }
        Some(Layout { cost: layout.cost.as_prefab(), depth: layout.depth + 1, ..layout })
    }

    fn warn_of_keys_left_behind(&mut self, name: &Name, file: &str) {
        let loader = &mut self.context.loader;
        let Some(document) = loader.sources.outline.document(&format!("levels/{file}")) else {
            return;
        };
        // A file that is also played as a level cannot do without its `player`.
        let is_expected =
            |key: &&str| PLACED_KEYS.contains(key) || *key == "player" && !file.starts_with('_');
        let keys = document.children().map(|node| node.key());
        let keys: Vec<&str> = keys.filter(|key| !is_expected(key)).collect();
        if !keys.is_empty() {
            let message = format!(
                "the prefab `{file}` is placed without its `{}`; move that to the level that needs it, or place a file that has only `{}`",
                keys.join("`, `"),
                PLACED_KEYS.join("`, `")
            );
            loader.warn(name.span(), message);
        }
    }
}
