use text::ErrorCode::{Conflict, InvalidInput, SymbolNotFound};

use super::{edits, refuses};
use crate::testing::{json, on};

const GROUP: &str = "import (\n\t\"fmt\"\n\t\"os\"\n\n\t\"a.io/x\"\n)\n";

#[test]
fn an_import_takes_its_place_in_the_group() {
    edits(GROUP, on("add_import", "", "net/url"), &GROUP.replace("\"os", "\"net/url\"\n\t\"os")).quietly();
    edits(GROUP, on("add_import", "", "\"time\""), &GROUP.replace("os\"", "os\"\n\t\"time\""));
    edits(GROUP, on("add_import", "y", "b.io/x"), &GROUP.replace("x\"", "x\"\n\ty \"b.io/x\""));
    edits(GROUP, on("add_import", "", "os"), GROUP);
    edits("import (\n\t\"os\"\n)\n", on("add_import", "", "a.io/x"), "import (\n\t\"os\"\n\n\t\"a.io/x\"\n)\n");
}

#[test]
fn a_first_and_a_second_import() {
    edits("var a = 1\n", on("add_import", "", "os"), "import \"os\"\n\nvar a = 1\n");
    edits("import \"os\"\n", on("add_import", "", "fmt"), "import (\n\t\"fmt\"\n\t\"os\"\n)\n");
    edits("import ()\n", on("add_import", "", "os"), "import ()\nimport \"os\"\n");
    edits("// int n;\nimport \"C\"\n", on("add_import", "", "os"), "// int n;\nimport \"C\"\nimport \"os\"\n");
}

#[test]
fn an_import_must_be_a_path_with_a_free_name() {
    refuses(GROUP, on("add_import", "", "b.io/x/v2"), Conflict);
    refuses(GROUP, on("add_import", "", "a\"; var b = \"c"), InvalidInput);
    refuses(GROUP, json!({ "action": "add_import", "value": "io", "newCode": "Reader" }), InvalidInput);
}

#[test]
fn remove_import_takes_an_empty_group_with_it() {
    edits(GROUP, on("remove_import", "", "a.io/x"), "import (\n\t\"fmt\"\n\t\"os\"\n)\n").quietly();
    edits("import (\n\t\"os\"\n)\n\nvar a = os.Args\n", on("remove_import", "", "os"), "var a = os.Args\n");
    edits("import \"os\"\n\nvar a = 1\n", on("remove_import", "", "os"), "var a = 1\n");
    refuses(GROUP, on("remove_import", "", "io"), SymbolNotFound);
}
