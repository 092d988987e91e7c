//! `houserule new`: starts a mod from a template or from another mod, or starts a game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::args::Changes;
use super::columns::one_line;
use super::output::quoted;
use super::{Failure, Outcome, RulesArgs, load, output};
use crate::author::scaffold;
use crate::compile::Tests;
use crate::disk;
use crate::package::Shelf;
use crate::shelf::{self, Checked, Contents, LoadFailure, Memory, Request, Template};

const USUAL: &str = "number";

#[derive(clap::Args)]
pub struct Args {
    /// A bundled ruleset's id, or a ruleset's folder
    #[arg(required_unless_present = "game")]
    ruleset: Option<String>,

    /// What to call the mod, such as `big-guns`; a folder may come before it. Leave it out to list the templates
    name: Option<String>,

    /// The template to start from [default: number, or else the first]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,

    /// Start from a copy of this mod, by its id or its path
    #[arg(long, value_name = "MOD", conflicts_with = "template", requires = "name")]
    from: Option<String>,

    /// Start a game of your own, in a folder of this name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["ruleset", "template", "from"])]
    game: Option<String>,

    /// Write JSON, for programs to read
    #[arg(long)]
    json: bool,
}

pub fn run(Args { ruleset, name, template, from, game, json }: Args) -> Outcome {
    let Some(ruleset) = ruleset else { return start_game(&game.unwrap_or_default(), json) };
    let base = load::checked(
        &RulesArgs { ruleset: ruleset.clone(), changes: Changes::default(), json },
        None,
        Tests::Subjects,
    )?;
    let templates = scaffold::templates(&disk::store(), base.rules.recipe(), &base.shelves);
    let Some(name) = name else { return list(&templates, json) };
    let id = id_from(&name)?;
    let game = scaffold::ruleset_id(base.rules.recipe());
    if let Some(other) = base.shelves.find(&game, &id) {
        return Err(Failure::Message(format!("there is already a mod `{id}`, at {}; try another name", other.place())));
    }

    let (path, (key, source)) = match &from {
        Some(from) => (write(&name, &id, &ruleset, &copy(from, &id, &ruleset, &base, json)?)?, ("from", from)),
        None => {
            let chosen = choose(&templates, template.as_deref())?;
            let text =
                scaffold::filled(chosen, [&id, &scaffold::name_from(&id)], base.rules.recipe(), base.rules.program());
            let files = vec![(String::new(), text.into_bytes())];
            (write(&name, &id, &ruleset, &files)?, ("template", &chosen.name))
        }
    };
    let file = path.to_string_lossy();
    if json {
        return output::json(&json!({ "id": id, "file": file, key: source }));
    }
    what_next(&file, &format!("{} --mod {}", quoted(&ruleset), quoted(&shelf::as_path(&file))))
}

fn id_from(name: &str) -> Outcome<String> {
    scaffold::id_from(name).ok_or_else(|| Failure::Usage("the name needs a letter from a to z".to_owned()))
}

fn choose<'a>(templates: &'a [Template], name: Option<&str>) -> Outcome<&'a Template> {
    let chosen = templates.iter().find(|it| it.name == name.unwrap_or(USUAL));
    chosen.or(templates.first().filter(|_| name.is_none())).ok_or_else(|| {
        let names: Vec<&str> = templates.iter().map(|it| it.name.as_str()).collect();
        Failure::Usage(format!("there is no such template; the choices are {}", names.join(", ")))
    })
}

fn copy(from: &str, id: &str, ruleset: &str, base: &Checked, json: bool) -> Outcome<Contents> {
    let request = Request { ruleset: ruleset.to_owned(), mods: vec![from.to_owned()], sets: Vec::new() };
    let named = shelf::recipe(disk::store(), &request).map_err(|why| load::report(&LoadFailure::Wrong(why), json))?;
    let original = named.recipe.mods.get(base.rules.recipe().mods.len());
    let files = original.map(|files| shelf::contents(&disk::store(), files)).transpose().map_err(Failure::Message)?;
    files.and_then(|files| scaffold::renamed(files, id, Some(&scaffold::name_from(id)))).ok_or_else(|| {
        Failure::Message(format!("`{from}` cannot be read as a mod; `houserule check` with `--mod {from}` says why"))
    })
}

/// Writes one file or a folder, once it is known that the mod loads.
fn write(name: &str, id: &str, ruleset: &str, files: &Contents) -> Outcome<PathBuf> {
    let path = Path::new(name).with_file_name(if files.len() == 1 { format!("{id}.toml") } else { id.to_owned() });
    let mut draft = Memory::over(disk::store());
    for (inside, bytes) in files {
        draft.write(if files.len() == 1 { path.clone() } else { path.join(inside) }, bytes.clone());
    }
    let mods = vec![shelf::as_path(&path.to_string_lossy())];
    let request = Request { ruleset: ruleset.to_owned(), mods, sets: Vec::new() };
    if !path.exists()
        && let Err(LoadFailure::Wrong(why)) = shelf::load(Arc::new(draft), &request, None, Tests::Subjects)
    {
        return Err(Failure::Message(format!("a mod called `{id}` is not written, since {why}; try another name")));
    }
    match &files[..] {
        [(_, bytes)] => disk::create(&path, bytes)?,
        _ => disk::create_folder(&path, files)?,
    }
    Ok(path)
}

fn start_game(name: &str, json: bool) -> Outcome {
    let id = id_from(name)?;
    if shelf::rulesets().iter().any(|bundled| bundled.id == id) {
        return Err(Failure::Message(format!("there is already a game `{id}`; try another name")));
    }
    let folder = Path::new(name).with_file_name(&id);
    disk::create_folder(
        &folder,
        &[("ruleset.toml".to_owned(), scaffold::game([&id, &scaffold::name_from(&id)]).into_bytes())],
    )?;
    let file = folder.join("ruleset.toml").to_string_lossy().into_owned();
    if json {
        return output::json(&json!({ "id": id, "file": file }));
    }
    what_next(&file, &quoted(&folder.to_string_lossy()))
}

fn what_next(file: &str, rules: &str) -> Outcome {
    output::line(format_args!("Wrote {}. Open it in a text editor, make it yours, and then:", one_line(file)))?;
    ["check", "test", "play"].iter().try_for_each(|command| output::line(format_args!("  houserule {command} {rules}")))
}

fn list(templates: &[Template], json: bool) -> Outcome {
    if json {
        return output::json(&templates.iter().map(|template| &template.name).collect::<Vec<_>>());
    }
    let width = templates.iter().map(|template| template.name.len()).max().unwrap_or(0);
    for template in templates {
        output::line(one_line(&format!("{:<width$}  {}", template.name, template.about())))?;
    }
    output::line("\nTo start a mod, add its name and --template with one of these.")
}
