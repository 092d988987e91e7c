//! What each experiment takes, for a page to draw as a form.

use serde::Serialize;

use crate::compile::reports::Experiment;
use crate::compile::types::Type;
use crate::game::{Rules, Trial};
use crate::package::{Node, bare, capitalised};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ExperimentForm"))]
pub struct Form {
    pub id: String,
    pub name: String,
    pub doc: String,
    pub inputs: Vec<Input>,
}

/// Its value is given as text: a number, `true` or `false`, a choice's id, or for `many`, such as `2 ID, ID`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ExperimentInput"))]
pub struct Input {
    pub id: String,
    pub label: String,
    pub doc: String,
    pub required: bool,
    /// Whether it takes a list.
    pub many: bool,
    pub sort: Sort,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "InputSort"))]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Number,
    Truth,
    Text,
    Choice,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "InputChoice"))]
pub struct Choice {
    pub id: String,
    pub name: String,
    pub text: String,
}

pub fn forms(rules: &Rules) -> Vec<Form> {
    rules.program().experiments.iter().map(|experiment| form(rules, experiment)).collect()
}

pub(super) fn form(rules: &Rules, experiment: &Experiment) -> Form {
    let (program, node) =
        (rules.program(), rules.tree().root.get("experiment").and_then(|all| all.get(&experiment.id)));
    let text = |node: Option<&Node>, key: &str| node?.get(key)?.text().map(str::to_owned);
    let spoken = |id: &str| capitalised(&bare(id).replace('_', " "));
    let choice = |thing| {
        let entry = program.entry_of(thing)?;
        let [name, text] = [entry.name, entry.text].map(|text| program.text(text).to_owned());
        Some(Choice { id: entry.id.clone(), name, text })
    };
    let inputs = experiment.args.iter().zip(Trial::choices(rules, experiment)).map(|(arg, choices)| Input {
        id: arg.name.clone(),
        label: spoken(&arg.name),
        doc: text(node.and_then(|node| node.get("args")?.get(&arg.name)), "doc").unwrap_or_default(),
        required: arg.default.is_none() && !arg.ty.may_be_none(),
        many: matches!(arg.ty, Type::List(_)),
        sort: match arg.ty.item() {
            Type::Int | Type::MaybeInt => Sort::Number,
            Type::Bool => Sort::Truth,
            Type::Thing(..) => Sort::Choice,
            _ => Sort::Text,
        },
        choices: choices.into_iter().filter_map(choice).collect(),
    });
    Form {
        id: experiment.id.clone(),
        name: text(node, "name").unwrap_or_else(|| spoken(&experiment.id)),
        doc: text(node, "doc").unwrap_or_default(),
        inputs: inputs.collect(),
    }
}
