//! Checks `README.md` and `docs/` against the program. A block's fence says how it is checked:
//!
//! | Fence | The block |
//! |---|---|
//! | `sh` | Is run in a copy of the demo; other tools' lines must name what exists |
//! | `toml data/FILE` | Is merged into that file of the demo, which must then load |
//! | `toml data/FILE KEY` | Is an item to add to the list at that dotted key |
//! | `fx data/FILE`, `rhai data/FILE` | Is that new file of the demo |
//! | `toml cookbook`, `rhai cookbook` | Is the file of that template which its first line names |
//! | `toml Cargo.toml` | Lists the dependencies of a program that uses the crate |
//! | `text output` | Is printed by a case in `outputs.rs` |
//! | `python FILE`, `rust FILE`, `text FILE` | Is quoted from that file of the repository |

mod cookbook;
mod links;
mod mentions;
mod outputs;
mod page;
mod samples;
mod shell;
mod tools;

use page::{Block, Page};

#[derive(Clone, Copy, PartialEq)]
enum BlockKind<'a> {
    Shell,
    Data { file: &'a str, list: Option<&'a str> },
    Recipe,
    Manifest,
    Output,
    Quotation { file: &'a str },
    CheckedElsewhere,
}

fn kind(block: &Block) -> Option<BlockKind<'_>> {
    let is_data = |file: &str| file.starts_with("data/");
    let fence: Vec<_> = block.fence.split_whitespace().collect();
    Some(match (block.page.as_str(), block.index, &fence[..]) {
        ("docs/guide.md" | "docs/first-level.md", ..) => BlockKind::CheckedElsewhere,
        // `fx.rs` assembles these four blocks. The page's last sample plays the first of them.
        ("docs/effects-guide.md", 0, []) => {
            BlockKind::Data { file: "data/fx/fireball.fx", list: None }
        }
        ("docs/effects-guide.md", 1..4, []) => BlockKind::CheckedElsewhere,
        (.., ["sh"]) => BlockKind::Shell,
        (.., ["toml" | "rhai", "cookbook"]) => BlockKind::Recipe,
        (.., ["toml", "Cargo.toml"]) => BlockKind::Manifest,
        (.., &["toml" | "fx" | "rhai", file]) if is_data(file) => {
            BlockKind::Data { file, list: None }
        }
        (.., &["toml", file, list]) if is_data(file) => BlockKind::Data { file, list: Some(list) },
        (.., ["text", "output"]) => BlockKind::Output,
        (.., &["python" | "rust" | "text", file]) => BlockKind::Quotation { file },
        _ => return None,
    })
}

fn blocks() -> Vec<Block> {
    Page::manual().into_iter().flat_map(|page| page.blocks).collect()
}

fn blocks_of(wanted: BlockKind) -> Vec<Block> {
    let found: Vec<_> = blocks().into_iter().filter(|block| kind(block) == Some(wanted)).collect();
    assert!(!found.is_empty(), "the manual has no such block");
    found
}

/// Reports every failure at once, so that one run is enough to fix a page.
#[track_caller]
fn assert_no_failures(failures: impl IntoIterator<Item = String>) {
    let failures: Vec<_> = failures.into_iter().collect();
    assert!(failures.is_empty(), "\n{}\n", failures.join("\n"));
}

#[test]
fn every_block_says_how_it_is_checked() {
    let blocks = blocks();
    let unknown = blocks.iter().filter(|block| kind(block).is_none());
    assert_no_failures(
        unknown.map(|block| format!("{block}: no test knows this fence; see {}", file!())),
    );
}

#[test]
fn quoted_code_is_in_the_file_that_it_names() {
    let normalised = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_no_failures(blocks().iter().filter_map(|block| {
        let Some(BlockKind::Quotation { file }) = kind(block) else { return None };
        let is_there = normalised(&page::read(file)).contains(&normalised(&block.text));
        (!is_there).then(|| format!("{block}: this is not in {file}"))
    }));
}
