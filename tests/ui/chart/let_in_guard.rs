use walkon::prelude::*;

pub struct Inn {
    ale: u32,
}

statechart! {
    chart Host {
        context inn: Inn;
        events Event { Brawl, Order(u32) }
        state Open {
            on Brawl if let Some(left) = inn.ale.checked_sub(1) => Shut { inn.ale = left; }
            on Order(n) if *n > 0 && let Some(left) = inn.ale.checked_sub(*n) => Counting(left);
            when let 0 = inn.ale => Shut;
            after 1s if if let 1 = inn.ale { true } else { false } => Shut;
            exit { cancel!(Order(n) if let 1 = n); send!(Brawl); }
        }
        state Counting(left: u32) {}
        state Shut { on Brawl => Open; }
    }

    chart Wary from Host {
        context inn: Inn;
        guard Shut: on Brawl if (let 1.. = inn.ale);
    }
}

fn main() {
    let _ = Wary::new().start(&mut Inn { ale: 1 });
}
