//! Printed cards as one web page that needs no other file.

use maud::{DOCTYPE, PreEscaped, html};

use super::{Paper, Printout};
use crate::source::plural;

/// Offers the decks as pictures. It is built from web/cards.
const SCRIPT: &str = include_str!("../../../web/dist/cards.js");
const STYLE: &str = "body{margin:0;background:#555;font:16px/1.4 system-ui,sans-serif}\
header{background:#fff;padding:.5rem 1.5rem 1rem}button{font:inherit;margin-right:.5rem}\
main>svg{display:block;margin:1rem auto;background:#fff}\
@media print{header{display:none}body{background:none}main>svg{margin:0}main>svg+svg{break-before:page}}";

pub fn page(title: &str, printout: &Printout, paper: Paper, backs: bool) -> String {
    let [wide, high] = paper.size();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
                title { (title) ": cards" }
                style { (PreEscaped(format!("@page{{size:{wide}mm {high}mm;margin:0}}{STYLE}"))) }
            }
            body {
                header {
                    h1 { (title) }
                    p {
                        (plural(printout.cards as u64, "card")) ". Print at 100%, with no margins, and cut along the marks."
                        @if backs { " For the backs, print on both sides and turn on the long edge." }
                    }
                    div #decks data-decks=(serde_json::to_string(&printout.decks).unwrap_or_default()) {}
                }
                main { @for page in &printout.pages { (PreEscaped(page)) } }
                script type="module" { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string()
}
