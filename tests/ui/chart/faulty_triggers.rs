walkon::statechart! {
    chart Door {
        events Event { Push(u8) }
        let pushes: u8;
        state Shut {
            on if self.pushes > 1 => Open { self.pushes = 0; }
            on Psh(force) if force > 1 => Open { self.pushes += 1; }
            on Push(force) | if force > 2 => { self.pushes += force; }
            on Push(force) => one_of { force => Open, 1 => } { self.pushes += force; }
        }
        state Open {}
    }
}

fn main() {
    let _ = Door::default();
}
