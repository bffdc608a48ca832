import { casesOf } from "./marked.mjs";

const { edits } = casesOf("a.php");

edits(
  ["add_import", "", "App\\Models", { newCode: "User" }],
  "<?php\n\nnamespace App;\n«→\nuse App\\Models\\User;\n»\nclass A {}",
);
edits(["remove_import", "", "App\\B"], "<?php\nuse App\\{A«, B as C→»};");
edits(["add_decorator", "A::f", "Test"], "<?php\nclass A\n{\n«→    #[Test]\n»    function f() {}\n}");
edits(["replace", "f", "function f($a) {}"], "<?php\n#[A, B(1)]\nfunction f(«→$a») {}");
