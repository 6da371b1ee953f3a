use walkon::prelude::*;

pub struct Inn {
    ale: u32,
}

statechart! {
    chart Host {
        context inn: Inn;
        events Event { Roar }
        let random: fn() -> bool = || true;
        state Open {
            on Roar if self.inn.ale > 0 => Shut { self.emit(Roar); }
            when self.is_in(Shut) && (self.random)() => Shut;
        }
        state Shut { entry { self.sweep(); } }
    }
}

fn main() {}
