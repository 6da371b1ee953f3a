walkon::statechart! {
    chart Door from scxml "scxml/bad_id.scxml";
}

fn main() {}
