statechart! {
    chart Dog {
        events Event;
        let sprint: Duration = 5s;

        state Dozing { on Thief => Running; }
        state Running { after self.sprint => Dozing { emit!(Caught); } }
    }
}
