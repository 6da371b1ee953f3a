walkon::statechart! {
    #[derive(Clone, Debug, PartialEq)]
    pub chart Gun { state Aiming { after 4s => Firing; } state Firing {} }
}
walkon::statechart! {
    #[derive(Clone, Debug, PartialEq)]
    pub chart Tank { state Driving { after 1s => Fighting; } state Fighting = Gun {} }
}
walkon::statechart! {
    #[derive(Clone, Debug, PartialEq)]
    pub chart Rookie from Tank { add to Driving { after 500ms => Fighting; } }
}
walkon::variants! {
    #[derive(Clone, Debug, PartialEq)]
    pub npc Crew { components { brain: Rookie; } }
}
