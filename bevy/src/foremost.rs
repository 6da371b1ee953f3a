//! Runs a system before all of a schedule's others, which no ordering of sets can ask for.

use std::iter::empty;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::graph::{DiGraph, Direction};
use bevy_ecs::schedule::{
    FlattenedDependencies, InternedScheduleLabel, NodeId, ScheduleBuildError, ScheduleBuildPass,
    ScheduleGraph, SystemSetKey,
};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Foremost;

pub(crate) fn add_foremost(app: &mut App, schedule: InternedScheduleLabel, system: fn(&mut World)) {
    app.add_systems(schedule, system.in_set(Foremost).ambiguous_with(Foremost));
    app.edit_schedule(schedule, |schedule| _ = schedule.add_build_pass(Foremost));
}

impl ScheduleBuildPass for Foremost {
    type EdgeOptions = ();

    fn add_dependency(&mut self, _: NodeId, _: NodeId, _: Option<&()>) {}

    fn collapse_set(
        &mut self,
        _: SystemSetKey,
        _: &indexmap::IndexSet<bevy_ecs::schedule::SystemKey, bevy_platform::hash::FixedHasher>,
        _: &DiGraph<NodeId>,
    ) -> impl Iterator<Item = (NodeId, NodeId)> {
        empty()
    }

    fn build(
        &mut self,
        _: &mut World,
        graph: &mut ScheduleGraph,
        mut order: FlattenedDependencies<'_>,
    ) -> Result<(), ScheduleBuildError> {
        let Some(set) = graph.system_sets.get_key(Foremost.intern()) else { return Ok(()) };
        let members = graph.hierarchy().graph().neighbors_directed(NodeId::Set(set), Direction::Outgoing);
        let own: Vec<_> = members.filter_map(|node| node.as_system()).collect();
        let is_first =
            |&system: &_| order.graph().neighbors_directed(system, Direction::Incoming).next().is_none();
        let others: Vec<_> =
            order.graph().nodes().filter(|system| !own.contains(system)).filter(is_first).collect();
        for &system in &own {
            others.iter().for_each(|&other| order.add_edge(system, other));
        }
        Ok(())
    }
}
