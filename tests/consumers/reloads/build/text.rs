//! A random chart's text as a tree of lines, which is enough to edit it: the writer puts each item on one line.

/// A chart or a state.
#[derive(Clone, Default)]
pub struct Block {
    /// Its first line, such as `state S3(x3: u32) {`.
    pub head: String,
    pub items: Vec<String>,
    pub children: Vec<Block>,
}

/// The positions that lead from a chart to one of its states.
pub type Place = Vec<usize>;

impl Block {
    /// The charts in `text`, as the children of a block without a head.
    pub fn read(text: &str) -> Self {
        let mut open = vec![Self::default()];
        for line in text.lines() {
            if line.starts_with("#[derive") || line.ends_with('{') {
                open.push(Self { head: line.to_owned(), ..Self::default() });
                continue;
            }
            let closed = if line == "}" { open.pop() } else { None };
            let outer = open.last_mut().expect("braces are balanced");
            match closed {
                Some(block) => outer.children.push(block),
                None => outer.items.push(line.to_owned()),
            }
        }
        open.remove(0)
    }

    pub fn new(keyword: &str, name: &str) -> Self {
        Self { head: format!("{keyword} {name} {{"), ..Self::default() }
    }

    pub fn text(&self) -> String {
        let items: String = self.items.iter().map(|item| format!("{item}\n")).collect();
        let children: String = self.children.iter().map(Self::text).collect();
        if self.head.is_empty() { children } else { format!("{}\n{items}{children}}}\n", self.head) }
    }

    /// A state's former names as an attribute, its keyword, and its name.
    pub fn heading(&self) -> (&str, &str, &str) {
        let (was, rest) = self.head.split_at(self.head.find("] ").map_or(0, |end| end + 2));
        let (keyword, rest) = rest.split_once(' ').expect("a state has a keyword");
        (was, keyword, words(rest)[0].1)
    }

    pub fn name(&self) -> &str {
        self.heading().2
    }

    /// Its own place, which is empty, and that of every state inside.
    pub fn places(&self) -> Vec<Place> {
        let inside = self.children.iter().enumerate().flat_map(|(position, child)| {
            child.places().into_iter().map(move |place| [vec![position], place].concat())
        });
        std::iter::once(Place::new()).chain(inside).collect()
    }

    pub fn at(&self, place: &[usize]) -> &Self {
        place.iter().fold(self, |block, &position| &block.children[position])
    }

    pub fn at_mut(&mut self, place: &[usize]) -> &mut Self {
        place.iter().fold(self, |block, &position| &mut block.children[position])
    }

    /// Its items and those of every state inside.
    pub fn all_items(&self) -> Vec<String> {
        self.places().iter().flat_map(|place| self.at(place).items.clone()).collect()
    }

    pub fn for_each(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.for_each(visit));
    }
}

/// Each name or number in `line`, after the place where it starts. `0.7` is one, and `0..4` is two.
pub fn words(line: &str) -> Vec<(usize, &str)> {
    let (bytes, mut words, mut start) = (line.as_bytes(), Vec::new(), 0);
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    for at in 0..=line.len() {
        let is_point = bytes.get(at) == Some(&b'.') && at > 0 && is_digit(at - 1) && is_digit(at + 1);
        if !is_point && !bytes.get(at).is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            words.extend((start < at).then(|| (start, &line[start..at])));
            start = at + 1;
        }
    }
    words
}

pub fn mentions(line: &str, name: &str) -> bool {
    words(line).iter().any(|&(_, word)| word == name)
}

pub fn rename(line: &mut String, old: &str, new: &str) {
    for (start, _) in words(&line.clone()).into_iter().rev().filter(|&(_, word)| word == old) {
        line.replace_range(start..start + old.len(), new);
    }
}

/// `line` without its action, and the action. Every action of the writer's starts by emitting.
pub fn split_action(line: &str) -> (&str, &str) {
    line.split_at(line.find("{ emit!").unwrap_or(line.len()))
}
