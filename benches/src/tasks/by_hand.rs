//! By hand: two deadlines in milliseconds, and a dense array of wake times.

use super::{COWERING, Folk, RETRY, STEPS, THINKING, TICK, Town};

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Going,
    Trying,
    Waiting,
    Doing,
    Cowering,
    New,
}

struct Townie {
    step: Step,
    need: u8,
    step_ends: u32,
    thinks: u32,
}

impl Townie {
    #[inline(always)]
    fn begin(&mut self, need: usize, now: u32) {
        (self.step, self.need, self.step_ends) = (Step::Going, need as u8, now + STEPS[0]);
    }

    /// Returns when it is next due.
    fn catch_up(&mut self, town: &mut Town, npc: usize) -> u32 {
        loop {
            let due = self.thinks.min(self.step_ends);
            if due > town.now {
                return due;
            }
            if self.thinks == due {
                self.thinks += THINKING;
                if let Some(need) = town.better(npc, self.need.into()) {
                    self.begin(need, due);
                }
                continue;
            }
            (self.step, self.step_ends) = match self.step {
                Step::Going | Step::Waiting => (Step::Trying, due + STEPS[1]),
                Step::Trying if town.is_unlucky(npc) => (Step::Waiting, due + RETRY),
                Step::Trying => (Step::Doing, due + STEPS[2]),
                Step::Doing => {
                    town.meet(npc, self.need.into());
                    self.begin(town.best(npc), due);
                    continue;
                }
                Step::Cowering | Step::New => {
                    let now = if self.step == Step::New { town.now - TICK } else { due };
                    self.thinks = now + THINKING;
                    self.begin(town.best(npc), now);
                    continue;
                }
            };
        }
    }
}

#[derive(Default)]
pub(super) struct Townsfolk {
    townies: Vec<Townie>,
    wake: Vec<u32>,
}

impl Folk for Townsfolk {
    fn join(&mut self) {
        self.townies.push(Townie { step: Step::New, need: 0, step_ends: 0, thinks: u32::MAX });
        self.wake.push(0);
    }

    #[inline(never)]
    fn tick(&mut self, town: &mut Town, scared: &[usize]) {
        const BATCH: usize = 1024;
        for &npc in scared {
            let townie = &mut self.townies[npc];
            if townie.step != Step::Cowering {
                (townie.step, townie.step_ends, townie.thinks) =
                    (Step::Cowering, town.now - TICK + COWERING, u32::MAX);
                self.wake[npc] = townie.step_ends;
            }
        }
        let mut due = [0_u16; BATCH];
        for (first, wake) in (0..).step_by(BATCH).zip(self.wake.chunks_mut(BATCH)) {
            let mut count = 0;
            for (offset, &time) in (0..).zip(&*wake) {
                due[count % BATCH] = offset;
                count += usize::from(time <= town.now);
            }
            for at in due[..count].iter().map(|&offset| usize::from(offset)) {
                wake[at] = self.townies[first + at].catch_up(town, first + at);
            }
        }
    }
}
