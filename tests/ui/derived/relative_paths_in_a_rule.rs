use walkon::prelude::*;

statechart! {
    rule Call { match { leaf ?S; } rewrite { add to ?S { entry { helper(); } } } }
    rule Path { match { leaf ?S; } rewrite { add to ?S { entry { super::helper(); } } } }
    rule Range { match { leaf ?S; } rewrite { add to ?S { after 1s..LONGEST => ?S; } } }
    rule Preset(?delay = Duration::ZERO) { match { leaf ?S; } rewrite { reset ?S after ?delay; } }
}

fn main() {}
