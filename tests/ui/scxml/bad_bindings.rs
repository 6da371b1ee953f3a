walkon::statechart! {
    chart Door from scxml "scxml/bad_bindings.scxml" {
        guard has_kye = true;
        guard is_light = 3;
        action creak {}
        action whistle {}
        state Open {}
    }
}

fn main() {}
