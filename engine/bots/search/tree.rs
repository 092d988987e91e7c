//! What the playouts after one option have taught, as a tree of the options that followed.
//!
//! A node stands for a sequence of answers, whatever the cards and dice were. So an option counts the times that it
//! was on offer, which differ from one imagined game to the next. Where no card is hidden and no die is rolled, the
//! end of a playout is proof and not a sample, and proofs pass up the tree. Only exactly rounded arithmetic is used,
//! so that every machine plays the same game.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::bots::{Stream, greedy};
use crate::game::{Fault, Game, OptionKey, Taste};

/// Where luck counts, playouts through a node follow `prefer` until it has had this many. Trying other options any
/// sooner costs more than it teaches.
const SETTLING: u32 = 16;
const CURIOSITY: f64 = 0.5;
/// A playout that has not ended after this many decisions is judged where it stands.
const LONGEST: usize = 20_000;
/// The worth of winning, which outweighs any lead.
const VICTORY: f64 = 1e6;

/// What the end of a playout is worth to each seat.
type Worth = Rc<[f64]>;

pub struct Tree {
    /// The root is the first.
    nodes: Vec<Node>,
    children: FxHashMap<(usize, OptionKey), usize>,
    /// The greatest worth or loss that a playout has had, which is the scale of the others.
    scale: f64,
    /// Whether the searching seat sees everything.
    in_the_open: bool,
    /// Whether luck has had a part in any playout.
    chancy: bool,
}

#[derive(Clone, Default)]
struct Node {
    /// Who takes this option, counted from 0.
    seat: usize,
    offered: u32,
    taken: u32,
    /// The sum of its playouts' worth to that seat.
    total: f64,
    /// The options that come next, if luck has no part in which they are.
    sure_children: Vec<usize>,
    proven: Option<Worth>,
}

impl Node {
    fn worth(&self) -> f64 {
        self.proven.as_ref().map_or(self.total / f64::from(self.taken.max(1)), |worth| worth[self.seat])
    }
}

impl Tree {
    pub fn new(seat: usize, in_the_open: bool) -> Self {
        let nodes = vec![Node { seat: seat - 1, ..Node::default() }];
        Self { nodes, children: FxHashMap::default(), scale: 0.0, in_the_open, chancy: !in_the_open }
    }

    /// What the option is worth to the seat that is searching.
    pub fn worth(&self) -> f64 {
        self.nodes[0].worth()
    }

    pub fn is_proven(&self) -> bool {
        self.nodes[0].proven.is_some()
    }

    pub fn is_lost(&self) -> bool {
        self.is_proven() && self.worth() == -VICTORY
    }

    /// Takes the option, plays on, and learns from the end.
    pub fn play(&mut self, mut game: Game, option: usize, luck: u64) {
        let mut path = vec![0];
        // An imagined game may be one that the rules never allow, so its fault is nobody's: it counts as a draw.
        let worth =
            self.play_out(&mut game, option, luck, &mut path).unwrap_or_else(|_| vec![0.0; game.players()].into());
        self.scale = worth.iter().fold(self.scale, |scale, worth| scale.max(worth.abs()));
        for &index in path.iter().rev() {
            let proven = self.proof(index);
            let node = &mut self.nodes[index];
            node.taken += 1;
            node.total += worth[node.seat];
            node.proven = proven;
        }
    }

    /// A node is proven once every option after it is, or one of them surely wins.
    fn proof(&self, index: usize) -> Option<Worth> {
        let children = || self.nodes[index].sure_children.iter().map(|&child| &self.nodes[child]);
        let best = children().filter(|child| child.proven.is_some()).max_by(|a, b| a.worth().total_cmp(&b.worth()));
        let best = best.filter(|best| best.worth() == VICTORY || children().all(|child| child.proven.is_some()));
        best.unwrap_or(&self.nodes[index]).proven.clone()
    }

    fn play_out(&mut self, game: &mut Game, first: usize, luck: u64, path: &mut Vec<usize>) -> Result<Worth, Fault> {
        let dice = game.dice_to_come();
        game.answer(first)?;
        let mut node = Some(0);
        for _ in 0..LONGEST {
            let sure = self.in_the_open && game.dice_to_come() == dice;
            self.chancy |= !sure;
            let Some(seat) = game.seat() else {
                let worth = worth(game)?;
                if let Some(node) = node.filter(|_| sure) {
                    self.nodes[node].proven = Some(worth.clone());
                }
                return Ok(worth);
            };
            if let Some(worth) = node.and_then(|node| self.nodes[node].proven.clone()) {
                return Ok(worth);
            }
            let mut stream = Stream::new(luck, seat, game.number());
            node = node.filter(|&node| self.nodes[node].taken >= if self.chancy { SETTLING } else { 1 });
            let option = match node {
                Some(parent) => {
                    let children = self.offer(game, parent, seat);
                    let option = self.select(game, &children, &mut stream)?;
                    node = children.get(option).copied();
                    path.extend(node);
                    if sure {
                        self.nodes[parent].sure_children = children;
                    }
                    option
                }
                None => {
                    let options = 0..game.option_count();
                    greedy::best(&mut Taste::of(game), options, &mut stream)?.map_or(0, |(option, _)| option)
                }
            };
            game.answer(option)?;
        }
        worth(game)
    }

    /// The node of each option now on offer.
    fn offer(&mut self, game: &Game, parent: usize, seat: usize) -> Vec<usize> {
        let node_of = |option| {
            let child = *self.children.entry((parent, game.option_key(option))).or_insert(self.nodes.len());
            self.nodes.resize(self.nodes.len().max(child + 1), Node { seat: seat - 1, ..Node::default() });
            self.nodes[child].offered += 1;
            child
        };
        (0..game.option_count()).map(node_of).collect()
    }

    /// The most preferred option that has not been tried, or else the most promising.
    fn select(&self, game: &mut Game, children: &[usize], stream: &mut Stream) -> Result<usize, Fault> {
        let untried = (0..children.len()).filter(|&option| self.nodes[children[option]].taken == 0);
        let promise = |option: usize| {
            let node = &self.nodes[children[option]];
            let doubt = (f64::from(node.offered).sqrt() / f64::from(node.taken)).sqrt();
            node.worth() + if node.proven.is_some() { 0.0 } else { CURIOSITY * self.scale * doubt }
        };
        Ok(match greedy::best(&mut Taste::of(game), untried, stream)? {
            Some((option, _)) => option,
            None => (0..children.len()).max_by(|&a, &b| promise(a).total_cmp(&promise(b))).unwrap_or(0),
        })
    }
}

/// For each seat, its share of the victory, or else its lead over the average of the others.
fn worth(game: &Game) -> Result<Worth, Fault> {
    let (winners, players) = (game.winners(), game.players());
    if !winners.is_empty() {
        let share = |seat| if winners.contains(&seat) { VICTORY / winners.len() as f64 } else { -VICTORY };
        return Ok((1..=players).map(share).collect());
    }
    let standings = game.standings()?;
    let (all, others) = (standings.iter().sum::<i64>(), players.saturating_sub(1).max(1) as f64);
    Ok(standings.iter().map(|&own| own as f64 - (all - own) as f64 / others).collect())
}
