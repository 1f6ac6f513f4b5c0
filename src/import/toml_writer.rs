//! Writes TOML as a person would, with rounded numbers and comments.

use std::fmt::Display;

use glam::{EulerRot, Quat, Vec3};

use crate::anim::retarget::NameWords;

#[derive(Default)]
pub struct TomlWriter(String);

impl TomlWriter {
    pub fn comment(&mut self, text: &str) -> &mut Self {
        let separator = if self.0.is_empty() { "" } else { "\n" };
        self.0 += &format!("{separator}# {}\n", text.replace(char::is_control, " "));
        self
    }

    pub fn table(&mut self, name: &str) -> &mut Self {
        let follows_comment = self.0.lines().next_back().is_some_and(|line| line.starts_with('#'));
        self.0 += &format!("{}[{name}]\n", if follows_comment { "" } else { "\n" });
        self
    }

    pub fn key(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.0 += &format!("{key} = {value}\n");
        self
    }

    /// Writes a list with one item on each line.
    pub fn rows(&mut self, key: &str, rows: &[String]) -> &mut Self {
        let lines: String = rows.iter().map(|row| format!("  {row},\n")).collect();
        self.key(key, if rows.is_empty() { "[]".into() } else { format!("[\n{lines}]") })
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_bytes()
    }
}

pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

pub fn quoted_list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| quoted(item.as_ref())).collect();
    format!("[{}]", items.join(", "))
}

/// Rounds to two decimal places.
pub fn number(value: f32) -> f32 {
    (value * 100.0).round() / 100.0 + 0.0
}

pub fn vector(value: Vec3) -> String {
    let [x, y, z] = value.to_array().map(number);
    format!("[{x}, {y}, {z}]")
}

pub fn rotation(value: Quat) -> String {
    let (yaw, pitch, roll) = value.to_euler(EulerRot::YXZ);
    vector(Vec3::new(pitch, yaw, roll).map(|angle| (angle.to_degrees() * 10.0).round() / 10.0))
}

/// Makes a name that is safe as a key or a file name and is not in `taken`, and adds it to `taken`.
pub fn slug(name: &str, taken: &mut Vec<String>) -> String {
    let words = NameWords::of(name);
    let ascii_words: Vec<&str> =
        words.list().iter().map(String::as_str).filter(|word| word.is_ascii()).collect();
    let mut slug = if ascii_words.is_empty() { "clip".into() } else { ascii_words.join("_") };
    while taken.contains(&slug) {
        slug += "_2";
    }
    taken.push(slug.clone());
    slug
}
