//! Ways through compiled code, for the tools that read it rather than run it.

use super::ir::{Action, Block, Expr, Form, Local, Stmt};
use super::program::{KindId, Program, Role, Routine};

impl Routine {
    /// Every statement at any depth, in the order written.
    pub fn statements(&self) -> Vec<&Stmt> {
        let parts = [&self.opening, &self.body, &self.finally, &self.checks];
        let (mut waiting, mut all): (Vec<&Stmt>, _) = (parts.into_iter().flatten().rev().collect(), Vec::new());
        while let Some(stmt) = waiting.pop() {
            all.push(stmt);
            match &stmt.action {
                Action::If(_, then, otherwise) => waiting.extend(then.iter().chain(otherwise).rev()),
                Action::Labelled(_, block) | Action::Loop(block) | Action::For(.., block) => {
                    waiting.extend(block.iter().rev());
                }
                _ => {}
            }
        }
        all
    }
}

impl Action {
    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        match self {
            Action::If(_, then, otherwise) => vec![then, otherwise],
            Action::Labelled(_, block) | Action::Loop(block) | Action::For(.., block) => vec![block],
            _ => Vec::new(),
        }
    }

    /// The locals that it leaves a value in. A loop's own are never a step's variables.
    pub fn locals_set(&self) -> [Option<Local>; 2] {
        use Action::*;
        match self {
            Set(local, _)
            | TakeResult(local)
            | Shuffled(local, _)
            | Drawable(local, _)
            | Create(local, ..)
            | Draw { into: local, .. } => [Some(*local), None],
            Ask(ask) => [Some(ask.taken), if let Form::From { item, .. } = ask.form { Some(item) } else { None }],
            _ => [None, None],
        }
    }

    /// Its own expressions, without those of the statements inside it.
    pub fn exprs(&self) -> Vec<&Expr> {
        use Action::*;
        match self {
            Set(_, expr)
            | If(expr, ..)
            | For(_, _, expr, _)
            | CallListed(expr)
            | Shuffled(_, expr)
            | Drawable(_, expr) => vec![expr],
            Fail(expr) | EndGame(expr) | Promise(expr, _) | Shuffle(expr, _) | Delete(expr) | Revoke(expr) => {
                vec![expr]
            }
            Draw { faces: expr, .. } | Unwind { frame: expr, .. } => vec![expr],
            SetFrameVar(first, _, second) | SetField(first, _, second) | Reseat(first, second) => vec![first, second],
            Call(_, args) | CallField(_, args) | Mark(_, args) | Grant(_, args, _) => args.iter().collect(),
            Move(args) | Relocate(args) => args.iter().collect(),
            Say(text, hearing) => hearing.iter().map(|(_, hears)| hears).chain([text]).collect(),
            Reveal(card, viewer) => viewer.iter().chain([card]).collect(),
            Create(_, _, state) => state.iter().map(|(_, value)| value).collect(),
            Expect(expectation) => vec![&expectation.holds],
            Ask(ask) => {
                let mut exprs: Vec<&Expr> = ask.decline.iter().chain([&ask.player, &ask.prompt]).collect();
                match &ask.form {
                    Form::YesNo { prefer } => exprs.push(prefer),
                    Form::From { list, label, prefer, .. } => exprs.extend(label.iter().chain([list, prefer])),
                    Form::Branches(all) => {
                        exprs.extend(all.iter().flat_map(|it| [&it.label, &it.condition, &it.prefer]))
                    }
                    Form::Menu(_) => {}
                }
                exprs
            }
            _ => Vec::new(),
        }
    }
}

impl Program {
    /// The things that one or two fields lead to.
    pub fn paths_from(&self, kind: KindId) -> Vec<(Vec<&str>, KindId)> {
        let steps = |kind: KindId| {
            let fields = self.kinds[kind].fields.values().map(|&field| &self.fields[field]);
            let fields = fields.filter(|field| matches!(field.role, Role::Fixed | Role::State));
            fields
                .filter_map(|field| if let [end] = field.ty.kinds() { Some((field.name.as_str(), *end)) } else { None })
        };
        let far = steps(kind).flat_map(|(first, end)| steps(end).map(move |(second, end)| (vec![first, second], end)));
        steps(kind).map(|(name, end)| (vec![name], end)).chain(far).take(200).collect()
    }
}
