use walkon::prelude::*;

statechart! {
    chart Guard {
        state S0 { state S1 { state S2 { state S3 { state S4 {
        state S5 { state S6 { state S7 { state S8 { state S9 {
        state S10 { state S11 { state S12 { state S13 { state S14 {
        state S15 { state S16 { state S17 { state S18 { state S19 {
        state S20 { state S21 { state S22 { state S23 { state S24 {
        state S25 { state S26 { state S27 { state S28 { state S29 {
        state S30 { state S31 { state S32 { state S33 { state S34 {
        state S35 { state S36 { state S37 { state S38 { state S39 {
        state S40 { state S41 { state S42 { state S43 { state S44 {
        state S45 { state S46 { state S47 { state S48 { state S49 {
        state S50 { state S51 { state S52 { state S53 { state S54 {
        state S55 { state S56 { state S57 { state S58 { state S59 {
        state S60 { state S61 { state S62 { state S63 { state S64 {
        state S65 { state S66 { state S67 { state S68 { state S69 {
        state S70 { state S71 { state S72 { state S73 { state S74 {
        state S75 { state S76 { state S77 { state S78 { state S79 {
        state S80 { state S81 { state S82 { state S83 { state S84 {
        state S85 { state S86 { state S87 { state S88 { state S89 {
        state S90 { state S91 { state S92 { state S93 { state S94 {
        state S95 { state S96 { state S97 { state S98 { state S99 {
        state TooDeep {}
        }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
        }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
