//! A snapshot on its way to a client, with whatever that client needs to read it.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::{MAX_HOST_MESSAGE_BYTES, Malformed};

/// The host's tick waits for it, so speed matters more than size.
const COMPRESSION_LEVEL: u8 = 1;

/// An item in memory is many times the size of its bytes, so their numbers have limits too.
const MAX_FILES: usize = 100_000;
const MAX_NAMES: usize = 1_000_000;
pub const NAME_SEPARATOR: &str = "\0";

/// A file's path and its bytes, or `None` if the host no longer has it.
pub type EditedFile = (String, Option<Vec<u8>>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StateTransfer {
    /// It comes first, so that its length can be checked before it is read.
    pub files: Vec<EditedFile>,
    /// The host's names in order, or `None` if the client's content is already the host's.
    pub names: Option<String>,
    pub content_hash: u64,
    pub snapshot: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedState(Vec<u8>);

impl StateTransfer {
    /// `None` if it is over the limit.
    pub fn pack(&self) -> Option<PackedState> {
        let bytes = Some(super::encode(self)).filter(|it| it.len() < MAX_HOST_MESSAGE_BYTES)?;
        Some(PackedState(compress_to_vec(&bytes, COMPRESSION_LEVEL)))
    }
}

impl PackedState {
    pub fn unpack(&self) -> Result<StateTransfer, Malformed> {
        let bytes = decompress_to_vec_with_limit(&self.0, MAX_HOST_MESSAGE_BYTES);
        let bytes = bytes.map_err(|_| Malformed)?;
        if postcard::from_bytes::<usize>(&bytes)? > MAX_FILES {
            return Err(Malformed);
        }
        let state: StateTransfer = super::decode(&bytes)?;
        let name_count = state.names.iter().flat_map(|it| it.matches(NAME_SEPARATOR)).count();
        if name_count < MAX_NAMES { Ok(state) } else { Err(Malformed) }
    }
}
