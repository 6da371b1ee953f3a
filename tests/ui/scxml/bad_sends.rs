walkon::statechart! {
    chart Door from scxml "scxml/bad_sends.scxml";
}

fn main() {}
