walkon::statechart! {
    chart Door from scxml "scxml/bad_ids.scxml";
}

fn main() {}
