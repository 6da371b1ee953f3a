pub struct Ring<'a> {
    pub me: u32,
    pub tokens: &'a mut walkon::Pool<()>,
}

walkon::statechart! {
    #[derive(Clone, Debug, PartialEq)]
    pub chart Fighter {
        context ring: Ring<'_>;
        state Circling { always => Attacking; }
        state Attacking {
            claim token: () in ring.tokens by ring.me;
            after 10s => Circling;
        }
    }
}
