use walkon::prelude::*;

statechart! {
    chart Brain {
        context health: u32;
        events Event { Hit }
        let enrage: u32 = 3;
        state Calm { on Hit if *health < self.enrage => Wild; }
        state Wild {}
    }

    chart Cunning from Brain {
        add to Wild { entry { *health += self.enrage; } }
    }
}

variants! {
    npc Orc {
        context u32;
        events Event;
        components { brain: Cunning { enrage: 5 }; }
    }
}

fn main() {
    let mut cunning = Cunning::with(CunningData { enrage: 1 });
    let _ = cunning.dispatch(&mut 1, &Event::Hit);
    let _ = cunning.is_in(CunningStateId::Wild);
}
