use std::error::Error;
use std::time::Duration;
use walkon::prelude::*;

use super::{Event, Plans, Player, Readout, Screen};
use crate::game::{Driver, Match};
use crate::world::{Controls, Impact, World, rules};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// How many ticks an explosion is shown for.
const BURST_TICKS: u32 = rules::TICKS_PER_SECOND / 3;

/// Everything behind the window: a match, the [`Screen`] that paces it, and the [`Player`].
pub struct Session {
    deal: Box<dyn Fn(u64) -> Result<Match>>,
    seed: u64,
    game: Match,
    screen: Screen,
    player: Player,
    /// Kept apart from the match, so that held keys carry over to the next one.
    controls: Controls,
    readouts: Vec<Readout>,
    bursts: Vec<(Impact, u32)>,
}

impl Session {
    /// Begins with the match that `deal` makes of `seed`. The keys drive tank 0, if it is [`Driver::Manual`].
    ///
    /// # Errors
    /// Those of `deal`.
    pub fn new(seed: u64, deal: impl Fn(u64) -> Result<Match> + 'static) -> Result<Self> {
        let mut session = Self {
            game: deal(seed)?,
            deal: Box::new(deal),
            seed,
            screen: Screen::new(),
            player: Player::spawn(0, 0)?,
            controls: Controls::default(),
            readouts: Vec::new(),
            bursts: Vec::new(),
        };
        session.screen.start(&mut ())?;
        session.player.start(&mut session.controls)?;
        session.read_minds();
        Ok(session)
    }

    /// Takes an event from the keyboard.
    ///
    /// # Errors
    /// If a chart fails, or a new match cannot be made.
    pub fn handle(&mut self, event: Event) -> Result<()> {
        self.player.dispatch(&mut self.controls, &event)?;
        self.read_minds();
        let mut orders = Vec::new();
        self.screen.dispatch_with(&mut (), &event, &mut orders)?;
        self.obey(orders)
    }

    /// Lets real time pass.
    ///
    /// # Errors
    /// If a chart fails.
    pub fn pass(&mut self, time: Duration) -> Result<()> {
        let mut orders = Vec::new();
        self.screen.tick_with(&mut (), time, &mut orders)?;
        self.obey(orders)
    }

    fn obey(&mut self, orders: Vec<Event>) -> Result<()> {
        for order in orders {
            match order {
                Event::Advance if !self.game.is_over() => self.advance()?,
                Event::NewMatch { next_seed } => {
                    self.seed = self.seed.wrapping_add(next_seed.into());
                    self.game = (self.deal)(self.seed)?;
                    self.readouts.clear();
                    self.bursts.clear();
                }
                _ => continue,
            }
            self.read_minds();
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<()> {
        if let Some(controls) = self.game.controls(0) {
            *controls = self.controls;
        }
        self.game.step()?;
        self.player.dispatch(&mut self.controls, &Event::Advance)?;

        let now = self.game.world().ticks();
        self.bursts.retain(|(_, tick)| now - tick < BURST_TICKS);
        self.bursts.extend(self.game.world().impacts().iter().map(|&impact| (impact, now)));
        if self.game.is_over() {
            self.screen.dispatch(&mut (), &Event::MatchOver)?;
        }
        Ok(())
    }

    fn read_minds(&mut self) {
        self.readouts.resize_with(self.game.drivers().len(), Readout::default);
        for (readout, driver) in self.readouts.iter_mut().zip(self.game.drivers()) {
            readout.update(Readout::of(driver, &self.player), self.game.world().ticks());
        }
    }

    /// The seed of the present match.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The world of the present match.
    pub fn world(&self) -> &World {
        self.game.world()
    }

    /// Whether the match is running, paused or over, and at what speed.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Whether the keys drive a tank.
    pub fn is_driven(&self) -> bool {
        self.game.drivers()[0] == Driver::Manual
    }

    /// Each driver's mind, in the order of the tanks.
    pub fn readouts(&self) -> &[Readout] {
        &self.readouts
    }

    /// Each driver's plans, in the order of the tanks.
    pub fn plans(&self) -> Vec<Plans> {
        self.game.drivers().iter().map(|driver| driver.ai().map(Plans::of).unwrap_or_default()).collect()
    }

    /// The two tanks whose states are shown.
    pub fn shown_tanks(&self) -> [usize; 2] {
        [0, 1].map(|side| (self.screen.data().page + side) % self.readouts.len())
    }

    /// Recent impacts, each with its age from 0 to 1.
    pub fn bursts(&self) -> impl Iterator<Item = (Impact, f32)> {
        let age = |tick| (self.world().ticks() - tick) as f32 / BURST_TICKS as f32;
        self.bursts.iter().map(move |&(impact, tick)| (impact, age(tick)))
    }

    /// The share of a tick by which the picture should trail the world, to move smoothly between ticks.
    pub fn lag(&self) -> f32 {
        let wait = self.screen.next_deadline().filter(|_| self.world().ticks() > 0);
        wait.map_or(0.0, |wait| wait.div_duration_f32(self.screen.data().period))
    }
}
