walkon::statechart! {
    chart Door from scxml "scxml/malformed.scxml";
}

fn main() {}
