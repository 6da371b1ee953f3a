use walkon::prelude::*;

statechart! {
    chart Combat { state Aiming {} }

    chart Orc {
        state Alive {
            initial Alive::Walking;
            state Walking { after 1s => Alive::Staggered; }
            state Staggered { after 1s if is_in!(OrcStateId::Alive) => Alive.Walking; }
            on entered(Alive::Staggered) => Fighting;
            after 9s => Fighting.Aiming;
        }
        state Fighting = Combat;
    }
}

fn main() {}
