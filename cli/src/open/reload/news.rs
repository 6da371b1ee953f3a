//! Describes the outcome of a reload, for the page and the terminal.

use serde::Serialize;

use super::{Session, Standing};
use crate::report::count;

/// `News` in `page/types.mjs`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct News {
    kind: Kind,
    text: String,
    /// Lines of detail, each with an optional source position such as `src/guard.rs:12`.
    details: Vec<(String, Option<String>)>,
    /// The path of an NPC type whose running members still have their old numbers.
    to_retune: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Reloaded,
    Note,
    Rebuild,
    Error,
    Off,
}

impl News {
    fn new(kind: Kind, text: String) -> Self {
        Self { kind, text, details: Vec::new(), to_retune: None }
    }

    /// Whether this news is about one save. Other news stays true until its cause is fixed.
    pub fn is_of_one_save(&self) -> bool {
        matches!(self.kind, Kind::Reloaded | Kind::Note)
    }

    pub fn line(&self) -> String {
        let details = self.details.iter().map(|(text, place)| match place {
            Some(place) => format!(" {place}: {text}"),
            None => format!(" {text}"),
        });
        let details = Vec::from_iter(details).join(";");
        format!("{}{details}", self.text).split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn of(session: &Session) -> Vec<News> {
    let Session { game, save, report, failure, .. } = session;
    if !game.can_reload {
        let text = format!(
            "`{}` cannot reload charts. To have it take each save, turn on the feature `hot` of `walkon`, and rebuild it.",
            game.name
        );
        return Vec::from_iter((save.number > 0).then(|| News::new(Kind::Off, text)));
    }
    if let Some(failure) = failure {
        let text = "The project has an error, so the game keeps the last good charts.".to_owned();
        return vec![News { details: vec![(failure.clone(), None)], ..News::new(Kind::Error, text) }];
    }
    let mut news = Vec::from_iter(report.types.iter().filter_map(|standing| of_type(session, standing)));
    if !save.changed.is_empty() && save.changed.iter().all(|path| session.standing(path).is_none()) {
        let names = Vec::from_iter(save.changed.iter().map(|path| name(path))).join(", ");
        news.push(News::new(Kind::Note, format!("The game has not used {names} so far.")));
    }
    news
}

fn of_type(session: &Session, standing: &Standing) -> Option<News> {
    let Standing { path, reloads, refusals, carried, repairs, retuned } = standing;
    let (name, is_npc) = (name(path), session.npcs.contains(path));
    let keeps = format!("so the game keeps the last good {}.", if is_npc { "numbers" } else { "chart" });
    if let Some(fault) = session.faults.get(path) {
        let details = vec![(fault.message.clone(), Some(fault.place.clone()))];
        return Some(News { details, ..News::new(Kind::Error, format!("{name} has an error, {keeps}")) });
    }
    if !refusals.is_empty() {
        let details =
            refusals.iter().map(|each| (each.reason.clone(), Some(format!("{}:{}", each.file, each.line))));
        let text = format!("{name} needs a rebuild, {keeps}");
        return Some(News { details: details.collect(), ..News::new(Kind::Rebuild, text) });
    }
    let before = session.save.before.iter().find(|before| before.path == *path);
    if *reloads == before.map_or(0, |before| before.reloads) {
        let text = format!("{name} is again as the game has it.");
        return session.save.were_behind.contains(path).then(|| News::new(Kind::Note, text));
    }
    if is_npc {
        let running = retuned.as_deref().unwrap_or("Those that are running keep their values.");
        let text = format!("Reloaded {name}: new spawns have the new numbers. {running}");
        return Some(News {
            to_retune: retuned.is_none().then(|| path.clone()),
            ..News::new(Kind::Reloaded, text)
        });
    }
    let text = match carried {
        0 => format!("Reloaded {name}: each machine is carried over at its next step."),
        _ => format!("Reloaded {name}: {} carried over.", count(*carried, "machine")),
    };
    let details = repairs.iter().map(|(what, machines)| (format!("Repaired in {machines}: {what}"), None));
    Some(News { details: details.collect(), ..News::new(Kind::Reloaded, text) })
}

fn name(path: &str) -> String {
    format!("`{}`", path.rsplit("::").next().unwrap_or(path))
}
