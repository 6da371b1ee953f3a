//! Each file under `ui/` makes one mistake, beside the message that it must give.
//! `TRYBUILD=overwrite cargo test -p walkon-tests --test ui` rewrites the messages.

#[test]
fn mistakes_give_their_messages() {
    trybuild::TestCases::new().compile_fail("ui/*/*.rs");
}
