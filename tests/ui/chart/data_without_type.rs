use walkon::prelude::*;

statechart! {
    #[derive(Clone, Debug, PartialEq)]
    pub chart Orc {
        let enrage: u32 = 3;
        let enraged = false;
        state Calm { when self.enraged => Wild(2); }
        state Wild(blows) { entry { self.enraged = self.blows < self.enrage; } }
    }
}

fn main() {
    let _ = Orc::new().data().enraged;
}
