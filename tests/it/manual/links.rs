//! Links between pages, and to the repository's files.

use super::assert_none;
use super::page::{Page, in_repository};

fn targets(page: &Page) -> Vec<String> {
    let outside_code: String = page.prose.split('`').step_by(2).collect();
    let targets = outside_code.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    targets.filter(|target| !target.contains("://")).map(String::from).collect()
}

/// As GitHub names them: a repeated heading gets `-1`, and then `-2`.
fn anchors(page: &Page) -> Vec<String> {
    let mut anchors = Vec::new();
    for heading in page.prose.lines().filter(|line| line.starts_with('#')) {
        let mut plain = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        plain.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        let mut names = [plain.clone()].into_iter().chain((1..).map(|n| format!("{plain}-{n}")));
        anchors.extend(names.find(|name| !anchors.contains(name)));
    }
    anchors
}

#[test]
fn every_link_leads_somewhere() {
    let pages = Page::all();
    let real = |file: &str| in_repository(file).canonicalize().ok();
    let anchors: Vec<_> = pages.iter().map(|page| (real(&page.name), anchors(page))).collect();
    let mut faults = Vec::new();
    for page in &pages {
        let folder = page.name.rsplit_once('/').map_or(".", |(folder, _)| folder);
        for target in targets(page) {
            let (file, anchor) = target.split_once('#').unwrap_or((&target, ""));
            let file = match file {
                "" => real(&page.name),
                _ => real(&format!("{folder}/{file}")),
            };
            let has_anchor =
                anchors.iter().any(|(page, own)| *page == file && own.iter().any(|a| a == anchor));
            if file.is_none() || !(anchor.is_empty() || has_anchor) {
                faults.push(format!("{}: there is no {target}", page.name));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn the_readmes_table_has_every_page() {
    let readme = Page::open("README.md").prose;
    let rows: String = readme.lines().filter(|line| line.starts_with('|')).collect();
    let missing =
        Page::docs().into_iter().filter(|page| !rows.contains(&format!("({})", page.name)));
    assert_none(missing.map(|page| format!("{} is not in the README's table", page.name)));
}
