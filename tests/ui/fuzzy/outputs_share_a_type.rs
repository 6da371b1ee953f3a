walkon::fuzzy! {
    rules Morale {
        input fear { high: rising(0, 1) }
        output run_speed in 0..=1 { fast: rising(0, 1) }
        output run__speed in 0..=1 { fast: rising(0, 1) }
        output Inputs in 0..=1 { many: rising(0, 1) }
        if fear is high then run_speed is fast;
    }
}

fn main() {}
