use walkon::prelude::*;

pub struct Inn {
    ale: u32,
}

statechart! {
    chart Host {
        context inn: Inn;
        events Event { Brawl, Order(u32) }
        state Open {
            on Brawl if inn.ale > 9 || let Some(left) = inn.ale.checked_sub(1) => Shut { inn.ale = left; }
            on Order(n) if let Some(left) = inn.ale.checked_sub(*n) => one_of { left => Counting(left), 1 => Shut };
            when let 0 = => Shut;
            exit { cancel!(Order(n) if !(let 1 = n)); send!(Brawl); }
        }
        state Counting(left: u32) {}
        state Shut { on Brawl => Open; }
    }
}

fn main() {
    let _ = Host::new().start(&mut Inn { ale: 1 });
}
