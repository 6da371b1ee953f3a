//! Writes JSON that is safe inside a `<script>` element.

use std::fmt::Write;

/// A value that can be written as JSON.
pub(crate) trait ToJson {
    fn write(&self, out: &mut String);
}

/// JSON that has been written already.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Json(pub String);

impl Json {
    pub fn of(value: &impl ToJson) -> Self {
        let mut out = String::new();
        value.write(&mut out);
        Self(out)
    }

    pub fn list<T: ToJson>(items: impl IntoIterator<Item = T>) -> Self {
        let mut out = String::from("[");
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                out.push(',');
            }
            item.write(&mut out);
        }
        Self(out + "]")
    }
}

/// An object with these keys and values.
macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {{
        let mut out = String::new();
        $(
            out.push(if out.is_empty() { '{' } else { ',' });
            out.push_str(concat!('"', stringify!($key), "\":"));
            $crate::json::ToJson::write(&$value, &mut out);
        )+
        $crate::json::Json(out + "}")
    }};
}

/// An array of values of any types.
macro_rules! array {
    ($($value:expr),+ $(,)?) => {
        $crate::json::Json::list([$(&$value as &dyn $crate::json::ToJson),+])
    };
}

pub(crate) use {array, object};

impl ToJson for Json {
    fn write(&self, out: &mut String) {
        out.push_str(&self.0);
    }
}

impl ToJson for str {
    fn write(&self, out: &mut String) {
        out.push('"');
        for character in self.chars() {
            match character {
                '"' | '\\' => out.extend(['\\', character]),
                // Without `<`, no text can end the element or open a comment in it.
                '<' | '\0'..' ' => _ = write!(out, "\\u{:04x}", u32::from(character)),
                _ => out.push(character),
            }
        }
        out.push('"');
    }
}

impl ToJson for String {
    fn write(&self, out: &mut String) {
        self.as_str().write(out);
    }
}

macro_rules! as_displayed {
    ($($type:ty),+) => {$(
        impl ToJson for $type {
            fn write(&self, out: &mut String) {
                _ = write!(out, "{self}");
            }
        }
    )+};
}

as_displayed!(bool, u32, u64, usize);

impl ToJson for f64 {
    fn write(&self, out: &mut String) {
        _ = if self.is_finite() { write!(out, "{self}") } else { write!(out, "null") };
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn write(&self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => out.push_str("null"),
        }
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn write(&self, out: &mut String) {
        Json::list(self).write(out);
    }
}

impl<T: ToJson + ?Sized> ToJson for &T {
    fn write(&self, out: &mut String) {
        (**self).write(out);
    }
}

/// Texts that are written once each, and referred to by index.
#[derive(Default)]
pub(crate) struct Texts {
    indices: std::collections::HashMap<String, usize>,
    pub all: Vec<String>,
}

impl Texts {
    pub fn index(&mut self, text: &str) -> usize {
        self.indices.get(text).copied().unwrap_or_else(|| {
            self.indices.insert(text.to_owned(), self.all.len());
            self.all.push(text.to_owned());
            self.all.len() - 1
        })
    }
}
