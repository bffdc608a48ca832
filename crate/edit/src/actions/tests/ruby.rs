use text::ErrorCode::{Conflict, SyntaxError};

use super::renames_in;
use crate::testing::{at, named, on, put, shared};

#[track_caller]
fn edits(before: &str, operation: serde_json::Value, after: &str) {
    shared("a.rb").edits(before, operation, after);
}

#[test]
fn a_body_ends_at_its_keyword() {
    edits(
        "def f # why\nend\n",
        put("set_body", "f", "a do |b|\n    c\nend"),
        "def f # why\n  a do |b|\n    c\n  end\nend\n",
    );
    edits("def f; 1; end\n", put("set_body", "f", "2"), "def f; 2; end\n");
    edits("def f; 1; end\n", put("add_statement", "f", "2"), "def f\n  1\n  2\nend\n");
    shared("a.rb").refuses("def f\nend\n", put("set_body", "f", "a\nend\ndef g"), SyntaxError);
}

#[test]
fn clauses_stand_level_with_the_header() {
    let rescued = "def f\n  a\nrescue E\n  b\nend\n";
    for code in ["a\nrescue E\n  b", "  a\nrescue E\n  b", "a\nrescue E\nb"] {
        edits("def f\nend\n", put("set_body", "f", code), rescued);
    }
    edits(rescued, put("add_statement", "f", "c"), "def f\n  a\n  c\nrescue E\n  b\nend\n");
}

#[test]
fn a_heredoc_goes_with_its_statement() {
    let text = "def f\n  a <<T\n b\nT\nend\n";
    edits("def f\nend\n", put("set_body", "f", "a <<T\n b\nT"), text);
    edits(text, put("add_statement", "f", "c"), "def f\n  a <<T\n b\nT\n  c\nend\n");
    edits(text, at(0, named("remove_statement", "f")), "def f\nend\n");
    edits("A = <<T\n b\nT\nB = 1\n", named("remove", "A"), "B = 1\n");
    shared("a.rb").refuses("def f\nend\n", put("set_body", "f", "a <<T\nb"), SyntaxError);
}

#[test]
fn a_new_method_is_public() {
    let class = |more: &str| format!("class A\n  def f\n  end\n\n{more}  private\n\n  def g\n  end\nend\n");
    edits(&class(""), put("add_method", "A", "def h\nend"), &class("  def h\n  end\n\n"));
    edits("class A\n  attr_reader :a\n  B = 1\nend\n", named("remove", "A.a"), "class A\n  B = 1\nend\n");
}

#[test]
fn parameters_keep_their_order() {
    edits("def f\nend\n", on("add_parameter", "f", "a"), "def f(a)\nend\n");
    edits("def f(a)\nend\n", on("remove_parameter", "f", "a"), "def f\nend\n");
    edits("def f(a: 1, &b)\nend\n", on("add_parameter", "f", "c"), "def f(c, a: 1, &b)\nend\n");
    edits("def f(a: 1, &b)\nend\n", on("add_parameter", "f", "c:"), "def f(a: 1, c:, &b)\nend\n");
}

#[test]
fn new_code_stays_above_the_data() {
    edits("A = 1\n__END__\nb\n", put("add_function", "", "def f\nend"), "A = 1\n\ndef f\nend\n__END__\nb\n");
}

#[test]
fn a_rename_tells_variables_from_methods() {
    renames_in("a.rb", "A.x", "class A\n  def §; end\n  def f(x) = x + self.§\n  def g = §\n  private :§\nend\n")
        .quietly();
    renames_in("a.rb", "A.x", "class A\n  attr_reader :§\n  def f(x) = @§ = x\nend\n");
    renames_in("a.rb", "f.x", "def f(§)\n  a { § += 1 }\n  b { |x| x }\n  \"#{§}\"\nend\n");
    renames_in("a.rb", "A.x", "class A\n  def §; end\nend\nclass B < A\n  def §; end\nend\nc.x\n").warns("a.rb:7");
    shared("a.rb").refuses("def x; end\ndef f(y) = x\n", on("rename", "x", "y"), Conflict);
}
