use walkon::prelude::*;

statechart! {
    #[derive(Debug)]
    chart Combat {
        state Aiming { let tries: u8; }
    }

    #[derive(Clone, Debug, PartialEq)]
    chart Orc {
        state Fighting = Combat;
    }

    #[derive(Clone)]
    chart Duel from Combat {}
}

fn main() {
    let _ = Orc::new().clone();
}
