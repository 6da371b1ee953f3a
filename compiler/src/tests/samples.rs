//! Valid inputs, which between them use every construct. To cover a new one, add a line or an entry.
//!
//! Each declares `Sample` and has one item on a line. A word that starts with `mark_` stands for the
//! user's Rust. The work grows with the square of a sample's length, so prefer several short ones.
//!
//! The number is how many mutants still lose the type or a mark, as when the event that a guard waits
//! for is gone. Set it to 0 and run with `WALKON_FULL_SIZE=1` to list them, and lower it as recovery improves.

use super::driver::Macro;
use super::editing::survives_editing;

/// The charts and rules that samples can build on.
pub const BASES: &str = "
    chart Inner { events Event; let power: u8; state Aim { on Go => Over; } final Over {} }
    rule Timeout(?delay = 1s) { match { leaf ?s; } rewrite { add to ?s { after ?delay => ?s; } } }
";

macro_rules! samples {
    ($($name:ident: $which:ident $most_losses:literal $text:literal)*) => {
        pub const SAMPLES: &[(Macro, &str)] = &[$((Macro::$which, $text)),*];
        $(
            #[test]
            fn $name() {
                survives_editing(Macro::$which, $text, $most_losses);
            }
        )*
    };
}

samples! {
    header: Statechart 1 "#[derive(Clone)] pub chart Sample<T: Copy> where T: Default {
        context body: Body<'_>;
        limits { steps: 9 }
        let gain: T = mark_a();
        entry { mark_b(self.gain); }
    }"
    events: Statechart 17 "chart Sample {
        events Event { Go, Hit(u8), Saw { id: u8 } }
        on e @ Hit(1) | e @ Go if mark_a(e) => { emit!(Go); }
        on Saw { id } => { mark_b(id); }
    }"
    timers: Statechart 1 "chart Sample {
        state A {
            after 1s..=mark_a() => one_of { 3 => A, mark_b() => B };
            every 2ms if chance!(0.5) => { mark_c(); }
        }
        state B { during(dt) { mark_d(dt); } }
    }"
    regions: Statechart 0 "chart Sample {
        parallel P {
            deep history H => [A, B];
            on done => reenter H { mark_a(); }
            state A { final F {} }
            state B { when is_in!(F) && mark_b() => P; final G {} }
        }
    }"
    arguments: Statechart 27 "chart Sample {
        initial B;
        state A(n: u8) { exit { mark_a(self.n); } }
        state B { always => A(mark_b()); }
    }"
    queues: Statechart 0 "chart Sample {
        events Event;
        state A {
            defer Hit(_) if mark_a();
            on _ => { raise!(Go); send!(Go, 2s); mark_b(); }
        }
    }"
    bindings: Statechart 1 "chart Sample {
        events Event;
        state A { on Hit(n) if let Some(x) = mark_a(n) && x > 1 => B(x) { mark_b(x); } }
        state B(n: u8) { defer latest Hit; exit { cancel!(deferred Go); mark_c(); } }
        state C = private Inner;
        on Go => C;
    }"
    tasks: Statechart 39 "chart Sample {
        sequence S {
            on done(Lost(n)) if mark_a(n) => fail;
            state A { retry mark_b() after 1s; when mark_c() => succeed; }
            failure Lost(n: u8) {}
        }
    }"
    decisions: Statechart 4 "chart Sample {
        select S {
            resume Back;
            every 1s => reconsider;
            margin mark_a();
            state A { score mark_b(); cooldown 2s on failure; commit for 1s; }
            state B { requires mark_c() else A; restart; }
        }
    }"
    claims: Statechart 5 "chart Sample {
        state A { when mark_a() => B; }
        state B { claim k: u8 in mark_b() by 1 if mark_c(k) best 2 else A; exit { mark_d(self.k); } }
    }"
    statemate: Statechart 0 "chart Sample {
        semantics statemate synchronous;
        on entered(A) if mark_a() => B;
        state A { on exited(B) => { mark_b(); } }
        state B {}
    }"
    saves: Statechart 0 "#[derive(Serialize, Deserialize)] chart Sample {
        #[serde(skip)] let n: u8;
        #[was(Old)] state A {
            #[cfg(test)] exit { mark_a(); }
        }
    }"
    sub_charts: Statechart 1 "chart Sample {
        state A = Inner {
            set power = mark_a();
            on done => A { mark_b(); }
        }
    }"
    derived: Statechart 0 "chart Sample from Inner {
        add to Aim { exit { mark_a(); } }
        guard Aim: on Go if mark_b();
        maybe jumpy: reset Aim every 4s;
        scale timers by 2.0;
    }"
    applied_rules: Statechart 0 "chart Sample from Inner {
        redirect Aim: any to Aim;
        remove state Over;
        apply Timeout(delay: 2s) once;
    }"
    rules: Statechart 0 "rule Calm(?n = 1) {
        match { state ?s in ?p; unless ?s: on ?e => _; }
        rewrite { remove ?s: after; }
    }"
    fuzzy: Fuzzy 4 "pub rules Sample {
        let a: f32 = mark_a();
        input x { lo: falling(0, mark_b(self.a)) }
        output y in 0..=mark_c() { up: rising(0, 1), no: falling(0, 1) }
        conclusion z;
        if x is not lo or very (x is lo) then y is up and z;
    }"
    params: Variants 5 "pub npc Sample {
        params {
            a: f32 in 0.0..=mark_a(b) ~ normal(1.0, 2.0);
            b: bool = chance(0.1);
            c: u8 = one_of { 3 => mark_b(), 1 => 2 };
        }
        require mark_c(a);
    }"
    components: Variants 0 "npc Sample {
        context Body<'_>;
        events Event;
        layer senses {
            eyes: Eyes { range: mark_a() } if mark_b();
            mind: one_of { 7 => Bold, 3 => Shy };
        }
    }"
    variants: Variants 0 "npc Sample {
        params { a: u8 = 1; }
        components { x: X; y: Y; }
        #[weight(2)] variant V {
            set a in 0..mark_a();
            remove x;
            replace y: Z;
            add w: W;
        }
    }"
}
