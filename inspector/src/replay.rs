//! A game's own picture of what happened, as frames of flat shapes.

use std::time::Duration;

use serde_json::{Value, json};

/// A 2D replay, which the page keeps in step with the trace.
///
/// Lengths are in the game's own units, with the origin at the top left and y running down.
///
/// ```
/// use std::time::Duration;
/// use walkon_inspector::{Replay, Shape};
///
/// let mut replay = Replay::new([20.0, 10.0], [Shape::rectangle([10.0, 5.0], [20.0, 10.0], 0.0).color("wheat")]);
/// for second in 0..10 {
///     replay.frame(Duration::from_secs(second), [Shape::circle([second as f32, 5.0], 0.5).color("#c33")]);
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    size: [f32; 2],
    backdrop: Vec<Shape>,
    frames: Vec<(Duration, Vec<Shape>)>,
}

impl Replay {
    /// A field of this width and height, with the shapes that lie under every frame.
    pub fn new(size: [f32; 2], backdrop: impl IntoIterator<Item = Shape>) -> Self {
        Self { size, backdrop: backdrop.into_iter().collect(), frames: Vec::new() }
    }

    /// Shows `shapes`, later ones on top, from `time` on the trace's clock until the next frame.
    pub fn frame(&mut self, time: Duration, shapes: impl IntoIterator<Item = Shape>) {
        let place = self.frames.partition_point(|(other, _)| *other <= time);
        self.frames.insert(place, (time, shapes.into_iter().collect()));
    }

    /// `ReplayData` in `page/types.mjs`.
    pub(crate) fn encode(&self) -> Value {
        let all = |shapes: &[Shape]| Value::from_iter(shapes.iter().map(Shape::encode));
        let frames = self
            .frames
            .iter()
            .map(|(time, shapes)| json!({ "time": time.as_secs_f64(), "shapes": all(shapes) }));
        json!({ "size": rounded(&self.size), "backdrop": all(&self.backdrop), "frames": Value::from_iter(frames) })
    }
}

/// One filled shape of a [`Replay`]. Angles are in radians, from the x axis towards the y axis. A shape with a
/// number that is not finite is not drawn.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Shape {
    kind: &'static str,
    numbers: Vec<f32>,
    color: String,
    text: Option<String>,
}

impl Shape {
    fn new(kind: &'static str, numbers: &[f32]) -> Self {
        Self { kind, numbers: numbers.to_vec(), color: String::new(), text: None }
    }

    /// A disc.
    pub fn circle([x, y]: [f32; 2], radius: f32) -> Self {
        Self::new("circle", &[x, y, radius])
    }

    /// A rectangle, turned about its centre.
    pub fn rectangle([x, y]: [f32; 2], [width, height]: [f32; 2], angle: f32) -> Self {
        Self::new("rectangle", &[x, y, width, height, angle])
    }

    /// A straight line.
    pub fn line(from: [f32; 2], to: [f32; 2], width: f32) -> Self {
        Self::new("line", &[from[0], from[1], to[0], to[1], width])
    }

    /// A polygon with these corners.
    pub fn polygon(corners: impl IntoIterator<Item = [f32; 2]>) -> Self {
        Self::new("polygon", Vec::from_iter(corners).as_flattened())
    }

    /// One line of text, centred on a point.
    pub fn text([x, y]: [f32; 2], height: f32, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::new("text", &[x, y, height]) }
    }

    /// Gives it a CSS colour, such as `teal` or `#ff000080`. Without a valid one it has the colour of the page's text.
    pub fn color(self, color: impl Into<String>) -> Self {
        Self { color: color.into(), ..self }
    }

    fn encode(&self) -> Value {
        json!([self.kind, self.color, rounded(&self.numbers), self.text])
    }
}

/// Five digits are finer than any screen, and keep the file small. What is not finite becomes `null`.
fn rounded(numbers: &[f32]) -> Value {
    numbers.iter().map(|number| format!("{number:.4e}").parse::<f64>().ok()).collect()
}
