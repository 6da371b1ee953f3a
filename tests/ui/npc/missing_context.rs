use walkon::prelude::*;

struct Inn;

statechart! {
    chart Routine {
        context inn: Inn;
        state Serving {}
    }
}

variants! {
    npc Innkeeper {
        components { routine: Routine; }
    }
}

fn main() {}
