//! Boards and panels: what the rules say that players see.

use crate::compile::Compiler;
use crate::compile::ir::Expr;
use crate::compile::keys::{
    BOARD_KEYS, CELL_MARK_KEYS, FACE_KEYS, FORM_KEYS, MARK_KEYS, ODDS_KEYS, PANEL_KEYS, PANEL_MARK_KEYS, PART_KEYS,
    STAGE_KEYS, WHOLE_KEYS,
};
use crate::compile::program::{FunctionId, PLAYER};
use crate::compile::reading::one_or_more;
use crate::compile::reports::{Board, Face, Form, Mark, Panel};
use crate::compile::text::Context;
use crate::compile::types::Type;
use crate::compile::value::NO_INT;
use crate::package::Node;
use crate::source::Code;
use crate::syntax;

const GRIDS: &[&str] = &["hex", "square"];
/// Where a mark may stand. The first is the default.
const CELL_PLACES: &[&str] = &["middle", "top", "bottom", "corner", "back"];
const PANEL_PLACES: &[&str] = &["inline", "row"];
/// Where a panel may be shown, and how a form may be laid out. The first of each is the default.
const STATIONS: &[&str] = &["side", "stage", "reference", "form", "odds"];
const LAYOUTS: &[&str] = &["one", "basket", "quota"];

type Scope<'s> = [(&'s str, Type)];
/// The name that a `for` key gives its items, and the function that lists them, with their type.
type Subjects = (String, Option<(FunctionId, Type)>);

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
        let own = if node.get("part_of").is_some() { PART_KEYS } else { WHOLE_KEYS };
        self.only_keys(node, "board", &[own, BOARD_KEYS, FACE_KEYS]);
        let [cells, x, y] = ["cells", "x", "y"].map(|key| self.needed(node, key, "board"));
        let whole = self.whole_board(id, node);
        self.begin(&[("viewer", Type::of(PLAYER))], Context::default());
        let (list, cell_type, _) = self.list_key(cells?);
        let cells = self.add_function(1, list, node.key);
        let scope = [("viewer", Type::of(PLAYER)), ("cell", cell_type.clone())];
        let (x, y) = (self.rule(&scope, x?, &Type::Int), self.rule(&scope, y?, &Type::Int));
        let covered = self.rule_or(&scope, node.get("covered"), &Type::Bool, Expr::ZERO);
        let about = self.rule_or(&scope, node.get("about"), &self.any_thing().list(), Expr::ZERO);
        let face = self.face(node, &scope, CELL_PLACES);
        let shapes = self.members(node.get("shapes"));
        let shapes =
            shapes.into_iter().filter_map(|(name, path)| Some((name.to_owned(), self.outline(path)?))).collect();
        let (id, grid) = whole?;
        Some(Board { id, grid, cells, cell_type, x, y, covered, about, face, shapes })
    }

    /// The id and the grid of the board that shows these cells. A part has no grid of its own.
    fn whole_board(&mut self, id: &str, node: &'a Node) -> Option<(String, String)> {
        let Some(whole) = node.get("part_of") else {
            let grid = self.needed(node, "grid", "board")?;
            return Some((id.to_owned(), GRIDS[self.keyword(grid, GRIDS)?].to_owned()));
        };
        let wholes = self.section("board").into_iter().filter(|(_, board)| board.get("part_of").is_none());
        let ids: Vec<&str> = wholes.map(|(id, _)| id).collect();
        let key = self.key_in("board", whole.text().unwrap_or_default(), whole.span);
        let found = ids.iter().position(|id| *id == key).or_else(|| self.keyword(whole, &ids));
        Some((ids[found?].to_owned(), String::new()))
    }

    fn outline(&mut self, node: &Node) -> Option<String> {
        let path = self.string(node)?;
        let belongs = |c: char| c.is_ascii_digit() || c.is_ascii_whitespace() || "MLHVCSQTAZmlhvcsqtaz.,-".contains(c);
        if !path.trim_start().starts_with(['M', 'm']) || !path.chars().all(belongs) {
            self.error(
                Code::Syntax,
                node.span,
                "this is not an outline",
                "write SVG path data, such as M0 -50 50 50H-50Z",
            );
        }
        Some(path)
    }

    fn panel(&mut self, id: &str, node: &'a Node) -> Option<Panel> {
        let at = STATIONS[node.get("at").and_then(|at| self.keyword(at, STATIONS)).unwrap_or(0)];
        match at {
            "form" => self.only_keys(node, "panel", &[PANEL_KEYS, FACE_KEYS, FORM_KEYS]),
            "stage" => self.only_keys(node, "panel", &[PANEL_KEYS, FACE_KEYS, STAGE_KEYS]),
            "odds" => self.only_keys(node, "panel", &[PANEL_KEYS, FACE_KEYS, ODDS_KEYS]),
            _ => self.only_keys(node, "panel", &[PANEL_KEYS, FACE_KEYS]),
        };
        let viewer = [("viewer", Type::of(PLAYER))];
        let subjects = self.subjects(node, &viewer)?;
        let scope = with_subject(&viewer, &subjects);
        let shown = self.rule_or(&scope, node.get("if"), &Type::Bool, Expr::TRUE);
        let face = self.face(node, &scope, PANEL_PLACES);
        let group = node.get("group").and_then(|group| self.string(group)).unwrap_or_default();
        let steps = if at == "form" { Some(self.needed(node, "step", "panel")?) } else { node.get("step") };
        let steps = steps.map(one_or_more).unwrap_or_default().iter().filter_map(|step| self.step_in(step)).collect();
        let form = (at == "form").then(|| self.form(node, &scope));
        let until = if at == "odds" { Some(self.needed(node, "until", "panel")?) } else { None };
        let until = until.map(|until| self.rule(&scope, until, &Type::Bool));
        Some(Panel { id: id.to_owned(), subjects: subjects.1, shown, at, group, face, steps, form, until })
    }

    fn form(&mut self, node: &'a Node, scope: &Scope) -> Form {
        Form {
            layout: LAYOUTS[node.get("layout").and_then(|layout| self.keyword(layout, LAYOUTS)).unwrap_or(0)],
            filled: self.flag(node, "filled"),
            follows: self.flag(node, "follows"),
            room: self.rule_or(scope, node.get("room"), &Type::MaybeInt, Expr::constant(NO_INT)),
            goal: self.rule_or(scope, node.get("goal"), &Type::MaybeInt, Expr::constant(NO_INT)),
            unit: self.wording_or_blank(scope, node.get("unit")),
            if_none: self.wording_or_blank(scope, node.get("if_none")),
        }
    }

    fn subjects(&mut self, node: &Node, scope: &Scope) -> Option<Subjects> {
        let Some(key) = node.get("for") else { return Some((String::new(), None)) };
        self.mention_string(key, syntax::Form::Binder);
        let binder = self.parsed(key, syntax::BINDER)?;
        self.begin(scope, Context::default());
        let list = self.comprehension(&binder, &Type::Unknown, key.span);
        let function = self.add_function(scope.len() as u32, list.expr, key.span);
        Some((binder.clauses.first()?.name.text.clone(), Some((function, list.ty.item().clone()))))
    }

    fn face(&mut self, node: &'a Node, scope: &Scope, places: &[&'static str]) -> Face {
        let title = self.wording_or_blank(scope, node.get("title"));
        let lines = self.rule_or(scope, node.get("lines"), &Type::Text.list(), Expr::ZERO);
        let owner = self.rule_or(scope, node.get("owner"), &Type::of(PLAYER).optional(), Expr::ZERO);
        let marks = self.tables(node.get("mark"));
        let marks = marks.into_iter().filter_map(|(_, mark)| self.mark(mark, scope, places)).collect();
        Face { title, lines, owner, marks }
    }

    fn mark(&mut self, node: &Node, outer: &Scope, places: &[&'static str]) -> Option<Mark> {
        self.only_keys(
            node,
            "mark",
            &[MARK_KEYS, if places == PANEL_PLACES { PANEL_MARK_KEYS } else { CELL_MARK_KEYS }],
        );
        let subjects = self.subjects(node, outer)?;
        let scope = &with_subject(outer, &subjects);
        Some(Mark {
            shown: self.rule_or(scope, node.get("if"), &Type::Bool, Expr::TRUE),
            at: places[node.get("at").and_then(|at| self.keyword(at, places)).unwrap_or(0)],
            group: node.get("group").and_then(|group| self.string(group)).unwrap_or_default(),
            on: self.rule_or(scope, node.get("on"), &self.any_thing().optional(), Expr::ZERO),
            shape: self.wording_or_blank(scope, node.get("shape")),
            colour: self.wording_or_blank(scope, node.get("colour")),
            size: self.rule_or(scope, node.get("size"), &Type::Int, Expr::constant(NO_INT)),
            text: self.wording_or_blank(scope, node.get("text")),
            count: self.rule_or(scope, node.get("count"), &Type::MaybeInt, Expr::constant(NO_INT)),
            owner: self.rule_or(scope, node.get("owner"), &Type::of(PLAYER).optional(), Expr::ZERO),
            claimed_by: self.rule_or(scope, node.get("claimed_by"), &Type::of(PLAYER).list(), Expr::ZERO),
            abilities: self.flag(node, "abilities"),
            under: node.get("under").map(|under| self.wording(scope, under)),
            by_seat: self.rule_or(scope, node.get("by_seat"), &Type::Text.list(), Expr::ZERO),
            caution: self.wording_or_blank(scope, node.get("caution")),
            worth: self.rule_or(scope, node.get("worth"), &Type::MaybeInt, Expr::constant(NO_INT)),
            faded: self.rule_or(scope, node.get("faded"), &Type::Bool, Expr::ZERO),
            why: self.wording_or_blank(scope, node.get("why")),
            label: node.get("label").map(|label| self.wording(scope, label)),
            detail: node.get("detail").map(|detail| self.wording(scope, detail)),
            subjects: subjects.1.clone(),
        })
    }

    fn wording_or_blank(&mut self, scope: &Scope, node: Option<&Node>) -> FunctionId {
        match node {
            Some(node) => self.wording(scope, node),
            None => self.add_function(scope.len() as u32, Expr::ZERO, Default::default()),
        }
    }

    fn rule_or(&mut self, scope: &Scope, node: Option<&Node>, ty: &Type, absent: Expr) -> FunctionId {
        match node {
            Some(node) => self.rule(scope, node, ty),
            None => self.add_function(scope.len() as u32, absent, Default::default()),
        }
    }
}

fn with_subject<'s>(outer: &Scope<'s>, (name, list): &'s Subjects) -> Vec<(&'s str, Type)> {
    let subject = (name.as_str(), list.as_ref().map_or(Type::Nothing, |(_, ty)| ty.clone()));
    outer.iter().cloned().chain([subject]).collect()
}
