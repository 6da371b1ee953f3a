//! The rules in `walkon::rules`, against charts written by hand.

use crate::trace::case;

case! { hesitate, switch:
    base { state X { on B(n) if *n > 1 => Y { emit!(C); } } state Y { on A => Inner; after 2s => X; state Inner {} } }
    edits { apply walkon::rules::Hesitate; }
    by_hand {
        state X { on B(n) if *n > 1 => XBHesitating { emit!(C); } }
        state Y { on A => Inner; after 2s => X; state Inner {} }
        state XBHesitating { after 200ms..600ms => Y; }
    }
}

case! { give_up, switch:
    base { state X { on A => Y; on C => Z; } state Y { on C => Z; } state Z { after 3s => Y; } }
    edits { apply walkon::rules::GiveUp(Fallback: X, patience: 2s); }
    by_hand { state X { on A => Y; on C => Z; } state Y { after 2s => X; on C => Z; } state Z { after 3s => Y; } }
}

case! { distract, switch:
    base { state X { on A => Y(1); } state Y(n: u8) { on A => X; on B(2) if self.n > 1 => End; } final End {} }
    edits { apply walkon::rules::Distract(attention: 1s..2s); }
    by_hand {
        state X { after 1s..2s => XDistracted; on A => Y(1); }
        state Y(n: u8) { on A => X; on B(2) if self.n > 1 => End; }
        final End {}
        state XDistracted { after 1s..3s => X; }
    }
}
