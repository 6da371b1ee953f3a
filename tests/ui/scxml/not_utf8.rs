walkon::statechart! {
    chart Door from scxml "scxml/not_utf8.scxml";
}

fn main() {}
