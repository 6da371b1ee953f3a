//! A chart at the limit on depth is within rustc's own limits.

use walkon::prelude::*;

/// Wraps the states in braces in each name, innermost first.
macro_rules! nest {
    ({ $($inner:tt)* } $name:ident $($outer:ident)*) => { nest!({ state $name { $($inner)* } } $($outer)*); };
    ({ $($states:tt)* }) => {
        statechart! {
            #[derive(Clone, Debug, PartialEq)]
            chart Deep { events Event { Leave } on Leave => Out; $($states)* state Out {} }
        }
    };
}

nest! {
    {}
    S100 S99 S98 S97 S96 S95 S94 S93 S92 S91 S90 S89 S88 S87 S86 S85 S84 S83 S82 S81
    S80 S79 S78 S77 S76 S75 S74 S73 S72 S71 S70 S69 S68 S67 S66 S65 S64 S63 S62 S61
    S60 S59 S58 S57 S56 S55 S54 S53 S52 S51 S50 S49 S48 S47 S46 S45 S44 S43 S42 S41
    S40 S39 S38 S37 S36 S35 S34 S33 S32 S31 S30 S29 S28 S27 S26 S25 S24 S23 S22 S21
    S20 S19 S18 S17 S16 S15 S14 S13 S12 S11 S10 S9 S8 S7 S6 S5 S4 S3 S2 S1
}

#[test]
fn a_chart_100_states_deep_compiles_and_runs() {
    let mut deep = Deep::new();
    deep.start(&mut ()).unwrap();
    assert_eq!(deep.active().count(), 100);
    assert!(format!("{:?}", deep.state()).contains("S99(S100)"));
    deep.dispatch(&mut (), &Event::Leave).unwrap();
    assert_eq!(deep.state(), Some(DeepState::Out));
}
