walkon::statechart! {
    chart Door from scxml "too_deep.scxml";
}

fn main() {}
