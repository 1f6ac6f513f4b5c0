//! The repository's Markdown, split into prose and fenced blocks.

use std::fmt;
use std::path::{Path, PathBuf};

pub struct Page {
    /// The path from the repository's root.
    pub name: String,
    pub prose: String,
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub page: String,
    /// Its index among the page's blocks.
    pub index: usize,
    line: usize,
    /// The info string that follows the opening fence.
    pub fence: String,
    pub text: String,
}

impl fmt::Display for Block {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.page, self.line)
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(file: &str) -> String {
    std::fs::read_to_string(in_repository(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
}

/// Every file below a folder of the repository.
pub fn files_in(folder: &str) -> Vec<String> {
    let Ok(entries) = in_repository(folder).read_dir() else { return vec![folder.into()] };
    let names = entries.flatten().map(|entry| entry.file_name().into_string().unwrap());
    let mut files: Vec<_> = names.flat_map(|name| files_in(&format!("{folder}/{name}"))).collect();
    files.sort();
    files
}

impl Page {
    pub fn docs() -> Vec<Self> {
        files_in("docs").iter().filter(|name| name.ends_with(".md")).map(Self::open).collect()
    }

    pub fn manual() -> Vec<Self> {
        Self::docs().into_iter().chain([Self::open("README.md")]).collect()
    }

    pub fn all() -> Vec<Self> {
        Self::manual().into_iter().chain([Self::open("ARCHITECTURE.md")]).collect()
    }

    pub fn open(name: impl Into<String>) -> Self {
        let mut page = Self { name: name.into(), prose: String::new(), blocks: Vec::new() };
        let mut open: Option<Block> = None;
        for (line, text) in (1..).zip(read(&page.name).lines()) {
            let fence = ["```", "~~~"].iter().find_map(|marks| text.trim().strip_prefix(marks));
            match (fence, &mut open) {
                (Some(fence), None) => {
                    let (page, index) = (page.name.clone(), page.blocks.len());
                    open = Some(Block { page, index, line, fence: fence.into(), text: "".into() });
                }
                (Some(_), Some(_)) => page.blocks.extend(open.take()),
                (None, Some(block)) => block.text.extend([text, "\n"]),
                (None, None) => page.prose.extend([text, "\n"]),
            }
        }
        assert!(open.is_none(), "{} leaves a block open", page.name);
        page
    }

    /// The inline code spans in the prose.
    pub fn spans(&self) -> impl Iterator<Item = &str> {
        self.prose.split('`').skip(1).step_by(2)
    }
}
