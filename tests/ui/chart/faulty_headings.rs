walkon::statechart! {
    #[derive(Clone)]
    #[was]
    chart Door { state Open {} }

    chart Chest<T: Default {
        let loot: T;
    }

    chart Gate from {
        remove state Open;
    }

    pub pub chart Hatch { state Open {} }

    chart Trap Door {
        remove state Open;
    }
}

fn main() {
    let _ = (Door::default().clone(), Chest::<u8>::default(), Gate::default(), Hatch::default());
}
