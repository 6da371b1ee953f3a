use walkon::prelude::*;

pub enum Order {
    Charge,
}

statechart! {
    chart Door {
        events DoorEvent { Push }
        state Shut { on Push => Open; }
        state Open {}
    }

    chart Combat {
        events Order;
        on Charge => { emit!(Charge); }
    }

    chart Trap from Door {
        replace state Open with state Open = Combat;
    }

    chart Gate from Door {
        add to Open { on Psuh => Shut; }
    }
}

fn main() {}
