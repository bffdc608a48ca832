// list_checks, on the disk and in memory.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";
import { project } from "./support.mjs";

const scripts = (entries, more) => JSON.stringify({ scripts: entries, ...more }, null, "\t");

/** Each check as one line. Both hosts must agree. */
async function listed(t, files, input = {}) {
  const results = [];
  for (const open of [onDisk, inMemory]) {
    const { ws } = await open(t, files, { commands: false, readOnly: true });
    results.push(assertOk(await ws.call("list_checks", input)));
  }
  assert.deepEqual(results[0], results[1]);
  return results[0].checks.map(({ kind, command, cwd, source }) => `${kind}: ${command} @ ${cwd} < ${source}`);
}

const SCRIPTS = {
  pretest: "tsc",
  test: "vitest run",
  "test:watch": "vitest",
  "test:unit": "jest --watchAll=false",
  "test:types": "tsd",
  "type-check": "tsc --noEmit",
  lint: "eslint .",
  "lint:fix": "eslint .",
  format: "prettier --write .",
  "format:check": "prettier --check .",
  "build:types": "tsc",
  verify: "npx tsc -p . --noEmit",
  dev: "vite",
  deploy: "vite build && upload",
  "test; echo a": "jest",
};

test("package.json gives its checks, and nothing that watches, fixes or deploys", async (t) => {
  assert.deepEqual(
    (await listed(t, { "package.json": scripts(SCRIPTS) })).map((line) => line.replace(" @ . < package.json", "")),
    [
      "test: npm test",
      "test: npm run test:unit",
      "typecheck: npm run test:types",
      "typecheck: npm run type-check",
      "typecheck: npm run verify",
      "lint: npm run lint",
      "lint: npm run format:check",
      "build: npm run build:types",
    ],
  );
  assert.deepEqual(
    await listed(t, { "package.json": scripts({ test: 'echo "Error: no test specified" && exit 1' }) }),
    [],
  );
});

test("the lockfile shows the package manager", async (t) => {
  for (const [files, more, command] of [
    [{ "pnpm-lock.yaml": "" }, {}, "pnpm test"],
    [{ "yarn.lock": "" }, {}, "yarn test"],
    [{ "bun.lockb": "\0" }, {}, "bun run test"],
    [{}, { packageManager: "pnpm@9.0.0" }, "pnpm test"],
    [{ "yarn.lock": "", "package-lock.json": "" }, { packageManager: "npm@10.0.0" }, "npm test"],
  ]) {
    assert.deepEqual(await listed(t, { ...files, "package.json": scripts({ test: "jest" }, more) }), [
      `test: ${command} @ . < package.json`,
    ]);
  }
});

test("a monorepo gives each package's checks, and a path gives the nearest", async (t) => {
  const files = {
    "pnpm-lock.yaml": "",
    "package.json": scripts({ test: "pnpm -r test", lint: "eslint ." }),
    "packages/á b/package.json": scripts({ test: "jest" }),
    "packages/á b/src/a.ts": "",
    "packages/c/package.json": scripts({ build: "tsc" }),
    "node_modules/d/package.json": scripts({ test: "jest" }),
  };
  const [rootTest, rootLint, own, sibling] = [
    "test: pnpm test @ . < package.json",
    "lint: pnpm run lint @ . < package.json",
    "test: pnpm test @ packages/á b < packages/á b/package.json",
    "build: pnpm run build @ packages/c < packages/c/package.json",
  ];
  assert.deepEqual(await listed(t, files), [rootTest, rootLint, sibling, own]);
  for (const path of ["packages/á b", "packages/á b/src", ".\\packages\\á b\\src\\a.ts"]) {
    assert.deepEqual(await listed(t, files, { path }), [own, rootLint]);
  }
  const { ws } = await inMemory(t, files);
  assertFails(await ws.call("list_checks", { path: "packages/none" }), "not_found");
  assertFails(await ws.call("list_checks", { path: ".." }), "outside_workspace");
});

const OTHERS = {
  "Cargo.toml": '[workspace]\nmembers = ["a"]\n',
  "pyproject.toml": '[dependency-groups]\ndev = ["pytest>=8", "mypy"]\n[tool.ruff.lint]\nselect = ["E"]\n',
  "uv.lock": "",
  Makefile: ".PHONY: test\ntest := a\nall: a.o\na.o: a.c\n\tcc a.c\ntest lint: all\n\t@./run $@\nclean:\n\trm a.o\n",
  ".github/CONTRIBUTING.md":
    "Run `make lint`, then `npm install`. Never run `npm run e2e`.\n```sh\ngit clone a\ncd clone\n$ cargo test \\\n  --doc  # slow\npytest <file>\n```\n```js\njest\n```\n",
  "AGENTS.md": "- Types: `cd web && yarn typecheck`\n- `./scripts/test.sh` and `eslint --fix .`\n",
  "web/a.ts": "",
};

const FROM_OTHERS = [
  "test: cargo test --workspace @ . < Cargo.toml",
  "test: uv run pytest @ . < pyproject.toml",
  "test: make test @ . < Makefile",
  "test: ./scripts/test.sh @ . < AGENTS.md",
  "test: cargo test --doc @ . < .github/CONTRIBUTING.md",
  "typecheck: cargo check --workspace @ . < Cargo.toml",
  "typecheck: uv run mypy . @ . < pyproject.toml",
  "typecheck: yarn typecheck @ web < AGENTS.md",
  "lint: cargo clippy --workspace @ . < Cargo.toml",
  "lint: uv run ruff check . @ . < pyproject.toml",
  "lint: make lint @ . < Makefile",
  "build: cargo build --workspace @ . < Cargo.toml",
  "build: make all @ . < Makefile",
];

test("Cargo.toml, pyproject.toml, a Makefile and the guides give theirs, however they were saved", async (t) => {
  const files = { ...OTHERS, "web/package.json": scripts({ test: "jest" }) };
  for (const save of [
    (text) => text,
    (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => text.trimEnd(),
  ]) {
    const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
    // More than ten are not offered at once.
    const { "Cargo.toml": cargo, ...rest } = saved;
    const isCargos = (line) => line.endsWith("Cargo.toml");
    assert.deepEqual(await listed(t, { "Cargo.toml": cargo }), FROM_OTHERS.filter(isCargos));
    const others = FROM_OTHERS.filter((line) => !isCargos(line));
    assert.deepEqual(await listed(t, rest), [...others, "test: npm test @ web < web/package.json"]);
  }
});

test("a broken file is named, and the others still count", async (t) => {
  const { ws } = await inMemory(t, { "package.json": "{,", "Cargo.toml": "[", Makefile: "test:\n\tpytest\n" });
  const { checks, warnings, text } = assertOk(await ws.call("list_checks", {}));
  assert.deepEqual(checks, [
    {
      command: "make test",
      cwd: ".",
      kind: "test",
      source: "Makefile",
      runs: "pytest",
      establishes: "the tests that ran pass",
      does_not_establish: "that they cover your change",
    },
  ]);
  assert.equal(warnings.length, 2);
  assert.match(
    text,
    /not that they cover your change.*package\.json could not be read.*Cargo\.toml could not be read/s,
  );
});

test("a large monorepo gives ten checks, and counts the others", async (t) => {
  const packages = Array.from({ length: 300 }, (_, index) => [
    `packages/p${index}/package.json`,
    scripts({ test: "jest" }),
  ]);
  const { ws } = await inMemory(t, Object.fromEntries(packages));
  const { checks, more_checks, text } = assertOk(await ws.call("list_checks", {}));
  assert.deepEqual([checks.length, more_checks], [10, 290]);
  assert.ok(text.length <= 8000);
  assert.match(text, /\[cut: .*give `path`/);
});

const commands = async (t, files, input) =>
  (await listed(t, files, input)).map((line) => line.replace(/ @ \. <.*| <.*/, ""));

const CRATE = '[package]\nname = "a"\n';
const WORKFLOW = `on: push
jobs:
  test:
    steps:
      - uses: actions/checkout@v4
      - run: npm ci && cargo test --locked
      - run: cargo fmt
      - run: cargo test --target \${{ matrix.target }}
      - working-directory: web
        run: |
          npx eslint \\
            src # all of it
          npx prettier --write .
      - run: |
          if true; then
            pytest
          fi
  deploy:
    steps:
      - run: npm run build
`;

const PROJECTS = {
  Go: [{ "go.mod": "module a\n" }, "test: go test ./...", "lint: go vet ./...", "build: go build ./..."],
  Maven: [
    { mvnw: "", "pom.xml": "<modules><module>core</module></modules>", "core/pom.xml": "<project/>" },
    "test: ./mvnw test",
    "build: ./mvnw compile",
  ],
  Gradle: [
    { gradlew: "", "settings.gradle.kts": "", "build.gradle.kts": "", "core/build.gradle.kts": "" },
    "test: ./gradlew test",
    "test: ./gradlew check",
    "build: ./gradlew assemble",
  ],
  ".NET": [{ "Shop.sln": "", "Shop/Shop.csproj": "" }, "test: dotnet test", "build: dotnet build"],
  CMake: [
    { "CMakeLists.txt": "project(a)\nenable_testing()\n", "src/CMakeLists.txt": "" },
    "test: cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure",
    "build: cmake -S . -B build && cmake --build build",
  ],
  Rake: [
    {
      Gemfile: "",
      Rakefile:
        'Rake::TestTask.new do |t|\nend\nnamespace :test do\n  task :unit do\n  end\nend\nRuboCop::RakeTask.new\ntask :lint do\n  sh "rubocop -A"\nend\n',
    },
    "test: bundle exec rake test",
    "test: bundle exec rake test:unit",
    "lint: bundle exec rake rubocop",
  ],
  Composer: [
    {
      "composer.json": scripts({ test: ["@php vendor/bin/phpunit"], cs: "php-cs-fixer fix", check: ["@cs", "@test"] }),
      "phpstan.neon": "",
    },
    "test: composer test",
    "typecheck: vendor/bin/phpstan analyse",
  ],
  tox: [
    {
      "tox.ini":
        "[testenv]\ncommands =\n  pytest\n[testenv:lint]\ncommands =\n  black .\n[testenv:types]\ncommands = mypy\n",
    },
    "test: pytest",
    "test: tox -e py",
    "typecheck: tox -e types",
  ],
  "setup.cfg": [
    { "setup.cfg": "[tool:pytest]\n[mypy]\nfiles =\n  shop\n[flake8]\n" },
    "test: pytest",
    "typecheck: mypy",
    "lint: flake8",
  ],
  nox: [
    {
      "noxfile.py":
        '@nox.session(python=["3.12"])\ndef tests(session):\n    session.run("pytest")\n@nox.session\ndef lint(session):\n    session.run(\n        "ruff", "check", "--fix")\n@nox.session(name="types")\ndef other(session): pass\n',
    },
    "test: nox -s tests",
    "typecheck: nox -s types",
  ],
  just: [
    {
      justfile:
        'test := "a"\ntest *args:\n  pytest\ntest-one name:\n  pytest\nfmt:\n  cargo fmt\nlint: fmt\n  cargo clippy\n@build mode="a b":\n  cargo build\n',
    },
    "test: just test",
    "build: just build",
  ],
  "GitHub Actions": [
    {
      ".github/workflows/ci.yml": WORKFLOW,
      ".github/workflows/release.yml": WORKFLOW.replace("--locked", ""),
      "web/a.js": "",
    },
    "test: cargo test --locked",
    "lint: npx eslint src @ web",
  ],
  GitLab: [
    { ".gitlab-ci.yml": "unit:\n  script:\n    - !reference [.a, b]\n    - go test -race ./...\n" },
    "test: go test -race ./...",
  ],
  "a Cargo workspace": [
    {
      "Cargo.toml": "[workspace]\n",
      ...Object.fromEntries([..."abcdefghijk"].map((name) => [`crates/${name}/Cargo.toml`, CRATE])),
    },
    ...FROM_OTHERS.filter((line) => line.endsWith("Cargo.toml")).map((line) => line.split(" @")[0]),
  ],
  "a Ruff that fixes": [
    {
      "pyproject.toml": '[tool.ruff]\nfix = true\n[tool.mypy]\nfiles = ["shop"]\n',
      Makefile: "lint:\n\truff check .\ncheck: lint\n",
      "AGENTS.md": "Run `ruff check .`, `make lint` and `make check V=1`.",
    },
    "typecheck: mypy",
    "lint: ruff check --no-fix --no-fix-only .",
  ],
  "scripts that format by way of others": [
    {
      "package.json": scripts({
        "x:a": "prettier -w .",
        lint: "run-s x:*",
        pretest: "npm run x:a",
        test: "jest",
        build: "tsc",
      }),
    },
    "build: npm run build",
  ],
  "ignored folders": [
    { ".gitignore": "scratch/\n", "scratch/a/go.mod": "", "web/package.json": scripts({ test: "jest" }) },
    "test: npm test @ web",
  ],
};

for (const [name, [files, ...expected]] of Object.entries(PROJECTS)) {
  test(`the checks of ${name}`, async (t) => {
    const onWindows = Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
    for (const saved of [files, Object.fromEntries(onWindows)]) assert.deepEqual(await commands(t, saved), expected);
  });
}

test("each kind keeps its place among many variants of another", async (t) => {
  const variants = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`test:${index}`, "jest"]));
  const found = await commands(t, { "package.json": scripts({ ...variants, test: "jest", lint: "eslint ." }) });
  assert.deepEqual([found.length, found[0], found[9]], [10, "test: npm test", "lint: npm run lint"]);
});

test("a file leads with the command for its own tests, or for those named after it", async (t) => {
  const npm = (test) => ({ "package.json": scripts({ test }) });
  const maven = { "pom.xml": "<module>core</module>", "core/pom.xml": "" };
  const cargo = { "Cargo.toml": CRATE, "src/lib.rs": "" };
  const java = "core/src/test/java/shop/CartTest.java";
  for (const [files, path, text, source, expected] of [
    [npm("vitest --coverage -c a.ts src"), "src/a.test.ts", "", "src/a.ts", "npx vitest run -c a.ts src/a.test.ts"],
    [npm("tsc && TZ=UTC jest"), "test/a.js", "it()", "lib/a.js", "TZ=UTC npx jest --runTestsByPath test/a.js"],
    [npm("node --test test/*.js"), "-a b.test.js", "", "-a b.js", 'node --test "./-a b.test.js"'],
    [{ "pytest.ini": "", "uv.lock": "" }, "tests/test_a.py", "", "src/shop/a.py", "uv run pytest tests/test_a.py"],
    [
      { "go.mod": "" },
      "a/b_test.go",
      "func TestA(\nfunc TestMain(\nfunc TestB(",
      "a/b.go",
      'go test ./a -run "^(TestA|TestB)$"',
    ],
    [cargo, "src/a/mod.rs", "#[test]", undefined, "cargo test --lib a::"],
    [cargo, "tests/a.rs", "", "src/a.rs", "cargo test --test a"],
    [
      maven,
      java,
      "",
      "core/src/main/java/shop/Cart.java",
      "mvn test -Dtest=CartTest -Dsurefire.failIfNoSpecifiedTests=false -pl core -am",
    ],
    [{ "settings.gradle": "" }, java, "package shop;", undefined, "gradle :core:test --tests shop.CartTest"],
    [{ "A.sln": "" }, "A.Tests/CartTests.cs", "", "A/Cart.cs", "dotnet test --filter FullyQualifiedName~CartTests"],
    [{ Gemfile: 'gem "rspec"' }, "spec/a_spec.rb", "", "lib/a.rb", "bundle exec rspec spec/a_spec.rb"],
    [{ Rakefile: "Minitest::TestTask.create" }, "test/a_test.rb", "", "lib/a.rb", "ruby -Ilib -Itest test/a_test.rb"],
    [
      { "composer.json": "{}", "phpunit.xml": "" },
      "tests/ATest.php",
      "",
      "src/A.php",
      "vendor/bin/phpunit tests/ATest.php",
    ],
  ]) {
    const all = { ...files, [path]: text, ...(source && { [source]: "" }) };
    for (const given of [path, source ?? path])
      assert.equal((await commands(t, all, { path: given }))[0], `test: ${expected}`);
  }
  const elsewhere = { ...npm("jest"), "a/index.js": "", "b/index.test.js": "" };
  assert.deepEqual(await commands(t, elsewhere, { path: "a/index.js" }), ["test: npm test"]);
});

test("a file's name stays text, and its command runs that file alone", async (t) => {
  const names = ["a b", "$(touch made)", "`touch made`", "it's $HOME", "a;b&c", "-x"].map((name) => `${name}.test.js`);
  const files = Object.fromEntries(names.map((name) => [name, 'require("node:test").it("is fine", () => {});']));
  const { ws, run, root } = await project(t, { ...files, "package.json": scripts({ test: "node --test" }) });
  for (const path of names) {
    const [{ command, cwd }] = assertOk(await ws.call("list_checks", { path })).checks;
    assert.deepEqual((await run(command, { cwd })).observation.tests, { passed: 1, failed: 0, skipped: 0 }, command);
  }
  assert.ok(!readdirSync(root).includes("made"));
});
