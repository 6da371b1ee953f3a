//! Through `statechart!`.

use walkon::prelude::*;

use super::Event;
use crate::dispatch::{Trace, chart_stepper};

statechart! {
    pub(super) chart Tree {
        context trace: Trace;
        events Event;

        state S2 {
            entry { trace.enter(0, 2); }
            exit { trace.exit(0, 2); }
            on E6 => S3;
            on E1 => S31;
            state S4 {
                entry { trace.enter(0, 4); }
                exit { trace.exit(0, 4); }
                on E4 => S5;
                on E5 if trace.flag => S11;
                state S8 {
                    entry { trace.enter(0, 8); }
                    exit { trace.exit(0, 8); }
                    on E2 => S9;
                    on E3 => S23;
                    state S16 {
                        entry { trace.enter(0, 16); }
                        exit { trace.exit(0, 16); }
                        on E0 => S17;
                        on E1 => S21;
                    }
                    state S17 {
                        entry { trace.enter(0, 17); }
                        exit { trace.exit(0, 17); }
                        on E0 => S16;
                    }
                }
                state S9 {
                    entry { trace.enter(0, 9); }
                    exit { trace.exit(0, 9); }
                    on E2 => S8;
                    on E3 => S25;
                    state S18 {
                        entry { trace.enter(0, 18); }
                        exit { trace.exit(0, 18); }
                        on E0 => S19;
                        on E1 => S23;
                    }
                    state S19 {
                        entry { trace.enter(0, 19); }
                        exit { trace.exit(0, 19); }
                        on E0 => S18;
                    }
                }
            }
            state S5 {
                entry { trace.enter(0, 5); }
                exit { trace.exit(0, 5); }
                on E4 => S4;
                on E5 if trace.flag => S13;
                state S10 {
                    entry { trace.enter(0, 10); }
                    exit { trace.exit(0, 10); }
                    on E2 => S11;
                    on E3 => S27;
                    state S20 {
                        entry { trace.enter(0, 20); }
                        exit { trace.exit(0, 20); }
                        on E0 => S21;
                        on E1 => S25;
                    }
                    state S21 {
                        entry { trace.enter(0, 21); }
                        exit { trace.exit(0, 21); }
                        on E0 => S20;
                    }
                }
                state S11 {
                    entry { trace.enter(0, 11); }
                    exit { trace.exit(0, 11); }
                    on E2 => S10;
                    on E3 => S29;
                    state S22 {
                        entry { trace.enter(0, 22); }
                        exit { trace.exit(0, 22); }
                        on E0 => S23;
                        on E1 => S27;
                    }
                    state S23 {
                        entry { trace.enter(0, 23); }
                        exit { trace.exit(0, 23); }
                        on E0 => S22;
                    }
                }
            }
        }
        state S3 {
            entry { trace.enter(0, 3); }
            exit { trace.exit(0, 3); }
            on E6 => S2;
            on E1 => S23;
            state S6 {
                entry { trace.enter(0, 6); }
                exit { trace.exit(0, 6); }
                on E4 => S7;
                on E5 if trace.flag => S15;
                state S12 {
                    entry { trace.enter(0, 12); }
                    exit { trace.exit(0, 12); }
                    on E2 => S13;
                    on E3 => S31;
                    state S24 {
                        entry { trace.enter(0, 24); }
                        exit { trace.exit(0, 24); }
                        on E0 => S25;
                        on E1 => S29;
                    }
                    state S25 {
                        entry { trace.enter(0, 25); }
                        exit { trace.exit(0, 25); }
                        on E0 => S24;
                    }
                }
                state S13 {
                    entry { trace.enter(0, 13); }
                    exit { trace.exit(0, 13); }
                    on E2 => S12;
                    on E3 => S17;
                    state S26 {
                        entry { trace.enter(0, 26); }
                        exit { trace.exit(0, 26); }
                        on E0 => S27;
                        on E1 => S31;
                    }
                    state S27 {
                        entry { trace.enter(0, 27); }
                        exit { trace.exit(0, 27); }
                        on E0 => S26;
                    }
                }
            }
            state S7 {
                entry { trace.enter(0, 7); }
                exit { trace.exit(0, 7); }
                on E4 => S6;
                on E5 if trace.flag => S9;
                state S14 {
                    entry { trace.enter(0, 14); }
                    exit { trace.exit(0, 14); }
                    on E2 => S15;
                    on E3 => S19;
                    state S28 {
                        entry { trace.enter(0, 28); }
                        exit { trace.exit(0, 28); }
                        on E0 => S29;
                        on E1 => S17;
                    }
                    state S29 {
                        entry { trace.enter(0, 29); }
                        exit { trace.exit(0, 29); }
                        on E0 => S28;
                    }
                }
                state S15 {
                    entry { trace.enter(0, 15); }
                    exit { trace.exit(0, 15); }
                    on E2 => S14;
                    on E3 => S21;
                    state S30 {
                        entry { trace.enter(0, 30); }
                        exit { trace.exit(0, 30); }
                        on E0 => S31;
                        on E1 => S19;
                    }
                    state S31 {
                        entry { trace.enter(0, 31); }
                        exit { trace.exit(0, 31); }
                        on E0 => S30;
                    }
                }
            }
        }
    }
}

chart_stepper!(Tree, Event);
