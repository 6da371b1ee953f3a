walkon::statechart! {
    chart Door from scxml "scxml";
}

fn main() {}
