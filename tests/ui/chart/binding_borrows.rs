use walkon::prelude::*;

pub struct Inn {
    guests: Vec<String>,
}

statechart! {
    chart Host {
        context inn: Inn;
        state Open { when let Some(guest) = inn.guests.first() => Serving(guest.len()); }
        state Serving(letters: usize) {}
    }
}

fn main() {}
