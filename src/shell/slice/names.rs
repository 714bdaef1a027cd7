//! The names that a slice depends on: variables, files and functions.

use crate::shell::eval::declares;
use crate::shell::runners::only_prints;
use crate::shell::syntax::tree::{Node, Part, Redirect, Simple, Word, bare, name_length};

const BITS: usize = 8192;

/// A name, hashed. Two that collide only make a slice larger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Name(usize);

impl Name {
    /// A variable, or the last part of a file's path.
    pub fn of(text: &str) -> Self {
        let hash = text.bytes().take(40).fold(7_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619));
        Self((hash >> 11) as usize % BITS)
    }

    /// What the function of this name does. It is needed once a statement in its body is kept.
    pub fn effect(self) -> Self {
        Self((self.0 + 1) % BITS)
    }

    /// What the function of this name prints.
    pub fn output(self) -> Self {
        Self((self.0 + 2) % BITS)
    }

    /// The file that a word names: the end of its path, or else the variable that holds that.
    pub fn of_file(word: Word) -> Option<Self> {
        word.iter().rev().find_map(|part| match *part {
            Part::Bare(text) | Part::Quoted(text) => {
                let start = text.bytes().rev().take(256).position(|byte| matches!(byte, b'/' | b'=' | b'@'));
                (!text.is_empty()).then(|| Self::of(&text[start.map_or(0, |back| text.len() - back)..]))
            }
            Part::Parameter { parameter, .. } => Some(Self::of(parameter.name)),
            _ => None,
        })
    }
}

/// The word of a redirection.
pub fn target<'a>(redirect: &Redirect<'a>) -> Word<'a> {
    match *redirect {
        Redirect::Read(word)
        | Redirect::Write { to: word, .. }
        | Redirect::WriteOther(word)
        | Redirect::Other(word) => word,
        Redirect::Text(body) => body.get(),
        Redirect::ErrorsToOutput => &[],
    }
}

/// Hears of what is in a tree.
pub trait Visitor<'a> {
    fn command(&mut self, simple: &'a Simple<'a>);
    fn part(&mut self, part: &'a Part<'a>);
}

pub fn visit_word<'a>(word: Word<'a>, visitor: &mut dyn Visitor<'a>) {
    for part in word {
        visitor.part(part);
        match *part {
            Part::Bare(_) | Part::Quoted(_) => {}
            Part::Parameter { parameter, .. } => {
                parameter.index.into_iter().for_each(|index| visit_word(index, visitor));
                visit_word(parameter.operand, visitor);
            }
            Part::Output { body, .. } | Part::Process(body) => visit(body, visitor),
            Part::Arithmetic(inner) => visit_word(inner, visitor),
            Part::Array(words) => words.iter().for_each(|word| visit_word(word, visitor)),
        }
    }
}

/// Visits the words that belong to a node itself, and not those of the nodes in it.
pub fn visit_own<'a>(node: &'a Node<'a>, visitor: &mut dyn Visitor<'a>) {
    let (words, redirects): (&[Word], &[Redirect]) = match node {
        Node::Simple(simple) => {
            visitor.command(simple);
            (simple.words, simple.redirects)
        }
        Node::Test(words) | Node::For { items: Some(words), .. } => (words, &[]),
        Node::Arithmetic(word) => (std::slice::from_ref(word), &[]),
        Node::Case { subject, arms } => {
            arms.iter().flat_map(|arm| arm.patterns).for_each(|word| visit_word(word, visitor));
            (std::slice::from_ref(subject), &[])
        }
        Node::Redirected { redirects, .. } => (&[], redirects),
        Node::Pipeline(stages) | Node::Broken { commands: stages, .. } => {
            return stages.iter().for_each(|stage| visit(stage, visitor));
        }
        _ => return,
    };
    words.iter().for_each(|word| visit_word(word, visitor));
    redirects.iter().for_each(|redirect| visit_word(target(redirect), visitor));
}

/// The statements directly in a node. A pipeline has none: it is kept or left out as a whole.
pub fn each_child<'a>(node: &'a Node<'a>, each: &mut dyn FnMut(&'a Node<'a>)) {
    match *node {
        Node::Sequence(nodes) => nodes.iter().for_each(each),
        Node::Chain { first, links } => {
            each(first);
            links.iter().for_each(|(_, node)| each(node));
        }
        Node::If { condition, then, otherwise } => [condition, then, otherwise].into_iter().for_each(each),
        Node::While { condition, body, .. } => [condition, body].into_iter().for_each(each),
        Node::Case { arms, .. } => arms.iter().for_each(|arm| each(&arm.body)),
        Node::Not(body)
        | Node::Subshell(body)
        | Node::Background(body)
        | Node::For { body, .. }
        | Node::Function { body, .. }
        | Node::Redirected { body, .. } => each(body),
        Node::Simple(_)
        | Node::Pipeline(_)
        | Node::Test(_)
        | Node::Arithmetic(_)
        | Node::Broken { .. }
        | Node::Omitted => {}
    }
}

fn visit<'a>(node: &'a Node<'a>, visitor: &mut dyn Visitor<'a>) {
    visit_own(node, visitor);
    each_child(node, &mut |child| visit(child, visitor));
}

/// Whether a command in a tree may run the file that a variable names, as opposed to reading it.
pub fn runs_variable<'a>(tree: &'a Node<'a>, variable: &'a str) -> bool {
    struct Search<'a>(&'a str, bool);
    impl<'a> Visitor<'a> for Search<'a> {
        fn command(&mut self, simple: &'a Simple<'a>) {
            let words = simple.split().1;
            let is_it = |part: &Part| matches!(part, Part::Parameter { parameter, .. } if parameter.name == self.0);
            let only_reads = words.first().and_then(|word| bare(word)).is_some_and(only_prints);
            self.1 |= !only_reads && words.iter().any(|word| word.iter().any(is_it));
        }

        fn part(&mut self, _: &'a Part<'a>) {}
    }
    let mut search = Search(variable, false);
    visit(tree, &mut search);
    search.1
}

fn has_part<'a>(tree: &'a Node<'a>, test: &dyn Fn(&Part) -> bool) -> bool {
    struct Search<'t>(&'t dyn Fn(&Part) -> bool, bool);
    impl<'a> Visitor<'a> for Search<'_> {
        fn command(&mut self, _: &'a Simple<'a>) {}

        fn part(&mut self, part: &'a Part<'a>) {
            self.1 = self.1 || self.0(part);
        }
    }
    let mut search = Search(test, false);
    visit(tree, &mut search);
    search.1
}

/// Whether any text that is written out in a tree passes a test.
pub fn has_text<'a>(tree: &'a Node<'a>, test: &dyn Fn(&str) -> bool) -> bool {
    has_part(tree, &|part| matches!(part, Part::Bare(text) | Part::Quoted(text) if test(text)))
}

/// Whether a tree expands a variable, or names it as `[[ -v NAME ]]` does.
pub fn uses_variable<'a>(tree: &'a Node<'a>, variable: &str) -> bool {
    has_part(tree, &|part| match part {
        Part::Parameter { parameter, .. } => parameter.name == variable,
        _ => matches!(part, Part::Bare(text) if *text == variable),
    })
}

/// The names that the statements kept so far use.
#[derive(Debug)]
pub struct Needed {
    bits: [u32; BITS / 32],
    /// Quoted text may be run, so a `$name` in it is a use too.
    reads_text: bool,
    /// The statement being added is a plain command, whose output goes to no other.
    is_plain: bool,
}

impl Needed {
    pub fn new(reads_text: bool) -> Self {
        Self { bits: [0; BITS / 32], reads_text, is_plain: false }
    }

    pub fn has(&self, Name(bit): Name) -> bool {
        self.bits[bit / 32] & (1 << (bit % 32)) != 0
    }

    fn add(&mut self, Name(bit): Name) {
        self.bits[bit / 32] |= 1 << (bit % 32);
    }

    pub fn add_statement<'a>(&mut self, node: &'a Node<'a>) {
        match node {
            Node::Function { name, .. } => self.add(Name::of(name).effect()),
            Node::For { items: None, .. } => self.add(Name::of("@")),
            Node::Redirected { redirects, .. } => self.add_files(redirects),
            _ => {}
        }
        self.is_plain = matches!(node, Node::Simple(Simple { redirects: [], .. }));
        visit_own(node, self);
    }

    fn add_files(&mut self, redirects: &[Redirect]) {
        for redirect in redirects {
            if let Redirect::Read(word) = redirect {
                Name::of_file(word).into_iter().for_each(|name| self.add(name));
            }
        }
    }
}

fn is_export_flag(word: &str) -> bool {
    word.starts_with('-') && word.contains('x')
}

impl<'a> Visitor<'a> for Needed {
    fn command(&mut self, simple: &'a Simple<'a>) {
        let is_captured = !std::mem::take(&mut self.is_plain);
        if is_captured && let Some(name) = simple.split().1.first().and_then(|word| bare(word)) {
            self.add(Name::of(name).output());
        }
        // Any word may name a file, or a variable as in `export NAME`.
        simple.words.iter().filter_map(|word| Name::of_file(word)).for_each(|name| self.add(name));
        self.add_files(simple.redirects);
        // What is exported may be used by any later program, whatever it has been set to by then.
        if let [[Part::Bare(name)], args @ ..] = simple.words
            && declares(name)
            && (*name == "export" || args.iter().filter_map(|arg| bare(arg)).any(is_export_flag))
        {
            for arg in args {
                if let [Part::Bare(text) | Part::Quoted(text), ..] = arg {
                    self.add(Name::of(&text[..name_length(text)]));
                }
            }
        }
    }

    fn part(&mut self, part: &'a Part<'a>) {
        match *part {
            Part::Parameter { parameter, .. } => self.add(Name::of(parameter.name)),
            Part::Bare(text) | Part::Quoted(text) if self.reads_text => {
                for at in memchr::memchr_iter(b'$', text.as_bytes()) {
                    let rest = text[at + 1..].trim_start_matches('{');
                    self.add(Name::of(&rest[..name_length(rest)]));
                }
            }
            _ => {}
        }
    }
}
