use walkon::prelude::*;

statechart! {
    rule Restless { match { leaf ?State; } rewrite { reset ?Sate every 1s; } }
}

fn main() {}
