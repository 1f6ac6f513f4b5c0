//! Opens images and sounds, and decodes them to find damage when a load is asked to.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::Loader;
use super::budget::Charge;
use crate::content::data::Name;
use crate::content::{Footprint, Image, ImageName, Problem, SoundFile};

/// An image or a sound of which only the header has been read.
pub enum Unverified {
    Image(Arc<Image>),
    /// An image, and the path of the model that uses it. The model can be drawn without it.
    Texture(Arc<Image>, String),
    Sound(Arc<SoundFile>),
}

impl Loader<'_> {
    /// Loads the image under `assets/` that a data file names, and reports any error at that name.
    pub fn named_image(&mut self, name: &Name) -> Option<Arc<Image>> {
        let path = format!("assets/{}", name.get_ref());
        let image = self.shared_asset(&path, |loader, bytes| loader.open_image(&path, bytes));
        self.report(name, image)
    }

    /// Loads the sound under `assets/` that a data file names, and reports any error at that name.
    pub fn named_sound(&mut self, name: &Name) -> Option<Arc<SoundFile>> {
        let path = format!("assets/{}", name.get_ref());
        let sound = self.shared_asset(&path, |loader, bytes| {
            let sound = Arc::new(SoundFile::open(bytes, &path, || loader.on_disk(&path))?);
            loader.budget.charge(Charge::of_file(&path, sound.footprint()))?;
            loader.unverified.push(Unverified::Sound(sound.clone()));
            Ok(sound)
        });
        self.report(name, sound)
    }

    /// Opens the image whose `bytes` were read from `path` in the game.
    pub fn open_image(&mut self, path: &str, bytes: &[u8]) -> Result<Arc<Image>, String> {
        let image = Image::open(bytes, ImageName::of_file(path), || Some((self.on_disk(path)?, 0)));
        self.add_image(image?)
    }

    /// Counts an image towards the game's size, and lists it for [`Self::verify_media`].
    pub fn add_image(&mut self, image: Image) -> Result<Arc<Image>, String> {
        let (kept, image) = (Footprint::resident(image.footprint().resident), Arc::new(image));
        let encoded = Charge::of_file(&image.name.file, kept);
        self.budget.charge(encoded).and(self.budget.charge(Charge::of_pixels(&image)))?;
        self.unverified.push(Unverified::Image(image.clone()));
        Ok(image)
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.files.root().folder()?.join(self.files.locate(path).ok()?))
    }

    /// Decodes each image and sound that this load has opened, and reports the damaged ones. They
    /// are decoded one at a time and then dropped, so that the memory needed does not add up.
    pub fn verify_media(&mut self) {
        let mut verdicts = BTreeMap::new();
        let mut verify = |image: &Image| {
            verdicts.entry(image.id).or_insert_with(|| image.decode().err()).clone()
        };
        for media in std::mem::take(&mut self.unverified) {
            let problem = match media {
                Unverified::Image(image) => {
                    verify(&image).map(|error| Problem::error(&image.name.file, error))
                }
                Unverified::Texture(image, model) => verify(&image).map(|error| {
                    Problem::warning(&model, format!("{} is left out: {error}", image.name))
                }),
                Unverified::Sound(sound) => {
                    sound.verify().err().map(|error| Problem::error(&sound.path, error))
                }
            };
            if let Some(problem) = problem {
                self.forget_asset(&problem.file);
                self.problems.push(problem);
            }
        }
    }
}
