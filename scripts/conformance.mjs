// Runs the conformance tests on all of their code, where `npm test` takes a seeded sample.
process.env.SYMGRAFT_CONFORMANCE = "full";
if (process.argv.length === 2) process.argv.push("tests/conformance/", "tests/changes/");
await import("./test.mjs");
