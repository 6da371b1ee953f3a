#![deny(deprecated)]

use walkon::prelude::*;

statechart! {
    chart Statue {
        state Standing {}
        apply walkon::rules::Hesitate;
    }
}

fn main() {}
