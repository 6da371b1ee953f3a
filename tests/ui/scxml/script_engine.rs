walkon::statechart! {
    chart Door from scxml "scxml/script_engine.scxml";
}

fn main() {}
