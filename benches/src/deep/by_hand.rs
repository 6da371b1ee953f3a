//! By hand: one jump on the leaf and the event together, to a sequence folded at compile time.

use super::Event;
use crate::dispatch::{Stepper, Trace};

pub(super) struct Tree {
    leaf: u8,
}

/// The leaf that `event` leads to from `leaf`, if any.
#[inline(always)]
fn target(leaf: u8, event: u8, flag: bool) -> Option<u8> {
    let (parent, grandparent, top) = (leaf >> 1, leaf >> 2, leaf >> 3);
    Some(match event {
        0 => leaf ^ 1,
        1 if leaf.is_multiple_of(2) => 16 + (leaf + 5) % 16,
        1 => [31, 23][usize::from(top - 2)],
        2 => (parent ^ 1) << 1,
        3 => 16 + (2 * parent + 7) % 16,
        4 => (grandparent ^ 1) << 2,
        5 if flag => (8 + (2 * grandparent + 3) % 8) << 1,
        6 => (top ^ 1) << 3,
        _ => return None,
    })
}

impl Tree {
    #[inline(always)]
    fn react(&mut self, trace: &mut Trace, leaf: u8, event: u8) {
        let Some(to) = target(leaf, event, trace.flag) else {
            return;
        };
        let levels = (leaf ^ to).ilog2() + 1;
        for level in 0..levels {
            trace.exit(0, leaf >> level);
        }
        for level in (0..levels).rev() {
            trace.enter(0, to >> level);
        }
        self.leaf = to;
    }
}

impl Stepper<Event> for Tree {
    fn started(trace: &mut Trace) -> Self {
        for id in [2, 4, 8, 16] {
            trace.enter(0, id);
        }
        Self { leaf: 16 }
    }

    #[inline(never)]
    fn step(&mut self, trace: &mut Trace, event: &Event) {
        macro_rules! arms {
            ($($leaf:literal)*) => {
                match (self.leaf << 3) | *event as u8 {
                    $(
                        key if key == $leaf * 8 => self.react(trace, $leaf, 0),
                        key if key == $leaf * 8 + 1 => self.react(trace, $leaf, 1),
                        key if key == $leaf * 8 + 2 => self.react(trace, $leaf, 2),
                        key if key == $leaf * 8 + 3 => self.react(trace, $leaf, 3),
                        key if key == $leaf * 8 + 4 => self.react(trace, $leaf, 4),
                        key if key == $leaf * 8 + 5 => self.react(trace, $leaf, 5),
                        key if key == $leaf * 8 + 6 => self.react(trace, $leaf, 6),
                    )*
                    _ => {}
                }
            };
        }
        arms!(16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    }
}
