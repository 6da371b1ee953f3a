//! Descriptors, text and behaviours, and how they combine.

use walkon_lab::cases::{Case, CaseErrorKind, Combine, Library, Part, Query};

use super::{library, ranking, rounded};

const QUESTION: &str = "Goalkeeper behaviour that stays near the goal";
const ROLES: [&str; 4] = ["Goalkeeper", "Mobility", "Attack", "Defence"];

fn football() -> Library {
    let keeper = ROLES
        .into_iter()
        .zip([1, 2, 3, 5])
        .fold(Case::new("keeper"), |case, (name, value)| case.with_descriptor(name, value));
    let mut library = library([
        keeper
            .with_description("Goalkeeper that stays near the goal and blocks the ball")
            .with_behaviour("Block"),
        Case::new("attacker")
            .with_description("Attacker that runs to the ball and kicks the ball to the goal")
            .with_descriptor("foot", "left"),
        Case::new("defender")
            .with_description("Defender that stays near the centre")
            .with_behaviour("Block")
            .with_behaviour("Mark"),
        Case::new("wanderer").with_description("Wander around randomly").with_descriptor("foot", "right"),
    ]);
    ROLES
        .into_iter()
        .zip([1.0, 5.0, 5.0, 5.0])
        .for_each(|(name, high)| library.declare(name, 0.0..=high).unwrap());
    library
}

fn roles() -> Query {
    ROLES
        .into_iter()
        .zip([1, 4, 2, 0])
        .fold(Query::new(), |query, (name, value)| query.descriptor(name, value))
}

#[test]
fn descriptors_give_the_published_similarities() {
    let library = football();
    let hits = library.find(&roles()).unwrap();
    let each = hits[0].descriptors.as_ref().unwrap().each.iter().map(|each| rounded(each.score));
    assert_eq!(each.collect::<Vec<_>>(), [1.0, 0.6, 0.8, 0.0]);
    assert_eq!(ranking(&library, &roles()), [("keeper", 0.6)]);
    assert_eq!(ranking(&library, &roles().weighted_descriptor("Defence", 0, 3.0)), [("keeper", 0.4)]);
    assert_eq!(ranking(&library, &Query::new().descriptor("foot", "right")), [("wanderer", 1.0)]);
}

#[test]
fn text_gives_the_cosines_of_scikit_learn() {
    let expected = [("keeper", 0.797083458), ("defender", 0.532586400), ("attacker", 0.305025313)];
    assert_eq!(ranking(&football(), &Query::new().text(QUESTION)), expected);
}

#[test]
fn stemming_finds_other_forms_of_a_word() {
    let (library, query) = (football(), Query::new().text("Kicking"));
    assert_eq!(ranking(&library, &query), []);
    let hits = library.find(&query.stemming(true)).unwrap();
    assert_eq!((hits.len(), hits[0].case.name()), (1, "attacker"));
    assert_eq!(hits[0].text.as_ref().unwrap().words[0].word, "kicking");
}

#[test]
fn an_undeclared_range_spans_the_cases_and_the_query() {
    let cases =
        [("slow", 2.0), ("fast", 6.0)].map(|(name, pace)| Case::new(name).with_descriptor("pace", pace));
    let library = library(cases.map(|case| case.with_descriptor("legs", 2)));
    assert_eq!(ranking(&library, &Query::new().descriptor("pace", 3)), [("slow", 0.75), ("fast", 0.25)]);
    assert_eq!(ranking(&library, &Query::new().descriptor("pace", 10)), [("fast", 0.5)]);
    assert_eq!(ranking(&library, &Query::new().descriptor("legs", 2)), [("slow", 1.0), ("fast", 1.0)]);
}

#[test]
fn parts_combine_by_their_weights() {
    let library = football();
    let query = roles().behaviour("block").behaviour("Mark").weight(Part::Behaviours, 3.0);
    let combined = |how| ranking(&library, &query.clone().combine(how));
    assert_eq!(combined(Combine::Mean), [("defender", 0.75), ("keeper", 0.525)]);
    assert_eq!(combined(Combine::GeometricMean), [("keeper", rounded((0.6_f64 * 0.125).sqrt().sqrt()))]);
    assert_eq!(combined(Combine::Maximum), [("defender", 1.0), ("keeper", 0.5)]);
    assert_eq!(ranking(&library, &query.weight(Part::Behaviours, 0.0)), [("keeper", 0.6)]);
}

#[test]
fn a_hit_says_why() {
    let query = Query::new().descriptor("Mobility", 4).descriptor("foot", "left").text("goalkeeper goal");
    let expected = "\
0.425  keeper
       Goalkeeper that stays near the goal and blocks the ball
       descriptors 0.300  Mobility is 2.00, for 4 (0.60)
                          has no foot
       text        0.476  goalkeeper 0.29, goal 0.18
       behaviours  0.500  has Block
                          lacks Dive";
    assert_eq!(
        football().find(&query.behaviour("block").behaviour("Dive")).unwrap()[0].to_string(),
        expected
    );
}

#[test]
fn a_hit_cannot_steer_the_terminal() {
    let library = library([Case::new("a\u{1b}[2J\nb").with_behaviour("x")]);
    assert!(
        library.find(&Query::new().behaviour("x")).unwrap()[0].to_string().starts_with("1.000  a [2J b\n")
    );
}

#[test]
fn bad_queries_are_explained() {
    let ask = Query::new;
    let nothing = "the query needs a descriptor, text, a behaviour or a structure, with a weight above 0";
    for (query, message) in [
        (ask().descriptor("mobilty", 1), "there is no descriptor `mobilty`; did you mean `Mobility`?"),
        (
            ask().descriptor("age", 1),
            "there is no descriptor `age`; the library has `Attack`, `Defence`, `Goalkeeper`, `Mobility`, `foot`",
        ),
        (ask().descriptor("foot", "lfet"), "no case has `lfet` for `foot`; did you mean `left`?"),
        (ask().descriptor("foot", 1), "descriptor `foot` is a symbol, but 1 is a number"),
        (ask().descriptor("Attack", "high"), "descriptor `Attack` is a number, but `high` is not"),
        (ask().descriptor("Attack", 6), "descriptor `Attack` runs from 0 to 5, so it cannot be 6"),
        (ask().descriptor("Attack", f64::NAN), "descriptor `Attack` must be finite, not NaN"),
        (
            ask().weighted_descriptor("Attack", 1, 0.0),
            "the weight of `Attack` must be finite and above 0, not 0",
        ),
        (roles().weight(Part::Text, -1.0), "the weight of `text` must be finite and 0 or more, not -1"),
        (ask().text("a ?"), "the text `a ?` has no word of two or more letters"),
        (ask().structure("".parse().unwrap()), "the structure has no state and no transition"),
        (ask(), nothing),
        (roles().weight(Part::Descriptors, 0.0), nothing),
    ] {
        assert_eq!(football().find(&query).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let mut library = football();
    let new = || Case::new("new").with_descriptor("Age", 30);
    let errors = [
        library.add(Case::new("keeper")),
        library.add(new().with_descriptor("Attack", 9)),
        library.add(new().with_descriptor("foot", 2)),
        library.add(new().with_descriptor("pace", f64::INFINITY)),
        library.declare("Defence", 0.0..=4.0),
        library.declare("pace", 1.0..=1.0),
    ];
    let kinds = errors.map(|error| error.unwrap_err().kind());
    assert_eq!((kinds[0], &kinds[1..]), (CaseErrorKind::Duplicate, &[CaseErrorKind::Descriptor; 5][..]));
    assert_eq!(library, football());
}
