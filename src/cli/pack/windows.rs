//! Makes a game's Windows program from a runtime: it gets the game's icon and title, and no console.

use std::error::Error;
use std::io::Cursor;
use std::path::Path;

use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, VS_FILE_DESCRIPTION,
    VS_PRODUCT_NAME,
};
use editpe::types::VersionU16;
use editpe::{DataDirectoryType, Image, ResourceError, ToIcon, VersionInfo, VersionStringTable};
use image::imageops::{FilterType, resize};
use image::{ImageFormat, RgbaImage};

use super::runtime;
use crate::content::Content;
use crate::content::files::{write_error, write_new};

/// The sizes that Explorer and the taskbar draw, in pixels.
const ICON_SIDES: [u32; 6] = [16, 24, 32, 48, 64, 256];
const MAX_TITLE_LENGTH: usize = 200;
/// How the names of Visual C++'s and MinGW's libraries start. Windows does not come with them.
const REDISTRIBUTABLES: [&str; 5] = ["vcruntime", "msvcp", "libstdc++", "libgcc", "libwinpthread"];
/// An entry of the import table is this long, and has the address of a library's name at 12.
const IMPORT_BYTES: usize = 20;
const MAX_IMPORTS: usize = 256;

pub fn write(program: &Path, runtime: &Path, content: &Content) -> Result<(), String> {
    let icon = content.identity.icon.as_deref().and_then(|image| image.icon());
    let bytes = customise(&runtime::read(runtime)?, &content.title, icon).map_err(|error| {
        format!("`{}` is damaged ({error}); build or download it again", runtime.display())
    })?;
    write_new(program, &bytes).map_err(|error| write_error(program, error))
}

fn customise(
    runtime: &[u8],
    title: &str,
    icon: Option<&RgbaImage>,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut image = Image::parse(runtime)?;
    for library in redistributables(&image) {
        tracing::warn!(
            "players would have to install `{library}`; to avoid that, pack with a runtime from `scripts/runtime windows`"
        );
    }
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    // The runtime may be another game's program.
    resources.remove_main_icon()?;
    if let Some(pixels) = icon {
        resources.set_main_icon(Icon::new(pixels)?)?;
    }
    resources.set_version_info(&version_info(title))?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);

    // MinGW's symbols, which crash reports use, follow the last section and have moved with its end.
    let (mut bytes, symbols) = (image.data().to_vec(), image.coff_header().pointer_to_symbol_table);
    if let (1.., Some(header)) = (symbols, read_offset(&bytes, 0x3c)) {
        let moved = symbols.wrapping_add(bytes.len() as u32).wrapping_sub(runtime.len() as u32);
        bytes[header + 12..header + 16].copy_from_slice(&moved.to_le_bytes());
    }
    Ok(bytes)
}

/// Task Manager and the firewall's question call a program by this description.
fn version_info(title: &str) -> VersionInfo {
    let title = String::from_iter(title.chars().filter(|&c| c != '\0').take(MAX_TITLE_LENGTH));
    let key = format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}");
    let mut table = VersionStringTable { key, ..Default::default() };
    let names = [VS_FILE_DESCRIPTION, VS_PRODUCT_NAME];
    table.strings.extend(names.map(|name| (name.to_owned(), title.clone())));
    let language = VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US };
    VersionInfo { strings: vec![table], vars: vec![language], ..Default::default() }
}

/// For each size, an entry of an icon directory and then a PNG file.
struct Icon(Vec<Vec<u8>>);

impl Icon {
    fn new(pixels: &RgbaImage) -> image::ImageResult<Self> {
        let encode = |side: u32| {
            let mut png = Cursor::new(Vec::new());
            resize(pixels, side, side, FilterType::CatmullRom)
                .write_to(&mut png, ImageFormat::Png)?;
            // A side of 256 is written as 0. There is one plane, of 32 bits, and editpe fills in
            // the length and the id.
            let entry = [side as u8, side as u8, 0, 0, 1, 0, 32, 0, 0, 0, 0, 0, 0, 0];
            Ok([&entry[..], png.get_ref()].concat())
        };
        ICON_SIDES.into_iter().map(encode).collect::<Result<_, _>>().map(Self)
    }
}

impl ToIcon for Icon {
    fn icons(&self) -> Result<Vec<Vec<u8>>, ResourceError> {
        Ok(self.0.clone())
    }
}

/// The libraries that a program imports, and that a player may not have.
fn redistributables(image: &Image) -> Vec<String> {
    let at = |address: usize| {
        image.section_table().iter().find_map(|section| {
            let offset = address.checked_sub(section.virtual_address as usize)?;
            let data = image.data().get(section.pointer_to_raw_data as usize..)?;
            data.get(offset..section.size_of_raw_data as usize)
        })
    };
    let name = |import: &[u8]| {
        let name = std::ffi::CStr::from_bytes_until_nul(at(read_offset(import, 12)?)?).ok()?;
        Some(name.to_string_lossy().to_lowercase())
    };
    let table = image.data_directory(DataDirectoryType::ImportTable);
    let table = table.and_then(|table| at(table.virtual_address as usize)).unwrap_or_default();
    let names = table.chunks(IMPORT_BYTES).take(MAX_IMPORTS).map_while(name);
    names.filter(|name| REDISTRIBUTABLES.iter().any(|start| name.starts_with(start))).collect()
}

fn read_offset(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A console program with one section, which holds its imports, and then a symbol table.
    fn runtime() -> Vec<u8> {
        let mut bytes = vec![0; 0x600];
        let mut put = |at: usize, numbers: &[u32]| {
            let numbers = Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
            bytes[at..at + numbers.len()].copy_from_slice(&numbers);
        };
        let (header, optional, section) = (0x40, 0x58, 0x148);
        put(0, &[0x5a4d]);
        put(0x3c, &[header as u32]);
        put(header, &[0x4550, 0x1_8664, 0, 0x600, 0, 240, 0x20b]);
        put(optional + 32, &[0x1000, 0x200]);
        put(optional + 68, &[3]);
        put(optional + 108, &[16, 0, 0, 0x1000, 60]);
        put(section + 8, &[0x200, 0x1000, 0x200, 0x400]);
        put(0x400, &[0, 0, 0, 0x1100, 0, 0, 0, 0, 0x110d]);
        let names = b"KERNEL32.dll\0VCRUNTIME140.dll";
        bytes[0x500..0x500 + names.len()].copy_from_slice(names);
        [&bytes[..], b"symbols"].concat()
    }

    #[test]
    fn the_program_has_the_games_icon_and_title_no_console_and_its_symbols() {
        let color = |color| RgbaImage::from_pixel(4, 4, image::Rgba(color));
        let other_game = customise(&runtime(), "Other", Some(&color([0, 0, 255, 255]))).unwrap();
        for runtime in [runtime(), other_game] {
            let bytes = customise(&runtime, "Tin Épée", Some(&color([255, 0, 0, 255]))).unwrap();
            let program = Image::parse(&bytes[..]).unwrap();
            assert_eq!(program.subsystem(), IMAGE_SUBSYSTEM_WINDOWS_GUI);
            let symbols = program.coff_header().pointer_to_symbol_table as usize;
            assert_eq!(&bytes[symbols..], b"symbols");

            let resources = program.resource_directory().unwrap();
            let icon = image::load_from_memory(resources.get_main_icon().unwrap().unwrap());
            assert_eq!(icon.unwrap().into_rgba8()[(5, 5)].0, [255, 0, 0, 255]);
            let version = resources.get_version_info().unwrap().unwrap();
            assert_eq!(version.strings[0].strings[VS_FILE_DESCRIPTION], "Tin Épée");
        }
    }

    #[test]
    fn a_library_that_windows_lacks_is_noticed() {
        assert_eq!(redistributables(&Image::parse(runtime()).unwrap()), ["vcruntime140.dll"]);
    }

    #[test]
    fn a_runtime_that_is_cut_short_is_an_error() {
        for length in (0..0x600).step_by(7) {
            assert!(customise(&runtime()[..length], "Game", None).is_err(), "{length}");
        }
    }
}
