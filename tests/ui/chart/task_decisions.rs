walkon::statechart! {
    chart Scored { state Idle { score 1; } }
    chart Margin { state Idle { margin 0.1; } }
    chart Reconsider { state Idle { every 1s => reconsider; } }
    chart Region { parallel Both { state Legs { requires true; } state Arms {} } }
    chart OwnData { state Idle { after 1s => Aim; } state Aim { let steady: bool; requires self.steady; } }
    chart NoElse { state Aim { requires true; } }
    chart FarElse { state Fight { state Aim { requires true else Idle; } } state Idle {} }
    chart Circle { state Aim { requires true else Wait; } state Wait { requires true else Aim; } }
    chart Bare { state Swing { commit 2s; } }
    chart ResumeArguments { state Idle { after 1s => Chase(1); } state Chase(gap: u8) { resume Back; } }
    chart ResumeInside { state Work { resume Back; after 1s => Back; } }
    chart Stale {
        context tickets: Vec<u8>;
        state Ask { resume Back; let ticket: Option<u8> = tickets.pop(); exit { tickets.extend(self.ticket); } after 1s => Away; }
        state Away { after 1s => Back; }
    }
}

fn main() {}
