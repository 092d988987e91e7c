//! What the one analysis says of a draft: its problems, its forms, its cards, and the words under the cursor.

use std::sync::{Arc, PoisonError};

use super::Workshop;
use super::draft::request;
use crate::author::cards::{self, Pictures};
use crate::author::editor::{Caret, Editor};
use crate::author::forms::{self, Declared, EntryName};
use crate::protocol::{
    AboutTable, AtCaret, Definition, Examined, InFile, Refusal, Reply, Resolved, WorkDraft, short_hash,
};
use crate::shelf::{as_path, with_slashes};

impl Workshop {
    /// Unless `is_fresh`, it may be the last one, if that was of the same texts.
    fn editor(&self, draft: &WorkDraft, is_fresh: bool) -> Reply<Arc<Editor>> {
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = short_hash((&draft.place, &draft.texts));
        if let Some((_, editor)) = last().clone().filter(|(of, _)| *of == hash && !is_fresh) {
            return Ok(editor);
        }
        let editor = Arc::new(Editor::open(self.overlaid(draft)?, &request(&draft.place), self.groundwork.clone()));
        *last() = Some((hash, editor.clone()));
        Ok(editor)
    }

    /// What reports put before the paths of a work's files.
    fn prefix(&self, draft: &WorkDraft) -> Reply<String> {
        Ok(format!("{}/", with_slashes(&self.root(&as_path(&draft.place))?)))
    }

    pub(super) fn check(&self, InFile { draft, path }: &InFile) -> Reply<Examined> {
        let (editor, root) = (self.editor(draft, true)?, self.prefix(draft)?);
        let (file, problems) = (format!("{root}{path}"), editor.problems());
        let rules = editor.rules().filter(|_| problems.iter().all(|problem| problem.severity != "error"));
        let declared = Declared::of(&self.overlaid(draft)?, editor.recipe()).map_err(Refusal::unfit)?;
        let changes = rules.map(|_| editor.own_changes()).unwrap_or_default();
        let gifts = rules.map(|rules| rules.gifts(changes.iter().map(|change| change.path.as_str())));
        let has_rules = !editor.program().kinds.is_empty();
        Ok(Examined {
            ok: rules.is_some(),
            colours: editor.colours(&file),
            meanings: editor.meanings(&file),
            things: gifts.into_iter().flatten().map(|gift| EntryName { id: gift.path, name: gift.name }).collect(),
            changes: changes.into_iter().filter(|it| it.before.is_some()).map(|change| change.text).collect(),
            schema: has_rules.then(|| forms::schema(editor.program(), editor.tree(), declared)),
            root,
            problems,
        })
    }

    pub(super) fn table(&self, AboutTable { draft, path }: &AboutTable) -> Reply<Resolved> {
        let (editor, store) = (self.editor(draft, false)?, self.overlaid(draft)?);
        let declared = Declared::of(&store, editor.recipe()).map_err(Refusal::unfit)?;
        let card = cards::card_at(editor.program(), editor.tree(), &declared, path);
        let pictures = || Pictures::of_packages(&store, editor.recipe()).unwrap_or_default();
        let values = editor.tree().inspect(path).filter(|_| !path.is_empty()).map(|found| found.value);
        Ok(Resolved { values: values.unwrap_or_default(), card: card.map(|card| card.drawn(&pictures())) })
    }

    pub(super) fn at_caret<T>(&self, asked: &AtCaret, ask: impl FnOnce(&Editor, &str, Caret) -> T) -> Reply<T> {
        let file = format!("{}{}", self.prefix(&asked.draft)?, asked.path);
        Ok(ask(&*self.editor(&asked.draft, false)?, &file, asked.caret))
    }
}

pub(super) fn definition(editor: &Editor, file: &str, caret: Caret) -> Option<Definition> {
    let region = editor.definition(file, caret)?;
    Some(Definition { text: editor.text(&region.file)?.replace("\r\n", "\n"), region })
}
