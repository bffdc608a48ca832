import { casesOf } from "./marked.mjs";

const { edits, refuses, renames } = casesOf("A.cs");
const inClass = (members) => `class A\n{\n${members}\n}`;

edits(["set_body", "N.M.A.F", "B();"], "namespace N.M;\n\nclass A { void F() { «A→B»(); } }");
edits(["add_method", "A", "void F() { }"], "namespace N;\n\nclass A\n{\n    A() { }\n«→\n    void F() { }\n»}");
edits(["set_body", "A.F", "return 2;"], inClass("    int F()« => 1;→\n    {\n        return 2;\n    }»"));
edits(["set_body", "A.P", "return 2;"], inClass("    int P => «1→2»;"));
edits(
  ["set_body", "A.P", "F();\nreturn 2;"],
  inClass(
    "    int P« => 1;→\n    {\n        get\n        {\n            F();\n            return 2;\n        }\n    }»",
  ),
);
edits(["set_body", "A.P.set", "b = value;"], inClass("    int P { get => a; set { «a→b» = value; } }"));
edits(
  ["add_statement", "A.F", "B();"],
  inClass("    async Task F()« => await A();→\n    {\n        await A();\n        B();\n    }»"),
);
edits(
  ["set_body", "A.F", 'G(@"a\n b", $"""\n  {c}\n  """);'],
  inClass('    void F()\n    {«→\n        G(@"a\n b", $"""\n  {c}\n  """);»\n    }'),
);
edits(
  ["remove", "A.F"],
  inClass("    #region R\n«    /// <summary>Docs.</summary>\n    [B]\n    void F() { }\n→»    #endregion"),
);
edits(["add_member", "E", "C = 4"], "enum E\n{\n    A,\n    B«→,\n    C = 4»\n}");
edits(["add_method", "R", "int F() => 1;"], `${inClass("    int a;")}\n\nrecord R(int A)«;→\n{\n    int F() => 1;\n}»`);
edits(["add_class", "", "class B\n{\n}"], "namespace N\n{\n    class A { }\n«→\n    class B\n    {\n    }\n»}");
refuses(["add_class", "", "class A { }"], "namespace N;\nclass A { }", "conflict");
edits(["add_parameter", "A.F", "int b"], inClass("    void F(int a, «→int b, »params int[] c) { }"));
edits(["add_parameter", "A.F", "int b"], inClass("    void F(«→int b, »int a = 1) { }"));
edits(["remove_parameter", "A.F", "c"], inClass("    void F(int a«, params int[] c→») { }"));
edits(["set_return_type", "A.F", "Task<int>"], inClass("    public «void→Task<int>» F<T>() { }"));
edits(["add_decorator", "A.P", "[Key]"], inClass("«→    [Key]\n»    int P { get; }"));
edits(["remove_decorator", "A", "C"], "[B«, C(1, 2)→»]\nclass A { }");
edits(["add_jsdoc", "A", "<summary>Docs.</summary>"], "«→/// <summary>Docs.</summary>\n»[B]\nclass A { }");
edits(
  ["add_import", "", "System.Linq", { newCode: "Enumerable" }],
  "namespace N\n{\n    using System;\n«→    using System.Linq;\n»}",
);
edits(["add_import", "", "System"], "«→using System;\n\n»namespace N;");
edits(["remove_import", "", "System"], "«using System;\n→»using System.Linq;");

renames(
  "A.x",
  'class A { int § { get; } void F(A a) { G(§, this.§, a?.§, new A { § = 1 }, $"{§} x", nameof(§)); } }',
  "in strings",
);
renames("A.F.x", "class A { int x; void F(int §) { this.x = §; } void G() { F(§: x); } }");
edits(["rename", "A.Gear", "B"], "enum Gear { }\nclass A { Gear «Gear→B» { get; } Gear F() => «Gear→B»; }");
edits(["rename", "A", "B"], "namespace N;\nclass «A→B» { «A→B»() { } static List<«A→B»> F() => new «A→B»(); }");
