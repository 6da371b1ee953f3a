use walkon::prelude::*;

pub struct Inn {
    ale: u32,
}

statechart! {
    chart Host { context inn: &mut Inn; entry { inn.ale += 1; } }
    chart Guest { context inn: &Inn; state Dry { when inn.ale > 0 => Merry; } state Merry {} }
    chart Reader { context text: &'_ str; entry { *text = text.trim(); } }
}

variants! {
    npc Keeper {
        context &mut Inn;
        components { host: Host; guest: Guest; }
    }
}

fn main() {
    let _ = Keeper::spawn(0, 0).unwrap().start(&mut Inn { ale: 0 });
    let _ = Reader::new().start(&mut " a ");
}
