//! Each edit against the chart written out by hand: plain and, where it can be one, as a switch.

use crate::trace::case;

case! { added_transitions_come_first, switch:
    base { state X { on A | C => Y; } state Y { after 1s..2s => X; } }
    edits { add to X { on A => { emit!(Said("new")); } after 1s..3s => Y; } }
    by_hand {
        state X { on A => { emit!(Said("new")); } after 1s..3s => Y; on C => Y; }
        state Y { after 1s..2s => X; }
    }
}

case! { added_blocks_come_last, switch:
    base { state X { entry { emit!(Said("+")); } exit { emit!(Said("-")); } on A => X; } }
    edits { add to X { entry { emit!(Said("++")); } exit { emit!(Said("--")); } during { emit!(C); } } }
    by_hand {
        state X {
            entry { emit!(Said("+")); emit!(Said("++")); }
            exit { emit!(Said("-")); emit!(Said("--")); }
            during { emit!(C); }
            on A => X;
        }
    }
}

case! { add_state_and_data, switch:
    base { state X { let n: u8 = 1; on A => { self.n += 1; } } }
    edits {
        add to Base { state Z(n: u8) { after 1s => X { emit!(B(self.n)); } } }
        add to X { let m: u8 = 5; on C => Z(self.n + self.m); }
    }
    by_hand {
        state X { let n: u8 = 1; on C => Z(self.n + 5); on A => { self.n += 1; } }
        state Z(n: u8) { after 1s => X { emit!(B(self.n)); } }
    }
}

case! { add_when_and_defer, switch:
    base { state X { on A => Y; on C => { emit!(Said("heard")); } } state Y { on B(_) => X; } }
    edits { add to Y { defer C; when chance!(0.5) => X; } }
    by_hand {
        state X { on A => Y; on C => { emit!(Said("heard")); } }
        state Y { defer C; when chance!(0.5) => X; on B(_) => X; }
    }
}

case! { change_initial:
    base { state X { on A => Y; } state Y { on A => X; } }
    edits { add to Base { initial Y; } }
    by_hand { initial Y; state X { on A => Y; } state Y { on A => X; } }
}

case! { remove_state_with_the_ways_into_it, switch:
    base {
        on A => { emit!(Said("outer")); }
        state X { on A => Z { emit!(Said("inner")); } after 1s..2s => Z; on C => Y; }
        state Y { after 1s..2s => one_of { 1 => X, 2 => Z, 3 => Y }; }
        state Z { on C => X; }
    }
    edits { remove state Z; }
    by_hand {
        on A => { emit!(Said("outer")); }
        state X { on C => Y; }
        state Y { after 1s..2s => one_of { 1 => X, 3 => Y }; }
    }
}

case! { a_choice_with_one_arm_left_is_still_a_choice, switch:
    base { state X { on A => one_of { 1 => X, 1 => Z }; on C if chance!(0.5) => { emit!(C); } } state Z { on A => X; } }
    edits { remove state Z; }
    by_hand { state X { on A => one_of { 1 => X }; on C if chance!(0.5) => { emit!(C); } } }
}

case! { a_removed_state_is_never_active, switch:
    base { on C if !is_in!(Z) => { emit!(C); } state X { on A => Z; } state Z { on A => X; } }
    edits { remove state Z; }
    by_hand { on C => { emit!(C); } state X {} }
}

case! { remove_the_first_state:
    base { state X { on A => Y; } state Y { on A => X; on C => { emit!(C); } } }
    edits { remove state X; }
    by_hand { state Y { on C => { emit!(C); } } }
}

case! { replace_state, switch:
    base { state X { on A => Y; on C => Inner; } state Y { state First {} state Inner {} on A => X; } }
    edits { replace Y with state Z { after 1s => X; } }
    by_hand { state X { on A | C => Z; } state Z { after 1s => X; } }
}

case! { a_replacement_inherits_by_name:
    base { on B(_) if is_in!(Y) => { emit!(C); } state Y { state Inner {} on A => X; } state X { on C => Inner; } }
    edits { replace Y with state Z { state New {} state Inner {} after 1s => X; } }
    by_hand {
        on B(_) if is_in!(Z) => { emit!(C); }
        state Z { state New {} state Inner {} after 1s => X; }
        state X { on C => Inner; }
    }
}

case! { remove_one_event_of_several, switch:
    base { state X { on A | C => Y { emit!(C); } } state Y { on A => X; } }
    edits { remove X: on A; }
    by_hand { state X { on C => Y { emit!(C); } } state Y { on A => X; } }
}

case! { remove_timers_everywhere, switch:
    base { state X { every 1s..2s => { emit!(C); } on A => Y; } state Y { every 1s => X; after 1s..4s => X; } }
    edits { remove _: every; }
    by_hand { state X { on A => Y; } state Y { after 1s..4s => X; } }
}

case! { remove_arms_one_by_one, switch:
    base { state X { after 1s..2s => one_of { 1 => X, 1 => Y }; on A => Y; } state Y { after 1s..2s => X; } }
    edits { remove X: after => X; remove X: after => Y; }
    by_hand { state X { on A => Y; } state Y { after 1s..2s => X; } }
}

case! { redirect_keeps_guard_action_and_weight, switch:
    base {
        state X { on B(n) if *n > 1 => Y { emit!(C); } on C => Z(0); }
        state Y { after 1s => one_of { 1 => X, 3 => Y }; }
        state Z(n: u8) { on A => Y { emit!(B(self.n)); } }
    }
    edits { redirect X: on B(m) to Z(*m); redirect Y: after => Y to Z(9); }
    by_hand {
        state X { on B(n) if *n > 1 => Z(*n) { emit!(C); } on C => Z(0); }
        state Y { after 1s => one_of { 1 => X, 3 => Z(9) }; }
        state Z(n: u8) { on A => Y { emit!(B(self.n)); } }
    }
}

case! { redirect_draws_nothing_more, switch:
    base { state X { on A => { emit!(C); } on C if chance!(0.5) => Y; } state Y { on A => X; } }
    edits { redirect X: on A to Y; }
    by_hand { state X { on A => Y { emit!(C); } on C if chance!(0.5) => Y; } state Y { on A => X; } }
}

case! { redirect_out_of_a_region, switch:
    base {
        parallel P { state L { state L1 { on A => L2; } state L2 { on A => L1; } } state R { on A => { emit!(C); } } on C => Y; }
        state Y { on C => P; }
    }
    edits { redirect L2: on A to Y; }
    by_hand {
        parallel P { state L { state L1 { on A => L2; } state L2 { on A => Y; } } state R { on A => { emit!(C); } } on C => Y; }
        state Y { on C => P; }
    }
}

case! { guard_follows_the_own_guard, switch:
    base { state X { on B(_) if chance!(0.7) => Y; } state Y { after 1s => X; on A => X; } }
    edits { guard X: on B(n) if *n > 1; guard Y: after if chance!(0.5); }
    by_hand { state X { on B(n) if chance!(0.7) && *n > 1 => Y; } state Y { after 1s if chance!(0.5) => X; on A => X; } }
}

case! { scale_timers, switch:
    base { state X { after 1s => Y; } state Y { every 1s => { emit!(C); } state In { after 1.5s => X; } } }
    edits { scale timers in Y by 2; }
    by_hand { state X { after 1s => Y; } state Y { every 2s => { emit!(C); } state In { after 3s => X; } } }
}

case! { reset, switch:
    base { state X { let n: u8 = 0; exit { emit!(B(self.n)); } state P { on A => Q { self.n += 1; } } state Q {} } }
    edits { reset X every 4s; reset X on B(n) if *n > 1; }
    by_hand {
        state X {
            let n: u8 = 0;
            exit { emit!(B(self.n)); }
            on B(n) if *n > 1 => X;
            every 4s => X;
            state P { on A => Q { self.n += 1; } }
            state Q {}
        }
    }
}

case! { reset_the_chart, switch:
    base { state X { entry { emit!(C); } on A => Y; } state Y {} }
    edits { reset Base on C; }
    by_hand { on C => X; state X { entry { emit!(C); } on A => Y; } state Y {} }
}

case! { reset_leaves_other_regions_alone, switch:
    base { parallel P { state L { state L1 { on A => L2; } state L2 {} } state R { entry { emit!(C); } } } }
    edits { reset L on C; }
    by_hand { parallel P { state L { on C => L1; state L1 { on A => L2; } state L2 {} } state R { entry { emit!(C); } } } }
}

case! { add_beside:
    base { state X { on A => Y; } state Y { on A => X; on C => Y; } }
    edits { add beside Y { state Hum { every 1s => { emit!(C); } } } }
    by_hand {
        state X { on A => Y; }
        parallel YAndHum { state YRegion { state Y { on A => X; on C => Y; } } state Hum { every 1s => { emit!(C); } } }
    }
}

case! { add_beside_a_region:
    base { parallel P { state L {} state R {} } }
    edits { add beside L { state Hum { every 1s => { emit!(C); } } } }
    by_hand { parallel P { state L {} state R {} state Hum { every 1s => { emit!(C); } } } }
}

case! { move_to_region:
    base { state X { on A => Y; on C => Z; } state Y { on A => X; } state Z { every 1s => { emit!(C); } on A => X; } }
    edits { move Z to region; }
    by_hand {
        parallel ZAndRest {
            state ZRest { state X { on A => Y; } state Y { on A => X; } }
            state ZRegion { state Z { every 1s => { emit!(C); } } }
        }
    }
}

case! { statemate_is_inherited, switch:
    base { semantics statemate; state Out { state X { on A => Y; on C => Y; } state Y { on C => X; } } }
    edits { add to Out { on A => Out { emit!(Said("outer wins")); } } remove Y: on C; reset Out every 2s..3s; }
    by_hand {
        semantics statemate;
        state Out { every 2s..3s => Out; on A => Out { emit!(Said("outer wins")); } state X { on A => Y; on C => Y; } state Y {} }
    }
}

case! { only_the_target_that_is_switched_on_makes_a_when_rest, switch:
    base { state P { when chance!(0.3) => Y; on A => X; state X {} state Y {} } }
    edits { redirect P: when to X; add to P { on C => Y; } }
    by_hand { state P { on C => Y; when chance!(0.3) => X; on A => X; state X {} state Y {} } }
}
