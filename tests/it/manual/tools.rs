//! Commands that build, install or take minutes. They are not run, but what they name must exist.

use std::sync::LazyLock;

use super::mentions;
use super::page::{files_in, in_repository, read};

const CARGO_COMMANDS: [&str; 7] = ["build", "clippy", "doc", "fmt", "install", "run", "test"];
pub const CARGO_SWITCHES: [&str; 6] =
    ["--all-targets", "--lib", "--locked", "--no-default-features", "--open", "--release"];

static CODE: LazyLock<String> = LazyLock::new(|| {
    let files = ["src", "tests/it", "scripts"].into_iter().flat_map(files_in);
    files.filter_map(|file| std::fs::read_to_string(in_repository(&file)).ok()).collect()
});

fn require(condition: bool, failure: String) -> Result<(), String> {
    condition.then_some(()).ok_or(failure)
}

fn any_exists(paths: &[&str]) -> Result<(), String> {
    let is_there = paths.iter().any(|path| in_repository(path).exists());
    require(is_there, format!("there is no {}", paths.join(" or ")))
}

/// Such as `NAME` or `[FILE]...`.
pub fn is_placeholder(word: &str) -> bool {
    word.contains(char::is_uppercase) && !word.contains(char::is_lowercase)
}

pub fn check_variables(variables: &[(&str, &str)]) -> Result<(), String> {
    let mut ours = variables.iter().filter(|(name, _)| name.starts_with("QUILLON"));
    ours.try_for_each(|(name, _)| {
        require(CODE.contains(&format!("\"{name}\"")), format!("nothing reads {name}"))
    })
}

/// Returns `None` if the program is not one of these tools.
pub fn check(command: &[&str]) -> Option<Result<(), String>> {
    Some(match *command {
        ["cargo", name, ref rest @ ..] if CARGO_COMMANDS.contains(&name) => cargo(name, rest),
        ["cargo", ..] => Err("no test knows this command of cargo's".into()),
        ["scripts/play", ref options @ ..] => {
            any_exists(&["scripts/play"]).and_then(|()| mentions::check_options("play", options))
        }
        [script, ..] if script.starts_with("scripts/") => any_exists(&[script]),
        [python, ref rest @ ..] if python.starts_with("python") => self::python(rest),
        [".", script] => require(script.ends_with("/bin/activate"), "this is no venv".into()),
        ["pip", "install", ref rest @ ..] => {
            rest.iter().filter(|word| **word != "-r").try_for_each(|list| any_exists(&[list]))
        }
        ["ruff" | "mypy", ..] => {
            let line = format!("/{}\" {}\n", command[0], command[1..].join(" "));
            require(read("scripts/test").contains(&line), "scripts/test does not run this".into())
        }
        _ => return None,
    })
}

fn cargo(name: &str, arguments: &[&str]) -> Result<(), String> {
    let mut words = arguments.iter().copied().take_while(|word| *word != "--");
    while let Some(word) = words.next() {
        let mut value = || words.next().ok_or(format!("{word} needs a value"));
        match word {
            "--path" => any_exists(&[&format!("{}/Cargo.toml", value()?)])?,
            "--manifest-path" => any_exists(&[value()?])?,
            "--example" => any_exists(&[&format!("examples/{}.rs", value()?)])?,
            "--test" => any_exists(&[&format!("tests/{}/main.rs", value()?)])?,
            _ if CARGO_SWITCHES.contains(&word) => {}
            env!("CARGO_PKG_NAME") if name == "install" => {}
            filter if name == "test" => test_filter(filter)?,
            _ => return Err(format!("no test knows cargo's `{word}`")),
        }
    }
    Ok(())
}

fn test_filter(filter: &str) -> Result<(), String> {
    let is_item =
        |name| CODE.contains(&format!("mod {name};")) || CODE.contains(&format!("fn {name}"));
    require(filter.split("::").all(is_item), format!("no test matches {filter}"))
}

fn python(arguments: &[&str]) -> Result<(), String> {
    match *arguments {
        ["-m", "venv", _] | ["-m", "http.server"] => Ok(()),
        ["-m", module, ..] => {
            let path = module.replace('.', "/");
            any_exists(&[&format!("{path}.py"), &format!("{path}/__main__.py")])
        }
        [script, ..] => any_exists(&[script]),
        [] => Err("it names nothing to run".into()),
    }
}
