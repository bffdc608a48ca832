//! What the real programs printed for one small project. A recording is the command, its exit code and its streams.

use super::*;

macro_rules! recorded {
    ($name:literal) => {
        replay(include_str!(concat!("recorded/", $name, ".txt")))
    };
}

fn replay(recording: &str) -> Observed {
    let (command, exit, streams) = recording.splitn(3, '\n').collect_tuple().unwrap_or_default();
    let (stdout, stderr) = streams.split_once("--- stderr\n").unwrap_or_default();
    let exit_code = exit.strip_prefix("exit ").and_then(|code| code.parse().ok());
    let (command, stdout, stderr) = (command.to_owned(), stdout.to_owned(), stderr.to_owned());
    observe(&ObserveRequest { command, stdout, stderr, status: CommandStatus::Exited, exit_code })
}

/// `counts` are passed, failed and skipped.
#[track_caller]
fn shows(observed: Observed, kind: ObservationKind, counts: Option<[u32; 3]>, failures: &[&str]) {
    let counted = observed.tests.map(|tests| [tests.passed, tests.failed, tests.skipped]);
    assert_eq!((observed.kind, counted, listed(&observed).join("\n")), (kind, counts, failures.join("\n")));
}

const FAILED: Option<[u32; 3]> = Some([1, 2, 1]);
const PASSED: Option<[u32; 3]> = Some([1, 0, 0]);
const EMPTY: Option<[u32; 3]> = Some([0, 0, 0]);

#[test]
fn nextest() {
    let failures =
        ["totals: no items @ src/lib.rs:9", "adds: assertion `left == right` failed left: 2 right: 3 @ src/lib.rs:7"];
    shows(recorded!("nextest-failed"), TestsFailed, FAILED, &failures);
    shows(recorded!("nextest-passed"), Passed, Some([1, 0, 3]), &[]);
    shows(recorded!("nextest-none"), NoTests, Some([0, 0, 4]), &[]);
}

const NO_SYMBOL: &str = "cannot find symbol variable items @ /project/src/main/java/shop/Cart.java:3";

#[test]
fn maven() {
    let failures = [
        "totals(shop.CartTest): java.lang.IllegalStateException: no items @ shop/CartTest.java:5",
        "adds(shop.CartTest): java.lang.AssertionError: expected:<3> but was:<2> @ shop/CartTest.java:4",
    ];
    shows(recorded!("maven-failed"), TestsFailed, FAILED, &failures);
    shows(recorded!("maven-passed"), Passed, PASSED, &[]);
    shows(recorded!("maven-uncompiled"), BuildFailed, None, &[NO_SYMBOL]);
}

#[test]
fn gradle() {
    let failures = [
        "CartTest > totals: java.lang.IllegalStateException at CartTest.java:5 @ CartTest.java:5",
        "CartTest > adds: java.lang.AssertionError at CartTest.java:4 @ CartTest.java:4",
    ];
    shows(recorded!("gradle-failed"), TestsFailed, FAILED, &failures);
    shows(recorded!("gradle-passed"), Passed, None, &[]);
    shows(recorded!("gradle-uncompiled"), BuildFailed, None, &[NO_SYMBOL]);
}

#[test]
fn rspec() {
    let failures = [
        "Cart adds: expected: 3 got: 2 (compared using ==) @ spec/cart_spec.rb:3",
        "Cart totals: ArgumentError: no items @ lib/cart.rb:3",
    ];
    shows(recorded!("rspec-failed"), TestsFailed, FAILED, &failures);
    shows(recorded!("rspec-passed"), Passed, PASSED, &[]);
    shows(recorded!("rspec-none"), NoTests, EMPTY, &[]);
    let unloaded = "while loading ./other/a_spec.rb: LoadError: cannot load such file -- left_out @ other/a_spec.rb:1";
    shows(recorded!("rspec-unloaded"), MissingDependency, EMPTY, &[unloaded]);
}

#[test]
fn minitest() {
    let failures = [
        "CartTest#test_totals: ArgumentError: no items @ /project/lib/cart.rb:3",
        "CartTest#test_adds: Expected: 3 Actual: 2 @ test/cart_test.rb:4",
    ];
    shows(recorded!("minitest-failed"), TestsFailed, FAILED, &failures);
    shows(recorded!("minitest-passed"), Passed, PASSED, &[]);
}

#[test]
fn phpunit() {
    let totals = "CartTest::testTotals: RuntimeException: no items @ /project/src/Cart.php:3";
    let adds = "CartTest::testAdds: Failed asserting that 2 is identical to 3. @ /project/tests/CartTest.php:4";
    shows(recorded!("phpunit-failed"), TestsFailed, FAILED, &[totals, adds]);
    shows(recorded!("phpunit-passed"), Passed, PASSED, &[]);
    shows(recorded!("phpunit-skipped"), Passed, Some([1, 0, 1]), &[]);
    shows(recorded!("phpunit-none"), NoTests, EMPTY, &[]);
    let failures = [
        "testAdds: CartTest::testAdds Failed asserting that 2 is identical to 3. @ /project/tests/CartTest.php:4",
        "testTotals: CartTest::testTotals RuntimeException: no items @ /project/src/Cart.php:3",
    ];
    shows(recorded!("junit-phpunit"), TestsFailed, FAILED, &failures);
}

#[test]
fn compilers_and_type_checkers() {
    for (observed, error) in [
        (recorded!("clang-failed"), "use of undeclared identifier 'items' @ cart.c:3"),
        (
            recorded!("dotnet-uncompiled"),
            "CS0103: The name 'items' does not exist in the current context @ /project/Cart.cs:2",
        ),
        (
            recorded!("mypy-failed"),
            r#"Incompatible return value type (got "str", expected "int") [return-value] @ cart.py:3"#,
        ),
        (
            recorded!("pyright-failed"),
            r#"Type "Literal['1']" is not assignable to return type "int" @ /project/cart.py:3"#,
        ),
    ] {
        shows(observed, BuildFailed, None, &[error]);
    }
    shows(recorded!("mypy-passed"), Passed, None, &[]);
    shows(recorded!("pyright-passed"), Passed, None, &[]);
}

#[test]
fn ruff() {
    let errors =
        ["I001 Import block is un-sorted or un-formatted @ cart.py:1", "F401 `os` imported but unused @ cart.py:1"];
    shows(recorded!("ruff-failed"), LintFailed, None, &errors);
    shows(recorded!("ruff-concise"), LintFailed, None, &errors);
    shows(recorded!("ruff-passed"), Passed, None, &[]);
    assert_eq!(recorded!("ruff-syntax").failures.len(), 3);
}
