//! Links `within`, `distance` and `routes`, which explore what a query says is next to each thing.

use rustc_hash::FxHashMap;

use super::queries::{COSTLY, store};
use super::{Code, Linker, Value};
use crate::compile::ir::{Expr, Search};
use crate::compile::program::QueryId;
use crate::compile::value::{self, NO_INT, Val};
use crate::game::machine::Machine;

/// The query, with all its args but the last already in their places.
struct Graph {
    place: u32,
    neighbours: Value,
    weight: i64,
}

impl Graph {
    fn next(&self, m: &mut Machine, code: &Code, thing: Val) -> Val {
        m.set_local(self.place, thing);
        if m.spend(self.weight) { self.neighbours.get(m, code) } else { 0 }
    }

    /// Each thing that is 1 to `longest` moves away, nearest first, up to `goal`; and the moves to that.
    fn spread(&self, m: &mut Machine, code: &Code, from: Val, goal: Val, longest: Val) -> (Vec<Val>, Val) {
        let (mut reached, mut explored) = (Vec::with_capacity(64), 0);
        reached.push(from);
        for moves in 1..=longest {
            let frontier = std::mem::replace(&mut explored, reached.len())..reached.len();
            if frontier.is_empty() {
                break;
            }
            for index in frontier {
                let next = self.next(m, code, reached[index]);
                if !m.spend(value::len(next) as i64 * (reached.len() + value::len(next)) as i64 / 8) {
                    return (reached, NO_INT);
                }
                for &thing in m.items(next) {
                    if thing == goal && goal != 0 {
                        return (reached, moves);
                    } else if !reached.contains(&thing) {
                        reached.push(thing);
                    }
                }
            }
        }
        (reached, NO_INT)
    }
}

struct Routes<'a> {
    graph: &'a Graph,
    goal: Val,
    /// The neighbours of each thing met so far.
    known: Vec<(Val, Val)>,
    /// The start, then the moves so far.
    path: Vec<Val>,
    found: Vec<Val>,
    /// The fewest moves from each thing to the goal, where routes are long enough for that to be worth knowing.
    fewest: Option<FxHashMap<Val, Val>>,
}

const LONGEST_ROUTE: Val = 200;
const SHORT_ROUTE: Val = 4;

impl Routes<'_> {
    /// Finds how far everything in reach is from the goal, so that hopeless ways need not be tried.
    fn survey(&mut self, m: &mut Machine, code: &Code, longest: Val) {
        let (mut frontier, mut leading_to) = (self.path.clone(), FxHashMap::<Val, Vec<Val>>::default());
        for _ in 0..longest {
            for here in std::mem::take(&mut frontier) {
                let next = self.graph.next(m, code, here);
                self.known.push((here, next));
                if !m.spend(32 * value::len(next) as i64) {
                    return;
                }
                for &thing in m.items(next) {
                    let sources = leading_to.entry(thing).or_default();
                    frontier
                        .extend((sources.is_empty() && thing != self.goal && thing != self.path[0]).then_some(thing));
                    sources.push(here);
                }
            }
        }
        let (mut fewest, mut frontier) = (FxHashMap::default(), vec![self.goal]);
        for moves in 1..=longest {
            frontier = frontier.iter().filter_map(|thing| leading_to.remove(thing)).flatten().collect();
            frontier.iter().for_each(|&thing| _ = fewest.entry(thing).or_insert(moves));
        }
        self.fewest = Some(fewest);
    }

    fn is_within(&self, thing: Val, moves: Val) -> bool {
        self.fewest.as_ref().map_or(moves > 0, |fewest| fewest.get(&thing).is_some_and(|&fewest| fewest <= moves))
    }

    fn extend(&mut self, m: &mut Machine, code: &Code, here: Val, left: Val) {
        if left <= 0 || !m.spend(8 + self.known.len() as i64 / 4) || !m.list_fits(self.found.len()) {
            return;
        }
        let next = self.known.iter().find(|(thing, _)| *thing == here).map(|(_, next)| *next).unwrap_or_else(|| {
            let next = self.graph.next(m, code, here);
            self.known.push((here, next));
            next
        });
        if !m.spend(value::len(next) as i64 * (self.path.len() as i64 / 8 + 1)) {
            return;
        }
        for index in value::extent(next) {
            let thing = m.item(index);
            if thing == self.goal {
                self.found.push(m.new_list(self.path[1..].iter().copied().chain([thing])));
            } else if self.is_within(thing, left - 1) && !self.path.contains(&thing) {
                self.path.push(thing);
                self.extend(m, code, thing, left - 1);
                self.path.pop();
            }
        }
    }
}

impl Linker<'_> {
    pub(super) fn search(&mut self, search: Search, query: QueryId, args: &[Expr]) -> Value {
        let [from, goal, longest] = [0, 1, 2].map(|index| self.value(&args[index]));
        let arity = args.len() as u32 - 2;
        self.effort += COSTLY;
        self.reserving(arity, |linker, at| {
            let (bound, before) = (linker.values(&args[3..]), linker.weight);
            let neighbours = linker.query_of(query, at, (at..at + arity).map(Value::Local).collect());
            let graph = Graph { place: at + arity - 1, neighbours, weight: linker.weight - before + 1 };
            Value::closure(move |m, code| {
                let (from, goal, longest) = (from.get(m, code), goal.get(m, code), longest.get(m, code));
                store(m, code, at, &bound);
                match search {
                    Search::Within => {
                        let (reached, _) = graph.spread(m, code, from, 0, longest);
                        m.new_list(reached.into_iter().skip(1))
                    }
                    Search::Distance if from == goal => 0,
                    Search::Distance => graph.spread(m, code, from, goal, longest).1,
                    Search::Routes => {
                        let mut routes = Routes {
                            graph: &graph,
                            goal,
                            known: Vec::new(),
                            path: vec![from],
                            found: Vec::new(),
                            fewest: None,
                        };
                        if longest > SHORT_ROUTE {
                            routes.survey(m, code, longest.min(LONGEST_ROUTE));
                        }
                        routes.extend(m, code, from, longest.min(LONGEST_ROUTE));
                        m.new_list(routes.found)
                    }
                }
            })
        })
    }
}
