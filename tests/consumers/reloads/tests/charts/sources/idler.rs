walkon::statechart! {
    #[derive(Clone, Debug, PartialEq)]
    pub chart Idler {
        select Day {
            state Eating { score 2; after 1s => succeed; }
            state Sleeping { score 1; after 1s => succeed; }
        }
    }
}
