use walkon::{Pool, prelude::*};

statechart! {
    chart Guest {
        context beds: Pool<u32>;
        state Waiting { when true => Sleeping; }
        state Sleeping { claim bed: u32 in beds by 1_u64; }
    }
}

fn main() {}
