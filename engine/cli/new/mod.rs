//! `houserule new`: starts a mod from one of the ruleset's templates.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::args::Changes;
use super::columns::one_line;
use super::load;
use super::{Failure, Outcome, RulesArgs, output};
use crate::compile::Tests;
use crate::disk;
use crate::package::{Manifest, Shelf, title_case};
use crate::shelf::{self, Template};
use crate::shelf::{Checked, LoadFailure};

/// For a ruleset that has no template of its own.
const FALLBACK: &str = include_str!("fallback.toml.in");
const USUAL: &str = "number";

#[derive(clap::Args)]
pub struct Args {
    /// A bundled ruleset's id, or a ruleset's folder
    ruleset: String,

    /// What to call the mod, such as `big-guns`; a folder may come before it. Leave it out to list the templates
    name: Option<String>,

    /// The template to start from [default: number, or else the first]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,

    /// Write JSON, for programs to read
    #[arg(long)]
    json: bool,
}

pub fn run(Args { ruleset, name, template, json }: Args) -> Outcome {
    let mut rules = RulesArgs { ruleset, changes: Changes::default(), json };
    let base = load::checked(&rules, None, Tests::Subjects)?;
    let mut templates = shelf::templates(&*disk::store(), &rules.ruleset, base.rules.recipe());
    if templates.is_empty() {
        templates.push(Template { name: "rule".to_owned(), text: FALLBACK.to_owned() });
    }
    let Some(name) = name else { return list(&templates, json) };
    let chosen = templates.iter().find(|it| it.name == template.as_deref().unwrap_or(USUAL));
    let chosen = chosen.or(templates.first().filter(|_| template.is_none())).ok_or_else(|| {
        let names: Vec<&str> = templates.iter().map(|it| it.name.as_str()).collect();
        Failure::Usage(format!("there is no such template; the choices are {}", names.join(", ")))
    })?;

    let id = id_from(&name).ok_or_else(|| Failure::Usage("a mod's name needs a letter from a to z".to_owned()))?;
    let path = Path::new(&name).with_file_name(format!("{id}.toml"));
    let file = path.to_string_lossy().into_owned();
    create(&path, &filled(&chosen.text, &id, &base)?)?;
    rules.changes.mods.push(file.clone());
    if let Err(LoadFailure::Wrong(wrong)) = shelf::load(disk::store(), &rules.request(), None, Tests::Subjects) {
        let _ = fs::remove_file(&path);
        let why = wrong.diagnostics.iter().find(|error| error.is_error()).map_or("", |error| &error.message);
        return Err(Failure::Message(format!("a mod called `{id}` would not load, since {why}; try another name")));
    }
    if json {
        return output::json(&serde_json::json!({ "id": id, "file": file, "template": chosen.name }));
    }
    let (ruleset, file) = (quoted(&rules.ruleset), quoted(&file));
    output::line(format_args!("Wrote {file}. Open it in a text editor, make it yours, and then:"))?;
    let commands = ["check", "test", "play"];
    commands.iter().try_for_each(|command| output::line(format_args!("  houserule {command} {ruleset} --mod {file}")))
}

fn list(templates: &[Template], json: bool) -> Outcome {
    if json {
        return output::json(&templates.iter().map(|template| &template.name).collect::<Vec<_>>());
    }
    for Template { name, text } in templates {
        let about = text.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or("");
        output::line(one_line(&format!("{name:<10} {about}")))?;
    }
    output::line("\nTo start a mod, add its name and --template with one of these.")
}

/// `mods/Big Guns!.toml` gives `big-guns`.
fn id_from(name: &str) -> Option<String> {
    let name = crate::package::Files::id_from_name(&Path::new(name).file_name()?.to_string_lossy());
    let words: Vec<&str> = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    name.contains(|letter: char| letter.is_ascii_alphabetic()).then(|| words.join("-"))
}

fn filled(template: &str, id: &str, base: &Checked) -> Outcome<String> {
    let ruleset = Manifest::peek(&base.rules.recipe().ruleset).map(|manifest| manifest.id).unwrap_or_default();
    if let Some(other) = base.shelves.find(&ruleset, id) {
        return Err(Failure::Message(format!("there is already a mod `{id}`, in {}; try another name", other.folder)));
    }
    let words = id.replace('-', "_");
    let key = if id.starts_with(|first: char| first.is_ascii_digit()) { format!("the_{words}") } else { words.clone() };
    let program = base.rules.program();
    let start = program.step_name(program.start);
    let blanks =
        [("@id@", id), ("@key@", &key), ("@name@", &title_case(&words)), ("@ruleset@", &ruleset), ("@start@", start)];
    Ok(blanks.iter().fold(template.to_owned(), |text, (blank, value)| text.replace(blank, value)))
}

fn create(path: &Path, text: &str) -> Outcome {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::File::create_new(path));
    made.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| {
        Failure::Message(match error.kind() {
            ErrorKind::AlreadyExists => format!("{} is there already, and is left as it is", path.display()),
            _ => format!("cannot write {}: {error}", path.display()),
        })
    })
}

fn quoted(word: &str) -> String {
    one_line(&if word.contains(' ') { format!("\"{word}\"") } else { word.to_owned() })
}
