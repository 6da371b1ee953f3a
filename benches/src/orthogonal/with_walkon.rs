//! Through `statechart!`.

use walkon::prelude::*;

use super::Event;
use crate::dispatch::{Trace, chart_stepper};

macro_rules! rings {
    ($name:ident, $($semantics:tt)*) => {
        statechart! {
            pub(super) chart $name {
                $($semantics)*
                context trace: Trace;
                events Event;

                parallel Active {
                    deep history Resume;
                    on E5 => Paused;
                    state A {
                        state A0 {
                            entry { trace.enter(0, 0); } exit { trace.exit(0, 0); }
                            on E0 => A1; on E4 => A2;
                        }
                        state A1 {
                            entry { trace.enter(0, 1); } exit { trace.exit(0, 1); }
                            on E0 => A2; on E4 => A3;
                        }
                        state A2 {
                            entry { trace.enter(0, 2); } exit { trace.exit(0, 2); }
                            on E0 => A3; on E4 => A0;
                        }
                        state A3 {
                            entry { trace.enter(0, 3); } exit { trace.exit(0, 3); }
                            on E0 => A0 { raise!(X); } on E4 => A1;
                        }
                    }
                    state B {
                        state B0 {
                            entry { trace.enter(1, 0); } exit { trace.exit(1, 0); }
                            on E1 => B1; on E4 => B2;
                        }
                        state B1 {
                            entry { trace.enter(1, 1); } exit { trace.exit(1, 1); }
                            on E1 => B2; on E4 => B3;
                        }
                        state B2 {
                            entry { trace.enter(1, 2); } exit { trace.exit(1, 2); }
                            on E1 => B3; on E4 => B0;
                        }
                        state B3 {
                            entry { trace.enter(1, 3); } exit { trace.exit(1, 3); }
                            on E1 => B0; on E4 => B1;
                        }
                    }
                    state C {
                        state C0 {
                            entry { trace.enter(2, 0); } exit { trace.exit(2, 0); }
                            on E2 => C1; on E4 => C2;
                        }
                        state C1 {
                            entry { trace.enter(2, 1); } exit { trace.exit(2, 1); }
                            on E2 => C2; on E4 => C3;
                        }
                        state C2 {
                            entry { trace.enter(2, 2); } exit { trace.exit(2, 2); }
                            on E2 => C3; on E4 => C0;
                        }
                        state C3 {
                            entry { trace.enter(2, 3); } exit { trace.exit(2, 3); }
                            on E2 => C0; on E4 => C1;
                        }
                    }
                    state D {
                        state D0 {
                            entry { trace.enter(3, 0); } exit { trace.exit(3, 0); }
                            on E3 => D1; on E4 => D2; on X => D3;
                        }
                        state D1 {
                            entry { trace.enter(3, 1); } exit { trace.exit(3, 1); }
                            on E3 => D2; on E4 => D3; on X => D0;
                        }
                        state D2 {
                            entry { trace.enter(3, 2); } exit { trace.exit(3, 2); }
                            on E3 => D3; on E4 => D0; on X => D1;
                        }
                        state D3 {
                            entry { trace.enter(3, 3); } exit { trace.exit(3, 3); }
                            on E3 => D0; on E4 => D1; on X => D2;
                        }
                    }
                }
                state Paused { on E6 => Resume; }
            }
        }

        chart_stepper!($name, Event);
    };
}

rings!(Rings,);
rings!(StatemateRings, semantics statemate;);
