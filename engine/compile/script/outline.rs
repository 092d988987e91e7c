//! What the shape of a hook's code says about the cost of running it.

use std::collections::BTreeMap;

use rhai::{AST, ASTNode, Expr, Stmt};

use super::meter::MAP_BYTES;
use super::names::walk;

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The most nodes in one function. Each can hold one value at a time.
    pub places: u64,
    /// The bytes of the largest text or map that is written out, which any operation may be copying.
    pub literal_bytes: u64,
    /// Whether it can go on after an error, as `try` and `dedup` do.
    pub forgives: bool,
    /// The fewest args of the function or closure with each name.
    pub arities: BTreeMap<String, usize>,
}

impl Outline {
    pub fn add(&mut self, ast: &AST) {
        self.add_body(&ast.clone_statements_only(), 0);
        for function in ast.iter_functions() {
            let (name, arity) = (function.name, function.params.len());
            let fewest = self.arities.entry(name.into()).or_insert(arity);
            *fewest = arity.min(*fewest);
            let body = ast.clone_functions_only_filtered(|_, _, _, other, args| (other, args) == (name, arity));
            self.add_body(&body, arity as u64);
        }
    }

    fn add_body(&mut self, body: &AST, mut nodes: u64) {
        walk(body, &mut |path| {
            nodes += 1;
            self.forgives |= match path.last() {
                Some(
                    ASTNode::Expr(Expr::MethodCall(call, _) | Expr::FnCall(call, _))
                    | ASTNode::Stmt(Stmt::FnCall(call, _)),
                ) => call.name == "dedup" && !call.args.is_empty(),
                node => matches!(node, Some(ASTNode::Stmt(Stmt::TryCatch(..)))),
            };
            let bytes = match path.last() {
                Some(ASTNode::Expr(Expr::StringConstant(text, _))) => text.len() as u64,
                Some(ASTNode::Expr(Expr::Property(property, _))) => property.2.len() as u64,
                Some(ASTNode::Expr(Expr::Map(map, _))) => {
                    MAP_BYTES + map.0.iter().map(|(key, _)| key.name.len().saturating_sub(16) as u64).sum::<u64>()
                }
                _ => 0,
            };
            self.literal_bytes = self.literal_bytes.max(bytes);
        });
        self.places = self.places.max(nodes);
    }
}
