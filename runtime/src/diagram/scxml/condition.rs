//! Guards and switches, as conditions.

use alloc::{format, vec::Vec};

use walkon_model::{Call, Condition, Script, StateId, Test};

use super::Export;
use super::expression::Expression;

impl Export<'_> {
    #[inline]
    pub(super) fn guard(&mut self, guard: &Call) -> Expression {
        let condition = if let Some(Script::Guard(test)) = &guard.script {
            self.test(test, guard)
        } else {
            self.xml.mark("a guard in Rust");
            Expression::rust(guard.written())
        };
        match self.only_if(&guard.only_if) {
            Some(applies) => Expression::any(&[applies.negated(), condition]),
            None => condition,
        }
    }

    /// `test` is a part of the script of `call`.
    #[inline]
    pub(super) fn test(&self, test: &Test, call: &Call) -> Expression {
        let each = |tests: &[Test]| Vec::from_iter(tests.iter().map(|test| self.test(test, call)));
        match test {
            Test::Constant(value) => Expression::constant(*value),
            Test::IsIn(index) => match call.needs.tested_states[*index] {
                Some(state) => self.is_in(state),
                None => Expression::constant(false),
            },
            Test::Not(inner) => self.test(inner, call).negated(),
            Test::All(tests) => Expression::all(&each(tests)),
            Test::Any(tests) => Expression::any(&each(tests)),
        }
    }

    #[inline]
    pub(super) fn is_in(&self, state: StateId) -> Expression {
        Expression::is_in(&self.ids.states[state.0])
    }

    /// `None` if there are no `conditions`.
    #[inline]
    pub(super) fn only_if(&mut self, conditions: &[Condition]) -> Option<Expression> {
        if conditions.iter().any(has_switch) {
            self.xml.mark("a switch, which is chart data");
        }
        if conditions.iter().any(Condition::is_about_marks) {
            self.xml.mark("whether a sub-chart has ended by `succeed` or `fail`");
        }
        (!conditions.is_empty()).then(|| self.conditions(conditions))
    }

    #[inline]
    fn conditions(&self, conditions: &[Condition]) -> Expression {
        let mut terms = Vec::new();
        for condition in conditions {
            terms.push(match condition {
                Condition::Switch { name, .. } => Expression::rust(name.plain()),
                Condition::Not(inner) => self.conditions(inner).negated(),
                Condition::Outside(state) => self.is_in(*state).negated(),
                Condition::Marked(mark) => {
                    Expression::rust(&format!("{} has ended", self.chart[mark.state].label))
                }
            });
        }
        Expression::all(&terms)
    }
}

#[inline]
fn has_switch(condition: &Condition) -> bool {
    match condition {
        Condition::Switch { .. } => true,
        Condition::Not(inner) => inner.iter().any(has_switch),
        Condition::Outside(_) | Condition::Marked(_) => false,
    }
}
