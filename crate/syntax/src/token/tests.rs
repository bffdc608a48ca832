use expect_test::{Expect, expect};

use super::*;
use crate::ParsedFile;
use crate::language::require;

/// Literals stand in «», and comments in ‹›.
fn show(text: &str, tokens: impl Iterator<Item = Token>) -> String {
    let show = |token: Token| match (token.kind, token.text(text)) {
        (TokenKind::Literal, source) => format!("«{source}»"),
        (TokenKind::Comment, source) => format!("‹{source}›"),
        (_, source) => source.to_owned(),
    };
    tokens.map(show).collect::<Vec<_>>().join(" ")
}

fn check_file(path: &str, text: &str, expected: Expect) {
    let file = ParsedFile::of(path, text);
    expected.assert_eq(&show(text, file.tokens(&(0..text.len()))));
}

#[test]
fn jsx_text_is_plain_words() {
    let text = "x = <p a=\"b\n c\">src/*.ts it's `a // b (</p>; y = `*/`";
    check_file(
        "a.tsx",
        text,
        expect![[r#"
        x = < p a = «"b
         c"» > src / * . ts it ' s ` a / / b ( </ p > ; y = «`*/`»"#]],
    );
    assert!(is_balanced(ParsedFile::of("a.jsx", text).tokens(&(0..text.len()))));
    assert_eq!(
        show(text, crate::javascript::tokens(text)),
        show(text, ParsedFile::of("a.tsx", text).tokens(&(0..text.len())))
    );
}

#[test]
fn regexes_and_nested_templates() {
    check_file(
        "a.ts",
        "if (a) /[`/]/g.test(b / c / d) // e\nf(`g${`h${{ i }}`}j${k}`)",
        expect!["if ( a ) «/[`/]/g» . test ( b / c / d ) ‹// e› f ( «`g${» «`h${» { i } «}`» «}j${» k «}`» )"],
    );
}

#[test]
fn what_a_mask_hides_has_its_tokens() {
    check_file(
        "a.ts",
        "let a: import('b').C = tag<D /* e */>`f`",
        expect!["let a : import ( «'b'» ) . C = tag < D ‹/* e */› > «`f`»"],
    );
    check_file(
        "a.py",
        "x = *(a), r'\\'' f'{b!r:>{c}}'\nif y + : # z\n    print >> f, 1\n",
        expect![[r#"x = * ( a ) , «r'\''» «f'{b!r:>{c}}'» if y + : ‹# z› print >> f , 1"#]],
    );
}

#[test]
fn a_span_gives_the_tokens_that_overlap_it() {
    let text = "a(); f(`b${c}d`, [e]); g()";
    let tokens: Vec<Token> = ParsedFile::of("a.ts", text).tokens(&(13..20)).collect();
    expect!["«}d`» , [ e ]"].assert_eq(&show(text, tokens.iter().cloned()));
    assert_eq!(tokens.iter().map(|token| token.depth).collect::<Vec<_>>(), [0, 0, 0, 1, 0]);
}

#[test]
fn loose_pieces_are_read_in_a_frame_or_with_recovery() -> text::Result<()> {
    let pieces = [
        ("a.ts", "private a = /`/; b(): void {}"),
        ("a.ts", "a?: `b${C}`, ...d: E<F<G>>"),
        ("a.js", "get a() { return '}' }, b: 1,"),
        ("a.ts", "} else { a(`b\nc`"),
        ("a.go", "A string `json:\"a\"` // b"),
        ("a.py", "    a = '''b\n'''\n  f'{c\nd)"),
    ];
    let shown = pieces.iter().map(|&(path, code)| Ok(show(code, require(path)?.tokens(code)) + "\n"));
    expect![[r#"
        private a = «/`/» ; b ( ) : void { }
        a ? : «`b${» C «}`» , ... d : E < F < G > >
        get a ( ) { return «'}'» } , b : 1 ,
        } else { a ( «`b
        c`»
        A string «`json:"a"`» ‹// b›
        a = «'''b
        '''» «f'{c» d )
    "#]]
    .assert_eq(&shown.collect::<text::Result<String>>()?);
    Ok(())
}
