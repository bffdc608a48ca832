// How many of the symbols that a newcomer must know the default `repo_map` names, under the file that defines them.
import { measureEach, options, sum } from "./relevance/harness.mjs";
import { repositories } from "./relevance/repositories.mjs";

/** The names under each file. Only this function knows the map's layout. */
function namesByFile(map) {
  const names = new Map();
  for (const section of map.split(/\n(?=\S)/)) {
    const [path, ...lines] = section.split("\n");
    names.set(path.replace(/\s*…$/, ""), lines.flatMap(declaredNames));
  }
  return names;
}

/** A line's own name, with its owner and members. A parameter, a return type or a base class is only a mention. */
function declaredNames(line) {
  const declared = line.replace(/\(.*| = .*/, "").replace(/<.*>| (extends|implements) [^:]*/g, "");
  return declared.match(/[\w$]+/g) ?? [];
}

async function measure(call, { name, symbols }) {
  const names = namesByFile((await call("repo_map", {})).text);
  const wanted = Object.entries(symbols);
  const missed = wanted.filter(([symbol, files]) => !files.some((file) => names.get(file)?.includes(symbol)));
  const named = wanted.length - missed.length;
  console.log(`| repo_map, must-know symbols, ${name} | ${named} of ${wanted.length} |`);
  if (options.verbose) for (const [symbol, files] of missed) console.log(`  missed ${symbol} in ${files.join(" or ")}`);
  return { named, wanted: wanted.length };
}

const results = await measureEach(repositories(options.set), measure);
if (results.length > 0) {
  const [named, wanted] = ["named", "wanted"].map((key) => sum(results.map((result) => result[key])));
  const share = ((100 * named) / wanted).toFixed(0);
  console.log(`| repo_map, must-know symbols, total | ${named} of ${wanted}, ${share}% |`);
}
