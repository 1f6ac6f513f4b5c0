//! A player's files in the browser's local storage, with each path as a key.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, js_sys::Error>;

    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = setItem)]
    fn set_item(key: &str, text: &str) -> Result<(), js_sys::Error>;

    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = removeItem)]
    fn remove_item(key: &str) -> Result<(), js_sys::Error>;
}

/// The folders for a game's settings and for its progress.
pub fn folders(name: &str) -> Option<[PathBuf; 2]> {
    let folder = Path::new("quillon").join(name);
    Some([folder.clone(), folder])
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let text = get_item(&path.to_string_lossy()).map_err(io_error)?;
    text.map(String::into_bytes).ok_or(ErrorKind::NotFound.into())
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    set_item(&path.to_string_lossy(), &String::from_utf8_lossy(bytes)).map_err(io_error)
}

pub fn exists(path: &Path) -> bool {
    read(path).is_ok()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from)?)?;
    remove_item(&from.to_string_lossy()).map_err(io_error)
}

/// A page cannot wait for a lock. Each write is whole, and merges what other tabs have written.
pub fn lock(_: &Path) -> Option<()> {
    None
}

fn io_error(error: js_sys::Error) -> io::Error {
    io::Error::other(String::from(error.message()))
}
