//! Runs the examples of the pages that need only `walkon`. `manual/` has the others, and the tests are under `tests/` and `ui/`.

/// Each page's examples become doctests.
macro_rules! pages {
    ($($module:ident $page:literal)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../docs/", $page, ".md"))]
        mod $module {}
    )*};
}

pages! {
    claims "claims"
    components "components"
    crowd "crowd"
    decisions "decisions"
    derived_charts "derived-charts"
    diagrams "diagrams"
    difficulty "difficulty"
    errors "errors"
    fuzzy "fuzzy"
    groups "groups"
    interruption "interruption"
    neural "neural"
    reproducibility "reproducibility"
    rules "rules"
    saves "saves"
    scxml "scxml"
    semantics "semantics"
    statechart "statechart"
    statemate "statemate"
    steering "steering"
    sub_charts "sub-charts"
    tasks "tasks"
    time "time"
    traces "traces"
    tuning "tuning"
    tutorial "tutorial"
    variants "variants"
    recipes_patrol_and_chase "recipes/patrol-and-chase"
    recipes_interruption "recipes/interruption"
    recipes_late_answers "recipes/late-answers"
    recipes_needs "recipes/needs"
    recipes_attack_tokens "recipes/attack-tokens"
    recipes_boss_phases "recipes/boss-phases"
    recipes_families "recipes/families"
    recipes_level_of_detail "recipes/level-of-detail"
    recipes_pooling "recipes/pooling"
    recipes_rollback "recipes/rollback"
    recipes_testing "recipes/testing"
}
