//! Rules of one's own: patterns, parameters, scopes and modes.

use walkon::prelude::*;
use walkon::rules::Hesitate;

use crate::trace::{Event, assert_same, case, trace};

pub enum Mood {
    Napping = 7,
}

statechart! {
    pub(crate) rule Count(?n = 1) {
        match { leaf ?S; }
        rewrite { add to ?S { entry { emit!(B(?n * 2)); } } }
    }
    pub(crate) rule Return {
        match { ?From: on ?Event => ?To; unless { ?To: any => ?From; } }
        rewrite { add to ?To { on ?Event => ?From; } }
    }
    pub(crate) rule Shortcut {
        match { ?A: on C => ?B; ?B: on C => ?C; }
        rewrite { redirect ?A: on C to ?C; }
    }
    pub(crate) rule Nap {
        match { leaf ?S in ?Parent; }
        rewrite {
            add to ?Parent {
                state Napping {
                    let length: ::core::time::Duration = 1s;
                    entry { emit!(B(crate::rules::Mood::Napping as u8)); }
                    after self.length => ?S;
                }
                state C { on C => ?S { emit!(C); } }
            }
            add to ?S { after ::core::time::Duration::from_secs(2) => Napping; on A => C; }
        }
    }
}

case! { every_match_with_a_default, switch:
    base { state X { on A => Y; } state Y { on A => X; state In {} } }
    edits { apply crate::rules::Count; }
    by_hand { state X { entry { emit!(B(2)); } on A => Y; } state Y { on A => X; state In { entry { emit!(B(2)); } } } }
}

case! { once_with_an_argument_that_keeps_its_precedence:
    base { state X { on A => Y; } state Y { on A => X; } }
    edits { apply crate::rules::Count(n: 1 + 2) once; }
    by_hand { state X { entry { emit!(B(6)); } on A => Y; } state Y { on A => X; } }
}

case! { scope_and_tied_variable:
    base { state X { on A => Y; } state Y { on A => X; state In {} } }
    edits { apply crate::rules::Count in Y; apply crate::rules::Count(S: X, n: 2); }
    by_hand { state X { entry { emit!(B(4)); } on A => Y; } state Y { on A => X; state In { entry { emit!(B(2)); } } } }
}

case! { unless_and_event_variables, switch:
    base { state X { on A => Y; on C => Z; } state Y { after 1s => X; } state Z {} }
    edits { apply crate::rules::Return; }
    by_hand { state X { on A => Y; on C => Z; } state Y { after 1s => X; } state Z { on C => X; } }
}

case! { repeatedly_reaches_a_fixed_point_within_its_bound:
    base {
        state W { on C => X; on A => X; } state X { on C => Y; on A => Y; } state Y { on C => Z; } state Z { on A => W; }
    }
    edits { apply crate::rules::Shortcut repeatedly(3); }
    by_hand {
        state W { on C => Z; on A => X; } state X { on C => Z; on A => Y; } state Y { on C => Z; } state Z { on A => W; }
    }
}

case! { a_rule_sees_what_earlier_ones_made:
    base { state X { on A => X; } }
    edits { apply crate::rules::Count(n: 1); apply walkon::rules::Hesitate(delay: 1s); apply crate::rules::Count(n: 2); }
    by_hand {
        state X { entry { emit!(B(2)); emit!(B(4)); } on A => XAHesitating; }
        state XAHesitating { entry { emit!(B(4)); } after 1s => X; }
    }
}

case! { a_new_state_may_share_its_name_with_an_event_or_a_variant:
    base { state X {} }
    edits { apply crate::rules::Nap; }
    by_hand {
        state X { after 2s => XNapping; on A => XC; }
        state XNapping { entry { emit!(B(7)); } after 1s => X; }
        state XC { on C => X { emit!(C); } }
    }
}

statechart! {
    chart Gun {
        events Event;
        state Ready { on A if chance!(0.5) => Firing; on A => Refuelling; }
        state Firing { after 1s => Ready; }
        state Refuelling { after 2s => Ready; }
        apply Hesitate(delay: 1s) as switches;
        apply Count(S: ReadyAHesitating) as switches;
        #[allow(unmatched_rule)]
        apply Shortcut;
    }
    chart GunByHand {
        events Event;
        state Ready { on A if chance!(0.5) => Firing; on A => ReadyARefuellingHesitating; }
        state Firing { after 1s => Ready; }
        state Refuelling { after 2s => Ready; }
        state ReadyARefuellingHesitating { after 1s => Refuelling; }
    }
}

#[test]
fn each_match_has_a_switch_named_in_words() {
    let data = || GunData {
        hesitate_ready_a: false,
        hesitate_ready_a_refuelling: true,
        count_ready_a_hesitating: true,
    };
    assert_same(&trace!(Gun::with(data())), &trace!(GunByHand::new()));
}
