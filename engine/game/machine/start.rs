//! The untouched state of a game for some number of players.

use rand::SeedableRng;

use super::{FUEL, Machine, Mode, NO_FRAME, Status};
use crate::compile::ability::Origin;
use crate::compile::program::{PLAYER, Role};
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

impl Default for Machine {
    fn default() -> Self {
        Self {
            data: Vec::new(),
            memory: Default::default(),
            heap: Vec::new(),
            stack: Vec::new(),
            scratch: Vec::new(),
            frames: Vec::new(),
            running: Vec::new(),
            base: NO_FRAME as usize,
            call_depth: 0,
            fuel: FUEL,
            budget: Default::default(),
            collect_at: 0,
            result: 0,
            status: Status::Running,
            fault: None,
            mode: Mode::default(),
            marks: Vec::new(),
            grants: Vec::new(),
            lingering: Vec::new(),
            created: 0,
            dirty: true,
            settling: false,
            decider: 0,
            options: Vec::new(),
            own_options: 0,
            asides_known: false,
            interruption: None,
            promised: None,
            rng: SeedableRng::from_seed([1; 16]),
            digest: 0xcbf2_9ce4_8422_2325,
            tape: None,
            eager: Vec::new(),
            dice: None,
            viewer: 0,
            sight: Default::default(),
            hook_meter: None,
            events: Vec::new(),
            coverage: Vec::new(),
            witnessed: None,
        }
    }
}

impl Machine {
    pub fn untouched(code: &Code, players: usize) -> Self {
        let program = &code.program;
        let (data, heap, running) = (program.data.clone(), program.heap.clone(), vec![0; program.steps.len()]);
        let mut m = Self { data, heap, running, stack: vec![0; NO_FRAME as usize + 64], ..Self::default() };
        m.drop_empty_seats(code, players);

        for (ability, declared) in program.abilities.values().enumerate() {
            match declared.origin {
                Origin::Game => m.add_ability(code, ability, 0, 0),
                Origin::EachPlayer => value::extent(m.global(program.globals.seats))
                    .for_each(|index| m.add_ability(code, ability, 0, m.item(index))),
                Origin::Entry(_) | Origin::Lasting(_) | Origin::Handout(_) => {}
            }
        }
        for (field, declared) in
            program.fields.iter().enumerate().filter(|(_, field)| field.inverse.is_some() || field.grants)
        {
            // A fixed field is the entry's, however many copies it has.
            let kind = &program.kinds[declared.kind];
            let is_entrys = declared.role == Role::Fixed && !declared.grants;
            let things = if is_entrys {
                kind.entries.values().copied().collect()
            } else {
                m.items(m.global(kind.every)).to_vec()
            };
            for thing in things {
                m.held(m.slot(thing, declared.slot)).into_iter().for_each(|held| m.link(code, thing, field, held));
                if m.heap.len() > program.heap.len() + (1 << 20) {
                    m.collect_garbage(program.heap.len(), 0);
                }
            }
        }
        program.handed.iter().for_each(|&(seat, entry, _)| m.hand(code, seat, entry));
        m.collect_garbage(program.heap.len(), 0);
        m
    }

    /// Takes the seats that nobody sits in, and their copies of cards, out of every list.
    fn drop_empty_seats(&mut self, code: &Code, players: usize) {
        let program = &code.program;
        let keep = |m: &mut Self, word: usize, player: fn(&Self, Val) -> Val| {
            m.data[word] = m.filtered(m.data[word], |m, thing| m.seat_of(player(m, thing)) <= players);
        };
        for word in
            [program.globals.players, program.globals.seats, program.globals.seating, program.kinds[PLAYER].every]
        {
            keep(self, word, |_, player| player);
        }
        for kind in program.kinds.values().filter(|kind| kind.per_player) {
            let copies = kind.entries.values().map(|&entry| value::row(entry) + slot::COPIES as usize);
            copies.chain([kind.every]).for_each(|word| keep(self, word, |m, card| m.slot(card, slot::PLAYER)));
        }
    }
}
