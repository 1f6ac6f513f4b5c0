//! Links between pages, and to the repository's files.

use super::assert_no_failures;
use super::page::{Page, in_repository};

fn targets(page: &Page) -> Vec<String> {
    let outside_code: String = page.prose.split('`').step_by(2).collect();
    let targets = outside_code.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    targets.filter(|target| !target.contains("://")).map(String::from).collect()
}

/// A page's anchors, as GitHub names them: a repeated heading gets `-1`, and then `-2`.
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
    let canonical = |file: &str| in_repository(file).canonicalize().ok();
    let anchors: Vec<_> = pages.iter().map(|page| (canonical(&page.name), anchors(page))).collect();
    let mut failures = Vec::new();
    for page in &pages {
        let folder = page.name.rsplit_once('/').map_or(".", |(folder, _)| folder);
        for target in targets(page) {
            let (file, anchor) = target.split_once('#').unwrap_or((&target, ""));
            let file = match file {
                "" => canonical(&page.name),
                _ => canonical(&format!("{folder}/{file}")),
            };
            let has_anchor = anchors
                .iter()
                .any(|(page, names)| *page == file && names.iter().any(|a| a == anchor));
            if file.is_none() || !(anchor.is_empty() || has_anchor) {
                failures.push(format!("{}: there is no {target}", page.name));
            }
        }
    }
    assert_no_failures(failures);
}

#[test]
fn the_readmes_table_has_every_page() {
    let readme = Page::open("README.md").prose;
    let rows: String = readme.lines().filter(|line| line.starts_with('|')).collect();
    let missing =
        Page::docs().into_iter().filter(|page| !rows.contains(&format!("({})", page.name)));
    assert_no_failures(missing.map(|page| format!("{} is not in the README's table", page.name)));
}
