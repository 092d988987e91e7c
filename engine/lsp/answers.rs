//! Each answer of the engine's, in the protocol's terms.

use std::collections::HashMap;

use lsp_types as lsp;
use lsp_types::{CompletionItemKind as Item, SemanticTokenType as Token};

use super::documents::Documents;
use super::places::{Places, units};
use crate::author::editor::{Completion, WordSort};
use crate::source::{Problem, ProblemFix, ProblemLabel};

const SORTS: [(WordSort, Token, Item); 12] = [
    (WordSort::Keyword, Token::KEYWORD, Item::KEYWORD),
    (WordSort::Step, Token::FUNCTION, Item::FUNCTION),
    (WordSort::Query, Token::METHOD, Item::METHOD),
    (WordSort::Kind, Token::TYPE, Item::CLASS),
    (WordSort::Entry, Token::ENUM_MEMBER, Item::ENUM_MEMBER),
    (WordSort::Field, Token::PROPERTY, Item::FIELD),
    (WordSort::Variable, Token::VARIABLE, Item::VARIABLE),
    (WordSort::Number, Token::NUMBER, Item::VALUE),
    (WordSort::Text, Token::STRING, Item::TEXT),
    (WordSort::Comment, Token::COMMENT, Item::TEXT),
    (WordSort::Sign, Token::OPERATOR, Item::OPERATOR),
    (WordSort::Key, Token::PARAMETER, Item::PROPERTY),
];

fn number(sort: WordSort) -> usize {
    SORTS.iter().position(|(known, ..)| *known == sort).unwrap_or(0)
}

pub fn capabilities() -> lsp::ServerCapabilities {
    let legend = lsp::SemanticTokensLegend { token_types: SORTS.map(|it| it.1).into(), token_modifiers: Vec::new() };
    let full = Some(lsp::SemanticTokensFullOptions::Bool(true));
    let trigger_characters = Some([".", "[", "\""].map(String::from).into());
    lsp::ServerCapabilities {
        text_document_sync: Some(lsp::TextDocumentSyncKind::FULL.into()),
        completion_provider: Some(lsp::CompletionOptions { trigger_characters, ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(lsp::OneOf::Left(true)),
        references_provider: Some(lsp::OneOf::Left(true)),
        code_action_provider: Some(true.into()),
        semantic_tokens_provider: Some(lsp::SemanticTokensOptions { legend, full, ..Default::default() }.into()),
        ..Default::default()
    }
}

/// It is shown at its first label in one of the author's own files, or else at the top of `home`.
pub fn diagnostic(places: &Places, problem: &Problem, home: Option<&lsp::Uri>) -> Option<(lsp::Uri, lsp::Diagnostic)> {
    let is_own = |label: &ProblemLabel| std::path::Path::new(&label.region.file).is_absolute();
    let own = problem.labels.iter().position(is_own);
    let place = own.and_then(|own| places.location(&problem.labels[own].region));
    let place = place.or_else(|| Some(lsp::Location::new(home?.clone(), lsp::Range::default())))?;
    let related = problem.labels.iter().enumerate().filter(|(at, _)| Some(*at) != own).filter_map(|(_, label)| {
        Some(lsp::DiagnosticRelatedInformation {
            location: places.location(&label.region)?,
            message: label.text.clone(),
        })
    });
    let is_error = problem.severity == "error";
    let diagnostic = lsp::Diagnostic {
        range: place.range,
        severity: Some(if is_error { lsp::DiagnosticSeverity::ERROR } else { lsp::DiagnosticSeverity::WARNING }),
        code: Some(lsp::NumberOrString::String(problem.code.into())),
        source: Some("houserule".into()),
        message: [&problem.message].into_iter().chain(&problem.help).cloned().collect::<Vec<_>>().join("\n"),
        related_information: Some(related.collect()),
        ..Default::default()
    };
    Some((place.uri, diagnostic))
}

#[expect(clippy::mutable_key_type, reason = "the protocol's own type has such keys")]
pub fn fixes(documents: &mut Documents, asked: lsp::CodeActionParams) -> Option<Vec<lsp::CodeAction>> {
    let (places, _) = documents.find(&asked.text_document.uri)?;
    let mut actions = Vec::new();
    for problem in places.editor.problems() {
        let Some((uri, shown)) = diagnostic(&places, &problem, None) else { continue };
        let is_met = shown.range.start.line <= asked.range.end.line && asked.range.start.line <= shown.range.end.line;
        let action = |(rank, fix): (usize, &ProblemFix)| {
            let mut changes = HashMap::<_, Vec<_>>::new();
            for edit in &fix.edits {
                let is_own = std::path::Path::new(&edit.region.file).is_absolute();
                let place = is_own.then(|| places.location(&edit.region))??;
                changes.entry(place.uri).or_default().push(lsp::TextEdit::new(place.range, edit.text.clone()));
            }
            Some(lsp::CodeAction {
                title: fix.title.clone(),
                kind: Some(lsp::CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![shown.clone()]),
                edit: Some(lsp::WorkspaceEdit::new(changes)),
                is_preferred: Some(rank == 0),
                ..Default::default()
            })
        };
        if is_met && uri == asked.text_document.uri {
            actions.extend(problem.fixes.iter().enumerate().filter_map(action));
        }
    }
    Some(actions)
}

pub fn completion(
    documents: &mut Documents,
    asked: lsp::TextDocumentPositionParams,
) -> Option<Vec<lsp::CompletionItem>> {
    let (places, file) = documents.find(&asked.text_document.uri)?;
    let found = places.editor.completions(&file, places.caret(&file, asked.position));
    let range = places.range(&found.region);
    let item = |(rank, item): (usize, Completion)| lsp::CompletionItem {
        kind: Some(SORTS[number(item.sort)].2),
        detail: Some(item.detail),
        documentation: Some(lsp::Documentation::String(item.about)),
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(lsp::TextEdit::new(range, item.text).into()),
        label: item.label,
        ..Default::default()
    };
    Some(found.items.into_iter().enumerate().map(item).collect())
}

pub fn hover(documents: &mut Documents, asked: lsp::TextDocumentPositionParams) -> Option<lsp::Hover> {
    let (places, file) = documents.find(&asked.text_document.uri)?;
    let hover = places.editor.hover(&file, places.caret(&file, asked.position))?;
    // A mod's text stays text: it can make no link, picture or tag.
    let escaped = |text: &String| text.replace('\\', "\\\\").replace('[', "\\[").replace('<', "\\<");
    let code = format!("```text\n{}\n```", hover.code.replace(['`', '\n', '\r'], " "));
    let value = [code].into_iter().chain(hover.paragraphs.iter().map(escaped)).collect::<Vec<_>>().join("\n\n");
    let contents = lsp::HoverContents::Markup(lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value });
    Some(lsp::Hover { contents, range: Some(places.range(&hover.region)) })
}

pub fn definition(documents: &mut Documents, asked: lsp::TextDocumentPositionParams) -> Option<lsp::Location> {
    let (places, file) = documents.find(&asked.text_document.uri)?;
    places.location(&places.editor.definition(&file, places.caret(&file, asked.position))?)
}

pub fn references(documents: &mut Documents, asked: lsp::ReferenceParams) -> Option<Vec<lsp::Location>> {
    let (places, file) = documents.find(&asked.text_document_position.text_document.uri)?;
    let caret = places.caret(&file, asked.text_document_position.position);
    let left_out = places.editor.definition(&file, caret).filter(|_| !asked.context.include_declaration);
    let regions = places.editor.references(&file, caret).into_iter().filter(|it| Some(it) != left_out.as_ref());
    Some(regions.filter_map(|region| places.location(&region)).collect())
}

pub fn colours(documents: &mut Documents, asked: lsp::SemanticTokensParams) -> Option<lsp::SemanticTokens> {
    let (places, file) = documents.find(&asked.text_document.uri)?;
    let (lines, mut last): (Vec<&str>, _) = (places.editor.text(&file)?.lines().collect(), (0, 0));
    let tokens = places.editor.colours(&file).into_iter().filter_map(|word| {
        let (line, text) = (word.line as u32 - 1, lines.get(word.line - 1)?);
        let start = units(text, word.column);
        let (last_line, last_start) = std::mem::replace(&mut last, (line, start));
        Some(lsp::SemanticToken {
            delta_line: line - last_line,
            delta_start: if line == last_line { start - last_start } else { start },
            length: units(text, word.end_column) - start,
            token_type: number(word.sort) as u32,
            token_modifiers_bitset: 0,
        })
    });
    Some(lsp::SemanticTokens { result_id: None, data: tokens.collect() })
}
