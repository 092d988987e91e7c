//! Abilities that act: when they can be used, how targets are picked, and what they then do.

use super::abilities::Written;
use crate::compile::Compiler;
use crate::compile::ability::{Act, Origin, Target, acting};
use crate::compile::ir::{Action, Ask, Block, Expr, Fold, Form, Local, Node as Op};
use crate::compile::keys::{ONCE_KEYS, TARGET_KEYS};
use crate::compile::program::{FunctionId, ListenerId, PLAYER, Part, Purpose, Role, Routine, StepId, USE_ABILITY};
use crate::compile::reading::{inside, one_or_more};
use crate::compile::text::{Context, Typed};
use crate::compile::types::Type;
use crate::compile::value::slot;
use crate::package::Node;
use crate::source::{Code, Span};

/// One `choose.NAME`.
struct Choice {
    name: String,
    item: Local,
    item_type: Type,
    list: Expr,
    prompt: Expr,
    label: Option<Expr>,
    prefer: Expr,
    span: Span,
}

/// A step that plays the card, and the condition on the card's zone under which it does.
type Playing = (Expr, StepId);

impl<'a> Compiler<'a> {
    /// Gives the function that says whether the ability can be used now, and the rest of its code.
    pub(super) fn compile_act(
        &mut self,
        written: &Written<'a>,
        target: Target,
        listener: ListenerId,
    ) -> (FunctionId, Act) {
        let (node, span) = (written.node, written.node.key);
        let origin = self.program.abilities[written.ability].origin;
        let window = if let Target::Window(step, window) = target { Some((step, window)) } else { None };
        let is_lasting = matches!(origin, Origin::Lasting(_));
        let author = self.program.abilities.get_index(written.ability).map(|(path, _)| path.clone());
        self.begin(
            &[],
            Context { entry: written.entry, author, window, in_ability: true, is_lasting, ..Context::default() },
        );
        self.body.locals = acting::COUNT;
        if let Some((step, _)) = window {
            self.bind_step_variables(step, &Expr::local(acting::EVENT));
        }
        let you = self.bind_bearer(written, acting::THIS, matches!(target, Target::Menu(_)));
        self.alias("you", Typed::new(Expr::local(acting::YOU), you.ty.clone()));
        for key in
            ["optional", "choose"].into_iter().filter_map(|key| node.get(key)).filter(|_| you.ty == Type::Nothing)
        {
            self.error(
                Code::Misplaced,
                key.key,
                "this ability has no player to decide",
                "add `per = \"player\"`, or use `ask`",
            );
        }

        let playing = self.playing(written);
        let asked = Expr::constant((self.flag(node, "optional") || matches!(target, Target::Menu(_))).into());
        let optional = playing.iter().fold(asked, |optional, (is_there, _)| optional.or(is_there.clone()));
        let event = |arg| Expr::new(Op::FrameVar(arg), [Expr::local(acting::EVENT)]);
        let whose = self.whose(written, target, &Typed::new(Expr::local(acting::YOU), you.ty.clone()), event);
        let condition = whose.and(self.narrowing_key(node.get("if")));
        let label = node.get("label").map(|label| self.text_key(label));
        let shows = node.get("shows").map(|shows| self.text_key(shows));
        let prefer = node.get("prefer").map_or(Expr::TRUE, |prefer| self.taste_key(prefer));
        let choices: Vec<Choice> =
            self.members(node.get("choose")).into_iter().map(|(name, node)| self.choice(written, name, node)).collect();
        let (shared, targets) = (self.body.locals, self.targets_text(&choices));
        let once = node.get("once_per").and_then(|once| self.once_per(once));
        let (mut perform, payable) = self.payment(node.get("pay"));

        // Each target is offered only if the rest can follow it.
        let unused = once.clone().map_or(Expr::TRUE, |args| {
            args[2].clone().differs_from(0).and(Expr { node: Op::Used(written.ability), args }.negated())
        });
        let (mut feasible, early) =
            if choices.is_empty() { (payable, unused) } else { (unused.and(payable), Expr::TRUE) };
        let mut asks = Vec::new();
        for choice in choices.into_iter().rev() {
            let list = choice.list.clone().fold(Fold::Collect, choice.item, feasible.clone(), Expr::local(choice.item));
            feasible = choice.list.clone().fold(Fold::Exists, choice.item, feasible, Expr::TRUE);
            asks.insert(0, Choice { list, ..choice });
        }
        let card = || [Expr::local(acting::YOU), Expr::local(acting::THIS)];
        let mut usable = condition.and(early).and(feasible);
        for (is_there, step) in &playing {
            usable = usable.and(is_there.clone().pick(Expr::new(Op::Can(*step), card()), Expr::TRUE));
        }
        if matches!(origin, Origin::Entry(_)) {
            let [you, this] = card();
            usable = usable.and(you.clone().is(0).or(Expr::new(Op::Can(USE_ABILITY), [you, this, optional.clone()])));
        }

        let (start, ()) = self.gather(|compiler| {
            compiler.emit(Action::Set(acting::BY_CHOICE, optional.clone()), span);
            asks.into_iter().for_each(|choice| compiler.ask_target(choice));
            compiler.emit(Action::Set(acting::TARGETS, targets), span);
            once.into_iter().for_each(|args| compiler.emit(Action::Mark(written.ability, args), span));
            compiler.play(&playing, span);
        });
        match node.get("do") {
            Some(effects) => perform.extend(self.effects(effects)),
            None if node.get("pay").is_some() => {}
            None => _ = self.needed(node, "do", "ability"),
        }
        let coverage = Some(self.program.abilities[written.ability].coverage);
        let perform = self.add_routine(Routine { body: perform, coverage, span, ..Routine::default() });
        let game = self.tree.root.get("game").filter(|_| matches!(origin, Origin::Entry(_)));
        let nesting = [Some(node), game].into_iter().flatten().find(|table| table.get("sets_itself_off").is_some());
        let sets_itself_off = nesting.is_none_or(|table| self.flag(table, "sets_itself_off"));
        let purpose = Purpose::Use(listener);
        let start = self.add_routine(Routine {
            purpose,
            body: start,
            result: Some(acting::RESOLVED),
            span,
            ..Routine::default()
        });
        let is_from_a_mod = self.tree.packages.get(node.package).is_some_and(|it| it.role == crate::package::Role::Mod);
        let mut function = |body| self.add_function(acting::COUNT, body, span);
        let (label, shows) = (label.map(&mut function), shows.map(&mut function));
        (
            function(usable),
            Act {
                you: function(you.expr),
                optional: function(optional),
                label,
                shows,
                prefer: function(prefer),
                is_unweighed: is_from_a_mod && matches!(origin, Origin::Entry(_)) && node.get("prefer").is_none(),
                has_cost: node.get("pay").is_some(),
                sets_itself_off,
                start,
                perform,
                shared,
            },
        )
    }

    fn playing(&self, written: &Written<'a>) -> Vec<Playing> {
        let places = &self.program.abilities[written.ability].places;
        let playing = |&place: &usize| match self.program.fields[place].role {
            Role::Zone { played_by: Some(step), .. } if places.len() == 1 => Some((Expr::TRUE, step)),
            Role::Zone { played_by: Some(step), thing, .. } => {
                Some((Expr::local(acting::THIS).slot(slot::ZONE).is(thing), step))
            }
            _ => None,
        };
        places.iter().filter_map(playing).collect()
    }

    fn play(&mut self, playing: &[Playing], span: Span) {
        let Some(((is_there, step), others)) = playing.split_first() else { return self.emit(Action::Resolve, span) };
        let call = Action::Call(*step, vec![Expr::local(acting::YOU), Expr::local(acting::THIS)]);
        let (then, otherwise) = (
            self.gather(|compiler| compiler.emit(call, span)).0,
            self.gather(|compiler| compiler.play(others, span)).0,
        );
        self.emit(Action::If(is_there.clone(), then, otherwise), span);
    }

    fn choice(&mut self, written: &Written<'a>, name: &str, node: &'a Node) -> Choice {
        self.check_name(name, node.key);
        let from = if node.table().is_some() && node.get("rhai").is_none() {
            self.only_keys(node, "target", &[TARGET_KEYS]);
            self.needed(node, "from", "target")
        } else {
            Some(node)
        };
        let (list, item_type, binder) = from.map_or((Expr::ZERO, Type::Unknown, None), |from| self.list_key(from));
        let prompt = match node.get("prompt") {
            Some(prompt) => self.text_key(prompt),
            None => {
                let prompt =
                    format!("{}: choose the {}", self.program.abilities[written.ability].name, name.replace('_', " "));
                Expr::constant(self.intern(&prompt))
            }
        };
        let (list, patch) = (self.unbarred(list, &item_type), self.next_ask(Some(name)));
        self.only_ask_keys(patch, &["prompt", "label", "prefer"]);
        let prompt = self.reworded(patch, "prompt", prompt);
        let item = self.bind(name, item_type.clone());
        self.note_naming(&list, item, &item_type);
        let (label, prefer) = self.scoped(|compiler| {
            // The name that the list itself used for its items, and `it`, serve here too.
            for name in binder.iter().map(String::as_str).chain(["it"]) {
                compiler.alias(name, Typed::new(Expr::local(item), item_type.clone()));
            }
            let label = node.get("label").map(|label| compiler.text_key(label));
            let prefer = node.get("prefer").map_or(Expr::ZERO, |prefer| compiler.taste_key(prefer));
            (compiler.relabelled(patch, label), compiler.retasted(patch, prefer))
        });
        Choice { name: name.to_owned(), item, item_type, list, prompt, label, prefer, span: node.span }
    }

    fn targets_text(&mut self, choices: &[Choice]) -> Expr {
        let parts = choices.iter().flat_map(|choice| [Part::Plain(", ".into()), Part::Value(choice.item_type.clone())]);
        let args = choices.iter().map(|choice| Expr::local(choice.item)).collect();
        if choices.is_empty() { Expr::ZERO } else { self.template(parts.skip(1).collect(), args).expr }
    }

    fn ask_target(&mut self, choice: Choice) {
        let Choice { name, item, item_type, list, prompt, label, prefer, span } = choice;
        let is_naming = self.named_in(&Expr::local(item)).is_some();
        let (form, taken) = (Form::From { list, item, item_type, is_naming, label, prefer }, self.new_local());
        self.emit(
            Action::Ask(Box::new(Ask {
                name: Some(name),
                player: Expr::local(acting::YOU),
                prompt,
                decline: None,
                taken,
                form,
            })),
            span,
        );
        let (give_up, ()) = self.gather(|compiler| compiler.emit(Action::Return, span));
        self.emit(Action::If(Expr::local(taken), Block::new(), give_up), span);
    }

    /// The args of `Node::Used`.
    fn once_per(&mut self, node: &'a Node) -> Option<Vec<Expr>> {
        self.only_keys(node, "`once_per`", &[ONCE_KEYS]);
        let step = if node.table().is_some() { self.needed(node, "step", "`once_per`")? } else { node };
        let key = node.get("key").map_or(Expr::ZERO, |key| {
            let value = self.any_value_key(key);
            if value.ty.is_list() || value.ty == Type::Text {
                self.error(Code::WrongType, inside(key), "a key is a number or a thing", "this is neither");
            }
            value.expr
        });
        let frame = if step.text() == Some("game") {
            Expr::TRUE
        } else {
            let step = self.step_in(step)?;
            self.program.steps[step].bounds = true;
            Expr::new(Op::Running(step), [])
        };
        Some(vec![Expr::local(acting::THIS), Expr::local(acting::HOLDER), frame, key])
    }

    /// The calls that pay, and the condition that all of them can be made.
    fn payment(&mut self, node: Option<&Node>) -> (Block, Expr) {
        let calls: Block =
            node.map(one_or_more).unwrap_or_default().iter().flat_map(|node| self.effects(node)).collect();
        let mut payable = Expr::TRUE;
        for call in &calls {
            match &call.action {
                Action::Call(step, args) => payable = payable.and(Expr { node: Op::Can(*step), args: args.clone() }),
                _ => self.error(
                    Code::Misplaced,
                    call.span,
                    "`pay` holds only calls of steps",
                    "put this in `do`, or in a step with `requires`",
                ),
            }
        }
        (calls, payable)
    }

    /// Who controls a thing: `you`, when it holds an ability.
    pub(in crate::compile) fn controller(&mut self, thing: &Typed) -> Typed {
        let kinds = thing.ty.kinds();
        if kinds == [PLAYER] || thing.ty == Type::Unknown {
            return Typed::new(thing.expr.clone(), Type::of(PLAYER));
        }
        let mut controller = Expr::ZERO;
        for &kind in kinds {
            let is_player =
                |holder: Expr| Expr::new(Op::IsKind([PLAYER].into()), [holder.clone()]).pick(holder, Expr::ZERO);
            let of_kind = match self.program.kinds[kind].controller {
                Some(function) => Expr::new(Op::Apply(function), [thing.expr.clone()]),
                None if kind == PLAYER => thing.expr.clone(),
                None if self.program.kinds[kind].is_card => is_player(thing.expr.clone().slot(slot::HOLDER)),
                None => continue,
            };
            controller = if kinds.len() == 1 {
                of_kind
            } else {
                Expr::new(Op::IsKind([kind].into()), [thing.expr.clone()]).pick(of_kind, controller)
            };
        }
        Typed::new(controller, Type::of(PLAYER).optional())
    }
}
