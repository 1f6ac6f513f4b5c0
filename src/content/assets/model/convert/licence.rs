//! Reads a model's licence as lines of text. A VRM file's goes into the `copyright` of its glTF.

use serde_json::Value;

const MAX_LINES: usize = 24;
const MAX_LINE_LETTERS: usize = 400;

/// Each term of a VRM file: its label, its keys in VRM 1 and VRM 0, and VRM 1's default.
const VRM_TERMS: [(&str, &str, &str, &str); 16] = [
    ("title", "name", "title", ""),
    ("author", "authors", "author", ""),
    ("copyright", "copyrightInformation", "", ""),
    ("terms", "licenseUrl", "licenseName", ""),
    ("other terms", "otherLicenseUrl", "otherLicenseUrl", ""),
    ("other permissions", "", "otherPermissionUrl", ""),
    ("third-party terms", "thirdPartyLicenses", "", ""),
    ("who may play as it", "avatarPermission", "allowedUserName", "onlyAuthor"),
    ("commercial use", "commercialUsage", "commercialUssageName", "personalNonProfit"),
    ("violent use", "allowExcessivelyViolentUsage", "violentUssageName", "Disallow"),
    ("sexual use", "allowExcessivelySexualUsage", "sexualUssageName", "Disallow"),
    ("political or religious use", "allowPoliticalOrReligiousUsage", "", "Disallow"),
    ("antisocial or hateful use", "allowAntisocialOrHateUsage", "", "Disallow"),
    ("redistribution", "allowRedistribution", "", "Disallow"),
    ("modification", "modification", "", "prohibited"),
    ("credit", "creditNotation", "", "required"),
];

pub fn of_vrm(meta: &Value, is_version_0: bool) -> Vec<String> {
    let line = |(label, key, old_key, default): (&str, &str, &str, &str)| {
        let (key, default) = if is_version_0 { (old_key, "") } else { (key, default) };
        let text = match &meta[key] {
            Value::Bool(allowed) => if *allowed { "Allow" } else { "Disallow" }.to_owned(),
            Value::String(text) => text.clone(),
            Value::Array(names) => {
                Vec::from_iter(names.iter().filter_map(Value::as_str)).join(", ")
            }
            _ => default.to_owned(),
        };
        // VRM 1 restricts only the excessive kind.
        let excess = if key.contains("Excessively") { "excessively " } else { "" };
        let text = printable(in_words(&text));
        (!text.is_empty()).then(|| format!("{excess}{label}: {text}"))
    };
    VRM_TERMS.into_iter().filter_map(line).collect()
}

/// As much of the licence as suits a report.
pub fn of_gltf(json: &Value) -> Vec<String> {
    in_full(json).iter().take(MAX_LINES).map(|line| printable(line)).collect()
}

/// The file's `copyright`, and the extras in which model stores record a licence.
pub fn in_full(json: &Value) -> Vec<String> {
    let plain = |text: &str| text.trim().replace(char::is_control, " ");
    let asset = &json["asset"];
    let copyright = asset["copyright"].as_str().unwrap_or_default().lines().map(plain);
    let extra = |(label, key): (&str, &str)| {
        Some(format!("{label}: {}", plain(asset["extras"][key].as_str()?)))
    };
    let extras = [("author", "author"), ("terms", "license")].into_iter().filter_map(extra);
    copyright.chain(extras).filter(|line| !line.is_empty()).collect()
}

fn in_words(value: &str) -> &str {
    match value {
        "Allow" => "allowed",
        "Disallow" | "prohibited" => "not allowed",
        "OnlyAuthor" | "onlyAuthor" => "only its author",
        "ExplicitlyLicensedPerson" | "onlySeparatelyLicensedPerson" => "only those with a licence",
        "Everyone" => "everyone",
        "personalNonProfit" => "personal and non-profit only",
        "personalProfit" => "by individuals only",
        "corporation" => "allowed, also by companies",
        "allowModification" => "allowed, but the result may not be redistributed",
        "allowModificationRedistribution" => "allowed, and the result may be redistributed",
        "Redistribution_Prohibited" => "redistribution is not allowed",
        other => other,
    }
}

/// The text goes to a terminal, which would obey control characters.
fn printable(text: &str) -> String {
    let letters = text.trim().chars().take(MAX_LINE_LETTERS);
    letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
