//! `houserule lsp`: the editor's help of `author::editor`, in the Language Server Protocol, on stdin and stdout.

mod answers;
mod documents;
mod places;

use std::error::Error;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use serde::Serialize;
use serde::de::DeserializeOwned;

use documents::Documents;

pub fn serve() -> Result<(), Box<dyn Error>> {
    let (connection, threads) = Connection::stdio();
    connection.initialize(serde_json::to_value(answers::capabilities())?)?;
    let mut documents = Documents::default();
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => connection.sender.send(answer(&mut documents, request).into())?,
            Message::Notification(notice) if notice.method == notification::Exit::METHOD => break,
            Message::Notification(notice) => _ = note(&mut documents, notice),
            Message::Response(_) => {}
        }
        // Of a burst of keystrokes, only the last is checked.
        if connection.receiver.is_empty() {
            for news in documents.news() {
                connection
                    .sender
                    .send(Notification::new(notification::PublishDiagnostics::METHOD.into(), news).into())?;
            }
        }
    }
    drop(connection);
    Ok(threads.join()?)
}

/// A notice that cannot be read has nobody to be refused to.
fn note(documents: &mut Documents, Notification { method, params }: Notification) -> serde_json::Result<()> {
    match method.as_str() {
        notification::DidOpenTextDocument::METHOD => {
            let lsp_types::DidOpenTextDocumentParams { text_document } = serde_json::from_value(params)?;
            documents.write(text_document.uri, Some(text_document.text));
        }
        notification::DidChangeTextDocument::METHOD => {
            let mut change: lsp_types::DidChangeTextDocumentParams = serde_json::from_value(params)?;
            documents.write(change.text_document.uri, change.content_changes.pop().map(|whole| whole.text));
        }
        notification::DidCloseTextDocument::METHOD => {
            let lsp_types::DidCloseTextDocumentParams { text_document } = serde_json::from_value(params)?;
            documents.write(text_document.uri, None);
        }
        notification::DidSaveTextDocument::METHOD | notification::DidChangeWatchedFiles::METHOD => documents.forget(),
        _ => {}
    }
    Ok(())
}

fn answer(documents: &mut Documents, request: Request) -> Response {
    fn with<P: DeserializeOwned, R: Serialize>(
        documents: &mut Documents,
        request: Request,
        answer: fn(&mut Documents, P) -> Option<R>,
    ) -> Response {
        match serde_json::from_value(request.params) {
            Ok(params) => Response::new_ok(request.id, answer(documents, params)),
            Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }
    match request.method.as_str() {
        request::Completion::METHOD => with(documents, request, answers::completion),
        request::HoverRequest::METHOD => with(documents, request, answers::hover),
        request::GotoDefinition::METHOD => with(documents, request, answers::definition),
        request::References::METHOD => with(documents, request, answers::references),
        request::CodeActionRequest::METHOD => with(documents, request, answers::fixes),
        request::SemanticTokensFullRequest::METHOD => with(documents, request, answers::colours),
        other => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("`{other}` is not supported")),
    }
}
