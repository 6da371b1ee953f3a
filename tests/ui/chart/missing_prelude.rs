walkon::statechart! {
    chart Guard { state Idle {} }
}

fn main() {
    let _ = Guard::new().tick(&mut (), std::time::Duration::ZERO);
}
