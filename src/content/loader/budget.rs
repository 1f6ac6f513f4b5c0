//! Limits the decoded size of a whole game. Each asset is counted before it is decoded.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::files::{fold_name, normalise};
use crate::content::{Footprint, Image, Problem};

/// Images, sounds, meshes and clips together.
const MAX_TOTAL_BYTES: u64 = 16_000_000_000;
/// What every run must hold. The rest of 2 GB is working space for the file that is being decoded.
const MAX_RESIDENT_BYTES: u64 = 1_000_000_000;
const MAX_NAMED_FILES: usize = 5;

/// The memory that one part of a file takes.
#[derive(Clone)]
pub struct Charge {
    pub file: String,
    /// Tells the parts of one file apart. Each is counted once, however often it is used.
    pub part: String,
    pub footprint: Footprint,
}

impl Charge {
    pub fn of_file(file: &str, footprint: Footprint) -> Self {
        Self { file: file.into(), part: String::new(), footprint }
    }

    /// Only the pixels, which all the users of an image share.
    pub fn of_pixels(image: &Image) -> Self {
        let footprint = Footprint { resident: 0, ..image.footprint() };
        let part = format!("image {:?}", image.name.index);
        Self { file: image.name.file.clone(), part, footprint }
    }
}

#[derive(Default)]
pub struct Budget {
    /// Every charge in order, repeats included.
    pub log: Vec<Charge>,
    counted: BTreeSet<(String, String)>,
    /// Each file's path and footprint, by its folded path.
    by_file: BTreeMap<String, (String, Footprint)>,
    used: Footprint,
}

impl Budget {
    /// Fails once the game is over a limit. Counting goes on, so that the largest files are found.
    pub fn charge(&mut self, charge: Charge) -> Result<(), String> {
        let folded = fold_name(&normalise(&charge.file).unwrap_or_else(|_| charge.file.clone()));
        if self.counted.insert((folded.clone(), charge.part.clone())) {
            let first = || (charge.file.clone(), Footprint::default());
            let (_, sum) = self.by_file.entry(folded).or_insert_with(first);
            (*sum, self.used) = (*sum + charge.footprint, self.used + charge.footprint);
        }
        self.log.push(charge);
        self.check()
    }

    pub fn check(&self) -> Result<(), String> {
        match self.used.resident <= MAX_RESIDENT_BYTES && self.used.total() <= MAX_TOTAL_BYTES {
            true => Ok(()),
            false => Err("the game is over the limit on its decoded size; make it smaller".into()),
        }
    }

    /// The error for a game that is over a limit.
    pub fn refusal(&self) -> Option<Problem> {
        self.check().err()?;
        let (measure, limit, what): (fn(Footprint) -> u64, _, _) =
            match self.used.resident > MAX_RESIDENT_BYTES {
                true => (|it| it.resident, MAX_RESIDENT_BYTES, "meshes, clips and small files"),
                false => (Footprint::total, MAX_TOTAL_BYTES, "images, sounds, meshes and clips"),
            };
        let mut files: Vec<_> =
            self.by_file.values().map(|(path, footprint)| (path, measure(*footprint))).collect();
        files.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
        files.truncate(MAX_NAMED_FILES);
        let named: Vec<_> =
            files.iter().map(|(path, bytes)| format!("`{path}` ({})", size(*bytes))).collect();
        let message = format!(
            "decoded, the game's {what} take at least {}, which is over the limit of {}; shrink or remove the largest files: {}",
            size(measure(self.used)),
            size(limit),
            named.join(", ")
        );
        Some(Problem::error(files.first()?.0, message))
    }
}

/// Rounds up, so that a size over a limit never reads the same as the limit.
fn size(bytes: u64) -> String {
    match bytes.div_ceil(1_000_000) {
        megabytes @ ..1_000 => format!("{megabytes} MB"),
        megabytes => format!("{} GB", megabytes.div_ceil(10) as f64 / 100.0),
    }
}
