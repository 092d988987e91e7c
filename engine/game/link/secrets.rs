//! What the rules can ever hide, worked out once, so that nothing else is checked in play.

use std::sync::{Arc, OnceLock};

use super::conditions::parts_of;
use super::ops::{Ask, Form};
use super::{Code, Function};
use crate::compile::Program;
use crate::compile::ability::{Effect, Listener, Origin, Target};
use crate::compile::ir::{Action, Builtin, Expr, Local, Node, Stmt};
use crate::compile::program::{CHOOSE_TARGET, Field, Kind, ListenerId, PLAYER, Role, RoutineId, SiteId, Visibility};
use crate::compile::types::Type;
use crate::source::Span;

pub struct Secrets {
    /// For each kind, whether a player can be ignorant of one of its things.
    pub kinds: Vec<bool>,
    /// For each field, whether it is the `inverse` of one that can be hidden.
    pub mirrors: Vec<bool>,
    /// Whether any thing or field can be hidden.
    pub any: bool,
    behind: Vec<OnceLock<Arc<[SiteId]>>>,
    sealed: Vec<OnceLock<Vec<Sealed>>>,
    conditions: Vec<OnceLock<Vec<Function>>>,
}

/// A `together`: one question to each of some players, whose answers are gathered in a list.
pub struct Sealed {
    pub ask: Span,
    /// A function of the routine's locals.
    pub players: Function,
    pub answers: Local,
}

impl Kind {
    /// Whether a player can be ignorant that one of its things is in play at all.
    pub fn is_veiled(&self) -> bool {
        self.seen_by != Visibility::Everyone
    }

    /// Whether what one of its things holds can be hidden.
    pub fn can_close(&self) -> bool {
        self.is_veiled() || self.state_seen_by != Visibility::Everyone
    }
}

impl Field {
    pub fn is_zone(&self) -> bool {
        matches!(self.role, Role::Zone { .. })
    }

    pub fn is_a_hidden_hand(&self) -> bool {
        self.is_zone() && self.kind == PLAYER && self.seen_by != Visibility::Everyone
    }
}

impl Secrets {
    pub fn new(program: &Program) -> Self {
        let mut kinds: Vec<bool> = program.kinds.values().map(Kind::is_veiled).collect();
        let mut mirrors = vec![false; program.fields.len()];
        for field in program.fields.iter().filter(|field| can_hide(program, field)) {
            if field.is_zone() {
                field.ty.item().kinds().iter().for_each(|&kind| kinds[kind] = true);
            }
            field.inverse.into_iter().for_each(|inverse| mirrors[inverse] = field.seen_by != Visibility::Everyone);
        }
        let any = kinds.contains(&true) || program.fields.iter().any(|field| can_hide(program, field));
        let sealed = program.routines.iter().map(|_| OnceLock::new()).collect();
        Self {
            kinds,
            mirrors,
            any,
            behind: vec![OnceLock::new(); program.sites.len()],
            sealed,
            conditions: program.listeners.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// Whether a value of this type can be, or hold, a thing that is hidden.
    pub fn touches(&self, ty: &Type) -> bool {
        match ty {
            Type::List(item) => self.touches(item),
            _ => ty.kinds().iter().any(|&kind| self.kinds[kind]),
        }
    }

    /// Those of `with_ignoring` at which a hidden ability can be live.
    pub fn sites_behind(&self, program: &Program, site: SiteId) -> &Arc<[SiteId]> {
        self.behind[site].get_or_init(|| Self::find_sites_behind(program, site).into())
    }

    fn find_sites_behind(program: &Program, site: SiteId) -> Vec<SiteId> {
        let mut sites = program.with_ignoring(site);
        let is_secret = |listener: &Listener| {
            let ability = &program.abilities[listener.ability];
            let of_a_secret = match ability.origin {
                Origin::Lasting(lasting) => {
                    program.lastings[lasting].held_by.kinds().iter().any(|&kind| program.kinds[kind].can_close())
                }
                Origin::Entry(entry) => program.entry_of(entry).is_some_and(|it| program.kinds[it.kind].is_veiled()),
                Origin::Game | Origin::EachPlayer | Origin::Handout(_) => false,
            };
            !matches!(listener.effect, Effect::Acts(_))
                && (of_a_secret || ability.places.iter().any(|&place| can_hide(program, &program.fields[place])))
        };
        sites.retain(|&site| program.sites[site].listeners.iter().any(|&id| is_secret(&program.listeners[id])));
        sites
    }
}

fn can_hide(program: &Program, field: &Field) -> bool {
    let owner = &program.kinds[field.kind];
    field.seen_by != Visibility::Everyone || owner.is_veiled() || field.is_zone() && owner.can_close()
}

impl Code {
    /// Whether this code stops at a window, because a card in a hidden hand can be used there.
    pub fn watches(&self, site: SiteId) -> bool {
        let program = &self.program;
        let is_hidden = |&listener: &ListenerId| {
            let places = &program.abilities[program.listeners[listener].ability].places;
            places.iter().any(|&place| program.fields[place].is_a_hidden_hand())
        };
        // The built-in steps run as steps only while something listens, and that must not change.
        self.is_watchful
            && matches!(program.sites[site].target, Target::Window(step, _) if step > CHOOSE_TARGET)
            && program.sites[site].listeners.iter().any(is_hidden)
    }

    /// The same for a question that is put only if the player has a card for it, and that may be declined.
    pub fn watches_ask(&self, ask: &Ask) -> bool {
        let Form::From { item_type, .. } = &ask.form else { return false };
        ask.decline.is_some()
            && item_type.kinds().iter().all(|&kind| self.program.kinds[kind].is_card)
            && item_type.kinds().iter().any(|&kind| self.secrets.kinds[kind])
    }

    /// The parts of a listener's condition, all of which must hold.
    pub fn conditions(&self, listener: ListenerId) -> &[Function] {
        self.secrets.conditions[listener].get_or_init(|| {
            let condition = &self.program.functions[self.program.listeners[listener].condition];
            let parts = parts_of::<true>(&condition.body).into_iter();
            parts.map(|part| self.link(part, condition.locals, condition.span)).collect()
        })
    }

    /// The sealed questions of a routine.
    pub fn sealed(&self, id: RoutineId) -> &[Sealed] {
        let code = self.plain();
        code.secrets.sealed[id].get_or_init(|| {
            let routine = &code.program.routines[id];
            let sealed = |stmt: &Stmt| {
                let Action::For(player, _, players, body) = &stmt.action else { return None };
                let (ask, answers) = gathered(body, *player)?;
                Some(Sealed { ask, players: code.link(players, routine.locals, stmt.span), answers })
            };
            routine.statements().into_iter().filter_map(sealed).collect()
        })
    }
}

/// The question that the body of a loop puts to its player, and the list to which it adds the answer.
fn gathered(body: &[Stmt], player: Local) -> Option<(Span, Local)> {
    let asks = |stmt: &&Stmt| {
        let Action::Ask(ask) = &stmt.action else { return false };
        let mut is_theirs = false;
        ask.player.walk(&mut |expr| is_theirs |= matches!(expr.node, Node::Local(local) if local == player));
        is_theirs
    };
    match &body.last()?.action {
        Action::Set(list, Expr { node: Node::Builtin(Builtin::Append), .. }) => {
            Some((body.iter().find(asks)?.span, *list))
        }
        Action::If(_, inner, _) | Action::Labelled(_, inner) => gathered(inner, player),
        _ => None,
    }
}
