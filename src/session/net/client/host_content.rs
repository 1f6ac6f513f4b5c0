//! The host's content, loaded from the client's own files and the edits that the host has sent.
//! The edits are held in memory, and never written.

use std::sync::Arc;

use crate::content::files::Patch;
use crate::content::{AssetCache, Content, Files, Loaded, Names};
use crate::session::net::printable;
use crate::session::net::wire::{MAX_HOST_MESSAGE_BYTES, NAME_SEPARATOR, StateTransfer};

pub struct HostContent {
    patch: Patch,
    cache: AssetCache,
    content: Arc<Content>,
}

impl HostContent {
    pub fn new(files: Files, content: Arc<Content>) -> Self {
        Self { patch: Patch::over(files), cache: AssetCache::default(), content }
    }

    /// The content that a state was taken under, and whether the ids of the last still hold in it.
    pub fn update(&mut self, state: &StateTransfer) -> Result<(Arc<Content>, bool), String> {
        let Some(texts) = &state.names else { return Ok((self.content.clone(), true)) };
        for (path, bytes) in &state.files {
            self.patch.edits.set(path, bytes.as_deref()).map_err(|error| printable(&error))?;
        }
        if self.patch.edits.size() > MAX_HOST_MESSAGE_BYTES {
            return Err("the host has edited too many files; get its copy of the game".into());
        }
        let mut names = Names::default();
        texts.split(NAME_SEPARATOR).for_each(|text| _ = names.intern::<()>(text));
        let files = Files::Patched(Arc::new(self.patch.clone()));
        let Loaded { content, problems } = Content::load(&files, names, &mut self.cache);
        let mut content =
            content.filter(|it| it.hash() == state.content_hash).ok_or_else(|| {
                let problem = problems.iter().find(|problem| problem.is_error());
                let cause = problem
                    .map_or("the files here have changed since they were loaded".into(), |it| {
                        format!("{}: {}", it.file, it.message)
                    });
                printable(&format!("the host's game does not load here ({cause})"))
            })?;
        // A host has no say in where this machine saves.
        content.identity.save_folder.clone_from(&self.content.identity.save_folder);
        let keeps_names =
            self.content.names.texts().zip(content.names.texts()).all(|(a, b)| a == b);
        self.content = Arc::new(content);
        Ok((self.content.clone(), keeps_names))
    }
}
