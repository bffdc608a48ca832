//! What the command line says, with the scripts that a package manager echoes as it runs them.

use itertools::Itertools;

use crate::lines::Lines;

const MAX_FOLDERS: usize = 16;
const MAX_ARGUMENTS: usize = 500;

/// npm and pnpm echo a script after `> `, below the package's name; Yarn and Bun after `$ `.
fn scripts<'a>(lines: &Lines<'a>) -> Vec<&'a str> {
    let echoed = |(above, line): (&&str, &&'a str)| {
        line.strip_prefix("> ").filter(|_| above.starts_with("> ")).or_else(|| line.strip_prefix("$ "))
    };
    [""].iter().chain(lines).zip(lines).filter_map(echoed).collect()
}

fn runs_scripts(command: &str) -> bool {
    is_match!(r"(?:^|[ /])(?:npm|pnpm|yarn|bun)(?:\.cmd)?(?: |$)", command)
}

fn masks(command: &str) -> bool {
    let plain = command.trim().replace("&&", "").replace(">&", "").replace("&>", "");
    plain.contains(['|', ';', '&', '\n']) || plain.starts_with('!')
}

/// Whether a step can fail and the whole still exit with 0, as in `a | b`, `a; b` and `a || b`.
pub fn may_mask_failure(command: &str, lines: &Lines) -> bool {
    masks(command) || (runs_scripts(command) && scripts(lines).into_iter().any(masks))
}

fn words(step: &str) -> Vec<&str> {
    let mut quote = None;
    let is_gap = |character: char| {
        match quote {
            Some(open) if open == character => quote = None,
            None if matches!(character, '"' | '\'') => quote = Some(character),
            _ => {}
        }
        quote.is_none() && character.is_whitespace()
    };
    step.split(is_gap).filter(|word| !word.is_empty()).map(|word| word.trim_matches(['"', '\''])).collect()
}

pub struct Steps<'a> {
    /// The words of the command and of the first scripts that it ran.
    pub arguments: Vec<&'a str>,
    /// The words of each step that may run tests, from the name of its program on.
    pub programs: Vec<Vec<&'a str>>,
    /// One step's output is filtered, so its summary may seem to belong to the step before.
    pub may_hide_starts: bool,
}

/// `npm run test`, but not `npm test --workspaces`, which runs any number of scripts.
fn runs_one_script(words: &[&str]) -> bool {
    words.first().is_some_and(|first| runs_scripts(first))
        && !words.iter().take_while(|word| **word != "--").any(|word| word.starts_with('-'))
}

/// Leaves out variables and launchers, as in `CI=1 uv run python -m pytest`.
fn launched<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let is_preamble = |word: &&str| {
        let name = program(word);
        let is_node_test = name == "node" && words.contains(&"--test");
        let is_python = is_match!(r"^(?:python[0-9.]*|py|uv|poetry|pdm|run|bundle)$", name);
        word.starts_with('-') || word.contains('=') || is_python || (is_launcher(name) && !is_node_test)
    };
    let mut rest = words.iter().copied().skip_while(is_preamble);
    rest.next().map(program).into_iter().chain(rest).collect()
}

/// The first stage of each pipeline. A cut inside quotes gives a step that no runner is known by, which is safe.
fn pipelines(command: &str) -> impl Iterator<Item = Vec<&str>> {
    let steps = command.split([';', '\n']).flat_map(|step| step.split("&&")).flat_map(|step| step.split("||"));
    steps.flat_map(|step| step.split(" & ")).filter_map(|step| step.split('|').next()).map(words)
}

pub fn steps<'a>(command: &'a str, lines: &Lines<'a>) -> Steps<'a> {
    let scripts = scripts(lines);
    let echoed = scripts.iter().copied().filter(|_| runs_scripts(command));
    let commands = [command].into_iter().chain(echoed).collect_vec();
    let mut steps = commands.iter().copied().flat_map(pipelines).collect_vec();
    if steps.iter().filter(|words| runs_one_script(words)).count() + 1 == commands.len() {
        steps.retain(|words| !runs_one_script(words));
    }
    let runs_no_tests = |program: &&str| {
        ["cd", "export", "true", "tsc", "eslint", "mypy", "pyright", "ruff", "biome"].contains(program)
    };
    let programs = steps.iter().filter(|words| !words.is_empty()).map(|words| launched(words));
    let programs = programs.filter(|words| !words.first().is_some_and(runs_no_tests)).collect_vec();
    Steps {
        arguments: [command].into_iter().chain(scripts).flat_map(words).take(MAX_ARGUMENTS).collect(),
        may_hide_starts: programs.len() > 1 && commands.iter().any(|command| command.contains('|')),
        programs,
    }
}

fn program(word: &str) -> &str {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    [".cmd", ".bat", ".exe", ".js"].iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name)
}

fn is_launcher(program: &str) -> bool {
    is_match!(r"^(?:npx|bunx|npm|pnpm|yarn|exec|node|env|cross-env|time|nice)$", program)
}

fn turns_check_off(word: &str) -> bool {
    is_match!(
        r"^(?:-[vh]|--(?:version|help|init|showConfig|listFilesOnly|clean|print-config|env-info|exit-zero|show-files|show-settings|fix-only|dry-run|fail-never))$",
        word
    )
}

fn is_checker(step: &str) -> bool {
    let words = words(step);
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let checks = match launched(&words).as_slice() {
        ["tsc" | "vue-tsc" | "eslint" | "mypy" | "pyright", ..]
        | ["cargo", "build" | "check" | "clippy" | "b" | "c", ..]
        | ["go", "build" | "vet", ..]
        | ["dotnet", "build", ..]
        | ["ruff", "check", ..]
        | ["biome", "check" | "lint" | "ci", ..] => true,
        ["mvn" | "mvnw", ..] => has(&["compile", "test-compile"]),
        ["gradle" | "gradlew", ..] => has(&["assemble", "classes", "compileJava"]),
        [compiler, rest @ ..] if is_match!(r"^(?:gcc|cc|[gc]\+\+|clang(?:\+\+)?|javac)(?:-[0-9]+)?$", compiler) => {
            rest.iter().any(|word| is_match!(r"\.(?:c|cc|cpp|cxx|java)$", word)) && !has(&["-E", "-M", "-MM"])
        }
        _ => false,
    };
    // `npm run tsc` names a script.
    checks && !(runs_scripts(step) && has(&["run"])) && !words.iter().copied().any(turns_check_off)
}

/// A compiler or linter that finds nothing prints nothing, so only the command tells that one ran.
pub fn ends_in_checker(command: &str, lines: &Lines) -> bool {
    fn last_step(command: &str) -> &str {
        command.rsplit("&&").next().unwrap_or(command)
    }
    if lines
        .iter()
        .any(|line| line.starts_with("warning: No Python files found") || line.starts_with("go: warning: \""))
    {
        return false;
    }
    let step = last_step(command);
    is_checker(step)
        || (runs_scripts(step) && scripts(lines).last().is_some_and(|script| is_checker(last_step(script))))
}

/// The folders that the command moves to, and those that a runner names as its root.
pub fn folders(command: &str, lines: &Lines) -> Vec<String> {
    const MOVES: &[&str] = &["cd", "pushd", "--prefix", "--dir", "--cwd", "--root", "--rootDir", "-C", "-w"];
    let pairs = command.split(['&', ';', '|', '(', '\n']).flat_map(|step| words(step).into_iter().tuple_windows());
    let entered = pairs.filter(|(word, _)| MOVES.contains(word)).map(|(_, folder)| folder);
    let root = |line| groups!(r"^(?: RUN +v[^ ]+|rootdir:|npm (?:error|ERR!) path|> [^ ]+@[^ ]* [^ ]+) (.+)$", line);
    let roots = lines.iter().copied().filter_map(root).map(|[folder]| folder);
    entered.chain(roots).unique().take(MAX_FOLDERS).map(str::to_owned).collect()
}
