//! A text that names an entry, where its rule names none, or another of that kind.

use super::{Promise, Reader, names_in, place_of};
use crate::compile::intent::with_key;
use crate::compile::program::{Entry, GAME, KindId, PLAYER, ZONE};
use crate::package::Node;
use crate::source::Diagnostic;
use crate::source::similar::stems;

impl<'a> Reader<'a> {
    pub(super) fn unlike_its_entry(&self, promise: &Promise<'a>) -> Option<Diagnostic> {
        let (program, table) = (self.program, promise.table);
        let named = self.entries_only_said(promise);
        if let Some(other) = named.iter().find_map(|entry| self.other_entry(promise, entry)) {
            return Some(other);
        }
        let mut code =
            ["do", "pay", "add", "set"].into_iter().filter_map(|key| table.get(key)?.text()).flat_map(names_in);
        let is_choosy = code.any(|name| ["if", "where", "ask"].contains(&name) || program.ids.contains_key(name))
            || ["if", "choose", "ability", "lasting"].iter().any(|key| table.get(key).is_some());
        // An entry that has this one among its own needs no test.
        let has_it = |entry: &&Entry| {
            let node = self.tree.root.get(&program.kinds[entry.kind].name).and_then(|all| all.get(&entry.id));
            entry.id == promise.id
                || node.is_some_and(|it| it.descendants().iter().any(|it| it.text() == Some(promise.id)))
        };
        let is_open =
            promise.is_ability() && promise.other_effects.is_none() && !is_choosy && !named.iter().any(has_it);
        let entry = named.first().filter(|_| is_open)?;
        let (id, kind) = (&entry.id, &program.kinds[entry.kind].name);
        let mut warning =
            promise.warning(format!("the text names {}, but the rule does not", program.text(entry.name)), None);
        let Some(line) = self.way_to(promise, entry).map(|way| format!("if = \"{way} == {id}\"")) else {
            return Some(warning.help(format!(
                "its name in a rule is `{id}`: use it in `do`, or test for it in an `if`\n`houserule show` tells more of `{kind}.{id}`"
            )));
        };
        warning.fixes.extend(with_key(self.sources, table, format!("Add `{line}`"), &line));
        Some(warning.help(format!("to keep it to {}, add the line `{line}`", program.text(entry.name))))
    }

    /// The rule names just one entry of the same kind, of which the text says nothing.
    fn other_entry(&self, promise: &Promise, said: &Entry) -> Option<Diagnostic> {
        let (program, text) = (self.program, stems(promise.text));
        let mut alike =
            promise.names.iter().filter_map(|name| program.entry_of(*program.kinds[said.kind].entries.get(*name)?));
        let (Some(used), None) = (alike.next(), alike.next()) else { return None };
        let is_said = [&used.id, program.text(used.name)].into_iter().flat_map(stems).any(|word| text.contains(&word));
        let rules = promise.rules.iter().filter(|rule| rule.text() != Some(&used.id) && self.is_homemade(rule.span));
        let place = rules.filter(|_| !is_said).find_map(|rule| place_of(rule, &used.id))?;
        let [said_name, used_name] = [said, used].map(|entry| program.text(entry.name));
        Some(promise.correction(
            format!("the text names {said_name}, but the rule {used_name}"),
            place,
            said.id.clone(),
        ))
    }

    /// The bundled entries that the text names, and nothing in the rule accounts for.
    fn entries_only_said(&self, promise: &Promise<'a>) -> Vec<&'a Entry> {
        let program = self.program;
        // What the steps and queries that it uses are about goes without saying.
        let doc = |name: &&str| {
            ["step", "query"].iter().find_map(|it| self.tree.root.get(*it)?.get(name)?.get("doc")?.text())
        };
        let title = [promise.table.get("name").and_then(Node::text), Some(promise.id)];
        let title = title.into_iter().flatten().filter(|_| promise.section != "ability");
        let covered = promise.names.iter().copied().chain(title).chain(promise.names.iter().filter_map(doc));
        let (covered, text): (Vec<String>, _) = (covered.flat_map(stems).collect(), promise.body());
        let said = stems(text);
        let is_said = |name: &str| {
            let name = stems(name);
            !name.is_empty()
                && said.windows(name.len()).any(|run| run == name)
                && !name.iter().any(|it| covered.contains(it))
        };
        let is_named = |entry: &&Entry| {
            let (kind, name) = (entry.kind, program.text(entry.name));
            let is_other = self.tree.packages.get(entry.package).is_some_and(|package| package.bundled);
            if !is_other || [GAME, PLAYER, ZONE].contains(&kind) || program.kinds[kind].name == promise.section {
                false
            } else if program.intent.families.contains_key(&kind) || self.player_field(kind).is_some() {
                // One word is taken for a name only if it says what a player or a piece is.
                is_said(name) || is_said(&entry.id)
            } else {
                name.contains(' ') && name.starts_with(char::is_uppercase) && text.contains(name) && is_said(name)
            }
        };
        program.entries.iter().filter(is_named).collect()
    }

    /// The field that says which entry of a kind a player is.
    fn player_field(&self, kind: KindId) -> Option<&'a str> {
        let mut fields = self.program.kinds[PLAYER].fields.values().map(|&field| &self.program.fields[field]);
        fields.find(|field| field.grants && field.ty.kinds() == [kind]).map(|field| field.name.as_str())
    }

    /// What the rule could compare with an entry.
    fn way_to(&self, promise: &Promise, entry: &Entry) -> Option<String> {
        let (program, args) = (self.program, self.hooked_args(promise));
        if let Some(field) = self.player_field(entry.kind) {
            let is_player = |name: &&&str| args.iter().any(|arg| arg.name == **name && arg.ty.kinds() == [PLAYER]);
            return Some(format!("{}.{field}", promise.names.iter().rfind(is_player).unwrap_or(&"you")));
        }
        // A whole family is meant, where it shares the id of its plainest member.
        let family =
            program.intent.families.get(&entry.kind).and_then(|&field| program.fields[field].ty.kinds().first());
        let kind =
            family.copied().filter(|&kind| program.kinds[kind].entries.contains_key(&entry.id)).unwrap_or(entry.kind);
        let own = args.iter().find(|arg| arg.ty.kinds() == [kind]).map(|arg| arg.name.clone());
        own.or_else(|| {
            args.iter().filter(|arg| arg.ty.kinds() != [PLAYER]).find_map(|arg| {
                let (path, _) =
                    program.paths_from(*arg.ty.kinds().first()?).into_iter().find(|(_, end)| *end == kind)?;
                Some(format!("{}.{}", arg.name, path.join(".")))
            })
        })
    }
}
