//! The parser by itself. `cargo run --example compare-bash` sets it against `bash -n` on real scripts.

use crate::support::test;
use bumpalo::Bump;
use command_log::shell::limits::Budget;
use command_log::shell::syntax::parse;
use command_log::shell::syntax::tree::{Node, Part, Redirect, Word};

fn all<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(" ")
}

fn word(word: &Word) -> String {
    let part = |part: &Part| match part {
        Part::Bare(text) => text.to_string(),
        Part::Quoted(text) => format!("«{text}»"),
        Part::Parameter { parameter, .. } => {
            format!("${}{}{}", parameter.name, parameter.operator, self::word(&parameter.operand))
        }
        Part::Output { body, .. } => format!("${}", shape(body)),
        Part::Process(body) => format!("<{}", shape(body)),
        Part::Arithmetic(expression) => format!("#{}", self::word(expression)),
        Part::Array(elements) => format!("({})", all(elements, self::word)),
    };
    word.iter().map(part).collect()
}

fn redirect(redirect: &Redirect) -> String {
    match redirect {
        Redirect::Read(from) => format!(" <{}", word(from)),
        Redirect::Text(text) => format!(" <<{}", word(&text.get())),
        Redirect::Write { to, appends } => format!(" {}{}", if *appends { ">>" } else { ">" }, word(to)),
        Redirect::WriteOther(to) => format!(" n>{}", word(to)),
        Redirect::ErrorsToOutput => " n&1".into(),
        Redirect::Other(to) => format!(" n&{}", word(to)),
    }
}

fn shape(node: &Node) -> String {
    let redirected = |redirects: &[Redirect]| redirects.iter().map(redirect).collect::<String>();
    match *node {
        Node::Simple(simple) => format!("[{}{}]", all(simple.words, word), redirected(simple.redirects)),
        Node::Sequence(nodes) => format!("(; {})", all(nodes, shape)),
        Node::Chain { first, links } => {
            format!("({} {})", shape(first), all(links, |(link, node)| format!("{link:?} {}", shape(node))))
        }
        Node::Pipeline(stages) => format!("(| {})", all(stages, shape)),
        Node::Not(body) => format!("(! {})", shape(body)),
        Node::Subshell(body) => format!("(sub {})", shape(body)),
        Node::Background(body) => format!("(& {})", shape(body)),
        Node::Test(words) => format!("(test {})", all(words, word)),
        Node::Arithmetic(expression) => format!("#{}", word(&expression)),
        Node::If { condition, then, otherwise } => {
            format!("(if {} {} {})", shape(condition), shape(then), shape(otherwise))
        }
        Node::While { condition, link, body } => format!("(while {} {link:?} {})", shape(condition), shape(body)),
        Node::For { name, items, body, .. } => {
            format!("(for {name} {} {})", items.map_or("@".into(), |items| all(items, word)), shape(body))
        }
        Node::Case { subject, arms } => format!(
            "(case {} {})",
            word(&subject),
            all(arms, |arm| format!(
                "{}:{}{}",
                all(arm.patterns, word),
                shape(&arm.body),
                if arm.falls_through { "&" } else { "" }
            ))
        ),
        Node::Function { name, body } => format!("(fn {name} {})", shape(body)),
        Node::Redirected { body, redirects } => format!("({}{})", shape(body), redirected(redirects)),
        Node::Omitted => unreachable!("only a slice leaves anything out"),
        Node::Broken { commands, .. } => format!("(broken {})", all(commands, shape)),
    }
}

fn parsed(text: &str) -> String {
    shape(&parse(&Bump::new(), text, 0, &mut Budget::default()).unwrap().tree)
}

#[test]
fn each_construct_has_its_tree() {
    let rows = [
        ("a b; c &\n\n# d\ne", "(; [a b] (& [c]) [e])"),
        ("a &&\n b | c |& d || ! e", "([a] And (| [b] ([c] n&1) [d]) Or (! [e]))"),
        ("time -p ! ! a; time; !", "(; [a] (; ) (! (; )))"),
        ("if [[ -n $a ]] then b; elif (c) then d; else e; fi", "(if (test -n $a) [b] (if (sub [c]) [d] [e]))"),
        ("until a; do { b; } done <f", "((while [a] Or [b]) <f)"),
        ("for x do a; done; for y\nin do 'b c'; { d; }", "(; (for x @ [a]) (for y do «b c» [d]))"),
        ("for ((i=0; i<3; i++)) do a; done", "(while #«i=0; i<3; i++» And [a])"),
        ("case $x in (a|esac) b;& @(c|d)) ;; *) e\nesac", "(case $x a esac:[b]& @(c|d):(; ) *:[e])"),
        ("f() (a); function g { b; } >o; function h()\n{ c; }", "(; (fn f (sub [a])) (fn g ([b] >o)) (fn h [c]))"),
        ("coproc w { a; }; coproc b c; coproc (d)", "(; (& [a]) (& [b c]) (& (sub [d])))"),
        ("a 2>e >>o &>b 2>&1 {fd}>l <<<x", "[a n>e >>o >b n&1 n>l <<x]"),
        ("a <<A && b <<-'B'\n$x\nA\n\t$y\n\tB\nc", "(; ([a <<$x«\n»] And [b <<«$y\n»]) [c])"),
        ("a $(case b in c) d;; esac) `e \\`f\\``", "[a $(case b c:[d]) $[e $[f]]]"),
        ("a $((1 + 2)) $((b) ) $[3] <(c)", "[a #«1 + 2» $(sub [b]) #3 <[c]]"),
        ("a[i + 1]=x b=(c\n'd') e ${f:-g h}", "[a[i + 1]=x b=(c «d») e $f:-g h]"),
        ("echo if done } {a,b} a#b", "[echo if done } {a,b} a#b]"),
        ("[[ $a =~ ^(#|b c)$ && (-f x) ]]", "(test $a =~ ^(#|b c)«$» && ( -f x ))"),
        ("[[ $a =~ ^b=(c|d)|( #e ]] )&&$f ]]", "(test $a =~ ^b=(c|d)|( #e ]] ) && $f)"),
        ("(( $(a '(' \")\") > 0 )); ((b \\)) )", "(; #« »$[a «(» «)»]« > 0 » (sub (sub [b «)»])))"),
        ("a=([b;c]=d [(1)]+=e [f]) g[h[1] & 2]=i", "[a=([b;c]=d [(1)]+=e [f]) g[h[1] & 2]=i]"),
        ("a ${b[c[1]]:-d} $[e[1] + 2]", "[a $b:-d #e[1] + 2]"),
        ("while\\\n a; do\\\n b; done\\\n; do\\\nc", "(; (while [a] And [b]) [doc])"),
    ];
    for (text, tree) in rows {
        assert_eq!(parsed(text), tree, "{text}");
    }
}

#[test]
fn a_heredoc_ends_where_bash_ends_it() {
    let texts = [
        "a <<$'E'\nx\nE\nb",
        "a <<$\"E\"\nx\nE\nb",
        "a <<$(c d)\nx\n$(c d)\nb",
        "a <<EF\nx\nE\\\nF\nb",
        "a <<E\nx\n\\\nE\nb",
        "a <<E\\\nF\nx\nEF\nb",
    ];
    for text in texts {
        assert_eq!(parsed(text), "(; [a <<«x\n»] [b])", "{text}");
    }
    assert_eq!(parsed("a <<E\\\nF\n$x\nEF"), "[a <<$x«\n»]");
    assert_eq!(parsed("a $(b <<E\nx\nE c )"), "[a $(; [b <<«x\n»] [c])]");
}

#[test]
fn an_escape_by_letter_is_the_character_of_that_number() {
    assert_eq!(parsed(r"a $'\a\b\v\f\e\E'"), parsed(r"a $'\x07\x08\x0b\x0c\x1b\x1b'"));
}

#[test]
fn the_cost_grows_as_the_text_does() {
    let cost = |text: String| {
        let mut budget = Budget::default();
        parse(&Bump::new(), &text, 0, &mut budget).unwrap();
        Budget::default().left() - budget.left()
    };
    for piece in ["a[1]=b;", "((a) );", "a $((b) );", "coproc a b;", "a <<E\nE\n", "! ", ")", "fi ", "`(` "] {
        let (short, long) = (cost(piece.repeat(500)), cost(piece.repeat(2000)));
        assert!(short >= 500 && long <= short * 5, "{piece}: {short}, then {long}");
    }
}

#[test]
fn what_bash_refuses_is_broken() {
    let texts = [
        "a &&",
        "| a",
        "a ;; b",
        "; a",
        "a & ; b",
        "{ }",
        "( )",
        "{ a }",
        "if a; then fi",
        "while a; b; done",
        "a )",
        "a (b)",
        "f() a",
        "case a in b c",
        "case a in b) c; d) e;; esac",
        "a 'b",
        "a $(b",
        "a ${b",
        "[[ a",
        "(a) b",
        "fi",
        "for; do a; done",
    ];
    for text in texts {
        assert!(parsed(text).starts_with("(broken"), "{text}: {}", parsed(text));
    }
}

#[test]
fn the_commands_around_an_error_are_kept() {
    assert_eq!(parsed("a $(b); fi; if c; then d ) e"), "(broken [a $[b]] [c] [d] [e])");
    assert_eq!(parsed("a \"`b (`\"; c"), "(; [a $(broken [b])] [c])");
    assert_eq!(parsed("a <<E\n$(b) `\nE\nc"), "(; [a <<$[b]« »$(broken )] [c])");
}
