use walkon::prelude::*;

statechart! {
    chart Guard {
        events Event { Noise }
        let patience: u8 = 3;
        state Idle {
            on Nosie => Alert;
            after 9s..5s => Alret;
        }
        state Alert {
            entry { self.patiense -= 1; }
            when self.patience => Idle;
        }
    }
}

fn main() {
    let _ = Guard::new().start(&mut ());
}
