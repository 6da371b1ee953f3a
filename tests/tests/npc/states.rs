//! Asking any machine about its states.

use walkon::trace::{Note, Watch};
use walkon::{AnyState, prelude::*};

statechart! {
    chart Lamp {
        events Event { Toggle }
        let is_stuck: bool = false;
        state Off { on Toggle if !self.is_stuck => On; }
        state On { state Dim { on Toggle => Bright; } state Bright {} }
    }
    chart Bell { state Off {} }
}

variants! {
    npc Porch {
        events Event;
        components { left: Lamp; right: Lamp { is_stuck: true }; bell: Bell; }
        variant Full {}
        variant Quiet { remove bell; }
    }
}

fn active(machine: &impl Machine) -> Vec<AnyState> {
    let mut states = Vec::new();
    machine.for_each_active(|state| states.push(state));
    states
}

fn names(states: &[AnyState]) -> Vec<String> {
    states.iter().map(ToString::to_string).collect()
}

#[test]
fn an_npc_lists_its_components_states() {
    let mut porch = Porch::spawn_as(PorchVariant::Full, 1, 0).unwrap();
    assert_eq!(active(&porch), []);
    porch.dispatch(&mut (), &Event::Toggle).unwrap();

    let states = active(&porch);
    assert_eq!(names(&states), ["left.On", "left.Dim", "right.Off", "bell.Off"]);
    assert_eq!(Vec::from_iter(states.iter().map(|state| state.is_leaf())), [false, true, true, true]);
    assert_eq!((states[0].parent(), states[1].parent()), (None, Some(states[0])));
    assert_eq!((states[3].chart(), states[3].slot(), states[3].name()), ("Bell", Some("bell"), "Off"));
    assert_eq!((states[3].id(), states[3].id::<LampStateId>()), (Some(BellStateId::Off), None));
}

#[test]
fn a_state_is_active_if_any_component_of_its_chart_is_in_it() {
    let mut porch = Porch::spawn_as(PorchVariant::Quiet, 1, 0).unwrap();
    porch.dispatch(&mut (), &Event::Toggle).unwrap();
    let lit = LampStateId::ALL.iter().filter(|&&state| porch.is_in(state));
    assert_eq!(Vec::from_iter(lit.map(|state| state.name())), ["Off", "On", "Dim"]);
    assert!(!porch.is_in(BellStateId::Off));
}

#[test]
fn a_slot_with_alternatives_answers_for_its_own_component() {
    variants! {
        npc Gate {
            events Event;
            components { signal: one_of { 1 => Lamp, 1 => Bell }; spare: Lamp; }
        }
    }

    let mut kinds = Vec::new();
    for index in 0..20 {
        let mut gate = Gate::spawn(1, index).unwrap();
        gate.dispatch(&mut (), &Event::Toggle).unwrap();
        let signal = gate.signal();
        let is_lamp = matches!(signal, GateSignal::Lamp(_));
        assert_eq!((signal.is_in(LampStateId::Dim), signal.is_in(BellStateId::Off)), (is_lamp, !is_lamp));
        assert!(!signal.is_in(LampStateId::Off) && gate.is_in(LampStateId::Dim));
        kinds.push(is_lamp);
    }
    assert!(kinds.contains(&true) && kinds.contains(&false));
}

#[test]
fn only_present_components_have_states() {
    let mut states = Vec::new();
    Porch::spawn_as(PorchVariant::Quiet, 1, 0).unwrap().for_each_state(|state| states.push(state));
    let expected = "left.Off left.On left.Dim left.Bright right.Off right.On right.Dim right.Bright";
    assert_eq!(names(&states).join(" "), expected);
    assert_ne!(states[0], states[4]);
}

#[test]
fn a_chart_answers_for_its_own_states_only() {
    let mut lamp = Lamp::new();
    lamp.start(&mut ()).unwrap();
    assert_eq!(active(&lamp), [LampStateId::Off.into()]);
    assert!(Machine::is_in(&lamp, LampStateId::Off));
    assert!(!Machine::is_in(&lamp, BellStateId::Off));
}

#[test]
fn a_watcher_is_told_each_exit_and_entry_in_order() {
    let (mut porch, mut log) = (Porch::spawn_as(PorchVariant::Full, 1, 0).unwrap(), Vec::new());
    let ignored = &mut ();
    let watch = &mut Watch::new(ignored, |note| match note {
        Note::Entered(state) => log.push(format!("+{state}")),
        Note::Exited(state) => log.push(format!("-{state}")),
        _ => {}
    });
    porch.dispatch_with(&mut (), &Event::Toggle, watch).unwrap();
    porch.stop_with(&mut (), watch).unwrap();
    let expected =
        "+left.Off +right.Off +bell.Off -left.Off +left.On +left.Dim -bell.Off -right.Off -left.Dim -left.On";
    assert_eq!(log.join(" "), expected);
}

#[test]
fn components_are_listed_with_their_layers() {
    variants! {
        npc House {
            layer r#in { hall: Bell; }
            components { porch: Bell; }
            variant Plain { remove hall; }
            variant Grand { add gate: Bell; add attic: Bell to r#in; }
        }
    }
    let rows: Vec<_> = House::SLOTS.iter().map(|row| (row.name(), row.layer())).collect();
    assert_eq!(rows, [("hall", Some("in")), ("attic", Some("in")), ("porch", None), ("gate", None)]);
}
