//! The whole state of a fight as bytes, and back.
//!
//! Ids are written as numbers, so the bytes mean something only with the `Content` that they were
//! taken under. They are not a stored format: saves and replays go by name.

use std::sync::Arc;

use hecs::Entity;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::registry::COMPONENTS;
use super::state::State;
use crate::content::Content;
use crate::sim::{Extensions, Setup, Sim};

/// A fight between two ticks.
pub struct Snapshot {
    pub tick: u32,
    pub content: Arc<Content>,
    bytes: Vec<u8>,
    /// A Rust program's systems can be cloned, but not read back from bytes.
    extensions: Extensions,
}

/// The bytes are not a whole snapshot. The fight is as it was.
#[derive(Debug, PartialEq)]
pub struct DamagedSnapshot;

impl Snapshot {
    /// In bytes.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

impl Sim {
    pub fn snapshot(&self) -> Snapshot {
        let mut bytes = Vec::new();
        self.write_state(&mut bytes);
        bytes.shrink_to_fit();
        let (content, extensions) = (self.content.clone(), self.state.extensions.clone());
        Snapshot { tick: self.tick(), content, bytes, extensions }
    }

    /// Goes back to a snapshot, and to the content that it was taken under.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.content = snapshot.content.clone();
        self.state.extensions.clone_from(&snapshot.extensions);
        self.read_state(&snapshot.bytes).expect("a snapshot holds what `write_state` wrote");
    }

    /// A separate fight that goes on exactly as this one would.
    pub fn fork(&self) -> Self {
        let state = State::empty(Setup::of(self.setup().level), 0);
        let mut copy = Self::from_state(self.content.clone(), state);
        copy.restore(&self.snapshot());
        copy
    }

    /// Replaces what `bytes` holds with the state, followed by a checksum.
    pub fn write_state(&self, bytes: &mut Vec<u8>) {
        bytes.clear();
        let State { world, setup, projectiles, .. } = &self.state;
        write(&(&self.hits, &self.state), bytes);
        // The hash leaves these out.
        write(&(setup.player, setup.difficulty, &projectiles.pools), bytes);
        // A saved world omits its empty fields, which only a self-describing format can read.
        write(&serde_json::to_string(&*setup.world).unwrap_or_default(), bytes);

        // hecs finds room for a given handle in constant time only if the handles come in order.
        let mut entities: Vec<_> = world.iter().collect();
        entities.sort_unstable_by_key(|entity| entity.entity().id());
        write(&entities.len(), bytes);
        for entity in entities {
            write(&entity.entity(), bytes);
            for (tag, component) in (1..).zip(&COMPONENTS) {
                (component.write)(entity, tag, bytes);
            }
            bytes.push(END_OF_ENTITY);
        }
        write(&world.freelist().collect::<Vec<_>>(), bytes);
        bytes.extend(xxh3_64(bytes).to_le_bytes());
    }

    /// The reverse of [`Self::write_state`]. It keeps the world's storage and every scratch buffer.
    pub fn read_state(&mut self, bytes: &[u8]) -> Result<(), DamagedSnapshot> {
        self.read_state_if(bytes, |_, _| true)
    }

    /// If the state is refused, the fight must not be used again.
    pub(super) fn read_state_if(
        &mut self,
        bytes: &[u8],
        is_acceptable: fn(&State, &Content) -> bool,
    ) -> Result<(), DamagedSnapshot> {
        let (mut body, checksum) = bytes.split_last_chunk().ok_or(DamagedSnapshot)?;
        if xxh3_64(body) != u64::from_le_bytes(*checksum) {
            return Err(DamagedSnapshot);
        }
        let hits = read(&mut body).map_err(|_| DamagedSnapshot)?;
        self.state.read(body).map_err(|_| DamagedSnapshot)?;
        is_acceptable(&self.state, &self.content).then_some(()).ok_or(DamagedSnapshot)?;
        self.report.clear();
        self.hits.clear();
        self.hits.extend::<Vec<_>>(hits);
        self.rebuild_collision();
        self.rebuild_grid();
        Ok(())
    }
}

/// Follows an entity's components, each of which starts with its place in the registry, from 1.
const END_OF_ENTITY: u8 = 0;

impl State {
    fn read(&mut self, mut bytes: &[u8]) -> postcard::Result<()> {
        let (bytes, saved_world) = (&mut bytes, self.setup.world.clone());
        let read_state: Self = read(bytes)?;
        let previous = std::mem::replace(self, read_state);
        (self.world, self.extensions) = (previous.world, previous.extensions);
        (self.scratch, self.builder) = (previous.scratch, previous.builder);
        (self.setup.player, self.setup.difficulty, self.projectiles.pools) = read(bytes)?;
        let read_world = serde_json::from_str(read(bytes)?);
        let read_world = read_world.map_err(|_| postcard::Error::DeserializeBadEncoding)?;
        self.setup.world =
            if *saved_world == read_world { saved_world } else { Arc::new(read_world) };

        self.world.clear();
        // Every id below the highest is in the bytes. hecs would make room for any that it is given.
        let most_entities = bytes.len();
        let checked = |entity: Entity| match (entity.id() as usize) < most_entities {
            true => Ok(entity),
            false => Err(postcard::Error::DeserializeBadEncoding),
        };
        for _ in 0..read::<usize>(bytes)? {
            let entity = checked(read(bytes)?)?;
            while let Some(index) = read::<u8>(bytes)?.checked_sub(1) {
                let component = COMPONENTS.get(usize::from(index));
                let component = component.ok_or(postcard::Error::DeserializeBadEnum)?;
                (component.read)(bytes, &mut self.builder)?;
            }
            self.world.spawn_at(entity, self.builder.build());
        }
        let free = read::<Vec<Entity>>(bytes)?.into_iter().map(checked);
        self.world.set_freelist(&free.collect::<Result<Vec<_>, _>>()?);
        Ok(())
    }
}

pub(super) fn write(value: &impl Serialize, bytes: &mut Vec<u8>) {
    // Postcard refuses only a list of unknown length, and the state has none.
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).unwrap_or_default();
}

/// Takes one value from the front of `bytes`.
pub(super) fn read<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> postcard::Result<T> {
    let (value, rest) = postcard::take_from_bytes(bytes)?;
    *bytes = rest;
    Ok(value)
}
