use walkon::prelude::*;

statechart! {
    chart Cannon {
        semantics statemate synchronous;
        #[derive(Clone)]
        events Event { Loaded }
        state Ready { entry { send!(Loaded, 1s); } on Loaded => Ready; }
    }

    chart Ship {
        semantics statemate synchronous;
        state Port = private Cannon;
    }
}

fn main() {}
