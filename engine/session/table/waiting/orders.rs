//! Standing orders. Each names one card or one moment, and bears only on reactions.

use serde::{Deserialize, Serialize};

use crate::game::{Decision, Game};
use crate::protocol::{Named, Order, OrderKind, Refusal, Reply};
use crate::session::table::Table;

#[derive(Clone, Serialize, Deserialize)]
pub struct Standing {
    seat: usize,
    #[serde(flatten)]
    order: Order,
    /// The fewest cards that the seat has held since it gave the order.
    hand: usize,
}

impl Table {
    pub(super) fn orders_of(&self, seat: usize) -> impl Iterator<Item = &Order> {
        self.record.waits.orders.iter().filter(move |it| it.seat == seat).map(|standing| &standing.order)
    }

    pub(super) fn has_order(&self, seat: usize, kind: OrderKind, about: &str) -> bool {
        self.orders_of(seat).any(|order| order.kind == kind && order.about == about && order.lapsed.is_none())
    }

    pub(super) fn cards_of(&self, seat: usize) -> Vec<Named> {
        let reactions = self.shown(seat).0.reactions(seat).into_iter();
        reactions.map(|(id, label)| Named { id, label }).collect()
    }

    pub(super) fn all_moments(&self) -> Vec<Named> {
        self.session.game().moments().into_iter().map(|(id, label)| Named { id, label }).collect()
    }

    pub(super) fn order(&mut self, seat: usize, kind: OrderKind, about: String) -> Reply<()> {
        let (named, unknown) = match kind {
            OrderKind::SkipMoment | OrderKind::StopAtMoment => {
                (self.all_moments(), "No card is played at that moment.")
            }
            OrderKind::SkipCard | OrderKind::PlayCard => (self.cards_of(seat), "That is not one of your reactions."),
        };
        let Named { label, .. } = named.into_iter().find(|it| it.id == about).ok_or_else(|| Refusal::unfit(unknown))?;
        let text = match kind {
            OrderKind::SkipMoment => format!("Play no card {label}"),
            OrderKind::StopAtMoment => format!("Wait for me {label}"),
            OrderKind::SkipCard => format!("Never ask about {label}"),
            OrderKind::PlayCard => format!("Use {label} at its next chance"),
        };
        let hand = self.shown(seat).0.hand_size(seat);
        self.amend(|record| {
            record.waits.orders.retain(|it| it.seat != seat || it.order.about != about);
            record.waits.orders.push(Standing { seat, order: Order { kind, about, text, lapsed: None }, hand });
            Ok(())
        })
    }

    pub(super) fn cancel_order(&mut self, seat: usize, about: &str) -> Reply<()> {
        self.amend(|record| {
            record.waits.orders.retain(|it| it.seat != seat || it.order.about != about);
            Ok(())
        })
    }

    /// The ids of the options of a seat's reaction that its orders leave out.
    pub(super) fn skipped(&self, seat: usize, game: &Game) -> Vec<String> {
        if self.orders_of(seat).all(|order| order.lapsed.is_some()) {
            return Vec::new();
        }
        let (moment, mut offers) = game.optional_reactions();
        let skips_moment = self.has_order(seat, OrderKind::SkipMoment, &moment);
        offers.retain(|it| skips_moment && it.is_hidden || self.has_order(seat, OrderKind::SkipCard, &it.ability));
        offers.into_iter().map(|offer| offer.id).collect()
    }

    /// The option of a seat's reaction that it has set to play.
    pub(super) fn ordered_play(&self, seat: usize, game: &Game) -> Option<String> {
        self.orders_of(seat).find(|order| order.kind == OrderKind::PlayCard)?;
        let mut offers = game.optional_reactions().1.into_iter();
        offers.find(|offer| self.has_order(seat, OrderKind::PlayCard, &offer.ability)).map(|offer| offer.id)
    }

    /// What a seat's orders say to the decision that the game has come to.
    pub(super) fn ordered_answer(&self, seat: usize) -> Option<String> {
        self.orders_of(seat).next()?;
        let pass = |decision: Decision| {
            let mut left = decision.options.iter().filter(|option| !option.aside);
            let only = left.next().filter(|_| decision.reaction && left.next().is_none())?;
            Some(only.id.clone())
        };
        self.ordered_play(seat, self.session.game()).or_else(|| pass(self.in_game(seat)?))
    }

    /// Ends the order, if any, that is about to take this option of the game's decision.
    pub(super) fn use_order(&mut self, seat: usize, id: &str) -> Reply<()> {
        if self.ordered_play(seat, self.session.game()).as_deref() != Some(id) {
            return Ok(());
        }
        let offers = self.session.game().optional_reactions().1;
        let is_used = |about: &str| offers.iter().any(|offer| offer.id == id && offer.ability == about);
        self.amend(|record| {
            let used = record.waits.orders.iter_mut().filter(|it| it.seat == seat && is_used(&it.order.about));
            used.for_each(|it| it.order.lapsed = Some("It has been used.".to_owned()));
            Ok(())
        })
    }

    /// Ends the orders whose reason is gone. What ends a skip is seen by all, so that waiting again tells nothing.
    pub(super) fn review_orders(&mut self) -> Reply<()> {
        let (mut orders, mut has_changed) = (self.record.waits.orders.clone(), false);
        for Standing { seat, order, hand } in orders.iter_mut().filter(|it| it.order.lapsed.is_none()) {
            let held = self.shown(*seat).0.hand_size(*seat);
            let lapsed = match order.kind {
                OrderKind::SkipMoment if held > *hand => Some("You have got a new card."),
                OrderKind::SkipCard | OrderKind::PlayCard => {
                    self.cards_of(*seat).iter().all(|card| card.id != order.about).then_some("You no longer have it.")
                }
                _ => None,
            };
            has_changed |= lapsed.is_some() || held < *hand;
            (order.lapsed, *hand) = (lapsed.map(str::to_owned), held.min(*hand));
        }
        for (seat, kept) in (1..).zip(&self.record.seats) {
            has_changed |= !kept.passes.is_empty();
            orders.extend(kept.passes.iter().map(|wording| self.carried_over(seat, wording)));
        }
        if !has_changed {
            return Ok(());
        }
        self.amend(|record| {
            record.seats.iter_mut().for_each(|kept| kept.passes.clear());
            record.waits.orders = orders;
            Ok(())
        })
    }

    /// The order for a pass that a table of 0.1.0 kept, by the wording of any question.
    /// It goes on only if that was a moment for cards, since passing on anything else loses play.
    fn carried_over(&self, seat: usize, wording: &str) -> Standing {
        let is_meant = |moment: &Named| {
            let (word, step) = moment.id.split_once(' ').unwrap_or_default();
            let words = [("before", "Before"), ("when", "At"), ("instead", "Instead of"), ("after", "After")];
            let step = step.replace('_', " ");
            words.iter().any(|(new, old)| *new == word && wording == format!("{old} \"{step}\": use an ability?"))
        };
        let (about, text, lapsed) = match self.all_moments().into_iter().find(is_meant) {
            Some(Named { id, label }) => (id, format!("Play no card {label}"), None),
            None => {
                let reason = "An order now names one card or one moment. Give it again.";
                (wording.to_owned(), format!("Always pass on \"{wording}\""), Some(reason.to_owned()))
            }
        };
        let order = Order { kind: OrderKind::SkipMoment, about, text, lapsed };
        Standing { seat, order, hand: self.shown(seat).0.hand_size(seat) }
    }
}
