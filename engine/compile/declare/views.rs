//! Boards and panels: what the rules say that players see.

use crate::compile::Compiler;
use crate::compile::ir::Expr;
use crate::compile::keys::{BOARD_KEYS, FACE_KEYS, PANEL_KEYS};
use crate::compile::program::{FunctionId, PLAYER};
use crate::compile::reports::{Board, Face, Panel};
use crate::compile::text::Context;
use crate::compile::types::Type;
use crate::package::Node;
use crate::syntax;

const GRIDS: &[&str] = &["hex", "square"];

impl<'a> Compiler<'a> {
    pub(super) fn compile_views(&mut self) {
        for (id, node) in self.section("board") {
            let board = self.board(id, node);
            self.program.boards.extend(board);
        }
        for (id, node) in self.section("panel") {
            let panel = self.panel(id, node);
            self.program.panels.extend(panel);
        }
    }

    fn board(&mut self, id: &str, node: &'a Node) -> Option<Board> {
        self.only_keys(node, "board", &[BOARD_KEYS, FACE_KEYS]);
        let [grid, cells, x, y] = ["grid", "cells", "x", "y"].map(|key| self.needed(node, key, "board"));
        let grid = grid.and_then(|grid| self.keyword(grid, GRIDS));
        self.begin(&[("viewer", Type::of(PLAYER))], Context::default());
        let (list, cell_type, _) = self.list_key(cells?);
        let cells = self.add_function(1, list, node.key);
        let scope = [("viewer", Type::of(PLAYER)), ("cell", cell_type.clone())];
        let (x, y) = (self.rule(&scope, x?, &Type::Int), self.rule(&scope, y?, &Type::Int));
        let face = self.face(node, &scope);
        Some(Board { id: id.to_owned(), grid: GRIDS[grid?].to_owned(), cells, cell_type, x, y, face })
    }

    fn panel(&mut self, id: &str, node: &'a Node) -> Option<Panel> {
        self.only_keys(node, "panel", &[PANEL_KEYS, FACE_KEYS]);
        let viewer = ("viewer", Type::of(PLAYER));
        let (mut name, mut subjects) = (String::new(), None);
        if let Some(key) = node.get("for") {
            let binder = self.parsed(key, syntax::parse_binder)?;
            self.begin(std::slice::from_ref(&viewer), Context::default());
            let list = self.comprehension(&binder, &Type::Unknown, key.span);
            subjects = Some((self.add_function(1, list.expr, key.span), list.ty.item().clone()));
            name.clone_from(&binder.clauses.first()?.name.text);
        }
        let scope = [viewer, (&name, subjects.as_ref().map_or(Type::Nothing, |(_, ty)| ty.clone()))];
        let shown = self.rule_or(&scope, node.get("if"), &Type::Bool, Expr::TRUE);
        let face = self.face(node, &scope);
        Some(Panel { id: id.to_owned(), subjects, shown, face })
    }

    fn face(&mut self, node: &Node, scope: &[(&str, Type)]) -> Face {
        let title = match node.get("title") {
            Some(title) => self.wording(scope, title),
            None => self.rule_or(scope, None, &Type::Text, Expr::ZERO),
        };
        let lines = self.rule_or(scope, node.get("lines"), &Type::Text.list(), Expr::ZERO);
        let owner = self.rule_or(scope, node.get("owner"), &Type::of(PLAYER).optional(), Expr::ZERO);
        Face { title, lines, owner }
    }

    fn rule_or(&mut self, scope: &[(&str, Type)], node: Option<&Node>, ty: &Type, absent: Expr) -> FunctionId {
        match node {
            Some(node) => self.rule(scope, node, ty),
            None => self.add_function(scope.len() as u32, absent, Default::default()),
        }
    }
}
