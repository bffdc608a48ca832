// Model-written tasks, each with the shortest fair script for Symgraft and for grep, sed and a string edit.
//
// A script knows only the task's words and what its earlier calls showed. It changes no text that it has not seen,
// unless the tool finds the places by meaning or reports them. One shell call may hold several commands. A string is a
// shell call, and `edit` replaces text that is unique in its file. `check` is a shell command that fails beforehand.
const edit = (path, old, text) => ({ path, old, new: text });
const ast = (input) => ["ast_edit", input];
const read = (name) => ["read_code", { name }];
const structural = (pattern, replacement) => ["replace_all", { pattern, replacement, structural: true }];

const bundles = (entries) => `esbuild --bundle --log-level=error --outdir="$SCRATCH" ${entries}`;
const RXJS = bundles("src/index.ts src/testing/index.ts");
const counts = (pattern, count, where = "src") => `test $(grep -rE '${pattern}' ${where} | wc -l) = ${count}`;
const all = (...commands) => commands.join(" && ");
const inPython = (code) => `"$PYTHON" -B -c "import networkx as nx; ${code}"`;

const BUG_FIXES = [
  {
    task: "In express, `res.location` must turn its URL into a string first",
    package: "express",
    symgraft: [
      read("res.location"),
      ast({ action: "replace_in_body", name: "res.location", value: "l(url)", newCode: "l(String(url))" }),
    ],
    plain: [
      "grep -rn -A20 '^res.location' lib",
      edit("lib/response.js", "encodeUrl(url));\n};", "encodeUrl(String(url)));\n};"),
    ],
    check: all("node --check lib/response.js", counts("Location., encodeUrl\\(String\\(url\\)\\)", 1, "lib")),
  },
  {
    task: "In rxjs, `arrRemove` must remove the last occurrence",
    package: "rxjs",
    symgraft: [
      read("arrRemove"),
      ast({ action: "replace_in_body", name: "arrRemove", value: "indexOf", newCode: "lastIndexOf" }),
    ],
    plain: ["grep -rn -A20 'function arrRemove' src", edit("src/internal/util/arrRemove.ts", "indexOf", "lastIndexOf")],
    check: all(RXJS, "grep -q 'arr.lastIndexOf(item)' src/internal/util/arrRemove.ts"),
  },
  {
    task: "In networkx/utils, `pairwise` must take any true value for `cyclic`",
    package: "networkx",
    symgraft: [
      read("networkx/utils:pairwise"),
      ast({ action: "replace_in_body", name: "networkx/utils:pairwise", value: " is True", newCode: "" }),
    ],
    plain: ["grep -rn -A20 'def pairwise' networkx/utils", edit("networkx/utils/misc.py", "cyclic is True", "cyclic")],
    check: inPython("assert len(list(nx.utils.pairwise([1, 2], 1))) == 2"),
  },
  {
    task: "In hiredis, `sdsclear` must return at once for NULL",
    package: "hiredis",
    symgraft: [ast({ action: "insert_statement", name: "sdsclear", newCode: "if (s == NULL) return;" })],
    plain: [
      "grep -rn -A1 'void sdsclear' .",
      edit("deps/hiredis/sds.c", "sdsclear(sds s) {", "sdsclear(sds s) {\n    if (s == NULL) return;"),
    ],
    check: all(
      "cc -w -fsyntax-only deps/hiredis/sds.c",
      "grep -A1 'void sdsclear' deps/hiredis/sds.c | grep -q 's == NULL'",
    ),
  },
  {
    task: "In Go's container/list, `List.Len` must give 0 for a nil list",
    package: "container",
    symgraft: [
      read("List.Len"),
      ast({ action: "insert_statement", name: "List.Len", newCode: "if l == nil {\n\treturn 0\n}" }),
    ],
    plain: [
      "grep -rn -A20 'List) Len(' .",
      edit("list/list.go", "{ return l.len }", "{\n\tif l == nil {\n\t\treturn 0\n\t}\n\treturn l.len\n}"),
    ],
    check: all('test -z "$(gofmt -l list)"', "grep -A1 'List) Len(' list/list.go | grep -q 'l == nil'"),
  },
  {
    task: "In WordPress's block parser, `freeform` must trim its argument first",
    package: "blocks",
    symgraft: [
      read("freeform"),
      ast({ action: "insert_statement", name: "freeform", newCode: "$innerHTML = trim( $innerHTML );" }),
    ],
    plain: [
      "grep -rn -A20 'function freeform' .",
      edit("parser.php", "freeform( $innerHTML ) {", "freeform( $innerHTML ) {\n\t\t$innerHTML = trim( $innerHTML );"),
    ],
    check: "grep -A1 'function freeform' parser.php | grep -qP '^\\t\\t.innerHTML = trim'",
  },
];

const NEW_CODE = [
  {
    task: "In Capacitor, give `JSArray` a method `isEmpty`",
    package: "capacitor",
    symgraft: [
      ast({
        action: "add_method",
        name: "JSArray",
        newCode: "public boolean isEmpty() {\n    return length() == 0;\n}",
      }),
    ],
    plain: [
      "grep -rn -A3 'class JSArray' .",
      edit(
        "src/main/java/com/getcapacitor/JSArray.java",
        "JSONArray {",
        "JSONArray {\n\n    public boolean isEmpty() {\n        return length() == 0;\n    }",
      ),
    ],
    check:
      "grep -A1 '^    public boolean isEmpty' src/main/java/com/getcapacitor/JSArray.java | grep -q '^        return length'",
  },
  {
    task: "In anyhow, mark `Error::root_cause` as `#[must_use]`",
    package: "anyhow",
    symgraft: [ast({ action: "add_decorator", name: "Error::root_cause", value: "must_use" })],
    plain: [
      "grep -rn 'fn root_cause' src",
      edit("src/error.rs", "pub fn root_cause", "#[must_use]\n    pub fn root_cause"),
    ],
    check: "grep -B3 'fn root_cause' src/error.rs | grep -q '^    #.must_use.$'",
  },
];

const renamed = (old, name, where) => `grep -rlw ${old} ${where} | xargs sed -i 's/\\b${old}\\b/${name}/g'`;

const RENAMES = [
  {
    task: "In rxjs, rename `popScheduler` to `takeScheduler`",
    package: "rxjs",
    symgraft: [ast({ action: "rename_global", name: "popScheduler", value: "takeScheduler" })],
    plain: ["grep -rwE 'popScheduler|takeScheduler' src", renamed("popScheduler", "takeScheduler", "src")],
    check: all(RXJS, counts("popScheduler", 0), counts("takeScheduler", 19)),
  },
  {
    task: "In NetworkX, rename `check_create_using` to `checked_graph`",
    package: "networkx",
    symgraft: [ast({ action: "rename_global", name: "check_create_using", value: "checked_graph" })],
    plain: ["grep -rwE 'check_create_using|checked_graph' .", renamed("check_create_using", "checked_graph", ".")],
    check: all(
      inPython("nx.gnp_random_graph(3, 1); nx.utils.misc.checked_graph"),
      counts("check_create_using\\(", 0, "."),
    ),
  },
  {
    task: "In Go's container/list, rename `lazyInit` to `ensureInit`",
    package: "container",
    symgraft: [["replace_all", { pattern: "\\blazyInit\\b", replacement: "ensureInit" }]],
    plain: ["grep -rw lazyInit .", "sed -i 's/lazyInit/ensureInit/' list/list.go"],
    check: all(counts("lazyInit", 0, "."), counts("ensureInit", 6, ".")),
  },
];

const MIGRATIONS = [
  {
    task: "In zod, use `Object.hasOwn` for `Object.prototype.hasOwnProperty.call`",
    package: "zod",
    symgraft: [["replace_all", { pattern: "prototype.hasOwnProperty.call(", replacement: "hasOwn(", literal: true }]],
    plain: [
      "grep -r 'hasOwnProperty.call' src",
      "grep -rl hasOwnProperty.call src | xargs sed -i 's/prototype.hasOwnProperty.call(/hasOwn(/g'",
    ],
    check: all(bundles("src/index.ts"), counts("hasOwnProperty\\.call\\(", 0)),
  },
  {
    task: "In three.js, use `includes` where `indexOf` is compared with `!== - 1`",
    package: "three",
    symgraft: [structural("$A.indexOf($B) !== -1", "$A.includes( $B )")],
    plain: [
      "grep -rE 'indexOf.*!== ?- ?1' src",
      "grep -rl indexOf src | xargs sed -i -E 's/indexOf(\\([^()]*\\)) !== - 1/includes\\1/'",
    ],
    check: all(
      bundles("src/Three.js"),
      counts("indexOf\\(.*\\) !== - 1", 0, "src/core src/animation src/renderers"),
      counts("glVersion.includes", 2),
    ),
  },
];

const SIGNATURES = [
  {
    task: "In rxjs, swap the two parameters of `arrRemove`",
    package: "rxjs",
    symgraft: [
      ["search_text", { pattern: "function arrRemove" }],
      ast({ action: "change_signature", name: "arrRemove", newCode: "item: T, arr: T[] | undefined | null" }),
    ],
    plain: [
      "grep -rE 'arrRemove[(<]' src",
      "grep -rl arrRemove src | xargs sed -i -E 's/arrRemove\\(([^,]+), ([^)]+)\\)/arrRemove(\\2, \\1)/; s/(arrRemove<T>)\\((.*), (item: T)\\)/\\1(\\3, \\2)/'",
    ],
    check: all(RXJS, counts("arrRemove<T>\\(item: T, arr", 1), counts("arrRemove\\(subscriber, observers\\)", 1)),
  },
  {
    task: "In redux, give `warning` a first parameter `source`, for which its callers pass 'combineReducers'",
    package: "redux",
    symgraft: [
      ["search_text", { pattern: "function warning" }],
      ast({
        action: "change_signature",
        name: "warning",
        newCode: "source: string, message: string",
        value: "source: 'combineReducers'",
      }),
    ],
    plain: [
      "grep -r 'warning(' src",
      "sed -i \"s/ warning(/&'combineReducers', /\" src/combineReducers.ts && sed -i 's/warning(/&source: string, /' src/utils/warning.ts",
    ],
    check: all(
      bundles("src/index.ts"),
      counts("warning\\(.combineReducers., ", 2),
      counts("warning\\(source: string, m", 1),
    ),
  },
  {
    task: "In NetworkX, give `make_list_of_ints` a last parameter `strict=False`",
    package: "networkx",
    symgraft: [ast({ action: "add_parameter", name: "make_list_of_ints", value: "strict=False" })],
    plain: [
      "grep -r 'def make_list_of_ints' .",
      edit("networkx/utils/misc.py", "_ints(sequence):", "_ints(sequence, strict=False):"),
    ],
    check: inPython("nx.utils.make_list_of_ints([1], strict=True)"),
  },
];

const MOVES = [
  {
    task: "In rxjs, move src/internal/util/executeSchedule.ts to src/internal/scheduler",
    package: "rxjs",
    symgraft: [
      ast({ action: "move_file", path: "src/internal/util/executeSchedule.ts", value: "src/internal/scheduler/" }),
    ],
    plain: [
      "grep -r '/executeSchedule' src; grep from src/internal/util/executeSchedule.ts",
      "mv src/internal/util/executeSchedule.ts src/internal/scheduler && grep -rl util/executeSchedule src | xargs sed -i 's#util/executeSchedule#scheduler/executeSchedule#'",
    ],
    check: all(RXJS, "test -f src/internal/scheduler/executeSchedule.ts", counts("util/executeSchedule", 0)),
  },
  {
    task: "In rxjs, move `popNumber` to a new file, src/internal/util/numbers.ts",
    package: "rxjs",
    symgraft: [ast({ action: "move", name: "popNumber", value: "src/internal/util/numbers.ts" })],
    plain: [
      "grep -rnw popNumber src",
      "cat -n src/internal/util/args.ts",
      "cd src/internal && { printf \"import { last } from './args';\\n\\n\"; sed -n 17,19p util/args.ts; } > util/numbers.ts && sed -i '16,19d; s/^function last/export &/' util/args.ts && sed -i \"s#^import { popNumber, #import { popNumber } from '../util/numbers';\\nimport { #\" operators/merge.ts observable/merge.ts",
    ],
    check: all(
      RXJS,
      "grep -q 'function popNumber' src/internal/util/numbers.ts",
      counts("util/numbers", 2),
      counts("function popNumber", 1),
    ),
  },
  {
    task: "In NetworkX, rename the module networkx/utils/mapped_queue.py to queues.py",
    package: "networkx",
    symgraft: [ast({ action: "move_file", path: "networkx/utils/mapped_queue.py", value: "networkx/utils/queues.py" })],
    plain: [
      "grep -rw mapped_queue .",
      "mv networkx/utils/mapped_queue.py networkx/utils/queues.py && grep -rl utils.mapped_queue . | xargs sed -i 's/utils\\.mapped_queue/utils.queues/'",
    ],
    check: all(inPython("import networkx.utils.queues"), counts("utils\\.mapped_queue", 0, ".")),
  },
];

const CONFIGURATION = [
  {
    task: "In express's package.json, set `engines.node` to `>= 20`",
    package: "express",
    symgraft: [ast({ path: "package.json", action: "set_value", name: "engines.node", value: '">= 20"' })],
    plain: ["grep -A2 '\"engines' package.json", edit("package.json", ">= 18", ">= 20")],
    check: 'node -e \'process.exit(+(require("./package.json").engines.node !== ">= 20"))\'',
  },
  {
    task: "In hiredis's .travis.yml, remove the `addons` section",
    package: "hiredis",
    symgraft: [ast({ path: ".travis.yml", action: "remove", name: "addons" })],
    plain: ["grep -n -A20 ^addons .travis.yml", "sed -i 5,10d .travis.yml"],
    check: all("! grep -qE 'addons|apt:|- g' .travis.yml", counts("CXX=|^before_install", 2, ".travis.yml")),
  },
];

export const TASKS = [...BUG_FIXES, ...NEW_CODE, ...RENAMES, ...MIGRATIONS, ...SIGNATURES, ...MOVES, ...CONFIGURATION];
