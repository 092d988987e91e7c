//! What the playouts after one option have taught, as a tree of the options that followed.
//!
//! A node stands for a sequence of answers, whatever the cards and dice were. So an option counts the times that it
//! was on offer, which differ from one imagined game to the next. Only exactly rounded arithmetic is used, so that
//! every machine plays the same game.

use rustc_hash::FxHashMap;

use crate::bots::{Stream, greedy};
use crate::game::{Fault, Game, OptionKey};

/// Playouts through a node follow `prefer` until it has had this many. Trying other options any sooner costs more
/// than it teaches.
const SETTLING: u32 = 16;
const CURIOSITY: f64 = 0.5;
/// A playout that has not ended after this many decisions is judged where it stands.
const LONGEST: usize = 20_000;
/// The worth of winning, which outweighs any lead.
const VICTORY: f64 = 1e6;

#[derive(Default)]
pub struct Tree {
    /// The root is the first.
    nodes: Vec<Node>,
    children: FxHashMap<(usize, OptionKey), usize>,
    /// The greatest worth or loss that a playout has had, which is the scale of the others.
    scale: f64,
}

#[derive(Clone, Copy, Default)]
struct Node {
    offered: u32,
    taken: u32,
    /// The sum of its playouts' worth to the seat that took it.
    total: f64,
}

impl Tree {
    /// Takes the option and plays on. Gives what the end is worth to each seat.
    pub fn play(&mut self, mut game: Game, option: usize, luck: u64) -> Vec<f64> {
        self.nodes.resize(self.nodes.len().max(1), Node::default());
        let mut path = vec![(0, game.seat().unwrap_or(1))];
        // An imagined game may be one that the rules never allow, so its fault is nobody's: it counts as a draw.
        let ended = self.play_out(&mut game, option, luck, &mut path).and_then(|()| worth(&game));
        let worth = ended.unwrap_or_else(|_| vec![0.0; game.players()]);
        self.scale = worth.iter().fold(self.scale, |scale, worth| scale.max(worth.abs()));
        for (node, seat) in path {
            self.nodes[node].taken += 1;
            self.nodes[node].total += worth[seat - 1];
        }
        worth
    }

    fn play_out(
        &mut self,
        game: &mut Game,
        first: usize,
        luck: u64,
        path: &mut Vec<(usize, usize)>,
    ) -> Result<(), Fault> {
        game.answer(first)?;
        let mut node = Some(0);
        for _ in 0..LONGEST {
            let Some(seat) = game.seat() else { break };
            let mut stream = Stream::new(luck, seat, game.number());
            node = node.filter(|&node| self.nodes[node].taken >= SETTLING);
            let option = match node {
                Some(parent) => {
                    let (option, child) = self.select(game, parent, &mut stream)?;
                    path.push((child, seat));
                    node = Some(child);
                    option
                }
                None => greedy::best(game, 0..game.option_count(), &mut stream)?.map_or(0, |(option, _)| option),
            };
            game.answer(option)?;
        }
        Ok(())
    }

    /// The most preferred option that has not been tried, or else the most promising. Also gives its node.
    fn select(&mut self, game: &mut Game, parent: usize, stream: &mut Stream) -> Result<(usize, usize), Fault> {
        let mut children = Vec::new();
        for option in 0..game.option_count() {
            let child = *self.children.entry((parent, game.option_key(option))).or_insert(self.nodes.len());
            self.nodes.resize(self.nodes.len().max(child + 1), Node::default());
            self.nodes[child].offered += 1;
            children.push(child);
        }
        let untried = (0..children.len()).filter(|&option| self.nodes[children[option]].taken == 0);
        let promise = |option: usize| {
            let Node { offered, taken, total } = self.nodes[children[option]];
            let (offered, taken) = (f64::from(offered), f64::from(taken));
            total / taken + CURIOSITY * self.scale * (offered.sqrt() / taken).sqrt()
        };
        let option = match greedy::best(game, untried, stream)? {
            Some((option, _)) => option,
            None => (0..children.len()).max_by(|&a, &b| promise(a).total_cmp(&promise(b))).unwrap_or(0),
        };
        Ok((option, children.get(option).copied().unwrap_or(parent)))
    }
}

/// For each seat, its share of the victory, or else its lead over the average of the others.
fn worth(game: &Game) -> Result<Vec<f64>, Fault> {
    let (winners, players) = (game.winners(), game.players());
    if !winners.is_empty() {
        let share = |seat| if winners.contains(&seat) { VICTORY / winners.len() as f64 } else { -VICTORY };
        return Ok((1..=players).map(share).collect());
    }
    let standings = game.standings()?;
    let (all, others) = (standings.iter().sum::<i64>(), players.saturating_sub(1).max(1) as f64);
    Ok(standings.iter().map(|&own| own as f64 - (all - own) as f64 / others).collect())
}
