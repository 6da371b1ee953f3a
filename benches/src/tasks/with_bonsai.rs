//! Through bonsai-bt. It has no scores, so actions choose, and the blackboard holds the need.

use bonsai_bt::Behavior::{self, Action, AlwaysSucceed, Invert, Select, Sequence, Wait, WaitForever, While};
use bonsai_bt::{ActionArgs, BT, Event, Failure, RUNNING, Success, UpdateArgs};

use super::{COWERING, Folk, RETRY, STEPS, THINKING, TICK, Town};

#[derive(Clone, Copy)]
enum Act {
    Choose,
    /// Runs until there is a scare or a better need.
    KeepAtIt,
    IsUnlucky,
    Meet,
    IsScared,
    CalmDown,
}

#[derive(Default)]
struct Blackboard {
    need: usize,
    thinks: u32,
    is_scared: bool,
}

fn tree() -> Behavior<Act> {
    let wait = |milliseconds: u32| Wait(f64::from(milliseconds) / 1000.0);
    let tries = While(Box::new(WaitForever), vec![wait(STEPS[1]), Action(Act::IsUnlucky), wait(RETRY)]);
    // A failure is what ends a `While` from inside.
    let end = Invert(Box::new(Action(Act::Meet)));
    let steps = vec![wait(STEPS[0]), Invert(Box::new(tries)), wait(STEPS[2]), end];
    let live = Sequence(vec![Action(Act::Choose), While(Box::new(Action(Act::KeepAtIt)), steps)]);
    let cower = Sequence(vec![Action(Act::IsScared), wait(COWERING), Action(Act::CalmDown)]);
    While(Box::new(WaitForever), vec![AlwaysSucceed(Box::new(Select(vec![cower, live])))])
}

#[derive(Default)]
pub(super) struct Townsfolk(Vec<BT<Act, Blackboard>>);

impl Folk for Townsfolk {
    fn join(&mut self) {
        self.0.push(BT::new(tree(), Blackboard::default()));
    }

    #[inline(never)]
    fn tick(&mut self, town: &mut Town, scared: &[usize]) {
        scared.iter().for_each(|&npc| self.0[npc].blackboard_mut().is_scared = true);
        let update: Event = UpdateArgs { dt: f64::from(TICK) / 1000.0 }.into();
        for (npc, tree) in self.0.iter_mut().enumerate() {
            tree.tick(&update, &mut |ActionArgs { action, dt, .. }: ActionArgs<Event, Act>,
                                     board: &mut Blackboard| {
                let mut holds = true;
                match action {
                    Act::Choose => (board.need, board.thinks) = (town.best(npc), town.now + THINKING),
                    Act::KeepAtIt if board.is_scared => holds = false,
                    Act::KeepAtIt if town.now < board.thinks => return RUNNING,
                    Act::KeepAtIt if town.better(npc, board.need).is_some() => holds = false,
                    Act::KeepAtIt => {
                        board.thinks += THINKING;
                        return RUNNING;
                    }
                    Act::IsUnlucky => holds = town.is_unlucky(npc),
                    Act::Meet => town.meet(npc, board.need),
                    Act::IsScared => holds = board.is_scared,
                    Act::CalmDown => board.is_scared = false,
                }
                (if holds { Success } else { Failure }, dt)
            });
        }
    }
}
