//! STATEMATE's semantics, sub-charts, parameters, `defer` and `send!` under the same lints.

use serde::{Deserialize, Serialize};
use walkon::{statechart, variants};

use crate::{Body, Eyes};

/// What a messenger is told.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Take this letter.
    Carry(u8),
    /// Stop.
    Halt,
}

statechart! {
    /// Carries one letter at a time.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Runner {
        semantics statemate synchronous;
        events Order;
        state Free { on Carry(letter) => Running(*letter) { send!(Halt, 2s); } }
        state Running(letter: u8) { defer Carry; on Halt => Free { cancel!(Halt); } }
    }

    /// Has two runners.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Post {
        semantics statemate synchronous;
        parallel Open {
            state North = Runner;
            state South = Runner { on exited(NorthRunning) if is_in!(NorthFree) => SouthFree; }
        }
    }

    /// Takes orders after a rest.
    #[derive(Debug)]
    pub chart Rider {
        semantics statemate;
        events Order;
        state Resting { defer Carry(letter) if *letter > 0; after 1s => Riding; }
        state Riding { on Carry => Resting { send!(Halt); } }
    }

    /// Aims at what is near.
    #[derive(Debug)]
    pub chart Archer {
        context body: Body;
        events Order;
        state Idle {
            on Carry(n)
                if let Some(n) = n.checked_sub(1)
                    && body.distance < 9.0
                => Aiming(n) { emit!(Carry(n)); }
            when let Some(left) = body.shots.checked_sub(1) => { body.shots = left; }
        }
        state Aiming(arrow: u8) { on Halt if let 1..=3 = self.arrow => Idle; }
    }

    /// Waits a while after each order.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub chart Clerk {
        events Order;
        state Free { on Carry => Busy { send!(Halt, 1s); } }
        state Busy { defer latest Carry; on Halt => Free { cancel!(deferred Carry(0)); } }
    }

    /// Has two clerks, who wait apart.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub chart Office {
        parallel Open { state Front = private Clerk; state Back = private Clerk; }
    }

    /// Looks further than eyes do by default.
    #[derive(Debug)]
    pub chart Lookout {
        context body: Body;
        state Watching = Eyes { set range = 90.0; }
    }
}

statechart! {
    /// Takes one parcel somewhere.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub chart Delivery(order: Order, miles: u8) {
        state Underway { let left: u8 = self.miles; }
    }

    /// Delivers at once.
    #[derive(Debug)]
    pub chart Depot(order: Order) { state Busy = Delivery(self.order, 3); }
}

variants! {
    /// Has a delivery to make.
    #[derive(Debug, Serialize, Deserialize)]
    pub npc Carter {
        params { miles: u8 in 1..9; mood: u8 = 1; }
        components { job: Delivery(order: Order::Halt, miles); }
    }
}

const TRADES: [&str; 2] = ["carter", "cooper"];

variants! {
    /// Several workers belong to one.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    pub npc Guild { params { trade: &'static str from TRADES unique; } }

    /// Works for a guild.
    #[derive(Debug, Serialize, Deserialize)]
    pub npc Journeyman {
        given { guild: GuildParams; miles: u8 = 3; }
        params { mark: char from ['x', 'o']; }
        require mark == 'x' || guild.trade == "cooper";
        components { job: Delivery(order: Order::Halt, miles); }
        ends with job;
        variant Hand {}
        #[count(1..3)] variant Master { set mark = 'x'; }
    }
}
