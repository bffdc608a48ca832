use super::renames_in;
use crate::testing::{put, shared};

#[test]
fn new_code_stays_inside_the_tags() {
    let code = put("add_function", "", "function f()\n{\n}");
    shared("a.php").edits("<?php\na();\n?>\n<p>\n", code, "<?php\na();\n\nfunction f()\n{\n}\n?>\n<p>\n");
}

#[test]
fn a_heredoc_keeps_its_lines() {
    let code = put("set_body", "f", "a(<<<T\n b\n T);\nc();");
    shared("a.php").edits(
        "<?php\nfunction f() {}\n",
        code,
        "<?php\nfunction f() {\n    a(<<<T\n b\n T);\n    c();\n}\n",
    );
}

#[test]
fn a_rename_tells_variables_properties_and_methods_apart() {
    renames_in(
        "a.php",
        "f.$x",
        "<?php function f($§) { a(fn() => $§, function () use ($§) { \"$§\"; }, function () { $x; }, x()); }",
    );
    renames_in("a.php", "A.x#2", "<?php class A { public $x; function §(A $a) { $this->§($this->x); $a->§(); } }")
        .quietly();
    renames_in(
        "a.php",
        "A.__construct.x",
        "<?php class A { function __construct(public $§) { $§; } function f($x) { $this->§; } }",
    );
}
