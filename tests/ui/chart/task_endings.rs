walkon::statechart! {
    chart Unhandled {
        state Work { state Try { after 1s => Lost; } failure Lost {} after 9s => Rest; }
        state Rest {}
    }
    chart WeakHandler {
        sequence Work { on done if chance!(0.5) => Rest; state Try { after 1s => succeed; } }
        state Rest {}
    }
    chart Initial { sequence Work { initial Two; state One { after 1s => succeed; } state Two {} } }
    chart Empty { select Work {} }
    chart Endless { sequence Work { state One {} state Two {} } }
    chart NoSuchFinal { state Work { on done(Lots) => Work; always => Lost; state Try {} failure Lost {} } }
    chart NoWait { state Work { retry 3; after 1s => fail; } }
    chart RetryInChart { retry 3 after 1s; state Work {} }
    chart Statemate { semantics statemate; sequence Work { state One {} } }
}

fn main() {}
