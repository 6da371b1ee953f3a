//! Compiles charts and NPCs to the text that a running game reloads.

use std::rc::Rc;

use walkon_compiler::tool::{self, Analysis, Load};
use walkon_compiler::{Diagnostic, Level, tree};

use super::{ItemId, Kind, Project, error_at, segments};

/// Why a chart or an NPC cannot be sent to the game. The error may be in one of its bases or sub-charts.
#[derive(Clone, PartialEq)]
pub struct Fault {
    pub message: String,
    /// As in `src/guard.rs:12`.
    pub place: String,
}

impl Project {
    /// The text to send to a running game to reload this chart or NPC.
    pub fn reload_source(&mut self, item: ItemId) -> Result<String, Fault> {
        if let Kind::Npc(npc) = &self[item].kind {
            self.check_call_of(item)?;
            return Ok(npc.reload_source(&self.call_of(item).source.shown));
        }
        Ok(self.hot_analysis(item)?.outline(&self.modules[self.call_of(item).scope].path))
    }

    fn hot_analysis(&mut self, item: ItemId) -> Result<Rc<Analysis>, Fault> {
        if let Some(known) = self.hot_analyses.get(&item) {
            return known.clone();
        }
        // A placeholder, which is read only if a base leads back to this chart.
        let message = format!("`{}` is built from itself", self[item].name);
        self.hot_analyses.insert(item, Err(Fault { message, place: self.place_of(item) }));
        let analysis = self.analyse_hot(item);
        self.hot_analyses.insert(item, analysis.clone());
        analysis
    }

    fn analyse_hot(&mut self, item: ItemId) -> Result<Rc<Analysis>, Fault> {
        self.check_call_of(item)?;
        let Kind::Chart(tree) = &self[item].kind else {
            let message = format!("`{}` is an NPC, and no chart can be built from it", self[item].name);
            return Err(Fault { message, place: self.place_of(item) });
        };
        let tree = tree::Chart::clone(tree);
        let loads = tree.bases.iter().map(|base| self.hot_load(base, item)).collect::<Result<Vec<_>, _>>()?;
        let analysis = tool::analyse(tree, &loads, &self.call_of(item).source.shown, true);
        match analysis.diagnostics.iter().find(|each| each.level == Level::Error) {
            Some(error) => Err(self.fault(error, item)),
            None => Ok(Rc::new(analysis)),
        }
    }

    fn hot_load(&mut self, base: &tree::Base, user: ItemId) -> Result<Load, Fault> {
        let path = segments(base);
        let Some(found) = self.resolve(self.call_of(user).scope, &path) else {
            let message = format!("no `mod` or `use` leads to a chart or a rule `{}`", path.join("::"));
            return Err(self.fault(&error_at(base.span, message), user));
        };
        match &self[found].kind {
            Kind::Rule(load) => self.check_call_of(found).map(|()| load.clone()),
            _ => Ok(self.hot_analysis(found)?.load.clone()),
        }
    }

    fn check_call_of(&self, item: ItemId) -> Result<(), Fault> {
        self.call_errors[self[item].call].as_ref().map_or(Ok(()), |error| Err(self.fault(error, item)))
    }

    fn fault(&self, error: &Diagnostic, item: ItemId) -> Fault {
        let message = self.message(error, self.call_of(item));
        let place = format!("{}:{}", message.source.shown, message.span.start().line);
        Fault { message: error.message.clone(), place }
    }
}
