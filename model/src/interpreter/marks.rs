//! Reads and changes marks, the flags and counts that a machine keeps for tasks and decisions.

use super::machine::Machine;
use super::world::World;
use crate::mark::{Life, Mark};
use crate::transition::Arm;

impl<W: World> Machine<'_, W> {
    /// The value of `mark`. The list holds a flag once while it is set, and a count once for each increment.
    pub fn count(&self, mark: Mark) -> usize {
        self.memory.marks.iter().filter(|&&other| other == mark).count()
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.memory.marks.contains(&mark)
    }

    pub fn set(&mut self, mark: Mark) {
        if !self.has(mark) {
            self.memory.marks.push(mark);
        }
    }

    pub fn clear(&mut self, marks: &[Mark]) {
        self.memory.marks.retain(|mark| !marks.contains(mark));
    }

    pub fn clear_all(&mut self, life: Life) {
        self.memory.marks.retain(|&mark| self.chart.life_of(mark) != life);
    }

    pub fn change_marks(&mut self, arm: &Arm) {
        self.clear(&arm.clears);
        for &mark in &arm.sets {
            // Another transition of this step may have exited the mark's state.
            if !matches!(self.chart.life_of(mark), Life::State(state) if !self.is_active(state)) {
                self.set(mark);
            }
        }
    }
}
