walkon::statechart! {
    chart Door from scxml "scxml/entities.scxml";
}

fn main() {}
