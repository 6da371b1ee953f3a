walkon::statechart! {
    chart Door from scxml "too_large.scxml";
}

fn main() {}
