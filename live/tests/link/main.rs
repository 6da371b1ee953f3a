//! The link in a small game, against a stand-in for the workbench.

#[cfg(debug_assertions)]
mod breaking;
#[cfg(debug_assertions)]
mod changing;
#[cfg(debug_assertions)]
mod connection;
#[cfg(debug_assertions)]
mod game;
#[cfg(debug_assertions)]
mod looking;
#[cfg(debug_assertions)]
mod workbench;

#[cfg(not(debug_assertions))]
#[test]
fn a_release_build_has_empty_types_and_always_plays() {
    walkon::statechart! { chart Door { state Shut {} } }
    assert_eq!((size_of::<walkon_live::Link>(), size_of::<walkon_live::Probe<Door>>()), (0, 0));
    assert!(walkon_live::Link::new().frame(std::time::Duration::ZERO));
}
