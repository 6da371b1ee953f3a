//! The context: what a villager's components read and change.

use super::Outdoors;

/// What a villager can be seen doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// In bed.
    Sleeping,
    /// Plying a trade.
    Working,
    /// On the road.
    Walking,
    /// At a meal.
    Eating,
    /// At home, or on a break.
    Resting,
    /// At the tavern.
    Drinking,
    /// Waiting for the rain to stop.
    Sheltering,
    /// Running or hiding from the wolf.
    Hiding,
    /// Driving the wolf off.
    Fighting,
}

impl Activity {
    /// Every activity, each at the index that `as usize` gives it.
    pub const ALL: [Self; 9] = [
        Self::Sleeping,
        Self::Working,
        Self::Walking,
        Self::Eating,
        Self::Resting,
        Self::Drinking,
        Self::Sheltering,
        Self::Hiding,
        Self::Fighting,
    ];
}

/// What a villager's day has come to so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    minutes: [u32; Activity::ALL.len()],
    /// Metres walked or run.
    pub metres: f32,
    /// Coins earned.
    pub coins: u32,
    /// Meals finished.
    pub meals: u32,
    /// Conversations begun.
    pub chats: u32,
    /// Times that the wolf caused alarm.
    pub frights: u32,
}

impl Tally {
    /// The minutes spent on `activity`.
    pub fn minutes(&self, activity: Activity) -> u32 {
        self.minutes[activity as usize]
    }

    pub(super) fn add_minute(&mut self, activity: Activity) {
        self.minutes[activity as usize] += 1;
    }
}

/// One villager as the game sees it. It owns its view of the world, so a clone is a snapshot.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// The weather and the wolf, this minute.
    pub outdoors: Outdoors,
    /// Metres along the road.
    pub position: f32,
    /// What it is doing, or will do once it arrives.
    pub intent: Activity,
    /// Whether it is on its way somewhere.
    pub is_moving: bool,
    /// Its day so far.
    pub tally: Tally,
}

impl Body {
    /// A body in bed at `home`.
    pub fn asleep_at(home: f32) -> Self {
        Self {
            outdoors: Outdoors::default(),
            position: home,
            intent: Activity::Sleeping,
            is_moving: false,
            tally: Tally::default(),
        }
    }

    /// What an onlooker would say it is doing.
    pub fn activity(&self) -> Activity {
        match self.intent {
            Activity::Hiding | Activity::Fighting => self.intent,
            _ if self.is_moving => Activity::Walking,
            intent => intent,
        }
    }

    /// Whether [`activity`](Self::activity) is this one.
    pub fn is(&self, activity: Activity) -> bool {
        self.activity() == activity
    }

    /// Metres from here to `position`.
    pub fn distance_to(&self, position: f32) -> f32 {
        (position - self.position).abs()
    }

    /// Where the wolf is, if this villager is awake and within `range` of it.
    pub fn wolf_within(&self, range: f32) -> Option<f32> {
        let wolf = self.outdoors.wolf?;
        (self.distance_to(wolf) < range && !self.is(Activity::Sleeping)).then_some(wolf)
    }

    /// Moves up to `stride` metres towards `goal`, landing on it exactly.
    pub fn step_towards(&mut self, goal: f32, stride: f32) {
        let next = goal.clamp(self.position - stride, self.position + stride);
        self.tally.metres += self.distance_to(next);
        self.position = next;
    }
}
