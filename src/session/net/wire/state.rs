//! A snapshot on its way to a client, with whatever that client needs to read it.

use std::collections::BTreeMap;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::{MAX_HOST_MESSAGE_BYTES, Malformed};

/// The host's tick waits for it, so speed matters more than size.
const COMPRESSION_LEVEL: u8 = 1;

/// It has maps and not lists, so that a run of repeated bytes cannot unpack into millions of items.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StateTransfer {
    pub snapshot: Vec<u8>,
    pub content_hash: u64,
    /// The host's names with their numbers, or `None` if the client's content is already the host's.
    pub names: Option<BTreeMap<String, u32>>,
    /// The files that the host has edited, by path. One that it no longer has is `None`.
    pub files: BTreeMap<String, Option<Vec<u8>>>,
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
        super::decode(&bytes.map_err(|_| Malformed)?)
    }
}
